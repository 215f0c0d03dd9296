"""What the network predicts for a sentence: a tag on each word, and links between head words."""

from collections.abc import Sequence
from typing import NamedTuple

# A mention is a run of words that ends in its head: "tennis" is IN_OBJECT and "racket" is OBJECT.
OTHER, OBJECT, ATTRIBUTE, IN_OBJECT, IN_ATTRIBUTE = range(5)
TAG_COUNT = 5
INSIDE = {OBJECT: IN_OBJECT, ATTRIBUTE: IN_ATTRIBUTE}

# A link's template is one of these two or a predicate, in which VERB stands for a word of the sentence.
NO_LINK, DESCRIBED_AS = "", "is"
VERB = "*"


class Link(NamedTuple):
    source: int
    target: int
    template: str
    verb: int = -1


class Analysis(NamedTuple):
    """Links give the positions of words. "Man sits on bench" has the link (0, 3, "* on", 1)."""

    words: tuple[str, ...]
    tags: tuple[int, ...]
    links: tuple[Link, ...] = ()


def heads_of(tags: Sequence[int]) -> list[int]:
    return [position for position, tag in enumerate(tags) if tag in INSIDE]


def mention_start(tags: Sequence[int], head: int) -> int:
    start, inside = head, INSIDE[tags[head]]
    while start and tags[start - 1] == inside:
        start -= 1
    return start
