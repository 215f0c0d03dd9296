"""The graph index on disk: files that never change, which every process maps into memory.

A segment holds the images that changed in a range of revisions, and overrides earlier segments for them.
"""

import json
import mmap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors.numpy
from msgspec.structs import replace

from annotation.queries.graphs import Change
from retrieval.graph_index import Basis, Document, GraphIndex, build
from scenegraph.graph import Relation, SceneGraph, SceneObject
from vision.crf import Ints
from workspace.files import written_whole

_LABELS = ("names", "attributes", "predicates")
_TYPES = {"U8": "u1", "U16": "<u2", "U32": "<u4", "I32": "<i4", "I64": "<i8"}


class Span(NamedTuple):
    after: int
    until: int

    @property
    def file_name(self) -> str:
        return f"{self.after}_{self.until}.graphs"


@dataclass(frozen=True)
class Segment:
    span: Span
    index: GraphIndex
    changed: Ints  # Images, including those that are gone.
    gone: Ints


def spans_in(folder: Path) -> tuple[list[Span], list[Span]]:
    """The fewest segments that reach the latest revision, and the others, which are out of date."""
    spans = [Span(*map(int, path.stem.split("_"))) for path in folder.glob("*.graphs")]
    chain: list[Span] = []
    reached = -1
    while onward := [span for span in spans if span.after <= reached < span.until]:
        chain.append(max(onward, key=lambda span: (span.until, -span.after)))
        reached = chain[-1].until
    return chain, [span for span in spans if span not in chain]


def write_segment(folder: Path, span: Span, changes: Iterator[Change]) -> None:
    changed, gone = [], []

    def documents() -> Iterator[Document]:
        for change in changes:
            changed.append(change.image_id)
            if change.record is None:
                gone.append(change.image_id)
            else:
                parses = [sentence.parse for sentence in change.ungrounded if sentence.parse]
                yield from documents_of(change.image_id, change.record.graph, parses)

    index = build(documents())
    arrays = {part.name: getattr(index, part.name) for part in fields(index) if part.name not in _LABELS}
    arrays |= {"changed": np.array(changed, np.int64), "gone": np.array(gone, np.int64)}
    labels = {name: json.dumps(getattr(index, name)) for name in _LABELS}
    with written_whole(folder / span.file_name) as file:
        file.write(safetensors.numpy.save(arrays, labels))


def open_segment(folder: Path, span: Span) -> Segment:
    # The library would copy the arrays, and processes could not share them.
    with (folder / span.file_name).open("rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    start = 8 + int.from_bytes(data[:8], "little")
    header = json.loads(data[8:start])
    labels = {name: json.loads(text) for name, text in header.pop("__metadata__").items()}
    arrays: dict[str, Any] = {
        name: np.ndarray(entry["shape"], _TYPES[entry["dtype"]], data, start + entry["data_offsets"][0])
        for name, entry in header.items()
    }
    changed, gone = arrays.pop("changed"), arrays.pop("gone")
    return Segment(span, GraphIndex(**(labels | arrays)), changed, gone)


def documents_of(image: int, grounded: SceneGraph, parses: Sequence[SceneGraph]) -> list[Document]:
    """Nothing says whether two sentences speak of one man or two, so each is a document of its own."""
    documents = [Document(image, grounded)] if grounded.objects else []
    documents += [Document(image, parse, Basis.SENTENCE) for parse in parses if parse.objects]
    if len(documents) > 1:
        documents.append(Document(image, _pooled([document.graph for document in documents]), Basis.POOLED))
    return documents


def _pooled(graphs: Sequence[SceneGraph]) -> SceneGraph:
    """One graph, on the guess that each graph's first man is the same man, and so on."""
    objects: dict[tuple[str, int], SceneObject] = {}
    numbers: dict[tuple[str, int], int] = {}
    relations: dict[Relation, None] = {}
    for graph in graphs:
        places = []
        seen: dict[str, int] = {}
        for thing in graph.objects:
            seen[thing.name] = seen.get(thing.name, 0) + 1
            key = thing.name, seen[thing.name]
            known = objects.get(key, thing)
            objects[key] = replace(
                known, attributes=tuple(dict.fromkeys(known.attributes + thing.attributes))
            )
            places.append(numbers.setdefault(key, len(numbers)))
        for edge in graph.relations:
            relations[Relation(places[edge.subject], edge.predicate, places[edge.object])] = None
    return SceneGraph(tuple(objects.values()), tuple(relations))
