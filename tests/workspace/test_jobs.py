import pytest
from django.utils import timezone

from scenegraph.errors import InputError
from tests.sites import wait_for
from workspace import sweep
from workspace.actions.jobs import cancel_job, start_job
from workspace.actions.projects import create_project
from workspace.jobkinds import job
from workspace.models.jobs import Job
from workspace.running import run_job

runs = []


@job("test-echo", "Echo")
def echo(job, progress):
    runs.append(job.pk)
    if "refuse" in job.arguments:
        raise InputError(job.arguments["refuse"])
    return {"summary": str(1 / job.arguments.get("divisor", 1))}


@job("test-endless", "Endless")
def endless(job, progress):
    progress("Counting", 3, 10)
    wait_for(lambda: Job.objects.filter(stage="Counting", done=3, total=10).exists())
    cancel_job(job)
    wait_for(lambda: progress("Counting", 4, 10))


def ran(project, **arguments):
    started = start_job("test-echo", project, arguments)
    run_job(started.pk)
    return Job.objects.get(pk=started.pk)


def test_a_message_delivered_twice_runs_its_job_once(project):
    runs.clear()
    done = ran(project)
    run_job(done.pk)
    assert (done.state, done.result, runs) == ("done", {"summary": "1.0"}, [done.pk])


def test_a_failure_is_recorded_with_its_reason(project):
    assert ran(project, refuse="Too little data.").error == "Too little data."
    assert ran(project, divisor=0).error.startswith("ZeroDivisionError")


def test_a_double_click_queues_one_job(project):
    assert start_job("test-echo", project) == start_job("test-echo", project)


@pytest.mark.django_db(transaction=True)
def test_a_running_job_shows_its_progress_and_can_be_cancelled():
    started = start_job("test-endless", create_project("Streets"))
    run_job(started.pk)
    assert Job.objects.get().state == "cancelled"


def test_a_job_whose_worker_died_is_queued_again_but_not_for_ever(project):
    long_ago = timezone.now() - 2 * sweep.STALE
    for attempt, heartbeat in [(1, long_ago), (3, long_ago), (1, timezone.now())]:
        Job.objects.create(
            project=project, kind="test-echo", state="running", attempt=attempt, heartbeat=heartbeat
        )
    sweep.rescue_jobs()
    assert list(Job.objects.order_by("pk").values_list("state", flat=True)) == ["queued", "failed", "running"]
