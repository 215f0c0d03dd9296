"""What a room must hold, before anything has a position."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

import numpy as np

from scenes.rooms.finishes import Finish
from scenes.rooms.kind import FLOOR, Kind
from scenes.rooms.parts import Floats, Model, Surface

HEIGHT = 2.6
TALLEST = HEIGHT - 0.15
Place = Literal["on", "top", "inside", "under"]


class Link(Enum):
    # Between two things. These seven are constraints on position.
    NEAR = auto()
    LEFT = auto()
    FRONT = auto()
    ABOVE = auto()
    FACING = auto()
    AROUND = auto()
    ON_RUG = auto()
    # Reading turns these into supports, or into the ones above.
    ON = auto()
    TOP = auto()
    IN = auto()
    UNDER = auto()
    AT = auto()
    RIGHT = auto()
    BEHIND = auto()
    BETWEEN = auto()
    OPPOSITE = auto()
    WITH = auto()
    # Between a thing and the room.
    ANY_WALL = auto()
    BACK_WALL = auto()
    LEFT_WALL = auto()
    RIGHT_WALL = auto()
    CORNER = auto()
    MIDDLE = auto()
    LEFT_HALF = auto()
    RIGHT_HALF = auto()


@dataclass(eq=False)
class Thing:
    name: str
    kind: Kind
    main: Finish
    trim: Finish
    attributes: tuple[str, ...] = ()
    source: int | None = None  # Its object in the graph. A support that we added has none.
    scale: Floats = field(default_factory=lambda: np.ones(3))
    cues: set[str] = field(default_factory=set)
    # It is on the floor, a wall or the ceiling (`mount`), or it has a `host`.
    mount: str | None = None
    host: Thing | None = None
    place: Place = "on"
    said: str | None = None  # The text's words for that support.
    spot: tuple[float, float] | None = None
    is_landmark: bool = False  # Something is left of it, behind it and so on, so it should face the viewer.
    is_stacked: bool = False
    tier: int = 0  # Which of its host's surfaces it likes best.

    @property
    def settled(self) -> bool:
        return bool(self.mount or self.host)

    @property
    def model(self) -> Model:
        return self.kind.model(self.cues | {self.mount} if self.mount else self.cues)

    @property
    def size(self) -> Floats:
        return self.model.size * self.scale

    @property
    def backs_onto_wall(self) -> bool:
        kind, is_chair = self.kind, self.kind.role == "seat" and self.size[0] < 0.7
        return self.mount == FLOOR and kind.is_furniture and not kind.central and not is_chair

    @property
    def can_hang(self) -> bool:
        return not self.kind.is_furniture and self.size[2] < 0.4

    def hosts(self) -> Iterator[Thing]:
        """What it rests on, what that rests on, and so on."""
        thing = self
        while thing.host:
            thing = thing.host
            yield thing

    @property
    def root(self) -> Thing:
        return [self, *self.hosts()][-1]

    def surfaces(self, place: Place) -> list[Surface]:
        """Where a guest can go, best first. "On" a bookcase or "in" a bed takes whatever there is."""
        found = [surface.scaled(*self.scale) for surface in self.model.surfaces]
        tops, under = ([surface for surface in found if surface.place == side] for side in ("top", "under"))
        inner = sorted((s for s in found if s.place == "inside"), key=lambda surface: abs(surface.y - 1.1))
        if place == "under":
            return under
        if place == "inside":
            return inner or (tops if self.kind.role in ("seat", "bed") else [])
        return (tops or inner) if place == "top" else tops + inner


@dataclass(eq=False)
class Constraint:
    link: Link
    subject: Thing
    target: Thing | None = None  # None is the room.
    said: str | None = None  # The text's words. Without them it is only a custom, worth `weight`.
    weight: float = 1
    gap: float = 0.1  # The distance that looks best.
    reach: float = 0.4  # The greatest distance that is still "next to".
    # Of several subjects with one target, which this is and how many there are.
    rank: int = 0
    peers: int = 1


@dataclass
class Plan:
    wall: Finish
    floor: Finish
    things: list[Thing] = field(default_factory=list)
    constraints: list[Constraint] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    unmet: list[str] = field(default_factory=list)

    def guests(self, host: Thing) -> list[Thing]:
        return [thing for thing in self.things if thing.host is host]

    @property
    def walls(self) -> tuple[str, ...]:
        """The room is cut away towards the viewer, and has a right wall only if the text uses one."""
        used = any(constraint.link is Link.RIGHT_WALL for constraint in self.constraints)
        return ("back", "left", "right") if used else ("back", "left")
