"""Made-up stories whose graphs are known, and scenes drawn from them."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.labels import canonical
from scenegraph.records import SentenceRecord
from scenes.clipart.catalogue import CATALOGUE
from scenes.clipart.piece import Piece
from scenes.crf.generation import draw
from scenes.crf.model import SceneModel
from scenes.pictures import graph_of


def _labels(category: str) -> list[str]:
    return [clip.label for clip in CATALOGUE if clip.category == category]


_ANIMALS = ["cat", "dog", "duck", "snake"]
_TREES = ["oak tree", "apple tree", "pine tree"]
_PLACES = ["tent", "slide", "campfire", "grill", "picnic table", "oak tree", "apple tree"]
# What a child can do. Each takes the whole body, so a story gives a child one.
_DEEDS = {
    "kicking": ["soccer ball", "beach ball", "football"],
    "holding": [
        "baseball bat",
        "hot dog",
        "hamburger",
        "pail",
        "balloons",
        "frisbee",
        "pie",
        "drink",
        "tennis racket",
    ],
    "running away from": ["bear", "snake", "dog"],
    "chasing": ["duck", "cat", "dog"],
    "sitting in": ["sandbox"],
    "sitting next to": _PLACES,
    "standing next to": _PLACES,
    "waving at": ["helicopter", "airplane", "bear", "dog"],
    "flying": ["kite"],
}
_ASIDES = [
    (_labels("food"), "on", ["picnic table"]),
    (["owl", "cat"], "in", _TREES),
    (_ANIMALS, "looking at", ["boy", "girl"]),
    (_ANIMALS, "next to", ["boy", "girl"]),
    (["helicopter", "hot-air balloon", "airplane", "cloud"], "above", ["boy", "girl"]),
    (_TREES, "behind", ["boy", "girl"]),
    (["boy", "girl"], "wearing", _labels("hat") + _labels("glasses")),
    (["boy", "girl"], "wearing", _labels("hat")),
]
_MOODS = ["", "", "happy", "sad", "angry", "surprised", "smiling", "laughing"]


class Fact(NamedTuple):
    mood: str
    subject: str
    predicate: str
    object: str

    @property
    def sentence(self) -> str:
        article = "an" if self.object[0] in "aeiou" else "a"
        article = "" if self.object.endswith("s") else "the" if self.object in ("boy", "girl") else article
        return " ".join(
            f"The {self.mood} {self.subject} is {self.predicate} {article} {self.object}.".split()
        )


class Sample(NamedTuple):
    pieces: Sequence[Piece]
    graph: SceneGraph  # Of the whole scene.
    sentences: tuple[SentenceRecord, ...]


def _facts(noise: Random) -> list[Fact]:
    """A deed for each child and one more fact, with no object but a child in two of them."""
    while True:
        facts = []
        for child in noise.sample(["boy", "girl"], 2):
            deed = noise.choice(list(_DEEDS))
            facts.append(Fact(noise.choice(_MOODS), child, deed, noise.choice(_DEEDS[deed])))
        subjects, predicate, objects = noise.choice(_ASIDES)
        facts.append(Fact("", noise.choice(subjects), predicate, noise.choice(objects)))
        things = [
            name for fact in facts for name in (fact.subject, fact.object) if name not in ("boy", "girl")
        ]
        is_crowded = sum(name in _labels("scenery") for name in things) > 2
        if len(set(things)) == len(things) and not is_crowded:
            return facts


def samples(model: SceneModel, count: int) -> Iterator[Sample]:
    noise = Random(0)
    for seed in range(count):
        facts = _facts(noise)
        pieces = draw(model, " ".join(fact.sentence for fact in facts), seed).pieces
        graph = graph_of(pieces)
        things = {thing.name: thing for thing in graph.objects}
        sentences = []
        for fact in facts:
            ends = [(things[fact.subject], tuple(fact.mood.split())), (things[fact.object], ())]
            objects = tuple(
                SceneObject(thing.name, said, box=thing.box, key=thing.key) for thing, said in ends
            )
            grounded = canonical(SceneGraph(objects, (Relation(0, fact.predicate, 1),)))
            sentences.append(SentenceRecord(fact.sentence, grounded))
        yield Sample(pieces, graph, tuple(sentences))
