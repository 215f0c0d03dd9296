"""Single changes to a parsed graph, and the situations that might call for them.

A graph's parts are its objects and then its relations. No correction removes a part: on data whose workers
skip relations, saying less would raise SPICE and make every suggestion worse.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from parsing.lexicon import PREPOSITIONS
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.labels import ARTICLES, COPULAS, canonical_name, canonical_predicate

# Any other correction is RENAME, or for a relation REVERSE, followed by the label to use.
KEEP, HEAD, LONGER, PREPOSITION = "keep", "head", "longer", "preposition"
RENAME, REVERSE = "=", "<"

_NOT_IN_NAMES = {"", "and", "has", "have", *ARTICLES, *COPULAS, *PREPOSITIONS}
_WORD_BEFORE = re.compile(r"([\w-]+) +$")


def situations(text: str, graph: SceneGraph) -> list[list[str]]:
    """For each part, descriptions of it from the narrowest to the widest."""
    names = [canonical_name(thing.name) for thing in graph.objects]
    found = []
    for thing, name in zip(graph.objects, names, strict=True):
        before = word_before(text, thing)
        found.append(
            [f"{name} after {before}", f"name {name}", f"head {_head(name)}", f"{len(name.split())} words"]
        )
    for relation in graph.relations:
        predicate = canonical_predicate(relation.predicate)
        first = predicate.partition(" ")[0]
        shape = (
            "preposition"
            if first in PREPOSITIONS
            else "verb and preposition"
            if _preposition(predicate)
            else "verb"
        )
        target = _head(names[relation.object])
        found.append([f"{predicate} to {target}", f"predicate {predicate}", f"starts {first}", shape])
    return found


def wanted(text: str, graph: SceneGraph, gold: SceneGraph) -> list[str]:
    """For each part, the correction that makes it agree with a canonical graph."""
    meant = _meant_names(graph, gold)
    said = [(gold.objects[r.subject].name, r.predicate, gold.objects[r.object].name) for r in gold.relations]
    found = []
    for thing, name in zip(graph.objects, meant, strict=True):
        general = (c for c in (KEEP, HEAD, LONGER) if canonical_name(_renamed(text, thing, c).name) == name)
        found.append(next(general, RENAME + name) if name else KEEP)
    for relation in graph.relations:
        ends, predicate = (
            (meant[relation.subject], meant[relation.object]),
            canonical_predicate(relation.predicate),
        )
        forwards = [p for s, p, o in said if (s, o) == ends]
        options = [c for c, p in ((KEEP, predicate), (PREPOSITION, _preposition(predicate))) if p in forwards]
        options += [RENAME + p for p in forwards] + [REVERSE + p for s, p, o in said if (o, s) == ends]
        found.append(options[0] if options else KEEP)
    return found


def corrected(text: str, graph: SceneGraph, corrections: Sequence[str]) -> SceneGraph:
    """The graph with one correction made to each part."""
    relations = {}
    for relation, correction in zip(graph.relations, corrections[len(graph.objects) :], strict=True):
        subject, target, predicate = relation.subject, relation.object, relation.predicate
        if correction == PREPOSITION:
            predicate = _preposition(predicate) or predicate
        elif correction != KEEP:
            predicate = correction[1:]
            subject, target = (target, subject) if correction.startswith(REVERSE) else (subject, target)
        relations[subject, predicate, target] = Relation(subject, predicate, target, relation.confidence)
    objects = (_renamed(text, *pair) for pair in zip(graph.objects, corrections, strict=False))
    return SceneGraph(tuple(objects), tuple(relations.values()))


def _head(name: str) -> str:
    return name.rpartition(" ")[2]


def word_before(text: str, thing: SceneObject) -> str:
    start = thing.span[0] if thing.span else 0
    match = _WORD_BEFORE.search(text, max(start - 40, 0), start)
    return match[1].lower() if match else ""


def _preposition(predicate: str) -> str:
    """The "on top of" in "sit on top of", or "" if there is no verb to leave out."""
    first, _, rest = predicate.partition(" ")
    return rest if first not in PREPOSITIONS and rest.partition(" ")[0] in PREPOSITIONS | {"next"} else ""


def _renamed(text: str, thing: SceneObject, correction: str) -> SceneObject:
    if correction == HEAD:
        return replace(thing, name=_head(thing.name))
    if correction == LONGER and thing.span and (word := word_before(text, thing)) not in _NOT_IN_NAMES:
        start = len(text[: thing.span[0]].rstrip()) - len(word)
        attributes = tuple(attribute for attribute in thing.attributes if attribute != word)
        return replace(thing, name=f"{word} {thing.name}", attributes=attributes, span=(start, thing.span[1]))
    return replace(thing, name=correction[1:]) if correction.startswith(RENAME) else thing


def _meant_names(graph: SceneGraph, gold: SceneGraph) -> list[str | None]:
    """The gold name of each parsed object: the same, one that shares a word, or one of those left over."""
    names = [canonical_name(thing.name) for thing in graph.objects]
    golden = list(dict.fromkeys(thing.name for thing in gold.objects))
    spare = [name for name in golden if name not in names]
    meant: list[str | None] = []
    for name in names:
        similar = [other for other in spare if not set(other.split()).isdisjoint(name.split())]
        meant.append(name if name in golden else next(iter(similar), None))
    spare = [name for name in spare if name not in meant]
    if len(spare) == meant.count(None):
        in_order = iter(spare)
        return [name or next(in_order) for name in meant]
    return meant
