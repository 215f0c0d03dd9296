"""The diversity check of pass 1 (Schuster et al., section 2.3): sentence BLEU on the words that carry meaning."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from scenegraph.graph import Span
from scenegraph.labels import ARTICLES, COPULAS, tidy
from scenegraph.lemmas import PLURAL_ONLY, can_be, lemma

MAX_ORDER = 4

# Words that make a copy look different and say nothing about the picture.
FILLERS = frozenset(
    """again ah almost already also although always anyhow anyway anyways appear appears basically but cool
    even ever etc exists haha hello here hey hi hmm however indeed it just kinda like lol maybe much nice
    now oh ok okay once overall perhaps please present quite rather seem seemed seems seen shown so some
    somehow somewhat somewhere sorta still stuff such sure that then there therefore these thing this
    those though thus today tonight too uh um very visible well which who wow yeah yep yes yet""".split()
)
_SILENT = ARTICLES | COPULAS | FILLERS
_PICTURE = r"(?:image|photo|photograph|picture|pic|scene)"
_WORD_OR_FRAME = re.compile(
    rf"""\b(?P<frame>
        (?:i|we|you|one)\s+(?:can\s+)?(?:see|think|guess)
      | can\s+be\s+seen | as\s+well | right\s+(?:now|here|there) | of\s+course | at\s+the\s+moment
      | in\s+(?:the|this)\s+{_PICTURE} (?!\s+(?:frame|on|of|above|behind))
      | ^(?:(?:this|it)\s+is\s+)?(?:an?|the|this)?\s*{_PICTURE}\s+(?:of|shows)
    )\b | ['’](?:s|re)\b | (?P<word>\w+)""",
    re.IGNORECASE | re.VERBOSE,
)


class Wording:
    """A sentence as the check sees it."""

    def __init__(self, text: str) -> None:
        self.text = text
        found = [
            (_lemma(match["word"]), match.span()) for match in _WORD_OR_FRAME.finditer(text) if match["word"]
        ]
        self.words = tuple(word for word, _ in found if word)
        self.spans = [span for word, span in found if word]
        self.ngrams = ngrams(self.words)

    def spans_shared_with(self, other: Wording) -> list[Span]:
        return [span for word, span in zip(self.words, self.spans, strict=True) if word in other.words]


wording = lru_cache(maxsize=4096)(Wording)


@lru_cache(maxsize=50_000)
def _lemma(token: str) -> str | None:
    word = tidy(token)
    if word in _SILENT or (
        word.endswith("ly") and not any(can_be(word, part) for part in ("noun", "verb", "adj"))
    ):
        return None
    return word if word in PLURAL_ONLY else lemma(lemma(word, "noun"), "verb")


Ngrams = list[Counter[tuple[str, ...]]]


def ngrams(words: Sequence[str]) -> Ngrams:
    orders = range(1, min(MAX_ORDER, len(words)) + 1)
    return [Counter(zip(*(words[start:] for start in range(order)), strict=False)) for order in orders]


def sentence_bleu(candidate: Ngrams, reference: Ngrams) -> float:
    """BLEU from 0 to 1, with exponential smoothing and no order longer than the candidate."""
    if not candidate or not reference or candidate[0].keys().isdisjoint(reference[0]):
        return 0.0
    length = candidate[0].total()
    log_precision, smoothed = 0.0, 1.0
    for order, ours in enumerate(candidate):
        theirs = reference[order] if order < len(reference) else Counter()
        matches: float = sum(min(ours[ngram], theirs[ngram]) for ngram in ours.keys() & theirs.keys())
        if not matches:
            matches = smoothed = smoothed / 2
        log_precision += math.log(matches / (length - order))
    return math.exp(min(0.0, 1 - reference[0].total() / length) + log_precision / len(candidate))


class Closeness(NamedTuple):
    score: float
    nearest: str | None
    shared: list[Span]  # In the new sentence.
    shared_in_nearest: list[Span]


def closeness(text: str, earlier: Iterable[str]) -> Closeness:
    """How close a sentence is to the nearest of the earlier ones."""
    new = wording(text)
    score, nearest = max(
        ((sentence_bleu(new.ngrams, wording(old).ngrams), old) for old in earlier), default=(0.0, "")
    )
    if not score:
        return Closeness(0.0, None, [], [])
    return Closeness(
        score, nearest, new.spans_shared_with(wording(nearest)), wording(nearest).spans_shared_with(new)
    )
