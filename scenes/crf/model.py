"""The learned parameters, and their files. See docs/models/scenes.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, get_args

import msgspec
import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

import parsing
from parsing.protocol import Parser, check_lengths
from scenegraph.errors import InputError
from scenes.crf.features import Paraphrase, Wording
from scenes.crf.loglinear import LogLinear
from scenes.crf.mixtures import Mixture
from scenes.language.nouns import Nouns, Objects
from scenes.language.tuples import Reading, read
from scenes.language.words import sentences_of

SHIPPED = Path(__file__).parent.parent / "weights"
Head = Literal["occurrence", "pose", "expression", "place", "offset", "depth", "facing", "side", "contact"]
HEADS: tuple[Head, ...] = get_args(Head)
Offset = tuple[int, int]


class _Text(msgspec.Struct):
    vocabulary: Mapping[str, int]
    nouns: Mapping[str, Objects]
    paraphrases: Mapping[str, Sequence[Paraphrase]]
    synonyms: Mapping[str, str]
    resting: Mapping[str, Sequence[Offset]]
    relations: Mapping[str, int]
    partners: Mapping[str, int]
    features: dict[Head, list[str]]


@dataclass(frozen=True, eq=False)
class SceneModel:
    vocabulary: Mapping[str, int]
    nouns: Nouns
    wording: Wording
    heads: Mapping[Head, LogLinear]
    places: Mixture  # Nine components for each depth in turn.
    offsets: Mixture
    # Where things were seen on and under scenery, by `resting_keys`. 24 components can't find a table's top.
    resting: Mapping[str, Sequence[Offset]]
    relations: Mapping[str, int]  # How many tuples with a layout each relation was learned from.
    partners: Mapping[str, int]  # The object that each most often relates a child to.

    def read(self, texts: Sequence[str], parser: Parser | None = None) -> list[Reading]:
        check_lengths(texts)
        stories = sentences_of(texts, self.vocabulary, parser or parsing.load())
        return [read(sentences, self.nouns) for sentences in stories]

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        features = {name: list(head.rows) for name, head in self.heads.items()}
        text = _Text(
            self.vocabulary,
            self.nouns.meanings,
            *self.wording,
            self.resting,
            self.relations,
            self.partners,
            features,
        )
        (folder / "scene.json").write_bytes(msgspec.json.encode(text))
        arrays: dict[str, np.ndarray] = {
            name: head.weights.astype(np.float16) for name, head in self.heads.items()
        }
        for name, mixture in (("places", self.places), ("offsets", self.offsets)):
            arrays[name] = np.stack([mixture.means, mixture.spreads])
        (folder / "scene.safetensors").write_bytes(save(arrays))

    @staticmethod
    def load(folder: Path | None = None) -> SceneModel:
        return _load(folder) if folder else shipped()


@cache
def shipped() -> SceneModel:
    return _load(SHIPPED)


def _load(folder: Path) -> SceneModel:
    try:
        text = msgspec.json.decode((folder / "scene.json").read_bytes(), type=_Text)
        arrays = {
            name: array.astype(np.float32) for name, array in load_file(folder / "scene.safetensors").items()
        }
        heads = {
            name: LogLinear({feature: row for row, feature in enumerate(text.features[name])}, arrays[name])
            for name in HEADS
        }
        places, offsets = Mixture(*arrays["places"]), Mixture(*arrays["offsets"])
    except (OSError, KeyError, msgspec.DecodeError, SafetensorError) as error:
        raise InputError(f"{folder} does not hold a scene model: {error}") from None
    wording = Wording(text.paraphrases, text.synonyms)
    return SceneModel(
        text.vocabulary,
        Nouns(text.nouns),
        wording,
        heads,
        places,
        offsets,
        text.resting,
        text.relations,
        text.partners,
    )
