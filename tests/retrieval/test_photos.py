"""Search among photos that only the model has seen."""

import pytest
from django.core.files.storage import default_storage
from PIL import Image as Picture
from PIL import ImageDraw

import vision
from annotation.actions.imports import import_files
from annotation.actions.removal import delete_images
from retrieval import catchup, indexing, photos, search
from scenegraph.boxes import iou
from scenegraph.progress import silent
from tests.retrieval.test_search import ask, names
from tests.retrieval.toy import add_detected, add_graphs, detected, graph, use_word_vectors
from tests.support import add_photos, encoded, run_jobs, sources
from vision.suggestions import suggest_boxes
from workspace.actions.projects import create_project

HIGH, LOW = (40, 10, 20, 40), (25, 35, 50, 55)
needs_models = pytest.mark.skipif(not vision.available(), reason="the ml extra is not installed")


@pytest.fixture
def words(monkeypatch):
    use_word_vectors(monkeypatch)


@pytest.fixture
def looked_at(monkeypatch, words):
    """The pictures given to a detector that sees a cat in each."""
    pictures = []

    class Cats:
        def detect(self, batch):
            pictures.extend(batch)
            return detected(("cat", LOW))

    monkeypatch.setattr(indexing, "Detector", Cats)
    monkeypatch.setattr(indexing, "batch_size", lambda: 1)
    monkeypatch.setattr(vision, "available", lambda: True)
    return pictures


def test_swapping_roles_changes_the_ranking(project, cast, words):
    dog_on_top = add_detected(project, ("dog", HIGH), ("cat", LOW)).name
    cat_on_top = add_detected(project, ("cat", HIGH), ("dog", LOW)).name
    add_detected(project, ("bus", LOW))
    assert names(ask(cast.viewer, "a dog riding a cat")) == [dog_on_top, cat_on_top]
    answer = ask(cast.viewer, "a cat riding a dog")
    assert names(answer) == [cat_on_top, dog_on_top]
    right, wrong = answer["results"]
    assert (right["source"], right["exact"], right["reason"]) == ("model", False, "The model sees all of it.")
    assert [tuple(seen["box"]) for seen in right["objects"]] == [HIGH, LOW]
    assert wrong["missing"] == ["cat ride dog"]


def test_swapping_attributes_changes_the_ranking(project, cast, words):
    first = add_detected(project, ("red shirt", LOW), ("blue hat", HIGH)).name
    second = add_detected(project, ("blue shirt", LOW), ("red hat", HIGH)).name
    assert names(ask(cast.viewer, "a red shirt and a blue hat")) == [first, second]
    assert names(ask(cast.viewer, "a blue shirt and a red hat")) == [second, first]


def test_of_two_photos_that_hold_it_the_less_crowded_is_first(project, cast, words):
    crowded, plain = add_photos(project, 2)
    photo = detected(("dog", LOW))
    for image, variety in [(crowded, 25), (plain, 5)]:
        photo["variety"] = variety
        indexing.record_regions(project, image, photo)
    assert names(ask(cast.viewer, "a dog")) == [plain.name, crowded.name]


def test_a_colour_or_material_is_judged_against_its_rivals_and_another_attribute_against_the_name(
    project, cast, words
):
    found = {word: add_detected(project, (f"{word} bench", LOW)).name for word in ("gray", "wood", "broken")}
    for asked, word in [("grey", "gray"), ("wooden", "wood"), ("broken", "broken")]:
        first, *_ = ask(cast.viewer, graph=graph(f"( bench , is , {asked} )").to_json())["results"]
        assert (first["image"], first["missing"]) == (found[word], [])


def test_a_word_that_names_no_object_is_searched_for_and_nonsense_is_called_a_guess(project, cast, words):
    skating, odd, _ = (add_detected(project, (word, LOW)) for word in ("skateboarding", "blorptch", "cat"))
    answers = [ask(cast.viewer, text) for text in ("skateboarding", "a blorptch", "on the")]
    assert list(map(names, answers)) == [[skating.name], [odd.name], []]
    assert answers[0]["notices"] == [] and "spelling of “blorptch”" in answers[1]["notices"][0]


def test_one_thing_boxed_twice_is_not_two_things(project, cast, words):
    one = add_detected(project, ("dog", LOW), ("dog", (26, 36, 50, 55))).name
    two = add_detected(project, ("dog", LOW), ("dog", (80, 0, 15, 20))).name
    answer = ask(cast.viewer, "two dogs")
    assert names(answer) == [two, one]
    assert [result["missing"] for result in answer["results"]] == [[], ["dog (found 1 of 2)"]]


def test_people_s_exact_matches_come_before_the_model_s_and_partial_ones_after(project, cast, words):
    add_graphs(project, partial=graph("( dog )"), exact=graph("( dog , ride , cat )"))
    seen = add_detected(project, ("dog", HIGH), ("cat", LOW))
    assert names(ask(cast.viewer, "a dog riding a cat")) == ["exact.jpg", seen.name, "partial.jpg"]
    delete_images(project, project.images.filter(pk=seen.pk))
    assert names(ask(cast.viewer, "a dog riding a cat", limit=2)) == ["exact.jpg", "partial.jpg"]


def test_the_best_photo_survives_every_round(project, cast, words, monkeypatch):
    monkeypatch.setattr(photos, "SECOND_ROUND", 6)
    monkeypatch.setattr(search, "SHORTLIST", 2)
    for name in ["bus", "dog", "tree", "cat"] * 3:
        add_detected(project, (name, LOW))
    both = add_detected(project, ("dog", HIGH), ("cat", LOW))
    assert names(ask(cast.viewer, "a dog riding a cat", limit=1)) == [both.name]


def test_more_like_an_unannotated_photo(project, cast, words):
    chosen, _, alike = (add_detected(project, (name, LOW)) for name in ("red bus", "grey cat", "blue bus"))
    assert names(ask(cast.viewer, like=chosen.pk, limit=1)) == [alike.name]


def test_a_row_cut_short_by_a_crash_is_written_again(project, cast, words):
    add_detected(project, ("cat", LOW))
    ask(cast.viewer, "a cat")
    with catchup.index_of(project).photo_file.open("ab") as file:
        file.write(b"half a row")
    dog = add_detected(project, ("dog", LOW))
    assert names(ask(cast.viewer, "a dog")) == [dog.name]


@pytest.mark.django_db(transaction=True)
def test_indexing_resumes_where_it_stopped_and_names_what_it_cannot_read(project, cast, looked_at):
    *_, broken = add_photos(project, 4)
    default_storage.delete(broken.file_key())

    def interrupt(stage, done=0, total=None):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        indexing.Indexing(project, interrupt).run()
    assert len(ask(cast.viewer, "a cat")["results"]) == 2
    assert cast.owner.send("post", "index").status_code == 202
    run_jobs()
    assert (
        project.jobs.get(kind="index").result["summary"]
        == f"Indexed 1 photo. Could not read 1: {broken.name}."
    )
    assert len(ask(cast.viewer, "a cat")["results"]) == len(looked_at) == 3
    indexing.index_new_photos()
    assert project.jobs.filter(kind="index").count() == 1
    add_photos(project)
    indexing.index_new_photos()
    run_jobs()
    assert len(ask(cast.viewer, "a cat")["results"]) == 4


def test_a_photo_in_two_projects_is_looked_at_once(project, looked_at):
    files = {"same.jpg": encoded(Picture.new("RGB", (40, 30), "teal"))}
    for each in (project, create_project("Other")):
        import_files(each, sources(files), silent)
        indexing.Indexing(each, silent).run()
        assert not indexing.unindexed(each).exists()
    assert len(looked_at) == 1


def test_without_the_extra_indexing_says_how_to_get_it(project, cast, monkeypatch):
    monkeypatch.setattr(vision, "available", lambda: False)
    refused = cast.owner.send("post", "index")
    assert refused.status_code == 422 and "ml extra" in refused.json()["detail"]


@needs_models
def test_the_real_models_bind_colours_to_shapes(project, cast):
    square, circle = (40, 160, 140, 140), (280, 60, 150, 150)

    def drawing(square_colour, circle_colour):
        picture = Picture.new("RGB", (480, 360), "white")
        pen = ImageDraw.Draw(picture)
        for draw, (x, y, w, h), colour in [
            (pen.rectangle, square, square_colour),
            (pen.ellipse, circle, circle_colour),
        ]:
            draw((x, y, x + w, y + h), colour)
        return encoded(picture)

    import_files(project, sources({"a.jpg": drawing("red", "blue"), "b.jpg": drawing("blue", "red")}), silent)
    indexing.Indexing(project, silent).run()
    for first, second, best in [("red", "blue", "a.jpg"), ("blue", "red", "b.jpg")]:
        query = graph(f"( square , is , {first} ) , ( circle , is , {second} )")
        assert names(ask(cast.viewer, graph=query.to_json()))[0] == best
    offered = suggest_boxes(project, query, project.images.get(name="b.jpg").digest)
    assert iou(offered[0][0].box, square) > 0.8 and iou(offered[1][0].box, circle) > 0.8
