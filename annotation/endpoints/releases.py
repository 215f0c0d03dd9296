from datetime import datetime
from typing import Any

import msgspec
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from annotation.actions.releases import ReleaseOptions
from workspace.access import Can
from workspace.actions.jobs import start_job
from workspace.api import Page, Paging, ProjectEndpoint, reply, show
from workspace.endpoints.jobs import JobOut, job_started
from workspace.files import send_file
from workspace.schema import documented


class ReleaseOut(msgspec.Struct):
    number: int
    options: dict[str, Any]
    statistics: dict[str, dict[str, int | float]]
    sha256: str
    size: int
    created_at: datetime


class Releases(ProjectEndpoint):
    needs = {"GET": Can.READ, "POST": Can.MANAGE}

    @documented(Page[ReleaseOut], query=Paging)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """List the project's releases."""
        releases, after = self.query(Paging).cut(self.project.releases.all())
        return reply(Page([show(release, ReleaseOut) for release in releases], after))

    @documented(JobOut, body=ReleaseOptions, status=202)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Make a release. The job's result gives its number."""
        options = msgspec.to_builtins(self.body(ReleaseOptions))
        return job_started(start_job("release", self.project, options, self.caller.user))


class ReleaseFile(ProjectEndpoint):
    needs = Can.READ

    @documented("application/zip")
    def get(self, request: Request, slug: str, number: int) -> HttpResponseBase:
        """Download a release. A Range header resumes a download."""
        release = get_object_or_404(self.project.releases, number=number)
        return send_file(request, release.file_key, release.file_name)
