"""The formats, by name. A format's module is imported when it is used."""

import re
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from scenegraph.errors import InputError

if TYPE_CHECKING:
    from scenegraph.formats.reading import Reader
    from scenegraph.formats.writing import Writer


@dataclass(frozen=True)
class Format:
    name: str
    title: str
    module: str
    aliases: tuple[str, ...] = ()
    # What an export says beforehand, or None for a format that is only read.
    cannot_hold: str | None = None
    needs_photos: bool = False

    @property
    def read(self) -> Reader:
        reader: Reader = import_module(f"scenegraph.formats.{self.module}").read
        return reader

    @property
    def write(self) -> Writer:
        writer: Writer = import_module(f"scenegraph.formats.{self.module}").write
        return writer


_PROVENANCE = "each label's author and origin"
FORMATS = {
    entry.name: entry
    for entry in [
        Format("sceneloom", "Sceneloom", "native", ("jsonl",), "It holds everything."),
        Format(
            "visual-genome",
            "Visual Genome",
            "visual_genome",
            ("vg",),
            f"It cannot hold counts, fractions of a pixel, objects that are not in the picture, or {_PROVENANCE}.",
        ),
        Format(
            "gqa",
            "GQA",
            "gqa",
            (),
            f"It cannot hold sentences, counts, fractions of a pixel, or {_PROVENANCE}.",
        ),
        Format(
            "coco",
            "COCO",
            "coco",
            (),
            "Attributes, counts and relations go in extra keys, which COCO's own tools ignore. It cannot hold "
            f"objects with no box, which objects each sentence mentions, or {_PROVENANCE}.",
        ),
        Format(
            "factual",
            "FACTUAL CSV",
            "tables",
            (),
            "It holds each grounded sentence with its graph. It cannot hold boxes, image sizes, merged graphs, "
            f"sentences with no graph, an object related to itself, commas or brackets in labels, or {_PROVENANCE}.",
        ),
        Format(
            "imagefolder",
            "Hugging Face imagefolder",
            "imagefolder",
            ("huggingface", "hf", "hfimagefolder"),
            "It cannot hold images whose photos are missing. Graphs are JSON text.",
            needs_photos=True,
        ),
        Format("parquet", "Parquet", "parquet", (), "It holds everything."),
        Format("voc", "Pascal VOC", "voc"),
        Format("yolo", "YOLO", "yolo", ("darknet", "ultralytics")),
        Format("cvat", "CVAT XML", "cvat"),
        Format("label-studio", "Label Studio JSON", "label_studio", ("labelstudio",)),
        Format("csv", "Spreadsheet of sentences", "tables", ("xlsx", "tsv", "table", "spreadsheet")),
    ]
}
NATIVE = FORMATS["sceneloom"]
EXPORTS = {name: entry for name, entry in FORMATS.items() if entry.cannot_hold}


def format_named(name: str, among: dict[str, Format] = FORMATS) -> Format:
    """Case and punctuation don't matter: visual_genome and VisualGenome are visual-genome."""

    def plain(text: str) -> str:
        return re.sub(r"[\W_]", "", text.lower())

    for entry in among.values():
        if plain(name) in map(plain, (entry.name, entry.title, *entry.aliases)):
            return entry
    raise InputError(f"“{name}” is not one of the formats: {', '.join(among)}.")
