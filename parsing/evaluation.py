"""Score a parser's graphs against people's, overall and by sentence length."""

import re
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from parsing.examples import LONG_SENTENCE, Example
from parsing.lexicon import PRONOUNS
from scenegraph import metrics
from scenegraph.graph import SceneGraph
from scenegraph.labels import canonical, canonical_name

View = Callable[[SceneGraph], SceneGraph]

_OBJECT_FORMS = ("it", "them", "him", "her")
_OWNER_FORMS = ("its", "their", "his", "her")
LENGTHS = {
    "1-4 words": range(5),
    "5-6 words": range(5, 7),
    f"7-{LONG_SENTENCE - 1} words": range(7, LONG_SENTENCE),
    f"{LONG_SENTENCE}+ words": range(LONG_SENTENCE, 10**9),
}


class Scores(NamedTuple):
    """Percentages. Set match and SPICE are means over sentences, and Smatch pools their triples."""

    sentences: int
    set_match: float
    spice: float
    smatch: float


def score(pairs: Sequence[tuple[SceneGraph, SceneGraph]]) -> Scores:
    """Score (predicted, gold) pairs."""
    return Scores(
        len(pairs),
        round(100 * fmean(metrics.set_match(*pair) for pair in pairs), 2),
        round(100 * fmean(metrics.spice(*pair) for pair in pairs), 2),
        round(100 * metrics.pooled(metrics.smatch(*pair) for pair in pairs).f1, 2),
    )


def grounded_view(examples: Sequence[Example]) -> View:
    """What of a graph grounded data can judge: no counts, and no attributes unless it has some."""
    has_attributes = any(thing.attributes for example in examples for thing in example.graph.objects)

    def view(graph: SceneGraph) -> SceneGraph:
        objects = (
            replace(
                thing, count=1, attributes=thing.attributes if has_attributes else (), attribute_origins=()
            )
            for thing in graph.objects
        )
        return canonical(replace(graph, objects=tuple(objects)))

    return view


def evaluate(graphs: Sequence[SceneGraph], examples: Sequence[Example], view: View) -> dict[str, Scores]:
    """Scores for "all" and for each length that occurs. Both sides are first passed through `view`."""
    pairs = [(view(graph), view(example.graph)) for graph, example in zip(graphs, examples, strict=True)]
    words = [len(example.text.split()) for example in examples]
    groups = {"all": pairs} | {
        label: [pair for pair, length in zip(pairs, words, strict=True) if length in lengths]
        for label, lengths in LENGTHS.items()
    }
    return {label: score(group) for label, group in groups.items() if group}


def pronoun_accuracy(graphs: Sequence[SceneGraph], examples: Sequence[Example]) -> tuple[int, int]:
    """How many pronouns were resolved rightly, of those whose referent the gold graph gives away.

    The graph does so for "a pillow on it" with (pillow, on, bed), and for "his hat" with (man, have, hat).
    A parser is right if it links the same two things in the same direction.
    """
    right = asked = 0
    for graph, example in zip(graphs, examples, strict=True):
        predicted = {(subject, target) for subject, _, target in _links(graph)}
        for link in _pronoun_links(example):
            asked += 1
            right += link in predicted
    return right, asked


def _links(graph: SceneGraph) -> set[tuple[str, str, str]]:
    """Relations by the last word of each label."""
    heads = [canonical_name(thing.name).rpartition(" ")[2] for thing in graph.objects]
    return {(heads[r.subject], r.predicate.rpartition(" ")[2], heads[r.object]) for r in graph.relations}


def _pronoun_links(example: Example) -> set[tuple[str, str]]:
    words = re.findall(r"[\w-]+", example.text.lower())
    nouns = [canonical_name(word) for word in words]
    found = set()
    for at, word in enumerate(words):
        for subject, predicate, target in _links(example.graph) if at and word in PRONOUNS else ():
            is_placed = word in _OBJECT_FORMS and predicate == words[at - 1] and target in nouns[:at]
            is_owned = word in _OWNER_FORMS and predicate == "have" and target in nouns[at + 1 : at + 4]
            if (is_placed or is_owned) and subject in nouns[:at]:
                found.add((subject, target))
    return found
