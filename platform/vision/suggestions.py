"""Boxes to offer a worker, from the CRF that search uses."""

from typing import NamedTuple

import numpy as np

from scenegraph.boxes import Box, area
from scenegraph.graph import SceneGraph
from scenegraph.labels import canonical
from vision import regions
from vision.geometry import Geometry
from vision.grounding import ground, log_sigmoid
from vision.modelkinds import serving_geometry
from vision.regions import Photos
from vision.store import load_regions
from workspace.models.projects import Project

MAX_OBJECTS = 24  # Later objects get no candidates.


class Candidate(NamedTuple):
    box: Box
    confidence: float  # That the box holds a thing of that name. It is often below 0.2 for a right one.


def suggest_boxes(
    project: Project, graph: SceneGraph, digest: str, top: int = 5
) -> list[tuple[Candidate, ...]] | None:
    """`candidate_boxes` for one of a project's photos, or None if it has not been indexed."""
    photo = load_regions(project, digest)
    return None if photo is None else candidate_boxes(graph, photo, serving_geometry(project), top)


def candidate_boxes(
    graph: SceneGraph, photo: Photos, geometry: Geometry, top: int
) -> list[tuple[Candidate, ...]]:
    """Each object's candidates, best first. The first ones together are the most likely assignment.

    An object that has a box keeps it, and draws its relations' other ends towards it.
    """
    if not graph.objects:
        return []
    relations = tuple(edge for edge in graph.relations if max(edge.subject, edge.object) < MAX_OBJECTS)
    found = ground(
        canonical(SceneGraph(graph.objects[:MAX_OBJECTS], relations)), photo, np.arange(1), geometry, top
    )
    chosen, merit = found.chosen[0], found.unary[0].copy()
    for (subject, target), potential in found.pairwise.items():
        merit[subject] += potential[0, :, chosen[target]]
        merit[target] += potential[0, chosen[subject]]
    merit[np.arange(len(chosen)), chosen] = np.inf
    confidence = np.exp(log_sigmoid(found.presence[0]))

    def offered(number: int) -> tuple[Candidate, ...]:
        if box := graph.objects[number].box:
            return (Candidate(box, 1.0),)
        ranked = [
            Candidate(
                regions.in_pixels(found.boxes[0, number, k], photo["size"][0]), float(confidence[number, k])
            )
            for k in np.argsort(-merit[number])[:top]
        ]
        return tuple(candidate for candidate in ranked if area(candidate.box))

    return [offered(number) if number < MAX_OBJECTS else () for number in range(len(graph.objects))]
