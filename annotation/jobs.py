from typing import Any
from uuid import UUID

import msgspec

from annotation import crowd_jobs, suggestion_jobs  # noqa: F401 (they register their own)
from annotation.actions import uploads
from annotation.actions.imports import import_files
from annotation.actions.releases import ReleaseOptions, make_release
from annotation.actions.removal import purge_project
from scenegraph.progress import Progress
from workspace.jobkinds import chore, job
from workspace.models.jobs import Job


@job("import", "Import", template="annotation/import_report.html")
def import_upload(job: Job, progress: Progress) -> dict[str, Any]:
    upload = UUID(job.arguments["upload"])
    report = import_files(job.project, uploads.uploaded_sources(job.project, upload), progress)
    uploads.discard_uploads(job.project.uploaded_files.filter(upload=upload))
    return report.as_result()


@job("release", "Release")
def release(job: Job, progress: Progress) -> dict[str, Any]:
    made = make_release(job.project, msgspec.convert(job.arguments, ReleaseOptions), progress)
    return {
        "summary": f"Release {made.number} is ready.",
        "url": made.get_absolute_url(),
        "release": made.number,
    }


@job("delete", "Delete the project")
def delete(job: Job, progress: Progress) -> dict[str, Any]:
    purge_project(job.project, progress)
    return {"summary": "The project is deleted."}


chore(seconds=3600)(uploads.discard_old_uploads)
