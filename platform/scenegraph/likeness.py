"""How alike two groundings of one sentence are, allowing for synonyms and honest imprecision."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from scenegraph.boxes import Box, iou
from scenegraph.graph import SceneGraph, SceneObject
from scenegraph.labels import canonical_attributes, canonical_name, canonical_predicate
from scenegraph.thesaurus import BROADER, attribute_synonyms, predicate_fit, stand_ins

# Boxes that overlap less than the first are on different things, and from the second up on the same.
APART, TOGETHER = 0.2, 0.65
# A hand on a mouse is off by a few pixels, however small the object.
JITTER = 2.0


@lru_cache(maxsize=100_000)
def same_name(a: str, b: str) -> bool:
    """ "Bikes" is a "bicycle" and a "man" is a "person", but not a "woman"."""
    a, b = canonical_name(a), canonical_name(b)
    return b in stand_ins(a) or a in stand_ins(b)


def attribute_senses(label: str) -> list[str]:
    return [attribute_synonyms(part)[0] for part in canonical_attributes(label)]


Fact = tuple[int, str, int]


def relation_credit(a: Fact, b: Fact) -> float:
    """1 for the same thing said otherwise ("A under B", "B above A"), and 0.5 for nearly the same."""
    along, across = predicate_fit(canonical_predicate(a[1]), canonical_predicate(b[1]))
    fit = max(along * ((a[0], a[2]) == (b[0], b[2])), across * ((a[0], a[2]) == (b[2], b[0])))
    return 1.0 if fit >= BROADER else 0.5 if fit else 0.0


def box_overlap(a: SceneObject, b: SceneObject) -> float:
    """The IoU of their boxes. Two objects that are both out of the picture agree."""
    if a.box and b.box:
        return iou(_padded(a.box), _padded(b.box))
    return float(not a.box and not b.box)


def _padded(box: Box) -> Box:
    return box[0] - JITTER, box[1] - JITTER, box[2] + 2 * JITTER, box[3] + 2 * JITTER


def box_credit(a: SceneObject, b: SceneObject) -> float:
    return min(max((box_overlap(a, b) - APART) / (TOGETHER - APART), 0.0), 1.0)


def affinity(a: SceneObject, b: SceneObject) -> float:
    """Above 0 if they may stand for the same mention: by name, or by place."""
    overlap = box_overlap(a, b)
    if same_name(a.name, b.name):
        return 0.7 + overlap
    return overlap if overlap >= 0.4 else 0.0


def best_pairs(gains: Sequence[Sequence[float]]) -> dict[int, int]:
    """The one-to-one pairing of rows with columns that gains most. Pairs that gain nothing are left out."""
    wishes = {row: max(range(len(line)), key=line.__getitem__) for row, line in enumerate(gains) if any(line)}
    if len(set(wishes.values())) == len(wishes):
        return wishes
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(gains, maximize=True)
    return {int(row): int(column) for row, column in zip(rows, columns, strict=True) if gains[row][column]}


class Tally(NamedTuple):
    """The credit for what two graphs share, and how many items each has."""

    credit: float
    ours: int
    theirs: int

    @property
    def f1(self) -> float | None:
        return 2 * self.credit / (self.ours + self.theirs) if self.ours + self.theirs else None


class Agreement(NamedTuple):
    """Each part on its own, so that a misplaced box doesn't count against names or relations."""

    objects: float | None
    boxes: float | None
    attributes: float | None
    relations: float | None


def agreement(a: SceneGraph, b: SceneGraph) -> Agreement:
    """F1 of names, attributes and relations, and the mean IoU of the paired boxes."""
    pairs = paired_objects(a, b)
    things = [(a.objects[ours], b.objects[theirs]) for ours, theirs in pairs.items()]
    names = Tally(sum(same_name(x.name, y.name) for x, y in things), len(a.objects), len(b.objects))
    overlaps = [box_overlap(x, y) for x, y in things if x.box or y.box]
    return Agreement(
        names.f1,
        sum(overlaps) / len(overlaps) if overlaps else None,
        _attributes(a, b, pairs, lambda _: 1.0).f1,
        _relations(a, b, pairs, lambda _: 1.0).f1,
    )


def concur(a: SceneGraph, b: SceneGraph) -> bool:
    """Whether they say the same things, about boxes on the same objects."""
    pairs = paired_objects(a, b)
    if not len(pairs) == len(a.objects) == len(b.objects):
        return False
    things = [(a.objects[ours], b.objects[theirs]) for ours, theirs in pairs.items()]
    return all(same_name(x.name, y.name) and box_overlap(x, y) >= 0.5 for x, y in things) and all(
        part(a, b, pairs, lambda _: 1.0).f1 in (None, 1) for part in (_attributes, _relations)
    )


class Grade(NamedTuple):
    """An answer against a known one. A fact earns credit only as far as its boxes are in the right place."""

    objects: Tally
    attributes: Tally
    relations: Tally

    @property
    def score(self) -> float:
        weighted = list(zip((1.0, 0.5, 1.0), self, strict=True))
        items = sum(weight * (part.ours + part.theirs) for weight, part in weighted)
        return 2 * sum(weight * part.credit for weight, part in weighted) / items

    @property
    def passed(self) -> bool:
        """Good boxes don't make up for leaving out every attribute or getting the relations wrong."""
        return self.score >= 0.75 and all((part.f1 or 0) >= 0.4 for part in self if part.theirs)


def grade(answer: SceneGraph, gold: SceneGraph) -> Grade:
    pairs = paired_objects(answer, gold)
    placed = {ours: box_credit(answer.objects[ours], gold.objects[theirs]) for ours, theirs in pairs.items()}
    credit = sum(
        placed[ours] * (1.0 if same_name(answer.objects[ours].name, gold.objects[theirs].name) else 0.5)
        for ours, theirs in pairs.items()
    )
    return Grade(
        Tally(credit, len(answer.objects), len(gold.objects)),
        _attributes(answer, gold, pairs, placed.__getitem__),
        _relations(answer, gold, pairs, placed.__getitem__),
    )


def paired_objects(a: SceneGraph, b: SceneGraph) -> dict[int, int]:
    return best_pairs([[affinity(x, y) for y in b.objects] for x in a.objects])


def _attributes(a: SceneGraph, b: SceneGraph, pairs: dict[int, int], worth: Callable[[int], float]) -> Tally:
    ours, theirs = (
        [
            {sense for label in thing.attributes for sense in attribute_senses(label)}
            for thing in graph.objects
        ]
        for graph in (a, b)
    )
    for mine, other in pairs.items():
        # "Brick wall" as a name says what "wall" with "brick" says.
        in_our_name, in_their_name = (
            a.objects[mine].name.lower().split(),
            b.objects[other].name.lower().split(),
        )
        ours[mine] |= theirs[other].intersection(in_our_name)
        theirs[other] |= ours[mine].intersection(in_their_name)
    credit = sum(worth(mine) * len(ours[mine] & theirs[other]) for mine, other in pairs.items())
    return Tally(credit, sum(map(len, ours)), sum(map(len, theirs)))


def _relations(a: SceneGraph, b: SceneGraph, pairs: dict[int, int], worth: Callable[[int], float]) -> Tally:
    unclaimed: dict[frozenset[int], list[Fact]] = defaultdict(list)
    for relation in b.relations:
        fact = relation.subject, relation.predicate, relation.object
        unclaimed[frozenset(fact[::2])].append(fact)
    credit = 0.0
    for relation in a.relations:
        if relation.subject in pairs and relation.object in pairs:
            fact = pairs[relation.subject], relation.predicate, pairs[relation.object]
            rivals = unclaimed[frozenset(fact[::2])]
            best, claimed = max(
                ((relation_credit(fact, rival), rival) for rival in rivals), default=(0.0, fact)
            )
            if best:
                rivals.remove(claimed)
                credit += best * min(worth(relation.subject), worth(relation.object))
    return Tally(credit, len(a.relations), len(b.relations))
