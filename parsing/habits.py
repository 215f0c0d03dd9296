"""A project's labelling habits, learnt as corrections to a parser's graphs.

One project writes "bike" where the sentence says "bicycle", and a network that points at words cannot say that.
Workers differ from image to image, so a correction is adopted only if it raises SPICE across images.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt

from parsing.corrections import KEEP, LONGER, RENAME, REVERSE, corrected, situations, wanted
from parsing.evaluation import grounded_view
from parsing.examples import Example
from scenegraph.graph import SceneGraph
from scenegraph.metrics import spice
from scenegraph.progress import Progress

# For a situation and a correction, its mean effect on SPICE, where that is sure enough.
Habits = dict[str, dict[str, float]]

_SIGNIFICANT = 1.645  # One-sided, at 95%.
_PRIOR_VARIANCE = 0.1  # So that a few tiny gains are not sure ones.
_MIN_IMAGES = 3
# None is higher, so that a relation which the parser is fairly sure of is always given.
_FLOORS = (0.0, 0.2, 0.4, 0.6, 0.8)
_MOST_PER_SITUATION = 4


def confidence_floor(examples: Sequence[Example], parsed: Sequence[SceneGraph]) -> float:
    """The confidence below which a relation does more harm than good on this data."""
    view = grounded_view(examples)
    pairs = [(view(graph), view(example.graph)) for example, graph in zip(examples, parsed, strict=True)]
    return max(_FLOORS, key=lambda floor: sum(spice(sure_of(graph, floor), gold) for graph, gold in pairs))


def sure_of(graph: SceneGraph, floor: float) -> SceneGraph:
    sure = (r for r in graph.relations if r.confidence is None or r.confidence >= floor)
    return SceneGraph(graph.objects, tuple(sure))


def learn(examples: Sequence[Example], parsed: Sequence[SceneGraph], progress: Progress) -> Habits:
    view = grounded_view(examples)
    golds = [view(example.graph) for example in examples]
    proposals = _proposals(examples, parsed, golds)
    effects: dict[tuple[str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for done, ((text, _, image), graph, gold) in enumerate(zip(examples, parsed, golds, strict=True)):
        progress("Learning habits", done, len(examples))
        parts = situations(text, graph)
        score = spice(view(graph), gold)
        for index, part in enumerate(parts):
            for correction in {c for situation in part for c in proposals.get(situation, ())}:
                alone = [correction if other == index else KEEP for other in range(len(parts))]
                effect = spice(view(corrected(text, graph, alone)), gold) - score
                for situation in _reach(part, correction):
                    effects[situation, correction][image].append(effect)
    habits: Habits = defaultdict(dict)
    for (situation, correction), by_image in sorted(effects.items()):
        # An image with many sentences counts for more, but far from in proportion.
        votes = [sum(found) / sqrt(len(found)) for found in by_image.values()]
        if abs(sum(votes)) > _SIGNIFICANT * sqrt(sum(vote**2 for vote in votes) + _PRIOR_VARIANCE):
            habits[situation][correction] = sum(votes) / sum(sqrt(len(found)) for found in by_image.values())
    helpful = {correction for found in habits.values() for correction, effect in found.items() if effect > 0}
    return {
        situation: {correction: effect for correction, effect in found.items() if correction in helpful}
        for situation, found in habits.items()
        if not helpful.isdisjoint(found)
    }


def _reach(part: list[str], correction: str) -> list[str]:
    """A new label, or a word added to a name, says nothing about parts that merely have the same shape."""
    if correction == LONGER:
        return part[:1]
    return part[:2] if correction.startswith((RENAME, REVERSE)) else part


def _proposals(
    examples: Sequence[Example], parsed: Sequence[SceneGraph], golds: Sequence[SceneGraph]
) -> dict[str, list[str]]:
    """The corrections that several images ask for in each situation."""
    images: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for (text, _, image), graph, gold in zip(examples, parsed, golds, strict=True):
        for part, correction in zip(situations(text, graph), wanted(text, graph, gold), strict=True):
            for situation in _reach(part, correction) if correction != KEEP else ():
                images[situation][correction].add(image)
    return {situation: list(_commonest(found)) for situation, found in images.items()}


def _commonest(images: dict[str, set[str]]) -> Iterator[str]:
    ranked = sorted(images, key=lambda correction: len(images[correction]), reverse=True)
    return (
        correction for correction in ranked[:_MOST_PER_SITUATION] if len(images[correction]) >= _MIN_IMAGES
    )


def follow(habits: Habits, text: str, graph: SceneGraph) -> SceneGraph:
    """Give each part its best correction. Evidence from a narrower situation overrules a wider one's."""
    choices = []
    for part in situations(text, graph):
        effects = {KEEP: 0.0}
        for situation in reversed(part):
            effects |= habits.get(situation, {})
        choices.append(max(effects, key=effects.__getitem__))
    return corrected(text, graph, choices)
