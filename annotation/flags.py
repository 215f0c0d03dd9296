"""Signs that an answer deserves a look. They move it up the review queue, and never pause anyone."""

from scenegraph.faithfulness import is_faithful
from scenegraph.graph import SceneGraph
from workspace import sql

FAST, PASTED, REPEATED, OFF_TEXT = "fast", "pasted", "repeated", "off-text"
MEANINGS = {
    FAST: "Faster than it can be done with care",
    PASTED: "Text was pasted in",
    REPEATED: "They wrote this for other images too",
    OFF_TEXT: "The labels stray from the sentence",
}
FASTEST_TYPING = 12  # Characters a second.
FASTEST_BOX = 0.8  # Seconds.


def description_flags(member_id: int, text: str, seconds: float, pasted: bool) -> str:
    latest = sql.rows(
        "SELECT text FROM annotation_assignment WHERE member_id = %s AND state = 'submitted' ORDER BY id DESC LIMIT 30",
        member_id,
    )
    repeats = sum(_plain(earlier) == _plain(text) for (earlier,) in latest if earlier)
    return _named({FAST: len(text) > FASTEST_TYPING * seconds, PASTED: pasted, REPEATED: repeats >= 2})


def grounding_flags(graph: SceneGraph, sentence: str, seconds: float) -> str:
    return _named(
        {FAST: seconds < FASTEST_BOX * len(graph.objects), OFF_TEXT: not is_faithful(graph, sentence)}
    )


def _plain(text: str) -> str:
    return text.casefold().rstrip(".!")


def _named(raised: dict[str, bool]) -> str:
    return " ".join(flag for flag, up in raised.items() if up)
