"""The two output layers. They run in NumPy, so a project can refit them without PyTorch."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors.numpy import load_file, save

from parsing.neural.vocabulary import Floats

_WEIGHTS = "layers.safetensors"
_LABELS = "layers.json"


def softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


class Layer(NamedTuple):
    weights: Floats
    bias: Floats

    def probabilities(self, features: Floats) -> Floats:
        """One row for each row of features."""
        return softmax(features @ self.weights + self.bias)


class OutputLayers(NamedTuple):
    tags: Layer
    links: Layer
    templates: tuple[str, ...]  # Those of the link layer's columns. NO_LINK is first and DESCRIBED_AS second.

    def save(self, folder: Path) -> None:
        arrays = {
            f"{name}.{part}": np.ascontiguousarray(array)
            for name, layer in (("tags", self.tags), ("links", self.links))
            for part, array in layer._asdict().items()
        }
        (folder / _WEIGHTS).write_bytes(save(arrays))
        (folder / _LABELS).write_text(json.dumps({"templates": self.templates}), encoding="utf-8")

    @staticmethod
    def load(folder: Path) -> OutputLayers:
        arrays = load_file(folder / _WEIGHTS)
        tags, links = (Layer(arrays[f"{name}.weights"], arrays[f"{name}.bias"]) for name in ("tags", "links"))
        labels = json.loads((folder / _LABELS).read_bytes())
        return OutputLayers(tags, links, tuple(labels["templates"]))
