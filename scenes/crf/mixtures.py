"""The Gaussian mixtures of equations 3 and 5, and the coordinates that they are fitted in.

A piece's position is the point where it meets the ground, so that "next to" and "on" mean the same
offset whatever the two objects' heights.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from scenes.clipart.catalogue import CATALOGUE
from scenes.crf.loglinear import Floats

PLACES_PER_DEPTH = 9
OFFSETS = 24
_NEAR = 30  # Pixels. It keeps the units of two tiny things from being tiny.
_FLOOR = 1e-9


@dataclass(frozen=True)
class Mixture:
    """Components that are shared by all objects. Each use brings its own weights."""

    means: Floats  # By component and axis.
    spreads: Floats

    @staticmethod
    def fit(points: Floats, size: int, min_spread: float, seed: int) -> Mixture:
        from scipy.cluster.vq import kmeans2

        noise = np.random.default_rng(seed)
        # With few layouts there can be more components than distinct points.
        copies = np.tile(points, (1 + 4 * size // len(points), 1))
        shaken = copies + noise.normal(0, min_spread / 10, copies.shape)
        means, nearest = kmeans2(shaken, size, iter=30, minit="++", seed=noise)
        spreads = [
            np.sqrt(((shaken[nearest == k] - means[k]) ** 2).sum(0) / max((nearest == k).sum(), 1))
            for k in range(size)
        ]
        # K-means cuts off each component's tails, which would leave valleys between them.
        return Mixture(means.astype(np.float32), np.maximum(np.array(spreads, np.float32) * 1.4, min_spread))

    def part(self, components: slice) -> Mixture:
        return Mixture(self.means[components], self.spreads[components])

    def _along(self, axis: int, values: ArrayLike) -> Floats:
        distance = (np.asarray(values, np.float32)[..., None] - self.means[:, axis]) / self.spreads[:, axis]
        density: Floats = np.exp(-0.5 * np.minimum(distance**2, 60)) / self.spreads[:, axis]
        return density

    def density(self, weights: Floats, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """On the grid [..., x, y], from `xs` [..., x] and `ys` [..., y]. The axes are independent."""
        grid: Floats = (self._along(0, xs) * weights) @ self._along(1, ys).swapaxes(-1, -2)
        return grid + np.float32(_FLOOR)

    def memberships(self, points: Floats) -> Floats:
        density = self._along(0, points[:, 0]) * self._along(1, points[:, 1])
        shares: Floats = density / density.sum(axis=1, keepdims=True)
        return shares


def is_larger(first: int, second: int) -> bool:
    a, b = CATALOGUE[first], CATALOGUE[second]
    return a.width * a.height >= b.width * b.height


def warped(first: int, second: int, axis: int, pixels: ArrayLike) -> Floats:
    """An offset at depth 0, in units of the two objects' sizes. Far offsets are squeezed together."""
    sizes = [(clip.width, clip.height)[axis] for clip in (CATALOGUE[first], CATALOGUE[second])]
    # A tree is mostly crown, and things stand by its trunk.
    unit = np.mean(np.minimum(sizes, 300)) + _NEAR
    result: Floats = np.arcsinh(np.asarray(pixels, np.float32) / np.float32(unit / 2))
    return result


def forward(number: int, direction: ArrayLike, dx: ArrayLike) -> Floats:
    """Equation 6: how far ahead of an object something is. With no front, either side is ahead."""
    offset = np.asarray(dx)
    ahead = np.asarray(direction) * offset if CATALOGUE[number].facing else np.abs(offset)
    return np.asarray(ahead, np.float32)
