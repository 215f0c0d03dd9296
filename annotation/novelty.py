"""Whether a sentence's facts are all known already. BLEU lets such a paraphrase through."""

from collections.abc import Iterable

from scenegraph.bleu import wording
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.labels import canonical
from scenegraph.thesaurus import NARROWER, nouns, predicate_fit, stand_ins

_THINGS = frozenset(nouns())


def names_a_new_thing(text: str, earlier: Iterable[str]) -> bool:
    """Whether it has an everyday noun that nothing in the earlier sentences and labels could stand for.

    Most sentences do, and then need no parsing.
    """
    known = {word for said in earlier for word in wording(said).words}
    return any(
        all(known.isdisjoint(wording(name).words[-1:]) for name in (word, *stand_ins(word)))
        for word in _THINGS.intersection(wording(text).words) - known
    )


def repeated_facts(new: SceneGraph, earlier: Iterable[SceneGraph]) -> list[str]:
    """The graph's facts in words if every one follows from the earlier graphs, and none if any is new."""
    ours, known = canonical(new), [canonical(graph) for graph in earlier]
    things = [thing for graph in known for thing in graph.objects]
    if not all(_is_described(thing, things) for thing in ours.objects):
        return []
    if not all(any(_states(graph, ours, relation) for graph in known) for relation in ours.relations):
        return []
    linked = {end for relation in new.relations for end in (relation.subject, relation.object)}
    names = [" ".join([*thing.attributes, thing.name]) for thing in new.objects]
    phrases = [f"{names[r.subject]} {r.predicate} {names[r.object]}" for r in new.relations]
    return phrases + [name for index, name in enumerate(names) if index not in linked]


def _covers(known: SceneObject, thing: SceneObject) -> bool:
    """ "A man" makes "a person" no news, as "a soccer ball" does "a ball", and not the other way round."""
    return known.name.endswith(f" {thing.name}") or stand_ins(thing.name).get(known.name, 0.0) >= NARROWER


def _is_described(thing: SceneObject, known: list[SceneObject]) -> bool:
    alike = [other for other in known if _covers(other, thing)]
    counted = any(
        thing.count in (1, other.count) or (thing.count is None and other.count != 1) for other in alike
    )
    return counted and all(any(label in other.attributes for other in alike) for label in thing.attributes)


def _states(known: SceneGraph, graph: SceneGraph, relation: Relation) -> bool:
    subject, target = graph.objects[relation.subject], graph.objects[relation.object]
    for stated in known.relations:
        first, second = known.objects[stated.subject], known.objects[stated.object]
        along, across = predicate_fit(relation.predicate, stated.predicate)
        if along >= NARROWER and _covers(first, subject) and _covers(second, target):
            return True
        if across >= NARROWER and _covers(second, subject) and _covers(first, target):
            return True
    return False
