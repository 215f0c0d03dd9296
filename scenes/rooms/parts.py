"""The solids that objects are made of.

Parts are descriptions whose bounds follow from arithmetic, so a layout needs no meshes.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Point = tuple[float, float, float]
# Radius and height of each ring of a turned solid, from the bottom outwards and upwards.
Profile = tuple[tuple[float, float], ...]

# The two paints that colour and material words change. Any other paint is a finish's name or "#rrggbb".
MAIN, TRIM = "main", "trim"
ORIGIN: Point = (0, 0, 0)

_CYLINDER: Profile = ((0, 0), (1, 0), (1, 1), (0, 1))
_SPHERE: Profile = tuple(
    (round(math.sin(ring * math.pi / 6), 6) / 2, (1 - math.cos(ring * math.pi / 6)) / 2) for ring in range(7)
)


def rotation(pitch: float = 0, yaw: float = 0, roll: float = 0) -> Floats:
    """Degrees about z, then x, then y. Pitch tips the top forwards, and roll tips it to the left."""
    (cx, sx), (cy, sy), (cz, sz) = (
        (math.cos(math.radians(angle)), math.sin(math.radians(angle))) for angle in (pitch, yaw, roll)
    )
    about_x = np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
    about_y = np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
    about_z = np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]])
    matrix: Floats = (about_y @ about_x @ about_z).round(12)
    return matrix


@dataclass(frozen=True, eq=False)
class Part:
    """A profile turned about y or, without one, a box with bevelled edges. It stands on `base`."""

    paint: str
    size: Point  # A box's sides, or the factors that stretch a profile.
    base: Floats
    profile: Profile = ()
    bevel: float = 0
    axes: Floats = field(default_factory=lambda: np.eye(3))

    def tilted(self, pitch: float = 0, yaw: float = 0, roll: float = 0, about: Point | None = None) -> Part:
        turn = rotation(pitch, yaw, roll)
        pivot = self.base if about is None else np.array(about)
        return replace(self, axes=turn @ self.axes, base=pivot + turn @ (self.base - pivot))

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> Part:
        return replace(self, base=self.base + np.array([x, y, z]))

    def bounds(self) -> Floats:
        across, up, deep = (self.axes * self.size).T
        if self.profile:
            radii, heights = np.array(self.profile).T
            centres, reach = np.outer(heights, up), np.outer(radii, np.hypot(across, deep))
        else:
            # A bevelled box reaches furthest at one of the three corners that replace each sharp one.
            slopes = np.abs(self.axes)
            cut = self.bevel * (slopes.sum(axis=1) - slopes.max(axis=1))
            centres, reach = up[None] / 2, (np.abs(across) + np.abs(up) + np.abs(deep))[None] / 2 - cut
        box: Floats = self.base + np.array([(centres - reach).min(axis=0), (centres + reach).max(axis=0)])
        return box


def box(paint: str, size: Point, at: Point = ORIGIN, bevel: float = 0.005) -> Part:
    return Part(paint, size, np.array(at, float), bevel=min(bevel, min(size) * 0.4))


def lathe(paint: str, rings: Iterable[tuple[float, float]], at: Point = ORIGIN) -> Part:
    """A solid through the rings, closed at both ends."""
    first, *others = rings
    return Part(paint, (1, 1, 1), np.array(at, float), ((0, first[1]), first, *others, (0, others[-1][1])))


def cylinder(paint: str, radius: float, height: float, at: Point = ORIGIN) -> Part:
    return Part(paint, (radius, height, radius), np.array(at, float), _CYLINDER)


def dial(paint: str, radius: float, depth: float, at: Point) -> Part:
    """A disc that faces the front, with the middle of its back at `at`."""
    return cylinder(paint, radius, depth, at).tilted(pitch=90)


def ball(paint: str, size: Point, at: Point = ORIGIN) -> Part:
    return Part(paint, size, np.array(at, float), _SPHERE)


def rod(paint: str, start: Point, end: Point, radius: float) -> Part:
    x, y, z = np.subtract(end, start)
    pitch, yaw = math.degrees(math.atan2(math.hypot(x, z), y)), math.degrees(math.atan2(x, z))
    return cylinder(paint, radius, math.dist(start, end), start).tilted(pitch, yaw)


def rods(paint: str, path: Sequence[Point], radius: float) -> list[Part]:
    return [rod(paint, path[step], path[step + 1], radius) for step in range(len(path) - 1)]


def legs(paint: str, x: float, z: float, height: float, radius: float = 0.022) -> list[Part]:
    """Four tapered legs, at plus and minus `x` and `z`."""
    rings = ((radius * 0.65, 0.0), (radius, height))
    return [lathe(paint, rings, (across, 0, deep)) for across in (-x, x) for deep in (-z, z)]


@dataclass(frozen=True)
class Surface:
    """A level rectangle where other things can stand."""

    y: float
    width: float
    depth: float
    x: float = 0
    z: float = 0
    headroom: float = math.inf
    place: Literal["top", "inside", "under"] = "top"

    def scaled(self, x: float, y: float, z: float) -> Surface:
        sizes = self.y * y, self.width * x, self.depth * z, self.x * x, self.z * z, self.headroom * y
        return Surface(*sizes, self.place)


class Model:
    """Parts and surfaces, moved so that the footprint is centred on the origin and the lowest point is 0."""

    def __init__(self, parts: Sequence[Part], *surfaces: Surface) -> None:
        bounds = np.array([part.bounds() for part in parts])
        low, high = bounds[:, 0].min(axis=0), bounds[:, 1].max(axis=0)
        x, y, z = -(low[0] + high[0]) / 2, -low[1], -(low[2] + high[2]) / 2
        self.size: Floats = high - low
        self.parts = [part.moved(x, y, z) for part in parts]
        self.surfaces = [replace(old, x=old.x + x, y=old.y + y, z=old.z + z) for old in surfaces]
