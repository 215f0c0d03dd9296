"""Canonical labels (Schuster et al., section 2.3.1). A label's role gives its part of speech."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

from msgspec.structs import replace

from scenegraph.graph import Origin, Relation, SceneGraph, SceneObject
from scenegraph.lemmas import can_be, lemma

ARTICLES = frozenset({"a", "an", "the"})
COPULAS = frozenset({"am", "are", "be", "been", "being", "is", "was", "were"})
# These look like verbs ("standing" is "stand") but describe a kind of thing.
_NOT_VERBS = frozenset(
    """amazing baking boxing building ceiling clothing cutting dining evening folding frying icing
    interesting living matching missing morning parking shipping shopping sliding steering wedding""".split()
)
_CONJUNCTION = re.compile(r"\band\b(?!-)|[&;]|,(?!\d)")
_remembered = lru_cache(maxsize=200_000)


def tidy(label: str) -> str:
    """One spelling for the same typed text: lower case, single spaces, composed accents."""
    return " ".join(unicodedata.normalize("NFC", label).lower().replace("’", "'").split())


def _words(label: str) -> list[str]:
    words = (tidy(label).strip(' .,;:!?"“”') or tidy(label)).split()
    while len(words) > 1 and words[0] in ARTICLES:
        del words[0]
    while len(words) > 1 and words[-1] in ARTICLES and words[-2] != "letter":
        del words[-1]
    return words


@_remembered
def canonical_name(label: str) -> str:
    """ "The Tennis Shoes" is "tennis shoe". Only the head noun changes: "parking lots" is "parking lot"."""
    words = _words(label)
    if words:
        head = words.index("of", 1) - 1 if "of" in words[1:] else -1
        stem, hyphen, last = words[head].rpartition("-")
        words[head] = stem + hyphen + lemma(last, "noun")
    return " ".join(words)


@_remembered
def canonical_attributes(label: str) -> tuple[str, ...]:
    """ "Red and green" is two attributes, and "is standing" is "stand"."""
    parts = [_words(part) for part in _CONJUNCTION.split(tidy(label))]
    return tuple(dict.fromkeys(_attribute(words) for words in parts if words)) or tuple(_words(label))


def _attribute(words: list[str]) -> str:
    while len(words) > 1 and (words[0] in COPULAS or words[0] in ARTICLES):
        del words[0]
    first = words[0]
    if first.endswith("ing") and first not in _NOT_VERBS:
        words[0] = lemma(first, "verb")
    elif first.endswith("s") and len(words) == 1 and not can_be(first, "adj"):
        words[0] = lemma(first, "noun" if can_be(first, "noun") else "verb")
    return " ".join(words)


@_remembered
def canonical_predicate(label: str) -> str:
    """ "Is riding" is "ride", and "sits on the top of" is "sit on top of"."""
    words = _words(label)
    words = [word for word in words if word not in ARTICLES] or words
    while len(words) > 1 and words[0] in COPULAS:
        del words[0]
    if words:
        words[0] = lemma(words[0], "verb")
    return " ".join(words)


def relabel(
    graph: SceneGraph,
    name: Callable[[str], str],
    attribute: Callable[[str], Iterable[str]],
    predicate: Callable[[str], str],
) -> SceneGraph:
    """Rewrite every label, keeping the objects' order and dropping facts that become repeats."""
    relations: dict[tuple[int, str, int], Relation] = {}
    for old in graph.relations:
        label = predicate(old.predicate)
        new = old if label == old.predicate else replace(old, predicate=label)
        relations.setdefault((old.subject, label, old.object), new)
    objects = tuple([_relabel_object(thing, name(thing.name), attribute) for thing in graph.objects])
    return SceneGraph(objects, tuple(relations.values()), graph.models)


def _relabel_object(thing: SceneObject, name: str, attribute: Callable[[str], Iterable[str]]) -> SceneObject:
    if not thing.attributes:
        return thing if name == thing.name else replace(thing, name=name)
    found: dict[str, Origin | None] = {}
    origins = iter(thing.attribute_origins)
    for label in thing.attributes:
        origin = next(origins, None)
        for part in attribute(label):
            found.setdefault(part, origin)
    return replace(
        thing, name=name, attributes=tuple(found), attribute_origins=tuple(filter(None, found.values()))
    )


def canonical(graph: SceneGraph) -> SceneGraph:
    return relabel(graph, canonical_name, canonical_attributes, canonical_predicate)
