"""From what was collected about an image to its line in a release."""

from collections.abc import Iterable

from msgspec.structs import replace

from scenegraph.graph import SceneGraph, SceneObject
from scenegraph.merge import merge
from scenegraph.records import ImageRecord


def assemble(collected: ImageRecord, overlap: float) -> ImageRecord:
    """Merge a record's sentence graphs into its own graph, which holds what was imported, if anything.

    In the result, an object's key is its position in the image's graph.
    """
    parts = [sentence.graph for sentence in collected.sentences if sentence.graph]
    if not parts:
        return replace(collected, objects=_with_keys(collected.objects, range(len(collected.objects))))
    whole, all_places, _ = merge(parts, overlap, collected.graph)
    linked = (
        SceneGraph(_with_keys(part.objects, places), part.relations, part.models)
        for part, places in zip(parts, all_places, strict=True)
    )
    sentences = tuple([replace(s, graph=next(linked)) if s.graph else s for s in collected.sentences])
    objects = _with_keys(whole.objects, range(len(whole.objects)))
    return replace(collected, objects=objects, relations=whole.relations, sentences=sentences)


def _with_keys(objects: tuple[SceneObject, ...], places: Iterable[int | None]) -> tuple[SceneObject, ...]:
    pairs = zip(objects, places, strict=True)
    return tuple([replace(thing, key=None if place is None else str(place)) for thing, place in pairs])
