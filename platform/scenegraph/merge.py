"""An image's partial graphs become one (Schuster et al., section 2.3)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from msgspec.structs import replace

from scenegraph.boxes import iou, mean_box
from scenegraph.graph import Relation, SceneGraph, SceneObject

# Which graph, and which of its objects.
Mention = tuple[int, int]
# Starts a key that an owner gave to correct a merge. Objects with different ones never merge.
PIN = "="


class Merged(NamedTuple):
    graph: SceneGraph
    # For each partial graph, where each of its objects went. One that is not in the picture goes nowhere.
    places: list[list[int | None]]
    # The same for the imported graph.
    imported_places: list[int | None]


def merge(parts: Sequence[SceneGraph], overlap: float, imported: SceneGraph | None = None) -> Merged:
    """Merge graphs whose labels are already canonical. Their order makes no difference.

    Objects are the same when they share a key, or when their names agree and their boxes' IoU reaches
    `overlap`. Two objects of one graph never merge. An imported graph of the whole image keeps its order,
    names and boxes.
    """
    if not parts:
        whole = imported or SceneGraph()
        return Merged(whole, [], list(range(len(whole.objects))))
    order = sorted(range(len(parts)), key=lambda part: content(parts[part]))
    graphs = [imported or SceneGraph(), *(parts[part] for part in order)]
    things = {
        (part, index): thing
        for part, graph in enumerate(graphs)
        for index, thing in enumerate(graph.objects)
        if not thing.absent
    }
    alone = sum(bool(graph.objects) for graph in graphs) < 2
    groups = [[mention] for mention in things] if alone else _group(things, overlap)
    place = {mention: position for position, group in enumerate(groups) for mention in group}
    objects = [_fuse([things[mention] for mention in group], imported=group[0][0] == 0) for group in groups]

    relations: dict[Relation, None] = {}
    for part, graph in enumerate(graphs):
        for relation in graph.relations:
            subject, target = place.get((part, relation.subject)), place.get((part, relation.object))
            if subject is not None and target is not None:
                relations[Relation(subject, relation.predicate, target)] = None

    places = [
        [place.get((part, index)) for index in range(len(graph.objects))] for part, graph in enumerate(graphs)
    ]
    in_given_order = [found for _, found in sorted(zip(order, places[1:], strict=True))]
    return Merged(SceneGraph(tuple(objects), tuple(relations)), in_given_order, places[0])


def keys_of(thing: SceneObject) -> list[str]:
    """An object fused from several answers goes by all of their keys. Any pin comes first."""
    return thing.key.split("|") if thing.key else []


def joined_keys(keys: Iterable[str | None]) -> str | None:
    found = {part for key in keys if key for part in key.split("|")}
    return "|".join(sorted(found, key=lambda key: (not key.startswith(PIN), key))) or None


def pin_of(thing: SceneObject) -> str | None:
    return keys_of(thing)[0] if thing.key and thing.key.startswith(PIN) else None


def with_pin(thing: SceneObject, pin: str) -> SceneObject:
    return replace(thing, key=joined_keys([pin, *(key for key in keys_of(thing) if not key.startswith(PIN))]))


def content(graph: SceneGraph) -> tuple[Any, ...]:
    """A sort key that leaves out the objects' keys, which tell of the order of submits."""
    objects = [(thing.name, thing.box or (), thing.attributes, thing.count or 0) for thing in graph.objects]
    return objects, [(relation.subject, relation.predicate, relation.object) for relation in graph.relations]


def _group(things: dict[Mention, SceneObject], overlap: float) -> list[list[Mention]]:
    group_of = {mention: [mention] for mention in things}
    pins = {mention: pin for mention, thing in things.items() if (pin := pin_of(thing))}

    def unite(ours: list[Mention], theirs: list[Mention]) -> None:
        if pins and len({pins[mention] for mention in ours + theirs if mention in pins}) > 1:
            return
        if {part for part, _ in ours}.isdisjoint(part for part, _ in theirs):
            ours += theirs
            group_of.update(dict.fromkeys(theirs, ours))

    by_key: dict[str, list[Mention]] = defaultdict(list)
    by_name: dict[tuple[str, bool], list[Mention]] = defaultdict(list)
    for mention, thing in things.items():
        for key in keys_of(thing):
            by_key[key].append(mention)
        if thing.box:
            by_name[thing.name, thing.count == 1].append(mention)
    for _, mentions in sorted(by_key.items(), key=lambda entry: (not entry[0].startswith(PIN), entry[1])):
        for a, b in pairwise(mentions):
            unite(group_of[a], group_of[b])

    def fit(a: Mention, b: Mention) -> float:
        ours, theirs = things[a].box, things[b].box
        return iou(ours, theirs) if ours and theirs else 0.0

    pairs = [
        (-score, a, b)
        for mentions in by_name.values()
        for a, b in combinations(mentions, 2)
        if a[0] != b[0] and group_of[a] is not group_of[b] and (score := fit(a, b)) >= overlap
    ]
    for _, a, b in sorted(pairs):
        ours, theirs = group_of[a], group_of[b]
        # Every box must overlap every other, or a row of sheep would become one sheep link by link.
        if ours is not theirs and all(fit(x, y) >= overlap for x in ours for y in theirs):
            unite(ours, theirs)
    return sorted(sorted(group) for mention, group in group_of.items() if group[0] == mention)


def _fuse(things: list[SceneObject], imported: bool) -> SceneObject:
    if len(things) == 1:
        [only] = things
        return SceneObject(only.name, only.attributes, only.count, only.box, key=only.key)
    deciding = things[:1] if imported else things
    boxes = [thing.box for thing in deciding if thing.box] or [thing.box for thing in things if thing.box]
    return SceneObject(
        name=_commonest(thing.name for thing in deciding),
        attributes=tuple(dict.fromkeys(attribute for thing in things for attribute in thing.attributes)),
        count=_commonest(thing.count for thing in deciding),
        box=mean_box(boxes) if boxes else None,
        key=joined_keys(thing.key for thing in things),
    )


def _commonest[T](values: Iterable[T]) -> T:
    listed = list(values)
    return max(listed, key=listed.count)
