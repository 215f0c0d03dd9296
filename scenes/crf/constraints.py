"""Penalties that keep a scene legible, and true to what its story says outright.

They join the learned potentials, in nats, and slope towards where they would be met.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from scenes.clipart.catalogue import HEIGHT, HORIZON, WIDTH, Clip
from scenes.crf.loglinear import Floats
from scenes.language.stated import Statement

# More than any learned potential can outweigh.
FORBIDDEN = 60.0
# The share of a piece that may be off the canvas for nothing.
_MAY_OVERHANG = {"scenery": 0.08, "sky": 0.1}
_AIRCRAFT = ("helicopter", "hot-air balloon", "rocket", "airplane")
_APART = 45  # Pixels between two centres, for one to be plainly on the other's side.


def unless(margin: ArrayLike) -> Floats:
    """Nothing where `margin`, in pixels, is positive."""
    shortfall = -np.asarray(margin, np.float32)
    return np.where(shortfall > 0, shortfall * np.float32(-0.05) - np.float32(FORBIDDEN), np.float32(0))


def shared(low: ArrayLike, high: ArrayLike, other_low: ArrayLike, other_high: ArrayLike) -> Floats:
    """The length that two intervals have in common."""
    start, end = np.maximum(low, other_low), np.minimum(high, other_high)
    length = np.maximum(end - start, 0)
    return np.asarray(length, np.float32)


def on_canvas(clip: Clip, box: Sequence[float], xs: Floats, ys: Floats) -> Floats:
    """`box` is left, top, right and bottom, from the point that stands at each x and y."""
    left, top, right, bottom = box
    if clip.label.endswith("tree"):  # A tree's top can leave the picture.
        top = max(top, -230)
    inside = np.outer(
        shared(xs + left, xs + right, 4, WIDTH - 4) / (right - left),
        shared(ys + top, ys + bottom, 2, HEIGHT - 4) / (bottom - top),
    )
    outside: Floats = np.maximum(1 - inside - _MAY_OVERHANG.get(clip.category, 0), 0)
    return outside * np.float32(-40)


def on_ground(z: int, ys: Floats) -> Floats:
    """Near things stand well below the horizon, and far ones close to it."""
    too_high, too_low = unless(ys - HORIZON - (85, 45, 15)[z]), unless(HORIZON + (300, 170, 110)[z] - ys)
    return too_high / np.float32(3) + too_low / np.float32(8)


def covering(overlap: Floats, back_area: float, tolerance: float) -> Floats:
    """For hiding more than a share of the piece behind."""
    hidden: Floats = np.maximum(overlap / np.float32(back_area) - np.float32(tolerance), 0)
    return hidden * (np.float32(-12) - np.float32(FORBIDDEN) * hidden)


def is_aboard(stated: Statement, secondary: Clip) -> bool:
    """ "In the helicopter" is off the ground, and "in the rain" is not."""
    return stated.rests and secondary.label in _AIRCRAFT


def as_stated(
    stated: Statement, clips: tuple[Clip, Clip], boxes: Sequence[Sequence[float]], dx: Floats, dy: Floats
) -> tuple[Floats, Floats]:
    """Penalties along x and along y, for a primary object that stands dx and dy from its secondary."""
    (left, top, right, _), (their_left, their_top, their_right, _) = boxes
    half, their_half = (right - left) / 2, (their_right - their_left) / 2
    across, down = np.zeros_like(dx), np.zeros_like(dy)
    grounded = not clips[0].is_sky and not clips[1].is_sky
    if stated.side:
        across += unless(stated.side * dx - max(_APART, 0.7 * min(half + their_half, 150)))
    if stated.height:
        down += unless(stated.height * (dy + (top - their_top) / 2) - 15)
        across += unless(max(half, their_half) * 0.7 - np.abs(dx)) / 4
    if stated.depth and grounded:
        down += unless(-stated.depth * dy - 15)
        across += unless(max(half, their_half) + 0.6 * min(half, their_half) - np.abs(dx)) / 6
    if stated.distance < 0:
        across += unless(min(half + their_half + 30, 190) - np.abs(dx)) / 3
        down += unless(60 - np.abs(dy)) / 6 * grounded
    if stated.distance > 0:
        across += unless(np.abs(dx) - 240)
    if stated.on_head and grounded:
        across += unless(12 - np.abs(dx - (their_left + their_right) / 2))
        down += unless(6 - np.abs(dy - their_top - 10))
    elif is_aboard(stated, clips[1]):
        across += unless(20 - np.abs(dx))
        down += unless(10 - np.abs(dy + 20))
    elif stated.rests and grounded:
        across += unless(their_half * 0.75 - np.abs(dx))
        is_roomy = stated.inside and clips[1].height > 180  # A tent is, and a sandbox is not.
        down += unless(-dy - 1) + unless(dy - min(their_top - top * is_roomy, -15))
    elif stated.rests:  # "It is raining on Mike."
        across += unless(max(half, their_half) * 0.7 - np.abs(dx)) / 4
    return across, down


def as_stated_alone(stated: Statement, z: int, direction: int, xs: Floats) -> Floats:
    """Penalties along x, for what is said of one object's place in the picture."""
    is_wrong = stated.facing * direction < 0 or (stated.depth and z != 1 + stated.depth)
    across = np.full_like(xs, -FORBIDDEN * bool(is_wrong))
    if stated.side:
        across += unless(stated.side * (xs - WIDTH / 2) - 80)
    elif stated.distance:
        across += unless(30 - np.abs(xs - WIDTH / 2))
    return across


def facing(sign: int, direction: int, towards: Floats) -> Floats:
    """For a piece that must look towards (1) or away from (-1) something that is `towards` pixels to its right."""
    return unless(sign * direction * towards - _APART)
