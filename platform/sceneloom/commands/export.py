"""Make a release of a project, and write its files to a folder."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from annotation.actions.exports import write_export
from annotation.actions.releases import ReleaseOptions, make_release
from annotation.datasheet import LICENCES, sheet_context
from scenegraph.errors import InputError
from scenegraph.formats.catalogue import EXPORTS, NATIVE, format_named
from sceneloom.console import progress_bar
from workspace.queries import project_named


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--project", required=True, metavar="SLUG")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR")
    parser.add_argument("--format", default=NATIVE.name, metavar="F", help=", ".join(EXPORTS))
    parser.add_argument(
        "--min-count", type=int, default=0, metavar="N", help="drop sentences with a label used less often"
    )
    parser.add_argument("--photos", action="store_true", help="include the photos")
    parser.add_argument("--licence", "--license", choices=LICENCES, help="by default, the last release's")


def run(options: Namespace) -> None:
    project, wanted = project_named(options.project), format_named(options.format, EXPORTS)
    if options.min_count < 0:
        raise InputError("--min-count can't be negative.")
    options.out.mkdir(parents=True, exist_ok=True)
    if wanted is not NATIVE:
        print(f"{wanted.title}: {wanted.cannot_hold}", file=sys.stderr)
    chosen = ReleaseOptions(options.min_count, options.photos or wanted.needs_photos, options.licence)
    with progress_bar() as progress:
        release = make_release(project, chosen, progress)
        left_out = write_export(release, wanted, options.out, progress)
    print(f"{'':24}{'Raw':>11}{'Processed':>11}{'Filtered':>11}")
    for label, values in sheet_context(release)["table"]:
        print(f"{label:24}" + "".join(f"{value:>11,}" for value in values))
    left_out["graphs of gold tasks in use"] = release.facts["gold"]
    for what, count in (+left_out).items():
        print(f"Left out, {what}: {count:,}")
    print(f"Release {release.number} is in {options.out}.")
