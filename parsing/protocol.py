from collections.abc import Sequence
from typing import Protocol

from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph

# About three pages. A description is a sentence or a paragraph.
MAX_TEXT_LENGTH = 10_000


class Parser(Protocol):
    def parse(self, texts: Sequence[str]) -> list[SceneGraph]:
        """One graph for each text, which may hold several sentences.

        Object names and attributes are the text's own words in lower case ("men", "standing"):
        `scenegraph.labels.canonical` gives their dictionary forms. Every object has a span and a
        confidence. A plural is one object with a count, which `scenegraph.plurals.expand` spreads out.
        A text that `check_lengths` refuses raises its error.
        """
        ...


def check_lengths(texts: Sequence[str]) -> None:
    for text in texts:
        if len(text) > MAX_TEXT_LENGTH:
            raise InputError(
                f"The text starting “{text[:30].strip()}” has {len(text):,} characters, and the limit is "
                f"{MAX_TEXT_LENGTH:,}. Split it into shorter texts."
            )
