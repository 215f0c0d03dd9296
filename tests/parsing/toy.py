"""A small dataset with a labelling habit of its own, which retraining should pick up."""

import random

from annotation.models.images import split_for
from scenegraph.graph import Relation, SceneGraph, SceneObject

ANIMALS = ["cat", "dog", "bird", "goat", "duck", "rabbit", "fox", "lamb"]
PLACES = ["bench", "rock", "table", "porch", "rug", "wall", "log", "roof"]
PROBE = "a monkey sitting on a crate"


def add_graphs(project, images=20, verb="sitting on", predicate="on"):
    """Five sentences for each new image. The shipped parser would say "sit on"."""
    start = project.images.count()
    rng = random.Random(start)
    for number in range(start, start + images):
        name = f"toy-{number}.jpg"
        image = project.images.create(name=name, split=split_for(name), width=100, height=100)
        for _ in range(5):
            animal, place = rng.choice(ANIMALS), rng.choice(PLACES)
            objects = (SceneObject(animal, box=(10, 10, 20, 20)), SceneObject(place, box=(0, 30, 90, 40)))
            graph = SceneGraph(objects, (Relation(0, predicate, 1),))
            image.sentences.create(text=f"a {animal} {verb} a {place}", graph=graph)
