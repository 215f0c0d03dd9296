"""Learn which words the training graphs reliably spell another way."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from parsing.lexicon import NUMBERS, PRONOUNS
from parsing.neural.alignment import Alignment
from parsing.neural.analysis import OTHER
from parsing.neural.mentions import spelling_key
from scenegraph.lemmas import lemma

_MIN_COUNT = 3  # Once is enough when only spaces and hyphens differ.


def learn_spellings(alignments: Iterable[Alignment]) -> dict[str, str]:
    labels: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for alignment in alignments:
        for tag, words, label in alignment.spellings:
            labels[tag, words][label] += 1
    spellings = {}
    for (tag, words), counts in sorted(labels.items()):
        label, count = counts.most_common(1)[0]
        if (
            words in NUMBERS
            or words in PRONOUNS
            or label == (lemma(words, "verb") if tag == OTHER else words)
        ):
            continue
        same_letters = words.replace(" ", "") == label.replace(" ", "").replace("-", "")
        if count > counts.total() / 2 and (count >= _MIN_COUNT or same_letters):
            spellings[spelling_key(tag, words)] = label
    return spellings
