"""Scenes with their descriptions, and the files of Abstract Scenes (Zitnick and Parikh 2013) that hold them."""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import PurePosixPath

import msgspec

from scenegraph.errors import InputError
from scenegraph.sources import READ_ERRORS, Source, unpack
from scenes.clipart.catalogue import CATALOGUE, EXPRESSIONS, POSES
from scenes.clipart.piece import Piece

MAX_STORY_LENGTH = 2000
MAX_SEED = 2**53
MAX_FILE_BYTES = 50 * 2**20  # The largest official file has 3 MB.
SCENES_PER_CLASS = 10
_WANTED = re.compile(r"simplesentences\d.*\.txt|scenes_\d+\.txt|.*layouts\.jsonl")
# The number of the first object of each type: sky, scenery, boy, girl, animals, clothes, food and toys.
_FIRST_OF_TYPE = (0, 8, 18, 19, 20, 26, 36, 43, len(CATALOGUE))


class Story(msgspec.Struct, frozen=True):
    """One scene. Scenes of a group illustrate the same story, so they are held out together."""

    key: str
    group: str
    descriptions: tuple[str, ...]  # Each is by one writer, with a sentence a line.
    pieces: tuple[Piece, ...] = ()  # Empty if the layout is not known.


class Drawing(msgspec.Struct):
    """Scene JSON: a scene made from a story."""

    pieces: list[Piece]
    ignored: list[str]  # The words that could not be drawn.
    tuples: list[tuple[str, str, str | None]]
    seed: int


class _Layout(msgspec.Struct):
    scene_id: int
    objects: tuple[Piece, ...]


def read_stories(sources: list[Source]) -> list[Story]:
    """From the official download or a folder of its files, with Scenes_10020.txt or a layouts.jsonl."""
    files = _files(sources)
    layouts: dict[int, tuple[Piece, ...]] = {}
    for name, text in files.items():
        if not name.startswith("simplesentences"):
            layouts |= _json_layouts(name, text) if name.endswith(".jsonl") else _official_layouts(name, text)
    descriptions = _descriptions(files)
    if not descriptions or not layouts:
        missing = "Scenes_10020.txt" if descriptions else "SimpleSentences1_10020.txt"
        raise InputError(f"This is not the Abstract Scenes download: {missing} is missing or empty.")
    return [
        Story(
            f"abstract-{number}", f"class-{number // SCENES_PER_CLASS}", tuple(texts), layouts.get(number, ())
        )
        for number, texts in sorted(descriptions.items())
    ]


def _files(sources: list[Source]) -> dict[str, str]:
    def refuse(name: str, reason: str) -> None:
        if name.lower().endswith(".zip"):
            raise InputError(f"{name}: {reason}")

    files = {}
    with ExitStack() as stack:
        for source in unpack(sources, stack, refuse):
            if _WANTED.fullmatch(name := PurePosixPath(source.name).name.lower()):
                if source.size > MAX_FILE_BYTES:
                    raise InputError(f"{source.name} is over the limit of {MAX_FILE_BYTES >> 20} MB.")
                try:
                    with source.open() as file:
                        files[name] = file.read().decode("utf-8-sig", "replace")
                except READ_ERRORS as error:
                    raise InputError(f"{source.name} can't be read ({error}).") from None
    return files


def _descriptions(files: Mapping[str, str]) -> dict[int, list[str]]:
    descriptions = defaultdict(list)
    sets = {name[: len("simplesentences1")]: name for name in sorted(files) if name.startswith("simplesent")}
    for name in sets.values():
        sentences = defaultdict(list)
        for number, line in enumerate(files[name].splitlines(), start=1):
            fields = line.split(maxsplit=2)
            if fields and not (fields[0].isdecimal() and len(fields[0]) < 10):
                raise InputError(f"Line {number} of {name} should start with a scene's number.")
            if len(fields) == 3:
                sentences[int(fields[0])].append(fields[2].strip())
        for scene, lines in sentences.items():
            descriptions[scene].append("\n".join(lines))
    return descriptions


def _json_layouts(name: str, text: str) -> dict[int, tuple[Piece, ...]]:
    try:
        layouts = msgspec.json.Decoder(_Layout).decode_lines(text)
    except msgspec.DecodeError as error:
        raise InputError(f"{name} does not hold layouts: {error}") from None
    return {layout.scene_id: layout.objects for layout in layouts}


def _official_layouts(name: str, text: str) -> dict[int, tuple[Piece, ...]]:
    """After a header, each scene is a line `class count` and a line for each piece."""
    scenes: list[list[Piece]] = []
    counts = []
    for number, line in enumerate(text.splitlines(), start=1):
        fields = line.split()
        try:
            if len(fields) == 2 and (scenes or all(field.isdecimal() for field in fields)):
                counts.append(int(fields[1]))
                scenes.append([])
            elif fields and scenes:
                scenes[-1].append(_official_piece(*map(int, fields[1:])))
        except ValueError, TypeError, IndexError, InputError:
            raise InputError(f"Line {number} of {name} is not “png type object x y z flip”.") from None
    for index, (pieces, count) in enumerate(zip(scenes, counts, strict=True)):
        if len(pieces) != count:
            raise InputError(f"Scene {index} of {name} should have {count} pieces, and has {len(pieces)}.")
    return {index: tuple(pieces) for index, pieces in enumerate(scenes) if pieces}


def _official_piece(kind: int, index: int, x: int, y: int, z: int, flip: int) -> Piece:
    if min(kind, index) < 0:
        raise IndexError
    first, end = _FIRST_OF_TYPE[kind], _FIRST_OF_TYPE[kind + 1]
    if CATALOGUE[first].is_child:
        pose, expression = divmod(index, len(EXPRESSIONS))
        return Piece(first, x, y, z, flip, POSES[pose], EXPRESSIONS[expression])
    return Piece(range(first, end)[index], x, y, z, flip)
