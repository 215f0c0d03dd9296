"""What every writer is built on."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from scenegraph.boxes import Box
from scenegraph.records import ImageRecord

# Where a release keeps its photos.
PHOTO_FOLDER = "images/"
# Above every id of Visual Genome and COCO, and still within 32 bits.
FIRST_MADE_UP_ID = 10**9
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


@dataclass(frozen=True)
class Export:
    records: Callable[[], Iterator[ImageRecord]]  # Each call starts from the first.
    folder: Path
    about: dict[str, str] = field(default_factory=dict)
    # How much of this dataset the format could not hold.
    left_out: Counter[str] = field(default_factory=Counter)
    # For a format with its own place for photos: from a record's `file` to a path in the folder.
    photo_paths: dict[str, str] = field(default_factory=dict)


Writer = Callable[[Export], None]


@contextmanager
def json_collection(path: Path, start: bytes = b"[", end: bytes = b"]") -> Iterator[Callable[..., None]]:
    """Gives a function that adds a value to a JSON array, or a key and a value to an object."""
    separator = b"\n"

    def add(*key_and_value: object) -> None:
        nonlocal separator
        file.write(separator + b":".join(map(ascii_json, key_and_value)))
        separator = b",\n"

    with path.open("wb") as file:
        file.write(start)
        yield add
        file.write(b"\n" + end + b"\n")


def ascii_json(value: object) -> bytes:
    """The readers of these formats open files in the system's encoding, which on Windows is not UTF-8."""
    encoded = msgspec.json.encode(value)
    return (
        encoded
        if encoded.isascii()
        else _NOT_ASCII.sub(lambda m: json.dumps(m[0])[1:-1], encoded.decode()).encode()
    )


class ImageIds:
    """000139.jpg is image 139, as in its source. Any other image gets a number that no source uses."""

    def __init__(self) -> None:
        self._used: set[int] = set()

    def next(self, name: str) -> int:
        stem = name.rpartition("/")[2].partition(".")[0]
        own = int(stem) if stem.isascii() and stem.isdigit() else FIRST_MADE_UP_ID
        number = (
            own if own < FIRST_MADE_UP_ID and own not in self._used else FIRST_MADE_UP_ID + len(self._used)
        )
        self._used.add(number)
        return number


def file_name(record: ImageRecord) -> str:
    """The photo's path within the folder of photos."""
    return record.file.removeprefix(PHOTO_FOLDER) if record.file else record.image


def whole_pixels(box: Box | None) -> tuple[int, int, int, int]:
    """A missing box is written as an empty one, so that its object's relations survive."""
    if not box:
        return 0, 0, 0, 0
    x, y, w, h = box
    left, top = round(x), round(y)
    return left, top, round(x + w) - left or 1, round(y + h) - top or 1
