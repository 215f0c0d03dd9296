"""Whether a sentence says something new. The live check and the submit both ask here."""

from collections.abc import Iterable

from msgspec import Struct

from scenegraph.bleu import closeness, wording
from scenegraph.graph import Span


class Verdict(Struct):
    ok: bool
    problem: str
    score: float
    limit: float
    nearest: str | None
    # The words that the two share, as character positions in each.
    shared: list[Span]
    shared_in_nearest: list[Span]


def judge(text: str, earlier: Iterable[str], limit: float) -> Verdict:
    close = closeness(text, earlier)
    problem = ""
    if not any(character.isalpha() for word in wording(text).words for character in word):
        problem = "Write a sentence about something that you can see in the image."
    elif close.score >= limit - 1e-9:
        problem = (
            f"That is too close to an earlier sentence: “{close.nearest}” Say only the part that is new."
        )
    return Verdict(
        not problem,
        problem,
        round(close.score, 3),
        limit,
        close.nearest,
        close.shared,
        close.shared_in_nearest,
    )
