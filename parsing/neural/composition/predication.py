"""What a composed sentence says about a noun phrase: modifiers, verb phrases and denials."""

from collections.abc import Sequence

from parsing.lexicon import FEMALE, MALE
from parsing.neural.analysis import ATTRIBUTE, DESCRIBED_AS, VERB
from parsing.neural.composition import wording
from parsing.neural.composition.draft import Draft, Referent, named, with_s, worded
from parsing.neural.composition.phrases import PERSON, Form, Predicate
from scenegraph.lemmas import lemma


class Predication(Draft):
    def choose(self, subject: Referent, *forms: Form) -> Predicate:
        """Usually something that a caption says of such a subject, so that the sentence makes sense."""
        known = self.phrases.predicates.get(subject.kind)
        for _ in range(20):
            if known and self.chance(0.78):
                predicate = self.rng.choice(known)
            elif self.chance(0.15):  # Any verb at all, so that a new one is copied from the sentence.
                predicate = worded((self.rng.choice(self.phrases.verbs), VERB), self.any_noun())
            elif self.chance(0.08):
                predicate = worded(("in", "in"), named(self.rng.choice(wording.REGIONS)))
            elif subject.animate and self.chance(0.6):
                predicate = worded(self.rng.choice(wording.ACTIONS), self.any_noun())
            else:
                words, template = self.rng.choice(wording.PLACES)
                if self.chance(0.25):
                    words, template = (
                        f"{self.rng.choice(wording.PLACING_VERBS)} {words}",
                        f"{VERB} {template}",
                    )
                predicate = worded((words, template), self.any_noun())
            if not forms or predicate.form in forms:
                return predicate
        return worded(self.rng.choice(wording.PLACES), self.any_noun())

    def predicate(
        self, subject: Referent, predicate: Predicate, *, may_refer: bool = False, may_go_on: bool = True
    ) -> None:
        verb = self._write(predicate)
        if verb >= 0 and self.words[verb] in wording.FEELINGS:
            self.tags[verb] = ATTRIBUTE
            self.link(subject.heads, [verb], DESCRIBED_AS)
        if may_refer and self.chance(0.08):
            target = self.pronoun("it", "it", "him", "her", "them")
        elif may_refer and self.chance(0.5 if predicate.target.kind == PERSON else 0.05):
            target = self.conjoin(self.person(), self.person) if self.chance(0.2) else self.person()
        else:
            target = self.noun(predicate.target)
            if self.wants_more(0.9 if predicate.words[-1] == "between" and not target.plural else 0.1):
                known = self.phrases.predicates.get(subject.kind, ())
                alike = [other.target for other in known[:3000] if other.words == predicate.words]
                if self.chance(0.15):  # "A blue stripe and a red stripe."
                    alike = [
                        other for other in alike if other.kind == target.kind and other != predicate.target
                    ]
                target = self.conjoin(target, lambda: self.noun(self.rng.choice(alike or [self.any_noun()])))
        ends = (target, subject) if predicate.is_reversed else (subject, target)
        self.link(ends[0].heads, ends[1].heads, predicate.template, verb)
        if may_go_on and target.noun and self.wants_more(0.35):
            self._tail(subject, predicate, target)

    def _write(self, predicate: Predicate) -> int:
        """Write a predicate's words, and give the position of its verb."""
        first, *rest = predicate.words
        start = self.say(first)
        if predicate.verb == 0 and rest and self.chance(0.06):
            self.say(*wording.ADVERBS)
        self.say(" ".join(rest))
        return start + predicate.verb if predicate.verb >= 0 else -1

    def _tail(self, subject: Referent, predicate: Predicate, target: Referent) -> None:
        """What follows a predicate's object: something about that object, or more about the subject."""
        roll = self.rng.random()
        if roll < 0.35:
            self.predicate(target, self.choose(target, "place"))
        elif roll < 0.55 and predicate.form != "place":
            self.predicate(subject, self.choose(subject, "place"))
        elif roll < 0.67:
            self.carrying(
                subject if subject.kind == PERSON and subject.heads and self.chance(0.4) else target
            )
        elif roll < 0.83:
            acts = target.animate or not subject.animate
            self.predicate(target, self.choose(target, "participle", "gerund" if acts else "participle"))
        else:
            self._relative_clause(target)

    def modifier(self, subject: Referent) -> None:
        roll = self.rng.random()
        if roll < 0.1:
            self._relative_clause(subject)
        elif roll < 0.2 and subject.heads:
            self.carrying(subject)
        elif roll < 0.23:
            self.say("with")
            other = self.noun(self.any_noun())
            self.link(subject.heads, other.heads, "with")
            self.predicate(other, self.choose(other, "gerund", "participle"))
        elif roll < 0.27:
            self.say("with no", "with no", "without", "without a", "without any")
            self.say(" ".join(self.choose(subject).target.words))
            if self.chance(0.15):
                self.say("or", "and no")
                self.say(self.any_noun().words[-1])
            if not subject.animate:
                self.say("", "", "", "on it", "in it")
        else:
            self.predicate(
                subject, self.choose(subject, "place", "gerund", "participle"), may_refer=self.chance(0.2)
            )

    def _relative_clause(self, subject: Referent) -> None:
        self.say(*(("who", "that") if subject.kind == PERSON else ("that", "that", "which", ", which")))
        self.verb_phrase(subject, described=0.35)

    def carrying(self, place: Referent) -> None:
        """ "With a pillow on it": the link goes to the pronoun's antecedent."""
        known = self.phrases.placed.get(place.kind)
        if known and self.chance(0.7):
            phrase, predicate = self.rng.choice(known)
        else:
            choice = self.rng.choice([("on", "on"), ("in", "in")] * 20 + wording.PLACES)
            phrase, predicate = self.any_noun(), worded(choice, named("it"))
        self.say("with")
        thing = self.noun(phrase)
        if self.chance(0.2):
            thing = self.conjoin(thing, lambda: self.noun(self.any_noun()))
        his = "her" if place.noun in FEMALE or (place.noun not in MALE and self.chance(0.4)) else "his"
        if place.kind == PERSON and not place.plural and self.chance(0.5):
            preposition, part = self.rng.choice(wording.HOLDS)
            self.say(preposition)
            holder = self.noun(named(part), his)
            self.link(thing.heads, holder.heads, preposition)
            self.link(place.heads, holder.heads, "have")
            return
        verb = self._write(predicate)
        self.say("them" if place.plural else his.replace("his", "him") if place.kind == PERSON else "it")
        self.link(thing.heads, place.heads, predicate.template, verb)

    def afterthoughts(self, subject: Referent) -> None:
        for probability in (0.35 if subject.animate else 0.12, 0.15):
            if not self.wants_more(probability):
                return
            self.say("and", "and", "while", ",", "" if subject.animate else "and")
            if subject.animate and self.words[-1] in ("and", "while") and self.chance(0.15):
                self._describe(subject, [state for state in wording.STATES if state.endswith("ing")])
            else:
                predicate = self.choose(subject, "gerund" if subject.animate else "participle", "gerund")
                self.predicate(subject, predicate)

    def verb_phrases(self, subject: Referent) -> None:
        self.verb_phrase(subject)
        if self.wants_more(0.15):
            self.say("and", "and", "and", "but", ", and")
            self.verb_phrase(subject)
        elif self.chance(0.5):
            self.afterthoughts(subject)

    def verb_phrase(self, subject: Referent, described: float = 0.15) -> None:
        copula = self.rng.choice(["are"] * 9 + ["were"] if subject.plural else ["is"] * 9 + ["was"])
        if self.chance(0.08):
            self._denial(subject, copula)
        elif self.chance(described):
            self.say(copula)
            self.say(*[""] * 12, "very", "really", "too")
            self._describe(subject, self._adjectives(subject))
            if self.chance(0.2):
                self.say("and")
                self._describe(subject, self._adjectives(subject))
        elif self.chance(0.07):
            self._activity(subject, copula)
        elif subject.kind == PERSON and self.chance(0.07):
            self._transfer(subject, copula)
        else:
            predicate = self.choose(subject)
            if predicate.form == "gerund" and subject.animate and self.chance(0.05):
                self.say(f"{copula} trying to", f"{copula} about to", f"{copula} going to")
                predicate = predicate._replace(
                    words=(lemma(predicate.words[0], "verb"), *predicate.words[1:])
                )
            elif predicate.form == "gerund" and self.chance(0.35):
                predicate = predicate._replace(
                    words=(self._finite(subject, predicate.words[0]), *predicate.words[1:])
                )
            elif predicate.form != "finite":
                self.say(copula)
                self.say(*[""] * 30, "also", "both" if subject.plural else "just")
            self.predicate(subject, predicate, may_refer=True)

    def _activity(self, subject: Referent, copula: str) -> None:
        """A verb with no object is an attribute."""
        gerunds = self.phrases.activities.get(subject.kind)
        gerund = self.rng.choice(gerunds if gerunds and self.chance(0.5) else self.phrases.verbs)
        if self.chance(0.6):
            self.say(copula)
            self._describe(subject, [gerund])
        else:
            self._describe(subject, [self._finite(subject, gerund)])
        if self.chance(0.25):
            self.say(*wording.ADVERBS)

    def _finite(self, subject: Referent, verb: str) -> str:
        base = lemma(verb, "verb")
        return base if subject.plural else "has" if base == "have" else with_s(base)

    def _adjectives(self, subject: Referent) -> list[str]:
        known = self.phrases.adjectives.get(subject.kind)
        if known and self.chance(0.3 if subject.animate else 0.75):
            return known
        return wording.STATES if subject.animate else wording.CONDITIONS

    def _describe(self, subject: Referent, adjectives: Sequence[str]) -> None:
        self.link(subject.heads, [self.say(self.rng.choice(adjectives), tag=ATTRIBUTE)], DESCRIBED_AS)

    def _transfer(self, subject: Referent, copula: str) -> None:
        gerund = self.rng.choice(wording.TRANSFERS)
        verb = self.say(f"{copula} {gerund}", self._finite(subject, gerund))
        given = named(self.rng.choice(wording.TRANSFERRED)) if self.chance(0.6) else self.any_noun()
        if self.chance(0.25):
            receiver, preposition = self._receiver(), "to"
            thing = self.noun(given, "some" if given.plural else "a")
        else:
            thing = self.pronoun("it") if self.chance(0.1) else self.noun(given)
            preposition = self.words[self.say("to", "to", "to", "at")]
            receiver = self._receiver()
        self.link(subject.heads, thing.heads, VERB, verb)
        self.link(subject.heads, receiver.heads, f"{VERB} {preposition}", verb)

    def _receiver(self) -> Referent:
        if self.chance(0.4):
            return self.noun(self.rng.choice([*self.phrases.people[:20], named("dog"), named("cat")]), "the")
        return self.person() if self.chance(0.7) else self.pronoun("him", "her")

    def _denial(self, subject: Referent, copula: str) -> None:
        """A denied fact has no link. "Not on the table" still says that there is a table."""
        predicate = self.choose(subject, "place", "gerund", "participle")
        first, *rest = predicate.words
        does = "do" if subject.plural else "does"
        roll = self.rng.random()
        if roll < 0.2:
            self.say(f"{copula} not")
            self.say(self.rng.choice(self._adjectives(subject)))
            return
        if roll < 0.4:
            self.say(f"{self._finite(subject, 'have')} no", f"{does} not have a", f"{does} not have any")
        elif roll < 0.5 and predicate.form == "gerund":
            self.say(" ".join([copula, first, *rest, "no"]))
        else:
            if predicate.form == "gerund" and self.chance(0.35):
                self.say(f"{does} not", f"{does} not", "can not", "never")
                first = lemma(first, "verb")
            else:
                self.say(f"{copula} not")
            self.say(" ".join([first, *rest]))
            if self.chance(0.5):
                self.noun(predicate.target, "the")
                return
            self.say("" if predicate.target.plural else "a")
        self.say(" ".join(predicate.target.words))
