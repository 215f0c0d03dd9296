"""One image's labels as a reader finds them. Every format's faults are corrected and counted here."""

import math
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from scenegraph.boxes import Box
from scenegraph.checks import clean_text
from scenegraph.errors import InputError
from scenegraph.formats.report import ImportReport
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.records import ImageRecord, SentenceRecord, Split
from scenegraph.sources import MAX_NAME, safe_name

MAX_LABEL = 1000
MAX_SENTENCE = 10_000
MAX_PER_IMAGE = 50_000
MAX_SIDE = 10**6
# The size given to an image whose boxes come as fractions, until its photo tells the real one.
ASSUMED_SIDE = 1000
SPLITS: dict[str, Split] = {
    "train": "train",
    "training": "train",
    "val": "val",
    "valid": "val",
    "validation": "val",
    "dev": "val",
    "test": "test",
    "testing": "test",
}


class GraphDraft:
    """Objects that relations find by the ids that the file gave them."""

    def __init__(self, where: str, report: ImportReport) -> None:
        self.where, self.report = where, report
        self.objects: list[SceneObject] = []
        self._places: dict[Hashable, int] = {}
        self._links: list[tuple[Hashable, Relation, Hashable]] = []

    def __contains__(self, object_id: Hashable) -> bool:
        return object_id in self._places

    def __getitem__(self, object_id: Hashable) -> SceneObject:
        return self.objects[self._places[object_id]]

    def add(self, thing: SceneObject, object_id: Hashable = None) -> None:
        """Add an object. One whose id has come before only adds its attributes."""
        name, box = clean_text(thing.name), thing.box and self.checked_box(thing.box)
        attributes = thing.attributes and tuple(
            dict.fromkeys(filter(None, map(clean_text, thing.attributes)))
        )
        if object_id in self._places:
            known = self[object_id]
            both = tuple(dict.fromkeys(known.attributes + attributes))
            self.objects[self._places[object_id]] = replace(known, attributes=both)
            return
        if not name or len(name) > MAX_LABEL or (attributes and max(map(len, attributes)) > MAX_LABEL):
            self.report.skip(
                self.where, f"An object has no name, or a label of over {MAX_LABEL:,} characters."
            )
            return
        if name != thing.name or box is not thing.box or attributes != thing.attributes:
            origins = thing.attribute_origins if len(attributes) == len(thing.attributes) else ()
            thing = replace(thing, name=name, box=box, attributes=attributes, attribute_origins=origins)
        if thing.count is not None and not 1 <= thing.count <= MAX_SIDE:
            self.report.remark("counts that made no sense, now unknown")
            thing = replace(thing, count=None)
        if object_id is not None:
            self._places[object_id] = len(self.objects)
        self.objects.append(thing)

    def ids(self) -> list[Hashable]:
        return list(self._places)

    def missing_ids(self) -> list[Hashable]:
        """The ends of relations that are not among the objects."""
        return [
            end for subject, _, target in self._links for end in (subject, target) if end not in self._places
        ]

    def adopt(self, other: GraphDraft, object_ids: Iterable[Hashable]) -> None:
        """Add those of these objects that another graph has."""
        for object_id in object_ids:
            if object_id in other:
                self.add(other[object_id], object_id)

    def checked_box(self, box: Box) -> Box | None:
        x, y, w, h = box
        if not (w and h and abs(x) + abs(y) + abs(w) + abs(h) <= 10 * MAX_SIDE):
            # All zeros is how a format that must have a box says that there is none.
            self.report.remark("boxes with no area, dropped (their objects are kept)", any(box))
            return None
        # A box that was dragged up or to the left has a negative side.
        return box if w > 0 and h > 0 else (min(x, x + w), min(y, y + h), abs(w), abs(h))

    def relate(self, subject: Hashable, predicate: str, target: Hashable) -> None:
        """The objects may be added later."""
        if not isinstance(predicate, str):
            raise InputError(
                f"a relation of {self.where} is called {str(predicate)[:50]}, which is not text."
            )
        self._links.append((subject, Relation(0, predicate, 0), target))

    def add_graph(self, objects: Sequence[SceneObject], relations: Iterable[Relation]) -> None:
        for index, thing in enumerate(objects):
            self.add(thing, index)
        self._links += [(relation.subject, relation, relation.object) for relation in relations]

    def graph(self, models: tuple[str, ...] = ()) -> SceneGraph:
        relations, places = [], self._places
        for subject, relation, target in self._links:
            predicate = clean_text(relation.predicate)
            if subject not in places or target not in places:
                missing = target if subject in places else subject
                reason = f"The relation “{predicate[:50]}” points at object {missing}, which is missing."
                self.report.skip(self.where, reason)
            elif not predicate or len(predicate) > MAX_LABEL:
                self.report.skip(
                    self.where, f"A relation has no name, or one of over {MAX_LABEL:,} characters."
                )
            else:
                relations.append(
                    Relation(places[subject], predicate, places[target], relation.confidence, relation.origin)
                )
        return SceneGraph(tuple(self.objects), tuple(relations), models)


class Draft(GraphDraft):
    """An image: its own graph, and its sentences."""

    def __init__(
        self, name: str, report: ImportReport, width: Any = None, height: Any = None, split: Any = None
    ) -> None:
        super().__init__(safe_name(name), report)
        self.width, self.height = round(float(width or 0)), round(float(height or 0))
        self.split = SPLITS.get(str(split).strip().lower())
        self.size_assumed = False
        self.file: str | None = None
        self.sentences: list[SentenceRecord] = []
        if split and not self.split:
            report.remark(
                f"images in a split “{clean_text(str(split)[:30])}”, which is not train, val or test"
            )

    def from_fractions(self, x: float, y: float, w: float, h: float) -> Box:
        if not (self.width and self.height):
            self.width = self.height = ASSUMED_SIDE
            self.size_assumed = True
        return (
            round(x * self.width, 3),
            round(y * self.height, 3),
            round(w * self.width, 3),
            round(h * self.height, 3),
        )

    def take_in(self, part: GraphDraft) -> SceneGraph:
        """Give a sentence's graph, whose objects and relations are then the image's too."""
        graph, ids = part.graph(), part.ids()
        self.adopt(part, ids)
        for relation in graph.relations:
            self.relate(ids[relation.subject], relation.predicate, ids[relation.object])
        return graph

    def describe(self, text: str, graph: SceneGraph | None = None, region: Box | None = None) -> None:
        cleaned = clean_text(text)
        if not cleaned or len(cleaned) > MAX_SENTENCE:
            self.report.skip(self.where, f"A sentence is empty, or has over {MAX_SENTENCE:,} characters.")
            return
        if graph and cleaned != text.rstrip():
            graph = replace(graph, objects=tuple(replace(thing, span=None) for thing in graph.objects))
        grounding = graph if graph and graph.objects else None
        self.sentences.append(SentenceRecord(cleaned, grounding, region=region and self.checked_box(region)))

    def record(self) -> ImageRecord | None:
        if not self.where or len(self.where) > MAX_NAME:
            self.report.skip(
                self.where[:80] or "An image", f"It needs a name, of at most {MAX_NAME} characters."
            )
            return None
        if max(len(self.objects), len(self.sentences)) > MAX_PER_IMAGE:
            self.report.skip(self.where, f"An image can have at most {MAX_PER_IMAGE:,} objects or sentences.")
            return None
        graph = self.graph()
        sized = 0 < self.width <= MAX_SIDE and 0 < self.height <= MAX_SIDE
        width, height = (self.width, self.height) if sized else (None, None)
        sentences = tuple(self.sentences)
        return ImageRecord(
            self.where,
            width,
            height,
            self.split,
            graph.objects,
            graph.relations,
            sentences,
            self.file,
            self.size_assumed,
        )


def corners(left: Any, top: Any, right: Any, bottom: Any) -> Box:
    return float(left), float(top), round(float(right) - float(left), 3), round(float(bottom) - float(top), 3)


def bounds(xs: Sequence[float], ys: Sequence[float]) -> Box:
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def turned_bounds(box: Box, degrees: float, pivot: tuple[float, float]) -> Box:
    """The upright box around one that is turned clockwise about a point."""
    x, y, w, h = box
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    offsets = [(px - pivot[0], py - pivot[1]) for px in (x, x + w) for py in (y, y + h)]
    xs = [pivot[0] + dx * cos - dy * sin for dx, dy in offsets]
    ys = [pivot[1] + dx * sin + dy * cos for dx, dy in offsets]
    return corners(round(min(xs), 2), round(min(ys), 2), round(max(xs), 2), round(max(ys), 2))
