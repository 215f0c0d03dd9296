"""The semantic graph's values."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from scenegraph.graph import Span


class Kind(StrEnum):
    """Parts of speech, as far as scene graphs tell them apart."""

    NOUN = auto()
    PRONOUN = auto()
    ADJECTIVE = auto()
    VERB = auto()
    ADVERB = auto()
    AUXILIARY = auto()
    DETERMINER = auto()
    NUMBER = auto()
    PREPOSITION = auto()
    POSSESSIVE = auto()  # 's
    OWNER = auto()  # his, their
    CONJUNCTION = auto()
    COMMA = auto()
    RELATIVE = auto()  # that, who
    SUBORDINATOR = auto()  # while, as
    INFINITIVE = auto()  # to
    NEGATION = auto()
    OTHER = auto()


@dataclass(slots=True, eq=False)
class Word:
    text: str  # In lower case.
    span: Span
    position: int  # Among the words of the whole text.
    is_capitalised: bool = False
    tag: str = ""  # spaCy's Penn Treebank tag.
    dependency: str = ""  # spaCy's label for the edge from `head`.
    head: int = -1
    kind: Kind = Kind.OTHER


@dataclass(slots=True, eq=False)
class Node:
    """A content word, or a few words that act as one ("light blue", "pick up")."""

    kind: Kind
    text: str
    lemma: str
    span: Span
    word: Word
    sentence: int
    count: int | None = 1
    determiner: str = ""
    negated: bool = False


class Edge(NamedTuple):
    """An enhanced Universal Dependencies edge. `case` is the preposition of an `nmod` or `obl`."""

    head: Node
    label: str
    dependent: Node
    case: str = ""


@dataclass(slots=True)
class SemanticGraph:
    words: list[Word] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    # Where else a node is spoken of, by a pronoun or a later "the horse".
    mentions: dict[Node, list[Word]] = field(default_factory=dict)

    def outgoing(self) -> dict[Node, list[Edge]]:
        found: dict[Node, list[Edge]] = {node: [] for node in self.nodes}
        for edge in self.edges:
            found[edge.head].append(edge)
        return found
