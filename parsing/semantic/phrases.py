"""A sentence as a row of phrases, with multi-word prepositions and light nouns folded in."""

from dataclasses import dataclass

from parsing.lexicon import (
    COLOURS,
    COMPOUND_PREPOSITIONS,
    INVARIANT_PLURALS,
    LIGHT_NOUNS,
    NUMBERS,
    PORTIONS,
    QUANTIFIERS,
    REGIONS,
)
from parsing.semantic.graph import Edge, Kind, Node, SemanticGraph, Word
from parsing.semantic.vocabulary import DESCRIBING, PARTICLES, SHADES
from parsing.semantic.words import Sentence
from scenegraph.labels import ARTICLES
from scenegraph.lemmas import can_be, lemma

RECIPROCAL = "each other"

_OPENERS = (Kind.DETERMINER, Kind.OWNER, Kind.NUMBER)
_JOINERS = (Kind.CONJUNCTION, Kind.COMMA)
_NAMING = (Kind.NOUN, Kind.ADJECTIVE)
_BEARINGS = ("the left", "the right", "the middle")
_FEATURED = ("colored", "coloured", "eyed", "haired", "necked", "skinned", "sleeved")
_SINGULAR = ("a", "an", "one", "this", "another", "each", "every")


@dataclass(slots=True, eq=False)
class Phrase:
    kind: Kind
    text: str
    word: Word
    node: Node | None = None


def phrases_of(sentence: Sentence, number: int, graph: SemanticGraph) -> list[Phrase]:
    """The sentence's phrases. Their nodes, and the edges inside each, are added to `graph`."""
    return _Reader(sentence, number, graph).read()


class _Reader:
    def __init__(self, sentence: Sentence, number: int, graph: SemanticGraph) -> None:
        self.words = sentence
        self.texts = [word.text for word in sentence]
        self.number = number
        self.graph = graph
        self.at = 0
        self.phrases: list[Phrase] = []

    def read(self) -> list[Phrase]:
        while self.at < len(self.words):
            phrase = self._reciprocal() or self._preposition() or self._noun_phrase() or self._single()
            if phrase.kind is not Kind.ADVERB:
                self.phrases.append(phrase)
        return self.phrases

    def _kind(self, index: int) -> Kind | None:
        return self.words[index].kind if index < len(self.words) else None

    def _text(self, index: int) -> str:
        return self.texts[index] if index < len(self.words) else ""

    def _node(self, kind: Kind, words: list[Word]) -> Node:
        head = words[0] if kind is Kind.VERB else words[-1]
        base = (
            head.text if kind is Kind.ADJECTIVE else lemma(head.text, "verb" if kind is Kind.VERB else "noun")
        )
        node = Node(
            kind,
            " ".join(word.text for word in words),
            " ".join(base if word is head else word.text for word in words),
            (words[0].span[0], words[-1].span[1]),
            head,
            self.number,
        )
        self.graph.nodes.append(node)
        return node

    def _take(self, kind: Kind, end: int, *, with_node: bool = False) -> Phrase:
        words, self.at = self.words[self.at : end], end
        text = " ".join(word.text for word in words if word.text not in ARTICLES)
        return Phrase(kind, text, words[0], self._node(kind, words) if with_node else None)

    def _reciprocal(self) -> Phrase | None:
        if " ".join(self.texts[self.at : self.at + 2]) not in (RECIPROCAL, "one another"):
            return None
        phrase = self._take(Kind.PRONOUN, self.at + 2, with_node=True)
        assert phrase.node
        phrase.node.lemma = RECIPROCAL
        return phrase

    def _preposition(self) -> Phrase | None:
        end = self._preposition_end(self.at)
        if end is None:
            return None
        if " ".join(self.texts[end : end + 2]) in _BEARINGS and self._kind(end + 2) not in _NAMING:
            return self._take(Kind.ADJECTIVE, end + 2, with_node=True)  # "The woman on the left".
        if self._starts_noun_phrase(end):
            return self._take(Kind.PREPOSITION, end)
        # "With its head down", "a man outside": with no object, it describes.
        return self._take(
            Kind.ADJECTIVE if end == self.at + 1 else Kind.ADVERB, end, with_node=end == self.at + 1
        )

    def _preposition_end(self, start: int) -> int | None:
        if self._text(start) in ("at", "by", "from", "in", "near", "on", "to", "along"):
            end = start + 1 + (self._text(start + 1) in ("the", "a", "both", "either", "one"))
            regions = end
            while self._text(end) in REGIONS:
                end += 1
            if end > regions and self._text(end) == "of":
                return end + 1
        for end in (start + 4, start + 3, start + 2):
            if end <= len(self.words) and " ".join(self.texts[start:end]) in COMPOUND_PREPOSITIONS:
                return end
        return start + 1 if self._kind(start) is Kind.PREPOSITION else None

    def _starts_noun_phrase(self, index: int) -> bool:
        kinds = (*_OPENERS, Kind.NOUN, Kind.PRONOUN, Kind.ADJECTIVE, Kind.ADVERB)
        return self._kind(index) in kinds and self._preposition_end(index) is None

    def _single(self) -> Phrase:
        word = self.words[self.at]
        end = self.at + 1
        if word.kind is Kind.VERB:
            is_particle = self._text(end) in PARTICLES and self._preposition_end(end) in (None, end + 1)
            if is_particle and (self.words[end].tag == "RP" or not self._starts_noun_phrase(end + 1)):
                end += 1
        elif word.text in SHADES and self._text(end) in COLOURS:
            return self._take(Kind.ADJECTIVE, end + 1, with_node=True)
        elif word.kind is Kind.OWNER:
            return self._take(Kind.PRONOUN, end, with_node=True)
        return self._take(word.kind, end, with_node=word.kind in (Kind.VERB, Kind.ADJECTIVE, Kind.PRONOUN))

    def _noun_phrase_end(self) -> int | None:
        """Just past the last noun of the run of determiners, adjectives and nouns that starts here."""
        index = self.at
        while self._kind(index) in _OPENERS:
            index += 1
        opened, end = index, None
        while index < len(self.words) and (index == opened or self._preposition_end(index) is None):
            word = self.words[index]
            if word.kind is Kind.NOUN:
                end = index + 1
            elif word.kind in _JOINERS:
                if not self._joins_modifiers(index):
                    break
                end = None
            elif word.kind not in (Kind.ADJECTIVE, Kind.ADVERB) or (word.kind is Kind.ADVERB and end):
                break
            index += 1
        if end is None and opened > self.at and self._text(opened - 1) not in ARTICLES:
            return opened if self._text(opened) == "of" else None  # "Both of", "two of".
        return end

    def _joins_modifiers(self, index: int) -> bool:
        """ "A green and yellow kite", but not "the kite is green and birds fly"."""
        if index == self.at:
            return False
        before = self.words[index - 1 - (self._kind(index - 1) is Kind.COMMA)]
        index += self._kind(index + 1) is Kind.CONJUNCTION
        describes = self._kind(index + 1) is Kind.ADJECTIVE or self._text(index + 1) in DESCRIBING | SHADES
        return describes and (before.kind is Kind.ADJECTIVE or before.text in DESCRIBING)

    def _noun_phrase(self) -> Phrase | None:
        end = self._noun_phrase_end()
        if end is None:
            return None
        words, self.at = self.words[self.at : end], end
        node = self._node(Kind.NOUN, words[-1:])
        _read_determiners(node, words)
        if words[0].kind is Kind.OWNER:
            self.graph.edges.append(Edge(node, "nmod:poss", self._node(Kind.PRONOUN, words[:1])))
        self._add_modifiers(node, [w for w in words[:-1] if w.kind in (Kind.NOUN, Kind.ADJECTIVE)])
        is_light = node.text in LIGHT_NOUNS or node.text in PORTIONS or node.word.kind in _OPENERS
        if (
            is_light
            and self._text(end) == "of"
            and not (node.lemma == "lot" and self._text(end - 2) == "parking")
        ):
            self.at += 1
            if inner := self._noun_phrase():
                self._quantify(inner, node)
                return inner
            self.at -= 1
        return Phrase(Kind.NOUN, node.text, node.word, node)

    def _add_modifiers(self, noun: Node, words: list[Word]) -> None:
        groups: list[list[Word]] = []
        for word in words:
            last = groups[-1][-1] if groups and groups[-1][-1].position == word.position - 1 else None
            is_shade = last and last.text in SHADES and word.text in COLOURS
            # "Snow covered", "grey haired".
            completes = (
                last and word.text.endswith("ed") and (last.kind is Kind.NOUN or word.text in _FEATURED)
            )
            if is_shade or (completes and word.kind is Kind.ADJECTIVE):
                groups[-1].append(word)
            else:
                groups.append([word])
        for group in groups:
            kind = group[-1].kind
            self.graph.edges.append(
                Edge(noun, "compound" if kind is Kind.NOUN else "amod", self._node(kind, group))
            )

    def _quantify(self, phrase: Phrase, light: Node) -> None:
        """Section 3.1.1: in "a lot of sheep" the sheep are the head."""
        noun = phrase.node
        assert noun
        noun.negated |= light.negated or light.text == "none"
        if light.word.kind is Kind.NUMBER or (light.text in PORTIONS and light.count and light.count > 1):
            noun.count = light.count
        elif light.text in ("pair", "couple") and noun.count is None:
            noun.count = 2
        elif light.text not in PORTIONS and noun.lemma in INVARIANT_PLURALS:
            noun.count = None
        light.kind = Kind.DETERMINER
        self.graph.edges = [
            edge._replace(head=noun) if edge.head is light else edge for edge in self.graph.edges
        ]
        self.graph.edges.append(Edge(noun, "det:qmod", light))


def _read_determiners(noun: Node, words: list[Word]) -> None:
    openers = [word.text for word in words if word.kind in _OPENERS]
    noun.determiner = " ".join(openers)
    noun.negated = "no" in openers
    numbers = [NUMBERS.get(text) or int(text) for text in openers if text in NUMBERS or _is_count(text)]
    is_plural = noun.lemma != noun.text
    several = noun.lemma in INVARIANT_PLURALS and any(text in QUANTIFIERS for text in openers)
    if numbers and (is_plural or openers[0] not in _SINGULAR or "dozen" in openers):
        noun.count = numbers[0] * (numbers[-1] if openers[-1] in ("dozen", "hundred") and numbers[1:] else 1)
    elif is_plural or (several and openers[0] not in _SINGULAR):
        noun.count = None
    first, hyphen, last = noun.text.partition("-")
    if hyphen and len(first) > 2 and can_be(first, "noun") and can_be(last, "noun"):  # "Boat-ramp".
        noun.text, noun.lemma = f"{first} {last}", f"{first} {lemma(last, 'noun')}"


def _is_count(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= 3 and int(text) > 0
