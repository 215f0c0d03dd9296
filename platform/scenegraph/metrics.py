"""How alike two graphs are: set match, SPICE and Smatch, each from 0 to 1.

Labels are compared by their words' singular forms, as FACTUAL's evaluation does. Synonyms count as
different. To forgive "riding" for "ride" as well, pass both graphs through `labels.canonical` first.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Set
from functools import lru_cache
from heapq import nlargest
from typing import NamedTuple

from scenegraph.graph import SceneGraph
from scenegraph.lemmas import lemma
from scenegraph.triples import Fact, facts

# Partial alignments kept at each step. For a sentence's graph that is nearly always all of them.
_BEAM = 200


class Overlap(NamedTuple):
    """How many items two graphs share, and how many each has."""

    matched: int
    predicted: int
    gold: int

    @property
    def f1(self) -> float:
        total = self.predicted + self.gold
        return 2 * self.matched / total if total else 1.0


def overlap(predicted: Set[Hashable], gold: Set[Hashable]) -> Overlap:
    return Overlap(len(predicted & gold), len(predicted), len(gold))


def pooled(overlaps: Iterable[Overlap]) -> Overlap:
    """The counts of many pairs together, which is how Smatch scores a corpus."""
    return Overlap(*map(sum, zip(Overlap(0, 0, 0), *overlaps, strict=True)))


@lru_cache(maxsize=100_000)
def _singular(label: str) -> str:
    return " ".join(word if word == "is" else lemma(word, "noun") for word in label.lower().split())


def _facts(graph: SceneGraph) -> set[Fact]:
    return {tuple(map(_singular, fact)) for fact in facts(graph)}


def tuples(graph: SceneGraph) -> set[Fact]:
    """SPICE's view of a graph: (object), (object, attribute) and (subject, predicate, object)."""
    found: set[Fact] = set()
    for fact in _facts(graph):
        found.add(fact[:1])
        if len(fact) == 3:
            found.update([fact[::2]] if fact[1] == "is" else [fact, fact[2:]])
    return found


def set_match(predicted: SceneGraph, gold: SceneGraph) -> bool:
    return _facts(predicted) == _facts(gold)


def spice(predicted: SceneGraph, gold: SceneGraph) -> float:
    return overlap(tuples(predicted), tuples(gold)).f1


def smatch(predicted: SceneGraph, gold: SceneGraph) -> Overlap:
    """Triples shared under the best pairing of objects (Cai and Knight 2013), so two buses stay apart."""
    ours, theirs = _Instances.of(predicted), _Instances.of(gold)
    return Overlap(_best_match(ours, theirs), ours.size, theirs.size)


class _Instances(NamedTuple):
    own: list[set[Fact]]  # For each object: its name, attributes and count.
    edges: set[tuple[int, str, int]]

    @staticmethod
    def of(graph: SceneGraph) -> _Instances:
        own: list[set[Fact]] = [
            {(_singular(thing.name),)} | {("is", _singular(a)) for a in thing.attributes}
            for thing in graph.objects
        ]
        for found, thing in zip(own, graph.objects, strict=True):
            if thing.count and thing.count > 1:
                found.add(("is", str(thing.count)))
        return _Instances(own, {(r.subject, _singular(r.predicate), r.object) for r in graph.relations})

    @property
    def size(self) -> int:
        return sum(map(len, self.own)) + len(self.edges)

    def clues(self) -> list[set[Fact]]:
        """Two objects that share none of these gain nothing from being paired."""
        clues = [set(found) for found in self.own]
        for subject, predicate, target in self.edges:
            clues[subject].add(("subject", predicate))
            clues[target].add(("object", predicate))
        return clues


def _best_match(ours: _Instances, theirs: _Instances) -> int:
    closed_by = defaultdict(list)  # An edge can be scored once its later end is paired.
    for edge in ours.edges:
        closed_by[max(edge[0], edge[2])].append(edge)
    their_clues = theirs.clues()
    unpaired = -1
    beam: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    for mine, clues in enumerate(ours.clues()):
        gains = {
            other: len(ours.own[mine] & theirs.own[other])
            for other, found in enumerate(their_clues)
            if not clues.isdisjoint(found)
        }
        grown = [(score, (*pairing, unpaired)) for score, pairing in beam]
        for score, pairing in beam:
            for other in gains.keys() - pairing:
                longer = (*pairing, other)
                edges = sum((longer[s], p, longer[o]) in theirs.edges for s, p, o in closed_by[mine])
                grown.append((score + gains[other] + edges, longer))
        beam = nlargest(_BEAM, grown)
    return beam[0][0]
