"""Made-up workers who ground real sentences with known amounts of error."""

import json
from itertools import product
from typing import NamedTuple


class Temper(NamedTuple):
    name: str
    share: float
    box_error: float  # The standard deviation of each edge, as a share of the box's side.
    fact_error: float


CAREFUL = Temper("careful", 0.7, 0.05, 0.05)
SLOPPY = Temper("sloppy", 0.2, 0.2, 0.25)
SPAMMER = Temper("spammer", 0.1, 0, 0)


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def grounded_queries(folder):
    """Each query with each of its relevant photos, and the part of that photo's graph that it describes."""
    images = {image["image"]: image for image in read_lines(folder / "images.jsonl")}
    for query in read_lines(folder / "queries.jsonl"):
        for name in query["relevant"]:
            if graph := _subgraph(images[name], query):
                yield images[name], query["text"], graph


def _subgraph(image, query):
    facts = {(r["subject"], r["predicate"], r["object"]) for r in image["relations"]}
    named = [
        [i for i, thing in enumerate(image["objects"]) if thing["name"] == name] for name in query["objects"]
    ]
    for chosen in product(*named):
        distinct = len(set(chosen)) == len(chosen)
        if distinct and all((chosen[s], p, chosen[o]) in facts for s, p, o in query["relations"]):
            return {
                "objects": [image["objects"][index] for index in chosen],
                "relations": [{"subject": s, "predicate": p, "object": o} for s, p, o in query["relations"]],
            }
    return None


class SimulatedWorker:
    def __init__(self, temper, rng, names, predicates):
        self.temper, self.rng, self.names, self.predicates = temper, rng, names, predicates
        # Half of the spammers copy the sentence's labels, which makes them harder to catch.
        self.copies_labels = rng.random() < 0.5

    def answer(self, truth, image):
        objects = [self._object(thing, image) for thing in truth["objects"]]
        return {"objects": objects, "relations": list(filter(None, map(self._relation, truth["relations"])))}

    def _object(self, thing, image):
        """A wrong object has another name, or is boxed on something else in the photo."""
        rng, name, box = self.rng, thing["name"], thing["box"]
        if self.temper is SPAMMER:
            left, right = sorted(rng.uniform(0, image["width"]) for _ in range(2))
            top, bottom = sorted(rng.uniform(0, image["height"]) for _ in range(2))
            name = name if self.copies_labels else rng.choice(self.names)
            return {"name": name, "box": _inside(left, top, right, bottom, image)}
        if rng.random() < self.temper.fact_error:
            if rng.random() < 0.5:
                name = rng.choice([other for other in self.names if other != name])
            else:
                box = rng.choice([other["box"] for other in image["objects"] if other is not thing])
        x, y, width, height = box
        edges = zip((x, y, x + width, y + height), (width, height) * 2, strict=True)
        return {
            "name": name,
            "box": _inside(*(rng.gauss(e, self.temper.box_error * side) for e, side in edges), image),
        }

    def _relation(self, relation):
        """A wrong relation has another predicate, points backwards, or is left out."""
        other = relation | {
            "predicate": self.rng.choice([p for p in self.predicates if p != relation["predicate"]])
        }
        if self.temper is SPAMMER:
            return relation if self.copies_labels else other
        if self.rng.random() >= self.temper.fact_error:
            return relation
        return self.rng.choice(
            [other, relation | {"subject": relation["object"], "object": relation["subject"]}, None]
        )


def _inside(left, top, right, bottom, image):
    left, top = min(max(left, 0), image["width"] - 2), min(max(top, 0), image["height"] - 2)
    right, bottom = min(max(right, left + 2), image["width"]), min(max(bottom, top + 2), image["height"])
    return [left, top, right - left, bottom - top]
