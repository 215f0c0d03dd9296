"""Adapt the default parser to a project's own graphs, and score it beside the one that serves."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from parsing.evaluation import View
from parsing.examples import Example, read_examples
from parsing.habits import Habits, confidence_floor, follow, learn, sure_of
from parsing.protocol import Parser
from scenegraph.graph import SceneGraph
from scenegraph.labels import canonical
from scenegraph.metrics import spice
from scenegraph.progress import Progress
from scenegraph.triples import to_triples
from workspace.comparison import Case

if TYPE_CHECKING:
    from parsing.neural import NeuralParser

GENERAL_SET = Path(__file__).with_name("general.csv")
_HABITS = "habits.json"
_SENTENCES_FOR_HABITS = 20_000
_SENTENCES_AT_ONCE = 500


@dataclass(frozen=True)
class RetrainedParser:
    """The neural parser with its output layers refitted, and a project's habits on top."""

    network: NeuralParser
    floor: float
    habits: Habits

    @classmethod
    def load(cls, folder: Path) -> RetrainedParser:
        from parsing.neural import NeuralParser

        learnt = msgspec.json.decode((folder / _HABITS).read_bytes(), type=tuple[float, Habits])
        return cls(NeuralParser.load(folder), *learnt)

    def save(self, folder: Path) -> None:
        self.network.save(folder)
        (folder / _HABITS).write_bytes(msgspec.json.encode((self.floor, self.habits)))

    def parse(self, texts: Sequence[str]) -> list[SceneGraph]:
        graphs = (sure_of(graph, self.floor) for graph in self.network.parse(texts))
        return [follow(self.habits, text, graph) for text, graph in zip(texts, graphs, strict=True)]


def adapt(examples: Sequence[Example], seed: int, progress: Progress) -> RetrainedParser:
    """Always from the shipped parser, so that a version depends on its data and seed alone."""
    from parsing.neural import NeuralParser

    shipped = NeuralParser.load()
    network = shipped.adapt(examples, seed, lambda done, total: progress("Training", done, total))
    sample = random.Random(seed).sample(examples, min(len(examples), _SENTENCES_FOR_HABITS))
    texts = [example.text for example in sample]
    progress("Calibrating")
    floor = confidence_floor(sample, network.parse(texts))
    # The refitted network has seen these sentences, so it would hide mistakes that it will make on new ones.
    return RetrainedParser(network, floor, learn(sample, shipped.parse(texts), progress))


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
