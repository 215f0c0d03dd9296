"""From facts about a semantic graph's nodes to a scene graph."""

from dataclasses import dataclass, field

from parsing.semantic.graph import Node
from scenegraph.graph import Relation, SceneGraph, SceneObject


@dataclass
class Draft:
    """A noun on its way to being an object."""

    name: str
    confidence: float
    prefixes: list[Node] = field(default_factory=list)  # "Fire" in "fire hydrant".
    attributes: list[str] = field(default_factory=list)


def assemble(drafts: dict[Node, Draft], links: dict[tuple[Node, str, Node], float]) -> SceneGraph:
    """Objects come in the order of the text. `links` holds each relation's confidence."""
    nodes = sorted(drafts, key=lambda node: node.word.position)
    index = {node: position for position, node in enumerate(nodes)}
    objects = []
    for node in nodes:
        draft = drafts[node]
        prefixes = sorted(draft.prefixes, key=lambda prefix: prefix.span)
        objects.append(
            SceneObject(
                " ".join([*(prefix.text for prefix in prefixes), draft.name]),
                tuple(dict.fromkeys(draft.attributes)),
                node.count,
                span=((prefixes or [node])[0].span[0], node.span[1]),
                confidence=round(draft.confidence, 3),
            )
        )
    relations = (
        Relation(index[subject], predicate, index[target], round(confidence, 3))
        for (subject, predicate, target), confidence in links.items()
    )
    return SceneGraph(tuple(objects), tuple(relations))
