import threading
from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from annotation.actions.settings import change_settings
from annotation.models.images import Sentence
from annotation.models.tasks import Assignment, Slot
from tests.support import MAN_ON_HORSE, Person, add_photos
from workspace.actions.projects import create_project


def let_leases_run_out():
    Slot.objects.exclude(assignment=None).update(leased_until=timezone.now() - timedelta(seconds=1))


def refusal(person, kind):
    response = person.send("post", "next", {"kind": kind})
    assert response.status_code == 204
    return response


def test_asking_again_returns_the_open_lease(project, cast):
    add_photos(project, 2)
    assert cast.worker.next("describe") == cast.worker.next("describe")


def test_a_task_fetched_ahead_is_another_and_comes_next(project, cast):
    add_photos(project, 3)
    current, ahead = cast.worker.next("describe"), cast.worker.next("describe", ahead=True)
    assert ahead["image"]["name"] != current["image"]["name"]
    assert cast.worker.next("describe", ahead=True) == ahead
    cast.worker.submit(current, text="a red bus")
    assert cast.worker.next("describe") == ahead


def test_the_image_with_the_fewest_sentences_goes_out_first(project, cast):
    add_photos(project, 3)
    texts = ["a red bus", "two dogs", "snow on a roof", "a tall tree", "an open door", "wet grass"]
    names = [cast.worker.describe(text)["image"]["name"] for text in texts]
    assert len(set(names[:3])) == len(set(names[3:])) == 3


def test_a_worker_writes_three_sentences_for_an_image_and_an_owner_the_rest(project, cast):
    add_photos(project)
    for thing in ("bus", "dog", "roof"):
        cast.worker.describe(f"a {thing}")
    assert refusal(cast.worker, "describe")["Sceneloom-Reason"] == "done"
    for thing in ("tree", "door", "lawn", "kite", "cloud", "fence", "path"):
        cast.owner.describe(f"a {thing}")
    assert refusal(cast.owner, "describe")["Sceneloom-Reason"] == "finished"


def test_workers_ground_their_own_sentences_last(project, cast):
    add_photos(project)
    cast.worker.describe("a red bus")
    cast.second.describe("two dogs")
    assert [cast.worker.ground()["sentence"] for _ in range(2)] == ["two dogs", "a red bus"]


def test_the_last_task_held_by_another_is_not_called_finished(project, cast):
    add_photos(project)
    cast.worker.describe("a red bus")
    cast.second.next("ground")
    response = refusal(cast.third, "ground")
    assert "held by others. Try again in 15 minutes" in response["Sceneloom-Message"]
    assert 0 < int(response["Retry-After"]) <= 900


def test_redundancy_two_takes_exactly_two_answers_hidden_from_each_other(project, cast):
    change_settings(project, {"redundancy": 2})
    add_photos(project)
    cast.owner.describe("a man riding a horse")
    cast.worker.ground()
    assert cast.worker.next("ground") is None
    task = cast.second.next("ground")
    assert task["boxes"] == []
    cast.second.submit(task, graph=MAN_ON_HORSE)
    assert cast.third.next("ground") is None
    assert Assignment.objects.filter(kind="ground", state="submitted").count() == 2


def test_submitting_twice_stores_once(project, cast):
    add_photos(project)
    task = cast.worker.describe("a red bus")
    again = cast.worker.submit(task, text="a red bus")
    assert (again.status_code, again.json()["state"]) == (200, "submitted")
    assert Sentence.objects.count() == Slot.objects.filter(kind="ground").count() == 1


def test_a_late_submit_counts_while_nobody_has_taken_the_slot(project, cast):
    add_photos(project)
    task = cast.worker.next("describe")
    let_leases_run_out()
    assert cast.worker.submit(task, text="a red bus").json()["state"] == "submitted"


def test_a_submit_after_its_slot_was_refilled_is_kept_as_surplus(project, cast):
    add_photos(project)
    cast.owner.describe("a man riding a horse")
    late = cast.worker.next("ground")
    let_leases_run_out()
    cast.second.ground()
    cow = {"objects": [{"name": "cow", "box": [1, 1, 9, 9]}]}
    assert cast.worker.submit(late, graph=cow).json()["state"] == "surplus"
    assert Assignment.objects.get(pk=late["id"]).graph.objects[0].name == "cow"
    assert [thing.name for thing in Sentence.objects.get().graph.objects] == ["man", "horse"]


def test_a_draft_comes_back_with_the_task_and_extends_the_lease(project, cast):
    add_photos(project)
    cast.owner.describe("a man riding a horse")
    task = cast.worker.next("ground")
    let_leases_run_out()
    cast.worker.send("put", f"/api/v1/assignments/{task['id']}/draft", {"draft": {"boxes": [1, "é"]}})
    assert cast.second.next("ground") is None
    assert cast.worker.next("ground")["draft"] == {"boxes": [1, "é"]}


def test_a_skipped_task_goes_to_someone_else(project, cast):
    add_photos(project)
    cast.owner.describe("a red bus")
    task = cast.worker.next("ground")
    cast.worker.act(task, "skip")
    assert cast.worker.next("ground") is None
    assert cast.worker.submit(task, graph=MAN_ON_HORSE).status_code == 422
    assert cast.second.next("ground")["sentence"] == "a red bus"


def test_a_returned_task_can_be_taken_again(project, cast):
    add_photos(project)
    task = cast.worker.next("describe")
    cast.worker.act(task, "return")
    assert cast.worker.next("describe")["image"] == task["image"]


def test_changing_the_settings_opens_and_closes_slots(project, cast):
    add_photos(project)
    cast.worker.describe("a man riding a horse")
    cast.second.ground()
    cast.owner.send("patch", "", {"sentences_per_image": 4, "redundancy": 3})
    assert Counter(Slot.objects.values_list("kind", flat=True)) == {"describe": 3, "ground": 2}
    cast.owner.send("patch", "", {"sentences_per_image": 1, "redundancy": 1})
    assert not Slot.objects.exists()


def test_a_closed_project_gives_no_new_task_but_takes_open_ones(project, cast):
    add_photos(project)
    task = cast.worker.next("describe")
    cast.owner.send("patch", "", {"collecting": False})
    assert refusal(cast.second, "describe")["Sceneloom-Reason"] == "closed"
    assert cast.worker.submit(task, text="a red bus").status_code == 200


def at_once(functions):
    results, barrier = [None] * len(functions), threading.Barrier(len(functions))

    def run(index):
        barrier.wait()
        results[index] = functions[index]()
        connection.close()

    threads = [threading.Thread(target=run, args=[index]) for index in range(len(functions))]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return results


@pytest.mark.django_db(transaction=True)
def test_workers_who_ask_at_once_get_different_tasks_and_one_copy_is_accepted():
    project = create_project("Rush")
    add_photos(project)
    people = [Person(f"worker{n}", project, "worker") for n in range(12)]
    tasks = at_once([lambda person=person: person.next("describe") for person in people])
    holders = [(person, task) for person, task in zip(people, tasks, strict=True) if task]
    assert len(holders) == Slot.objects.exclude(assignment=None).count() == 10
    statuses = at_once(
        [lambda p=p, task=task: p.submit(task, text="a red bus").status_code for p, task in holders]
    )
    assert Counter(statuses) == {200: 1, 422: 9}
