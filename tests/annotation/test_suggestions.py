import pytest

import vision
from annotation import suggestion_jobs
from annotation.actions import parses
from annotation.actions.gold import add_gold
from annotation.actions.imports import import_records
from annotation.actions.settings import change_settings
from annotation.models.images import Sentence
from annotation.models.tasks import Assignment
from annotation.novelty import names_a_new_thing, repeated_facts
from annotation.suggestions import is_unaided
from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph
from scenegraph.records import ImageRecord, SentenceRecord
from scenegraph.triples import from_triples
from tests.support import MAN_ON_HORSE, add_photos
from vision.suggestions import Candidate

RIDING = "a man riding a brown horse"


@pytest.fixture
def aided(project):
    change_settings(project, {"unaided_share": 0})
    return add_photos(project)[0]


def add_sentences(image, *texts, graph=None):
    sentences = tuple(SentenceRecord(text, graph and SceneGraph.from_dict(graph)) for text in texts)
    import_records(image.project, [ImageRecord(image.name, image.width, image.height, sentences=sentences)])


def names(graph):
    return [thing["name"] for thing in graph["objects"]]


def test_a_sentence_written_a_moment_ago_has_its_suggestion(aided, cast):
    cast.worker.describe(RIDING)
    suggestion = cast.second.next("ground")["suggestion"]
    assert names(suggestion) == ["man", "horse"]
    assert suggestion["models"] == ["parser-shipped"]


def test_asking_parses_the_next_sentences_too_and_tells_search(
    aided, cast, django_capture_on_commit_callbacks
):
    add_sentences(aided, RIDING, "a tall tree", "a red barn")
    aided.refresh_from_db()
    with django_capture_on_commit_callbacks(execute=True):
        cast.worker.next("ground")
    assert not Sentence.objects.filter(parse=None).exists()
    assert aided.project.images.get().revision > aided.revision


def test_the_background_parses_each_sentence_once(aided, cast, monkeypatch):
    add_sentences(aided, RIDING, "🙂", "word " * 99)
    suggestion_jobs.prepare_suggestions()
    assert not Sentence.objects.filter(parse=None).exists()
    monkeypatch.setattr(parses, "parse_texts", None)
    suggestion_jobs.prepare_suggestions()
    assert names(cast.worker.next("ground")["suggestion"]) == ["man", "horse"]


def test_a_parse_by_another_version_of_the_parser_is_not_served(aided, cast):
    add_sentences(aided, RIDING)
    Sentence.objects.update(parse=SceneGraph(models=("parser-v1",)))
    assert names(cast.worker.next("ground")["suggestion"]) == ["man", "horse"]


def test_collection_goes_on_when_the_parser_cannot_be_loaded(aided, cast, monkeypatch, caplog):
    def missing(project):
        raise InputError("The model is missing.")

    monkeypatch.setattr(parses, "serving_parser", missing)
    monkeypatch.setattr(suggestion_jobs, "_retry_at", {})
    add_sentences(aided, RIDING)
    for _ in range(2):
        suggestion_jobs.prepare_suggestions()
    assert caplog.text.count("The model is missing.") == 1
    assert cast.worker.ground()["suggestion"] is None


@pytest.mark.parametrize("share", [0, 0.1, 0.5, 1])
@pytest.mark.parametrize("stride", [1, 2, 5, 10])
def test_the_unaided_share_holds_for_every_nth_sentence(share, stride):
    sentences = range(7, 7 + 500 * stride, stride)
    assert sum(is_unaided(pk, share) for pk in sentences) / 500 == pytest.approx(share, abs=0.01)


def test_an_earlier_box_is_offered_unless_its_colour_or_number_differs(aided, cast):
    add_sentences(aided, RIDING, graph=MAN_ON_HORSE)
    add_sentences(aided, "a person near a white horse", "two men near a horse")
    person, white_horse = cast.worker.next("ground")["suggestion"]["objects"]
    men, horse = cast.second.next("ground")["suggestion"]["objects"]
    assert [person["box"], horse["box"]] == [thing["box"] for thing in MAN_ON_HORSE["objects"]]
    assert "box" not in white_horse and "box" not in men


def test_a_box_from_another_answer_to_the_same_sentence_is_not_offered(aided, cast):
    change_settings(aided.project, {"redundancy": 2})
    add_sentences(aided, RIDING)
    cast.worker.ground()
    assert not any("box" in thing for thing in cast.second.next("ground")["suggestion"]["objects"])


def test_a_script_that_draws_elsewhere_but_echoes_the_offered_key_is_not_merged_by_it(aided, cast):
    add_sentences(aided, RIDING, "a tall man")
    cast.worker.ground()
    task = cast.worker.next("ground")
    [man] = task["suggestion"]["objects"]
    assert man["key"]
    cast.worker.submit(task, graph={"objects": [man | {"box": [250, 10, 40, 60]}]})
    assert names(cast.owner.send("get", "images").json()["results"][0]["record"]).count("man") == 2


def test_indexed_photos_get_the_detectors_boxes_except_in_unaided_tasks(aided, cast, monkeypatch):
    first, second = (1.0, 2.0, 30.0, 40.0), (50.0, 60.0, 70.0, 80.0)
    monkeypatch.setattr(vision, "available", lambda: True)
    monkeypatch.setattr("vision.store.is_indexed", lambda project, digest: digest == aided.digest)
    found = (Candidate(first, 0.5), Candidate(second, 0.1))
    monkeypatch.setattr(
        "vision.suggestions.suggest_boxes", lambda project, graph, digest: [found] * len(graph.objects)
    )
    monkeypatch.setattr(suggestion_jobs, "_reached", {})
    suggestion_jobs.prepare_suggestions()
    add_sentences(aided, "a horse", "a tree")
    suggestion_jobs.prepare_suggestions()
    task = cast.worker.next("ground")
    [horse] = task["suggestion"]["objects"]
    assert (horse["box"], horse["candidates"]) == (list(first), [list(first), list(second)])
    cast.worker.submit(task, graph={"objects": [horse | {"box": second}]})
    stored = Assignment.objects.get(pk=task["id"]).graph
    assert (stored.objects[0].box_origin, stored.objects[0].candidates) == ("accepted", ())
    assert stored.models == ("parser-shipped", vision.VERSION)
    change_settings(aided.project, {"unaided_share": 1})
    assert cast.worker.next("ground")["suggestion"] is None


def test_accuracy_is_reported_apart_for_unaided_tasks_and_claimed_origins_are_ignored(aided, cast):
    add_sentences(aided, RIDING, "the man rides a brown horse", "one man riding a white horse")
    parses.parse_project(aided.project)
    cast.worker.ground()
    change_settings(aided.project, {"unaided_share": 1})
    claimed = [thing | {"origin": "accepted"} for thing in MAN_ON_HORSE["objects"]]
    task = cast.worker.ground(MAN_ON_HORSE | {"objects": claimed})
    cast.worker.ground()
    assert {thing.origin for thing in Assignment.objects.get(pk=task["id"]).graph.objects} == {"manual"}

    report = cast.researcher.send("get", "suggestions").json()
    assert report["agreements"] == [
        {"model": "parser-shipped", "shown": False, "answers": 2, "exact": 0.5, "spice": 0.875},
        {"model": "parser-shipped", "shown": True, "answers": 1, "exact": 1, "spice": 1},
    ]
    assert report["uptake"][0] == {"part": "objects", "accepted": 2, "edited": 0, "manual": 0}
    page = cast.owner.browser.get(f"/p/{aided.project.slug}/models/suggestions/")
    assert "50%" in page.text and "88%" in page.text


@pytest.mark.parametrize(
    ("text", "repeats"),
    [
        ("the horse is being ridden by a man", True),
        ("a person rides an animal", True),
        ("there is a brown horse", True),
        ("a tall man riding a horse", False),
        ("a man feeding a horse", False),
        ("a horse riding a man", False),
        ("two horses", False),
        ("a man wearing a hat", False),
        ("", False),
    ],
)
def test_the_hint_says_when_a_sentence_adds_no_fact(aided, cast, text, repeats):
    add_sentences(aided, RIDING)
    hint = cast.worker.act(cast.worker.next("describe"), "hint", text=text).json()
    assert bool(hint["known"]) == repeats


@pytest.mark.parametrize(
    ("text", "new"),
    [("a dog near a horse", True), ("a person on top of an animal", False), ("men with horses", False)],
)
def test_a_new_thing_is_noticed_without_a_parse(text, new):
    assert names_a_new_thing(text, [RIDING]) == new


def test_a_longer_name_covers_its_last_word_and_not_the_other_way_round():
    specific, general = (from_triples(f"( girl , kick , {name} )") for name in ("soccer ball", "ball"))
    assert repeated_facts(general, [specific]) == ["girl kick ball"]
    assert repeated_facts(specific, [general]) == []


def test_gold_is_parsed_like_any_sentence_and_its_labels_are_not_completed(aided, cast):
    add_sentences(aided, RIDING, graph=MAN_ON_HORSE)
    assert cast.worker.send("get", "completions").json()["names"] == ["man", "horse"]
    add_gold(aided.project, Sentence.objects.all())
    assert cast.worker.send("get", "completions").json()["names"] == []
    parses.parse_project(aided.project)
    assert not any(thing.box for thing in Sentence.objects.get().parse.objects)
