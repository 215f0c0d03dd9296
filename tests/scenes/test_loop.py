"""Composing, importing, searching, retraining and the study, in a project."""

from datetime import timedelta
from decimal import Decimal

import msgspec
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from annotation.actions.removal import purge_project
from scenegraph.progress import silent
from scenes.actions.collection import add_scenes
from scenes.models import Scene, SceneTask
from scenes.queries import stories_of
from tests.annotation.test_leases import at_once
from tests.crowds import set_terms, statement
from tests.scenes.toy import official_files, toy_stories
from tests.support import run_jobs

# A job writes its heartbeat from another connection, which a test's open transaction would block.
with_jobs = pytest.mark.django_db(transaction=True)
STORY = "Mike has a dog."
PIECES = msgspec.to_builtins(toy_stories(2)[1].pieces)


def ask(owner, stories=(STORY,), answers=1):
    return owner.send("post", "scenes/tasks", {"stories": stories, "answers": answers}).json()


def take(person, **wanted):
    response = person.send("post", "scenes/next", wanted)
    return None if response.status_code == 204 else response.json()


def submit(person, task, **answer):
    return person.send("post", f"scenes/tasks/{task['id']}/submit", answer)


def finished(person, path, **body):
    started = person.send("post", path, body)
    run_jobs()
    return person.send("get", started["Location"]).json()


@with_jobs
def test_a_composed_scene_is_stored_once_and_goes_through_pass_1(project, cast):
    assert [ask(cast.owner, [STORY, f" {STORY}", ""])["added"] for _ in range(2)] == [1, 0]
    assert "Scene tasks" in cast.worker.browser.get(f"/p/{project.slug}/work/").text
    task = take(cast.worker)
    assert (task["story"], take(cast.worker), take(cast.second)) == (STORY, task, None)
    assert submit(cast.second, task, pieces=PIECES).status_code == 404
    assert "at least 2 pieces" in submit(cast.worker, task, pieces=PIECES[:1]).json()["detail"]
    assert [submit(cast.worker, task, pieces=PIECES).status_code for _ in range(2)] == [200, 200]
    run_jobs()

    assert {"boy", "girl", "dog"} < {thing.name for thing in project.images.get().graph.objects}
    assert cast.second.describe("A girl stands near a brown dog.")["image"]["width"] == 500
    [story] = stories_of(project)
    assert story.descriptions == (STORY, "A girl stands near a brown dog.")
    purge_project(project, silent)
    assert not Scene.objects.exists() and not SceneTask.objects.exists()


@with_jobs
def test_workers_who_ask_at_once_get_no_more_tasks_than_were_wanted(project, cast):
    ask(cast.owner, answers=2)
    given = at_once([lambda person=person: take(person) for person in (cast.worker, cast.second, cast.third)])
    assert len({task["id"] for task in given if task}) == 2 and None in given


def test_a_skipped_or_idle_task_goes_to_someone_else_and_late_work_is_kept(project, cast):
    ask(cast.owner)
    skipped = take(cast.worker)
    cast.worker.send("post", f"scenes/tasks/{skipped['id']}/skip")
    assert take(cast.worker) is None and submit(cast.worker, skipped, pieces=PIECES).status_code == 422
    idle = take(cast.second)
    SceneTask.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    assert take(cast.third)["id"] != idle["id"]
    assert submit(cast.second, idle, pieces=PIECES).status_code == 200


def test_closing_keeps_the_work_that_is_under_way(project, cast):
    ask(cast.owner, answers=3)
    task = take(cast.worker)
    cast.owner.send("delete", "scenes/tasks")
    assert take(cast.second) is None and submit(cast.worker, task, pieces=PIECES).status_code == 200


def test_a_scene_is_paid_for_once_and_within_the_budget(project, cast):
    set_terms(cast.owner, rates={"compose": "0.25"}, budget="0.3")
    ask(cast.owner, [STORY, "Jenny has a cat."])
    task = take(cast.worker)
    assert take(cast.second) is None
    for _ in range(2):
        submit(cast.worker, task, pieces=PIECES)
    assert Decimal(statement(cast.worker)["earned"]) == Decimal("0.25")
    assert take(cast.worker) is None


@with_jobs
def test_imported_scenes_are_searched_and_teach_a_model_that_serves_once_promoted(project, cast):
    assert "too little data" in finished(cast.owner, "models/scene")["error"]
    for _ in range(2):
        files = [SimpleUploadedFile(name, data) for name, data in official_files(toy_stories(80)).items()]
        cast.owner.browser.post(f"/p/{project.slug}/models/scene/import/", {"files": files})
        run_jobs()
    assert project.scenes.count() == 80 and not project.uploaded_files.exists()
    found = cast.researcher.send(
        "get", "scenes/search", {"text": "Jenny is jumping. An owl.", "top": 1}
    ).json()
    assert found[0]["descriptions"][0] == "Jenny is saluting Mike.\nThere is a owl."
    assert (
        "Jenny is saluting"
        in cast.researcher.browser.get(f"/p/{project.slug}/models/scene/?text=Jenny jumps").text
    )

    def looks(person):
        mike = person.send("post", "scenes/drawing", {"text": "Mike is saluting Jenny."}).json()["pieces"][0]
        return mike["pose"], mike["expression"]

    before = looks(cast.owner)
    assert "It now serves" in finished(cast.owner, "models/scene", promote=True)["result"]["summary"]
    assert looks(cast.owner) == ("jump", "angry") != before == looks(cast.outsider)
    cast.owner.send("delete", "models/scene/1/promotion")
    assert looks(cast.owner) == before


@with_jobs
def test_the_study_hides_each_scenes_method_and_counts_answers_in_either_order(project, cast):
    add_scenes(project, toy_stories(6), Scene.Origin.IMPORTED, silent)
    assert finished(cast.owner, "scenes/study", count=1, answers=2)["state"] == "done"
    for worker in (cast.worker, cast.second):
        while task := take(worker):
            assert task.keys() == {"id", "kind", "story", "scenes"}
            question = SceneTask.objects.get(pk=task["id"]).question
            is_original = question.methods[-1] == "Original scene"
            if task["kind"] == "rate":
                assert submit(worker, task, rating=6).status_code == 422
                submit(worker, task, rating=5 if is_original else 2)
            else:
                original = ("first", "second")[task["scenes"].index(question.scenes[-1])]
                submit(worker, task, choice=original if is_original else "equal")
    best, *others = cast.researcher.send("get", "scenes/study").json()
    assert best == {
        "method": "Original scene",
        "ratings": 2,
        "mean_rating": 5,
        "better": 0,
        "tied": 0,
        "worse": 2,
    }
    assert {(r["method"], r["tied"]) for r in others} == {
        ("Full CRF", 0),
        ("Noun-only CRF", 2),
        ("Bag of words", 2),
        ("Random", 2),
    }
    assert "Original scene" in cast.researcher.browser.get(f"/p/{project.slug}/models/scene/").text
