"""Variations on `patterns.csv`: model-written, model-labelled sentences of shapes that the composer lacks."""

import random
from collections.abc import Iterable
from pathlib import Path

from parsing.examples import read_examples
from parsing.lexicon import ANIMALS, NUMBERS, PRONOUNS
from parsing.neural.alignment import align
from parsing.neural.analysis import ATTRIBUTE, OBJECT, Analysis, mention_start
from parsing.neural.composition.draft import named
from parsing.neural.composition.phrases import PERSON, NounPhrase, Phrases
from parsing.neural.names import NAMES
from parsing.neural.words import words_of
from scenegraph.lemmas import can_be

PATTERNS = Path(__file__).with_name("patterns.csv")


def _sort(noun: NounPhrase) -> tuple[bool, bool, bool]:
    return noun.kind == PERSON, noun.kind in ANIMALS, noun.plural


class Variations:
    def __init__(self, phrases: Phrases) -> None:
        self.patterns = [align(words_of(text), graph).analysis for text, graph, _ in read_examples(PATTERNS)]
        self._names = sorted(NAMES)
        self._adjectives = [word for words in phrases.adjectives.values() for word in words]
        self._nouns: dict[tuple[bool, bool, bool], list[str]] = {}
        for subject in phrases.subjects:
            self._nouns.setdefault(_sort(subject), []).append(subject.words[-1])

    def of(self, analyses: Iterable[Analysis], rng: random.Random) -> list[Analysis]:
        """The sentences with some nouns and adjectives swapped for others of their sort."""
        return [
            pattern._replace(words=tuple(self._vary(pattern, k, rng) for k in range(len(pattern.words))))
            for pattern in analyses
        ]

    def _vary(self, pattern: Analysis, position: int, rng: random.Random) -> str:
        word, tag = pattern.words[position], pattern.tags[position]
        if word in NAMES:
            return rng.choice(self._names)
        if tag not in (OBJECT, ATTRIBUTE) or word in PRONOUNS or word in NUMBERS or rng.random() > 0.35:
            return word
        if mention_start(pattern.tags, position) < position:
            return word
        if tag == OBJECT:
            return rng.choice(self._nouns.get(_sort(named(word)), [word]))
        return rng.choice(self._adjectives) if can_be(word, "adj") and not word.endswith("ing") else word
