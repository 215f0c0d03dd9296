"""What a worker did with a suggestion. It is worked out from the answer, so no client can claim otherwise."""

from collections.abc import Sequence

from msgspec.structs import replace

from annotation.reuse import likeness
from scenegraph.boxes import Box, iou
from scenegraph.graph import Origin, Relation, SceneGraph, SceneObject
from scenegraph.labels import canonical_attributes, canonical_name, canonical_predicate

# A box that overlaps a suggested one this much (IoU) is that box, or an edit of it.
SAME_BOX = 0.99
EDITED_BOX = 0.5
# Below this, a box that came with an offered box's key is of something else.
SAME_THING = 0.2

# A relation's ends, as indices into the suggestion where they have one, and its canonical predicate.
Fact = tuple[int | None, str, int | None]


def record_origins(answer: SceneGraph, suggestion: SceneGraph, earlier: Sequence[SceneObject]) -> SceneGraph:
    """The answer, with the origin of each object, box, attribute and relation."""
    sources = _sources(answer.objects, suggestion.objects)
    by_key = {boxed.key: boxed for boxed in earlier if boxed.key}
    objects = [
        _object_with_origins(thing, None if source is None else suggestion.objects[source], by_key)
        for thing, source in zip(answer.objects, sources, strict=True)
    ]
    relations = _relations_with_origins(answer.relations, sources, suggestion.relations)
    return SceneGraph(tuple(objects), relations, suggestion.models)


def _sources(things: Sequence[SceneObject], suggested: Sequence[SceneObject]) -> list[int | None]:
    """The suggested object that each came from: the one with its words, or else a spare one with its name."""
    sources: list[int | None] = []
    for thing in things:
        worded = [index for index, other in enumerate(suggested) if thing.span and other.span == thing.span]
        sources.append(
            next((index for index in worded if index not in sources), worded[0] if worded else None)
        )
    for position, thing in enumerate(things):
        if sources[position] is None:
            name = canonical_name(thing.name)
            named = (index for index, other in enumerate(suggested) if canonical_name(other.name) == name)
            sources[position] = next((index for index in named if index not in sources), None)
    return sources


def _object_with_origins(
    thing: SceneObject, source: SceneObject | None, earlier: dict[str, SceneObject]
) -> SceneObject:
    if source is None:
        by_hand: tuple[Origin, ...] = tuple("manual" for _ in thing.attributes)
        return replace(thing, origin="manual", attribute_origins=by_hand, box_origin=thing.box and "manual")
    offered, reused = list(source.candidates), earlier.get(thing.key or "")
    if thing.box and reused and reused.box and likeness(source, reused):
        offered.append(reused.box)
        if iou(thing.box, reused.box) < SAME_THING:
            thing = replace(thing, key=None)
    # A plural may be boxed one by one, which is no correction.
    kept = canonical_name(thing.name) == canonical_name(source.name) and thing.count in (source.count, 1)
    return replace(
        thing,
        origin="accepted" if kept else "edited",
        attribute_origins=_attribute_origins(thing.attributes, source.attributes),
        box_origin=thing.box and _box_origin(thing.box, offered),
    )


def _box_origin(box: Box, offered: Sequence[Box]) -> Origin:
    closest = max((iou(box, other) for other in offered), default=0.0)
    return "accepted" if closest >= SAME_BOX else "edited" if closest >= EDITED_BOX else "manual"


def _attribute_origins(given: Sequence[str], suggested: Sequence[str]) -> tuple[Origin, ...]:
    """A new attribute counts as an edit when a suggested one has gone to make way for it."""
    offered = {part for label in suggested for part in canonical_attributes(label)}
    dropped = len(offered.difference(*map(canonical_attributes, given)))
    origins: list[Origin] = []
    for label in given:
        if offered.issuperset(canonical_attributes(label)):
            origins.append("accepted")
        else:
            origins.append("edited" if origins.count("edited") < dropped else "manual")
    return tuple(origins)


def _relations_with_origins(
    given: Sequence[Relation], sources: Sequence[int | None], suggested: Sequence[Relation]
) -> tuple[Relation, ...]:
    facts: list[Fact] = [
        (sources[r.subject], canonical_predicate(r.predicate), sources[r.object]) for r in given
    ]
    offered: set[Fact] = {(r.subject, canonical_predicate(r.predicate), r.object) for r in suggested}
    dropped = offered.difference(facts)

    def origin(fact: Fact) -> Origin:
        if fact in offered:
            return "accepted"
        return "edited" if any(_one_edit_apart(fact, other) for other in dropped) else "manual"

    return tuple(replace(relation, origin=origin(fact)) for relation, fact in zip(given, facts, strict=True))


def _one_edit_apart(ours: Fact, theirs: Fact) -> bool:
    """They join the same two objects, in either direction, or differ in one end."""
    same_ends = ours[::2] in (theirs[::2], theirs[::-2])
    return same_ends or (ours[1] == theirs[1] and (ours[0] == theirs[0] or ours[2] == theirs[2]))
