"""Compose long training sentences, with their analyses, out of the phrases of short ones.

FACTUAL has few relative clauses, lists, pronouns, names or negations, and real descriptions have many.
"""

import random

from parsing.neural.analysis import ATTRIBUTE, OBJECT, Analysis
from parsing.neural.composition import wording
from parsing.neural.composition.draft import Referent, named, worded
from parsing.neural.composition.phrases import PERSON, NounPhrase, Phrases
from parsing.neural.composition.predication import Predication


class Composer(Predication):
    def sentence(self) -> Analysis:
        subject = self._clause()
        if self.wants_more(0.22):
            self.say("", "", ",")
            joint = self.words[self.say(*wording.CLAUSE_JOINS)]
            if subject.kind == PERSON and self.chance(0.3):
                self.verb_phrases(self.pronoun("they") if subject.plural else self.pronoun("he", "she"))
            elif self.chance(0.08):
                self.verb_phrases(self.pronoun("it"))
            elif joint == "and" and self.chance(0.5):
                other = self._subject()
                self.predicate(other, self.choose(other, "gerund", "place"))
            else:
                self.verb_phrases(self._subject())
        return self.analysis()

    def _clause(self) -> Referent:
        weights = {
            self._caption: 42,
            self._statement: 36,
            self._existential: 9,
            self._inversion: 3,
            self._fronted: 2,
            self._reciprocal: 3,
            self._list: 2,
            self._interrupted: 4,
        }
        return self.rng.choices(list(weights), list(weights.values()))[0]()

    def _list(self) -> Referent:
        return self.conjoin(self.noun(self.any_noun()), lambda: self.noun(self.any_noun()))

    def _interrupted(self) -> Referent:
        """ "A truck carrying logs with a ladder on it". As in Hobbs's search, "it" is the first noun."""
        phrase, predicate = self.rng.choice(self.phrases.things_doing)
        if self.chance(0.5):
            phrase = self.furnishing()
            predicate = self.choose(Referent([], phrase.kind, phrase.plural), "place")
        self.say("", "", "", "there are" if phrase.plural else "there is")
        subject = self.noun(phrase)
        self.predicate(subject, predicate, may_go_on=False)
        self.say("", "," if predicate.form == "place" else "")
        self.carrying(subject)
        return subject

    def _fronted(self) -> Referent:
        """ "Behind it, two zebras are drinking." """
        place, template = self._place()
        self.say(",", ",", "")
        subject = self._subject()
        self.link(subject.heads, place.heads, template)
        self.verb_phrases(subject)
        return subject

    def _place(self) -> tuple[Referent, str]:
        words, template = self.rng.choice(wording.PLACES)
        self.say(words)
        if self.chance(0.3):
            return self.pronoun("it", "it", "them", "him", "her"), template
        return self.noun(self.any_noun()), template

    def _caption(self) -> Referent:
        if self.chance(0.04):
            self.say(*wording.FRAMES)
        subject = self._subject(by_name=0.02)
        self._qualify(subject)
        self.modifier(subject)
        self.afterthoughts(subject)
        return subject

    def _statement(self) -> Referent:
        if self.chance(0.12):
            subject = self.pronoun("he", "she", "he", "she", "they", "it")
        else:
            subject = self._subject(by_name=0.2)
            if self.chance(0.06):
                self.say(", who" if subject.kind == PERSON else ", which")
                self.verb_phrase(subject)
                self.say(",")
            else:
                self._qualify(subject)
        self.verb_phrases(subject)
        return subject

    def _existential(self) -> Referent:
        phrase = self.any_noun()
        self.say("there are" if phrase.plural else self.rng.choice(("there is", "there is", "there 's")))
        if self.chance(0.06):
            self.say(f"no {phrase.words[-1]}", f"not {'any' if phrase.plural else 'a'} {phrase.words[-1]}")
            subject = Referent([], phrase.kind, phrase.plural)
        else:
            self.say(*[""] * 12, "also")
            subject = self.noun(phrase)
            if self.chance(0.3):
                subject = self.conjoin(subject, lambda: self.noun(self.any_noun()))
        if self.chance(0.75):
            self.modifier(subject)
            self.afterthoughts(subject)
        return subject

    def _inversion(self) -> Referent:
        """ "On the desk is a lamp." """
        place, template = self._place()
        phrase = self.any_noun()
        copula = "are" if phrase.plural else "is"
        self.say(copula, copula, f"there {copula}", f", there {copula}", f", {copula}")
        subject = self.noun(phrase)
        if self.chance(0.3):
            subject = self.conjoin(subject, lambda: self.noun(self.any_noun()))
        self.link(subject.heads, place.heads, template)
        if self.chance(0.15):
            self.carrying(subject)
        return subject

    def _reciprocal(self) -> Referent:
        subject = self._subject(by_name=0.2, several=True)
        if self.chance(0.2):
            self.predicate(subject, self.choose(subject, "place", "gerund"), may_go_on=False)
        self.say("", "are")
        predicate = worded(self.rng.choice(wording.RECIPROCAL_ACTIONS), named("other"))
        verb = len(self.words) if predicate.verb == 0 else -1
        self.say(" ".join(predicate.words))
        self.say("each other", "each other", "one another")
        for head in subject.heads:
            self.link([head], [h for h in subject.heads if h != head] or [head], predicate.template, verb)
        if self.chance(0.3):
            self.predicate(subject, self.choose(subject, "place"))
        else:
            self.afterthoughts(subject)
        return subject

    def _subject(self, by_name: float = 0.1, *, several: bool = False) -> Referent:
        if self.chance(by_name):
            subject = self.person()
            return self.conjoin(subject, self.person) if several or self.chance(0.25) else subject
        phrase = self.any_noun()
        while several and not phrase.plural and self.chance(0.9):
            phrase = self.any_noun()
        subject = self.noun(phrase)
        if (several and not phrase.plural) or self.chance(0.1):
            if phrase.kind == PERSON:
                return self.conjoin(subject, lambda: self.noun(self.rng.choice(self.phrases.people)))
            place = self.choose(subject, "place").target
            fellows = [fellow for fellow, _ in self.phrases.placed.get(place.kind, ())] or [phrase]
            return self.conjoin(subject, lambda: self.noun(self.rng.choice(fellows)))
        return subject

    def _qualify(self, subject: Referent) -> None:
        """What may stand between a subject and its verb."""
        if subject.kind == PERSON and subject.noun and self.chance(0.15):
            self.say("in", "in", "wearing", "dressed in")

            def garment() -> Referent:
                name = self.rng.choice(wording.CLOTHES)
                colours = self.phrases.adjectives.get(named(name).kind)
                if colours and self.chance(0.6):
                    return self.noun(NounPhrase((self.rng.choice(colours), name), (ATTRIBUTE, OBJECT)))
                return self.noun(named(name))

            clothes = self.conjoin(garment(), garment) if self.chance(0.35) else garment()
            self.link(subject.heads, clothes.heads, "wear")
        elif subject.noun and self.chance(0.2):
            self.modifier(subject)


def compose(phrases: Phrases, count: int, rng: random.Random) -> list[Analysis]:
    return [Composer(phrases, rng).sentence() for _ in range(count)]
