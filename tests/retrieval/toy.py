"""Graphs in FACTUAL's notation, and photos whose regions are made from words, so that no model is needed."""

import zlib

import numpy as np
from msgspec.structs import replace

from annotation.actions.imports import import_records
from retrieval.indexing import record_regions
from scenegraph.graph import SceneGraph
from scenegraph.labels import canonical
from scenegraph.records import ImageRecord
from scenegraph.triples import from_triples
from tests.support import add_photos
from vision import regions, texts


def graph(triples, **boxes):
    parsed = canonical(from_triples(triples))
    return SceneGraph(
        tuple(replace(thing, box=boxes.get(thing.name)) for thing in parsed.objects), parsed.relations
    )


def add_graphs(project, **graphs):
    records = [
        ImageRecord(f"{name}.jpg", 100, 100, None, g.objects, g.relations) for name, g in graphs.items()
    ]
    import_records(project, records)


def vector(text, width):
    """Texts are as alike as their words, among which the last counts double."""
    words = text.split()
    total = sum(
        np.random.default_rng(zlib.crc32(word.encode())).normal(size=width) for word in [*words, words[-1]]
    )
    return (total / np.linalg.norm(total)).astype(np.float32)


def use_word_vectors(monkeypatch):
    def phrases(wordings):
        widths = regions.DETECTOR_WIDTH, regions.LOOK_WIDTH
        return texts.Phrases(*(np.stack([vector(text, width) for text in wordings]) for width in widths))

    monkeypatch.setattr(texts, "phrases", phrases)
    monkeypatch.setattr(texts, "stock", phrases)
    monkeypatch.setattr(texts, "sentence", lambda text: vector(text, regions.LOOK_WIDTH))


def detected(*things):
    """The record of a photo of 100 by 100 pixels with these (words, box) in it."""
    photo = np.zeros(1, regions.RECORD)
    things = [*things, *[("nothing", (0, 0, 1, 1))] * (regions.REGIONS - len(things))]
    photo["size"], photo["boxes"] = 100, np.array([box for _, box in things]) / 100
    photo["variety"] = 15
    for field, width, gain in [("detector", regions.DETECTOR_WIDTH, 10), ("looks", regions.LOOK_WIDTH, 5)]:
        regions.pack(photo[field], np.stack([vector(words, width) for words, _ in things]), gain, 1 - gain)
    everything = " ".join(sorted(" ".join(words for words, _ in things).replace("nothing", "").split()))
    regions.pack(photo["whole"], vector(f"{everything} photo", regions.LOOK_WIDTH)[None], 5, -5)
    return photo


def add_detected(project, *things):
    [image] = add_photos(project)
    record_regions(project, image, detected(*things))
    return image
