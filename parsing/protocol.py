from collections.abc import Sequence
from typing import Protocol

from scenegraph.graph import SceneGraph


class Parser(Protocol):
    def parse(self, texts: Sequence[str]) -> list[SceneGraph]:
        """One graph for each text, which may hold several sentences.

        Object names and attributes are the text's own words in lower case ("men", "standing"):
        `scenegraph.labels.canonical` gives their dictionary forms. Every object has a span and a
        confidence. A plural is one object with a count, which `scenegraph.plurals.expand` spreads out.
        """
        ...
