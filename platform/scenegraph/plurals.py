"""The distributive reading of plurals (Schuster et al., section 3.1.3)."""

from collections.abc import Iterator
from itertools import permutations

from msgspec.structs import replace

from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.labels import canonical_name, canonical_predicate, tidy
from scenegraph.lemmas import PLURAL_ONLY

MAX_COPIES = 20
UNNUMBERED_COPIES = 2

# "Jeans" is one thing on one man, but three men wear three of them.
_PERSONAL = PLURAL_ONLY - {"bleachers", "blinds", "christmas", "drapes", "outdoors", "stairs", "woods"}
_KEEPING = frozenset({"carry", "have", "hold", "in", "wear", "with"})


def is_plural(name: str) -> bool:
    """Whether a name's spelling means several things: "men" does, "jeans" and "sheep" do not."""
    return not tidy(name).endswith(canonical_name(name))


def counted(graph: SceneGraph) -> SceneGraph:
    """One box labelled "trees" holds several, which its canonical name will no longer say."""
    objects = [
        replace(thing, count=None) if thing.count == 1 and is_plural(thing.name) else thing
        for thing in graph.objects
    ]
    return replace(graph, objects=tuple(objects))


def expand(graph: SceneGraph) -> SceneGraph:
    """One object for each instance. "Three boys wearing caps" gives each boy a cap of his own.

    Copies stand next to each other, in the order of their originals, and keep their span.
    """
    if all(thing.count == 1 for thing in graph.objects):
        return graph
    objects: list[SceneObject] = []
    copies = []
    for thing, number in zip(graph.objects, _instances(graph), strict=True):
        copies.append(range(len(objects), len(objects) + number))
        # A key names one thing, so only the first copy keeps it.
        objects += [replace(thing, count=1), *[replace(thing, count=1, key=None)] * (number - 1)]
    relations = [
        replace(relation, subject=subject, object=target)
        for relation in graph.relations
        for subject, target in _pairs(copies[relation.subject], copies[relation.object])
    ]
    return SceneGraph(tuple(objects), tuple(relations), graph.models)


def _instances(graph: SceneGraph) -> list[int]:
    """How many copies each object gets. A plural with no number follows its relation's subject."""
    numbers = [
        UNNUMBERED_COPIES if thing.count is None else min(max(thing.count, 1), MAX_COPIES)
        for thing in graph.objects
    ]
    followers: dict[int, list[int]] = {}
    for relation in graph.relations:
        if _follows_subject(graph, relation):
            followers.setdefault(relation.subject, []).append(relation.object)
    waiting = list(followers)
    while waiting:
        subject = waiting.pop()
        for follower in followers.get(subject, ()):
            if numbers[follower] < numbers[subject]:
                numbers[follower] = numbers[subject]
                waiting.append(follower)
    return numbers


def _follows_subject(graph: SceneGraph, relation: Relation) -> bool:
    target = graph.objects[relation.object]
    return target.count is None or (
        target.count == 1
        and tidy(target.name).rpartition(" ")[2] in _PERSONAL
        and canonical_predicate(relation.predicate) in _KEEPING
    )


def _pairs(subjects: range, targets: range) -> Iterator[tuple[int, int]]:
    if subjects == targets and len(subjects) > 1:  # "Cats staring at each other."
        yield from permutations(subjects, 2)
    else:
        for turn in range(max(len(subjects), len(targets))):
            yield subjects[turn % len(subjects)], targets[turn % len(targets)]
