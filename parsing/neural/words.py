"""Split a text into sentences of lower-case words, remembering where each word stood."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from scenegraph.graph import Span
from scenegraph.labels import tidy

# Linking costs the cube of a sentence's length, so a longer one is read in parts.
MAX_WORDS = 60

_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_TOKEN = re.compile(
    rf"""(?:[a-z]\.){{2,}} | (?:mr|mrs|ms|dr|st|mt)\. | \d+(?:[.,:/]\d+)+ | \bw/(?!{_LETTER}{{2}})
    | [a-z]{{2,6}}(?=n['’]t\b) | n['’]t\b | ['’](?:s|re|ve|m|ll)\b | {_LETTER}+
    | (?<=s)['’](?=\s) | [,:&/()] | (?<=\s)[-–—]+(?=\s) | — | ["“”] | `` | '' | [.!?;\n]""",
    re.VERBOSE | re.IGNORECASE,
)
_SAME_AS = {"&": "and", "w/": "with", "n't": "not", "'": "'s", "'re": "are", "cannot": "not"}
_SAME_AS |= dict.fromkeys(["“", "”", "``", "''"], '"') | dict.fromkeys(["-", "--", "–", "—"], ",")
_ENDS = frozenset(".!?;\n")
_PAUSES = frozenset({",", "and", "while"})


class Sentence(NamedTuple):
    words: tuple[str, ...]
    spans: tuple[Span, ...] = ()
    hyphenated: tuple[int, ...] = ()  # The positions of the words that a hyphen joins to the next.


def _sentence(text: str, words: list[str], spans: list[Span]) -> Sentence:
    hyphenated = [i for i in range(len(spans) - 1) if text[spans[i][1] : spans[i + 1][0]] == "-"]
    return Sentence(tuple(words), tuple(spans), tuple(hyphenated))


def split_sentences(text: str, correct: Callable[[str], str] = str) -> Iterator[Sentence]:
    """Hyphens, emoji and the marks that end a sentence are not words. A capital protects a name from
    `correct`."""
    words: list[str] = []
    spans: list[Span] = []
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token in _ENDS:
            if words:
                yield _sentence(text, words, spans)
                words, spans = [], []
            continue
        if len(words) == MAX_WORDS:
            cut = max((i for i in range(MAX_WORDS // 2, MAX_WORDS) if words[i] in _PAUSES), default=MAX_WORDS)
            yield _sentence(text, words[:cut], spans[:cut])
            del words[:cut], spans[:cut]
        word = token.lower() if token.isascii() else tidy(token)
        words.append(_SAME_AS.get(word) or (word if token.istitle() else correct(word)))
        spans.append(match.span())
    if words:
        yield _sentence(text, words, spans)


def words_of(text: str) -> tuple[str, ...]:
    return tuple(word for sentence in split_sentences(text) for word in sentence.words)
