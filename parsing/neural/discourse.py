"""Join a text's sentences into one graph, by deciding which mentions are of the same thing.

The network resolves a pronoun whose antecedent is in its own clause ("a bed with a pillow on it") by
linking straight to the antecedent. Any other pronoun reaches this module as a mention.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from parsing.lexicon import ANIMALS, FEMALE, MALE, PERSONS, PRONOUNS, UNNAMED
from parsing.neural.mentions import Mention, Statement
from parsing.neural.names import FEMALE_NAMES, MALE_NAMES, NAMES
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.labels import canonical_name
from scenegraph.lemmas import PLURAL_ONLY, can_be, lemma

_DEFINITE = frozenset({"the", "this", "that", "these", "those", "each", "'s"})
_POSSESSIVE = frozenset({"his", "her", "its", "their"})
# "Wearing his hat" already says whose it is.
_KEEPING = frozenset({"have", "wear", "hold", "carry", "use", "swing", "with"})
_BODY = frozenset(
    """arm back beak belly body chest chin ear eye face finger foot hair hand head hip knee lap leg mouth neck
    nose paw shoulder side stomach tail tongue tooth trunk waist wing wrist""".split()
)
_SENTENCES_BACK = 5
_NAMESAKES_BACK = 20


def _head(mention: Mention) -> str:
    return mention.name.rpartition(" ")[2]


class Discourse:
    """A thing is represented by its first mention, which collects what later ones say."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._things: dict[Mention, int] = {}
        self._relations: dict[tuple[Mention, str, Mention], float] = {}
        self._namesakes: dict[str, list[Mention]] = defaultdict(list)
        self._called: dict[Mention, str] = {}  # The pronoun that each thing has answered to.
        # For each sentence, its things in order, and which of them are its subject.
        self._sentences: list[tuple[list[Mention], list[Mention]]] = []

    def add(self, mentions: list[Mention], statements: list[Statement]) -> None:
        things: list[Mention] = []
        subjects: list[Mention] = []
        self._sentences.append((things, subjects))
        referents: dict[Mention, list[Mention]] = {}
        owners: list[tuple[list[Mention], Mention]] = []
        subject_count = 1 + len(list(takewhile(lambda mention: mention.is_conjunct, mentions[1:])))
        for position, mention in enumerate(mentions):
            # What a mention is related to is something else: in "Mike waves at him", he is not Mike.
            others = {
                thing
                for subject, _, target, _ in statements
                if mention is subject or mention is target
                for thing in (*referents.get(subject, ()), *referents.get(target, ()))
            }
            owner = self._antecedents(mention.opener, set()) if mention.opener in _POSSESSIVE else []
            referents[mention] = found = self._refer(mention, others, owner)
            # Whose hand it is goes without saying, unless the owner is in another sentence.
            if owner and found and not (lemma(_head(mention), "noun") in _BODY and owner[0] in things):
                owners.append((owner, found[0]))
            things += found
            if position < subject_count:
                subjects += found
        for subject, predicate, target, confidence in statements:
            for source in referents[subject]:
                for end in referents[target]:
                    if source is not end or (subject is target and source.count != 1):
                        self._relations.setdefault((source, predicate, end), confidence)
        for owner, thing in owners:
            self._own(owner, thing)

    def graph(self) -> SceneGraph:
        objects = [
            SceneObject(
                thing.name,
                tuple(dict.fromkeys(thing.attributes)),
                thing.count,
                span=thing.span,
                confidence=thing.confidence,
            )
            for thing in self._things
        ]
        relations = [
            Relation(self._things[subject], predicate, self._things[target], round(confidence, 3))
            for (subject, predicate, target), confidence in self._relations.items()
        ]
        return SceneGraph(tuple(objects), tuple(relations))

    def _own(self, owners: list[Mention], thing: Mention) -> None:
        """Section 3.2: a possessive is a "have" relation."""
        for owner in owners:
            if owner is not thing and not any((owner, verb, thing) in self._relations for verb in _KEEPING):
                self._relations[owner, "have", thing] = thing.confidence

    def _refer(self, mention: Mention, others: set[Mention], owners: list[Mention]) -> list[Mention]:
        pronoun = PRONOUNS.get(mention.name)
        if pronoun == mention.name and pronoun != "it":  # A subject may be anyone.
            others = set()
        known = self._antecedents(pronoun, others) if pronoun else self._namesake(mention, others, owners)
        for thing in known:
            thing.attributes += mention.attributes
        if known:
            return known
        if pronoun:
            if pronoun not in UNNAMED:  # "It is raining."
                return []
            mention.name, mention.count = UNNAMED[pronoun], None if pronoun == "they" else 1
        self._things[mention] = len(self._things)
        self._namesakes[lemma(_head(mention), "noun")].append(mention)
        return [mention]

    def _namesake(self, mention: Mention, others: set[Mention], owners: list[Mention]) -> list[Mention]:
        """ "The desk" is the desk already mentioned, unless its adjectives tell them apart."""
        earlier = self._namesakes.get(lemma(_head(mention), "noun"))
        if not earlier or not (mention.opener in _DEFINITE or owners or self._is_name(mention)):
            return []
        candidates = [
            thing
            for thing in reversed(earlier[-_NAMESAKES_BACK:])
            if thing not in others
            and f" {canonical_name(thing.name)}".endswith(f" {canonical_name(mention.name)}")
            and (mention.opener == "each" or (thing.count == 1) == (mention.count == 1))
            and (not owners or any((owners[0], verb, thing) in self._relations for verb in _KEEPING))
        ]
        candidates.sort(key=lambda thing: thing.name != mention.name)
        matching = [thing for thing in candidates if set(mention.modifiers) <= set(thing.attributes)]
        return (matching or [thing for thing in candidates if not thing.attributes])[:1]

    def _antecedents(self, word: str, others: set[Mention]) -> list[Mention]:
        """As in Hobbs's search: the nearest sentence first, and within it from left to right."""
        pronoun = PRONOUNS[word]
        if pronoun == "they":
            return next(self._groups(others), [])
        recent = [
            thing
            for things, _ in reversed(self._sentences[-_SENTENCES_BACK:])
            for thing in things
            if thing not in others and thing.count == 1
        ]
        fits = [self._fit(pronoun, thing) for thing in recent]
        if not any(fits):
            return []
        chosen = recent[fits.index(max(fits))]
        self._called[chosen] = pronoun
        return [chosen]

    def _groups(self, others: set[Mention]) -> Iterator[list[Mention]]:
        people: dict[Mention, None] = {}
        for things, subjects in reversed(self._sentences[-_SENTENCES_BACK:]):
            if len(subjects) > 1 and others.isdisjoint(subjects):
                yield list(subjects)
            for thing in things:
                if thing not in others and (thing.count != 1 or _head(thing) in PLURAL_ONLY):
                    yield [thing]
            people |= {thing: None for thing in things if thing not in others and self._is_person(thing)}
            if len(people) > 1:
                yield list(people)

    def _fit(self, pronoun: str, thing: Mention) -> int:
        """2 if the pronoun suits the thing, 1 if it will do when nothing suits, and 0 if it cannot."""
        head = _head(thing)
        if head in MALE or head in MALE_NAMES:
            return 2 * (pronoun == "he")
        if head in FEMALE or head in FEMALE_NAMES:
            return 2 * (pronoun == "she")
        if self._is_person(thing):
            return 2 * (pronoun != "it" and self._called.get(thing, pronoun) == pronoun)
        if pronoun == "it":
            return 1 if head in PLURAL_ONLY else 2
        # Animals, and people by a trade that the word lists lack.
        return int(head in ANIMALS or head.endswith(("er", "or", "ist", "ian", "man", "ess")))

    def _is_person(self, thing: Mention) -> bool:
        return lemma(_head(thing), "noun") in PERSONS or self._is_name(thing)

    def _is_name(self, mention: Mention) -> bool:
        if mention.opener in ("a", "an", "the"):
            return False
        capital = self._text[slice(*mention.span)].istitle()
        return mention.name in NAMES or (
            capital and mention.count == 1 and not can_be(_head(mention), "noun")
        )
