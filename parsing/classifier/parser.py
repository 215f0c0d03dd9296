from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

from parsing import english
from parsing.assembly import Draft, assemble
from parsing.classifier.alignment import ATTRIBUTE, IS, OBJECT, PREFIX, SAME
from parsing.classifier.features import Candidates, Pair, vectors
from parsing.classifier.maxent import Maxent
from parsing.semantic import semantic_graphs
from parsing.semantic.graph import Node, SemanticGraph
from scenegraph.graph import SceneGraph

SHIPPED = Path(__file__).with_name("weights")
RELATED = "RELATED"


def class_features(node: Node, role: str) -> list[str]:
    return [f"{role} {node.kind}", f"{role} word={node.text}", f"{role} lemma={node.lemma}"]


def spell(template: str, pair: Pair) -> str:
    """Predicates are learnt as templates, so that a verb never seen in training can still be one."""
    return " ".join(template.replace("{verb}", pair.verb).replace("{case}", pair.case).split())


def pairs_of(candidates: Candidates, labels: dict[Node, str]) -> list[Pair]:
    objects, attributes = (
        [n for n in candidates.nodes if labels[n].startswith(r)] for r in (OBJECT, ATTRIBUTE)
    )
    return list(candidates.pairs(objects, attributes))


@dataclass
class ClassifierParser:
    """Each of the paper's two decisions is made in two steps, which keeps the weights small."""

    roles: Maxent  # Whether a candidate is an object, an attribute, the start of a name, or nothing.
    classes: Maxent  # Its object class or attribute type.
    links: Maxent  # Whether a pair is NONE, IS or related.
    predicates: Maxent

    @classmethod
    def load(cls, folder: Path | None = None) -> ClassifierParser:
        english.pipeline()
        return cls(*(Maxent.load((folder or SHIPPED) / f"{part.name}.npz") for part in fields(cls)))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for part in fields(self):
            getattr(self, part.name).save(folder / f"{part.name}.npz")

    def parse(self, texts: Sequence[str]) -> list[SceneGraph]:
        return [self.translate(graph) for graph in semantic_graphs(texts)]

    def extract(self, candidates: Candidates) -> tuple[dict[Node, str], dict[Node, Draft]]:
        """Section 3.3.1: each candidate's "role:class", and the objects."""
        nodes = candidates.nodes
        embedded = vectors([node.word.text for node in nodes])
        roles = self.roles.predict([candidates.features(node) for node in nodes], embedded)
        rows = [class_features(node, role) for node, (role, _) in zip(nodes, roles, strict=True)]
        labels, drafts = {}, {}
        for node, (role, confidence), (name, _) in zip(
            nodes, roles, self.classes.predict(rows, embedded), strict=True
        ):
            labels[node] = f"{role}:{name}"
            if role == OBJECT:
                drafts[node] = Draft(node.text if name == SAME else name, confidence)
        for node in nodes:
            noun = candidates.modified(node)
            if labels[node].startswith(PREFIX) and noun in drafts and node.text not in drafts[noun].name:
                drafts[noun].prefixes.append(node)
        return labels, drafts

    def translate(self, graph: SemanticGraph) -> SceneGraph:
        candidates = Candidates(graph)
        labels, drafts = self.extract(candidates)
        pairs = pairs_of(candidates, labels)
        rows = [candidates.pair_features(pair, labels) for pair in pairs]
        links = {}
        for pair, row, (link, confidence) in zip(pairs, rows, self.links.predict(rows), strict=True):
            if link == IS and pair.second not in drafts:
                name = labels[pair.second].partition(":")[2]
                drafts[pair.first].attributes.append(pair.second.text if name == SAME else name)
            elif link == RELATED and pair.second in drafts:
                [(template, likelihood)] = self.predicates.predict([row])
                if predicate := spell(template, pair):
                    links[pair.first, predicate, pair.second] = confidence * likelihood
        # Nouns with no facts ("setting", "right") are objects only in a sentence that has no facts at all.
        stated = {node for node, draft in drafts.items() if draft.attributes or node.count not in (1, None)}
        stated.update(node for subject, _, target in links for node in (subject, target))
        informative = {node.sentence for node in stated}
        return assemble(
            {n: d for n, d in drafts.items() if n in stated or n.sentence not in informative}, links
        )
