"""Pronoun resolution after Hobbs (section 3.1.2), carried across sentences."""

from collections.abc import Iterator
from dataclasses import replace

from parsing.lexicon import ANIMALS, PERSONS, PRONOUNS, UNNAMED
from parsing.semantic.graph import Edge, Kind, Node, SemanticGraph
from parsing.semantic.phrases import RECIPROCAL
from parsing.semantic.vocabulary import ANIMATE, MEN, PEOPLE, WOMEN
from scenegraph.lemmas import PLURAL_ONLY, can_be, lemma

_REACH = 3  # Earlier sentences that a pronoun can refer to.
_MODIFIERS = ("amod", "compound")


def resolve(graph: SemanticGraph) -> None:
    """Replace each pronoun, and each later mention of a known object, with the node it refers to."""
    _Resolver(graph).run()


class _Resolver:
    def __init__(self, graph: SemanticGraph) -> None:
        self.graph = graph
        self.outgoing = graph.outgoing()
        self.incoming: dict[Node, list[Edge]] = {node: [] for node in graph.nodes}
        for edge in graph.edges:
            self.incoming[edge.dependent].append(edge)
        self.referents: dict[Node, list[Node]] = {}
        self.sentences: dict[int, list[Node]] = {}
        self.named: dict[str, list[Node]] = {}

    def run(self) -> None:
        for node in sorted(self.graph.nodes, key=lambda node: node.word.position):
            if node.kind is Kind.PRONOUN and node.lemma != RECIPROCAL:
                self._resolve_pronoun(node)
            elif node.kind is Kind.NOUN and not node.negated and not self._has(node, "compound"):
                self._resolve_noun(node)
            else:
                continue
            self.sentences.setdefault(node.sentence, []).append(node)
        self._rewrite()
        for node in [node for node in self.graph.nodes if node.lemma == RECIPROCAL]:
            _split_reciprocal(self.graph, node)

    def _has(self, node: Node, label: str) -> bool:
        return any(edge.label == label for edge in self.incoming[node])

    def _modifiers(self, node: Node) -> set[str]:
        return {edge.dependent.text for edge in self.outgoing[node] if edge.label in _MODIFIERS}

    def _resolve_noun(self, noun: Node) -> None:
        """ "The horse", or a name, is the one that an earlier sentence brought in."""
        namesakes = self.named.setdefault(noun.text, [])
        if noun.determiner in ("the", "this", "that") or _is_name(noun):
            for earlier in namesakes[::-1]:
                if earlier.sentence < noun.sentence and self._modifiers(noun) <= self._modifiers(earlier):
                    self.referents[noun] = [earlier]
                    return
        namesakes.append(noun)

    def _resolve_pronoun(self, pronoun: Node) -> None:
        form = PRONOUNS.get(pronoun.text, "")
        candidates = list(self._candidates(pronoun)) if form else []
        best = max(candidates, key=lambda noun: self._fit(form, pronoun, noun), default=None)
        if best and self._fit(form, pronoun, best):
            self.referents[pronoun] = [best, *(self._conjuncts(best) if form == "they" else ())]
        elif form in UNNAMED and pronoun.word.kind is not Kind.OWNER:
            pronoun.kind, pronoun.text = Kind.NOUN, UNNAMED[form]
            pronoun.lemma = lemma(pronoun.text, "noun")
            pronoun.count = None if form == "they" else 1
        else:
            self.referents[pronoun] = []

    def _conjuncts(self, noun: Node) -> list[Node]:
        found = [edge.dependent for edge in self.outgoing[noun] if edge.label == "conj"]
        return [referent for node in found for referent in self.referents.get(node, [node])]

    def _candidates(self, pronoun: Node) -> Iterator[Node]:
        """Hobbs's order: up from the pronoun, then its sentence from the left, then earlier sentences."""
        governors = self._governors(pronoun)
        is_owner = pronoun.word.kind is Kind.OWNER
        # "The cat beside it" is not beside itself.
        barred = [] if is_owner or pronoun.text.endswith(("self", "selves")) else governors[:1]
        barred += [other for node in barred for other in self._conjuncts(node)]
        barred = [referent for node in barred for referent in self.referents.get(node, [node])]
        recent = range(pronoun.sentence, pronoun.sentence - _REACH - 1, -1)
        nearby = [node for number in recent for node in self.sentences.get(number, ())]
        for node in nearby if is_owner else governors + nearby:
            for referent in self.referents.get(node, [node]):
                is_earlier = referent.word.position < pronoun.word.position
                if referent.kind is Kind.NOUN and referent not in barred and is_earlier:
                    yield referent

    def _governors(self, node: Node) -> list[Node]:
        """The nouns above a node, nearest first. A verb stands for its subject."""
        found: list[Node] = []
        while True:
            edge = next((e for e in self.incoming[node] if e.label in ("nmod", "obl", "obj", "conj")), None)
            if not edge:
                return found
            subjects = [e.dependent for e in self.outgoing[edge.head] if e.label.startswith("nsubj")]
            node = subjects[0] if edge.head.kind is Kind.VERB and subjects else edge.head
            if node in found:
                return found
            found.append(node)

    def _fit(self, form: str, pronoun: Node, noun: Node) -> int:
        """0 rules a noun out. Among equals the first in Hobbs's order wins."""
        is_group = bool(self._conjuncts(noun)) or noun.count != 1
        is_owner = pronoun.word.kind is Kind.OWNER
        if form == "they":
            if is_group or noun.lemma in PLURAL_ONLY:
                return 3 if noun.lemma in ANIMATE or not is_owner else 2
            return int(noun.lemma in ANIMATE or noun.determiner in ("each", "every"))
        if form == "it":
            if noun.lemma in PEOPLE:
                return 0
            if noun.count != 1:
                return 1
            if is_owner:
                return 3 if noun.lemma in ANIMALS else 2
            # A bare "water" or "food" is less likely to be spoken of again.
            is_stuff = not noun.determiner and self._has(noun, "obj")
            return 2 if is_stuff or (noun.lemma in ANIMALS and self._has(pronoun, "nmod")) else 3
        same, other = (MEN, WOMEN) if form == "he" else (WOMEN, MEN)
        if noun.lemma in other:
            return 0
        if noun.lemma in PEOPLE or _is_name(noun):
            return (3 if noun.lemma in same or is_owner else 2) if noun.count == 1 else 1
        if noun.lemma in ANIMALS:
            return 2
        # No list has every word for a person, and "a fireman with his axe" can only be about one.
        return int(is_owner and noun is self.sentences.get(pronoun.sentence, [None])[0])

    def _rewrite(self) -> None:
        graph, referents = self.graph, self.referents
        for mention, nodes in referents.items():
            for node in nodes:
                graph.mentions.setdefault(node, []).append(mention.word)
        repeated = {e.dependent for node in referents for e in self.outgoing[node] if e.label in _MODIFIERS}
        graph.nodes = [node for node in graph.nodes if node not in referents and node not in repeated]
        edges = (
            edge._replace(head=head, dependent=dependent)
            for edge in graph.edges
            if edge.dependent not in repeated
            for head in referents.get(edge.head, [edge.head])
            for dependent in referents.get(edge.dependent, [edge.dependent])
            if head is not dependent
        )
        graph.edges = list(dict.fromkeys(edges))


def _is_name(noun: Node) -> bool:
    is_unknown = noun.lemma in PEOPLE - PERSONS or (
        noun.word.is_capitalised and not can_be(noun.text, "noun")
    )
    return is_unknown and not noun.determiner


def _split_reciprocal(graph: SemanticGraph, pronoun: Node) -> None:
    """ "Two cats staring at each other" becomes two cats, each staring at the other."""
    links = [edge for edge in graph.edges if edge.dependent is pronoun]
    graph.nodes.remove(pronoun)
    graph.edges = [edge for edge in graph.edges if pronoun not in (edge.head, edge.dependent)]
    if not links:
        return
    link = links[0]
    if link.head.kind is Kind.VERB:
        members = [e.dependent for e in graph.edges if e.head is link.head and e.label.startswith("nsubj")]
    else:
        members = [edge.head for edge in links]
    if len(members) == 1 and members[0].count in (2, None):
        first = members[0]
        first.count = 1
        second = replace(first)
        graph.nodes.insert(graph.nodes.index(first) + 1, second)
        graph.edges += [edge._replace(head=second) for edge in graph.edges if edge.head is first]
        graph.edges += [edge._replace(dependent=second) for edge in graph.edges if edge.dependent is first]
        members.append(second)
    # Every member is both subject and object, and no parser relates an object to itself.
    heads = [link.head] if link.head.kind is Kind.VERB else members
    graph.edges += [link._replace(head=h, dependent=m) for h in heads for m in members if h is not m]
