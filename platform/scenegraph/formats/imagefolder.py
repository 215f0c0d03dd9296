"""Hugging Face's imagefolder: a folder of photos for each split, with a metadata.jsonl."""

from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO, Any

import msgspec

from scenegraph.formats import native
from scenegraph.formats.draft import Draft
from scenegraph.formats.reading import Bundle, box_of, json_entries, labels_of, naming_faults
from scenegraph.formats.report import ImportReport
from scenegraph.formats.writing import Export, file_name
from scenegraph.graph import SceneObject
from scenegraph.sources import Source

_FOLDERS = {"val": "validation"}
_CAPTION_KEYS = ("text", "caption", "captions", "sentence", "description", "prompt")


def read(bundle: Bundle) -> Iterator[tuple[Source, Draft]]:
    for source in bundle.files:
        with naming_faults(source.name):
            for row in json_entries(source):
                yield source, (_ours if "scene_graph" in row else _theirs)(row, bundle.report)


def _ours(row: dict[str, Any], report: ImportReport) -> Draft:
    graph, sentences = msgspec.json.decode(row["scene_graph"]), msgspec.json.decode(row["sentences"])
    line = row | graph | {"image": row["name"], "file": row["file_name"], "sentences": sentences}
    return native.draft_of(msgspec.convert(line, native.Line), report)


def _theirs(row: dict[str, Any], report: ImportReport) -> Draft:
    """The layouts for captions and for detection that Hugging Face documents."""
    draft = Draft(row["file_name"], report, row.get("width"), row.get("height"), row.get("split"))
    for key in _CAPTION_KEYS:
        for text in labels_of(row.get(key)):
            draft.describe(text)
    objects = row.get("objects") or {}
    for box, name in zip(
        objects.get("bbox", ()), objects.get("categories") or objects.get("category", ()), strict=True
    ):
        draft.add(SceneObject(name if isinstance(name, str) else f"category {name}", box=box_of(box)))
    return draft


def write(export: Export) -> None:
    """The graphs are JSON text, since the loader refuses splits whose lists it can't infer the same type for."""
    encode = msgspec.json.encode
    files: dict[str, IO[bytes]] = {}
    taken: set[str] = set()
    with ExitStack() as stack:
        for record in export.records():
            if not record.file:
                export.left_out["images with no photo"] += 1
                continue
            split = _FOLDERS.get(str(record.split), str(record.split))
            if split not in files:
                (export.folder / split).mkdir(exist_ok=True)
                files[split] = stack.enter_context((export.folder / split / "metadata.jsonl").open("wb"))
            # The loader would take an inner folder such as val2017 for another split.
            name = file_name(record).replace("/", "_")
            while name.casefold() in taken:
                name = f"{len(taken)}_{name}"
            taken.add(name.casefold())
            export.photo_paths[record.file] = f"{split}/{name}"
            row = {
                "file_name": name,
                "name": record.image,
                "width": record.width,
                "height": record.height,
                "split": record.split,
                "text": "\n".join(sentence.text for sentence in record.sentences),
                "scene_graph": record.graph.to_json(),
                "sentences": encode(record.sentences).decode(),
            }
            files[split].write(encode(row) + b"\n")
