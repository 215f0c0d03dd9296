"""Semantic graphs (Schuster et al., section 3.1), which the rule and classifier parsers read.

Plurals stay as one node with a count. `scenegraph.plurals.expand` makes the paper's copies afterwards.
"""

from collections.abc import Sequence

from parsing.protocol import check_lengths
from parsing.semantic.attachment import attach
from parsing.semantic.graph import Kind, SemanticGraph
from parsing.semantic.phrases import phrases_of
from parsing.semantic.pronouns import resolve
from parsing.semantic.tags import assign_kinds
from parsing.semantic.words import Sentence, read


def semantic_graphs(texts: Sequence[str]) -> list[SemanticGraph]:
    check_lengths(texts)
    return [semantic_graph(sentences) for sentences in read(texts)]


def semantic_graph(sentences: list[Sentence]) -> SemanticGraph:
    graph = SemanticGraph()
    for number, sentence in enumerate(sentences):
        part = SemanticGraph(sentence)
        assign_kinds(sentence)
        attach(phrases_of(sentence, number, part), part)
        _drop_negated(part)
        graph.words += part.words
        graph.nodes += part.nodes
        graph.edges += part.edges
    resolve(graph)
    return graph


def _drop_negated(graph: SemanticGraph) -> None:
    """Neither "no red hat" nor "not wearing a red hat" puts a hat in the picture."""
    denied = {node for node in graph.nodes if node.negated}
    for edge in graph.edges:
        is_known = edge.dependent.determiner == "the" or edge.dependent.kind is Kind.PRONOUN
        if edge.head in denied and edge.label == "obj" and not is_known:
            denied.add(edge.dependent)
    for edge in graph.edges:
        if edge.head in denied and edge.label in ("amod", "compound", "det:qmod"):
            denied.add(edge.dependent)
    graph.nodes = [node for node in graph.nodes if node not in denied]
    graph.edges = [edge for edge in graph.edges if edge.head not in denied and edge.dependent not in denied]
