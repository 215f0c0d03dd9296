"""Finding the best free position for one thing, given those already placed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from scenes.rooms.constraints import FRONTS, Box, Metres, X, Y, Z, behind, judge
from scenes.rooms.kind import CEILING, FLOOR, WALL
from scenes.rooms.parts import Floats, Surface, rotation
from scenes.rooms.plan import HEIGHT, Constraint, Link, Plan, Thing

SKIRTING = 0.015
TOLERANCE = 1e-6
BROKEN = 100  # The cost of a stated relation that does not hold, beside which looks count for nothing.
RUG_ALLOWANCE = 0.01  # Kept free above everything, which may yet be lifted onto a rug.
GRID = 20
WALL_TURNS = {"back": 0, "left": 1, "right": 3}
_AXES = ((-1, 1, 1), (1, -1, 1), (1, 1, -1))


@dataclass
class Placement:
    low: Floats
    high: Floats
    turn: int
    scale: Floats
    ceiling: float  # Nothing on it may reach higher.
    host: Thing | None  # None also when its host had no room.

    @property
    def box(self) -> Box:
        return Box(self.low.tolist(), self.high.tolist(), self.turn)


class Region(NamedTuple):
    """Where a thing's lowest corner can go, when it is turned one way."""

    first: Floats
    last: Floats
    size: Floats
    turn: int
    ceiling: float = HEIGHT - RUG_ALLOWANCE
    cost: float = 0
    host: Thing | None = None


class Arrangement:
    """A room of one size that is being filled."""

    def __init__(self, plan: Plan, width: float, depth: float, random: Random) -> None:
        self.plan, self.random = plan, random
        self.room = Box((0, 0, 0), (width, HEIGHT, depth))
        self.placed: dict[Thing, Placement] = {}
        self.involving: dict[Thing, list[Constraint]] = {thing: [] for thing in plan.things}
        for constraint in plan.constraints:
            for end in filter(None, (constraint.subject, constraint.target)):
                self.involving[end].append(constraint)

    def place(self, thing: Thing) -> bool:
        """Put it where it belongs or, if its host has no room, on the floor. False if the room is full."""
        search = Search(self, thing)
        if thing.host:
            found = search.best(self._on_host(thing, thing.host)) or search.best(self._on_floor(thing))
        else:
            regions = {FLOOR: self._on_floor, WALL: self._on_walls, CEILING: self._on_ceiling}
            found = search.best(regions[thing.mount or FLOOR](thing))
        if found:
            self.placed[thing] = found
        return found is not None

    def carriers(self, host: Thing | None) -> Iterator[Thing]:
        """A host and what it really rests on, which is less than planned if it fell to the floor."""
        while host:
            yield host
            host = self.placed[host].host

    def holds(self, constraint: Constraint) -> bool:
        target = self.placed[constraint.target].box if constraint.target else self.room
        return bool(judge(constraint, self.placed[constraint.subject].box, target).miss <= TOLERANCE)

    def clearance(self, thing: Thing, axis: int, direction: int, seen: set[Thing]) -> float:
        """The length that neighbours not yet placed will take up on one side of a thing."""
        seen.add(thing)
        needs, flanks = [0.0], [(X, -1), (X, 1)]
        for constraint in self.involving[thing]:
            is_subject = constraint.subject is thing
            other = constraint.target if is_subject else constraint.subject
            if other is None or other in seen or other in self.placed:
                continue
            if (other.host, other.mount) != (thing.host, thing.mount):
                continue
            towards = -1 if is_subject else 1
            side = {Link.LEFT: (X, -towards), Link.FRONT: (Z, towards)}.get(constraint.link)
            if constraint.link is Link.NEAR and flanks and not thing.host:
                side = flanks.pop()
            if side == (axis, direction):
                further = self.clearance(other, axis, direction, seen)
                needs.append(constraint.gap + other.size[axis] + further)
            elif constraint.link is Link.AROUND and not is_subject and (axis == X or constraint.peers > 2):
                needs.append(constraint.gap + other.size[Z])
        return max(needs)

    def _on_floor(self, thing: Thing) -> Iterator[Region]:
        corner = np.array([SKIRTING, 0, SKIRTING])
        for turn in range(2 if thing.kind.central else 4):
            size = _turned(thing.size, turn)
            last = (self.room.high - corner - size) * (1, 0, 1)
            yield Region(corner, last, size, turn, cost=(0, 1 if thing.kind.central else 0.3, 1, 1)[turn])

    def _on_walls(self, thing: Thing) -> Iterator[Region]:
        for turn in (WALL_TURNS[wall] for wall in self.plan.walls):
            size = _turned(thing.size, turn)
            first, last = np.array([0.12, 0.5, 0.12]), self.room.high - size - 0.1
            axis, direction = FRONTS[turn]
            first[axis] = last[axis] = 0 if direction > 0 else self.room.high[axis] - size[axis]
            first[Y] = min(first[Y], last[Y])
            yield Region(first, last, size, turn, cost=0.3 * bool(turn))

    def _on_ceiling(self, thing: Thing) -> Iterator[Region]:
        size = thing.size
        yield Region(np.array([0.1, HEIGHT - size[Y], 0.1]), self.room.high - size - (0.1, 0, 0.1), size, 0)

    def _on_host(self, thing: Thing, host: Thing) -> Iterator[Region]:
        under = self.placed[host]
        turns_freely = any(c.link is Link.FACING and c.subject is thing for c in self.involving[thing])
        origin = (under.low + under.high) / 2
        origin[Y] = under.low[Y]
        for order, surface in enumerate(host.surfaces(thing.place)):
            centre = origin + rotation(yaw=90 * under.turn) @ (surface.x, surface.y, surface.z)
            ceiling = min(under.ceiling, centre[Y] + surface.headroom)
            if centre[Y] + thing.size[Y] > ceiling + TOLERANCE:
                continue
            area = _turned(np.array([surface.width, 0, surface.depth]), under.turn)
            for twist in range(4 if turns_freely else 2):
                turn = (under.turn + twist) % 4
                size = _turned(thing.size, turn)
                slack = (area - size) * (1, 0, 1) / 2
                if np.all(size[::2] <= area[::2] * overhang(host, surface)):
                    slack = np.maximum(slack, 0)
                corner = centre - size * (0.5, 0, 0.5)
                cost = 3 * abs(order - thing.tier) + (0.5 if turns_freely else 4) * bool(twist)
                if np.all(slack >= -TOLERANCE):  # What overhangs must still stay inside the walls.
                    first, last = np.clip([corner - slack, corner + slack], 0, self.room.high - size)
                    yield Region(first, last, size, turn, ceiling, cost, host)


def overhang(host: Thing, surface: Surface) -> float:
    """How much wider than a surface a guest may be. Only a top with nothing round it allows any."""
    return 1.5 if surface.y >= host.size[Y] - 0.003 else 1


def _turned(size: Floats, turn: int) -> Floats:
    return size[::-1] if turn % 2 else size


class Search:
    """Scores a coarse grid in each region, and then finer grids round the best point."""

    def __init__(self, arrangement: Arrangement, thing: Thing) -> None:
        self.thing, self.room = thing, arrangement.room
        placed, self.constraints = arrangement.placed, []
        related = set(thing.hosts())
        for constraint in arrangement.involving[thing]:
            other = constraint.target if constraint.subject is thing else constraint.subject
            if other is None or other in placed:
                self.constraints.append((constraint, placed[other].box if other else self.room))
                related |= {other} if other else set()
        self.is_led = any(c.target and c.link is not Link.ON_RUG for c, _ in self.constraints)
        self.is_landmark = any(other.is_landmark and other.root is thing for other in arrangement.plan.things)
        self.clearances = {
            (axis, direction): length
            for axis in (X, Z)
            for direction in (-1, 1)
            if (length := arrangement.clearance(thing, axis, direction, set()))
        }
        # Furniture stands on rugs, so a rug is in the way only of other rugs.
        hosts, is_rug = set(arrangement.carriers(thing.host)), thing.kind.role == "rug"
        others = [o for o in placed if (o.kind.role == "rug") == is_rug]
        self.solids = _corners([placed[other] for other in others if other not in hosts])
        self.host_solids = _corners([placed[other] for other in others if other in hosts])
        strangers = [o for o in others if o not in related and (o.host is thing.host or thing.mount == WALL)]
        self.strangers = _corners([placed[other] for other in strangers])
        self.aprons = _corners([_apron(other, placed[other].box) for other in strangers if not other.host])
        # The seed has its say in what nothing else decides. The first thing and tables stay near the middle.
        sway = 0.3 if placed and not thing.kind.central else 0.04
        self.favourite = [
            self.room.extent(axis) * (0.5 + arrangement.random.uniform(-sway, sway)) for axis in (X, Y, Z)
        ]
        self.dislike_of_sides = arrangement.random.uniform(-0.3, 0.3) if placed else 0

    def best(self, regions: Iterator[Region]) -> Placement | None:
        best: tuple[float, Floats, Region] | None = None
        for region in regions:
            if np.any(region.last < region.first - TOLERANCE):
                continue
            cost, low = self._cheapest(region, [self._coarse(region, axis) for axis in (X, Y, Z)])
            if cost < (best[0] if best else math.inf):
                best = cost, low, region
        if best is None:
            return None
        _, low, region = best
        for reach in (1 / GRID, 0.2 / GRID):
            steps = np.outer((region.last - region.first) * reach, np.linspace(-1, 1, 11))
            fine = np.clip(low[:, None] + steps, region.first[:, None], region.last[:, None])
            _, low = self._cheapest(region, [line if line[0] < line[-1] else line[:1] for line in fine])
        return Placement(low, low + region.size, region.turn, self.thing.scale, region.ceiling, region.host)

    def _coarse(self, region: Region, axis: int) -> Floats:
        """An even grid, and the positions that touch or line up with others, which a grid would miss."""
        first, last, size = region.first[axis], region.last[axis], region.size[axis]
        if last - first < TOLERANCE:
            return np.array([first])
        pad = self._pad(region) + 2 * TOLERANCE
        lines = [
            np.linspace(first, last, GRID + 1),
            self.solids[1, :, axis] + pad,
            self.solids[0, :, axis] - size - pad,
            [box.centre(axis) - size / 2 for _, box in self.constraints],
        ]
        points: Floats = np.concatenate(lines)
        return points.compress((points >= first) & (points <= last))

    def _pad(self, region: Region) -> float:
        return 0.002 if region.host else 0.02

    def _cheapest(self, region: Region, lines: list[Floats]) -> tuple[float, Floats]:
        low = [line.reshape(shape) for line, shape in zip(lines, _AXES, strict=True)]
        box = Box(low, [low[axis] + region.size[axis] for axis in (X, Y, Z)], region.turn)
        cost = region.cost + (self._on_surface(region, box) if region.host else self._in_room(box))
        for (axis, direction), length in self.clearances.items():
            spare = region.last[axis] - low[axis] if direction > 0 else low[axis] - region.first[axis]
            cost = cost + 8 * np.maximum(length - spare, 0)
            cost = cost + 2 * _touching(_extended(box, axis, direction, length), self.strangers, 0)
        for constraint, other in self.constraints:
            miss, unease = judge(
                constraint, *((box, other) if constraint.subject is self.thing else (other, box))
            )
            if constraint.said:
                cost = cost + (miss > TOLERANCE) * BROKEN + 20 * miss + unease
            else:
                cost = cost + constraint.weight * ((miss > TOLERANCE) + miss) + unease
        solids = self.solids if region.host else np.concatenate([self.solids, self.host_solids], axis=1)
        costs = np.where(_touching(box, solids, self._pad(region)), math.inf, cost)
        index = np.unravel_index(costs.argmin(), costs.shape)
        return float(costs[index]), np.array([line[i] for line, i in zip(lines, index, strict=True)])

    def _on_surface(self, region: Region, box: Box) -> Metres:
        across, along = self.thing.spot or (0, 0)
        spot = rotation(yaw=90 * region.turn) @ (across, 0, along)
        goal = region.first + (region.last - region.first) * (spot + 1) / 2
        distance = np.hypot(box.low[X] - goal[X], box.low[Z] - goal[Z])
        if self.thing.place == "inside" or abs(across) == 1:  # These pack closely.
            return distance
        crowding = sum(0.15 * _touching(box, self.strangers, margin) for margin in (0.03, 0.08))
        return distance * (0.3 if self.is_led else 1) + crowding

    def _in_room(self, box: Box) -> Metres:
        thing, room = self.thing, self.room
        sideways = 2 - FRONTS[box.turn][0]
        off_centre = [abs(box.centre(axis) - self.favourite[axis]) for axis in (X, Y, Z)]
        cost = 0.15 * off_centre[sideways] + 6 * (self.is_landmark and box.turn != 0)
        cost = cost + self.dislike_of_sides * (box.turn == 1)
        if thing.mount == WALL:
            height = {"clock": 2, "television": 1.3, "shelf": 1.35}.get(thing.kind.name, 1.55)
            cost = cost + 1.5 * abs(box.centre(Y) - height)
        elif thing.kind.central or thing.mount == CEILING:
            cost = cost + 0.6 * (off_centre[X] + off_centre[Z])
        elif thing.backs_onto_wall or not self.is_led:
            pull = 0.5 if self.is_led else 2.5 if thing.backs_onto_wall else 1
            cost = cost + pull * (np.minimum(behind(box, room), 1) + (box.turn > 1))
        if thing.kind.role == "rug":
            return cost + 0.1 * _touching(box, self.strangers, 0.1)
        # Leave a way to every front, and some air between things that have nothing to do with each other.
        cost = (
            cost
            + 1.5 * _touching(box, self.aprons, 0)
            + 1.5 * _touching(_apron(thing, box), self.strangers, 0)
        )
        return cost + sum(0.25 * _touching(box, self.strangers, margin) for margin in (0.1, 0.3))


def _apron(thing: Thing, box: Box) -> Box:
    """The box with the space in front of it that should stay open."""
    return _extended(box, *FRONTS[box.turn], 0.7 if thing.backs_onto_wall or thing.mount == WALL else 0.1)


def _extended(box: Box, axis: int, direction: int, length: float) -> Box:
    low, high = list(box.low), list(box.high)
    (high if direction > 0 else low)[axis] = box.side(axis, direction) + direction * length
    return Box(low, high, box.turn)


def _corners(boxes: list[Placement] | list[Box]) -> Floats:
    return np.array([[box.low for box in boxes], [box.high for box in boxes]]).reshape(2, -1, 3)


def _touching(box: Box, corners: Floats, margin: float) -> Metres:
    """For each point of the grid, how many of the boxes come within `margin` sideways."""
    x, y, z = (
        (box.low[axis].reshape(-1, 1) < corners[1, :, axis] + pad)
        & (box.high[axis].reshape(-1, 1) > corners[0, :, axis] - pad)
        for axis, pad in ((X, margin), (Y, RUG_ALLOWANCE), (Z, margin))
    )
    return (x[:, None] & y).astype(np.float32) @ z.T.astype(np.float32)
