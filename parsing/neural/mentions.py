"""The objects and relations of one sentence, with their labels spelt out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from parsing.lexicon import COLOURS, INVARIANT_PLURALS, LIGHT_NOUNS, NUMBERS, QUANTIFIERS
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
from parsing.neural.decoding import Reading
from parsing.neural.words import Sentence
from scenegraph.graph import Span
from scenegraph.lemmas import lemma
from scenegraph.plurals import is_plural

# Labels by `spelling_key`, for words that the training graphs spell another way: "t shirt", "lying".
Spellings = Mapping[str, str]

_WITHIN_PHRASE = frozenset({"and", ",", "very", "own", "same"})
_MULTIPLIERS = frozenset({"dozen", "hundred"})
_MAX_DIGITS = 3
_is_plural = lru_cache(maxsize=50_000)(is_plural)


def spelling_key(tag: int, words: str) -> str:
    return f"{tag} {words}"


@dataclass(slots=True, eq=False)
class Mention:
    name: str
    span: Span
    confidence: float
    opener: str  # The word before the name and its adjectives, which is usually a determiner.
    is_conjunct: bool  # Whether only "and" or a comma parts it from the object before.
    count: int | None
    attributes: list[str] = field(default_factory=list)
    modifiers: list[str] = field(default_factory=list)  # The attributes that come before the name.


class Statement(NamedTuple):
    subject: Mention
    predicate: str
    object: Mention
    confidence: float


def mentions_of(
    sentence: Sentence, reading: Reading, spellings: Spellings
) -> tuple[list[Mention], list[Statement]]:
    words, tags, links = reading.analysis

    def label(head: int) -> str:
        start = mention_start(tags, head)
        written = " ".join(words[start : head + 1])
        is_hyphenated = start < head and all(k in sentence.hyphenated for k in range(start, head))
        if is_hyphenated and tags[head] == ATTRIBUTE and words[head] not in COLOURS:  # "Man-made".
            return written.replace(" ", "-")
        return spellings.get(spelling_key(tags[head], written), written)

    mentions = {
        head: _mention(sentence, reading, head, label(head)) for head, tag in enumerate(tags) if tag == OBJECT
    }
    statements = []
    for link, confidence in zip(links, reading.link_confidences, strict=True):
        subject = mentions[link.source]
        if link.template == DESCRIBED_AS:
            _describe(subject, label(link.target), is_modifier=link.target < link.source)
            continue
        predicate = link.template
        if link.verb >= 0:
            verb = words[link.verb]
            base = spellings.get(spelling_key(OTHER, verb)) or lemma(verb, "verb")
            predicate = base + predicate.removeprefix(VERB)
        statements.append(Statement(subject, predicate, mentions[link.target], confidence))
    in_order = list(mentions.values())
    return in_order, _shared_with_namesakes(in_order, statements)


def _shared_with_namesakes(mentions: list[Mention], statements: list[Statement]) -> list[Statement]:
    """ "Has a blue stripe and a red stripe" has both. FACTUAL writes such a fact only once."""
    for first, second in pairwise(mentions):
        is_namesake = second.is_conjunct and first.name == second.name
        if is_namesake and not any(second in (said.subject, said.object) for said in statements):
            statements += [said._replace(object=second) for said in statements if said.object is first]
    return statements


def _mention(sentence: Sentence, reading: Reading, head: int, name: str) -> Mention:
    words, tags, _ = reading.analysis
    start = mention_start(tags, head)
    before = start - 1
    while before >= 0 and (tags[before] in (ATTRIBUTE, IN_ATTRIBUTE) or words[before] in _WITHIN_PHRASE):
        before -= 1
    opener = words[before] if before >= 0 and tags[before] == OTHER else ""
    count: int | None = 1
    if _is_plural(name):
        count = _number(opener)
    elif words[head] in INVARIANT_PLURALS and _counts_several(words[max(start - 3, 0) : start]):
        count = None
    span = sentence.spans[start][0], sentence.spans[head][1]
    conjunct = _follows_conjunction(reading.analysis, start)
    return Mention(name, span, round(reading.tag_confidences[head], 3), opener, conjunct, count)


def _counts_several(words: tuple[str, ...]) -> bool:
    return any(word in LIGHT_NOUNS or (word in QUANTIFIERS and word != "single") for word in words)


def _follows_conjunction(analysis: Analysis, start: int) -> bool:
    for position in reversed(range(1, start)):
        if analysis.tags[position - 1] == OBJECT:
            return analysis.words[position] in ("and", ",")
    return False


def _describe(mention: Mention, label: str, *, is_modifier: bool) -> None:
    number = _number(label) if is_modifier else None
    # "A 747 jet" is one jet, but "a dozen eggs" are twelve.
    if number and (mention.count != 1 or mention.opener not in ("a", "an")):
        mention.count = number
        return
    mention.attributes.append(label)
    if is_modifier:
        mention.modifiers.append(label)


@lru_cache(maxsize=10_000)
def _number(label: str) -> int | None:
    total = 0
    for word in label.split():
        value = int(word) if word.isdecimal() and len(word) <= _MAX_DIGITS else NUMBERS.get(word)
        if value is None:
            return None
        total = max(total, 1) * value if word in _MULTIPLIERS else total + value
    return total or None
