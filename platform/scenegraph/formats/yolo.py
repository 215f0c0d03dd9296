"""YOLO, as darknet and Ultralytics lay it out: a text file for each image, with boxes as fractions."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from scenegraph.errors import InputError
from scenegraph.formats.draft import Draft, bounds
from scenegraph.formats.names import shared_depth
from scenegraph.formats.reading import Bundle, naming_faults, numbered_lines, text_of
from scenegraph.graph import SceneObject
from scenegraph.sources import Source

ROW = re.compile(r"\d+(\.0*)?([ \t]+-?[\d.]+([eE][-+]?\d+)?){4,}")
MAX_CLASS_FILE = 2**20


class Classes(NamedTuple):
    folder: tuple[str, ...]
    names: dict[int, str]
    keypoints: bool = False


def lists_classes(source: Source) -> bool:
    named = PurePosixPath(source.name).name.lower() in (
        "classes.txt",
        "labels.txt",
        "labelmap.txt",
        "names.txt",
    )
    return source.size < MAX_CLASS_FILE and (named or source.suffix in (".names", ".labels", ".yaml", ".yml"))


def read(bundle: Bundle) -> Iterator[tuple[Source, Draft]]:
    lists = [
        found for source in bundle.everything if lists_classes(source) and (found := _classes(source)).names
    ]
    stems = Counter(PurePosixPath(source.name).stem for source in bundle.files)

    @cache
    def nearest(folder: tuple[str, ...]) -> Classes:
        return max(lists, key=lambda found: shared_depth(found.folder, folder), default=Classes((), {}))

    for source in bundle.files:
        path = PurePosixPath(source.name)
        folder = (
            ["images" if part == "labels" else part for part in path.parent.parts]
            if stems[path.stem] > 1
            else []
        )
        draft = Draft("/".join([*folder, f"{path.stem}.jpg"]), bundle.report)
        with naming_faults(source.name):
            for number, line in numbered_lines(source):
                try:
                    draft.add(_object(line, nearest(path.parent.parts), draft))
                except (InputError, ValueError) as error:
                    bundle.report.skip(f"{source.name}, line {number}", str(error))
        yield source, draft


def _classes(source: Source) -> Classes:
    import yaml

    folder = PurePosixPath(source.name).parent.parts
    with naming_faults(source.name), text_of(source) as file:
        if source.suffix not in (".yaml", ".yml"):
            return Classes(folder, dict(enumerate(line.strip() for line in file if line.strip())))
        try:
            settings = yaml.load(file, yaml.BaseLoader)  # Which leaves a class called "no" as text.
        except yaml.YAMLError as error:
            raise InputError(" ".join(str(error).split())) from None
        names = settings.get("names") if isinstance(settings, dict) else None
        pairs = (
            names.items() if isinstance(names, dict) else enumerate(names) if isinstance(names, list) else ()
        )
        known = {int(number): name for number, name in pairs if isinstance(name, str)}
        return Classes(folder, known, bool(known) and "kpt_shape" in settings)


def _object(line: str, classes: Classes, draft: Draft) -> SceneObject:
    if not ROW.fullmatch(line):
        raise InputError("It should be a class number and at least four fractions.")
    number, *values = map(float, line.split())
    # A fifth value is a confidence or a track's id. More are keypoints, or else an outline.
    if len(values) <= 5 or classes.keypoints:
        x, y, w, h = values[:4]
        box = x - w / 2, y - h / 2, w, h
        draft.report.remark("objects' keypoints, not kept", len(values) > 5)
    else:
        box = bounds(values[: len(values) // 2 * 2 : 2], values[1::2])
        draft.report.remark("outlines, kept as their boxes")
    if max(map(abs, box)) > 2:
        raise InputError("Its box should be in fractions of the image, from 0 to 1.")
    name = classes.names.get(int(number))
    draft.report.remark("objects whose class is not listed, named by its number", not name)
    return SceneObject(name or f"class {number:.0f}", box=draft.from_fractions(*box))
