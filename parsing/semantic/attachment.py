"""Edges between phrases, labelled as in enhanced Universal Dependencies.

spaCy's tree decides where a phrase could attach in more than one place, unless what it says cannot be
right for a picture, as when boots hold a kite.
"""

from parsing.semantic.graph import Edge, Kind, Node, SemanticGraph
from parsing.semantic.phrases import Phrase
from parsing.semantic.tags import is_participle
from parsing.semantic.vocabulary import ANIMATE, BODY_PARTS, CLOTHES, CONTAINERS, PEOPLE

_JOINERS = (Kind.CONJUNCTION, Kind.COMMA)
_LINKING = frozenset({"appear", "become", "get", "look", "seem"})


def attach(phrases: list[Phrase], graph: SemanticGraph) -> None:
    """Add the edges between one sentence's phrases to `graph`."""
    clause = _Clause(phrases)
    for index, phrase in enumerate(phrases):
        clause.add(index, phrase)
    graph.edges += _share_with_conjuncts(clause.edges, clause.conjuncts)
    owners = {edge.head: edge for edge in graph.edges if edge.label == "nmod:poss"}
    for first in filter(owners.__contains__, clause.conjuncts):  # "His ear and face" are both his.
        unowned = (noun for noun in clause.conjuncts[first] if not noun.determiner and noun not in owners)
        graph.edges += [owners[first]._replace(head=noun) for noun in unowned]


class _Clause:
    """What is known while reading a sentence from left to right."""

    def __init__(self, phrases: list[Phrase]) -> None:
        self.phrases = phrases
        self.edges: list[Edge] = []
        self.conjuncts: dict[Node, list[Node]] = {}
        self.nouns: list[Node] = []
        self.subject: Node | None = None
        self.topic: Node | None = None  # What the latest verb or "is" speaks of.
        self.verb: Node | None = None
        self.is_finite = False
        self.negated = False
        self.fronted: list[tuple[str, Node]] = []  # "On the table is a cup."

    def _kind(self, index: int) -> Kind | None:
        return self.phrases[index].kind if 0 <= index < len(self.phrases) else None

    def _before(self, index: int) -> int:
        """The phrase that leads to this one, past any negation and owners ("on the dog's collar")."""
        index -= 1
        while self._kind(index) in (Kind.NEGATION, Kind.POSSESSIVE, Kind.DETERMINER):
            index -= 2 if self._kind(index) is Kind.POSSESSIVE else 1
        return index

    def add(self, index: int, phrase: Phrase) -> None:
        if phrase.kind is Kind.NEGATION:
            self.negated = True
        elif phrase.kind is Kind.AUXILIARY:
            if self._kind(self._before(index)) is not Kind.AUXILIARY:
                self._start_predicate(index)
        elif phrase.node and phrase.kind is Kind.VERB:
            self._add_verb(index, phrase.node)
        elif phrase.node and phrase.kind is Kind.ADJECTIVE:
            self._add_adjective(index, phrase.node)
        elif phrase.node and self._kind(index + 1) is Kind.POSSESSIVE and self._kind(index + 2) is Kind.NOUN:
            owned = self.phrases[index + 2].node
            assert owned
            self.edges.append(Edge(owned, "nmod:poss", phrase.node))
        elif phrase.node:
            self._add_noun(index, phrase.node)
            self.nouns.append(phrase.node)
            self.negated = False

    def _start_predicate(self, index: int) -> None:
        before = self._before(index)
        if self._kind(before) is Kind.RELATIVE and self.nouns:
            people = [
                noun for noun in self.nouns if noun.lemma in PEOPLE and self.phrases[before].text == "who"
            ]
            self.topic = (people or self.nouns)[-1]
        elif self._kind(before) not in _JOINERS or not self.is_finite:
            self.topic = self.subject
            self.is_finite = True
        self.verb = None

    def _add_verb(self, index: int, verb: Node) -> None:
        before = self._kind(self._before(index))
        label = "nsubj"
        if self._is_placed_on_pronoun(index + 1) and verb.lemma != verb.text and not verb.text.endswith("s"):
            verb.word.tag = "VBN"  # In "a pole with posters hung on it" spaCy sees a past tense.
        if before in (Kind.AUXILIARY, Kind.INFINITIVE, Kind.VERB):
            self.topic = self.topic or self.subject
        elif not is_participle(verb.word) or before is Kind.RELATIVE:
            self._start_predicate(index)
        else:
            self.topic = self._modified_by(verb, before)
            label = "nsubj:acl"
        if self.verb and before in (Kind.INFINITIVE, Kind.VERB):
            self.edges.append(Edge(self.verb, "xcomp", verb))
        is_past = is_participle(verb.word) and not verb.word.text.endswith("ing")
        if is_past and self._kind(index + 1) not in (Kind.NOUN, Kind.PRONOUN):
            label = "nsubj:pass"
        verb.negated, self.negated = self.negated, False
        self.verb = verb
        if self.topic:
            self.edges.append(Edge(verb, label, self.topic))

    def _is_placed_on_pronoun(self, index: int) -> bool:
        return self._kind(index) is Kind.PREPOSITION and self._kind(index + 1) is Kind.PRONOUN

    def _modified_by(self, participle: Node, before: Kind | None) -> Node | None:
        """The noun that a clause such as "holding a kite" describes."""
        if before not in (Kind.NOUN, Kind.PRONOUN) or not self.subject:
            return self.topic or self.subject
        nearest = self._first_conjunct(self.nouns[-1])
        if not participle.word.text.endswith("ing") or nearest.lemma in ANIMATE or self._is_had():
            return nearest
        doer = next((noun for noun in (self.topic, self.subject) if noun and _is_agent(noun)), None)
        if doer:
            return doer
        case = next((edge.case for edge in self.edges if edge.dependent is nearest), "")
        return nearest if case == "with" or self.is_finite else self.subject

    def _is_had(self) -> bool:
        return self.verb is not None and self.verb.lemma == "have"

    def _add_adjective(self, index: int, adjective: Node) -> None:
        before = self._kind(self._before(index))
        is_local = before is Kind.NOUN and self.nouns and adjective.text not in ("inside", "outside")
        described = self.nouns[-1] if is_local else self.topic or self.subject
        adjective.negated, self.negated = self.negated, False
        if before is Kind.VERB and self.verb and self.verb.lemma in _LINKING:
            self.edges.append(Edge(self.verb, "xcomp", adjective))
        if described:
            self.edges.append(Edge(adjective, "nsubj", described))

    def _add_noun(self, index: int, noun: Node) -> None:
        before = self._before(index)
        kind = self._kind(before)
        noun.negated |= self.negated and kind is not Kind.PREPOSITION
        if kind is Kind.PREPOSITION:
            self._add_prepositional(before, noun)
        elif kind is Kind.VERB and self.verb and self.subject:
            self.edges.append(Edge(self.verb, "obj", noun))
        elif kind is Kind.AUXILIARY and self.topic:
            self.edges.append(Edge(noun, "nsubj", self.topic))
            self.topic = noun
        elif kind in _JOINERS and self.subject and not self._opens_clause(index):
            self.conjuncts.setdefault(self._conjoined_with(index, noun), []).append(noun)
        else:
            if kind is Kind.VERB and self.verb and self.fronted:  # "On the wall hangs a clock."
                self.edges.append(Edge(self.verb, "nsubj", noun))
            self.edges += [Edge(noun, "nmod", place, case) for case, place in self.fronted]
            self.fronted = []
            self.subject, self.topic, self.verb, self.is_finite = noun, None, None, False

    def _opens_clause(self, index: int) -> bool:
        """Whether the noun after "and" has a verb of its own, as in "the sky is blue and a bird flies"."""
        after = index + 1
        while self._kind(after) is Kind.PREPOSITION and self.phrases[after].text == "of":
            after += 2
        if self._kind(after) is Kind.VERB and is_participle(self.phrases[after].word):
            noun = self.phrases[index].node
            return bool(self.verb and noun and noun.lemma in ANIMATE and self.nouns[-1].lemma not in ANIMATE)
        has_predicate = self.is_finite or self.verb is not None
        return has_predicate and self._kind(after) in (Kind.AUXILIARY, Kind.VERB)

    def _conjoined_with(self, index: int, noun: Node) -> Node:
        """In "a man in a hat and a woman", the woman goes with the man."""
        assert self.subject
        nearest = self._first_conjunct(self.nouns[-1])
        if noun.lemma in ANIMATE and nearest.lemma not in ANIMATE:
            return self._first_conjunct(next((n for n in self.nouns[::-1] if n.lemma in ANIMATE), nearest))
        parallel = self.phrases[index + 1].text if self._kind(index + 1) is Kind.PREPOSITION else None
        for edge in self.edges[::-1]:  # "A cup of tea and a plate of food."
            if edge.dependent is nearest and edge.label == "nmod":
                is_parsed_so = noun.word.head == edge.head.word.position and noun.determiner
                if edge.case == parallel or (edge.case == "of" and is_parsed_so):
                    return self._first_conjunct(edge.head)
        return nearest

    def _first_conjunct(self, noun: Node) -> Node:
        return next((first for first, rest in self.conjuncts.items() if noun in rest), noun)

    def _add_prepositional(self, index: int, noun: Node) -> None:
        case = self.phrases[index].text
        noun.negated |= case == "without"
        if not self.subject:
            self.fronted.append((case, noun))
        elif not self.negated:
            head = self._governor(index)
            self.edges.append(Edge(head, "obl" if head.kind is Kind.VERB else "nmod", noun, case))

    def _governor(self, index: int) -> Node:
        assert self.subject
        preposition = self.phrases[index]
        before = self._before(index)
        while self._kind(before) in (Kind.ADJECTIVE, Kind.PREPOSITION):
            before -= 1
        topic = self.topic or self.subject
        if self._kind(before) is Kind.VERB and self.verb:
            return self.verb
        if self._kind(before) is not Kind.NOUN:
            return topic
        nearest = self.nouns[-1]
        if preposition.text in ("of", "to"):
            return nearest
        first = self._first_conjunct(nearest)
        if first is self.subject:
            # In "a man and a woman in a red dress" only she wears it.
            following = self.phrases[index + 1].node
            return nearest if following and following.lemma in CLOTHES and following.count == 1 else first
        if self._is_placed_on_pronoun(index):  # "With a bird on it" places the bird.
            return first
        place = self.phrases[index + 1].node
        if nearest.lemma in BODY_PARTS or (place and place.lemma in BODY_PARTS) or self._is_had():
            return nearest  # "With goggles on her head", "has a tag on his jacket".
        if nearest.lemma in CLOTHES and preposition.text != "with":
            return topic
        is_thing = nearest.lemma in CONTAINERS or (nearest.determiner and nearest.lemma not in ANIMATE)
        if is_thing and self._is_placed_on_pronoun(index + 2):
            return nearest  # "Holding a bowl with food in it".
        leads_to = next((edge for edge in self.edges if edge.dependent is first), None)
        if leads_to and leads_to.label == "obl" and preposition.text == "in":
            return nearest  # One place inside another: "next to a pier in a harbour".
        for node in (self.verb, topic):
            if node and preposition.word.head == node.word.position:
                return topic
        return nearest


def _is_agent(noun: Node) -> bool:
    return noun.lemma in ANIMATE or noun.kind is Kind.PRONOUN


def _share_with_conjuncts(edges: list[Edge], conjuncts: dict[Node, list[Node]]) -> list[Edge]:
    """ "Spinach and rice in a bowl" puts both in it. What came before "and" stays with the first."""
    shared = []
    for edge in edges:
        heads = [edge.head]
        if edge.label == "nmod":
            first, place = edge.head.word.position, edge.dependent.word.position
            heads += [n for n in conjuncts.get(edge.head, ()) if not first < place < n.word.position]
        dependents = [edge.dependent]
        for other in conjuncts.get(edge.dependent, ()):
            if not edge.label.startswith("nsubj") or other.word.position < edge.head.word.position:
                other.negated |= edge.dependent.negated and not other.determiner
                dependents.append(other)
        shared += [edge._replace(head=head, dependent=other) for head in heads for other in dependents]
    return shared + [Edge(first, "conj", other) for first, rest in conjuncts.items() for other in rest]
