"""Score a parser's graphs against people's, overall and by sentence length."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

from parsing.examples import LONG_SENTENCE, Example
from parsing.protocol import Parser
from scenegraph import metrics
from scenegraph.graph import SceneGraph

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


def evaluate(
    parser: Parser,
    examples: Sequence[Example],
    view: Callable[[SceneGraph], SceneGraph] = lambda graph: graph,
) -> dict[str, Scores]:
    """Scores for "all" and for each length that occurs. Both sides are first passed through `view`."""
    graphs = parser.parse([example.text for example in examples])
    pairs = [(view(graph), view(example.graph)) for graph, example in zip(graphs, examples, strict=True)]
    words = [len(example.text.split()) for example in examples]
    groups = {"all": pairs} | {
        label: [pair for pair, length in zip(pairs, words, strict=True) if length in lengths]
        for label, lengths in LENGTHS.items()
    }
    return {label: score(group) for label, group in groups.items() if group}
