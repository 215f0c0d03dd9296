from uuid import UUID

from django.http import HttpResponse
from msgspec import Struct, to_builtins
from rest_framework.request import Request

from annotation.actions.imports import ImportOptions
from annotation.actions.uploads import store_upload, uploaded_sources
from workspace.access import Can
from workspace.actions.jobs import start_job
from workspace.api import ProjectEndpoint, no_content
from workspace.endpoints.jobs import JobOut, job_started
from workspace.schema import documented


class FileName(Struct):
    name: str


class ImportIn(ImportOptions, frozen=True, kw_only=True, forbid_unknown_fields=True):
    upload: UUID


class Upload(ProjectEndpoint):
    needs = Can.MANAGE

    @documented(body=bytes, query=FileName)
    def put(self, request: Request, slug: str, upload: UUID) -> HttpResponse:
        """Add the body, as the file `name`, to an upload. You choose the upload's UUID. Names may have folders."""
        size = int(request.META.get("CONTENT_LENGTH") or 0)
        store_upload(self.project, upload, self.query(FileName).name, request._request, size)  # type: ignore[arg-type]
        return no_content()


class Imports(ProjectEndpoint):
    needs = Can.MANAGE

    @documented(JobOut, body=ImportIn, status=202)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Import an upload's files. The job's result is the report. After a dry run, the files are still there."""
        asked = self.body(ImportIn)
        uploaded_sources(self.project, asked.upload)
        return job_started(start_job("import", self.project, to_builtins(asked), self.caller.user))
