"""A story's sentences: their words, spelt right, and the parser's graph of each."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from parsing.lexicon import NEGATIONS, NUMBERS, PREPOSITIONS, PRONOUNS
from parsing.neural.names import NAMES
from parsing.protocol import Parser
from scenegraph.labels import ARTICLES, COPULAS, tidy
from scenegraph.lemmas import can_be

POSSESSIVE = "'s"
OWNERS = frozenset({"his", "her", "its", "their"})
DETERMINERS = ARTICLES | {
    "some",
    "another",
    "any",
    "no",
    "this",
    "these",
    "those",
    "my",
    "your",
    "our",
    "many",
}
AUXILIARIES = COPULAS | {"do", "does", "did", "has", "have", "had", "will", "can", "could", "would", "might"}
CONJUNCTIONS = frozenset("because while but when so as if since although though until then whilst".split())
RELATIVES = frozenset({"who", "that", "which"})
# These add nothing that can be drawn.
FILLERS = frozenset(
    """very really too also just both all there here today now quite still again only even either anymore
    do does did can could lot""".split()
)
FUNCTION_WORDS = frozenset(
    {"and", "or", ",", POSSESSIVE, "each", "other", "together", "away", "out", "next", "what", "where", "how"}
).union(
    DETERMINERS, AUXILIARIES, CONJUNCTIONS, RELATIVES, FILLERS, PREPOSITIONS, PRONOUNS, NEGATIONS, NUMBERS
)

_SENTENCE_END = re.compile(r"(?<!\bmr)(?<!\bmrs)[.!?;\n]+")
_WORD = re.compile(r"'s\b|[^\W_]+|,")
_PLAINER = {
    re.compile(r"\b(?:can ?'?t|cannot)\b"): "can not",
    re.compile(r"\bwon ?'?t\b"): "will not",
    re.compile(r"\b(is|are|was|were|do|does|did|has|have|had|could|would|should) ?n ?'?t\b"): r"\1 not",
    re.compile(r"\b(he|she|it|there|that|who) ?'s\b"): r"\1 is",
    re.compile(r"'re\b"): " are",
    re.compile(r"'ll\b"): " will",
    re.compile("&"): " and ",
    re.compile(r"\b(?:pair|lots?|bunch|piece|slice|couple) of\b"): "",
    re.compile(r"\bno longer\b"): "not",
    re.compile(r"\b(?:instead of|rather than)\b"): "but not",
    re.compile(r"\b(?:nobody|no one)(?= (?:wears|holds|has|is \w+ing)\b)"): "neither children",
    re.compile(r" in (?:(?:one|(?:the|his|her) other) hand\b|the other(?! \w))"): "",
}
# Writers of stories have used a word this often only if they meant it.
_ESTABLISHED = 20
# "Siting" is a word, but "sitting" is so many times likelier.
_FAR_COMMONER = 50


class Link(NamedTuple):
    """Two words, by position, that the parser relates."""

    subject: int
    object: int


class Sentence(NamedTuple):
    words: tuple[str, ...]
    heads: frozenset[int]  # The last word of each object's name.
    links: frozenset[Link]


def split(text: str) -> list[list[str]]:
    text = "\n".join(map(tidy, text.splitlines()))
    for pattern, expansion in _PLAINER.items():
        text = pattern.sub(expansion, text)
    return [words for sentence in _SENTENCE_END.split(text) if (words := _WORD.findall(sentence))]


def in_dictionary(word: str) -> bool:
    if word in FUNCTION_WORDS or word in NAMES or word.endswith("ly"):
        return True
    return can_be(word, "noun") or can_be(word, "verb") or can_be(word, "adj")


def learn_vocabulary(texts: Iterable[str]) -> dict[str, int]:
    """How often each well-spelt word is used."""
    counts = Counter(word for text in texts for words in split(text) for word in words)
    return {
        word: count for word, count in counts.most_common() if count >= _ESTABLISHED or in_dictionary(word)
    }


def correct(word: str, vocabulary: Mapping[str, int], previous: str = "") -> str:
    """The commonest word of stories that is a slip away from a word that no dictionary has."""
    if not 3 <= len(word) <= 20 or not word.isalpha() or word in FUNCTION_WORDS:
        return word
    if word.endswith("ing"):
        doubled = word[:-3] + word[-4:]
        if vocabulary.get(doubled, 0) > _FAR_COMMONER * vocabulary.get(word, 1):
            return doubled
    if word in vocabulary or in_dictionary(word):
        return word
    from rapidfuzz import distance, process

    most = 1 if len(word) < 6 else 2
    near = process.extract(word, list(vocabulary), scorer=distance.OSA.distance, score_cutoff=most, limit=20)
    meant = [
        (slips, previous in ARTICLES and other in FUNCTION_WORDS, -vocabulary[other], other)
        for other, slips, _ in near
        if other.startswith(word[: 1 if slips == 1 or len(word) >= 8 else 4])
    ]
    return min(meant)[-1] if meant else word


def _spelt(words: Sequence[str], vocabulary: Mapping[str, int]) -> tuple[str, ...]:
    return tuple(accumulate(words, lambda last, word: correct(word, vocabulary, last), initial=""))[1:]


def sentences_of(texts: Sequence[str], vocabulary: Mapping[str, int], parser: Parser) -> list[list[Sentence]]:
    spelt = [[_spelt(words, vocabulary) for words in split(text)] for text in texts]
    distinct = list(dict.fromkeys(words for sentences in spelt for words in sentences))
    # A parser drops what is denied, and a scene must know what to avoid. So it reads each denial as a claim.
    claims = [
        ["" if word == "not" else word.title() if word in NAMES else word for word in words]
        for words in distinct
    ]
    parsed = {}
    for words, claim, graph in zip(
        distinct, claims, parser.parse([" ".join(c) for c in claims]), strict=True
    ):
        ends = {end - 1: at for at, end in enumerate(accumulate(len(word) + 1 for word in claim))}
        heads = [ends.get(thing.span[1], -1) if thing.span else -1 for thing in graph.objects]
        links = frozenset(
            Link(heads[relation.subject], heads[relation.object]) for relation in graph.relations
        )
        parsed[words] = Sentence(words, frozenset(heads) - {-1}, links)
    return [[parsed[words] for words in sentences] for sentences in spelt]
