"""Release, train, compare and promote, through the API and pages."""

import pytest
from django.core.files.storage import default_storage

from annotation.actions.releases import ReleaseOptions, make_release
from parsing import retraining
from scenegraph.progress import silent
from sceneloom.retraining.actions import start_due_retraining
from tests.parsing.toy import PROBE, add_graphs
from tests.support import run_jobs
from workspace.actions.jobs import cancel_job
from workspace.models.jobs import Job
from workspace.running import Cancelled
from workspace.serving import trained_on

# A job writes its heartbeat from another connection, which a test's open transaction would block.
pytestmark = pytest.mark.django_db(transaction=True)

# Rare in the general set, so that learning it costs nothing there.
HARMLESS_HABIT = {"verb": "perching on", "predicate": "on"}


def retrain(person, **options):
    started = person.send("post", "models/parser", options)
    assert started.status_code == 202, started.content
    run_jobs()
    return person.send("get", started["Location"]).json()


def served(person):
    answer = person.send("post", "parse", {"texts": [PROBE]}).json()
    return answer["parser"], answer["results"][0]["graph"]["relations"][0]["predicate"]


def test_a_version_serves_only_its_project_from_promotion_until_rollback(project, cast):
    add_graphs(project)
    job = retrain(cast.owner, seed=7)
    assert (job["state"], job["result"]["version"]) == ("done", 1)
    version = cast.researcher.send("get", "models/parser/1").json()
    assert version["held_out"]["low"] > 0 and version["held_out"]["better"][0]["before"] != ""
    assert (version["seed"], version["compared_with"]) == (7, "parser-shipped")
    assert dict(version["data"])["Its SHA-256"] == project.releases.get().sha256
    assert served(cast.owner) == ("parser-shipped", "sit on")

    assert cast.owner.send("put", "models/parser/1/promotion").json()["serving"] == "parser-v1"
    assert served(cast.owner) == ("parser-v1", "on")
    assert served(cast.outsider) == ("parser-shipped", "sit on")

    retrain(cast.owner, release=1)
    cast.owner.send("put", "models/parser/2/promotion")
    assert cast.owner.send("delete", "models/parser/1/promotion").status_code == 422
    assert cast.owner.send("delete", "models/parser/2/promotion").json()["serving"] == "parser-v1"
    cast.owner.send("delete", "models/parser/1/promotion")
    assert served(cast.owner) == ("parser-shipped", "sit on")


def test_the_comparison_uses_no_image_that_either_model_learnt_from(project, cast):
    add_graphs(project)
    retrain(cast.owner)
    cast.owner.send("put", "models/parser/1/promotion")
    project.images.update(split="test")
    add_graphs(project, verb="lying on", predicate="over")
    retrain(cast.owner)
    second, first = project.model_versions.all()
    compared = {case.group for case in second.held_out.better + second.held_out.worse}
    assert compared and not compared & (trained_on(first) | trained_on(second))


def test_forgetting_blocks_automatic_promotion(project, cast, tmp_path, monkeypatch):
    general = tmp_path / "general.csv"
    general.write_text('caption,scene_graph\na cat sitting on a wall,"( cat , sit on , wall )"\n')
    monkeypatch.setattr(retraining, "GENERAL_SET", general)
    add_graphs(project)
    assert "points on the general set" in retrain(cast.owner, promote=True)["result"]["summary"]
    assert served(cast.owner)[0] == "parser-shipped"


def test_a_schedule_runs_once_for_enough_new_graphs_and_promotes_only_a_clear_win(project, cast):
    add_graphs(project, images=10, **HARMLESS_HABIT)
    assert cast.owner.send("patch", "models/parser", {"retrain_every": 50}).json()["retrain_every"] == 50
    for images, runs in [(9, 0), (1, 1)]:
        add_graphs(project, images, **HARMLESS_HABIT)
        start_due_retraining()
        start_due_retraining()
        run_jobs()
        assert project.model_versions.count() == runs
    assert served(cast.owner)[0] == "parser-v1"
    assert "not clearly better" in retrain(cast.owner, promote=True)["result"]["summary"]
    assert served(cast.owner)[0] == "parser-v1"


def test_too_little_data_is_explained(project, cast):
    add_graphs(project, images=4)
    job = retrain(cast.owner)
    assert job["state"] == "failed" and "needs 30 grounded sentences" in job["error"]
    assert "has no release 9" in cast.owner.send("post", "models/parser", {"release": 9}).json()["detail"]


@pytest.mark.parametrize("fault", [MemoryError, Cancelled])
def test_a_job_that_fails_or_is_cancelled_leaves_no_version(project, cast, monkeypatch, fault):
    def stop(*_):
        if fault is Cancelled:
            cancel_job(Job.objects.get())
        raise fault

    add_graphs(project)
    monkeypatch.setattr(retraining, "general_cases", stop)
    assert retrain(cast.owner, promote=True)["state"] in ("failed", "cancelled")
    assert not project.model_versions.exists()
    assert served(cast.owner)[0] == "parser-shipped"


def test_a_job_that_runs_again_stores_one_version(project, cast):
    add_graphs(project)
    retrain(cast.owner)
    Job.objects.update(state=Job.State.QUEUED)
    run_jobs()
    assert project.model_versions.count() == 1


def test_a_version_whose_file_is_lost_cannot_be_promoted(project, cast):
    add_graphs(project)
    retrain(cast.owner)
    default_storage.delete(project.model_versions.get().file_key)
    assert "missing or damaged" in cast.owner.send("put", "models/parser/1/promotion").json()["detail"]
    assert served(cast.owner)[0] == "parser-shipped"


def test_only_an_owner_of_both_projects_can_train_one_on_the_others_release(project, cast):
    elsewhere = cast.outsider.project
    add_graphs(elsewhere)
    form = {"release": make_release(elsewhere, ReleaseOptions(), silent).pk, "seed": 0}
    url = f"/p/{project.slug}/models/parser/retrain/"
    elsewhere.members.create(user=cast.owner.user, role="worker")
    assert cast.owner.browser.post(url, form).status_code == 422
    elsewhere.members.filter(user=cast.owner.user).update(role="owner")
    assert cast.owner.browser.post(url, form).status_code == 302
    run_jobs()
    assert dict(project.model_versions.get().data)["Release"] == "elsewhere 1"
