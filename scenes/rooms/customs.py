"""How rooms are usually arranged: the preferences that fill in what the text leaves open."""

import math
from collections import defaultdict

import numpy as np

from scenes.rooms.hosting import choose_forms, choose_spots
from scenes.rooms.kind import CEILING, FLOOR, WALL
from scenes.rooms.plan import TALLEST, Constraint, Link, Plan, Thing

FIRM = 8  # The weight of a custom that a stated relation depends on.
# Kinds that keep company unless the text places them: who, how, and with the first of which.
_COMPANY = (
    ("office chair", Link.AT, "desk, table"),
    ("chair", Link.AT, "table, desk, piano, console table"),
    ("stool", Link.AT, "piano, counter, table, desk"),
    ("nightstand", Link.NEAR, "bed, single bed"),
    ("side table", Link.NEAR, "sofa, armchair, bed"),
    ("floor lamp, lamp", Link.NEAR, "armchair, sofa, loveseat"),
    ("bin", Link.NEAR, "desk"),
    ("sink", Link.NEAR, "counter, stove, toilet"),
    ("stove", Link.NEAR, "counter"),
    ("fridge", Link.NEAR, "stove, counter, sink"),
    ("sofa, loveseat", Link.FACING, "television, fireplace"),
    ("armchair", Link.FACING, "coffee table, television, fireplace"),
    ("coffee table, table", Link.ON_RUG, "rug"),
    ("pendant lamp", Link.ABOVE, "table, coffee table"),
    ("picture, mirror", Link.ABOVE, "sink, fireplace, sofa, bed, dresser, console table, desk, cabinet"),
)


def apply_customs(plan: Plan) -> None:
    for host in plan.things:
        choose_forms(host, plan.guests(host))
    for thing in plan.things:
        thing.scale[1] *= min(1, TALLEST / thing.size[1])
    _drop_implied(plan)
    _add_company(plan)
    _seat(plan)
    _involve_roots(plan)
    _measure(plan)
    for host in plan.things:
        choose_spots(host, plan.guests(host))


def _drop_implied(plan: Plan) -> None:
    """ "On the desk, on its left" is a spot on the desk, and no constraint between the two."""
    for constraint in list(plan.constraints):
        subject, target = constraint.subject, constraint.target
        if target and (target in subject.hosts() or subject in target.hosts()):
            plan.constraints.remove(constraint)
            guest, side = (subject, 1) if target in subject.hosts() else (target, -1)
            spots = {Link.LEFT: (-0.9 * side, 0.0), Link.FRONT: (0.0, 0.9 * side)}
            guest.spot = spots.get(constraint.link)
        elif subject.host and (target is None or constraint.link is Link.ON_RUG):
            constraint.subject = subject.root  # "A lamp on a desk in the corner."
    for thing in plan.things:
        if thing.kind.name == "door" and thing.mount == FLOOR:
            plan.constraints.append(Constraint(Link.ANY_WALL, thing, weight=4 * FIRM))


def _add_company(plan: Plan) -> None:
    placed = {c.subject for c in plan.constraints if c.link not in (Link.ANY_WALL, Link.ON_RUG)}
    placed |= {c.target for c in plan.constraints if c.target and c.link in (Link.LEFT, Link.FRONT)}
    for names, link, wanted in _COMPANY:
        hosts = [thing for name in wanted.split(", ") for thing in plan.things if thing.kind.name == name]
        if link in (Link.ABOVE, Link.ON_RUG):
            hosts = [h for h in hosts if not any(c.link is link and c.target is h for c in plan.constraints)]
        movers = [
            thing
            for thing in plan.things
            if thing.kind.name in names.split(", ")
            and (link in (Link.ON_RUG, Link.FACING) or thing not in placed)
            and thing.mount in ((WALL, CEILING) if link is Link.ABOVE else (FLOOR,))
        ]
        for turn, thing in enumerate(movers[: 1 if link is Link.ON_RUG else None]):
            choices = [h for h in hosts if h.kind is hosts[0].kind and h is not thing and h.root is not thing]
            if choices and not any(c.link is link and c.subject is thing for c in plan.constraints):
                plan.constraints.append(Constraint(link, thing, choices[turn % len(choices)]))
    sofas = [thing for thing in plan.things if thing.kind.name in ("sofa", "loveseat")]
    for thing in plan.things:
        if thing.kind.name == "coffee table" and sofas and thing.mount == FLOOR and thing not in placed:
            plan.constraints.append(Constraint(Link.FACING, sofas[0], thing, weight=2))


def _seat(plan: Plan) -> None:
    """Seats turn towards tables and screens, and those at a table spread round it."""
    for constraint in list(plan.constraints):
        subject, target, link = constraint.subject, constraint.target, constraint.link
        if target is None:
            continue
        if link is Link.AT or (
            link is Link.NEAR and subject.kind.name == "chair" and target.kind.name == "table"
        ):
            constraint.link = Link.AROUND if target.kind.central else Link.NEAR
            if not target.kind.central and subject.kind.role == "seat":
                plan.constraints.append(Constraint(Link.FACING, target, subject, weight=3))
        if link is Link.FACING and not target.kind.central and target.kind.role not in ("thing", "container"):
            plan.constraints.append(Constraint(Link.FACING, target, subject, weight=2))
        for seat, other in ((subject, target), (target, subject)):
            is_worked_at = other.kind.role == "table" and not seat.backs_onto_wall
            if seat.kind.role != "seat" or link in (Link.FACING, Link.ABOVE, Link.ON_RUG):
                continue
            if link is Link.FRONT and (
                other.kind.role == "screen" or other.kind.name in ("fireplace", "piano")
            ):
                plan.constraints.append(Constraint(Link.FACING, seat, other, weight=2))
                plan.constraints.append(Constraint(Link.FACING, other, seat, weight=2))
            elif (constraint.link is Link.AROUND and seat is subject) or link is Link.AT:
                plan.constraints.append(Constraint(Link.FACING, seat, other, weight=3))
            elif is_worked_at and (link is Link.FRONT or other.kind.name == "table"):
                plan.constraints.append(Constraint(Link.FACING, seat, other, weight=2))


def _involve_roots(plan: Plan) -> None:
    """A chair can only be next to a lamp if it is next to the lamp's desk."""
    known = {(c.link, c.subject, c.target) for c in plan.constraints}
    for constraint in list(plan.constraints):
        subject, target = constraint.subject, constraint.target
        if target is None:
            continue
        weight = FIRM if constraint.said else constraint.weight
        wanted: list[tuple[Link, Thing, Thing | None]] = []
        if subject.root is not target.root:
            wanted.append((constraint.link, subject.root, target.root))
        if constraint.said and constraint.link in (Link.ABOVE, Link.NEAR, Link.LEFT):
            for hung, standing in ((subject.root, target.root), (target.root, subject.root)):
                if hung.mount == WALL and standing.mount == FLOOR:
                    wanted.append((_wall_for(plan, standing), standing, None))
        for link in wanted:
            if link not in known:
                known.add(link)
                plan.constraints.append(Constraint(*link, weight=weight))


def _wall_for(plan: Plan, thing: Thing) -> Link:
    """With something standing behind it, a thing cannot have the back wall."""
    behind = (c.target for c in plan.constraints if c.link is Link.FRONT and c.subject is thing)
    return Link.LEFT_WALL if any(other and other.mount == FLOOR for other in behind) else Link.ANY_WALL


def _measure(plan: Plan) -> None:
    groups: defaultdict[tuple[Link, Thing], list[Constraint]] = defaultdict(list)
    for constraint in plan.constraints:
        if target := constraint.target:
            constraint.gap = _comfortable_gap(plan, constraint.link, constraint.subject, target)
            constraint.reach = (
                0.2 if constraint.subject.host and constraint.subject.host is target.host else 0.4
            )
            groups[constraint.link, target].append(constraint)
    for (link, target), group in groups.items():
        subjects = list(dict.fromkeys(constraint.subject for constraint in group))
        for constraint in group:
            peers = [s for s in subjects if link is Link.AROUND or s.kind is constraint.subject.kind]
            constraint.rank, constraint.peers = peers.index(constraint.subject), len(peers)
        if link is Link.AROUND and target.kind.role == "table":
            needed = math.ceil((len(subjects) - 2) / 2) * (subjects[0].size[0] + 0.15)
            stretch = max(1, needed / target.size[0])
            target.scale = target.scale * (stretch, 1, stretch if "round" in target.cues else 1)
        if link is Link.ON_RUG:
            _widen_rug(plan, target, subjects)


def _comfortable_gap(plan: Plan, link: Link, subject: Thing, target: Thing) -> float:
    if subject.host and subject.root is target.root:
        return 0.06
    if link is Link.ABOVE:
        return 0.9 if subject.mount == CEILING else 0.3 if target.mount == FLOOR else 0.15
    if link in (Link.FRONT, Link.FACING, Link.AROUND):
        pair = (subject, target)
        kinds = [thing.kind for end in pair for thing in (end, *plan.guests(end))]
        is_lounging = any(end.kind.role in ("seat", "bed") and end.size[0] > 0.7 for end in pair)
        if (
            is_lounging
            and link is not Link.AROUND
            and any(k.name in ("television", "fireplace") for k in kinds)
        ):
            return 1.5 if not any(end.kind.central for end in pair) else 0.35
        if link is Link.FACING and subject.kind.role == target.kind.role == "seat":
            return 1.2
        if link is Link.FACING and WALL in (subject.mount, target.mount):
            return 1
        return 0.35 if is_lounging else 0.06 if "seat" in (subject.kind.role, target.kind.role) else 0.25
    return 0.15 if subject.mount == WALL else 0.09


def _widen_rug(plan: Plan, rug: Thing, standing: list[Thing]) -> None:
    around = [c.subject for c in plan.constraints if c.link is Link.AROUND and c.target in standing]
    border = 2 * around[0].size[2] + 0.4 if around else 0.4
    sizes = np.array([thing.size for thing in standing if thing not in around] or [rug.size / 2])
    needed = np.array([sizes[:, 0].max(), 0, sizes[:, 2].max()]) + border
    needed[0] = max(needed[0], np.sum(sizes[:, 0] * sizes[:, 2]) * 2 / needed[2])
    stretch = np.maximum(1, needed / rug.size)
    stretch[::2] = stretch[::2].max() * 1.1 if "round" in rug.cues else stretch[::2]
    rug.scale = rug.scale * (stretch[0], 1, stretch[2])
