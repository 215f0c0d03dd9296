"""The one scene graph value, and its JSON form."""

from typing import Any, Literal

import msgspec
from msgspec import Struct, field

from scenegraph.boxes import Box
from scenegraph.errors import InputError

# Start and end, in characters of the sentence.
Span = tuple[int, int]
# How a label got there: suggested and accepted, suggested and edited, or made by hand.
Origin = Literal["accepted", "edited", "manual"]


class SceneObject(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    # Factories, so that these two are written even when they hold the default.
    attributes: tuple[str, ...] = field(default_factory=lambda: ())
    count: int | None = field(default_factory=lambda: 1)  # None is a plural with no number.
    box: Box | None = None
    absent: bool = False  # The sentence mentions it, but it is not in the picture.
    # Within one image, objects that share a key are the same thing.
    key: str | None = None
    span: Span | None = None
    confidence: float | None = None
    origin: Origin | None = None
    attribute_origins: tuple[Origin, ...] = ()  # Empty, or one for each attribute.
    box_origin: Origin | None = None
    candidates: tuple[Box, ...] = ()  # In a suggestion: where a detector thinks it is, best first.


class Relation(Struct, frozen=True, omit_defaults=True, gc=False):
    subject: int
    predicate: str
    object: int
    confidence: float | None = None
    origin: Origin | None = None


class SceneGraph(Struct, frozen=True, omit_defaults=True, gc=False):
    objects: tuple[SceneObject, ...] = field(default_factory=lambda: ())
    relations: tuple[Relation, ...] = field(default_factory=lambda: ())
    models: tuple[str, ...] = ()  # The model versions whose suggestions the origins refer to.

    def __post_init__(self) -> None:
        for relation in self.relations:
            for end in (relation.subject, relation.object):
                if not 0 <= end < len(self.objects):
                    raise InputError(
                        f"The relation “{relation.predicate}” points at object {end}, which is missing"
                    )

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()

    def to_dict(self) -> dict[str, Any]:
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return plain

    @staticmethod
    def from_json(text: str | bytes) -> SceneGraph:
        try:
            return _decoder.decode(text)
        except msgspec.DecodeError as error:
            raise InputError(f"Not a valid scene graph: {error}") from None

    @staticmethod
    def from_dict(value: object) -> SceneGraph:
        try:
            return msgspec.convert(value, SceneGraph)
        except msgspec.ValidationError as error:
            raise InputError(f"Not a valid scene graph: {error}") from None


_decoder = msgspec.json.Decoder(SceneGraph)
