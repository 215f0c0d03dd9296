"""Read a story as things, and tuples that relate them.

The parser finds the nouns that we have no art for, and decides which noun each phrase attaches to. A
relation keeps the story's own words, because "ran after" and "ran to" must not come out alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations, product
from typing import NamedTuple

from parsing.lexicon import PREPOSITIONS
from scenegraph.labels import COPULAS
from scenegraph.lemmas import lemma
from scenes.clipart.catalogue import CATALOGUE, JENNY, MIKE
from scenes.language.nouns import CHILDREN, Nouns, Objects
from scenes.language.phrases import PARTS, Phrase, Step, clauses_of, is_participle, is_verb, tokens_of
from scenes.language.stated import EXPRESSION_WORDS, POSE_WORDS, Statement, statement
from scenes.language.words import (
    AUXILIARIES,
    DETERMINERS,
    FILLERS,
    OWNERS,
    POSSESSIVE,
    RELATIVES,
    Sentence,
    split,
)

_UNSAID = (COPULAS | DETERMINERS | FILLERS | OWNERS | RELATIVES | {"and", ",", "or", POSSESSIVE}) - {"no"}
_DENIALS = frozenset({"not", "no", "never", "without", "neither"})
_INDEFINITE = frozenset({"a", "an", "any", "another", "some"})
_SPATIAL = PREPOSITIONS | {"next", "close", "far", "away", "left", "right", "out"}
_STATES = POSE_WORDS.keys() | EXPRESSION_WORDS.keys()
_KIDS = ((MIKE,), (JENNY,))
_ECHOES = AUXILIARIES | {"not", "too", "also", "either", "neither", "nor", "and", ","}
# What each of a clause's subjects does to the others.
_MUTUAL = {
    "each other": "",
    "one": "",  # What is left of "one another".
    "together": "with",
    "back to back": "with back to",
    "face to face": "face",
    "side by side": "next to",
}


@dataclass(eq=False)
class Thing:
    noun: str
    objects: Objects  # Those that the noun can mean.
    modifiers: list[str] = field(default_factory=list)
    count: int = 1
    present: bool = False  # It stays False if the story only says that the thing is not there.

    def is_a(self, *categories: str) -> bool:
        return all(CATALOGUE[number].category in categories for number in self.objects)


class Tuple(NamedTuple):
    primary: Thing
    relation: str  # Dictionary forms, with "not" for any denial.
    secondary: Thing | None

    @property
    def stated(self) -> Statement:
        return statement(self.relation, self.secondary is not None)


@dataclass
class Reading:
    things: list[Thing] = field(default_factory=list)
    tuples: list[Tuple] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)  # Nouns that name no object, as they were written.
    words: list[str] = field(default_factory=list)
    spelt: list[str] = field(default_factory=list)  # The words that name the things.

    def nouns_only(self) -> Reading:
        """What the paper's Noun-CRF baseline sees."""
        return Reading([Thing(t.noun, t.objects, [], t.count, t.present) for t in self.things])


def read(sentences: Sequence[Sentence], nouns: Nouns) -> Reading:
    reader = _Reader()
    for sentence in sentences:
        reader.read(sentence, nouns)
    reader.reading.tuples = [fact for fact in dict.fromkeys(reader.reading.tuples) if fact.primary.present]
    return reader.reading


def dictionary_form(word: str) -> str:
    if word in _STATES or word in _SPATIAL:
        return word
    return lemma(word, "noun") if lemma(word, "noun") in PARTS else lemma(word, "verb")


def relation_of(text: str) -> str:
    """ "Is running after" is the relation "run after"."""
    return " ".join(_wording([word for words in split(text) for word in words]))


def _wording(words: Sequence[str], takes_object: bool = False) -> list[str]:
    said = ["not" if word in _DENIALS else dictionary_form(word) for word in words if word not in _UNSAID]
    if takes_object and said and words[-1] in EXPRESSION_WORDS and not COPULAS.intersection(words):
        said[-1] = lemma(said[-1], "verb")  # In "Mike scared Jenny", it is not Mike who is scared.
    return said[1:] if said[:1] == ["have"] and said[1:2] in (["get"], ["be"]) else said


def _is_passive(step: Step) -> bool:
    """ "Is chased by the bear", but not "is scared by the bear" or "is parked by the tree"."""
    if len(step.words) < 3 or step.words[-1] != "by" or not COPULAS.intersection(step.words):
        return False
    verb = step.words[-2]
    is_past = verb in ("hit", "hurt") or (lemma(verb, "verb") != verb and not is_participle(verb))
    return is_past and verb not in _STATES and any(phrase.is_agent for phrase in step.phrases)


class _Reader:
    def __init__(self) -> None:
        self.reading = Reading()
        self._meant: dict[Phrase, list[Thing]] = {}
        self._recent: list[Thing] = []
        self._subject: list[Phrase] = []
        self._said: list[Tuple] = []  # Of the last clause's subject.

    def read(self, sentence: Sentence, nouns: Nouns) -> None:
        self._sentence = sentence
        self.reading.words += sentence.words
        self._subject = []
        self._verb: list[str] = []
        found = (
            [s for s in steps if s.words or s.phrases] for steps in clauses_of(tokens_of(sentence, nouns))
        )
        clauses = [steps for steps in found if steps]
        if len(clauses) > 1 and any(map(is_participle, clauses[0][0].words[:1])):
            clauses[:2] = clauses[1], clauses[0]  # "Wearing a crown, Jenny runs."
        for steps in clauses:
            start = len(self.reading.tuples)
            if not self._echo(steps):
                self._clause(steps)
                subject = self._things(self._subject)[:1]
                self._said = [fact for fact in self.reading.tuples[start:] if fact.primary in subject]

    def _echo(self, steps: list[Step]) -> bool:
        """ "So is Jenny" and "but Mike does not" repeat the last clause for someone else."""
        words = {word for step in steps for word in step.words}
        named = [step.phrases for step in steps if step.phrases]
        is_bare = words <= _ECHOES and words & AUXILIARIES and len(named) == 1
        if not (self._said and is_bare and all(phrase.is_agent for phrase in named[0])):
            return False
        self._subject, denied = named[0], bool(words & {"not", "neither", "nor"})
        self._mention(self._subject, [])
        for thing, (_, relation, secondary) in product(self._things(self._subject), self._said):
            relation = "not " * denied + relation.removeprefix("not ")
            self.reading.tuples.append(Tuple(thing, relation, None if secondary is thing else secondary))
            if secondary and not denied:
                secondary.present = True
        return True

    def _clause(self, steps: list[Step]) -> None:
        opening = _wording(steps[0].words)
        is_weather = any(p.is_verb and CATALOGUE[p.objects[0]].is_sky for s in steps for p in s.phrases)
        if is_weather and [phrase.noun for phrase in steps[0].phrases] == ["it"] and len(steps) > 1:
            steps = [Step(steps[1].words, steps[1].phrases), *steps[2:]]
            opening = [word for word in _wording(steps[0].words) if word == "not"]
        continues = (opening and opening != ["not"]) or any(p.is_verb for p in steps[0].phrases)
        is_fronted = opening and (opening[0] in _SPATIAL or is_participle(steps[0].words[0]))
        if is_fronted and not self._subject and len(steps) > 1 and steps[1].phrases:
            steps = [Step([], steps[1].phrases), steps[0], *steps[2:]]  # "On the table is a pizza."
            opening = []
        if steps[0].words[:1] == ["neither"] and len(steps) > 1:
            steps[1].words.insert(0, "not")
            opening, continues = [], False
        if is_weather or not (continues and self._subject):
            self._subject, self._verb = steps[0].phrases, []
            gone = len(steps) == 2 and not steps[1].phrases and _wording(steps[1].words) == ["not"]
            self._mention(self._subject, [], absent=opening == ["not"] or gone)
            if opening and opening != ["not"]:  # "Sadly, Mike…"
                self._relate(self._subject, opening, [])
            steps = steps[1:]
        previous = self._subject
        for step in steps:
            self._step(step, previous)
            previous = step.phrases

    def _step(self, step: Step, previous: list[Phrase]) -> None:
        words = _wording(step.words, takes_object=bool(step.phrases))
        first = step.phrases[0] if step.phrases else None
        if not first and words in ([], ["on"]):  # "Too", and the end of "has a hat on".
            return
        if first and not words and COPULAS.intersection(step.words) and self._narrows(first):
            return
        if first and first.determiner == "no":
            words.insert(0, "not")
        if first and first.is_verb:
            words += [first.noun, "on"] if first.noun in ("swing", "slide") else [first.noun]
        lacks = "not" in words and (
            words[-1] == "not" or words[-1] in ("wear", "have", "hold", "with", "carry")
        )
        for phrase in step.phrases:
            denied = lacks and (phrase.determiner != "the" or "wear" in words) and not phrase.is_pronoun
            absent = denied and (phrase.objects[:1] not in _KIDS or "without" in step.words)
            self._mention([phrase], self._things(self._subject), absent)
        for ending, meant in _MUTUAL.items():
            if not step.phrases and (said := " ".join(words)).endswith(ending):
                relation = f"{said.removesuffix(ending)}{meant}".strip() or "with"
                pairs = list(permutations(self._things(self._subject), 2))
                self.reading.tuples += [Tuple(one, relation, other) for one, other in pairs]
                if pairs:
                    return
        if _is_passive(step):
            self._relate(step.phrases, words[:-1], previous if RELATIVES & {*step.words} else self._subject)
            return
        for owner in self._owners(step, previous, words):
            continues = owner is self._subject and (not words or words[0] in _SPATIAL)
            if words and COPULAS.intersection(step.words[:1]):
                continues = False  # "Wears a hat and is next to the tree."
            self._relate(owner, self._verb + words if continues else words, step.phrases)
            if owner is self._subject and not continues:
                self._verb = [word for word in words if word not in _SPATIAL and word not in PARTS]

    def _narrows(self, phrase: Phrase) -> bool:
        """ "It is a pirate hat" says which hat the subject is."""
        subject = self._things(self._subject)
        if not phrase.objects or not any(set(phrase.objects) < set(thing.objects) for thing in subject):
            return False
        phrase.determiner = "the"
        self._mention([phrase], [])
        return True

    def _owners(self, step: Step, previous: list[Phrase], words: list[str]) -> list[list[Phrase]]:
        """Whether a step is about the clause's subject, the phrase just before it, or both."""
        subject = self._subject
        if previous is subject or not words or not self._things(previous):
            return [subject]
        if step.words and step.words[0] in RELATIVES:
            return [previous]
        if not step.words or step.words[0] in COPULAS or step.words[0] in ("and", ","):
            return [subject]
        is_agent = previous[-1].is_agent
        if words[0] not in _SPATIAL or (words[0] == "to" and len(words) > 1 and is_verb(words[1])):
            asked = words[0] != "to" or self._verb[-1:] in (["want"], ["ask"], ["tell"])
            if is_agent and asked and words[0] == "to":
                words.insert(0, "want")
            theirs = is_agent and asked and not words[0].endswith("ly")
            return [
                previous if theirs or (not is_agent and self._linked(previous, step.phrases)) else subject
            ]
        if words[-1] in ("to", "toward", "towards", "at", "from") and words[0] not in ("next", "close"):
            return [subject]
        is_place = words == ["with"] and all(thing.is_a("scenery") for thing in self._things(previous))
        if is_place and all(thing.is_a("child", "toy") for thing in self._things(step.phrases)):
            return [subject]  # "Plays in the sandbox with a pail."
        owners = [phrases for phrases in (previous, subject) if self._linked(phrases, step.phrases)]
        return owners or [previous if words[0] in ("in", "on", "with") else subject]

    def _linked(self, sources: list[Phrase], targets: list[Phrase]) -> bool:
        return any((a.head, b.head) in self._sentence.links for a, b in product(sources, targets))

    def _relate(self, primaries: list[Phrase], words: list[str], secondaries: list[Phrase]) -> None:
        if secondaries and not self._things(secondaries):
            words = [*words, secondaries[0].noun]  # "Sit on ground".
        if not words:
            return
        targets: Sequence[Thing | None] = self._things(secondaries) or [None]
        for primary, secondary in product(self._things(primaries), targets):
            self.reading.tuples.append(
                Tuple(primary, " ".join(words), None if secondary is primary else secondary)
            )

    def _things(self, phrases: list[Phrase]) -> list[Thing]:
        return [thing for phrase in phrases for thing in self._meant.get(phrase, ())]

    def _mention(self, phrases: list[Phrase], others: list[Thing], absent: bool = False) -> None:
        for phrase in phrases:
            if phrase.owner:
                self._mention([phrase.owner], [])
            things = self._meant[phrase] = self._refer(phrase, others if phrase.head >= 0 else [])
            if not things and not phrase.is_pronoun and not absent:
                self.reading.unknown.append(self._sentence.words[phrase.head])
            if things and phrase.head >= 0:
                self.reading.spelt += self._sentence.words[phrase.start : phrase.head + 1]
            for thing in things:
                thing.present |= not absent and phrase.determiner != "no"
                thing.modifiers += phrase.modifiers
                thing.count = max(thing.count, phrase.count)
                self.reading.tuples += [
                    Tuple(thing, dictionary_form(word), None) for word in phrase.modifiers
                ]
                if phrase.owner and not absent:
                    owners = self._things([phrase.owner])
                    self.reading.tuples += [
                        Tuple(owner, "own", thing) for owner in owners if owner is not thing
                    ]
            self._recent += things

    def _refer(self, phrase: Phrase, others: list[Thing]) -> list[Thing]:
        if phrase.is_pronoun:
            return self._antecedents(phrase.noun, others)
        if phrase.objects == CHILDREN:
            return [self._child(MIKE), self._child(JENNY)] if phrase.plural else self._antecedents("", others)
        if phrase.objects[:1] in _KIDS:
            return [self._child(phrase.objects[0], phrase.noun)]
        if not phrase.objects:
            return []
        for thing in reversed(self.reading.things):
            shared = tuple(number for number in thing.objects if number in phrase.objects)
            is_vague = len(thing.objects) > 1 or len(phrase.objects) > 1
            is_new = phrase.determiner in _INDEFINITE and is_vague and not thing.is_a("scenery")
            # In "the dog sees a dog" there are two, but "the dog has a collar" names one object twice.
            is_other = thing in others and thing.noun.split()[-1] == phrase.noun.split()[-1]
            if shared and not is_other and phrase.determiner != "another" and not is_new:
                if len(shared) < len(thing.objects):
                    thing.noun, thing.objects = phrase.noun, shared
                return [thing]
        self.reading.things.append(Thing(phrase.noun, phrase.objects))
        return self.reading.things[-1:]

    def _child(self, number: int, noun: str = "") -> Thing:
        for thing in self.reading.things:
            if thing.objects == (number,):
                return thing
        self.reading.things.append(Thing(noun or ("mike" if number == MIKE else "jenny"), (number,)))
        return self.reading.things[-1]

    def _antecedents(self, pronoun: str, others: list[Thing]) -> list[Thing]:
        """The cast is one boy and one girl, so "he" and "she" need no antecedent."""
        recent = [thing for thing in dict.fromkeys(reversed(self._recent)) if thing not in others]
        if pronoun == "it":
            subject = [thing for thing in self._things(self._subject) if thing in recent]
            return [thing for thing in subject + recent if not thing.is_a("child")][:1]
        if pronoun == "they":
            agents = [thing for thing in recent if thing.is_a("child", "animal")]
            children = [thing for thing in agents if thing.is_a("child")]
            if others and any(thing.is_a("child") for thing in others):
                return recent[:1]  # "Mike holds them."
            if len(children) < 2 and (len(agents) > 1 or (recent and recent[0].count > 1)):
                return agents[:2] or recent[:1]
            return [self._child(MIKE), self._child(JENNY)]
        number = JENNY if pronoun == "she" or (not pronoun and self._child(MIKE) in others) else MIKE
        animals = [thing for thing in recent if thing.is_a("animal")]
        is_known = any(thing.objects == (number,) for thing in recent)
        return animals[:1] if pronoun and animals and not is_known else [self._child(number)]
