"""What a release reports about itself: Table 1 of Schuster et al., and where its labels came from."""

from collections import Counter
from collections.abc import Iterator

from scenegraph.graph import SceneGraph
from scenegraph.records import ImageRecord


class Statistics:
    """One column of Table 1."""

    def __init__(self) -> None:
        self.images = self.sentences = self.grounded = 0
        self.objects = self.attributes = self.relations = 0
        self.sentence_attributes = self.sentence_relations = 0
        self.names: set[str] = set()
        self.attribute_labels: set[str] = set()
        self.predicates: set[str] = set()

    def add(self, merged: ImageRecord) -> None:
        self._add_labels(merged)
        self.objects += len(merged.objects)
        self.attributes += sum([len(thing.attributes) for thing in merged.objects])
        self.relations += len(merged.relations)

    def add_raw(self, raw: ImageRecord, merged: ImageRecord) -> None:
        """Count the labels as they were typed, on the objects that the merge found."""
        self._add_labels(raw)
        attributes, relations = set(), set()
        for graph, places in _placed(raw, merged):
            attributes.update(
                [
                    (place, label)
                    for thing, place in zip(graph.objects, places, strict=True)
                    if place
                    for label in thing.attributes
                ]
            )
            relations.update(
                [
                    (places[r.subject], r.predicate, places[r.object])
                    for r in graph.relations
                    if places[r.subject] and places[r.object]
                ]
            )
        self.objects += len(merged.objects)
        self.attributes += len(attributes)
        self.relations += len(relations)

    def _add_labels(self, record: ImageRecord) -> None:
        graphs = [sentence.graph for sentence in record.sentences if sentence.graph]
        objects = [thing for graph in graphs for thing in graph.objects]
        attributes = [label for thing in objects for label in thing.attributes]
        predicates = [relation.predicate for graph in graphs for relation in graph.relations]
        self.images += 1
        self.sentences += len(record.sentences)
        self.grounded += len(graphs)
        self.sentence_attributes += len(attributes)
        self.sentence_relations += len(predicates)
        self.names.update([thing.name for thing in objects], [thing.name for thing in record.objects])
        self.attribute_labels.update(
            attributes, [label for thing in record.objects for label in thing.attributes]
        )
        self.predicates.update(predicates, [relation.predicate for relation in record.relations])

    def table(self) -> dict[str, float]:
        def mean(total: int, over: int) -> float:
            return round(total / over, 2) if over else 0.0

        return {
            "images": self.images,
            "sentences": self.sentences,
            "sentences_per_image": mean(self.sentences, self.images),
            "object_classes": len(self.names),
            "attribute_types": len(self.attribute_labels),
            "relation_types": len(self.predicates),
            "objects_per_image": mean(self.objects, self.images),
            "attributes_per_image": mean(self.attributes, self.images),
            "relations_per_image": mean(self.relations, self.images),
            "attributes_per_sentence": mean(self.sentence_attributes, self.grounded),
            "relations_per_sentence": mean(self.sentence_relations, self.grounded),
        }

    def totals(self) -> dict[str, int]:
        return {
            "images": self.images,
            "sentences": self.sentences,
            "grounded sentences": self.grounded,
            "objects": self.objects,
            "attributes": self.attributes,
            "relations": self.relations,
        }


TABLE_ROWS = list(Statistics().table())


def _placed(raw: ImageRecord, merged: ImageRecord) -> Iterator[tuple[SceneGraph, list[str | None]]]:
    """Each raw graph, with the key of the merged object that each of its objects became."""
    yield raw.graph, [thing.key for thing in merged.objects[: len(raw.objects)]]
    for typed, linked in zip(raw.sentences, merged.sentences, strict=True):
        if typed.graph and linked.graph:
            yield typed.graph, [thing.key for thing in linked.graph.objects]


class Provenance:
    """Who and what made a release's labels."""

    def __init__(self) -> None:
        self.splits: Counter[str] = Counter()
        self.workers: set[str | None] = set()
        self.models: set[str] = set()
        self.written = self.without_size = 0
        self.labels: Counter[str | None] = Counter()
        self.boxes: Counter[str | None] = Counter()

    def add(self, record: ImageRecord) -> None:
        self.splits[str(record.split)] += 1
        self.without_size += record.size_assumed
        labels: list[str | None] = []
        boxes: list[str | None] = []
        for sentence in record.sentences:
            self.written += sentence.author is not None
            self.workers.update((sentence.author, *sentence.grounded_by))
            if graph := sentence.graph:
                self.models.update(graph.models)
                labels += [relation.origin for relation in graph.relations]
                for thing in graph.objects:
                    labels += (thing.origin, *thing.attribute_origins)
                    boxes.append(thing.box_origin)
        self.labels.update(labels)
        self.boxes.update(boxes)
