"""One placed object of a scene: an entry of Scene JSON's "pieces"."""

from typing import Annotated

from msgspec import Meta, Struct, field

from scenegraph.errors import InputError
from scenes.clipart.catalogue import CATALOGUE, DEPTH_SCALES, EXPRESSIONS, POSES, Clip, Expression, Pose

# A centre this far out leaves even the tallest tree well off the canvas.
MAX_COORDINATE = 5000
MAX_PIECES = 80


class Piece(Struct, frozen=True, omit_defaults=True, gc=False):
    object: int
    # The centre, from the canvas's top left. Naming int keeps whole numbers whole in JSON.
    x: int | float
    y: int | float
    # Factories, so that these two are written even when they are 0.
    z: int = field(default_factory=lambda: 0)
    flip: int = field(default_factory=lambda: 0)
    # Children have both, and nothing else has either.
    pose: Pose | None = None
    expression: Expression | None = None

    def __post_init__(self) -> None:
        if not 0 <= self.object < len(CATALOGUE):
            raise InputError(f"There is no object {self.object}: use 0 to {len(CATALOGUE) - 1}")
        label = self.clip.label
        if not (abs(self.x) <= MAX_COORDINATE and abs(self.y) <= MAX_COORDINATE):
            raise InputError(f"The {label}'s x and y must be between -{MAX_COORDINATE} and {MAX_COORDINATE}")
        if self.z not in (0, 1, 2):
            raise InputError(f"The {label}'s z must be 0, 1 or 2, not {self.z}")
        if self.flip not in (0, 1):
            raise InputError(f"The {label}'s flip must be 0 or 1, not {self.flip}")
        if not self.clip.is_child:
            if self.pose or self.expression:
                raise InputError(f"The {label} cannot have a pose or an expression: only the children do")
        elif self.pose not in POSES:
            raise InputError(f"The {label} needs a pose, one of: {', '.join(POSES)}")
        elif self.expression not in EXPRESSIONS:
            raise InputError(f"The {label} needs an expression, one of: {', '.join(EXPRESSIONS)}")

    @property
    def clip(self) -> Clip:
        return CATALOGUE[self.object]

    @property
    def scale(self) -> float:
        return DEPTH_SCALES[self.z]

    @property
    def mirror(self) -> int:
        """The sign that flipping gives to horizontal offsets."""
        return -1 if self.flip else 1

    @property
    def direction(self) -> int:
        """1 if the piece looks right, -1 if left, and 0 if it has no front."""
        return {"right": 1, "left": -1, None: 0}[self.clip.facing] * self.mirror


Pieces = Annotated[list[Piece], Meta(max_length=MAX_PIECES)]
