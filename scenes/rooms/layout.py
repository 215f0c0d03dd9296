"""Placing everything: greedily, and then again with whatever went wrong moved to the front of the queue."""

import math
from collections import Counter
from dataclasses import dataclass
from random import Random

import numpy as np

from scenes.rooms.constraints import X, Y, Z
from scenes.rooms.kind import FLOOR, WALL
from scenes.rooms.parts import Floats
from scenes.rooms.placing import Arrangement, Placement, overhang
from scenes.rooms.plan import TALLEST, Constraint, Link, Plan, Thing

MOST_ATTEMPTS = 16
PLACEMENTS = 300  # Big rooms get fewer attempts, so that the time stays bounded.
MOST_STRETCH = 1.8
LEAST_SHRINK = 0.6


@dataclass
class Layout:
    width: float
    depth: float
    placed: dict[Thing, Placement]
    fallen: list[Thing]  # On the floor, for want of room on their hosts.
    broken: list[Constraint]

    @property
    def unmet(self) -> list[str]:
        said = [*(thing.said for thing in self.fallen), *(constraint.said for constraint in self.broken)]
        return [words for words in said if words]

    @property
    def faults(self) -> tuple[int, float]:
        """The stated relations that fail, and then the weight of all that fails."""
        return len(self.unmet), len(self.fallen) + sum(constraint.weight for constraint in self.broken)


def lay_out(plan: Plan, seed: int) -> Layout:
    random = Random(seed)
    original = {thing: thing.scale for thing in plan.things}
    for host in sorted(plan.things, key=lambda thing: -len(list(thing.hosts()))):
        _make_room_on(host, plan.guests(host))
    width, depth = _room_size(plan)
    urgency: Counter[Thing] = Counter()
    best: Layout | None = None
    attempts = min(MOST_ATTEMPTS, max(3, PLACEMENTS // max(len(plan.things), 1)))
    while best is None or attempts > 0:
        layout = _attempt(plan, width, depth, urgency, random)
        attempts -= 1
        if layout is None:
            width, depth = width * 1.25, depth * 1.25
            continue
        if best is None or layout.faults < best.faults:
            best = layout
        if not best.faults[0]:  # Customs alone are worth only one more try.
            attempts = min(attempts, 1) if best.faults[1] else 0
        culprits = [c for c in layout.broken if c.said] or layout.broken
        _enlarge_supports(layout, culprits, original)
        urgency.update(layout.fallen)
        for constraint in culprits:
            first, last = sorted(
                (constraint.subject, constraint.target or constraint.subject), key=list(layout.placed).index
            )
            # Now and then the order is left alone, so that two constraints cannot take turns for ever.
            if constraint.link is not Link.ON_RUG and random.random() < 0.8:
                urgency[last] = urgency[first] + 1
        if any(c.subject.mount for c in culprits) and random.random() < 0.5:
            width, depth = width + 0.3, depth + 0.3
    _lift_onto_rugs(best.placed)
    return best


def _enlarge_supports(layout: Layout, culprits: list[Constraint], original: dict[Thing, Floats]) -> None:
    cramped = [*layout.fallen, *(c.subject for c in culprits if c.target and c.target.host)]
    hosts = [thing.host for thing in cramped]
    rugs = [c.target for c in culprits if c.link is Link.ON_RUG]
    for support in dict.fromkeys(filter(None, hosts + rugs)):
        is_usable = support.model.surfaces or support.kind.role == "rug"
        if is_usable and support.scale[X] < original[support][X] * MOST_STRETCH:
            _stretch(support, 1.15, 1.15)


def _attempt(
    plan: Plan, width: float, depth: float, urgency: Counter[Thing], random: Random
) -> Layout | None:
    arrangement = Arrangement(plan, round(width, 1), round(depth, 1), random)
    placed, importance = arrangement.placed, _importance(plan)
    led: Counter[Thing] = Counter()  # By how many constraints each is tied to what is already there.

    def priority(thing: Thing) -> tuple[int, int, bool, float]:
        stage = 1 if thing.kind.role == "rug" else 0 if thing.mount == FLOOR else 2 if thing.host else 3
        return urgency[thing], -stage, led[thing] > 0, importance[thing]

    while waiting := [t for t in plan.things if t not in placed and (t.host is None or t.host in placed)]:
        thing = max(waiting, key=priority)
        if not arrangement.place(thing):
            return None
        led.update(end for c in arrangement.involving[thing] for end in (c.subject, c.target) if end)
    fallen = [thing for thing in plan.things if thing.host is not placed[thing].host]
    broken = [constraint for constraint in plan.constraints if not arrangement.holds(constraint)]
    return Layout(arrangement.room.high[X], arrangement.room.high[Z], placed, fallen, broken)


def _importance(plan: Plan) -> dict[Thing, float]:
    """Big things go first, but after those tied to a part of the room and those that they turn towards."""
    importance = {thing: float(thing.size[X] * thing.size[Z]) for thing in plan.things}
    for constraint in plan.constraints:
        if constraint.target is None:
            importance[constraint.subject] += 5 if constraint.link is Link.ANY_WALL else 10
        elif constraint.link is Link.AROUND:
            importance[constraint.target] += 1
    for thing in plan.things:
        is_focus = thing.kind.name in ("television", "fireplace")
        if thing.is_landmark and thing.kind.is_furniture:
            importance[thing] += 3
        elif is_focus and any(c.link is Link.FACING and c.target is thing for c in plan.constraints):
            importance[thing.root] += 2.5
    return importance


def _room_size(plan: Plan) -> tuple[float, float]:
    standing = [thing for thing in plan.things if thing.mount == FLOOR]
    area = sum(
        (thing.size[X] + 0.2) * (thing.size[Z] + 0.2) for thing in standing if thing.kind.role != "rug"
    )
    side = math.sqrt(2.2 + 1.9 * area)
    along_walls = sum(thing.size[X] + 0.25 for thing in standing if thing.backs_onto_wall)
    hung = sum(thing.size[X] + 0.3 for thing in plan.things if thing.mount == WALL)
    side = max(side, (along_walls + 1.6) / 2, min(hung / 2, math.sqrt(hung) * 1.5))
    sizes = {X: side * 1.12, Z: side * 0.9}
    empty = Arrangement(plan, 0, 0, Random(0))
    for thing in plan.things:
        for axis in (X, Z) if thing.mount else ():
            sides = [empty.clearance(thing, axis, direction, set()) for direction in (-1, 1)]
            is_central = any(c.link is Link.MIDDLE for c in empty.involving[thing])
            needed = thing.size[axis] + (2 * max(sides) if is_central else sum(sides))
            sizes[axis] = max(sizes[axis], needed + (1 if thing.kind.central else 0.7))
    for constraint in plan.constraints:
        if constraint.link is Link.FACING and constraint.target:
            sizes[Z] = max(
                sizes[Z], constraint.subject.size[Z] + constraint.gap + constraint.target.size[Z] + 0.5
            )
    if any(thing.kind.central and thing.kind.name == "table" for thing in standing) and along_walls:
        sizes[Z] += 0.6
    return float(sizes[X]), float(sizes[Z])


def _stretch(thing: Thing, across: float, along: float) -> None:
    """Furniture gets longer or deeper. Small and round things keep their proportions."""
    if thing.kind.is_furniture or thing.kind.role == "rug":
        factors = (max(across, along),) * 2 if "round" in thing.cues else (across, along)
        thing.scale = thing.scale * (factors[0], 1, factors[1])
    else:
        thing.scale = thing.scale * min(max(across, along), max(1, TALLEST / thing.size[Y]))


def _make_room_on(host: Thing, guests: list[Thing]) -> None:
    """Within limits, enlarge a host that is too small for its guests, and then shrink any still too big."""
    across = along = 1.0
    for place in {guest.place for guest in guests}:
        sizes = np.array([guest.size[::2] + 0.004 for guest in guests if guest.place == place])
        if not (surfaces := host.surfaces(place)):
            continue
        area = np.array([surfaces[0].width, surfaces[0].depth]) * overhang(host, surfaces[0])
        widest = sizes.max(axis=0) / area
        if host.kind.role == "container":
            widest *= math.ceil(math.sqrt(len(sizes)))
        crowding = sizes.prod(axis=1).sum() / sum(surface.width * surface.depth for surface in surfaces)
        fullness = math.sqrt(crowding / 0.6) if len(sizes) > 1 else 1
        slack = 1 if host.kind.role == "container" else 0.8  # Shrinking the guest a little shows less.
        across, along = max(across, widest[0] * slack, fullness), max(along, widest[1] * slack, fullness)
    _stretch(host, min(across, MOST_STRETCH), min(along, MOST_STRETCH))
    columns = math.ceil(math.sqrt(len(guests))) if host.kind.role == "container" else 1
    for guest in guests:
        fits = [
            min(
                (surface.width * overhang(host, surface) / columns - 0.002 * (columns > 1)) / guest.size[X],
                surface.depth * overhang(host, surface) / guest.size[Z],
                (surface.headroom - 0.012) / guest.size[Y],
            )
            for surface in host.surfaces(guest.place)
        ]
        if LEAST_SHRINK <= (fit := max(fits, default=1)) < 1:
            guest.scale = guest.scale * fit * 0.99


def _lift_onto_rugs(placed: dict[Thing, Placement]) -> None:
    rugs = {thing: at for thing, at in placed.items() if thing.kind.role == "rug"}
    lifts: dict[Thing | None, float] = {}
    for thing, at in placed.items():  # Hosts come before their guests.
        lift = lifts.get(at.host, 0)
        if at.low[Y] < 1e-6 and thing not in rugs:
            beneath = [
                rug for rug in rugs.values() if np.all((at.low < rug.high)[::2] & (at.high > rug.low)[::2])
            ]
            lift = max((rug.high[Y] for rug in beneath), default=0)
        lifts[thing] = lift
        at.low[Y] += lift
        at.high[Y] += lift
