"""Importing whatever someone hands over. The page, the API and the command all come here."""

from contextlib import ExitStack

from annotation.actions.intake import add_photos
from annotation.reports import ImportReport
from scenegraph.errors import InputError
from scenegraph.progress import Progress
from scenegraph.sources import Source, unpack
from workspace.models.projects import Project


def import_files(project: Project, sources: list[Source], progress: Progress) -> ImportReport:
    report = ImportReport()
    with ExitStack() as stack:
        add_photos(project, unpack(sources, stack, report.skip), report, progress)
    if not report.counts.keys() - {"skipped"} and not any(
        "duplicate" in reason for _, reason in report.skipped
    ):
        first = " ".join(f"{name}: {reason}" for name, reason in report.skipped[:3])
        raise InputError(f"There is nothing here to import. {first}".strip())
    return report
