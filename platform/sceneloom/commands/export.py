"""Make a release of a project, and write its files to a folder."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from annotation.actions.releases import ReleaseOptions, make_release, unpack_release
from scenegraph.frequency import TABLE_ROWS
from sceneloom.console import progress_bar
from workspace.queries import project_named


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--project", required=True, metavar="SLUG")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR")
    parser.add_argument(
        "--min-count", type=int, default=0, metavar="N", help="drop sentences with a label used less often"
    )
    parser.add_argument("--photos", action="store_true", help="include the photos")


def run(options: Namespace) -> None:
    project = project_named(options.project)
    options.out.mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        release = make_release(project, ReleaseOptions(options.min_count, options.photos), progress)
    unpack_release(release, options.out)
    print(f"{'':24}" + "".join(f"{column:>11}" for column in release.statistics))
    for row in TABLE_ROWS:
        print(
            f"{row.replace('_', ' '):24}"
            + "".join(f"{column[row]:>11,}" for column in release.statistics.values())
        )
    print(f"Release {release.number} is in {options.out}.")
