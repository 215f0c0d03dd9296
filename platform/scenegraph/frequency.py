"""Counting labels, and the filter on rare ones (Schuster et al., section 2.3.1)."""

from collections import Counter

from msgspec.structs import replace

from scenegraph.graph import Relation, SceneGraph
from scenegraph.merge import merge
from scenegraph.records import ImageRecord


class LabelCounts:
    def __init__(self) -> None:
        self.names: Counter[str] = Counter()
        self.attributes: Counter[str] = Counter()
        self.predicates: Counter[str] = Counter()

    def add(self, graph: SceneGraph) -> None:
        self.names.update([thing.name for thing in graph.objects])
        self.attributes.update([label for thing in graph.objects for label in thing.attributes])
        self.predicates.update([relation.predicate for relation in graph.relations])

    def add_image(self, collected: ImageRecord, overlap: float) -> None:
        """Count each label once for every time that someone wrote it."""
        self.add_parts(collected, *unsaid(collected, overlap))

    def add_parts(self, collected: ImageRecord, rest: SceneGraph, mentioned: set[int]) -> None:
        for sentence in collected.sentences:
            if sentence.graph:
                self.add(sentence.graph)
        self.add(rest)
        self.names.subtract(rest.objects[index].name for index in mentioned)

    def rarest(self, graph: SceneGraph) -> int:
        counts = [self.names[thing.name] for thing in graph.objects]
        counts += [self.attributes[label] for thing in graph.objects for label in thing.attributes]
        return min(counts + [self.predicates[relation.predicate] for relation in graph.relations], default=0)


def without_rare(
    collected: ImageRecord, counts: LabelCounts, min_count: int, overlap: float
) -> ImageRecord | None:
    """Drop each sentence whose graph has a rare label, or has no graph, and the image if nothing is left.

    Imported facts that belong to no sentence go one by one.
    """
    sentences = tuple(s for s in collected.sentences if s.graph and counts.rarest(s.graph) >= min_count)
    rest, mentioned = unsaid(collected, overlap)
    objects = {
        index: replace(
            thing,
            attributes=tuple(label for label in thing.attributes if counts.attributes[label] >= min_count),
            attribute_origins=(),
        )
        for index, thing in enumerate(rest.objects)
        if counts.names[thing.name] >= min_count
    }
    relations = [
        relation
        for relation in rest.relations
        if counts.predicates[relation.predicate] >= min_count
        and {relation.subject, relation.object} <= objects.keys()
    ]
    # An object that a sentence mentions stands or falls with the sentence, unless a fact here needs it.
    keys = {thing.key for sentence in sentences if sentence.graph for thing in sentence.graph.objects} - {
        None
    }
    needed = {end for relation in relations for end in (relation.subject, relation.object)}
    kept = [
        i
        for i, thing in objects.items()
        if i not in mentioned or i in needed or thing.attributes or thing.key in keys
    ]
    if not sentences and not kept:
        return None
    place = {index: position for position, index in enumerate(kept)}
    return replace(
        collected,
        objects=tuple(objects[index] for index in kept),
        relations=tuple(Relation(place[r.subject], r.predicate, place[r.object]) for r in relations),
        sentences=sentences,
    )


def unsaid(collected: ImageRecord, overlap: float) -> tuple[SceneGraph, set[int]]:
    """The imported graph less the attributes and relations that sentences state, and which objects they mention."""
    parts = [sentence.graph for sentence in collected.sentences if sentence.graph]
    if not parts or not collected.objects:
        return collected.graph, set()
    # Imported objects keep their positions in the merged graph.
    said: set[tuple[object, ...]] = set()
    for part, places in zip(parts, merge(parts, overlap, collected.graph).places, strict=True):
        said.update((place,) for place in places)
        said.update(
            (place, a) for thing, place in zip(part.objects, places, strict=True) for a in thing.attributes
        )
        said.update((places[r.subject], r.predicate, places[r.object]) for r in part.relations)
    objects = tuple(
        replace(thing, attributes=tuple(label for label in thing.attributes if (index, label) not in said))
        for index, thing in enumerate(collected.objects)
    )
    relations = tuple(r for r in collected.relations if (r.subject, r.predicate, r.object) not in said)
    return SceneGraph(objects, relations), {index for index in range(len(objects)) if (index,) in said}
