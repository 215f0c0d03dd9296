"""Cut analysed captions into noun phrases and predicates, from which longer sentences are composed."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, NamedTuple

from parsing.lexicon import NEGATIONS, NUMBERS, PERSONS, PREPOSITIONS, PRONOUNS
from parsing.neural.analysis import (
    ATTRIBUTE,
    DESCRIBED_AS,
    IN_ATTRIBUTE,
    OBJECT,
    OTHER,
    VERB,
    Analysis,
    mention_start,
)
from scenegraph.labels import ARTICLES, COPULAS
from scenegraph.lemmas import can_be, lemma
from scenegraph.plurals import is_plural

Form = Literal["place", "gerund", "participle", "finite"]
PERSON = "person"

_DETERMINERS = ARTICLES | {"some", "his", "her", "its", "their", "one", "other", "another", "several", "many"}
_BREAKS = NEGATIONS | ARTICLES | set(PRONOUNS) | {"and", ",", "'s", '"', "while", "(", ")", "there", "or"}


_TELLING = frozenset("about after at for from past to with".split())


class NounPhrase(NamedTuple):
    """A name, and the attributes before it. The determiner is not part of it."""

    words: tuple[str, ...]
    tags: tuple[int, ...]

    @property
    def plural(self) -> bool:
        return is_plural(self.words[-1])

    @property
    def kind(self) -> str:
        """Nouns of one kind take each other's predicates."""
        noun = lemma(self.words[-1], "noun")
        return PERSON if noun in PERSONS else noun


class Predicate(NamedTuple):
    """The words between two noun phrases, and the link that they make."""

    words: tuple[str, ...]
    template: str
    verb: int
    target: NounPhrase
    is_reversed: bool = False  # "Pulled by a horse" links the horse to the subject.

    @property
    def form(self) -> Form:
        first = self.words[0]
        if first in PREPOSITIONS or first in (
            "next",
            "close",
            "left",
            "right",
            "far",
            "opposite",
            "adjacent",
        ):
            return "place"
        if first.endswith("ing"):
            return "gerund"
        is_past = lemma(first, "verb") != first and not first.endswith("s")
        return "participle" if (is_past and len(self.words) > 1) or not can_be(first, "verb") else "finite"


class Phrases:
    """What the captions say of each kind of thing. Repeats are kept, so a random choice is a likely one."""

    def __init__(self, analyses: Iterable[Analysis]) -> None:
        self.subjects: list[NounPhrase] = []
        self.predicates: dict[str, list[Predicate]] = defaultdict(list)
        self.adjectives: dict[str, list[str]] = defaultdict(list)
        self.owners: dict[str, list[NounPhrase]] = defaultdict(list)
        self.placed: dict[str, list[tuple[NounPhrase, Predicate]]] = defaultdict(list)  # By their place.
        self.activities: dict[str, list[str]] = defaultdict(list)
        self.things_doing: list[tuple[NounPhrase, Predicate]] = []  # "A truck", "carrying logs".
        for analysis in analyses:
            self._collect(analysis)
        self.people = [subject for subject in self.subjects if subject.kind == PERSON]
        self.verbs = sorted(
            {
                predicate.words[0]
                for known in self.predicates.values()
                for predicate in known
                if predicate.form == "gerund" and predicate.verb == 0 and can_be(predicate.words[0], "verb")
            }
        )

    def _collect(self, analysis: Analysis) -> None:
        words, tags, links = analysis
        nouns = {
            head: _noun_phrase(analysis, head)
            for head, tag in enumerate(tags)
            if tag == OBJECT and words[head] not in PRONOUNS
        }
        for link in links:
            if link.source not in nouns:
                continue
            noun, word = nouns[link.source], words[link.target]
            if link.template == "have" and link.target in nouns:
                self.owners[nouns[link.target].kind].append(noun)
            elif link.template != DESCRIBED_AS or word in NUMBERS:
                continue
            elif word.endswith("ing") and link.target > link.source:
                self.activities[noun.kind].append(word)
            elif can_be(word, "adj"):
                self.adjectives[noun.kind].append(word)
        for (first, subject), (second, target) in pairwise(nouns.items()):
            if predicate := _predicate(analysis, first, second, target):
                self.subjects.append(subject)
                self.predicates[subject.kind].append(predicate)
                if predicate.is_reversed or predicate.form == "finite" or "with" in predicate.words:
                    continue
                if predicate.template not in (VERB, "have", "wear"):
                    self.placed[target.kind].append((subject, predicate))
                elif predicate.form == "gerund" and subject.kind != PERSON:
                    self.things_doing.append((subject, predicate))


def _noun_phrase(analysis: Analysis, head: int) -> NounPhrase:
    words, tags, links = analysis
    own = {link.target for link in links if link.source == head and link.template == DESCRIBED_AS}
    start = mention_start(tags, head)
    while True:
        joined = start > 1 and tags[start] in (ATTRIBUTE, IN_ATTRIBUTE) and words[start - 1] in ("and", ",")
        before = start - 1 - joined
        if before not in own or words[before] == "of":
            return NounPhrase(words[start : head + 1], tags[start : head + 1])
        start = mention_start(tags, before)


def _predicate(analysis: Analysis, first: int, second: int, target: NounPhrase) -> Predicate | None:
    words, tags, links = analysis
    start, end = first + 1, second + 1 - len(target.words)
    link = next((link for link in links if {link.source, link.target} == {first, second}), None)
    if link is None or any(tag != OTHER for tag in tags[start:end]):
        return None
    while start < end and (words[start] in COPULAS or words[start] in ("that", "which", "who")):
        start += 1
    while start < end and words[end - 1] in _DETERMINERS:
        end -= 1
    between = words[start:end]
    if not between or between == ("of",) or (_BREAKS - {"the"}) & set(between) or between[0] == "the":
        return None
    # "Waiting for" is sometimes labelled "wait near", and composing would multiply the mistake.
    if link.verb >= 0 and between[-1] in _TELLING and between[-1] not in link.template.split():
        return None
    if link.template.startswith(VERB) and not start <= link.verb < end:
        return None
    return Predicate(between, link.template, max(link.verb - start, -1), target, link.source == second)
