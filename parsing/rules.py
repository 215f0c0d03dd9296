"""The rule-based parser (Schuster et al., section 3.2)."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from parsing import english
from parsing.assembly import Draft, assemble
from parsing.lexicon import PORTIONS
from parsing.patterns import Pattern
from parsing.semantic import semantic_graphs
from parsing.semantic.graph import Kind, Node, SemanticGraph
from parsing.semantic.vocabulary import (
    ANIMATE,
    BODY_PARTS,
    CONTAINERS,
    COVERING,
    DEPICTIONS,
    DESCRIBING,
    PASSIVE_PLACES,
    SIDES,
    SURFACES,
)
from scenegraph.graph import SceneGraph

IS = "is"
NAMES = "names"
# Rules have no probabilities. This is about how often an object of theirs is right on FACTUAL.
CONFIDENCE = 0.9

_SUBJECT = "nsubj nsubj:acl nsubj:pass"

# Where two patterns relate the same nodes through the same head, the first wins.
PATTERNS = (
    Pattern("side", {"x": "amod"}, ("head", NAMES, "x"), lemmas={"x": SIDES}),
    Pattern("adjectival modifier", {"x": "amod"}, ("head", IS, "x")),
    Pattern("body part", {"x": "compound"}, ("x", "have", "head"), lemmas={"x": ANIMATE, "head": BODY_PARTS}),
    Pattern("material", {"x": "compound"}, ("head", IS, "x"), lemmas={"x": DESCRIBING}),
    Pattern("compound", {"x": "compound"}, ("head", NAMES, "x")),
    Pattern("portion", {"x": "det:qmod"}, ("head", IS, "x"), lemmas={"x": PORTIONS}),
    Pattern("possessive", {"x": "nmod:poss"}, ("x", "have", "head")),
    Pattern("contents", {"x": "nmod"}, ("x", "in", "head"), lemmas={"head": CONTAINERS}, cases={"of"}),
    Pattern("serving", {"x": "nmod"}, ("x", "on", "head"), lemmas={"head": SURFACES}, cases={"of"}),
    Pattern("depiction", {"x": "nmod"}, ("head", "of", "x"), lemmas={"head": DEPICTIONS}, cases={"of"}),
    Pattern("possessive with of", {"x": "nmod"}, ("x", "have", "head"), cases={"of"}),
    Pattern("prepositional phrase", {"x": "nmod"}, ("head", "{case}", "x")),
    Pattern("copula with an adjective", {"x": "nsubj"}, ("x", IS, "head"), kind="adjective"),
    Pattern("copula with a noun", {"x": "nsubj"}, ("x", IS, "head"), lemmas={"head": DESCRIBING}),
    Pattern("subject, predicate, object", {"x": "nsubj", "y": "obj"}, ("x", "{head}", "y"), kind="verb"),
    Pattern("clausal modifier", {"x": "nsubj:acl", "y": "obj"}, ("x", "{head}", "y"), kind="verb"),
    Pattern(
        "passive of covering",
        {"x": "nsubj:pass", "y": "obl"},
        ("y", "{head}", "x"),
        kind="verb",
        lemmas={"head": COVERING},
        cases={"by", "in", "with"},
    ),
    Pattern(
        "passive of placing",
        {"x": "nsubj:pass", "y": "obl"},
        ("x", "{head} {case}", "y"),
        kind="verb",
        lemmas={"head": PASSIVE_PLACES},
    ),
    Pattern("passive", {"x": "nsubj:pass", "y": "obl"}, ("y", "{head}", "x"), kind="verb", cases={"by"}),
    Pattern("verb with a preposition", {"x": _SUBJECT, "y": "obl"}, ("x", "{head} {case}", "y"), kind="verb"),
    Pattern(
        "subject and predicate", {"x": _SUBJECT}, ("x", IS, "head"), kind="verb", without="obj obl xcomp"
    ),
)


def stated(graph: SemanticGraph) -> Iterator[tuple[Node, str, Node]]:
    """Every fact that the patterns find."""
    for head, edges in graph.outgoing().items():
        related = set()
        for pattern in PATTERNS if edges else ():
            for nodes, case in pattern.matches(head, edges):
                subject, predicate, target = pattern.fact
                if nodes[subject] is not nodes[target] and (key := frozenset(nodes.items())) not in related:
                    related.add(key)
                    yield nodes[subject], predicate.format(head=head.lemma, case=case), nodes[target]


def apply_rules(graph: SemanticGraph) -> SceneGraph:
    facts = list(stated(graph))
    describing = {target for _, predicate, target in facts if predicate in (IS, NAMES)}
    drafts = {
        node: Draft(node.text, CONFIDENCE)
        for node in graph.nodes
        if node.kind is Kind.NOUN and node not in describing
    }
    links = {}
    for subject, predicate, target in facts:
        if subject not in drafts:
            continue
        if predicate == IS:
            drafts[subject].attributes.append(target.text)
        elif predicate == NAMES:
            drafts[subject].prefixes.append(target)
        elif target in drafts:
            links[subject, predicate, target] = CONFIDENCE
    # "A bed with a pillow on it" says one thing, not two.
    placed = {(subject, target) for subject, predicate, target in links if predicate not in ("have", "with")}
    return assemble(
        drafts,
        {
            (s, p, o): value
            for (s, p, o), value in links.items()
            if p not in ("have", "with") or (o, s) not in placed
        },
    )


class RuleParser:
    @classmethod
    def load(cls, folder: Path | None = None) -> RuleParser:
        english.pipeline()
        return cls()

    def parse(self, texts: Sequence[str]) -> list[SceneGraph]:
        return [apply_rules(graph) for graph in semantic_graphs(texts)]
