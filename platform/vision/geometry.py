"""How the boxes of two related things lie, given what they are.

Johnson et al. fit a Gaussian mixture to each relation. This is one small network for all of them, so
that rare triples borrow from common ones. It is trained to tell real pairs of boxes from chance ones,
which makes its output the log of how much likelier than chance a layout is.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from safetensors import safe_open
from safetensors.numpy import save_file

from scenegraph import thesaurus
from vision.crf import Floats

FILE_NAME = "geometry.safetensors"
FEATURES = 14
UNKNOWN = 0  # The row of `words` for a label that the model has not met.


@dataclass(frozen=True)
class Geometry:
    # The row in weights["words"] of each "subject:man", "family:on", "verb:sit" and "object:horse".
    vocabulary: Mapping[str, int]
    weights: Mapping[str, Floats]

    def log_odds(
        self, subject: str, predicate: str, target: str, subject_boxes: ArrayLike, target_boxes: ArrayLike
    ) -> Floats:
        """Labels are canonical. Boxes are [..., 4] in any one unit, and broadcast against each other."""
        if thesaurus.sense(predicate).reversed:
            subject_boxes, target_boxes = target_boxes, subject_boxes
        features = layout(subject_boxes, target_boxes)
        rows = [self._row(term) for term in terms(subject, predicate, target)]
        scores = self.layers(features.reshape(-1, FEATURES), self.weights["words"][rows].sum(axis=0))[-1]
        return scores.reshape(features.shape[:-1])

    def layers(self, features: Floats, words: Floats) -> tuple[Floats, Floats, Floats]:
        first = np.maximum(features @ self.weights["first"] + words, 0)
        second = np.maximum(first @ self.weights["second"] + self.weights["second_bias"], 0)
        return first, second, second @ self.weights["last"] + self.weights["last_bias"]

    def _row(self, term: str) -> int:
        role, _, label = term.partition(":")
        if term not in self.vocabulary and role in ("subject", "object"):
            fits = thesaurus.stand_ins(label)
            known = [other for other in sorted(fits) if f"{role}:{other}" in self.vocabulary]
            term = f"{role}:{max(known, key=fits.__getitem__, default=label)}"
        return self.vocabulary.get(term, UNKNOWN)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        save_file(dict(self.weights), folder / FILE_NAME, {"vocabulary": json.dumps(self.vocabulary)})

    @staticmethod
    def load(folder: Path) -> Geometry:
        with safe_open(folder / FILE_NAME, "numpy") as file:
            names = file.keys()
            weights = {name: file.get_tensor(name) for name in names}
            return Geometry(json.loads(file.metadata()["vocabulary"]), weights)


@cache
def shipped() -> Geometry:
    """The model learned from Visual Genome. Its card is docs/models/geometry.md."""
    return Geometry.load(Path(__file__).with_name("weights"))


def terms(subject: str, predicate: str, target: str) -> Sequence[str]:
    """A triple as the network reads it. "A under B" is read as "B above A"."""
    verb, family, is_reversed = thesaurus.sense(predicate)
    if is_reversed:
        subject, target = target, subject
    return f"subject:{subject}", f"family:{family}", f"verb:{verb}", f"object:{target}"


def layout(first: ArrayLike, second: ArrayLike) -> Floats:
    """Where one box lies against another, whatever the photo's size."""
    a, b = np.broadcast_arrays(np.asarray(first, np.float32), np.asarray(second, np.float32))
    size_a, size_b = np.maximum(a[..., 2:], 1e-4), np.maximum(b[..., 2:], 1e-4)
    start = a[..., :2] - b[..., :2]
    end = start + size_a - size_b
    shared = np.maximum(np.minimum(start + size_a, size_b) - np.maximum(start, 0), 0)
    of_a, of_b = shared / size_a, shared / size_b
    reach = (size_a + size_b) / 2
    parts = [
        np.arcsinh(start / reach),
        np.arcsinh(end / reach),
        np.arcsinh((start + end) / (2 * np.maximum(size_a, size_b))) * 2,
        np.log(size_a / size_b) / 2,
        of_a * 2 - 1,
        of_b * 2 - 1,
        of_a.prod(axis=-1, keepdims=True) * 2 - 1,
        of_b.prod(axis=-1, keepdims=True) * 2 - 1,
    ]
    return np.concatenate(parts, axis=-1)
