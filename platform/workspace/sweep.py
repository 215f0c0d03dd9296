"""Recurring chores, the first of which is to rescue jobs that a crash or a lost message left behind."""

import logging
import sqlite3
import time
from contextlib import closing
from datetime import timedelta

from django.conf import settings
from django.db import connection
from django.utils import timezone

from workspace.actions.jobs import send_job
from workspace.jobkinds import chore, chores
from workspace.models.jobs import Job

STALE = timedelta(seconds=20)
MAX_ATTEMPTS = 3

log = logging.getLogger(__name__)


def sweep_forever() -> None:
    due = dict.fromkeys(chores, 0.0)
    while True:
        for (seconds, function), moment in due.items():
            if moment <= time.monotonic():
                try:
                    function()
                except Exception:
                    log.exception("The chore %s failed", function.__name__)
                    connection.close()
                due[seconds, function] = time.monotonic() + seconds
        time.sleep(max(0, min(due.values()) - time.monotonic()))


@chore(seconds=5)
def rescue_jobs() -> None:
    now = timezone.now()
    stale = Job.objects.filter(state__in=Job.UNFINISHED, heartbeat__lt=now - STALE)
    for job in stale:
        still_stale = stale.filter(pk=job.pk)
        if job.state == Job.State.RUNNING and job.attempt >= MAX_ATTEMPTS:
            error = f"Its worker stopped {MAX_ATTEMPTS} times. It may have run out of memory."
            still_stale.update(state=Job.State.FAILED, error=error, finished_at=now)
        elif still_stale.update(state=Job.State.QUEUED, heartbeat=now):
            send_job(job)


@chore(seconds=600)
def prune_delivered_messages() -> None:
    """The embedded broker marks a message as delivered, and never deletes it."""
    path = settings.HOME / "broker.sqlite3"
    if not settings.REDIS_URL and path.exists():
        with closing(sqlite3.connect(path, timeout=30)) as broker, broker:
            if broker.execute("SELECT 1 FROM sqlite_master WHERE name = 'kombu_message'").fetchone():
                broker.execute("DELETE FROM kombu_message WHERE NOT visible")
