"""From what was collected about an image to its line in a release."""

from msgspec.structs import replace

from scenegraph.graph import SceneGraph
from scenegraph.merge import merge
from scenegraph.records import ImageRecord


def assemble(collected: ImageRecord, overlap: float) -> ImageRecord:
    """Merge a record's sentence graphs into its own graph, which holds what was imported, if anything.

    In the result, an object's key is its position in the image's graph.
    """
    parts = [sentence.graph for sentence in collected.sentences if sentence.graph]
    merged = merge(parts, overlap, collected.graph)
    linked = (_with_keys(part, places) for part, places in zip(parts, merged.places, strict=True))
    sentences = [
        replace(sentence, graph=next(linked)) if sentence.graph else sentence
        for sentence in collected.sentences
    ]
    whole = _with_keys(merged.graph, list(range(len(merged.graph.objects))))
    return replace(collected, objects=whole.objects, relations=whole.relations, sentences=tuple(sentences))


def _with_keys(graph: SceneGraph, places: list[int | None]) -> SceneGraph:
    objects = [
        replace(thing, key=None if place is None else str(place))
        for thing, place in zip(graph.objects, places, strict=True)
    ]
    return replace(graph, objects=tuple(objects))
