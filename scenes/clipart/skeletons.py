"""Where the children's joints are in each pose.

Points are offsets from the piece's centre for a child at depth 0 who faces right. Heads and hands lie
about where Abstract Scenes has them, so that layouts learned from that data fit these figures.
"""

import math
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from scenes.clipart.catalogue import JENNY, MIKE, Pose

Point = tuple[float, float]
# Left, top, right and bottom.
Extent = tuple[float, float, float, float]


class Arm(Struct, frozen=True):
    elbow: Point
    hand: Point


class Leg(Struct, frozen=True):
    knee: Point
    ankle: Point
    # Degrees clockwise from a shoe that stands flat and points forwards.
    shoe_angle: float = 0


class Skeleton(Struct, frozen=True):
    head: Point
    # Degrees clockwise.
    tilt: float
    neck: Point
    hips: Point
    # The hand that holds things and the foot that kicks come first.
    arms: tuple[Arm, Arm]
    legs: tuple[Leg, Leg]


_STANDING = (Leg((0, 58), (3, 87)), Leg((-24, 58), (-28, 87)))
_MIKE: dict[Pose, Skeleton] = {
    "hold": Skeleton(
        head=(-14, -64), tilt=0, neck=(-14, -31), hips=(-13, 26),
        arms=(Arm((20, -4), (45, -9)), Arm((-12, 8), (22, 7))),
        legs=_STANDING,
    ),
    "jump": Skeleton(
        head=(-4, -66), tilt=-4, neck=(-3, -33), hips=(-2, 24),
        arms=(Arm((40, -44), (51, -77)), Arm((-47, -44), (-55, -77))),
        legs=(Leg((30, 52), (24, 84), 38), Leg((-16, 60), (-42, 80), 68)),
    ),
    "kick": Skeleton(
        head=(-21, -64), tilt=-6, neck=(-18, -31), hips=(-12, 25),
        arms=(Arm((17, -14), (41, -26)), Arm((-54, -15), (-64, 8))),
        legs=(Leg((28, 42), (57, 46), -62), Leg((-22, 58), (-35, 88))),
    ),
    "run": Skeleton(
        head=(2, -63), tilt=5, neck=(-1, -30), hips=(-9, 25),
        arms=(Arm((28, -4), (47, -24)), Arm((-42, -14), (-44, 11))),
        legs=(Leg((27, 50), (30, 86), -8), Leg((-22, 62), (-51, 55), 100)),
    ),
    "sit": Skeleton(
        head=(0, -38), tilt=0, neck=(0, -5), hips=(0, 45),
        arms=(Arm((36, 21), (63, 20)), Arm((-36, 22), (-58, 35))),
        legs=(Leg((46, 53), (-12, 64), 180), Leg((-46, 53), (12, 64))),
    ),
    "relax": Skeleton(
        head=(-22, -37), tilt=-7, neck=(-23, -4), hips=(-13, 47),
        arms=(Arm((10, 17), (35, 10)), Arm((-57, 29), (-71, 60))),
        legs=(Leg((35, 35), (67, 45), -48), Leg((22, 59), (60, 62), -72)),
    ),
    "wave": Skeleton(
        head=(-15, -64), tilt=-4, neck=(-14, -31), hips=(-13, 26),
        arms=(Arm((29, -25), (47, -54)), Arm((-50, -3), (-35, 17))),
        legs=_STANDING,
    ),
}  # fmt: skip
_JENNY: dict[Pose, Skeleton] = _MIKE | {
    "jump": replace(_MIKE["jump"], arms=(Arm((42, -35), (57, -70)), Arm((-48, -33), (-63, -68)))),
    "sit": replace(_MIKE["sit"], arms=(Arm((33, 22), (59, 18)), Arm((-45, 3), (-62, -24)))),
    "wave": Skeleton(
        head=(-4, -63), tilt=4, neck=(-5, -30), hips=(-5, 26),
        arms=(Arm((-47, -25), (-65, -56)), Arm((29, -4), (55, 4))),
        legs=(Leg((8, 58), (11, 86)), Leg((-16, 58), (-20, 86))),
    ),
}  # fmt: skip
SKELETONS = {MIKE: _MIKE, JENNY: _JENNY}

HAND_RADIUS = 12
# The outermost points of the drawn parts, around the head's centre and around the ankle.
_HEAD_OUTLINES: dict[int, tuple[Point, ...]] = {
    MIKE: ((-35, 4), (0, -37), (33, -6)),
    JENNY: ((-49, 24), (0, -36), (46, 24)),
}
_SHOE_OUTLINE: tuple[Point, ...] = ((-8, 0), (-8, 11), (18, 11), (19, 5))
_LIMB_RADIUS = 6


def turned(offset: Point, degrees: float, origin: Point = (0, 0)) -> Point:
    """Where an offset from the origin lands when it is turned clockwise."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return origin[0] + offset[0] * cos - offset[1] * sin, origin[1] + offset[0] * sin + offset[1] * cos


@cache
def figure_extent(child: int, pose: Pose) -> Extent:
    """How far the drawn figure reaches from the piece's centre."""
    skeleton = SKELETONS[child][pose]
    discs = [(turned(point, skeleton.tilt, skeleton.head), 0) for point in _HEAD_OUTLINES[child]]
    for arm in skeleton.arms:
        discs += [(arm.elbow, _LIMB_RADIUS), (arm.hand, HAND_RADIUS - 1)]
    for leg in skeleton.legs:
        discs += [(leg.knee, _LIMB_RADIUS), (leg.ankle, _LIMB_RADIUS)]
        discs += [(turned(point, leg.shoe_angle, leg.ankle), 0) for point in _SHOE_OUTLINE]
    return (
        min(x - radius for (x, _), radius in discs),
        min(y - radius for (_, y), radius in discs),
        max(x + radius for (x, _), radius in discs),
        max(y + radius for (_, y), radius in discs),
    )
