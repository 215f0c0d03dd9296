"""The most likely assignment of a graph's objects to regions (Johnson et al. 2015), for many photos at once."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
# For objects (i, j), the score of every pair of their candidates: [photo, candidate of i, candidate of j].
Pairwise = Mapping[tuple[int, int], Floats]

NOWHERE = -1  # A candidate that stands for "not in the photo". Several objects may take it.
IMPOSSIBLE = np.float32(-1e6)


def best_assignments(unary: Floats, regions: Ints, pairwise: Pairwise, beam: int = 24) -> tuple[Floats, Ints]:
    """Each photo's best score, and the candidate that each object takes to reach it.

    `unary` and `regions` are [photo, object, candidate]: a candidate's score, and which region it is.
    No two objects take the same region. That ties every object to every other, so this is a beam
    search and not belief propagation. It is exact while the beam holds all partial assignments.
    """
    photos, objects, width = unary.shape
    rows = np.arange(photos)[:, None]
    order = _connected_order(objects, pairwise)
    scores = np.zeros((photos, 1), np.float32)
    chosen = np.zeros((photos, 1, objects), np.intp)
    for step, new in enumerate(order):
        totals = scores[:, :, None] + unary[:, None, new]
        offered = regions[:, None, new]
        for old in order[:step]:
            picks = chosen[:, :, old]
            if (old, new) in pairwise:
                totals += pairwise[old, new][rows, picks]
            if (new, old) in pairwise:
                totals += pairwise[new, old][rows, :, picks]
            taken = regions[rows, old, picks][:, :, None]
            totals[(taken == offered) & (taken != NOWHERE)] = IMPOSSIBLE
        flat = totals.reshape(photos, totals.shape[1] * width)
        kept = flat.argmax(axis=1)[:, None] if step == objects - 1 else top(flat, beam)
        scores = flat[rows, kept]
        chosen = chosen[rows, kept // width]
        chosen[:, :, new] = kept % width
    return scores[:, 0], chosen[:, 0]


def top(values: Floats, count: int) -> Ints:
    """Where the largest values are along the last axis, in no order."""
    if values.shape[-1] <= count:
        return np.broadcast_to(np.arange(values.shape[-1]), values.shape)
    return np.argpartition(values, -count, axis=-1)[..., -count:]


def _connected_order(objects: int, pairwise: Pairwise) -> list[int]:
    """Related objects one after another, so that the beam is pruned with their relations in view."""
    order: list[int] = []
    neighbours = [{a + b - one for a, b in pairwise if one in (a, b)} for one in range(objects)]
    while len(order) < objects:
        waiting = (one for one in range(objects) if one not in order)
        order.append(max(waiting, key=lambda one: len(neighbours[one].intersection(order))))
    return order
