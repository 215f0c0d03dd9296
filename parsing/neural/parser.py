"""The default parser: a small network that tags words and links them. See docs/models/neural.md."""

import filecmp
import shutil
from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path

from safetensors import SafetensorError

from parsing.examples import Example
from parsing.neural.adaptation import Progress, adapt_layers
from parsing.neural.decoding import read
from parsing.neural.discourse import Discourse
from parsing.neural.encoder import LINKER, Encoder
from parsing.neural.layers import OutputLayers
from parsing.neural.mentions import mentions_of
from parsing.neural.words import split_sentences
from parsing.protocol import check_lengths
from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph

SHIPPED = Path(__file__).parent.parent / "weights" / "neural"
_TEXTS_AT_ONCE = 4096


@cache
def _shipped_encoder() -> Encoder:
    """Every parser that was retrained on it shares this one copy in memory."""
    return Encoder(SHIPPED)


class NeuralParser:
    """Immutable, so threads can share one."""

    def __init__(self, encoder: Encoder, layers: OutputLayers) -> None:
        self._encoder = encoder
        self._layers = layers

    @classmethod
    def load(cls, folder: Path | None = None) -> NeuralParser:
        """The shipped parser, a rebuilt one, or one that `save` wrote."""
        folder = folder or SHIPPED
        try:
            is_shipped = filecmp.cmp(folder / LINKER, SHIPPED / LINKER, shallow=False)
            return cls(_shipped_encoder() if is_shipped else Encoder(folder), OutputLayers.load(folder))
        except (OSError, ValueError, SafetensorError) as error:
            raise InputError(f"{folder} does not hold a neural parser: {error}") from None

    def save(self, folder: Path) -> None:
        """Write the whole network, so that it still opens after an upgrade that ships another."""
        shutil.copytree(self._encoder.folder, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
        self._layers.save(folder)

    def adapt(
        self, examples: Sequence[Example], seed: int = 0, progress: Progress = lambda done, total: None
    ) -> NeuralParser:
        """A new parser that follows the examples' labelling habits. `progress` may raise, to cancel."""
        return NeuralParser(
            self._encoder, adapt_layers(self._encoder, self._layers, examples, seed, progress)
        )

    def parse(self, texts: Sequence[str]) -> list[SceneGraph]:
        check_lengths(texts)
        starts = range(0, len(texts), _TEXTS_AT_ONCE)
        return [graph for start in starts for graph in self._parse(texts[start : start + _TEXTS_AT_ONCE])]

    def _parse(self, texts: Sequence[str]) -> list[SceneGraph]:
        vocabulary = self._encoder.vocabulary
        split = [
            [s for s in split_sentences(text, vocabulary.correct) if vocabulary.is_english(s.words)]
            for text in texts
        ]
        readings = iter(read(self._encoder, self._layers, list(chain.from_iterable(split))))
        graphs = []
        for text, sentences in zip(texts, split, strict=True):
            discourse = Discourse(text)
            for sentence in sentences:
                discourse.add(*mentions_of(sentence, next(readings), self._encoder.spellings))
            graphs.append(discourse.graph())
        return graphs
