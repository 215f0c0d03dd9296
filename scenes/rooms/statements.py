"""Turning stated relations between things into supports and constraints."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scenes.rooms.catalogue import STANDING
from scenes.rooms.kind import CEILING, FLOOR, WALL
from scenes.rooms.plan import Constraint, Link, Place, Plan, Thing
from scenes.rooms.rephrasing import STACKED

_ONE_WAY = (Link.LEFT, Link.FRONT, Link.ABOVE, Link.ON_RUG)
_UPON = (Link.ON, Link.TOP)
_PLACES: dict[Link, Place] = {Link.ON: "on", Link.TOP: "top", Link.IN: "inside"}


class Statement(NamedTuple):
    subject: Thing
    link: Link
    target: Thing
    said: str


class Interpreter:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan

    def follow(self, statements: list[Statement]) -> None:
        """Supports come first, because they decide what the vaguer words can mean."""
        self._stack_copies(statements)
        between: defaultdict[Thing, list[Statement]] = defaultdict(list)
        order = {Link.ON: 0, Link.TOP: 0, Link.IN: 0, Link.UNDER: 1, Link.ABOVE: 1, Link.WITH: 3}
        # In "a jug and a bowl with apples", both may be said to have them, and the container wins.
        statements.sort(key=lambda s: s.link is Link.WITH and not _could_contain(s.subject, s.target))
        statements.sort(key=lambda s: order.get(s.link, 2))
        for statement in statements:
            if statement.link is Link.BETWEEN:
                between[statement.subject].append(statement)
            else:
                self._apply(*statement)
        for group in between.values():
            self._put_between(group)

    def _stack_copies(self, statements: list[Statement]) -> None:
        """In a stack, only the lowest copy takes the support that the text gives to all of them."""
        mutual = [s for s in statements if s.subject.source == s.target.source and s.link in _UPON]
        stacked = {s.subject.source for s in mutual}
        stacked |= {thing.source for thing in self.plan.things if thing.cues & STACKED}
        for source in stacked:
            copies = [thing for thing in self.plan.things if thing.source == source]
            if not copies[0].surfaces("top"):
                self.plan.unmet.append(f"stack of {copies[0].name}")
                continue
            for copy in copies:
                copy.is_stacked = True
            for lower, upper in pairwise(copies):
                upper.mount = None
                self._rest(upper, lower, "top", f"stack of {upper.name}")
            statements[:] = [
                s._replace(target=copies[-1]) if s.target is copies[0] and s.link in _UPON else s
                for s in statements
                if s not in mutual and s.subject not in copies[1:] and s.target not in copies[1:]
            ]

    def _apply(self, subject: Thing, link: Link, target: Thing, said: str) -> None:
        match link:
            case Link.ON | Link.TOP | Link.IN if target.kind.role == "rug" and subject.kind.role != "rug":
                subject.mount = subject.mount if subject.settled else FLOOR
                self._require(Link.ON_RUG, subject, target, said)
            case Link.ON | Link.TOP | Link.IN if target.kind.name in ("window", "door"):
                self._require(Link.NEAR, subject, target, said)
            case Link.ON if subject.kind.home == WALL and " hang " in said:
                self._hang_above(subject, target, said)
            case Link.ON | Link.TOP | Link.IN:
                self._rest(subject, target, _PLACES[link], said)
            case Link.UNDER:
                self._put_under(subject, target, said)
            case Link.ABOVE:
                self._hang_above(subject, target, said)
            case Link.WITH:
                self._accompany(subject, target, said)
            case Link.RIGHT | Link.BEHIND:
                target.is_landmark = True
                self._require(Link.LEFT if link is Link.RIGHT else Link.FRONT, target, subject, said)
            case Link.LEFT | Link.FRONT:
                target.is_landmark = True
                self._require(link, subject, target, said)
            case Link.OPPOSITE:
                self._require(Link.FACING, subject, target, said)
                self.plan.constraints.append(Constraint(Link.FACING, target, subject, weight=3))
            case _:
                self._require(link, subject, target, said)

    def _require(self, link: Link, subject: Thing, target: Thing, said: str) -> None:
        reverse = (link, target, subject)
        if link in _ONE_WAY and any((c.link, c.subject, c.target) == reverse for c in self.plan.constraints):
            self.plan.unmet.append(said)
        else:
            self.plan.constraints.append(Constraint(link, subject, target, said))

    def _rest(self, guest: Thing, host: Thing, place: Place, said: str) -> None:
        if host in guest.hosts():
            return
        if guest.host:
            guest = _reconcile(guest, guest.host, host)
        on_floor_beneath = place == "under" and guest.mount == FLOOR
        if (guest.settled and not on_floor_beneath) or guest in (host, *host.hosts()):
            self.plan.unmet.append(said)
            return
        guest.mount, guest.host, guest.place, guest.said = None, host, place, said
        guest.cues.add(STANDING)

    def _put_under(self, subject: Thing, target: Thing, said: str) -> None:
        if subject.kind.role == "rug" and target.kind.home != WALL:
            self._apply(target, Link.ON, subject, said)
        elif target.mount != WALL and not target.host and target.surfaces("under"):
            self._rest(subject, target, "under", said)
        elif target.host and not subject.kind.is_furniture and subject.surfaces("top"):
            self._rest(target, subject, "top", said)
        else:
            self._hang_above(target, subject, said)

    def _hang_above(self, subject: Thing, target: Thing, said: str) -> None:
        kind = subject.kind
        if not subject.settled:
            if kind.can_be_on(CEILING) and (target.root.kind.central or not kind.can_be_on(WALL)):
                subject.mount = CEILING
            elif kind.can_be_on(WALL) or (target.mount == WALL and subject.can_hang):
                subject.mount = WALL
            elif target.kind.home != WALL:
                self._rest(subject, target, "top", said)
                return
        if target not in subject.hosts():
            self._require(Link.ABOVE, subject, target, said)

    def _accompany(self, owner: Thing, other: Thing, said: str) -> None:
        """A desk "with" a lamp has it on top, and one with a chair has it drawn up."""
        is_stated = any({c.subject, c.target} == {owner, other} for c in self.plan.constraints)
        if is_stated or other in owner.hosts():
            return
        if owner.kind.role == "rug":
            self._apply(other, Link.ON, owner, said)
        elif _could_contain(owner, other):
            self._rest(other, owner, "inside", said)
        elif other.settled:
            return
        elif other.kind.home == WALL and owner.kind.is_furniture and STANDING not in other.kind.forms:
            self._hang_above(other, owner, said)
        elif _could_carry(owner, other):
            self._rest(other, owner, "on", said)
        elif other.kind.role == "seat" and owner.kind.is_furniture:
            self._require(Link.AT, other, owner, said)
        else:
            self._require(Link.NEAR, other, owner, said)

    def _put_between(self, group: list[Statement]) -> None:
        subject, _, first, said = group[0]
        if len(group) == 1:
            self._require(Link.NEAR, subject, first, said)
            return
        second = group[1].target
        said = f"{said} and {second.name}"
        link = Link.LEFT
        for known in self.plan.constraints:
            if {known.subject, known.target} == {first, second} and known.target:
                if known.link in (Link.LEFT, Link.FRONT):
                    link, first, second = known.link, known.subject, known.target
                elif known.link is Link.FACING:
                    link, first, second = Link.FRONT, known.target, known.subject
        if link is Link.LEFT and {first.kind.role, second.kind.role} == {"seat", "screen"}:
            link = Link.FRONT
            first, second = (first, second) if first.kind.role == "seat" else (second, first)
        self._require(link, first, subject, said)
        self._require(link, subject, second, said)


def _reconcile(guest: Thing, old: Thing, new: Thing) -> Thing:
    """Flowers both in a vase and on a table are in the vase on the table. Gives what must still go on `new`."""
    if guest in (new, *new.hosts()):
        return guest
    if old in new.hosts():
        guest.host = None
    elif not guest.root.settled and not guest.root.kind.is_furniture:
        return guest.root
    elif not new.settled and not new.kind.is_furniture and new.kind.home != WALL:
        new.host, new.place, new.said, guest.host = old, guest.place, guest.said, None
    return guest


def _could_contain(host: Thing, guest: Thing) -> bool:
    is_small = not guest.kind.is_furniture and guest.size[0] < 2 * host.size[0]
    return host.kind.role == "container" and (is_small or guest.kind.home == host.kind.name)


def _could_carry(host: Thing, guest: Thing) -> bool:
    kind = guest.kind
    if kind.is_furniture or kind.name == "bin" or guest.size[1] > 0.8 or not host.surfaces("on"):
        return False
    if host.kind.role in ("seat", "bed"):  # A lamp or a plant stands beside these.
        return kind.home == "bed" or not (kind.can_be_on(FLOOR) or kind.home == WALL)
    return bool(np.all(guest.size[::2] < host.size[::2] * 1.3))
