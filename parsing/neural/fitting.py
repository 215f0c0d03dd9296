"""Fit the network to analysed sentences, and write it in the form that serves. Needs PyTorch."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, numpy_helper
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear

from parsing.neural import encoder
from parsing.neural.analysis import Analysis
from parsing.neural.batches import IGNORED, targets_of
from parsing.neural.layers import Layer, OutputLayers
from parsing.neural.network import STATE_WIDTH, VECTOR_WIDTH, Linkers, Network, Taggers
from parsing.neural.vocabulary import Vocabulary

BATCH_WORDS = 448
LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.05
_SMOOTHING = 0.02


@contextmanager
def flushing_denormals() -> Iterator[None]:
    """Unused words' moments decay to denormals, which are slow. The mode changes all of the thread's arithmetic."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


class Learner:
    """A new network and its optimiser."""

    def __init__(self, vocabulary: Vocabulary, templates: Sequence[str], rng: random.Random) -> None:
        torch.manual_seed(rng.getrandbits(32))
        self.network = Network(len(vocabulary.features), templates)
        self.optimizer = torch.optim.AdamW(
            self.network.parameters(), betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True
        )
        self._vocabulary = vocabulary
        self._numbers = {template: number for number, template in enumerate(templates)}

    def learn(self, analyses: Sequence[Analysis], first: float, last: float, rng: random.Random) -> None:
        """One pass, while the learning rate goes from the `first` share of its peak to the `last`."""
        torch.manual_seed(rng.getrandbits(32))
        batches = _batches(analyses, rng)
        self.network.train()
        for step, batch in enumerate(batches, start=1):
            share = first + (last - first) * step / len(batches)
            self.optimizer.param_groups[0]["lr"] = LEARNING_RATE * share
            self.optimizer.zero_grad()
            _loss(self.network, self._vocabulary, self._numbers, batch).backward()
            nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, foreach=True)
            self.optimizer.step()
        self.network.eval()


def _batches(analyses: Sequence[Analysis], rng: random.Random) -> list[list[Analysis]]:
    """Sentences of one length go together, so that none is padded."""
    by_length = defaultdict(list)
    for analysis in analyses:
        by_length[len(analysis.words)].append(analysis)
    batches = []
    for length, group in by_length.items():
        rng.shuffle(group)
        size = BATCH_WORDS // length
        batches += [group[start : start + size] for start in range(0, len(group), size)]
    rng.shuffle(batches)
    return [batch for batch in batches if len(batch) * len(batch[0].words) > BATCH_WORDS / 8]


def _loss(network: Network, vocabulary: Vocabulary, numbers: dict[str, int], batch: list[Analysis]) -> Tensor:
    inputs = map(torch.from_numpy, vocabulary.encode([analysis.words for analysis in batch]))
    tags, heads, links, verbs = map(torch.from_numpy, targets_of(batch, numbers))
    states, words = network.tagger(*inputs)
    pairs, verb_scores = network.linker(states, tags, heads)
    wanted = links != IGNORED
    link_scores = linear(pairs[wanted], network.link_weights(), network.link_bias)
    pointing = verbs >= 0
    total = (
        cross_entropy(
            network.tag_layer(words).flatten(0, 1),
            tags.flatten(),
            reduction="sum",
            label_smoothing=_SMOOTHING,
        )
        + cross_entropy(link_scores, links[wanted], reduction="sum")
        + cross_entropy(verb_scores[pointing], verbs[pointing], reduction="sum")
    )
    return total / BATCH_WORDS


def export(networks: Sequence[Network], templates: Sequence[str], folder: Path) -> None:
    """Write the networks as one wide network, whose scores are the means of theirs."""
    vectors, features = torch.zeros(1, 5, VECTOR_WIDTH), torch.zeros(1, 5, 3, dtype=torch.int64)
    taggers = Taggers(network.tagger for network in networks)
    _export(taggers, {"vectors": vectors, "features": features}, folder / encoder.TAGGER)
    inputs = {
        "states": torch.zeros(1, 5, len(networks) * STATE_WIDTH),
        "tags": torch.zeros(1, 5, dtype=torch.int64),
        "heads": torch.tensor([[0, 2, 4]]),
    }
    _export(Linkers(network.linker for network in networks), inputs, folder / encoder.LINKER)
    tags = _mean_layer([(network.tag_layer.weight, network.tag_layer.bias) for network in networks])
    links = _mean_layer([(network.link_weights(), network.link_bias) for network in networks])
    OutputLayers(tags, links, tuple(templates)).save(folder)


def _mean_layer(layers: Sequence[tuple[Tensor, Tensor]]) -> Layer:
    weights = torch.cat([weights.T for weights, _ in layers]) / len(layers)
    bias = torch.stack([bias for _, bias in layers]).mean(dim=0)
    return Layer(weights.detach().numpy(), bias.detach().numpy())


def _export(module: nn.Module, inputs: dict[str, Tensor], path: Path) -> None:
    axes = {name: {0: "sentences", 1: "heads" if name == "heads" else "words"} for name in inputs}
    torch.onnx.export(
        module.eval(),
        tuple(inputs.values()),
        str(path),
        input_names=list(inputs),
        dynamic_axes=axes,
        dynamo=False,
    )
    model = onnx.load(path)
    # Stored at half precision. The runtime widens them once, when it loads the file.
    for weights in model.graph.initializer:
        if weights.data_type == TensorProto.FLOAT:
            name = weights.name
            halved = numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(numpy_helper.from_array(halved, f"{name}.half"))
            model.graph.node.insert(
                0, onnx.helper.make_node("Cast", [weights.name], [name], to=TensorProto.FLOAT)
            )
    onnx.save(model, path)
