import pytest

from annotation.models.images import Sentence
from annotation.models.tasks import Assignment
from tests.support import MAN_ON_HORSE, add_photos


@pytest.fixture
def task(project, cast):
    add_photos(project)
    cast.owner.describe("a man riding a horse")
    return cast.worker.next("ground")


def test_a_copy_is_refused_and_the_lease_is_kept(task, cast):
    describing = cast.worker.next("describe")
    assert describing["earlier"] == ["a man riding a horse"]
    refused = cast.worker.submit(describing, text="The man is riding the horse here.")
    assert refused.status_code == 422
    assert "Say only the part that is new" in refused.json()["detail"]
    assert not cast.worker.act(describing, "check", text="the man rides a horse").json()["verdict"]["ok"]
    assert cast.worker.next("describe")["id"] == describing["id"]
    assert cast.worker.submit(describing, text=" The horse\nis brown.\u200b ").status_code == 200
    assert Sentence.objects.last().text == "The horse is brown."


def test_the_gate_looks_at_one_image_only(project, cast):
    add_photos(project, 2)
    assert len({cast.worker.describe("a red bus")["image"]["name"] for _ in range(2)}) == 2


@pytest.mark.parametrize("text", ["", "  ", "the a is", "12345", "🙂", "word " * 200, "a\0b", None, 7])
def test_what_is_no_sentence_is_refused(project, cast, text):
    add_photos(project)
    assert cast.worker.submit(cast.worker.next("describe"), text=text).status_code == 422


def boxed(box, name="man"):
    return {"objects": [{"name": name, "box": box}]}


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        ({"objects": [], "relations": []}, "empty"),
        (boxed([300, 10, 50, 50]), "“man” goes outside the image"),
        (boxed([-20, 10, 50, 50]), "outside the image"),
        (boxed([10, 10, 0, 50]), "“man” has no area"),
        (boxed([10, 10, 50]), "length 4"),
        (boxed(None), "“man” has no box"),
        (boxed([1, 1, 5, 5], " "), "has no name"),
        (
            boxed([1, 1, 5, 5]) | {"relations": [{"subject": 0, "predicate": "on", "object": 3}]},
            "object 3, which is missing",
        ),
        (boxed([1, 1, 5, 5]) | {"relations": [{"subject": 0, "predicate": "on", "object": 0}]}, "to itself"),
        ({"objects": [{"name": "ant", "box": [1, 1, 5, 5]}] * 500}, "at most 200 objects"),
    ],
)
def test_a_bad_graph_is_refused_with_its_cause(task, cast, graph, cause):
    response = cast.worker.submit(task, graph=graph)
    assert response.status_code == 422
    assert cause in response.json()["detail"]
    assert cast.worker.submit(task, graph=MAN_ON_HORSE).json()["state"] == "submitted"


def test_labels_are_stored_as_typed(task, cast):
    cast.worker.submit(task, graph=boxed([0, 0, 320.4, 240], "The <b>Men</b>"))
    [stored] = Assignment.objects.get(pk=task["id"]).graph.objects
    assert (stored.name, stored.box) == ("The <b>Men</b>", (0, 0, 320, 240))


def test_a_box_from_another_sentence_can_be_reused_under_another_name(task, cast):
    cast.worker.submit(task, graph=MAN_ON_HORSE)
    cast.owner.describe("the rider is smiling")
    second = cast.second.next("ground")
    [man] = [box for box in second["boxes"] if box["name"] == "man"]
    cast.second.submit(second, graph={"objects": [man | {"name": "rider", "attributes": ["smiling"]}]})
    [image] = cast.owner.send("get", "images").json()["results"]
    assert sorted(thing["attributes"] for thing in image["record"]["objects"]) == [["brown"], ["smile"]]


def test_another_workers_task_is_not_found(task, cast):
    assert cast.second.submit(task, graph=MAN_ON_HORSE).status_code == 404


def test_a_worker_keeps_the_credit_when_the_image_is_deleted_under_them(task, project, cast):
    assert cast.owner.send("delete", f"images/{project.images.get().pk}").status_code == 204
    assert cast.worker.submit(task, graph=MAN_ON_HORSE).json()["state"] == "surplus"
    assert cast.worker.api.get(task["image"]["url"]).status_code == 404


@pytest.mark.parametrize("body", [b"{", b"\xff", b"[" * 100_000, b'{"graph": ' + b"[" * 100_000])
def test_broken_json_is_refused(task, cast, body):
    assert (
        cast.worker.api.post(f"/api/v1/assignments/{task['id']}/submit", body, "application/json").status_code
        == 422
    )


def test_a_huge_body_is_refused(task, cast):
    assert cast.worker.submit(task, text="x" * 5 * 2**20).status_code == 413
