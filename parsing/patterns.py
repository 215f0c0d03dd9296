"""Dependency patterns, in the spirit of the Semgrex expressions that the paper uses."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field

from parsing.semantic.graph import Edge, Node

# The nodes found for a pattern's variables, and the preposition of the last edge that had one.
Match = tuple[dict[str, Node], str]


@dataclass(frozen=True)
class Pattern:
    """Edges from one node, `head`, and the fact that they state.

    `edges` maps a variable to the labels that may lead to it. In `fact`, the ends are variables, and
    the predicate may use `{head}` (its lemma) and `{case}`.
    """

    construction: str
    edges: Mapping[str, str]
    fact: tuple[str, str, str]
    kind: str = "noun"
    without: str = ""  # Labels that the head must not have.
    lemmas: Mapping[str, Set[str]] = field(default_factory=dict)
    cases: Set[str] | None = None

    def matches(self, head: Node, edges: list[Edge]) -> Iterator[Match]:
        if head.kind != self.kind or not self._allows("head", head):
            return
        if self.without and any(edge.label in self.without.split() for edge in edges):
            return
        found: list[Match] = [({"head": head}, "")]
        for variable, labels in self.edges.items():
            fitting = [
                edge
                for edge in edges
                if edge.label in labels.split()
                and self._allows(variable, edge.dependent)
                and (not edge.case or self.cases is None or edge.case in self.cases)
            ]
            found = [
                (nodes | {variable: edge.dependent}, edge.case or case)
                for nodes, case in found
                for edge in fitting
            ]
        yield from found

    def _allows(self, variable: str, node: Node) -> bool:
        return variable not in self.lemmas or node.lemma in self.lemmas[variable]
