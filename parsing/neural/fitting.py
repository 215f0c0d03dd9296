"""Fit the network to analysed sentences, and write it in the form that serves. Needs PyTorch."""

import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, numpy_helper
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear

from parsing.neural.analysis import Analysis
from parsing.neural.batches import IGNORED, targets_of
from parsing.neural.layers import Layer, OutputLayers
from parsing.neural.network import STATE_WIDTH, VECTOR_WIDTH, Network
from parsing.neural.vocabulary import Vocabulary

BATCH_WORDS = 448
LEARNING_RATE = 3e-3
WEIGHT_DECAY = 0.05
_WARM_UP = 0.03
_SMOOTHING = 0.02


def fit(
    network: Network,
    vocabulary: Vocabulary,
    templates: Sequence[str],
    draw_epoch: Callable[[int], Sequence[Analysis]],
    epochs: int,
    rng: random.Random,
    progress: Callable[[int, int], None],
) -> None:
    numbers = {template: number for number, template in enumerate(templates)}
    optimizer = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True
    )
    for epoch in range(epochs):
        batches = _batches(draw_epoch(epoch), rng)
        network.train()
        for step, batch in enumerate(batches, start=1):
            done = (epoch + step / len(batches)) / epochs
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(done / _WARM_UP, 1 - done)
            with torch.autocast("cpu", torch.bfloat16):
                loss = _loss(network, vocabulary, numbers, batch)
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimizer.step()
        network.eval()
        progress(epoch + 1, epochs)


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
    # Rounding the number of rows up keeps the shapes few, and each new shape costs a kernel.
    wanted = (links != IGNORED).flatten()
    rows = wanted.argsort(descending=True)[: -(-int(wanted.sum()) // 128) * 128]
    link_scores = linear(pairs.flatten(0, 2)[rows], network.link_weights(), network.link_bias)
    pointing = verbs >= 0
    total = (
        cross_entropy(
            network.tag_layer(words).flatten(0, 1),
            tags.flatten(),
            reduction="sum",
            label_smoothing=_SMOOTHING,
        )
        + cross_entropy(link_scores, links.flatten()[rows], reduction="sum", ignore_index=IGNORED)
        + cross_entropy(verb_scores[pointing], verbs[pointing], reduction="sum")
    )
    return total / BATCH_WORDS


def output_layers(network: Network, templates: Sequence[str], encoder: int) -> OutputLayers:
    def layer(weights: Tensor, bias: Tensor) -> Layer:
        return Layer(weights.detach().numpy().T.copy(), bias.detach().numpy().copy())

    return OutputLayers(
        layer(network.tag_layer.weight, network.tag_layer.bias),
        layer(network.link_weights(), network.link_bias),
        tuple(templates),
        encoder,
    )


def export(network: Network, tagger: Path, linker: Path) -> None:
    words = torch.zeros(1, 5, dtype=torch.int64)
    features = torch.zeros(1, 5, 3, dtype=torch.int64)
    _export(network.tagger, {"vectors": torch.zeros(1, 5, VECTOR_WIDTH), "features": features}, tagger)
    inputs = {"states": torch.zeros(1, 5, STATE_WIDTH), "tags": words, "heads": torch.tensor([[0, 2, 4]])}
    _export(network.linker, inputs, linker)


def _export(module: nn.Module, inputs: dict[str, Tensor], path: Path) -> None:
    axes = {name: {0: "sentences", 1: "heads" if name == "heads" else "words"} for name in inputs}
    torch.onnx.export(
        module, tuple(inputs.values()), str(path), input_names=list(inputs), dynamic_axes=axes, dynamo=False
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
