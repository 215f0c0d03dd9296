"""The `sceneloom` command. Each subcommand is a module of `sceneloom.commands`."""

import argparse
import os
import sys
from importlib import import_module
from typing import NoReturn

from scenegraph.errors import InputError
from sceneloom import startup

COMMANDS = {
    "serve": "run the site and its background workers",
    "worker": "run one background worker, in a cluster",
    "import": "add photos or a dataset to a project",
    "export": "make a release and write it to a folder",
    "token": "print an API token",
    "parse": "turn sentences into scene graphs",
    "train": "train a parser or the scene model",
    "evaluate": "score a parser or the scene model",
    "index": "detect regions in a project's photos, for search",
    "search": "find a project's images by sentence",
    "scene": "draw a clip-art scene from sentences",
    "room": "build a 3D room from sentences",
    "backup": "copy everything while work goes on",
    "restore": "bring a backup back",
    "doctor": "check the installation",
}
# These start without Django, and set it up themselves if an option needs it.
WITHOUT_DJANGO = {"parse", "train", "evaluate", "scene", "room"}
# These must be able to look at the database as it is.
WITHOUT_MIGRATING = {"backup", "restore", "doctor"}


def usage() -> str:
    listed = COMMANDS | {"changepassword": "set a new password for an account"}
    lines = "".join(f"  {name:16}{purpose}\n" for name, purpose in listed.items())
    return f"usage: sceneloom COMMAND [options]\n\n{lines}\n`sceneloom COMMAND --help` lists a command's options."


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    name, *arguments = sys.argv[1:] or ["--help"]
    try:
        if name in ("-h", "--help", "help"):
            print(usage())
        elif name == "--version":
            print(import_module("importlib.metadata").version("sceneloom"))  # It is slow to import.
        elif name in COMMANDS:
            run_command(name, arguments)
        else:
            run_django_command(name)
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        from django.core.exceptions import ImproperlyConfigured
        from django.db import OperationalError

        if not isinstance(error, InputError | OSError | ImproperlyConfigured | OperationalError):
            raise
        sys.exit(f"sceneloom {name}: {' '.join(str(error).split())}")


class Options(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def run_command(name: str, arguments: list[str]) -> None:
    if name not in WITHOUT_DJANGO:
        startup.configure()
    command = import_module(f"sceneloom.commands.{name}")
    parser = Options(prog=f"sceneloom {name}", description=command.__doc__)
    command.add_arguments(parser)
    options = parser.parse_args(arguments)
    if name not in WITHOUT_DJANGO | WITHOUT_MIGRATING:
        startup.migrate()
    command.run(options)


def run_django_command(name: str) -> None:
    from django.core.management import execute_from_command_line, get_commands

    startup.configure()
    if name not in get_commands():
        raise InputError("no such command. `sceneloom --help` lists them.")
    if name in ("changepassword", "createsuperuser"):
        startup.migrate()
    execute_from_command_line(sys.argv)
