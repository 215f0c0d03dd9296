"""Check the database, files, disk, broker, address and models. It changes nothing."""

from argparse import ArgumentParser, Namespace

from scenegraph.errors import InputError
from sceneloom.health import CHECKS


def add_arguments(parser: ArgumentParser) -> None:
    pass


def run(options: Namespace) -> None:
    failed = []
    for check in CHECKS:
        try:
            print(f"ok    {check.__name__:9} {check()}")
        except Exception as error:  # Each service's client raises its own kinds.
            print(f"FAIL  {check.__name__:9} {' '.join(str(error).split())}")
            failed.append(check.__name__)
    if failed:
        raise InputError(f"these checks failed: {', '.join(failed)}.")
