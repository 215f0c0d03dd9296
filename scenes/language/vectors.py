"""Word vectors, for training only: MiniLM's, as the neural parser ships them."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from parsing.neural.encoder import load_vocabulary
from parsing.neural.parser import SHIPPED


class WordVectors:
    def __init__(self) -> None:
        vocabulary = load_vocabulary(SHIPPED)
        self._tokenizer = vocabulary.tokenizer
        self._pieces = vocabulary.vectors - vocabulary.vectors.mean(axis=0, dtype=np.float32)

    def words(self) -> list[str]:
        """Those with a vector of their own."""
        return sorted(filter(str.isalpha, self._tokenizer.get_vocab()))

    def _directions(self, texts: Sequence[str]) -> NDArray[np.float32]:
        pieces = [self._tokenizer.encode(text, add_special_tokens=False).ids or [0] for text in texts]
        vectors = np.array([self._pieces[numbers].mean(axis=0) for numbers in pieces])
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def similarities(self, rows: Sequence[str], columns: Sequence[str]) -> NDArray[np.float32]:
        cosines: NDArray[np.float32] = self._directions(rows) @ self._directions(columns).T
        return cosines


word_vectors = cache(WordVectors)
