"""Grading an answer so that the known answer's own habits are not held against it."""

from collections.abc import Sequence

from msgspec.structs import replace

from scenegraph.boxes import Box
from scenegraph.faithfulness import mentions_thing, says_attribute
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.likeness import Grade, attribute_senses, grade, paired_objects, same_name


def fair_grade(answer: SceneGraph, known: SceneGraph, text: str) -> Grade:
    """A plural may be boxed as one or member by member, and a known answer may leave out part of its sentence."""
    answer, known = _grouped_like(answer, known), _grouped_like(known, answer)
    return grade(_without_extras(answer, known, text), known)


def _grouped_like(graph: SceneGraph, other: SceneGraph) -> SceneGraph:
    """Where the other graph has one box for several things, give those things one box here too."""
    objects, places = list(graph.objects), list(range(len(graph.objects)))
    for group in other.objects:
        if group.count == 1 or sum(same_name(thing.name, group.name) for thing in other.objects) > 1:
            continue
        members = {at: t.box for at, t in enumerate(graph.objects) if t.box and same_name(t.name, group.name)}
        if len(members) > 1:
            first = min(members)
            attributes = tuple({label: None for at in members for label in graph.objects[at].attributes})
            objects[first] = replace(
                objects[first], box=_around(list(members.values())), attributes=attributes
            )
            places = [first if at in members else place for at, place in enumerate(places)]
    return _rebuilt(objects, graph.relations, places)


def _around(boxes: Sequence[Box]) -> Box:
    left, top = min(box[0] for box in boxes), min(box[1] for box in boxes)
    return left, top, max(x + w for x, _, w, _ in boxes) - left, max(y + h for _, y, _, h in boxes) - top


def _without_extras(answer: SceneGraph, known: SceneGraph, text: str) -> SceneGraph:
    """Leave out what the sentence says and the known answer doesn't, which is neither right nor wrong."""
    paired = paired_objects(answer, known)
    senses = {
        sense for thing in known.objects for label in thing.attributes for sense in attribute_senses(label)
    }

    def counts(label: str) -> bool:
        return not (senses.isdisjoint(attribute_senses(label)) and says_attribute(text, label))

    def is_extra(at: int, thing: SceneObject) -> bool:
        named = any(same_name(thing.name, other.name) for other in known.objects)
        return at not in paired and not named and mentions_thing(text, thing.name)

    objects = [replace(thing, attributes=tuple(filter(counts, thing.attributes))) for thing in answer.objects]
    return _rebuilt(
        objects, answer.relations, [None if is_extra(at, t) else at for at, t in enumerate(objects)]
    )


def _rebuilt(
    objects: list[SceneObject], relations: Sequence[Relation], places: Sequence[int | None]
) -> SceneGraph:
    """`places` has, for each object, the one that stands for it, or None to drop it."""
    kept = sorted({place for place in places if place is not None})
    moved = {at: kept.index(place) for at, place in enumerate(places) if place is not None}
    links = {
        Relation(moved[r.subject], r.predicate, moved[r.object]): None
        for r in relations
        if r.subject in moved and r.object in moved
    }
    return SceneGraph(tuple(objects[place] for place in kept), tuple(links))
