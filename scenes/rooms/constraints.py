"""How far boxes are from meeting a constraint.

A box's coordinates may be arrays, one for each axis, so that a whole grid of positions is judged at once.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from scenes.rooms.kind import WALL
from scenes.rooms.plan import Constraint, Link

X, Y, Z = 0, 1, 2
# A number, or an array of them that broadcasts over the grid.
Metres = Any
# For each quarter turn, the axis that the front looks along and in which direction.
FRONTS = ((Z, 1), (X, 1), (Z, -1), (X, -1))
AGAINST = 0.1  # This close to a wall is against it.


class Box(NamedTuple):
    low: Sequence[Metres]
    high: Sequence[Metres]
    turn: int = 0

    def centre(self, axis: int) -> Metres:
        return (self.low[axis] + self.high[axis]) / 2

    def extent(self, axis: int) -> Metres:
        return self.high[axis] - self.low[axis]

    def side(self, axis: int, direction: int) -> Metres:
        return self.high[axis] if direction > 0 else self.low[axis]


class Verdict(NamedTuple):
    miss: Metres  # Zero when the constraint holds.
    unease: Metres  # How far it is from looking its best.


def judge(constraint: Constraint, a: Box, b: Box) -> Verdict:
    """`a` is the subject's box, and `b` the target's or the room's."""
    match constraint.link:
        case Link.NEAR:
            return _near(constraint, a, b)
        case Link.LEFT:
            return _left(constraint, a, b)
        case Link.FRONT:
            return _in_line(constraint, b, a, (Z, 1))
        case Link.FACING:
            return _in_line(constraint, a, b, FRONTS[a.turn])
        case Link.AROUND:
            return _around(constraint, a, b)
        case Link.ABOVE:
            return _above(constraint, a, b)
        case Link.ON_RUG:
            outside = sum(_over(b.low[i] - a.low[i]) + _over(a.high[i] - b.high[i]) for i in (X, Z))
            return Verdict(outside, (_offset(a, b, X) + _offset(a, b, Z)) * 2)
        case _:
            return _in_room(constraint.link, a, b)


def ring(rank: int, count: int) -> tuple[float, float]:
    """Places round a rectangle, from -1 to 1: its two ends first, then its long sides in turn."""
    if rank < 2:
        return 2 * rank - 1, 0
    side, order = rank % 2, (rank - 2) // 2
    sharing = (count - 1 - side) // 2
    return (2 * order + 1) / sharing - 1, 2 * side - 1


def behind(box: Box, room: Box) -> Metres:
    """The distance from a box's back to the side of the room that it has its back to."""
    axis, direction = FRONTS[box.turn]
    return abs(box.side(axis, -direction) - room.side(axis, -direction))


def _over(excess: Metres) -> Metres:
    return np.maximum(excess, 0)


def _apart(a: Box, b: Box, axis: int) -> Metres:
    """The gap along one axis, which is negative where the two overlap."""
    return np.maximum(a.low[axis] - b.high[axis], b.low[axis] - a.high[axis])


def _offset(a: Box, b: Box, axis: int, shift: Metres = 0) -> Metres:
    return abs(a.centre(axis) - b.centre(axis) - shift)


def _shift(constraint: Constraint) -> float:
    """Several subjects of one kind line up side by side."""
    if constraint.peers == 1:
        return 0
    return float((constraint.rank - (constraint.peers - 1) / 2) * (constraint.subject.size[X] + 0.14))


def _out_of_line(constraint: Constraint, a: Box, b: Box, front: tuple[int, int]) -> Metres:
    """Neighbours along a wall line up by their backs, and any others by their middles."""
    axis, direction = front
    ends = (constraint.subject, constraint.target or constraint.subject)
    if all(end.mount == WALL for end in ends):
        return _offset(a, b, axis) + 2 * _offset(a, b, Y)
    if any(end.backs_onto_wall or end.mount == WALL for end in ends) and not any(
        e.kind.central for e in ends
    ):
        return abs(a.side(axis, -direction) - b.side(axis, -direction))
    return _offset(a, b, axis)


def _adjacent(constraint: Constraint, a: Box, b: Box) -> tuple[Metres, Metres]:
    across, along = _apart(a, b, X), _apart(a, b, Z)
    gap = np.hypot(_over(across), _over(along))
    miss = _over(-np.maximum(across, along)) + _over(gap - constraint.reach)
    if constraint.target and (constraint.subject.host and constraint.target.host):
        miss = miss + _over(_apart(a, b, Y) - constraint.reach)
    return miss, gap


def _near(constraint: Constraint, a: Box, b: Box) -> Verdict:
    miss, gap = _adjacent(constraint, a, b)
    unease = 3 * abs(gap - constraint.gap) + _out_of_line(constraint, a, b, FRONTS[b.turn])
    return Verdict(miss, unease + 0.4 * (a.turn != b.turn))


def _left(constraint: Constraint, a: Box, b: Box) -> Verdict:
    gap = b.low[X] - a.high[X]
    miss = _over(-gap) + _over(_apart(a, b, Z) - constraint.reach)
    return Verdict(miss, 3 * abs(gap - constraint.gap) + 2 * _out_of_line(constraint, a, b, (Z, 1)))


def _in_line(constraint: Constraint, start: Box, ahead: Box, front: tuple[int, int]) -> Verdict:
    """One box lies ahead of another in the given direction, and not off to one side."""
    axis, direction = front
    gap = (ahead.side(axis, -direction) - start.side(axis, direction)) * direction
    shift = _shift(constraint) * (1 if constraint.link is Link.FRONT else -1)
    spare = 0.02 if constraint.peers == 1 else -constraint.reach
    miss = _over(-gap) + _over(_apart(start, ahead, 2 - axis) + spare)
    if constraint.link is Link.FACING and constraint.target and constraint.target.kind.central:
        return Verdict(miss, abs(gap - constraint.gap) + 0.3 * _offset(ahead, start, 2 - axis))
    return Verdict(miss, 1.5 * abs(gap - constraint.gap) + 2 * _offset(ahead, start, 2 - axis, shift))


def _around(constraint: Constraint, a: Box, b: Box) -> Verdict:
    long_axis = 2 - FRONTS[b.turn][0]
    unease = 0
    for axis, share in zip((long_axis, 2 - long_axis), ring(constraint.rank, constraint.peers), strict=True):
        clear = a.extent(axis) / 2 + constraint.gap if abs(share) == 1 else 0
        unease = unease + 8 * _offset(a, b, axis, share * (b.extent(axis) / 2 + clear))
    return Verdict(_adjacent(constraint, a, b)[0], unease)


def _above(constraint: Constraint, a: Box, b: Box) -> Verdict:
    depth = FRONTS[a.turn][0]
    gap = a.low[Y] - b.high[Y]
    miss = _over(-gap) + _over(_apart(a, b, 2 - depth) + 0.05) + _over(_apart(a, b, depth) - AGAINST)
    unease = 0.4 * abs(gap - constraint.gap) + 3 * _offset(a, b, 2 - depth, _shift(constraint))
    if constraint.subject.mount != WALL:
        unease = unease + 3 * _offset(a, b, depth)
    return Verdict(miss, unease + 2 * (a.turn != b.turn))


def _in_room(link: Link, a: Box, room: Box) -> Verdict:
    left, right, back = a.low[X] - room.low[X], room.high[X] - a.high[X], a.low[Z] - room.low[Z]
    across = a.centre(X) - room.centre(X)
    match link:
        case Link.CORNER:  # The one between the two walls is best, and those at the front are worst.
            side, end = np.minimum(left, right), np.minimum(back, room.high[Z] - a.high[Z])
            miss = _over(side - 2 * AGAINST) + _over(end - 2 * AGAINST)
            return Verdict(miss, 2 * (side + end) + (across > 0) + 4 * (end < back))
        case Link.MIDDLE:
            miss = sum(_over(_offset(a, room, axis) - room.extent(axis) / 8) for axis in (X, Z))
            return Verdict(miss, 5 * (_offset(a, room, X) + _offset(a, room, Z)))
        case Link.LEFT_HALF | Link.RIGHT_HALF:
            outwards = across * (1 if link is Link.RIGHT_HALF else -1)
            return Verdict(_over(0.2 - outwards), 0.3 * np.minimum(left, right))
    turns = {Link.BACK_WALL: (0,), Link.LEFT_WALL: (1,), Link.RIGHT_WALL: (3,)}.get(link, (0, 1))
    distance = behind(a, room)
    return Verdict(_over(distance - AGAINST) + (a.turn not in turns), 3 * distance)
