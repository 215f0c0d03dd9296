"""Candidates (section 3.3.1) and the features of single candidates and of pairs (section 3.3.2)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from parsing import english
from parsing.classifier.maxent import Floats
from parsing.lexicon import COLOURS, NEGATIONS
from parsing.rules import stated
from parsing.semantic.graph import Edge, Kind, Node, SemanticGraph
from parsing.semantic.vocabulary import ANIMATE, BODY_PARTS, CLOTHES, DESCRIBING

_ONWARD = ("<nsubj", "<nsubj:acl", "<nsubj:pass", ">obj", ">obl")
_LONGEST_PATH = 4
_MOST_WORDS_BETWEEN = 8
_CATEGORIES = {
    word: category
    for category, words in (
        ("material", DESCRIBING),
        ("colour", COLOURS),
        ("clothes", CLOTHES),
        ("part", BODY_PARTS),
        ("animate", ANIMATE),
    )
    for word in words
}


def vectors(words: Sequence[str]) -> Floats:
    """spaCy's vectors at length 1, which stand in for the paper's GloVe. Unknown words get zeros."""
    table = english.pipeline().vocab.vectors
    rows = table.find(keys=list(words)) if words else np.zeros(0, int)
    found = table.data[rows] * (rows >= 0)[:, None]
    return np.asarray(found / np.maximum(np.linalg.norm(found, axis=1, keepdims=True), 1e-6), np.float32)


class Step(NamedTuple):
    edge: Edge
    node: Node  # Where the step arrives.

    @property
    def label(self) -> str:
        return (">" if self.node is self.edge.dependent else "<") + self.edge.label

    @property
    def sentence(self) -> int:
        return max(self.edge.head.sentence, self.edge.dependent.sentence)


class Pair(NamedTuple):
    first: Node
    second: Node
    path: tuple[Step, ...]  # Empty if the semantic graph does not join them.

    @property
    def verb(self) -> str:
        return next((step.node.lemma for step in self.path[::-1] if step.node.kind is Kind.VERB), "")

    @property
    def case(self) -> str:
        return next((step.edge.case for step in self.path[::-1] if step.edge.case), "")


class Candidates:
    """A text's nouns, adjectives and intransitive verbs, and what is known of each."""

    def __init__(self, graph: SemanticGraph) -> None:
        self.graph = graph
        self.steps: dict[Node, list[Step]] = {node: [] for node in graph.nodes}
        for edge in graph.edges:
            self.steps[edge.head].append(Step(edge, edge.dependent))
            self.steps[edge.dependent].append(Step(edge, edge.head))
        for steps in self.steps.values():  # Of two paths as short, take the one from subject to object.
            steps.sort(key=lambda step: step.label not in _ONWARD)
        self.nodes = sorted(
            (node for node in graph.nodes if not any(step.label == ">obj" for step in self.steps[node])),
            key=lambda node: node.word.position,
        )
        self.rules = {(subject, target): predicate for subject, predicate, target in stated(graph)}

    def modified(self, node: Node) -> Node | None:
        """The noun that this word stands in front of."""
        return next((step.node for step in self.steps[node] if step.label in ("<amod", "<compound")), None)

    def _word(self, position: int) -> str:
        return self.graph.words[position].text if 0 <= position < len(self.graph.words) else ""

    def features(self, node: Node) -> list[str]:
        position = node.word.position
        found = [
            f"word={node.text}",
            f"lemma={node.lemma}",
            f"tag={node.kind} {node.word.tag}",
            f"before={self._word(position - 1)}",
            f"after={self._word(position + 1)}",
            f"with before={self._word(position - 1)} {node.lemma}",
            f"with after={node.lemma} {self._word(position + 1)}",
            f"edges={node.kind} {' '.join(sorted({step.label for step in self.steps[node]}))}",
        ]
        for step in self.steps[node]:
            edge = f"{step.label} {step.edge.case}"
            found += [
                f"edge={node.kind} {edge}",
                f"edge from={edge} {node.lemma}",
                f"edge to={edge} {step.node.lemma}",
                f"edge between={edge} {node.lemma} {step.node.lemma}",
                f"edge categories={edge} {_category(node)} {_category(step.node)}",
            ]
        return found

    def paths(self, start: Node) -> dict[Node, tuple[Step, ...]]:
        """The shortest path to each node near `start`."""
        found: dict[Node, tuple[Step, ...]] = {start: ()}
        frontier = [start]
        for node in frontier:
            path = found[node]
            for step in self.steps[node] if len(path) < _LONGEST_PATH else ():
                # A path keeps to one sentence, or a man whom many sentences mention would join them all.
                if path and step.sentence != path[0].sentence:
                    continue
                if step.node not in found:
                    found[step.node] = (*path, step)
                    frontier.append(step.node)
                elif len(path) == 1 and node.kind is Kind.VERB and _says_more(step, found[step.node]):
                    found[step.node] = (*path, step)
        return found

    def pairs(self, objects: list[Node], attributes: list[Node]) -> Iterator[Pair]:
        """Each object with the candidates that a short path joins it to, and with the objects beside it."""
        paths = {node: self.paths(node) for node in objects}
        wanted = {*objects, *attributes}
        for first, reached in paths.items():
            yield from (
                Pair(first, second, path) for second, path in reached.items() if path and second in wanted
            )
        for left, right in pairwise(objects):
            if self._may_be_related(left, right):
                yield from (Pair(a, b, ()) for a, b in ((left, right), (right, left)) if b not in paths[a])
        for left, right in pairwise(self.nodes):
            for first, second in ((left, right), (right, left)) if self._may_be_related(left, right) else ():
                if first in paths and second in wanted and second not in paths and second not in paths[first]:
                    yield Pair(first, second, ())

    def _may_be_related(self, left: Node, right: Node) -> bool:
        between = self.graph.words[left.word.position : right.word.position]
        return left.sentence == right.sentence and not any(word.text in NEGATIONS for word in between)

    def _between(self, first: Node, second: Node) -> tuple[str, list[str]]:
        """Which comes first, and the words between the closest mentions of two nodes."""
        here, there = (
            [node.word.position, *(word.position for word in self.graph.mentions.get(node, ())[-4:])]
            for node in (first, second)
        )
        a, b = min(((a, b) for a in here for b in there), key=lambda ends: abs(ends[0] - ends[1]))
        words = self.graph.words[min(a, b) + 1 : max(a, b)][-_MOST_WORDS_BETWEEN:]
        return "forward" if a < b else "backward", [
            word.text if word.kind not in (Kind.NOUN, Kind.ADJECTIVE) else "*"
            for word in words
            if word.kind is not Kind.DETERMINER
        ]

    def pair_features(self, pair: Pair, labels: dict[Node, str]) -> list[str]:
        """`labels` holds each candidate's predicted role and class."""
        first, second, path = pair
        order, between = self._between(first, second)
        shape = " ".join(step.label for step in path)
        cased = " ".join(step.label + step.edge.case for step in path)
        link = f"{order} {pair.verb} {pair.case}"
        rule = f"{self.rules.get((first, second))}|{self.rules.get((second, first))}"
        categories = f"{_category(first)} {_category(second)}"
        return [
            f"first={first.lemma}",
            f"second={second.lemma}",
            f"first word={first.text}",
            f"second word={second.text}",
            f"classes={labels[first]} {labels[second]} {order}",
            f"both={first.lemma} {second.lemma}",
            *(f"between={order} {word}" for word in between),
            f"all between={order} {' '.join(between)}",
            f"path={shape} {order} {labels[second].partition(':')[0]}",
            f"cased path={cased}",
            f"verb path={cased} {pair.verb}",
            f"path categories={cased} {categories}",
            f"path first={cased} {first.lemma}",
            f"path second={cased} {second.lemma}",
            *(f"via={cased} {step.node.lemma}" for step in path[:-1]),
            *(f"via category={cased} {_category(step.node)} {categories}" for step in path[:-1]),
            *(f"via role={shape} {labels.get(step.node, '').partition(':')[0]}" for step in path[:-1]),
            f"case={order} {pair.case}",
            f"link={link}",
            f"link first={link} {first.lemma}",
            f"link second={link} {second.lemma}",
            f"rule={rule}",
            f"rule copies={self.rules.get((first, second)) == f'{pair.verb} {pair.case}'.strip()} {shape}",
            f"rules fire={(first, second) in self.rules} {(second, first) in self.rules}",
            f"dependency={first.word.head == second.word.position} {second.word.head == first.word.position} {shape}",
            *(f"first has={cased} {step.label}{step.edge.case}" for step in self.steps[first][:6]),
            *(f"second has={cased} {step.label}{step.edge.case}" for step in self.steps[second][:6]),
        ]


def _category(node: Node) -> str:
    return _CATEGORIES.get(node.lemma, node.kind)


def _says_more(from_verb: Step, direct: tuple[Step, ...]) -> bool:
    """The verb matters most in "men riding their horses" and "a man and a woman facing each other"."""
    label = direct[0].edge.label if len(direct) == 1 else ""
    return label == "nmod:poss" or (label == "conj" and from_verb.label in _ONWARD)
