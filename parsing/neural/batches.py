"""Sentences as arrays. A batch holds sentences of one length, so a result never depends on its batch."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from parsing.neural.analysis import ATTRIBUTE, NO_LINK, OBJECT, Analysis
from parsing.neural.vocabulary import Integers

IGNORED = -100
_BATCH_WORDS = 600  # Enough to keep the matrix products efficient, and few enough to stay in the cache.


def equal_lengths(sentences: Sequence[Sequence[str]]) -> Iterator[list[int]]:
    """The sentences' positions, in batches."""
    by_length = defaultdict(list)
    for position, words in enumerate(sentences):
        by_length[len(words)].append(position)
    for length, positions in by_length.items():
        size = _BATCH_WORDS // length
        for start in range(0, len(positions), size):
            yield positions[start : start + size]


def head_positions(tags: Integers) -> Integers:
    """For each row of tags, where its heads are, padded with -1 to at least one column."""
    is_head = (tags == OBJECT) | (tags == ATTRIBUTE)
    counts = is_head.sum(axis=1, keepdims=True)
    positions = np.argsort(~is_head, axis=1, kind="stable")[:, : max(counts.max(), 1)]
    return np.where(np.arange(positions.shape[1]) < counts, positions, -1)


class Targets(NamedTuple):
    tags: Integers
    heads: Integers
    links: Integers  # A template's number for each pair of heads that starts at an object, or IGNORED.
    verbs: Integers  # The position of each pair's verb, or -1.


def targets_of(batch: Sequence[Analysis], templates: Mapping[str, int]) -> Targets:
    tags = np.array([analysis.tags for analysis in batch], dtype=np.int64)
    heads = head_positions(tags)
    real = heads >= 0
    objects = real & (np.take_along_axis(tags, heads, axis=1) == OBJECT)
    links = np.where(objects[:, :, None] & real[:, None], templates[NO_LINK], IGNORED)
    verbs = np.full_like(links, -1)
    for row, (analysis, positions) in enumerate(zip(batch, heads.tolist(), strict=True)):
        for link in analysis.links:
            pair = row, positions.index(link.source), positions.index(link.target)
            links[pair] = templates.get(link.template, IGNORED)
            verbs[pair] = link.verb
    return Targets(tags, heads, links, verbs)
