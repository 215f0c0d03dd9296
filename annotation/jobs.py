from typing import Any
from uuid import UUID

import msgspec

from annotation import suggestion_jobs  # noqa: F401 (it registers its own)
from annotation.actions import uploads
from annotation.actions.exports import store_export
from annotation.actions.imports import ImportOptions, import_files
from annotation.actions.releases import ReleaseOptions, make_release
from annotation.actions.removal import purge_project
from scenegraph.formats.catalogue import EXPORTS
from scenegraph.progress import Progress
from workspace.jobkinds import chore, job
from workspace.models.jobs import Job


@job("import", "Import", template="annotation/import_report.html")
def import_upload(job: Job, progress: Progress) -> dict[str, Any]:
    upload, options = UUID(job.arguments["upload"]), msgspec.convert(job.arguments, ImportOptions)
    report = import_files(job.project, uploads.uploaded_sources(job.project, upload), progress, options)
    result = report.as_result()
    if options.dry_run:  # The files stay, for the import itself.
        return result | {"summary": report.summary(dry_run=True)}
    uploads.discard_uploads(job.project.uploaded_files.filter(upload=upload))
    return result


@job("release", "Release")
def release(job: Job, progress: Progress) -> dict[str, Any]:
    made = make_release(job.project, msgspec.convert(job.arguments, ReleaseOptions), progress)
    repeat = made.created_at < job.created_at
    return {
        "summary": f"Nothing has changed since release {made.number}."
        if repeat
        else f"Release {made.number} is ready.",
        "url": made.get_absolute_url(),
        "release": made.number,
    }


@job("export", "Export")
def export(job: Job, progress: Progress) -> dict[str, Any]:
    source, wanted = (
        job.project.releases.get(number=job.arguments["release"]),
        EXPORTS[job.arguments["format"]],
    )
    made = store_export(source, wanted, progress)
    return {
        "summary": f"Release {source.number} is ready as {wanted.title}.",
        "url": source.get_absolute_url(),
        "left_out": made.left_out,
    }


@job("delete", "Delete the project")
def delete(job: Job, progress: Progress) -> dict[str, Any]:
    purge_project(job.project, progress)
    return {"summary": "The project is deleted."}


chore(seconds=3600)(uploads.discard_old_uploads)
