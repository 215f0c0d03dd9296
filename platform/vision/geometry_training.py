"""Fitting the geometry model to graphs with boxes, from nothing or on top of an earlier fit."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from scenegraph import thesaurus
from scenegraph.boxes import Box
from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph
from scenegraph.labels import canonical
from scenegraph.progress import Progress, silent
from vision.crf import Floats, Ints
from vision.geometry import FEATURES, UNKNOWN, Geometry, layout, terms

MIN_RELATIONS = 50
MIN_USES = 8  # A rarer label stays unknown.
_HIDDEN = 64, 32
_BATCH = 256
_MAX_STEPS = 8000
_EPOCHS = 40
_RIVALS = 20
# Holds labels near where they began. Without it, triples that were never seen get wild scores.
_RESTRAINT = 0.5
# Labels are hidden this often in training, so that the model also works for ones it has not met.
_HIDING = np.array([0.3, 0.03, 0.3, 0.3])


@dataclass(frozen=True)
class Examples:
    triples: list[tuple[str, str, str]]
    boxes: Floats  # [relation, subject or object, 4], with inverse relations turned round.
    # Boxes are also listed by image, and each relation knows its image's start and size in the list.
    scenery: Floats
    images: Ints

    @staticmethod
    def of(graphs: Iterable[SceneGraph]) -> Examples:
        triples, boxes, images = [], [], []
        scenery: list[Box] = []
        for graph in map(canonical, graphs):
            start = len(scenery)
            scenery += [thing.box for thing in graph.objects if thing.box]
            for relation in graph.relations:
                subject, target = graph.objects[relation.subject], graph.objects[relation.object]
                if subject is target or not (subject.box and target.box):
                    continue
                for predicate in _readings(relation.predicate, subject.box, target.box):
                    triples.append((subject.name, predicate, target.name))
                    turned = thesaurus.sense(predicate).reversed
                    boxes.append((target.box, subject.box) if turned else (subject.box, target.box))
                    images.append((start, len(scenery) - start))
        return Examples(triples, np.array(boxes, np.float32), np.array(scenery, np.float32), np.array(images))

    def by_chance(self, picks: Ints, random: np.random.Generator) -> Floats:
        """These pairs of boxes, with one or both swapped for any box of the same image."""
        start, size = self.images[picks].T
        others = self.scenery[start[:, None] + random.integers(size[:, None], size=(len(picks), 2))]
        swapped = np.array([[True, False], [False, True], [True, True]])[random.integers(3, size=len(picks))]
        pairs = np.where(swapped[:, :, None], others, self.boxes[picks])
        # A box paired with itself would give chance away, so the second is moved and resized a little.
        same = (pairs[:, 0] == pairs[:, 1]).all(axis=1)
        pairs[same, 1] += np.tile(pairs[same, 1, 2:], 2) * random.uniform(-0.7, 0.7, (same.sum(), 4))
        return pairs


def _readings(predicate: str, subject: Box, target: Box) -> list[str]:
    """People seldom write left and right, but things that stand side by side show them."""
    offset = subject[0] + subject[2] / 2 - target[0] - target[2] / 2
    if thesaurus.sense(predicate).family == "near" and abs(offset) > max(subject[2], target[2]) / 3:
        return [predicate, "left of" if offset < 0 else "right of"]
    return [predicate]


def fit(
    graphs: Iterable[SceneGraph],
    start: Geometry | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Geometry:
    examples = Examples.of(graphs)
    if len(examples.triples) < MIN_RELATIONS:
        raise InputError(
            f"Learning geometry takes {MIN_RELATIONS} relations between boxes, "
            f"and this data has {len(examples.triples)}"
        )
    random = np.random.default_rng(seed)
    spelled = [terms(*triple) for triple in examples.triples]
    model = _grown(start or _untrained(random), Counter(term for four in spelled for term in four))
    rows = np.array([[model.vocabulary.get(term, UNKNOWN) for term in four] for four in spelled])
    sided = np.array([four[1] == "family:left of" for four in spelled])
    # "On" is a third of all relations. Rare families are drawn more often than they occur.
    chances = np.bincount(rows[:, 1])[rows[:, 1]] ** -0.4
    steps = min(_MAX_STEPS, _EPOCHS * len(rows) // _BATCH + 1)
    batches = random.choice(len(rows), (steps, _BATCH), p=chances / chances.sum())
    descent, first_words = _Adam(model.weights), model.weights["words"].copy()
    for step, picks in enumerate(batches):
        pairs = np.concatenate([examples.boxes[picks], examples.by_chance(picks, random)])
        mirrored = np.tile((random.random(_BATCH) < 0.5) & ~sided[picks], 2)
        pairs[mirrored, :, 0] = -pairs[mirrored, :, 0] - pairs[mirrored, :, 2]
        words = np.where(random.random((_BATCH, 4)) < _HIDING, UNKNOWN, rows[picks])
        rate = (0.001 if start else 0.004) * (1 - step / steps)
        gradients = _gradients(model, layout(pairs[:, 0], pairs[:, 1]), words)
        gradients["words"] += _RESTRAINT * (model.weights["words"] - first_words)
        descent.step(gradients, rate)
        if step % 200 == 0:
            progress("Fitting", step, steps)
    return model


def contests(model: Geometry, graph: SceneGraph) -> list[tuple[str, float]]:
    """Each relation, and how often its real boxes score above chance ones from the same image."""
    examples = Examples.of([graph])
    random = np.random.default_rng(0)
    results = []
    for number, triple in enumerate(examples.triples):
        pairs = np.concatenate(
            [examples.boxes[[number]], examples.by_chance(np.full(_RIVALS, number), random)]
        )
        first, second = pairs.swapaxes(0, 1)[:: -1 if thesaurus.sense(triple[1]).reversed else 1]
        scores = model.log_odds(*triple, first, second)
        results.append((" ".join(triple), float(1 + np.sign(scores[0] - scores[1:]).mean()) / 2))
    return results


def _untrained(random: np.random.Generator) -> Geometry:
    first, second = _HIDDEN
    weights = {
        "words": np.zeros((1, first)),
        "first": random.normal(0, FEATURES**-0.5, (FEATURES, first)),
        "second": random.normal(0, first**-0.5, (first, second)),
        "second_bias": np.zeros(second),
        "last": random.normal(0, second**-0.5, second),
        "last_bias": np.zeros(1),
    }
    return Geometry({}, {name: values.astype(np.float32) for name, values in weights.items()})


def _grown(model: Geometry, uses: Counter[str]) -> Geometry:
    """A copy with a row for each new common label. A new row starts as the unknown label's."""
    new = sorted(term for term, count in uses.items() if count >= MIN_USES and term not in model.vocabulary)
    weights = {name: values.copy() for name, values in model.weights.items()}
    known = len(weights["words"])
    weights["words"] = weights["words"][[*range(known), *[UNKNOWN] * len(new)]]
    return Geometry({**model.vocabulary, **{term: known + n for n, term in enumerate(new)}}, weights)


def _gradients(model: Geometry, features: Floats, words: Ints) -> dict[str, Floats]:
    """Of the logistic loss, for a batch of real pairs followed by the same triples' chance pairs."""
    table = model.weights["words"]
    first, second, scores = model.layers(features, np.tile(table[words].sum(axis=1), (2, 1)))
    error = (1 + np.tanh(scores / 2)) / 2
    error[:_BATCH] -= 1
    to_second = error[:, None] * model.weights["last"] * (second > 0)
    to_first = to_second @ model.weights["second"].T * (first > 0)
    to_words = np.zeros_like(table)
    np.add.at(to_words, words, (to_first[:_BATCH] + to_first[_BATCH:])[:, None])
    return {
        "words": to_words,
        "first": features.T @ to_first,
        "second": first.T @ to_second,
        "second_bias": to_second.sum(axis=0),
        "last": second.T @ error,
        "last_bias": error.sum(keepdims=True),
    }


class _Adam:
    """Updates the arrays in place. It is written out because refitting must work without PyTorch."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self.weights = weights
        self.means = {name: np.zeros_like(values) for name, values in weights.items()}
        self.squares = {name: np.ones_like(values) for name, values in weights.items()}

    def step(self, gradients: dict[str, Floats], rate: float) -> None:
        for name, gradient in gradients.items():
            self.means[name] += 0.1 * (gradient - self.means[name])
            self.squares[name] += 0.005 * (gradient**2 - self.squares[name])
            self.weights[name][...] -= rate * self.means[name] / np.sqrt(self.squares[name] + 1e-3)
