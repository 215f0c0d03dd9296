import logging
from typing import Any

from django.db import transaction
from django.utils import timezone

from workspace.jobkinds import kind_of
from workspace.models.jobs import Job
from workspace.models.people import User
from workspace.models.projects import Project
from workspace.sql import write_transaction

log = logging.getLogger(__name__)


def start_job(
    kind: str, project: Project, arguments: dict[str, Any] | None = None, by: User | None = None
) -> Job:
    """Queue a job. If the very same job is already waiting its turn, that one is returned."""
    with write_transaction():
        for waiting in project.jobs.filter(kind=kind, state=Job.State.QUEUED):
            if waiting.arguments == (arguments or {}):
                return waiting
        job = Job.objects.create(project=project, kind=kind, arguments=arguments or {}, started_by=by)
    transaction.on_commit(lambda: send_job(job))
    return job


def send_job(job: Job) -> None:
    from workspace import broker  # Celery takes a while to import, and most commands never need it.

    queue = kind_of(job).queue
    try:
        broker.run.apply_async([job.pk], queue=queue)
    except Exception as error:  # Each transport raises its own kinds.
        log.warning("The broker didn't take job %s, which will be sent again: %s", job.pk, error)


def cancel_job(job: Job) -> None:
    """A running job stops when it next reports progress."""
    Job.objects.filter(pk=job.pk, state__in=Job.UNFINISHED).update(
        state=Job.State.CANCELLED, finished_at=timezone.now()
    )
    job.refresh_from_db()
