"""Which labels are likely to be other labels, misspelt or spelt another way."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scenegraph.lemmas import can_be

# Misspellings are looked for among this many of the commonest labels, and their corrections among fewer.
MOST_SUSPECTS = 5000
MOST_CORRECTIONS = 1000
SHORTEST_WORD = 4
# The dictionary has only nouns, verbs and adjectives.
_PREPOSITIONS = frozenset(
    """above across against along among and around atop behind below beneath beside between for from inside
    into off onto out over through toward towards under underneath upon with within without""".split()
)
LONG_WORD = 9  # From this length on, a label may be two slips away from its correction.
_WORD = re.compile(r"[^\W\d_]+")
_BRITISH = [
    ("grey", "gray"),
    (r"(?<=\w\w)our(?=ed\b|ful\b|\b)(?<!flour)", "or"),
    (r"(?<=\wt)re\b", "er"),
    ("tyre", "tire"),
    ("aeroplane", "airplane"),
]


class Proposal(NamedTuple):
    label: str
    target: str
    reason: str


def likely_duplicates(uses: dict[str, int], nouns: bool) -> list[Proposal]:
    """For labels of one kind, commonest first. Each proposal merges a label into a commoner one."""
    found: dict[str, Proposal] = {}
    for proposal in (*_variants(uses), *_misspellings(uses), *(_synonyms(uses) if nouns else ())):
        found.setdefault(proposal.label, proposal)
    return sorted(found.values(), key=lambda proposal: -uses[proposal.label])


def _variants(uses: dict[str, int]) -> Iterator[Proposal]:
    text = "\n".join(uses)  # One pass over all the labels is ten times faster than one for each.
    for british, american in _BRITISH:
        text = re.sub(british, american, text)
    commonest: dict[str, str] = {}
    for label, plain in zip(uses, re.sub(r"[ \-_'.]", "", text).split("\n"), strict=False):
        if (target := commonest.setdefault(plain or label, label)) != label:
            yield Proposal(label, target, "Another spelling")


def _misspellings(uses: dict[str, int]) -> Iterator[Proposal]:
    """A word in the dictionary is never a misspelling, or "house" would become "horse"."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import cdist

    labels = list(uses)[:MOST_SUSPECTS]
    if not labels:
        return
    slips = cdist(labels, labels[:MOST_CORRECTIONS], scorer=OSA.distance, score_cutoff=2, dtype="uint8")
    slips[slips == 0] = 3  # A label is not its own correction.
    for label, nearest, fewest in zip(labels, slips.argmin(1).tolist(), slips.min(1).tolist(), strict=True):
        target = labels[nearest]
        if (
            len(label) >= SHORTEST_WORD
            and fewest <= 1 + (len(label) >= LONG_WORD)
            and uses[target] > uses[label]
        ):
            unknown = {word for word in _WORD.findall(label) if not _is_word(word)}
            if any(len(word) > 2 for word in unknown) and not unknown <= set(_WORD.findall(target)):
                yield Proposal(label, target, "Misspelt")


def _is_word(word: str) -> bool:
    return word in _PREPOSITIONS or can_be(word, "noun") or can_be(word, "verb") or can_be(word, "adj")


def _synonyms(uses: dict[str, int]) -> Iterator[Proposal]:
    from scenegraph.thesaurus import SYNONYM, stand_ins

    for label in list(uses)[:MOST_CORRECTIONS]:
        alike = [
            other
            for other, fit in stand_ins(label).items()
            if fit == SYNONYM and uses.get(other, 0) > uses[label]
        ]
        if alike:
            yield Proposal(label, max(alike, key=uses.__getitem__), "May mean the same")
