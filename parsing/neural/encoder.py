"""The trained network up to its output layers, run by ONNX Runtime on one thread."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from parsing.neural.vocabulary import Floats, Integers, Vocabulary

TAGGER = "tagger.onnx"
LINKER = "linker.onnx"
TOKENIZER = "tokenizer.json"
VECTORS = "vectors.npy"
FEATURES = "features.json"
SPELLINGS = "spellings.json"


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for every shape of input.
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def load_vocabulary(folder: Path) -> Vocabulary:
    return Vocabulary(
        Tokenizer.from_file(str(folder / TOKENIZER)),
        np.load(folder / VECTORS),
        json.loads((folder / FEATURES).read_bytes()),
    )


class Encoder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.vocabulary = load_vocabulary(folder)
        self.spellings: dict[str, str] = json.loads((folder / SPELLINGS).read_bytes())
        self._tagger = _session(folder / TAGGER)
        self._linker = _session(folder / LINKER)

    def read(self, sentences: Sequence[Sequence[str]]) -> tuple[Floats, Floats]:
        """Each word's state, and its features for the tag layer. The sentences have one length."""
        vectors, features = self.vocabulary.encode(sentences)
        states, words = self._tagger.run(None, {"vectors": vectors, "features": features})
        return states, words

    def pair_up(self, states: Floats, tags: Integers, heads: Integers) -> tuple[Floats, Floats]:
        """For each pair of heads, its features for the link layer, and each word's score as its verb."""
        pairs, verbs = self._linker.run(None, {"states": states, "tags": tags, "heads": heads})
        return pairs, verbs
