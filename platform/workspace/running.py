"""Running one job: claim it, keep its heartbeat and progress, and record how it ended."""

import logging
import threading
from typing import Any

from django.db import DatabaseError, OperationalError, connection
from django.db.models import QuerySet
from django.utils import timezone

from scenegraph.errors import InputError
from workspace.jobkinds import kind_of
from workspace.models.jobs import Job

BEAT_SECONDS = 0.5

log = logging.getLogger(__name__)


class Cancelled(Exception):
    """Raised by a job's progress callback once the job is no longer this worker's to finish."""


def run_job(job_id: int) -> None:
    job = Job.objects.select_related("project").filter(pk=job_id, state=Job.State.QUEUED).first()
    if job is None:
        return
    unclaimed = Job.objects.filter(pk=job_id, state=Job.State.QUEUED, attempt=job.attempt)
    job.attempt += 1
    if not unclaimed.update(state=Job.State.RUNNING, attempt=job.attempt, heartbeat=timezone.now()):
        return
    ours = Job.objects.filter(pk=job_id, state=Job.State.RUNNING, attempt=job.attempt)
    heart = Heart(ours)
    heart.start()
    outcome: dict[str, Any]
    try:
        outcome = {"state": Job.State.DONE, "result": kind_of(job).work(job, heart.report)}
    except Cancelled:
        return
    except (InputError, OSError, OperationalError) as error:
        outcome = {"state": Job.State.FAILED, "error": str(error)}
    except Exception as error:
        log.exception("Job %s (%s) failed", job_id, job.kind)
        outcome = {
            "state": Job.State.FAILED,
            "error": f"{type(error).__name__}. The server's log has the details.",
        }
    finally:
        heart.stopped.set()
        heart.join()
    log.info(
        "Job %s (%s, %s) is %s. %s",
        job_id,
        job.kind,
        job.project.slug,
        outcome["state"],
        outcome.get("error", ""),
    )
    ours.update(finished_at=timezone.now(), **outcome)


class Heart(threading.Thread):
    """Writes a job's progress from a connection of its own, so that it shows while the job is busy."""

    def __init__(self, ours: QuerySet[Job]) -> None:
        super().__init__(daemon=True)
        self.ours = ours
        self.stopped = threading.Event()
        self.lost = False
        self.latest: tuple[str, int, int | None] = ("", 0, None)

    def report(self, stage: str, done: int = 0, total: int | None = None) -> None:
        if self.lost:
            raise Cancelled
        self.latest = stage, done, total

    def run(self) -> None:
        while not self.stopped.wait(BEAT_SECONDS):
            stage, done, total = self.latest
            try:
                self.lost = not self.ours.update(
                    heartbeat=timezone.now(), stage=stage[:200], done=done, total=total
                )
            except DatabaseError:
                connection.close()  # The next beat reconnects.
        connection.close()
