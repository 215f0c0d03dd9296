"""Collect, parse, search and draw image scene graphs."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scenegraph.graph import SceneGraph


def parse(text: str, parser: str = "neural", *, expand: bool = False) -> SceneGraph:
    """The scene graph of a text, with canonical labels. It needs no Django set-up.

    `parser` may also be "rule" or "classifier". With `expand`, plurals become one object for each instance.
    """
    import parsing
    from scenegraph import plurals

    graph = parsing.parse(text, parser)
    return plurals.expand(graph) if expand else graph
