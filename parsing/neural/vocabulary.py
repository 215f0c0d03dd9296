"""Turn words into the network's inputs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from scenegraph.lemmas import can_be

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

VECTOR_SCALE = 32  # Piece vectors have unit variance, and are stored as bytes in steps of 1/32.
_PIECES = 3  # A rare word is known by its first two pieces and its last.
_MIN_COUNT = 4
_CORRECTABLE = range(5, 20)  # Letters. A shorter word is one slip away from too many others.


def _pair(before: str, word: str) -> str:
    return f"{before} {word}"


def _ending(word: str) -> str:
    return f"-{word[-3:]}"


def in_dictionary(word: str) -> bool:
    return can_be(word, "noun") or can_be(word, "verb") or can_be(word, "adj")


def _unslipped(word: str) -> Iterator[str]:
    """Undo a swap, a lost letter, a doubled letter or a wrong vowel. Any other edit would too often spoil
    a real word that the dictionary lacks: "parka" is not "park"."""
    for cut in range(1, len(word)):
        before, letter, after = word[:cut], word[cut], word[cut + 1 :]
        yield before[:-1] + letter + before[-1] + after
        yield from (before + lost + letter + after for lost in ascii_lowercase)
        if letter == before[-1]:
            yield before + after
        if letter in "aeiou" and after:
            yield from (before + vowel + after for vowel in "aeiou")


def frequent_features(sentences: Iterable[Sequence[str]]) -> list[str]:
    """The words, endings and word pairs that occur often enough to learn a vector each."""
    counts = Counter(
        feature
        for words in sentences
        for before, word in pairwise(("", *words))
        for feature in (word, _ending(word), _pair(before, word))
    )
    return [feature for feature, count in counts.most_common() if count >= _MIN_COUNT]


class Vocabulary:
    """A word is the mean of MiniLM's vectors for its pieces, and three features. Feature 0 is unknown."""

    def __init__(self, tokenizer: Tokenizer, vectors: NDArray[np.int8], features: Sequence[str]) -> None:
        self.tokenizer = tokenizer
        self.vectors = vectors
        self.features = {feature: number for number, feature in enumerate(features, start=1)}
        self.correct = lru_cache(maxsize=50_000)(self._correct)
        self._numbers = lru_cache(maxsize=50_000)(self._look_up)

    def is_english(self, words: Sequence[str]) -> bool:
        """Whether the network has anything to go on. A word or two that it lacks may well be a rare name."""
        lettered = [word for word in words if word[0].isalpha()]
        known = sum(word in self.features or in_dictionary(word) for word in lettered)
        return 3 * known > len(lettered) or 0 < len(lettered) <= 2

    def _is_known(self, word: str) -> bool:
        return in_dictionary(word) or self.tokenizer.token_to_id(word) is not None

    def _correct(self, word: str) -> str:
        """The commonest word one slip away from a word that no dictionary has: "chiar" is "chair"."""
        if (
            len(word) not in _CORRECTABLE
            or not word.isascii()
            or word in self.features
            or self._is_known(word)
        ):
            return word
        if word.endswith("s") and self._is_known(word[:-1]):
            return word
        meant = [other for other in _unslipped(word) if other in self.features and self._is_known(other)]
        return min(meant, key=self.features.__getitem__, default=word)

    def _look_up(self, word: str) -> tuple[int, ...]:
        pieces = self.tokenizer.encode(word, add_special_tokens=False).ids or [0]
        chosen = pieces[0], pieces[len(pieces) > 2], pieces[-1]
        return *chosen, self.features.get(word, 0), self.features.get(_ending(word), 0)

    def encode(self, sentences: Sequence[Sequence[str]]) -> tuple[Floats, Integers]:
        """Vectors and feature numbers, by sentence and word. The sentences have one length."""
        numbers = np.array(
            [
                (*self._numbers(word), self.features.get(_pair(before, word), 0))
                for words in sentences
                for before, word in pairwise(("", *words))
            ],
            dtype=np.int64,
        ).reshape(len(sentences), -1, _PIECES + 3)
        vectors = self.vectors[numbers[..., :_PIECES]].sum(axis=2, dtype=np.int16).astype(np.float32)
        vectors /= _PIECES * VECTOR_SCALE
        return vectors, numbers[..., _PIECES:]
