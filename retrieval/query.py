"""A parsed sentence, made ready to search with."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress

from msgspec.structs import replace

from parsing.lexicon import NEGATIONS
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.labels import canonical, tidy
from scenegraph.plurals import expand
from vision.grounding import described

MAX_CHARACTERS = 400
MAX_OBJECTS = 12
MAX_INSTANCES = 30  # Once plurals are spread out.
MAX_RELATIONS = 40
MAX_ATTRIBUTES = 6  # Of one object.
MAX_LABEL = 60
# In "dogs" the second dog matters little. In "three dogs" the other two matter as much as the first.
_UNNUMBERED_WEIGHT = 0.2


@dataclass(frozen=True)
class Query:
    text: str
    graph: SceneGraph  # As it is shown and edited.
    instances: SceneGraph  # As it is matched: one object for each instance.
    owners: tuple[int, ...]  # For each instance, its object in `graph`.
    weights: tuple[float, ...]  # For each instance, how much it matters.
    shortened: bool

    @staticmethod
    def of(
        parsed: SceneGraph, text: str = "", relabel: Callable[[SceneGraph], SceneGraph] = canonical
    ) -> Query:
        graph = relabel(_bounded(parsed, MAX_OBJECTS))
        # Copies keep their original's span, which here carries its number.
        marked = tuple(replace(thing, span=(n, n)) for n, thing in enumerate(graph.objects))
        spread = expand(SceneGraph(marked, graph.relations))
        instances = _bounded(spread, MAX_INSTANCES)
        owners = [thing.span[0] for thing in instances.objects if thing.span]
        copies = Counter(owners)
        weights = [
            1.0
            if owners.index(owner) == n
            else (1.0 if graph.objects[owner].count else _UNNUMBERED_WEIGHT) / (copies[owner] - 1)
            for n, owner in enumerate(owners)
        ]
        shortened = len(parsed.objects) > MAX_OBJECTS or len(spread.objects) > MAX_INSTANCES
        return Query(text, graph, instances, tuple(owners), tuple(weights), shortened)

    @property
    def negated(self) -> bool:
        return not NEGATIONS.isdisjoint(re.findall(r"n't|\w+?(?=n't|\b)", tidy(self.text)))

    def weight(self, relation: Relation) -> float:
        return min(self.weights[relation.subject], self.weights[relation.object])

    def shortfall(self, found: Sequence[bool]) -> list[str]:
        """In words, the objects that were not found, or not often enough."""
        counts = Counter(compress(self.owners, found))
        return [
            f"{thing.name} (found {counts[owner]}{f' of {wanted}' if thing.count else ''})"
            if counts[owner]
            else thing.name
            for owner, thing in enumerate(self.graph.objects)
            if (wanted := self.owners.count(owner)) > counts[owner]
        ]

    def as_words(self) -> str:
        """A stand-in for the sentence, when the graph was given or edited."""
        names = [described(thing) for thing in self.graph.objects]
        facts = [
            f"{names[edge.subject]} {edge.predicate} {names[edge.object]}" for edge in self.graph.relations
        ]
        related = {end for edge in self.graph.relations for end in (edge.subject, edge.object)}
        return ", ".join(facts + [name for number, name in enumerate(names) if number not in related])

    def crowd(self) -> int:
        """The most instances that share a name, and so compete for the same candidates."""
        return max(Counter(thing.name for thing in self.instances.objects).values())


def _bounded(graph: SceneGraph, objects: int) -> SceneGraph:
    things = (
        SceneObject(
            thing.name[:MAX_LABEL],
            tuple(attribute[:MAX_LABEL] for attribute in thing.attributes[:MAX_ATTRIBUTES]),
            thing.count,
            span=thing.span,
        )
        for thing in graph.objects[:objects]
    )
    relations = [
        Relation(edge.subject, edge.predicate[:MAX_LABEL], edge.object)
        for edge in graph.relations
        if max(edge.subject, edge.object) < objects
    ]
    return SceneGraph(tuple(things), tuple(relations[:MAX_RELATIONS]))


def phrase(graph: SceneGraph, relation: Relation) -> str:
    return (
        f"{graph.objects[relation.subject].name} {relation.predicate} {graph.objects[relation.object].name}"
    )
