"""One image of a dataset, as every file format reads and writes it."""

from typing import Literal

from msgspec import Struct, field

from scenegraph.boxes import Box
from scenegraph.graph import Relation, SceneGraph, SceneObject

Split = Literal["train", "val", "test"]


class SentenceRecord(Struct, frozen=True, omit_defaults=True, gc=False):
    text: str
    # None until the sentence is grounded. Its objects' keys point at the image's objects.
    graph: SceneGraph | None
    author: str | None = None  # Workers appear only as pseudonyms.
    grounded_by: tuple[str, ...] = ()
    region: Box | None = None  # The part of the image that it describes, as in Visual Genome.


class ImageRecord(Struct, frozen=True, omit_defaults=True, gc=False):
    """A line of `images.jsonl`."""

    image: str
    # Factories, so that these are written even when they hold the default.
    width: int | None = field(default_factory=lambda: None)
    height: int | None = field(default_factory=lambda: None)
    split: Split | None = field(default_factory=lambda: None)
    objects: tuple[SceneObject, ...] = field(default_factory=lambda: ())
    relations: tuple[Relation, ...] = field(default_factory=lambda: ())
    sentences: tuple[SentenceRecord, ...] = field(default_factory=lambda: ())
    file: str | None = None  # The photo's path in a release that has photos.
    # The boxes came as fractions and the photo has not come, so the width and height only give their scale.
    size_assumed: bool = False

    @property
    def graph(self) -> SceneGraph:
        return SceneGraph(self.objects, self.relations)
