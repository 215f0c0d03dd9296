"""Telling each file's format from its content."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import PurePosixPath

import ijson
from defusedxml import ElementTree

from scenegraph.errors import InputError
from scenegraph.formats import splits, tables, workbooks, yolo
from scenegraph.formats.catalogue import FORMATS, format_named
from scenegraph.formats.draft import Draft
from scenegraph.formats.names import photo_suffix
from scenegraph.formats.reading import Bundle, json_bytes, naming_faults
from scenegraph.formats.report import ImportReport
from scenegraph.sources import Source

HEAD_BYTES = 2**16
HEAD_EVENTS = 20_000
_TEXT_SUFFIXES = set(".json .jsonl .ndjson .xml .csv .tsv .txt .yaml .yml .names .labels .data .md".split())
# What comes with datasets and holds no labels.
_PAPERWORK = re.compile(
    r"(readme|licen[cs]e|datasheet)\b.*|sha256sums|(statistics|croissant|changes|notes)\.json|.*\.(data|cache)"
)
_MASKS = re.compile(r"(^|/)(Segmentation(Class|Object)\w*|panoptic_(train|val)2017)/")
_ARCHIVES = set(".zip .tar .tgz .gz .bz2 .xz .zst .7z .rar".split())
# The paths in a JSON file's first entries that give its format away.
_JSON_SIGNS = {
    "sceneloom": r"image",
    "label-studio": r"(item\.)?(data\.(?!item\b).+|annotation_id|annotator|task\.data|\w+\.item\.original_width)",
    "visual-genome": r"(item\.)?(regions|relationships)|item\.(attributes|coco_id|flickr_id)|objects\.item\.object_id",
    "imagefolder": r"file_name",
    "coco": r"images\.item\.(file_name|coco_url)|annotations\.item\.image_id",
    "gqa": r"(?!item\.).+\.objects",
}
_EMPTY = "The file is empty."
_UNKNOWN = "It is neither a photo nor labels in a format that Sceneloom reads."


class Sorted:
    """An import's files: the photos, and the label files of each format."""

    def __init__(
        self, files: Sequence[Source], more_photos: Sequence[Source], wanted: str | None, report: ImportReport
    ) -> None:
        self.report = report
        self.photos = [source for source in more_photos if photo_suffix(source.name)]
        self.everything = [*files, *self.photos]
        self.labels: dict[str, list[Source]] = defaultdict(list)
        unknown = [(source, reason) for source in files if (reason := self._place(source))]
        self._splits = splits.listed_in(source for source, _ in unknown)
        for source, reason in unknown:
            if self.labels and splits.lists_images(source):
                continue
            if "yolo" in self.labels and yolo.lists_classes(source):
                continue
            if "yolo" in self.labels and reason == _EMPTY and source.suffix == ".txt":
                self.labels["yolo"].append(source)  # An image with no objects.
            elif not _PAPERWORK.fullmatch(PurePosixPath(source.name).name.lower()):
                report.skip(source.name, reason)
        if wanted:
            self._keep_only(wanted)
        report.formats = [FORMATS[name].title for name in FORMATS if name in self.labels]

    def _place(self, source: Source) -> str | None:
        """Gives the reason if the file has no place."""
        if photo_suffix(source.name):
            if _MASKS.search(source.name):
                self.report.remark("segmentation masks, not kept")
            else:
                self.photos.append(source)
            return None
        try:
            with naming_faults("It"):
                name = recognise(source)
        except InputError as error:
            return str(error).removeprefix("It: ")
        (self.labels[name] if name else self.photos).append(source)
        return None

    def _keep_only(self, wanted: str) -> None:
        chosen = format_named(wanted)
        others = [name for name in self.labels if FORMATS[name].module != chosen.module]
        if len(others) == len(self.labels):
            found = " and ".join(FORMATS[name].title for name in others) or "none"
            raise InputError(
                f"There are no labels in the format {chosen.title} here. The formats found: {found}."
            )
        for name in others:
            for source in self.labels.pop(name):
                self.report.skip(source.name, f"Its format is {FORMATS[name].title}, not {chosen.title}.")

    def drafts(self) -> Iterator[tuple[str, Draft]]:
        """Each image of each label file, with the file's path."""
        for name, entry in FORMATS.items():
            if name in self.labels:
                for source, draft in entry.read(Bundle(self.labels[name], self.everything, self.report)):
                    if self._splits and not draft.split:
                        draft.split = self._splits.get(PurePosixPath(draft.where).stem)
                    yield source.name, draft


def recognise(source: Source) -> str | None:
    """The name of the file's format, or None if it can only be a photo."""
    if source.suffix in workbooks.SUFFIXES:
        return "csv"
    if source.suffix in _ARCHIVES:
        raise InputError("Unpack it first. Only a zip is read, and not one within another.")
    with source.open() as file:
        head = file.read(HEAD_BYTES)
    if head.startswith(b"PAR1"):
        return "parquet"
    if b"\0" in head and source.suffix not in _TEXT_SUFFIXES:
        return None
    text = head.decode("utf-8-sig", "replace").strip()
    if not text:
        raise InputError(_EMPTY)
    if source.suffix == ".xml" or text.startswith("<"):
        return _xml_format(source)
    if "\0" in text:
        raise InputError("It is not UTF-8 text. Save it again as UTF-8.")
    if text[0] in "[{" and source.suffix not in (".csv", ".tsv"):
        return _json_format(source)
    lines = re.split(r"\r\n?|\n", text)[: tables.HEAD_ROWS]
    if source.suffix == ".txt" and yolo.ROW.fullmatch(lines[0].strip()):
        return "yolo"
    if source.suffix != ".md" and (found := tables.separator_of(lines)):
        return "csv" if found[1].graph is None else "factual"
    if source.suffix in (".csv", ".tsv"):
        raise InputError(tables.NO_COLUMNS)
    raise InputError(
        "It is a list of images, with no labels." if photo_suffix(lines[0].strip()) else _UNKNOWN
    )


def _xml_format(source: Source) -> str:
    with source.open() as file:
        _, root = next(ElementTree.iterparse(file, ["start"]))
    if name := {"annotation": "voc", "annotations": "cvat"}.get(root.tag):
        return name
    raise InputError(_UNKNOWN)


def _json_format(source: Source) -> str:
    paths: set[str] = set()
    fault = None
    with json_bytes(source) as file:
        try:
            paths.update(path for path, _, _ in islice(ijson.parse(file, multiple_values=True), HEAD_EVENTS))
        except ijson.JSONError as error:
            fault = error  # A reader will say more exactly where.
    for name, sign in _JSON_SIGNS.items():
        if any(map(re.compile(sign).fullmatch, paths)):
            return name
    if (
        "item.image" not in paths
        and paths & {"item.image_id", "item.id"}
        and paths & {"item.objects", "item.width"}
    ):
        return "visual-genome"
    if "item.image" in paths and paths & {"item.objects", "item.sentences", "item.split"}:
        return "sceneloom"
    if {"images", "annotations"} <= paths or ("categories.item.name" in paths and source.size > HEAD_BYTES):
        return "coco"
    raise fault or InputError(_UNKNOWN)
