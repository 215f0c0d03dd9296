"""Add photos or a dataset (a file, a folder or a zip) to a project, which is created if new."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from annotation.actions.imports import ImportOptions, import_files
from annotation.actions.removal import purge_project
from scenegraph.formats.report import ImportReport
from scenegraph.progress import silent
from scenegraph.sources import sources_at
from sceneloom.console import progress_bar
from workspace.actions.projects import find_or_create_project
from workspace.models.projects import Project


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH")
    parser.add_argument("--project", required=True, metavar="SLUG")
    parser.add_argument(
        "--images", type=Path, metavar="DIR", help="the photos, if they are not with the labels"
    )
    parser.add_argument("--format", metavar="F", help="read only labels of this format")
    parser.add_argument("--gold", action="store_true", help="make the grounded sentences gold tasks")
    parser.add_argument(
        "--dry-run", action="store_true", help="report what would come in, and change nothing"
    )


def run(options: Namespace) -> None:
    # YOLO's settings file stands for the folder that it describes.
    path = (
        options.path.parent
        if options.path.suffix in (".yaml", ".yml", ".data") and options.path.is_file()
        else options.path
    )
    sources, photos = sources_at(path), sources_at(options.images) if options.images else []
    chosen = ImportOptions(options.format, options.gold, options.dry_run)
    existed = Project.objects.filter(slug=options.project).exists()
    project = find_or_create_project(options.project)
    try:
        with progress_bar() as progress:
            report = import_files(project, sources, progress, chosen, photos)
    finally:
        if not existed and not project.images.exists():
            purge_project(project, silent)
    print_report(report)
    print(report.summary(options.dry_run))
    if options.dry_run:
        print("This was a dry run, so nothing has changed.")


def print_report(report: ImportReport) -> None:
    for name, reason in report.skipped:
        print(f"Skipped {name}: {reason}")
    for name, remark in report.notes:
        print(f"{name}: {remark}")
    for what, number in sorted(report.remarks.items()):
        print(f"{what[0].upper()}{what[1:]}: {number:,}")
    if report.formats:
        print(f"Read as {', '.join(report.formats)}.")
