"""Bring a backup back, into the database and storage that are configured now. Stop the server first."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sceneloom.backups import restore_backup
from sceneloom.console import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("path", type=Path, metavar="PATH")
    parser.add_argument(
        "--replace", action="store_true", help="replace what is here, after backing up its database"
    )


def run(options: Namespace) -> None:
    with progress_bar() as progress:
        restore_backup(options.path, options.replace, progress)
    print(f"Restored {options.path}.")
