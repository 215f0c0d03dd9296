"""A training sentence being composed, and the noun phrases that go into it."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from parsing.lexicon import ANIMALS, NUMBERS
from parsing.neural.analysis import ATTRIBUTE, DESCRIBED_AS, IN_OBJECT, OBJECT, OTHER, VERB, Analysis, Link
from parsing.neural.composition import wording
from parsing.neural.composition.phrases import PERSON, NounPhrase, Phrases, Predicate
from parsing.neural.names import NAMES
from scenegraph.lemmas import PLURAL_ONLY

_NAMES = sorted(NAMES)
_LONG_ENOUGH = 14  # Words, after which a sentence takes no more optional parts.


class Referent(NamedTuple):
    """A noun phrase that has been written. A list of things has several heads, and a negated one none."""

    heads: list[int]
    kind: str
    plural: bool
    noun: str = ""

    @property
    def animate(self) -> bool:
        return self.kind == PERSON or self.kind in ANIMALS


def named(name: str) -> NounPhrase:
    words = tuple(name.split())
    return NounPhrase(words, (*[IN_OBJECT] * (len(words) - 1), OBJECT))


def worded(choice: tuple[str, str], target: NounPhrase) -> Predicate:
    words, template = choice
    return Predicate(tuple(words.split()), template, 0 if template.startswith(VERB) else -1, target)


def with_s(word: str) -> str:
    if word.endswith("y") and word[-2] not in "aeou":
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "sh", "ch", "x", "o")) else "s")


class Draft:
    """A sentence being written from left to right, and its noun phrases."""

    def __init__(self, phrases: Phrases, rng: random.Random) -> None:
        self.phrases = phrases
        self.rng = rng
        self.words: list[str] = []
        self.tags: list[int] = []
        self.links: dict[tuple[int, int], Link] = {}

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def wants_more(self, probability: float) -> bool:
        return len(self.words) < _LONG_ENOUGH and self.chance(probability)

    def say(self, *choices: str, tag: int = OTHER) -> int:
        """Write one of the choices, and give the position of its last word."""
        words = self.rng.choice(choices).split()
        self.words += words
        self.tags += [tag] * len(words)
        return len(self.words) - 1

    def link(self, sources: Sequence[int], targets: Sequence[int], template: str, verb: int = -1) -> None:
        for source in sources:
            for target in targets:
                self.links[source, target] = Link(source, target, template, verb)

    def any_noun(self) -> NounPhrase:
        return self.rng.choice(self.phrases.subjects) if self.chance(0.8) else self.furnishing()

    def furnishing(self) -> NounPhrase:
        *start, last = self.rng.choice(wording.FURNISHINGS).split()
        noun = named(" ".join([*start, with_s(last) if self.chance(0.2) else last]))
        if self.chance(0.4):
            adjective = self.rng.choice(self.phrases.adjectives["table"] or wording.CONDITIONS)
            return NounPhrase((adjective, *noun.words), (ATTRIBUTE, *noun.tags))
        return noun

    def noun(self, phrase: NounPhrase, determiner: str | None = None) -> Referent:
        owners = self.phrases.owners.get(phrase.kind)
        owner, start = None, len(self.words)
        if determiner is not None:
            self.say(determiner)
        elif owners and self.chance(0.04):
            owner = self.person() if self.chance(0.3) else self.noun(self.rng.choice(owners), "the")
            self.say("'s")
            start = len(self.words)
        else:
            self._determiner(phrase)
        self.words += phrase.words
        self.tags += phrase.tags
        head = len(self.words) - 1
        self.link([head], [k for k in range(start, head) if self.tags[k] == ATTRIBUTE], DESCRIBED_AS)
        if owner:
            self.link(owner.heads, [head], "have")
        return Referent([head], phrase.kind, phrase.plural, phrase.words[-1])

    def _determiner(self, phrase: NounPhrase) -> None:
        if phrase.words[0] in NUMBERS or phrase.words[0].isdecimal() or phrase.words[-1] in PLURAL_ONLY:
            self.say("", "", "", "the")
        elif phrase.words[0] in wording.REGIONS:
            self.say("the")
        elif not phrase.plural:
            article = "an" if phrase.words[0][0] in "aeiou" else "a"
            self.say(*[article] * 15, *["the"] * 9, *[""] * 4, "one", "another")
        elif self.chance(0.2):
            self.say(*wording.QUANTITIES)
        elif self.chance(0.25):
            self.say(*wording.COUNTS, tag=ATTRIBUTE)
        elif self.chance(0.02):
            self.say("a")
            self.say("dozen", tag=ATTRIBUTE)
            self.say("", "", "of")
        elif self.chance(0.03):
            self.say("a")
            self.say("stack", "pile", "row", tag=ATTRIBUTE)
            self.say("of")
        elif self.chance(0.02):
            self.say("both", tag=ATTRIBUTE)
            self.say("of the")
        else:
            self.say("", "", "the")

    def person(self) -> Referent:
        head = self.say(*_NAMES, tag=OBJECT)
        return Referent([head], PERSON, False)

    def pronoun(self, *choices: str) -> Referent:
        head = self.say(*choices, tag=OBJECT)
        word = self.words[head]
        return Referent([head], self.any_noun().kind if word == "it" else PERSON, word in ("they", "them"))

    def conjoin(self, first: Referent, another: Callable[[], Referent]) -> Referent:
        heads = list(first.heads)
        listed = self.rng.choice((0, 0, 0, 0, 1, 1, 2))
        for _ in range(listed):
            self.say(",")
            heads += another().heads
        self.say("and", ", and" if listed else "and")
        return Referent(heads + another().heads, first.kind, True)

    def analysis(self) -> Analysis:
        return Analysis(tuple(self.words), tuple(self.tags), tuple(self.links.values()))
