"""Build a 3D room from a description, as binary glTF or as JSON."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from scenegraph.errors import InputError
from scenes.rooms.room import Room, room_from_text

WRITERS = {".glb": Room.to_glb, ".json": Room.to_json}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", help="one or more sentences")
    parser.add_argument("--out", metavar="FILE", type=Path, required=True, help="a .glb or .json file")
    parser.add_argument(
        "--seed", metavar="N", type=int, default=0, help="each seed gives its own arrangement"
    )


def run(options: Namespace) -> None:
    write = WRITERS.get(options.out.suffix.lower())
    if write is None:
        raise InputError(f"The name of the file must end in .glb or .json, and “{options.out}” does not.")
    room = room_from_text(options.text, options.seed)
    # trimesh imports its optional packages if it can. They would double this command's time, and go unused.
    for package in ("scipy", "networkx"):
        sys.modules.setdefault(package, None)  # type: ignore[arg-type]
    options.out.parent.mkdir(parents=True, exist_ok=True)
    options.out.write_bytes(write(room))
    for heading, items in (("Not shown", room.ignored), ("Not met", room.unmet)):
        if items:
            print(f"{heading}: {'; '.join(items)}", file=sys.stderr)
