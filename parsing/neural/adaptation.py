"""Refit the output layers to a project's own graphs, in NumPy.

The encoder stays as shipped, and each layer is pulled back towards the weights that it started from, so what
the project's sentences do not touch is kept.
"""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from parsing.examples import Example
from parsing.neural.alignment import align
from parsing.neural.analysis import ATTRIBUTE, DESCRIBED_AS, IN_ATTRIBUTE, OTHER, Analysis, Link
from parsing.neural.batches import IGNORED, equal_lengths, targets_of
from parsing.neural.decoding import read
from parsing.neural.encoder import Encoder
from parsing.neural.layers import Layer, OutputLayers, softmax
from parsing.neural.vocabulary import Floats, Integers
from parsing.neural.words import Sentence, split_sentences
from scenegraph.errors import InputError

MAX_SENTENCES = 20_000  # Two linear layers learn nothing from more, so a larger project is sampled.
_NEW_TEMPLATE_COUNT = 3
_MAX_NEW_TEMPLATES = 200
_STEPS = 300
_ROWS = 512
_MOMENTUM = 0.9
_RATE = 0.06
# The priors' strength. Which words are names varies from image to image, so it takes more evidence to move.
_TAG_PULL = 500.0
_LINK_PULL = 30.0
_NEW_LINK_PULL = 3.0  # A new predicate's starting weights were learnt from nothing.

Progress = Callable[[int, int], None]


def adapt_layers(
    encoder: Encoder, layers: OutputLayers, examples: Sequence[Example], seed: int, progress: Progress
) -> OutputLayers:
    rng = np.random.default_rng(seed)
    sample = [examples[i] for i in rng.permutation(len(examples))[:MAX_SENTENCES].tolist()]
    total = len(sample) + 2 * _STEPS
    analyses, complete = [], []
    for done, example in enumerate(sample):
        if done % 200 == 0:
            progress(done, total)
        sentences = list(split_sentences(example.text, encoder.vocabulary.correct))
        for sentence in sentences:
            alignment = align(sentence.words, example.graph)
            if any(alignment.analysis.tags):
                analyses.append(alignment.analysis)
                complete.append(len(sentences) > 1 or not alignment.missing_objects)
    if not any(complete):
        raise InputError("No graph names its objects with its sentence's words, so nothing can be learnt.")
    if not any(thing.attributes for example in sample for thing in example.graph.objects):
        readings = read(encoder, layers, [Sentence(analysis.words) for analysis in analyses])
        analyses = [
            _with_attributes(a, reading.analysis) for a, reading in zip(analyses, readings, strict=True)
        ]

    known = len(layers.templates)
    layers = _with_new_templates(layers, analyses)
    pulls = np.full(len(layers.templates), _NEW_LINK_PULL, dtype=np.float32)
    pulls[:known] = _LINK_PULL
    tag_rows, link_rows = _rows(encoder, layers, analyses, np.array(complete))
    tags = _refit(layers.tags, *tag_rows, _TAG_PULL, rng, lambda step: progress(len(sample) + step, total))
    links = _refit(layers.links, *link_rows, pulls, rng, lambda step: progress(total - _STEPS + step, total))
    return layers._replace(tags=tags, links=links)


def _with_attributes(labelled: Analysis, predicted: Analysis) -> Analysis:
    """A dataset that records no attributes says nothing against them, so the parser's own are kept."""
    tags = list(labelled.tags)
    for position in reversed(range(len(tags))):
        tag = predicted.tags[position]
        continues = tag == IN_ATTRIBUTE and tags[position + 1] in (ATTRIBUTE, IN_ATTRIBUTE)
        if tags[position] == OTHER and (tag == ATTRIBUTE or continues):
            tags[position] = tag
    links = [
        Link(link.source, link.target, DESCRIBED_AS)
        for link in predicted.links
        if tags[link.target] == ATTRIBUTE == predicted.tags[link.target]
        and tags[link.source] == predicted.tags[link.source]
    ]
    return Analysis(labelled.words, tuple(tags), (*labelled.links, *links))


def _with_new_templates(layers: OutputLayers, analyses: Sequence[Analysis]) -> OutputLayers:
    """A predicate that the parser has never produced starts as the average of those it knows."""
    counts = Counter(link.template for analysis in analyses for link in analysis.links)
    new = [
        t for t, count in counts.most_common() if count >= _NEW_TEMPLATE_COUNT and t not in layers.templates
    ]
    new = new[:_MAX_NEW_TEMPLATES]
    weights, bias = (np.pad(a, [(0, 0)] * (a.ndim - 1) + [(0, len(new))], mode="mean") for a in layers.links)
    return layers._replace(links=Layer(weights, bias), templates=(*layers.templates, *new))


def _rows(
    encoder: Encoder, layers: OutputLayers, analyses: Sequence[Analysis], complete: NDArray[np.bool_]
) -> tuple[tuple[Floats, Integers], tuple[Floats, Integers]]:
    """Each layer's inputs and right answers. Where a graph calls "the mug" a cup, its tags would teach that a
    mug is no object, so only complete alignments give tags."""
    numbers = {template: number for number, template in enumerate(layers.templates)}
    parts = []
    for positions in equal_lengths([analysis.words for analysis in analyses]):
        batch = [analyses[position] for position in positions]
        targets = targets_of(batch, numbers)
        states, words = encoder.read([analysis.words for analysis in batch])
        pairs, _ = encoder.pair_up(states, targets.tags, targets.heads)
        known = targets.links != IGNORED
        usable = complete[positions]
        words = words[usable].reshape(-1, words.shape[-1])
        parts.append((words, targets.tags[usable].ravel(), pairs[known], targets.links[known]))
    words, tags, pairs, links = map(np.concatenate, zip(*parts, strict=True))
    return (words, tags), (pairs, links)


def _refit(
    layer: Layer,
    features: Floats,
    answers: Integers,
    pull: float | Floats,
    rng: np.random.Generator,
    progress: Callable[[int], None],
) -> Layer:
    """Softmax regression with a Gaussian prior centred on the layer's present weights."""
    # Features are far from centred, and gradient descent is slow unless they are.
    centre = features.mean(axis=0)
    features = np.column_stack([features - centre, np.ones(len(features), dtype=np.float32)])
    start = np.vstack([layer.weights, layer.bias + centre @ layer.weights])
    change, velocity = np.zeros_like(start), np.zeros_like(start)
    for step in range(1, _STEPS + 1):
        rate = _RATE * (1 - step / _STEPS)
        rows = rng.integers(len(features), size=_ROWS)
        errors = softmax(features[rows] @ (start + change))
        errors[np.arange(_ROWS), answers[rows]] -= 1
        velocity = _MOMENTUM * velocity + features[rows].T @ errors / _ROWS
        change -= rate * velocity
        change /= 1 + rate / (1 - _MOMENTUM) * pull / len(features)
        if step % 20 == 0:
            progress(step)
    return Layer(layer.weights + change[:-1], layer.bias + change[-1] - centre @ change[:-1])
