"""Unsupervised alignment of a graph's labels with a sentence's candidates (section 3.3.3)."""

from dataclasses import dataclass, field
from math import inf

import numpy as np
from rapidfuzz.distance import Levenshtein

from parsing.classifier.features import Candidates, vectors
from parsing.semantic.graph import Node
from scenegraph.graph import SceneGraph
from scenegraph.lemmas import lemma

OBJECT, ATTRIBUTE, PREFIX, NONE, IS = "object", "attribute", "prefix", "NONE", "IS"
# In place of a class or type: the candidate's own words.
SAME = "="

_MAX_EDITS = 2
_MIN_SIMILARITY = 0.5


@dataclass
class Alignment:
    labels: dict[Node, tuple[str, str]] = field(default_factory=dict)  # A role, and a class or type.
    links: dict[tuple[Node, Node], str] = field(default_factory=dict)  # A predicate, or IS.


def align(candidates: Candidates, graph: SceneGraph) -> Alignment | None:
    """None if the graph speaks of something that the sentence does not."""
    found = Alignment()
    names = [_matching(candidates, thing.name, head=-1) for thing in graph.objects]
    if not all(names):
        return None
    for relation in graph.relations:
        for ends in _closest(candidates, names[relation.subject], names[relation.object]):
            if found.links.get(ends, "have") == "have":
                found.links[ends] = relation.predicate
    for thing, nodes in zip(graph.objects, names, strict=True):
        for attribute in thing.attributes:
            matches = _matching(candidates, attribute, head=0)
            if not matches:
                return None
            for noun, node in _closest(candidates, nodes, matches):
                found.links[noun, node] = IS
                found.labels[node] = ATTRIBUTE, SAME if attribute == node.text else attribute
    linked = {node for ends, label in found.links.items() for node in (ends[:1] if label == IS else ends)}
    for thing, nodes in zip(graph.objects, names, strict=True):
        for node in [node for node in nodes if node in linked] or nodes[:1]:
            _label_object(candidates, node, thing.name, found)
    return found


def _label_object(candidates: Candidates, node: Node, name: str, found: Alignment) -> None:
    words = name.split()
    for other in candidates.nodes:
        if candidates.modified(other) is node and (
            other.text in words[:-1] or other.text + node.text == name
        ):
            found.labels[other] = PREFIX, SAME
            words = [word for word in words if word != other.text]
    rest = " ".join(words)
    found.labels[node] = OBJECT, SAME if rest == node.text or lemma(rest, "noun") == node.lemma else rest


def _closest(candidates: Candidates, firsts: list[Node], seconds: list[Node]) -> list[tuple[Node, Node]]:
    """Where a word occurs twice, a fact goes to the pairs with the shortest path, read from left to right."""
    pairs = [(first, second) for first in firsts for second in seconds if first is not second]
    if len(pairs) < 2:
        return pairs
    costs = [
        (len(candidates.paths(first).get(second, ())) or inf, first.span > second.span and firsts == seconds)
        for first, second in pairs
    ]
    return [pair for pair, cost in zip(pairs, costs, strict=True) if cost == min(costs)]


def _matching(candidates: Candidates, label: str, head: int) -> list[Node]:
    """Candidates by exact match, else by edit distance, else by word vector. `head` indexes the main word."""
    nodes = candidates.nodes
    word = label.split()[head]
    for spellings in ({label}, {word, lemma(word, "noun")}):
        if exact := [node for node in nodes if not spellings.isdisjoint((node.text, node.lemma))]:
            return exact
    if inside := [node for node in nodes if word in node.text.split() or label.endswith(node.text)]:
        return inside[-1:]
    edits = min(_MAX_EDITS, len(word) // 3)
    if near := [node for node in nodes if Levenshtein.distance(word, node.text) <= edits]:
        return near
    words = candidates.graph.words
    if not words:
        return []
    # For vectors of length 1, the most similar is the nearest.
    similarities = vectors([other.text for other in words]) @ vectors([word])[0]
    best = int(np.argmax(similarities))
    return [node for node in nodes if node.word is words[best] and similarities[best] >= _MIN_SIMILARITY]
