"""One image of a dataset, as every file format reads and writes it."""

from typing import Literal

from msgspec import Struct

from scenegraph.graph import Relation, SceneGraph, SceneObject

Split = Literal["train", "val", "test"]


class SentenceRecord(Struct, frozen=True, omit_defaults=True, gc=False):
    text: str
    # None until the sentence is grounded. Its objects' keys point at the image's objects.
    graph: SceneGraph | None
    author: str | None = None  # Workers appear only as pseudonyms.
    grounded_by: tuple[str, ...] = ()


class ImageRecord(Struct, frozen=True, gc=False):
    """A line of `images.jsonl`."""

    image: str
    width: int | None = None
    height: int | None = None
    split: Split | None = None
    objects: tuple[SceneObject, ...] = ()
    relations: tuple[Relation, ...] = ()
    sentences: tuple[SentenceRecord, ...] = ()
    file: str | None = None  # The photo's path in a release that has photos.

    @property
    def graph(self) -> SceneGraph:
        return SceneGraph(self.objects, self.relations)
