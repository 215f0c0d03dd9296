from datetime import datetime
from typing import Any

import msgspec
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from annotation.actions.exports import start_export
from annotation.actions.releases import ReleaseOptions, publish_release
from annotation.downloads import send_release
from scenegraph.formats.catalogue import EXPORTS, NATIVE
from workspace.access import Can
from workspace.actions.jobs import start_job
from workspace.api import Page, Paging, ProjectEndpoint, reply, show
from workspace.endpoints.jobs import JobOut, job_started
from workspace.schema import documented


class ReleaseOut(msgspec.Struct):
    number: int
    options: dict[str, Any]
    statistics: dict[str, dict[str, int | float]]
    sha256: str
    size: int
    created_at: datetime
    published: bool
    # How it differs from the release before it. Its changes.json names every image.
    changes: dict[str, Any] | None


class ReleaseChange(msgspec.Struct, forbid_unknown_fields=True):
    published: bool


class FormatChoice(msgspec.Struct, forbid_unknown_fields=True):
    format: str = NATIVE.name


class ExportOut(msgspec.Struct):
    format: str
    cannot_hold: str | None
    # These are null until it has been exported.
    sha256: str | None = None
    size: int | None = None
    left_out: dict[str, int] | None = None


class Releases(ProjectEndpoint):
    needs = {"GET": Can.READ, "POST": Can.MANAGE}

    @documented(Page[ReleaseOut], query=Paging)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """List the project's releases."""
        releases, after = self.query(Paging).cut(self.project.releases.all())
        return reply(Page([show(release, ReleaseOut) for release in releases], after))

    @documented(JobOut, body=ReleaseOptions, status=202)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Make a release. The job's result gives its number, which is an earlier one if nothing has changed."""
        options = msgspec.to_builtins(self.body(ReleaseOptions))
        return job_started(start_job("release", self.project, options, self.caller.user))


class OneRelease(ProjectEndpoint):
    needs = {"GET": Can.READ, "PATCH": Can.MANAGE}

    @documented(ReleaseOut)
    def get(self, request: Request, slug: str, number: int) -> HttpResponse:
        """One release."""
        return reply(show(get_object_or_404(self.project.releases, number=number), ReleaseOut))

    @documented(ReleaseOut, body=ReleaseChange)
    def patch(self, request: Request, slug: str, number: int) -> HttpResponse:
        """Publish a release at /datasets/SLUG/NUMBER/, where it needs no login, or withdraw it."""
        release = get_object_or_404(self.project.releases, number=number)
        publish_release(release, self.body(ReleaseChange).published)
        return reply(show(release, ReleaseOut))


class Exports(ProjectEndpoint):
    needs = Can.READ

    @documented(list[ExportOut])
    def get(self, request: Request, slug: str, number: int) -> HttpResponse:
        """List the other formats that a release can be had in, and what each cannot hold."""
        release = get_object_or_404(self.project.releases, number=number)
        made = {
            export.format: (export.sha256, export.size, export.left_out) for export in release.exports.all()
        }
        others = [entry for entry in EXPORTS.values() if entry is not NATIVE]
        return reply(
            [ExportOut(entry.name, entry.cannot_hold, *made.get(entry.name, ())) for entry in others]
        )

    @documented(JobOut, body=FormatChoice, status=202)
    def post(self, request: Request, slug: str, number: int) -> HttpResponse:
        """Export a release in another format, which can then be downloaded."""
        release = get_object_or_404(self.project.releases, number=number)
        return job_started(start_export(release, self.body(FormatChoice).format, self.caller.user))


class ReleaseFile(ProjectEndpoint):
    needs = Can.READ

    @documented("application/zip", query=FormatChoice)
    def get(self, request: Request, slug: str, number: int) -> HttpResponseBase:
        """Download a release, or an export of it. A Range header resumes a download."""
        release = get_object_or_404(self.project.releases, number=number)
        return send_release(request, release, self.query(FormatChoice).format)
