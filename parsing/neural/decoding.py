"""Choose each sentence's tags and links from the network's probabilities."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parsing.lexicon import COLOURS
from parsing.neural.analysis import ATTRIBUTE, IN_ATTRIBUTE, IN_OBJECT, OBJECT, OTHER, VERB, Analysis, Link
from parsing.neural.batches import equal_lengths, head_positions
from parsing.neural.encoder import Encoder
from parsing.neural.layers import OutputLayers
from parsing.neural.vocabulary import Floats, Integers
from parsing.neural.words import Sentence
from scenegraph.lemmas import can_be

LIKELY = 0.65
# A head that would otherwise be left with no link takes its best one, down to this probability.
PLAUSIBLE = 0.15

# Which tag (column) may come before which (row): the inside of a mention leads to its head.
_MAY_PRECEDE = np.ones((5, 5), dtype=np.float32)
_MAY_PRECEDE[:, [IN_OBJECT, IN_ATTRIBUTE]] = 0
_MAY_PRECEDE[[OBJECT, IN_OBJECT], IN_OBJECT] = _MAY_PRECEDE[[ATTRIBUTE, IN_ATTRIBUTE], IN_ATTRIBUTE] = 1


class Reading(NamedTuple):
    analysis: Analysis
    tag_confidences: list[float]
    link_confidences: list[float]


def read(encoder: Encoder, layers: OutputLayers, sentences: Sequence[Sentence]) -> list[Reading]:
    readings: dict[int, Reading] = {}
    for positions in equal_lengths([sentence.words for sentence in sentences]):
        batch = [sentences[position] for position in positions]
        readings.update(zip(positions, _read_batch(encoder, layers, batch), strict=True))
    return [readings[position] for position in range(len(sentences))]


def _read_batch(encoder: Encoder, layers: OutputLayers, batch: list[Sentence]) -> list[Reading]:
    states, words = encoder.read([sentence.words for sentence in batch])
    probabilities = layers.tags.probabilities(words)
    tags = _best_tags(probabilities)
    for sentence, tagging in zip(batch, tags, strict=True):
        _join_compounds(sentence, tagging)
    sureness = np.take_along_axis(probabilities, tags[..., None], axis=2)[..., 0]
    links, confidences = _best_links(encoder, layers, states, tags)
    return [
        Reading(Analysis(sentence.words, tuple(tagging), tuple(found)), sure, confident)
        for sentence, tagging, found, sure, confident in zip(
            batch, tags.tolist(), links, sureness.tolist(), confidences, strict=True
        )
    ]


def _best_tags(probabilities: Floats) -> Integers:
    sentences, length, _ = probabilities.shape
    tags = np.zeros((sentences, length + 1), dtype=np.int64)
    for word in reversed(range(length)):
        tags[:, word] = (probabilities[:, word] * _MAY_PRECEDE[tags[:, word + 1]]).argmax(axis=1)
    return np.ascontiguousarray(tags[:, :length])


def _join_compounds(sentence: Sentence, tags: Integers) -> None:
    """The network sees no hyphens. One between two nouns makes a single name of them, as in "boat-ramp",
    and one before an attribute makes a single attribute, as in "well-lit"."""
    for position in reversed(sentence.hyphenated):
        first, second = sentence.words[position : position + 2]
        if tags[position + 1] in (OBJECT, IN_OBJECT) and can_be(first, "noun") and can_be(second, "noun"):
            tags[position] = IN_OBJECT
        elif (
            tags[position + 1] in (ATTRIBUTE, IN_ATTRIBUTE)
            and tags[position] in (ATTRIBUTE, OTHER)
            and first != "and"
            and not {first, second} <= COLOURS
        ):
            tags[position] = IN_ATTRIBUTE


def _best_links(
    encoder: Encoder, layers: OutputLayers, states: Floats, tags: Integers
) -> tuple[list[list[Link]], list[list[float]]]:
    heads = head_positions(tags)
    features, verb_scores = encoder.pair_up(states, tags, heads)
    real = heads >= 0
    objects = real & (np.take_along_axis(tags, heads, axis=1) == OBJECT)
    pairs = rows, sources, targets = np.nonzero(objects[:, :, None] & real[:, None])
    probabilities = layers.links.probabilities(features[pairs])
    is_relation = objects[rows, targets]
    choices = np.where(is_relation, probabilities[:, 2:].argmax(axis=1) + 2, 1)
    linked: NDArray[np.float32] = np.zeros(features.shape[:3], dtype=np.float32)
    linked[pairs] = np.where(is_relation, probabilities[:, 2:].sum(axis=1), probabilities[:, 1])

    strongest = np.maximum(linked.max(axis=1), linked.max(axis=2))
    needed = np.minimum(strongest[rows, sources], strongest[rows, targets]).clip(PLAUSIBLE, LIKELY)
    kept = np.flatnonzero(linked[pairs] >= needed)
    links: list[list[Link]] = [[] for _ in tags]
    confidences: list[list[float]] = [[] for _ in tags]
    columns = rows, heads[rows, sources], heads[rows, targets], choices, verb_scores[pairs].argmax(axis=1)
    for row, source, target, choice, verb, confidence in zip(
        *(column[kept].tolist() for column in columns),
        probabilities[kept, choices[kept]].tolist(),
        strict=True,
    ):
        template = layers.templates[choice]
        links[row].append(Link(source, target, template, verb if template.startswith(VERB) else -1))
        confidences[row].append(confidence)
    return links, confidences
