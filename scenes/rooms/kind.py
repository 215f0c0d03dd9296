"""What the catalogue knows about one kind of object."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from scenes.rooms.parts import Model

Shape = Callable[[], Model]
Role = Literal["table", "cabinet", "shelf", "seat", "bed", "fixture", "rug", "container", "screen", "thing"]
FLOOR, WALL, CEILING = "floor", "wall", "ceiling"


@dataclass(frozen=True, eq=False)
class Kind:
    words: str  # Its name and then its synonyms, between commas.
    shape: Shape
    colours: str  # The finishes to choose from when the text gives none.
    trim: str | None = None  # None follows the main finish.
    role: Role = "thing"
    home: str = "table"  # FLOOR, WALL, CEILING or a kind's name: where it goes when nothing says otherwise.
    # Other shapes, by the cue that calls for them. The first cue present wins.
    forms: Mapping[str, Shape] = field(default_factory=dict)
    scale: float = 1
    central: bool = False  # It stands out in the room and has no back to put against a wall.
    framed: bool = False  # "Wooden" and "metal" describe its trim, as with a sofa's legs.
    # Its usual place on a surface, from -1 (left, back) to 1 (right, front).
    spot: tuple[float, float] | None = None

    @property
    def name(self) -> str:
        return self.words.partition(",")[0]

    @property
    def is_furniture(self) -> bool:
        return self.role in ("table", "cabinet", "shelf", "seat", "bed", "fixture")

    def can_be_on(self, mount: str) -> bool:
        return mount == self.home or mount in self.forms

    def model(self, cues: Collection[str] = ()) -> Model:
        return _built(next((shape for cue, shape in self.forms.items() if cue in cues), self.shape))


@cache
def _built(shape: Shape) -> Model:
    return shape()
