"""Add photos (a file, a folder or a zip) to a project, which is created if new."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from annotation.actions.imports import import_files
from scenegraph.sources import sources_at
from sceneloom.console import progress_bar
from workspace.actions.projects import find_or_create_project


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH")
    parser.add_argument("--project", required=True, metavar="SLUG")


def run(options: Namespace) -> None:
    sources = sources_at(options.path)
    with progress_bar() as progress:
        report = import_files(find_or_create_project(options.project), sources, progress)
    for name, reason in report.skipped:
        print(f"Skipped {name}: {reason}")
    for name, remark in report.notes:
        print(f"{name}: {remark}")
    print(report.summary())
