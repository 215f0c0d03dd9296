"""Adapt the default parser to a project's own graphs, and score it beside the one that serves."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from parsing.evaluation import View
from parsing.examples import Example, read_examples
from parsing.protocol import Parser
from scenegraph.labels import canonical
from scenegraph.metrics import spice
from scenegraph.progress import Progress
from scenegraph.triples import to_triples
from workspace.comparison import Case

if TYPE_CHECKING:
    from parsing.neural import NeuralParser

GENERAL_SET = Path(__file__).with_name("general.csv")
_SENTENCES_AT_ONCE = 500


def adapt(examples: Sequence[Example], seed: int, progress: Progress) -> "NeuralParser":
    """Always from the shipped parser, so that a version depends on its data and seed alone."""
    from parsing.neural import NeuralParser

    return NeuralParser.load().adapt(examples, seed, lambda done, total: progress("Training", done, total))


def cases(
    serving: Parser, candidate: Parser, examples: Sequence[Example], view: View, progress: Progress
) -> list[Case]:
    found = []
    for start in range(0, len(examples), _SENTENCES_AT_ONCE):
        progress("Comparing", start, len(examples))
        batch = examples[start : start + _SENTENCES_AT_ONCE]
        texts = [example.text for example in batch]
        for example, old, new in zip(batch, serving.parse(texts), candidate.parse(texts), strict=True):
            before, after, gold = view(old), view(new), view(example.graph)
            shown = (to_triples(graph) for graph in (before, after, gold))
            found.append(Case(example.image, example.text, spice(before, gold), spice(after, gold), *shown))
    return found


def general_cases(serving: Parser, candidate: Parser, progress: Progress) -> list[Case]:
    return cases(serving, candidate, read_examples(GENERAL_SET), canonical, progress)
