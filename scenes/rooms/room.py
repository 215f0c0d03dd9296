"""A finished room, and its JSON."""

import re
from dataclasses import dataclass

import msgspec

import parsing
from parsing.lexicon import LIGHT_NOUNS, NUMBERS, QUANTIFIERS, REGIONS
from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph
from scenegraph.labels import canonical, canonical_name, tidy
from scenes.rooms.customs import apply_customs
from scenes.rooms.kind import FLOOR
from scenes.rooms.layout import Layout, lay_out
from scenes.rooms.parts import Floats, Point
from scenes.rooms.plan import HEIGHT, Plan, Thing
from scenes.rooms.predicates import ROOM_WORDS
from scenes.rooms.reading import Reading
from scenes.rooms.supports import infer_supports

_UNREMARKABLE = LIGHT_NOUNS | QUANTIFIERS | REGIONS | ROOM_WORDS | NUMBERS.keys()
_FACINGS = ("front", "right", "back", "left")


class RoomObject(msgspec.Struct):
    name: str
    attributes: tuple[str, ...]
    min: Point
    max: Point
    model: str
    colours: tuple[str, str]
    facing: str
    support: int | str  # The index of the object that it rests on, or "floor", "wall" or "ceiling".
    source: int | None  # Its object in the graph. Null for a support that the text did not name.


class Shell(msgspec.Struct):
    min: Point
    max: Point
    walls: tuple[str, ...]


class RoomRecord(msgspec.Struct):
    objects: list[RoomObject]
    ignored: list[str]
    unmet: list[str]
    room: Shell
    seed: int
    graph: SceneGraph


@dataclass(frozen=True)
class Room:
    graph: SceneGraph
    seed: int
    plan: Plan
    layout: Layout

    @property
    def ignored(self) -> list[str]:
        """The words that cannot be shown."""
        return list(dict.fromkeys(self.plan.ignored))

    @property
    def unmet(self) -> list[str]:
        """The stated relations that do not hold."""
        return list(dict.fromkeys(self.plan.unmet + self.layout.unmet))

    def record(self) -> RoomRecord:
        size = (self.layout.width, HEIGHT, self.layout.depth)
        objects = [self._describe(thing) for thing in self.plan.things]
        shell = Shell((0, 0, 0), size, self.plan.walls)
        return RoomRecord(objects, self.ignored, self.unmet, shell, self.seed, self.graph)

    def to_json(self) -> bytes:
        return msgspec.json.encode(self.record()) + b"\n"

    def to_glb(self) -> bytes:
        from scenes.rooms.gltf import write_glb

        return write_glb(self.plan, self.layout, msgspec.to_builtins(self.record()))

    def _describe(self, thing: Thing) -> RoomObject:
        at = self.layout.placed[thing]
        host = None if thing.place == "under" else at.host
        return RoomObject(
            name=thing.name,
            attributes=thing.attributes,
            min=_point(at.low),
            max=_point(at.high),
            model=thing.kind.name,
            colours=(thing.main.colour, thing.trim.colour),
            facing=_FACINGS[at.turn],
            support=self.plan.things.index(host) if host else thing.mount or FLOOR,
            source=thing.source,
        )


def _point(corner: Floats) -> Point:
    x, y, z = (corner.round(4) + 0.0).tolist()  # Adding zero turns -0.0 into 0.0.
    return x, y, z


def build_room(graph: SceneGraph, seed: int = 0) -> Room:
    """The same graph and seed always give the same room."""
    graph = canonical(graph)
    plan = Reading(graph, seed).plan
    infer_supports(plan, seed)
    apply_customs(plan)
    return Room(graph, seed, plan, lay_out(plan, seed))


def room_from_text(text: str, seed: int = 0) -> Room:
    if not text.strip():
        raise InputError("Describe a room, such as “There is a desk with a lamp on it”.")
    room = build_room(parsing.parse(text), seed)
    room.plan.ignored += _unparsed(text, room.graph)
    return room


def _unparsed(text: str, graph: SceneGraph) -> list[str]:
    """Words that follow an article, and so name or describe something, but are nowhere in the graph."""
    labels = [label for thing in graph.objects for label in (thing.name, *thing.attributes)]
    parsed = " ".join([*labels, *(relation.predicate for relation in graph.relations)])
    words = map(canonical_name, re.findall(r"\b(?:an?|the)\s+([^\W\d]{3,})", tidy(text)))
    return [word for word in words if word[:4] not in parsed and word not in _UNREMARKABLE]
