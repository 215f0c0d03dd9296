"""Adding imported labels to what an image has already, so that importing twice adds nothing."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from scenegraph.formats.report import ImportReport
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.labels import canonical_attributes, canonical_name, canonical_predicate
from scenegraph.records import ImageRecord, SentenceRecord

# Starts the key of an object whose id is the same in every file of Visual Genome and GQA.
GLOBAL_KEY = "vg"
# Formats round boxes differently, by up to this many pixels.
BOX_SLACK = 1


def combine(stored: ImageRecord, incoming: ImageRecord, report: ImportReport) -> ImageRecord:
    """What was stored keeps its order, and what is new follows it. Both are at the same size."""
    objects, places = _combine_objects(stored.objects, incoming.objects, report)
    relations = _combine_relations(stored.relations, incoming.relations, places, report)
    keys = {thing.key: objects[place].key for thing, place in zip(incoming.objects, places, strict=True)}
    sentences = _combine_sentences(stored.sentences, incoming.sentences, objects, keys, report)
    return replace(stored, objects=objects, relations=relations, sentences=sentences)


def _is_global(thing: SceneObject) -> bool:
    return thing.key is not None and thing.key.startswith(GLOBAL_KEY)


class Lookalikes:
    """Finds the objects that have a given one's name and box."""

    def __init__(self, objects: tuple[SceneObject, ...]) -> None:
        self.objects = objects
        self.cells: dict[tuple[str, int | None], list[int]] = defaultdict(list)
        for place, thing in enumerate(objects):
            self.cells[canonical_name(thing.name), thing.box and round(thing.box[0])].append(place)

    def of(self, thing: SceneObject) -> Iterator[int]:
        """Their places, closest first."""
        name, box = canonical_name(thing.name), thing.box
        if not box:
            return iter(self.cells.get((name, None), ()))
        gaps = [
            (max(abs(a - b) for a, b in zip(box, self.objects[place].box or (), strict=True)), place)
            for shift in range(-BOX_SLACK, BOX_SLACK + 1)
            for place in self.cells.get((name, round(box[0]) + shift), ())
        ]
        return (place for gap, place in sorted(gaps) if gap <= BOX_SLACK)


def _combine_objects(
    stored: tuple[SceneObject, ...], incoming: tuple[SceneObject, ...], report: ImportReport
) -> tuple[tuple[SceneObject, ...], list[int]]:
    """The objects, and where each incoming one is among them. No two of those share a place."""
    objects, places = list(stored), []
    by_key = {thing.key: place for place, thing in enumerate(stored) if _is_global(thing)}
    taken = {by_key[thing.key] for thing in incoming if thing.key in by_key}
    lookalikes, attributes = None, 0
    for thing in incoming:
        place = by_key.pop(thing.key, None)
        if place is None and stored:
            lookalikes = lookalikes or Lookalikes(stored)
            # Objects with different ids are different, however alike they are.
            free = (p for p in lookalikes.of(thing) if not (_is_global(thing) and _is_global(stored[p])))
            place = next((p for p in free if p not in taken), None)
        if place is None:
            place = len(objects)
            objects.append(thing if _is_global(thing) else replace(thing, key=f"i{place}"))
            attributes += len(thing.attributes)
        else:
            taken.add(place)
            objects[place] = _with_attributes(stored[place], thing.attributes)
            attributes += len(objects[place].attributes) - len(stored[place].attributes)
        places.append(place)
    report.add("objects", len(objects) - len(stored))
    report.add("attributes", attributes)
    report.remark("objects already here, or in another of the files", len(taken))
    return tuple(objects), places


def _with_attributes(thing: SceneObject, attributes: tuple[str, ...]) -> SceneObject:
    if attributes == thing.attributes or not attributes:
        return thing
    known = {part for label in thing.attributes for part in canonical_attributes(label)}
    fresh = tuple(label for label in attributes if not known.issuperset(canonical_attributes(label)))
    return replace(thing, attributes=thing.attributes + fresh, attribute_origins=()) if fresh else thing


def _combine_relations(
    stored: tuple[Relation, ...], incoming: tuple[Relation, ...], places: list[int], report: ImportReport
) -> tuple[Relation, ...]:
    earlier = {(r.subject, canonical_predicate(r.predicate), r.object) for r in stored}
    fresh: dict[tuple[int, str, int], Relation] = {}
    for relation in incoming:
        subject, target = places[relation.subject], places[relation.object]
        fact = subject, canonical_predicate(relation.predicate), target
        if fact in earlier:
            report.remark("relations already here, or in another of the files")
        elif fact in fresh:
            report.remark("relations stated twice, kept once")
        else:
            fresh[fact] = replace(relation, subject=subject, object=target)
            if subject == target:
                report.remark("objects related to themselves, kept")
    report.add("relations", len(fresh))
    return stored + tuple(fresh.values())


def _combine_sentences(
    stored: tuple[SentenceRecord, ...],
    incoming: tuple[SentenceRecord, ...],
    objects: tuple[SceneObject, ...],
    keys: dict[str | None, str | None],
    report: ImportReport,
) -> tuple[SentenceRecord, ...]:
    """A text that the source has twice is two sentences, as two people wrote it."""
    sentences = list(stored)
    unclaimed: dict[str, list[int]] = defaultdict(list)
    for place, sentence in enumerate(stored):
        unclaimed[sentence.text].append(place)
    lookalikes = Lookalikes(objects if any(sentence.graph for sentence in incoming) else ())
    for sentence in incoming:
        twins = unclaimed.get(sentence.text, [])
        place = next((p for p in twins if _same_region(stored[p], sentence)), len(sentences))
        if place < len(stored):
            twins.remove(place)
            report.remark("sentences already here, or in another of the files")
        else:
            sentences.append(SentenceRecord(sentence.text, None, region=sentence.region))
            report.add("sentences")
        if sentence.graph and not sentences[place].graph:
            sentences[place] = replace(
                sentences[place], graph=_linked(sentence.graph, place, keys, lookalikes)
            )
            report.add("sentence graphs")
        elif sentence.graph:
            report.remark("sentences that had a graph already, and keep it")
    return tuple(sentences)


def _same_region(a: SentenceRecord, b: SentenceRecord) -> bool:
    return (
        not a.region
        or not b.region
        or all(abs(x - y) <= BOX_SLACK for x, y in zip(a.region, b.region, strict=True))
    )


def _linked(
    graph: SceneGraph, number: int, keys: dict[str | None, str | None], lookalikes: Lookalikes
) -> SceneGraph:
    """A sentence's graph with the keys of the image's objects. Any other box gets a key of its own."""
    objects = []
    taken = {keys.get(thing.key) for thing in graph.objects if thing.key}
    for index, thing in enumerate(graph.objects):
        key = keys.get(thing.key) if thing.key else None
        if key is None and not thing.absent:
            alike = (lookalikes.objects[place].key for place in lookalikes.of(thing))
            own = f"s{number}.{index}" if thing.box or thing.key else None
            key = next((found for found in alike if found not in taken), own)
            taken.add(key)
            if thing.key:
                keys[thing.key] = key
        objects.append(thing if key == thing.key else replace(thing, key=key))
    return replace(graph, objects=tuple(objects))
