"""Copy the database, every file and the secret key into one zip. Work can go on meanwhile."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from sceneloom.backups import dated_name, write_backup
from sceneloom.console import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path",
        nargs="?",
        type=Path,
        default=Path(),
        metavar="PATH",
        help="a new file, or a folder to put it in",
    )
    parser.add_argument("--out", type=Path, metavar="PATH", help="the same as PATH")


def run(options: Namespace) -> None:
    path = options.out or options.path
    if path.is_dir():
        path /= dated_name("sceneloom")
    with progress_bar() as progress:
        write_backup(path, progress)
    print(path)
