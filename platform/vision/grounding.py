"""The potentials of the CRF of Johnson et al., from stored regions. Search and suggestions share them.

The weights are round numbers, chosen on the development photos that docs/figures.md names.
"""

from dataclasses import dataclass

import numpy as np

from scenegraph.graph import SceneGraph, SceneObject
from vision import crf, regions, texts
from vision.attributes import attribute_odds
from vision.crf import NOWHERE, Floats, Ints
from vision.geometry import Geometry
from vision.regions import Photos

FIT_WEIGHT = 0.6  # Of each network's log odds that a region is what a phrase says.
FIT_OFFSET = 2.0
SIZE_WEIGHT = 0.1  # People mention what is large.
RELATION_WEIGHT = 0.7
WHOLE_WEIGHT = 0.5  # Of the sentence against the whole photo,
BEST_REGION_WEIGHT = 0.5  # and against the region that fits it best.
CLUTTER_WEIGHT = 1.5  # A crowded photo holds a little of everything, and is seldom the one that was meant.
_SAME_THING = 0.5
_REPEAT_PENALTY = 8


@dataclass(frozen=True)
class Grounding:
    """Arrays are [photo, object, candidate], and a relation's are [photo, candidate, candidate]."""

    boxes: Floats
    presence: Floats  # Log odds that the candidate is what the object's name says,
    attributes: Floats  # and that it has the object's attributes.
    unary: Floats
    relations: list[Floats]  # Log odds, in the graph's order.
    pairwise: crf.Pairwise
    chosen: Ints  # [photo, object]
    scores: Floats  # [photo]


def ground(
    graph: SceneGraph, photos: Photos, rows: Ints, geometry: Geometry, candidates: int = 5
) -> Grounding:
    """Find a canonical graph in some of the photos. An object that has a box keeps it."""
    names = [thing.name for thing in graph.objects]

    def fits(phrases: texts.Phrases) -> Floats:
        detected = regions.scores(photos["detector"], rows, phrases.detector)
        return FIT_WEIGHT * (detected + regions.scores(photos["looks"], rows, phrases.look)) + FIT_OFFSET

    nouns = sorted(set(names))
    by_name = fits(texts.phrases(nouns))[[nouns.index(name) for name in names]]
    kind, attributes = by_name.swapaxes(0, 1), attribute_odds(graph.objects, by_name, fits).swapaxes(0, 1)
    every_box = photos["boxes"][rows]
    merit = (
        log_sigmoid(kind) + log_sigmoid(attributes) + SIZE_WEIGHT * np.log(regions.areas(every_box))[:, None]
    )

    given = {
        number: np.array(thing.box, np.float32) / np.tile(photos["size"][rows], 2)
        for number, thing in enumerate(graph.objects)
        if thing.box
    }
    namesakes = np.equal.outer(names, names)
    for number, box in given.items():
        merit[:, namesakes[number]] -= _repeats(box[:, None], every_box)[:, None]
    picks, unary = _distinct(merit, every_box, candidates - 1 + int(namesakes.sum(axis=1).max()))
    boxes = every_box[np.arange(len(rows))[:, None, None], picks]
    presence, attributes = (np.take_along_axis(odds, picks, axis=2) for odds in (kind, attributes))
    presence += unary - np.take_along_axis(merit, picks, axis=2)  # A repeat is not one more of the thing.
    for number, box in given.items():
        boxes[:, number], picks[:, number], unary[:, number] = box[:, None], NOWHERE, 0

    relations, pairwise = _relation_potentials(
        graph, boxes * np.tile(photos["size"][rows], 2)[:, None, None], geometry
    )
    scores, chosen = crf.best_assignments(unary, picks, pairwise, beam=24 if len(names) <= 6 else 6)
    return Grounding(boxes, presence, attributes, unary, relations, pairwise, chosen, scores)


def prior(photos: Photos, rows: Ints) -> Floats:
    """How likely each photo is to be meant, whatever the query. It is 0 for a usual one, with 15 kinds of thing."""
    clutter: Floats = np.log((photos["variety"][rows] + 3) / 18)
    return -CLUTTER_WEIGHT * clutter


def described(thing: SceneObject) -> str:
    return " ".join([*thing.attributes, thing.name])


def log_sigmoid(odds: Floats) -> Floats:
    return np.minimum(odds, 0) - np.log1p(np.exp(-np.abs(odds)))


def _distinct(merit: Floats, boxes: Floats, count: int) -> tuple[Ints, Floats]:
    """Each object's best regions, passing over those that repeat a better one."""
    remaining = merit.copy()
    picks, scores = [], []
    for _ in range(count):
        best = remaining.argmax(axis=2)[:, :, None]
        picks.append(best)
        scores.append(np.take_along_axis(remaining, best, axis=2))
        box = boxes[np.arange(len(boxes))[:, None, None], best]
        remaining = np.minimum(remaining, merit - _repeats(box, boxes[:, None]))
        np.put_along_axis(remaining, best, -np.inf, axis=2)
    return np.concatenate(picks, axis=2), np.concatenate(scores, axis=2)


def _repeats(first: Floats, second: Floats) -> Floats:
    return (regions.overlaps(first, second) > _SAME_THING) * np.float32(_REPEAT_PENALTY)


def _relation_potentials(
    graph: SceneGraph, boxes: Floats, geometry: Geometry
) -> tuple[list[Floats], crf.Pairwise]:
    known: dict[object, Floats] = {}  # The instances of a plural have the same candidates.
    relations = []
    pairwise: dict[tuple[int, int], Floats] = {}
    for edge in graph.relations:
        ends = edge.subject, edge.object
        subject, target = (graph.objects[end] for end in ends)
        if (key := (subject, edge.predicate, target)) not in known:
            pairs = boxes[:, edge.subject, :, None], boxes[:, edge.object, None, :]
            known[key] = geometry.log_odds(subject.name, edge.predicate, target.name, *pairs)
        relations.append(known[key])
        if edge.subject != edge.object:
            pairwise[ends] = RELATION_WEIGHT * log_sigmoid(known[key]) + pairwise.get(ends, 0)
    for second, thing in enumerate(graph.objects):
        for first, other in enumerate(graph.objects[:second]):
            # Namesakes with other attributes have other candidates, which may box the same thing.
            if other.name == thing.name and other.attributes != thing.attributes:
                clash = _repeats(boxes[:, first, :, None], boxes[:, second, None, :])
                pairwise[first, second] = pairwise.get((first, second), 0) - clash
    return relations, pairwise
