"""Each word's part of speech. spaCy learnt from full sentences, so its tags for captions need repair."""

from parsing.lexicon import COLOURS, NEGATIONS, NUMBERS, PREPOSITIONS, PRONOUNS, QUANTIFIERS
from parsing.semantic.graph import Kind, Word
from parsing.semantic.vocabulary import ACTIONS, ANIMATE, PURPOSES, SIDES, THINGS
from parsing.semantic.words import Sentence
from scenegraph.labels import ARTICLES, COPULAS
from scenegraph.lemmas import can_be, lemma

_CLOSED = {
    word: kind
    for kind, words in (
        (Kind.PREPOSITION, PREPOSITIONS),
        (Kind.PRONOUN, [*PRONOUNS, "i", "me", "we", "us", "you"]),
        (Kind.OWNER, ["his", "its", "their", "my", "our", "your", "whose"]),
        (Kind.NEGATION, NEGATIONS - {"without"}),
        (Kind.NUMBER, NUMBERS),
        (
            Kind.DETERMINER,
            [*ARTICLES, *QUANTIFIERS, "this", "these", "those", "each", "every", "all", "any", "no"],
        ),
        (Kind.AUXILIARY, [*COPULAS, "does", "do", "did"]),
        (Kind.CONJUNCTION, ["and", "or", "but", "plus"]),
        (Kind.COMMA, [","]),
        (Kind.RELATIVE, ["that", "which", "who"]),
        (Kind.SUBORDINATOR, ["while", "whilst", "as", "when", "where", "because", "then"]),
        (Kind.POSSESSIVE, ["'s", "'"]),
        (Kind.OTHER, ["there", "here"]),
        (Kind.ADJECTIVE, COLOURS),
    )
    for word in words
}
_OPEN = {"NN": Kind.NOUN, "JJ": Kind.ADJECTIVE, "VB": Kind.VERB, "RB": Kind.ADVERB, "CD": Kind.NUMBER}
_OPENERS = {Kind.DETERMINER, Kind.OWNER, Kind.NUMBER}
_BEFORE_NOUN = _OPENERS | {Kind.ADJECTIVE, Kind.PREPOSITION, Kind.POSSESSIVE}
_CONTENT = {Kind.NOUN, Kind.ADJECTIVE, Kind.VERB}
_TRUE_ADVERBS = ("just", "only", "still", "very", "well")
_EDGE = Word("", (0, 0), -1)


def assign_kinds(sentence: Sentence) -> None:
    for word in sentence:
        word.kind = _CLOSED.get(word.text) or _OPEN.get(word.tag[:2]) or _unusual(word)
    padded = [_EDGE, *sentence, _EDGE]
    has_verb = any(word.kind is Kind.AUXILIARY or word.text in ("has", "have") for word in sentence)
    for before, word, after in zip(padded, sentence, padded[2:], strict=False):
        if word.kind in _CONTENT:
            word.kind = _content_kind(before, word, after, has_verb)
            has_verb |= word.kind is Kind.VERB and not is_participle(word)
        else:
            word.kind = _function_kind(before, word, after)
    for before, word, after in zip(padded, sentence, padded[2:], strict=False):
        if _is_stranded_noun(before, word, after):
            word.kind = Kind.NOUN


def is_participle(verb: Word) -> bool:
    return verb.text.endswith(("ing", "ed")) or verb.tag == "VBN"


def _unusual(word: Word) -> Kind:
    if word.tag == "MD":
        return Kind.AUXILIARY
    if word.tag == "IN" and not can_be(word.text, "noun") and word.dependency == "prep":
        return Kind.PREPOSITION
    return Kind.ADVERB if word.tag in ("RP", "WRB", "PDT") else Kind.NOUN


def _function_kind(before: Word, word: Word, after: Word) -> Kind:
    match word.text:
        case "her" if after.kind in (Kind.NOUN, Kind.ADJECTIVE, Kind.NUMBER) or after.text in THINGS | SIDES:
            return Kind.OWNER
        case "'s" if before.text == "it" and after.kind in (Kind.NOUN, Kind.ADJECTIVE):
            before.kind = Kind.OWNER  # "It's tail".
            return Kind.DETERMINER
        case "'s" if before.kind in (Kind.PRONOUN, Kind.RELATIVE, Kind.OTHER):
            return Kind.AUXILIARY
        case "that" if before.kind not in (Kind.NOUN, Kind.COMMA):
            return Kind.DETERMINER
        case "to" if word.tag == "TO" and can_be(after.text, "verb") and not _is_place(before, after):
            after.kind, after.tag = Kind.VERB, "VB"
            return Kind.INFINITIVE
        case "can" if before.kind in _BEFORE_NOUN or after.kind not in (Kind.AUXILIARY, Kind.VERB):
            return Kind.NOUN
        case "back" | "front" | "top" | "left" | "right" | "inside" | "outside" if before.kind in _OPENERS:
            return Kind.NOUN
    if word.kind is Kind.NUMBER and before.kind is Kind.NOUN and after.kind is Kind.PREPOSITION:
        return Kind.ADVERB if after.text != "of" else word.kind  # "The number 13 on it" counts nothing.
    if word.kind is Kind.ADVERB and word.text != "next" and not word.text.endswith("ly"):
        if can_be(word.text, "adj") and after.kind in _CONTENT and word.text not in _TRUE_ADVERBS:
            return Kind.ADJECTIVE
        if can_be(word.text, "noun") and (before is _EDGE or before.kind in _BEFORE_NOUN):
            return Kind.NOUN
    return word.kind


def _is_place(before: Word, after: Word) -> bool:
    return before.text in ("next", "close", "attached") or after.text in THINGS


def _content_kind(before: Word, word: Word, after: Word, has_verb: bool) -> Kind:
    verb = lemma(word.text, "verb")
    if word.text in ("has", "have", "had"):
        word.tag = "VBZ"
        return Kind.AUXILIARY if after.text == "been" else Kind.VERB
    if not can_be(word.text, "verb"):
        return Kind.NOUN if word.kind is Kind.VERB and not is_participle(word) else word.kind
    if word.text in COLOURS or before.kind is Kind.INFINITIVE:
        return word.kind
    if verb != word.text and word.text.endswith("ing"):
        return _ing_kind(before, word, after)
    if (
        verb != word.text
        and not word.text.endswith("s")
        and (word.kind is Kind.VERB or word.text.endswith("ed"))
    ):
        return _past_kind(before, word, after)
    if before is _EDGE or before.kind in _BEFORE_NOUN:
        return Kind.NOUN if word.kind is Kind.VERB else word.kind
    if before.kind is Kind.AUXILIARY and word.kind is Kind.VERB and can_be(word.text, "adj"):
        return Kind.ADJECTIVE
    if before.kind in (Kind.PRONOUN, Kind.RELATIVE) and word.kind is not Kind.ADJECTIVE:
        return Kind.VERB
    if before.kind is Kind.NOUN and not has_verb and after.text != "of":
        subject = lemma(before.text, "noun")
        agrees = word.text.endswith("s") != (subject != before.text)
        # "Mike and Jenny play", "a baby sleeps".
        acts = verb in ACTIONS and (subject in ANIMATE or (agrees and after is not _EDGE))
        if after.kind in _OPENERS or acts:
            return Kind.VERB
        if agrees and after.kind in (Kind.NOUN, Kind.ADJECTIVE) and word.text.endswith("s"):
            return Kind.VERB
    if word.kind is Kind.VERB and can_be(word.text, "noun") and after.kind not in _OPENERS:
        bare = before.kind is Kind.NOUN and verb == word.text and lemma(before.text, "noun") == before.text
        is_thing = word.text in THINGS or verb in THINGS or before.kind is Kind.VERB
        if is_thing or (verb not in ACTIONS and (bare or after is _EDGE or after.kind is Kind.AUXILIARY)):
            return Kind.NOUN
    return word.kind


def _ing_kind(before: Word, word: Word, after: Word) -> Kind:
    noun_follows = after.kind in (Kind.NOUN, Kind.ADJECTIVE) or after.text in THINGS
    if word.text in THINGS and after.kind not in _OPENERS and lemma(before.text, "noun") not in ANIMATE:
        return Kind.NOUN
    if before is _EDGE or (before.kind in _BEFORE_NOUN and before.text not in ("for", "after", "before")):
        if noun_follows:
            return Kind.NOUN if word.text in PURPOSES or word.tag == "NN" else Kind.ADJECTIVE
        follows_noun = before.kind is Kind.ADJECTIVE and lemma(word.text, "verb") in ACTIONS
        is_verb = before is _EDGE or before.kind is Kind.PREPOSITION or after.kind in _OPENERS or follows_noun
        return Kind.VERB if is_verb else Kind.NOUN
    if before.text in ("wearing", "has", "holding") and noun_follows:
        return Kind.NOUN
    if word.text in PURPOSES and noun_follows and lemma(before.text, "noun") not in ANIMATE:
        return Kind.NOUN if before.kind is not Kind.AUXILIARY else Kind.VERB
    return Kind.VERB


def _past_kind(before: Word, word: Word, after: Word) -> Kind:
    opens_phrase = before is _EDGE or before.kind in _BEFORE_NOUN
    if after.kind in (Kind.NOUN, Kind.ADJECTIVE) or after.text in THINGS:
        follows_thing = before.kind is Kind.NOUN and lemma(before.text, "noun") not in ANIMATE
        if opens_phrase or before.kind is Kind.VERB or follows_thing or word.dependency == "amod":
            return Kind.ADJECTIVE
    if before.kind in _OPENERS:
        return Kind.ADJECTIVE
    return Kind.VERB


def _is_stranded_noun(before: Word, word: Word, after: Word) -> bool:
    """ "An orange on a plate", "a man in black": an adjective with no noun to describe is the noun."""
    if word.kind is not Kind.ADJECTIVE or after.kind in (
        Kind.NOUN,
        Kind.ADJECTIVE,
        Kind.CONJUNCTION,
        Kind.COMMA,
    ):
        return False
    opened = before.kind in _BEFORE_NOUN - {Kind.ADJECTIVE} or before is _EDGE
    if before.kind is Kind.ADJECTIVE or before.kind is Kind.NOUN:
        opened = word.text not in COLOURS and can_be(word.text, "noun") and after.kind is not Kind.PREPOSITION
    return opened and word.text not in ("next", "close", "full")
