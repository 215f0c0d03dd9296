"""Whether a grounding says what its sentence says. The sentence is a witness that costs nothing to ask."""

import re
from functools import cache, lru_cache

from scenegraph.graph import SceneGraph
from scenegraph.labels import ARTICLES, canonical_name, canonical_predicate
from scenegraph.lemmas import lemma
from scenegraph.likeness import attribute_senses
from scenegraph.thesaurus import NARROWER, head_noun, nouns, predicate_fit, stand_ins

_WORD = re.compile(r"\w+")
# "The man's hat" and "a man in a hat" have these relations without their words.
_IMPLIED = frozenset({"have", "of", "with", "wear"})
_IMPLYING = frozenset({"s", "his", "her", "its", "their", "with", "in", "of", "have"})


def is_faithful(graph: SceneGraph, text: str) -> bool:
    """False if a label is not in the sentence, a thing in it has no object, or a relation is missing or backwards.

    It goes by words alone and so has false alarms: use it to ask for a second look, never to refuse.
    """
    words = _words(text)
    mentions = [
        [place for place, forms in enumerate(words) if not forms.isdisjoint(_names(thing.name))]
        for thing in graph.objects
    ]
    if not all(mentions):
        return False
    said = frozenset[str]().union(*words)
    if not all(says_attribute(text, label) for thing in graph.objects for label in thing.attributes):
        return False
    labels = [label for thing in graph.objects for label in (thing.name, *thing.attributes)]
    labels += [relation.predicate for relation in graph.relations]
    used = {form for word in _WORD.findall(" ".join(labels).lower()) for form in _forms(word)}
    named = {place for places in mentions for place in places}
    if any(
        forms & _things() and place not in named and not forms & used for place, forms in enumerate(words)
    ):
        return False
    if not graph.relations:
        return len(named) < 2 or "and" in said
    return all(_is_said(canonical_predicate(r.predicate), mentions[r.object], words) for r in graph.relations)


def mentions_thing(text: str, name: str) -> bool:
    return any(not forms.isdisjoint(_names(name)) for forms in _words(text))


def says_attribute(text: str, label: str) -> bool:
    said = frozenset[str]().union(*_words(text))
    return not any(said.isdisjoint(_WORD.findall(sense)) for sense in attribute_senses(label))


@lru_cache(maxsize=16)
def _words(text: str) -> list[frozenset[str]]:
    return [_forms(word) for word in _WORD.findall(text.lower()) if word not in ARTICLES]


def _is_said(predicate: str, objects: list[int], words: list[frozenset[str]]) -> bool:
    """Whether the predicate is in the sentence, and before the relation's object, as English has it."""
    if predicate in _IMPLIED and any(forms & _IMPLYING for forms in words):
        return True
    telling = max(predicate.split(), key=len, default="")
    return any(
        telling in forms or any(predicate_fit(predicate, form)[0] >= NARROWER for form in forms)
        for forms in words[: max(objects)]
    )


@lru_cache(maxsize=100_000)
def _forms(word: str) -> frozenset[str]:
    return frozenset({word, lemma(word, "noun"), lemma(word, "verb"), *attribute_senses(word)})


@lru_cache(maxsize=100_000)
def _names(label: str) -> frozenset[str]:
    """The words by which a sentence may mention an object of this name."""
    return frozenset(re.split(r"\W", head_noun(name))[-1] for name in stand_ins(canonical_name(label)))


@cache
def _things() -> frozenset[str]:
    return frozenset(nouns())
