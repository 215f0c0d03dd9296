"""Scene graphs as flat arrays, sorted so that any name, attribute or triple is one slice."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from retrieval.ranking import Source
from scenegraph import thesaurus
from scenegraph.boxes import Box
from scenegraph.graph import SceneGraph
from scenegraph.plurals import expand
from vision.crf import Ints

Mask = NDArray[np.bool_]
_NO_BOX = (0.0, 0.0, 0.0, 0.0)
_NOTHING = np.empty(0, np.int32)


class Basis(IntEnum):
    """What a document's graph rests on."""

    GROUNDED = 0
    SENTENCE = 1
    # All of an image's graphs joined by name. The joins are guesses, so it gives near matches only.
    POOLED = 2


class Document(NamedTuple):
    image: int
    graph: SceneGraph  # Canonical.
    basis: Basis = Basis.GROUNDED


@dataclass(frozen=True)
class GraphIndex:
    """Objects are numbered document by document, the largest of each document first."""

    names: Sequence[str]
    attributes: Sequence[str]
    predicates: Sequence[str]
    document_image: Ints
    document_basis: Ints
    object_document: Ints
    object_name: Ints
    object_box: Ints
    object_prominence: Ints  # 0 to 255.
    name_starts: Ints
    name_objects: Ints
    attribute_starts: Ints
    attribute_objects: Ints
    # Edges are sorted by the pair of names, then by predicate, then by subject.
    pair_keys: Ints
    pair_starts: Ints
    edge_predicate: Ints
    edge_subject: Ints
    edge_object: Ints

    @cached_property
    def name_ids(self) -> dict[str, int]:
        return _numbered(self.names)

    @cached_property
    def attribute_ids(self) -> dict[str, int]:
        return _numbered(self.attributes)

    @cached_property
    def predicate_ids(self) -> dict[str, int]:
        return _numbered(self.predicates)

    @cached_property
    def compounds(self) -> Mapping[str, list[str]]:
        """For "racket", the names here like "tennis racket"."""
        found = defaultdict(list)
        for name in self.names:
            if (head := thesaurus.head_noun(name)) != name:
                found[head].append(name)
        return dict(found)

    def named(self, name: str) -> Ints:
        return _postings(self.name_ids.get(name), self.name_starts, self.name_objects)

    def having(self, attribute: str, objects: Ints) -> Mask:
        """Which of these objects have the attribute."""
        owners = _postings(self.attribute_ids.get(attribute), self.attribute_starts, self.attribute_objects)
        return among(objects, owners)

    def between(self, subjects: Sequence[str], targets: Sequence[str]) -> Ints:
        """The edges from anything with one of the first names to anything with one of the second."""
        firsts, seconds = (
            np.array([self.name_ids[name] for name in names], np.int64) for names in (subjects, targets)
        )
        keys = np.add.outer(firsts * len(self.names), seconds).ravel()
        start, end = (self.pair_starts[self.pair_keys.searchsorted(keys, side)] for side in ("left", "right"))
        return ranges(start, end - start)

    def triples(self, subject: str, predicate: str, target: str) -> slice:
        """The edges with exactly these labels."""
        try:
            key = self.name_ids[subject] * len(self.names) + self.name_ids[target]
            wanted = self.predicate_ids[predicate]
        except KeyError:
            return slice(0, 0)
        start, end = self.pair_starts[self.pair_keys.searchsorted([key, key + 1])]
        bounds = np.array([wanted, wanted + 1], self.edge_predicate.dtype)
        return slice(*start + self.edge_predicate[start:end].searchsorted(bounds))

    def triple(self, edge: int) -> tuple[str, str, str]:
        ends = self.edge_subject[edge], self.edge_object[edge]
        subject, target = (self.names[self.object_name[end]] for end in ends)
        return subject, self.predicates[self.edge_predicate[edge]], target

    def source(self, document: int) -> Source:
        return "annotation" if self.document_basis.item(document) == Basis.GROUNDED else "sentence"

    def box(self, thing: int) -> Box | None:
        x, y, width, height = self.object_box[thing].tolist()
        return (x, y, width, height) if width else None


def among(values: Ints, ordered: Ints) -> Mask:
    """`numpy.isin`, without its cost when the second array is already sorted."""
    if not len(ordered):
        return np.zeros(values.shape, bool)
    found: Mask = ordered.take(ordered.searchsorted(values), mode="clip") == values
    return found


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """range(start, start + length) for each pair, end to end."""
    ends = np.cumsum(lengths)
    joined: Ints = np.repeat(starts - ends + lengths, lengths) + np.arange(ends[-1] if len(ends) else 0)
    return joined


def build(documents: Iterable[Document]) -> GraphIndex:
    names, attributes, predicates = (defaultdict[str, int](count().__next__) for _ in range(3))
    heads, object_names, marks, edges, boxes = array("i"), array("i"), array("i"), array("i"), array("f")
    for image, written, basis in documents:
        graph = expand(written)
        first = len(object_names)
        heads.extend((image, basis, len(graph.objects)))
        for number, thing in enumerate(graph.objects, first):
            object_names.append(names[thing.name])
            boxes.extend(thing.box or _NO_BOX)
            for attribute in thing.attributes:
                marks.extend((attributes[attribute], number))
        for edge in graph.relations:
            edges.extend((first + edge.subject, predicates[edge.predicate], first + edge.object))

    images, bases, sizes = _columns(heads, 3)
    document = np.repeat(np.arange(len(images), dtype=np.int32), sizes)
    box = np.asarray(boxes).reshape(-1, 4)
    prominence = _prominence(box, document, len(images))
    order = np.lexsort((~prominence, document))
    renumbered = np.argsort(order).astype(np.int32)
    name = np.asarray(object_names)[order]
    attribute, owner = _columns(marks, 2)
    subject, predicate, target = _columns(edges, 3)
    subject, target, owner = renumbered[subject], renumbered[target], renumbered[owner]
    pair = name[subject].astype(np.int64) * len(names) + name[target]
    by_triple = np.lexsort((target, subject, predicate, pair))
    pair_keys, pair_starts = np.unique(pair[by_triple], return_index=True)
    return GraphIndex(
        list(names),
        list(attributes),
        list(predicates),
        document_image=images.copy(),
        document_basis=bases.astype(np.uint8),
        object_document=document,
        object_name=_compact(name, len(names)),
        object_box=np.ceil(box[order]).clip(0, 2**16 - 1).astype(np.uint16),
        object_prominence=prominence[order],
        name_starts=_starts(name, len(names)),
        name_objects=np.argsort(name, kind="stable").astype(np.int32),
        attribute_starts=_starts(attribute, len(attributes)),
        attribute_objects=owner[np.lexsort((owner, attribute))],
        pair_keys=pair_keys,
        pair_starts=np.append(pair_starts, len(pair)),
        edge_predicate=_compact(predicate[by_triple], len(predicates)),
        edge_subject=subject[by_triple],
        edge_object=target[by_triple],
    )


def _prominence(boxes: NDArray[Any], document: Ints, documents: int) -> Ints:
    """A box's side against that of the area boxed in its image, whose own size may be unknown."""
    extent = np.ones((2, documents), np.float32)
    for axis in (0, 1):
        np.maximum.at(extent[axis], document, boxes[:, axis] + boxes[:, axis + 2])
    share = boxes[:, 2] * boxes[:, 3] / extent.prod(axis=0)[document]
    levels: Ints = (255 * np.sqrt(share.clip(0, 1))).astype(np.uint8)
    return levels


def _columns(values: array[int], width: int) -> NDArray[np.int32]:
    return np.asarray(values).reshape(-1, width).T


def _compact(ids: Ints, labels: int) -> Ints:
    return ids.astype(np.min_scalar_type(labels))


def _starts(ids: Ints, labels: int) -> Ints:
    return np.append(0, np.bincount(ids, minlength=labels).cumsum())


def _numbered(labels: Sequence[str]) -> dict[str, int]:
    return {label: number for number, label in enumerate(labels)}


def _postings(label: int | None, starts: Ints, objects: Ints) -> Ints:
    return _NOTHING if label is None else objects[starts[label] : starts[label + 1]]
