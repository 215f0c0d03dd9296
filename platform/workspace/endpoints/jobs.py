from datetime import datetime
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from msgspec import Struct
from rest_framework.request import Request

from workspace.access import Can
from workspace.actions.jobs import cancel_job
from workspace.api import Page, Paging, ProjectEndpoint, reply, show
from workspace.models.jobs import Job
from workspace.schema import documented


class JobOut(Struct):
    id: int
    kind: str
    state: Job.State
    stage: str
    done: int
    total: int | None
    result: dict[str, Any] | None
    error: str
    created_at: datetime
    finished_at: datetime | None


def job_started(job: Job) -> HttpResponse:
    """The answer of an endpoint that starts a job. Document it with `documented(JobOut, status=202)`."""
    response = reply(show(job, JobOut), 202)
    response["Location"] = f"/api/v1/projects/{job.project.slug}/jobs/{job.pk}"
    return response


class Jobs(ProjectEndpoint):
    needs = Can.READ

    @documented(Page[JobOut], query=Paging)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """List the project's background jobs."""
        jobs, after = self.query(Paging).cut(self.project.jobs.all())
        return reply(Page([show(job, JobOut) for job in jobs], after))


class OneJob(ProjectEndpoint):
    needs = {"GET": Can.READ, "DELETE": Can.MANAGE}

    @documented(JobOut)
    def get(self, request: Request, slug: str, job_id: int) -> HttpResponse:
        """A job's progress, and at the end its result or error."""
        return reply(show(get_object_or_404(self.project.jobs, pk=job_id), JobOut))

    @documented(JobOut)
    def delete(self, request: Request, slug: str, job_id: int) -> HttpResponse:
        """Cancel a job."""
        job = get_object_or_404(self.project.jobs, pk=job_id)
        cancel_job(job)
        return reply(show(job, JobOut))
