"""Search through HTTP and the command: following new work, access, paging and odd queries."""

import json

import pytest
from django.test import Client

from annotation.actions.gold import add_gold, retire_gold
from annotation.actions.parses import parse_project
from annotation.actions.removal import delete_images, delete_project
from annotation.actions.settings import change_settings
from annotation.actions.slots import settle_images
from annotation.actions.vocabulary import merge_label
from annotation.models.images import Sentence, Standing
from retrieval import catchup
from retrieval.query import MAX_OBJECTS
from scenegraph.graph import SceneGraph, SceneObject
from scenegraph.progress import silent
from tests.retrieval.toy import add_graphs, graph
from tests.sites import Site, wait_for
from tests.support import add_photos
from workspace.actions.projects import next_revision
from workspace.models.projects import Project
from workspace.sql import write_transaction

RIDING = graph("( man , ride , horse )", man=(30, 5, 20, 50), horse=(10, 30, 70, 60))


def ask(person, q="", **more):
    response = person.send("get", "search", {"q": q, **more})
    assert response.status_code == 200, response.content
    return response.json()


def names(answer):
    return [result["image"] for result in answer["results"]]


def revise(project, change):
    with write_transaction():
        next_revision(project)
        change()
        settle_images(project, list(project.images.values_list("pk", flat=True)))


def test_search_follows_an_image_from_its_first_sentence_to_its_deletion(project, cast):
    [image] = add_photos(project)
    assert "nothing to search yet" in ask(cast.viewer, "a man riding a horse")["notices"][0]
    cast.worker.describe("a man riding a brown horse")
    parse_project(project)
    [described] = ask(cast.viewer, "a man riding a horse")["results"]
    assert (described["image"], described["exact"], described["source"]) == (image.name, True, "sentence")
    cast.second.ground()
    [grounded] = ask(cast.viewer, "a man riding a horse")["results"]
    assert grounded["source"] == "annotation"
    assert [seen["box"] for seen in grounded["objects"]] == [[100, 20, 80, 150], [60, 100, 220, 130]]
    assert cast.viewer.api.get(grounded["thumbnail"]).status_code == 200
    delete_images(project, project.images.all())
    assert ask(cast.viewer, "a man riding a horse")["results"] == []


def test_rejected_work_and_live_gold_stay_out(project, cast):
    add_photos(project)
    cast.worker.describe("a man riding a brown horse")
    cast.second.ground()
    parse_project(project)

    def boxes():
        return [
            seen["box"] for result in ask(cast.viewer, "a horse")["results"] for seen in result["objects"]
        ]

    assert any(boxes())
    revise(project, lambda: add_gold(project, Sentence.objects.all()))
    assert not any(boxes())
    retire_gold(project, project.gold.all(), cast.owner.member)
    assert any(boxes())
    revise(project, lambda: Sentence.objects.update(standing=Standing.REJECTED))
    assert boxes() == [] and ask(cast.viewer)["examples"] == []


def test_a_merged_label_is_found_by_either_name(project, cast):
    add_graphs(project, first=graph("( settee )"), second=graph("( divan )"))
    assert ask(cast.viewer, "a settee")["exact"] == 1
    merge_label(project, "object", "settee", "divan")
    assert [ask(cast.viewer, text)["exact"] for text in ("a settee", "a divan")] == [2, 2]


def test_one_box_with_a_plural_name_holds_several(project, cast):
    add_graphs(
        project, **{name: SceneGraph((SceneObject(name, box=(0, 0, 9, 9)),)) for name in ("tree", "trees")}
    )
    answer = ask(cast.viewer, "trees")
    assert (names(answer), answer["exact"]) == (["trees.jpg", "tree.jpg"], 1)
    assert ask(cast.viewer, "a tree")["exact"] == 2


def test_an_owner_opens_search_to_the_public(project, cast):
    add_graphs(project, rider=RIDING)
    paths = [f"/api/v1/projects/{project.slug}/search?q=a+horse", f"/p/{project.slug}/search/"]
    assert [Client().get(path).status_code for path in paths] == [401, 302]
    change_settings(project, {"public_search": True})
    answer, page = (Client().get(path) for path in paths)
    assert names(answer.json()) == ["rider.jpg"]
    assert page.status_code == 200 and b"data-images" not in page.content


def test_pages_neither_repeat_nor_skip(project, cast):
    add_graphs(project, **{f"exact{n}": RIDING for n in range(7)})
    add_graphs(project, **{f"near{n}": graph("( boy , ride , pony )") for n in range(5)})
    whole = ask(cast.viewer, "a man riding a horse")
    paged, offset = [], 0
    while offset is not None:
        answer = ask(cast.viewer, "a man riding a horse", offset=offset, limit=3)
        paged, offset = paged + names(answer), answer["next"]
    assert paged == names(whole) and len(paged) == 12
    assert (whole["exact"], [name[0] for name in paged]) == (7, ["e"] * 7 + ["n"] * 5)


def test_a_graph_or_another_image_can_be_the_query(project, cast):
    add_graphs(project, rider=RIDING, cat=graph("( cat , on , sofa )"), other=RIDING)
    assert names(ask(cast.viewer, "a horse", graph=graph("( cats , on , sofa )").to_json())) == ["cat.jpg"]
    alike = ask(cast.viewer, like=project.images.get(name="rider.jpg").pk)
    assert (names(alike), alike["exact"], alike["graph"]["relations"][0]["predicate"]) == (
        ["other.jpg"],
        1,
        "ride",
    )
    assert ask(cast.viewer, like=999_999)["results"] == []
    refused = cast.viewer.send("get", "search", {"graph": '{"relations": [{"subject": 0}]}'})
    assert refused.status_code == 422 and "Not a valid scene graph" in refused.json()["detail"]


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("", "Describe a picture"),
        ("  ?! ", "Describe a picture"),
        ("🐎🐎 1234", "picture|No image matches"),
        ("xqzvw blorptch", "No image matches|No objects"),
        ("a man riding a horse and " * 2000, "first 400 characters"),
        ("a man without a hat", "leave nothing out"),
        ("a man who isn’t riding a horse", "leave nothing out"),
        ("x" * 5000, "first 400 characters"),
        ("twenty men riding twenty horses", "objects are looked for"),
    ],
    ids=lambda value: value[:12],
)
def test_an_odd_query_gets_a_helpful_answer(project, cast, text, notice):
    add_graphs(project, rider=RIDING)
    answer = ask(cast.viewer, text)
    assert any(words in " ".join(answer["notices"]) for words in notice.split("|"))
    assert answer["results"] or answer["examples"] == ["man riding horse"]


def test_a_graph_of_very_many_objects_is_cut_down(project, cast):
    add_graphs(project, rider=RIDING)
    answer = ask(
        cast.viewer, graph=graph(" , ".join(f"( man:{n} , ride , horse )" for n in range(200))).to_json()
    )
    assert len(answer["graph"]["objects"]) == MAX_OBJECTS and "looked for" in answer["notices"][0]


def test_many_small_changes_leave_few_segments_and_the_same_answers_as_a_rebuild(project, cast):
    index = catchup.index_of(project)
    for number in range(30):
        add_graphs(project, **{f"rider{number}": RIDING})
        if number % 4 == 3:
            delete_images(project, project.images.filter(name=f"rider{number - 3}.jpg"))
        assert ask(cast.viewer, "a horse", limit=1)["exact"] == project.images.count()
    assert len(list(index.folder.glob("*.graphs"))) <= 5
    before = names(ask(cast.viewer, "a man on a pony"))
    index.discard()
    assert names(ask(cast.viewer, "a man on a pony")) == before


def test_an_index_that_is_ahead_of_a_restored_database_is_rebuilt(project, cast):
    add_graphs(project, first=RIDING)
    earlier = Project.objects.get(pk=project.pk).revision
    add_graphs(project, second=RIDING)
    catchup.index_of(project).finished(project, silent)
    project.images.filter(name="second.jpg").delete()
    Project.objects.filter(pk=project.pk).update(revision=earlier)
    assert catchup.index_of(project).finished(project, silent).revision == earlier
    assert ask(cast.viewer, "a horse")["exact"] == 1


@pytest.mark.django_db(transaction=True)
def test_a_large_backlog_is_indexed_in_the_background_and_hides_what_changed(project, cast, monkeypatch):
    add_graphs(project, old=RIDING, changed=RIDING)
    index = catchup.index_of(project)
    assert ask(cast.viewer, "a horse")["exact"] == 2
    monkeypatch.setattr(catchup, "WITHIN_A_REQUEST", 1)
    monkeypatch.setattr(catchup, "PATIENCE_SECONDS", 0)
    add_graphs(project, new=RIDING, changed=graph("( cat )", cat=(0, 0, 5, 5)))
    with catchup.FileLock(index.folder / "building.lock"):  # As if another process were at it.
        waiting = ask(cast.viewer, "a horse")
    assert (names(waiting), waiting["complete"]) == (["old.jpg"], False) and "catching up" in waiting[
        "notices"
    ][0]
    assert wait_for(lambda: ask(cast.viewer, "a horse")["exact"] == 3)
    index.builder.join()


def test_a_deleted_projects_index_is_discarded(project, cast):
    add_graphs(project, rider=RIDING)
    ask(cast.viewer, "a horse")
    folder = catchup.index_of(project).folder
    catchup.discard_orphans()
    assert folder.exists()
    delete_project(project)
    catchup.discard_orphans()
    assert not folder.exists()


def test_the_command_answers_each_line_with_no_server_running(tmp_path):
    site = Site(tmp_path)
    lines = [
        {"image": "rider.jpg", **RIDING.to_dict()},
        {"image": "chase.jpg", "sentences": [{"text": "a dog chasing a cat"}]},
        {"image": "revenge.jpg", "sentences": [{"text": "a cat chasing a dog"}]},
    ]
    (tmp_path / "images.jsonl").write_text("\n".join(map(json.dumps, lines)))
    site.command("import", "images.jsonl", "--project", "pets")
    assert "no new photos" in site.command("index", "--project", "pets").stdout
    queries = "\ufeffA cat is chasing a dog.\r\n\na dog chasing a cat\na man riding a horse"
    done = site.command("search", "--project", "pets", "--top", "1", "--format", "json", stdin=queries)
    found = [names(json.loads(line)) for line in done.stdout.splitlines()]
    assert found == [["revenge.jpg"], [], ["chase.jpg"], ["rider.jpg"]]
    table = site.command("search", "a person on a horse", "--project", "pets", "--format", "text").stdout
    assert "rider.jpg  Near match: “man” for “person”" in table
