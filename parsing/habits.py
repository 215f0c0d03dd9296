"""A project's labelling habits, learnt as corrections to a parser's graphs.

One project writes "bike" where the sentence says "bicycle", and a network that points at words cannot say that.
Corrections that several images ask for become options, and a logistic regression stacked on the parser says
how likely each option is to be what a worker would write.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from parsing.corrections import KEEP, RENAME, REVERSE, corrected, situations, wanted, word_before
from parsing.evaluation import grounded_view
from parsing.examples import Example
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.metrics import spice, tuples
from scenegraph.progress import Progress

_MIN_IMAGES = 3
_MIN_LABELS = 3  # Before what is done to some labels is tried on all of their shape.
_RELABEL_SHARE = 0.7
_MARGIN = 0.3  # In log odds. A correction must beat the parser's own label by this much.
# None is higher: a relation that is sure to be "on" or "sit on" may have less than half for either.
_FLOORS = (0.0, 0.2, 0.4)


class Habits(Struct, frozen=True):
    options: dict[str, list[str]]  # The corrections to consider in each situation.
    weights: dict[str, float]


def confidence_floor(examples: Sequence[Example], parsed: Sequence[SceneGraph]) -> float:
    """The confidence below which a relation does more harm than good on this data."""
    view = grounded_view(examples)
    pairs = [(view(graph), view(example.graph)) for example, graph in zip(examples, parsed, strict=True)]
    return max(_FLOORS, key=lambda floor: sum(spice(sure_of(graph, floor), gold) for graph, gold in pairs))


def sure_of(graph: SceneGraph, floor: float) -> SceneGraph:
    sure = (r for r in graph.relations if r.confidence is None or r.confidence >= floor)
    return SceneGraph(graph.objects, tuple(sure))


def learn(examples: Sequence[Example], parsed: Sequence[SceneGraph], progress: Progress) -> Habits:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    view = grounded_view(examples)
    golds = [view(example.graph) for example in examples]
    options = _proposals(examples, parsed, golds)
    rows, agrees = [], []
    for done, (example, graph, gold) in enumerate(zip(examples, parsed, golds, strict=True)):
        progress("Learning habits", done, len(examples))
        labelled = tuples(gold)
        for _, _, changed, features in _variants(options, example.text, graph):
            rows.append(features)
            agrees.append(tuples(view(changed)) <= labelled)
    if not options or len(set(agrees)) < 2:
        return Habits({}, {})
    encoder = CountVectorizer(analyzer=list)
    model = LogisticRegression(max_iter=300).fit(encoder.fit_transform(rows), agrees)
    return Habits(options, dict(zip(encoder.get_feature_names_out(), model.coef_[0].tolist(), strict=True)))


def follow(habits: Habits, text: str, graph: SceneGraph) -> SceneGraph:
    """Give each part its likeliest correction."""
    scores: dict[int, dict[str, float]] = defaultdict(dict)
    for index, correction, _, features in _variants(habits.options, text, graph):
        lead = _MARGIN if correction == KEEP else 0.0
        scores[index][correction] = lead + sum(habits.weights.get(feature, 0.0) for feature in features)
    return corrected(text, graph, [max(found, key=found.__getitem__) for found in scores.values()])


def _variants(
    options: dict[str, list[str]], text: str, graph: SceneGraph
) -> Iterator[tuple[int, str, SceneGraph, list[str]]]:
    """Each part as it is, and with each correction that changes it: its index, its graph and its features."""
    for index, part in enumerate(situations(text, graph)):
        alone = _alone(graph, index)
        for correction in dict.fromkeys(
            [KEEP, *(c for situation in part for c in options.get(situation, ()))]
        ):
            changed = corrected(text, alone, [KEEP, KEEP, correction] if alone.relations else [correction])
            if correction != KEEP and changed == alone:
                continue
            _, label, head, shape = situations(text, changed)[-1]
            _, first, *rest = label.split(" ")
            features = [
                label,
                head,
                f"{correction} to {shape}",
                f"{correction} to start {first if rest else ''}",
            ]
            if alone.relations:
                features.append(f"{correction} relation")
            else:
                before = word_before(text, alone.objects[0])
                features += [f"{correction} name", f"{correction} after {before}", f"first {index == 0}"]
            yield index, correction, changed, features


def _alone(graph: SceneGraph, index: int) -> SceneGraph:
    """One object with no attributes, or one relation with its ends."""
    if index < len(graph.objects):
        return SceneGraph((SceneObject(graph.objects[index].name, span=graph.objects[index].span),))
    relation = graph.relations[index - len(graph.objects)]
    ends = (SceneObject(graph.objects[end].name) for end in (relation.subject, relation.object))
    return SceneGraph(tuple(ends), (Relation(0, relation.predicate, 1),))


def _proposals(
    examples: Sequence[Example], parsed: Sequence[SceneGraph], golds: Sequence[SceneGraph]
) -> dict[str, list[str]]:
    """The corrections that several images ask for in each situation.

    A new label says nothing about parts that merely have the same shape. Workers differ most over
    such labels, so one needs most of the images in which the question came up.
    """
    asking: dict[tuple[str, str], set[str]] = defaultdict(set)
    having: dict[str, set[str]] = defaultdict(set)
    labels: dict[tuple[str, str], set[str]] = defaultdict(set)
    for (text, _, image), graph, gold in zip(examples, parsed, golds, strict=True):
        for part, correction in zip(situations(text, graph), wanted(text, graph, gold), strict=True):
            labels[part[-1], correction].add(part[1])
            for situation in part[:2] if correction.startswith((RENAME, REVERSE)) else part:
                asking[situation, correction].add(image)
                having[situation].add(image)
    too_few = {key for key, found in labels.items() if len(found) < _MIN_LABELS}
    options = defaultdict(list)
    for (situation, correction), images in sorted(asking.items()):
        share = _RELABEL_SHARE if correction.startswith((RENAME, REVERSE)) else 0
        is_common = len(images) >= max(_MIN_IMAGES, share * len(having[situation]))
        if correction != KEEP and is_common and (situation, correction) not in too_few:
            options[situation].append(correction)
    return dict(options)
