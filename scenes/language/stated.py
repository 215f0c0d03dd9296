"""The plain words whose meaning is declared, so that what a sentence says outright always holds.

Everything else that a relation implies is learned.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from scenes.clipart.catalogue import EXPRESSIONS, POSES


def _table(meanings: dict[str, str]) -> dict[str, frozenset[str]]:
    return {word: frozenset(values.split()) for values, words in meanings.items() for word in words.split()}


POSE_WORDS = _table(
    {
        "sit relax": "sit seated seat rest kneel",
        "sit": "legged crosslegged",
        "relax": "relax lie lay recline sleep nap",
        "run": "run chase jog sprint race dash flee",
        "jump": "jump leap hop",
        "kick": "kick",
        "wave": "wave",
        "hold wave": "stand",
    }
)
EXPRESSION_WORDS = _table(
    {
        "angry": "angry angrily mad furious annoyed grumpy",
        "sad": "sad sadly cry unhappy weep sob miserable",
        "angry sad": "upset frown",
        "smile laugh": "happy happily glad cheerful joyful delighted pleased",
        "smile": "smile grin",
        "laugh": "laugh giggle",
        "surprise": "surprised shocked startled amazed astonished scared afraid frightened terrified",
    }
)
# What follows one of these has not happened: "wants to sit".
_UNREAL = frozenset(
    "want wish hope will would might ready like love need ask tell wait pretend stop refuse".split()
)
_UNREAL_BEFORE_TO = frozenset({"go", "about", "afraid", "scared"})
_LOOKING = frozenset("face look watch stare gaze glare".split())
_HEADING = frozenset(
    "run walk go come move crawl slither fly turn point race wave kick throw toss jump".split()
)
_HOLDING = frozenset("hold carry grab grip clutch".split())
_SUPPORTS = frozenset("on in inside onto atop ride climb".split())
_WEARING = frozenset("wear have with in put own dress".split())

Axis = Literal["side", "height", "depth", "facing", "distance"]
_PLACES: dict[str, tuple[Axis, int]] = {
    **dict.fromkeys(["above", "over"], ("height", -1)),
    **dict.fromkeys(["under", "below", "beneath", "underneath"], ("height", 1)),
    "behind": ("depth", 1),
    "front": ("depth", -1),
    **dict.fromkeys(["next", "beside", "near", "close", "by", "alongside"], ("distance", -1)),
    "far": ("distance", 1),
}

# The same, of an object alone.
_REGIONS: dict[str, tuple[Axis, int]] = {
    **dict.fromkeys(["background", "distance"], ("depth", 1)),
    "foreground": ("depth", -1),
    **dict.fromkeys(["middle", "center", "centre"], ("distance", -1)),
}


class Statement(NamedTuple):
    """What one relation says of its primary object. An axis is -1, 0 if nothing is said, or 1."""

    poses: frozenset[str]
    expressions: frozenset[str]
    side: int  # Right of the secondary object, or of the middle.
    height: int  # Below it.
    depth: int  # Behind it, or in the background.
    facing: int  # Towards it, or to the right if there is none.
    distance: int  # Far from it, or from the middle.
    holds: bool
    wears: bool
    rests: bool  # On or in it.
    inside: bool
    on_head: bool


def _actual(words: list[str]) -> list[str]:
    for at, word in enumerate(words):
        is_intent = word in _UNREAL_BEFORE_TO and words[at + 1 : at + 2] == ["to"] and words[at + 2 :]
        if word in _UNREAL or is_intent:
            return words[: at + (word in EXPRESSION_WORDS)]
    return words


def _allowed(words: list[str], table: dict[str, frozenset[str]], every: tuple[str, ...]) -> frozenset[str]:
    """ "Not" rules out what follows it, and the rest narrows the choice for as long as one is left."""
    allowed = frozenset(every)
    for at, word in enumerate(words):
        if word in table:
            allowed = (allowed - table[word] if "not" in words[:at] else allowed & table[word]) or allowed
    return allowed


def _side(words: list[str]) -> int:
    for at, word in enumerate(words):
        following = words[at + 1 : at + 2]
        is_verb = word == "left" and at == 0 and not following
        if (
            word in ("left", "right")
            and following in ([], ["of"], ["side"], ["corner"], ["edge"])
            and not is_verb
        ):
            return 1 if word == "right" else -1
    return 0


def _facing(words: list[str]) -> int:
    said = set(words)
    if ("back" in said and said & {"have", "turn", "with"}) or (
        "away" in said and said & (_LOOKING | _HEADING)
    ):
        return -1
    if "flee" in said or (words[-1:] == ["from"] and words[0] in ("run", "walk")):
        return -1
    looks = said & _LOOKING and words[-1] in _LOOKING | {"at", "to", "toward", "towards"} and "on" not in said
    heads = said & _HEADING and words[-1] in ("to", "toward", "towards", "after", "at") and "next" not in said
    return int(bool(looks or heads or "chase" in said or "follow" in said))


@lru_cache(maxsize=20_000)
def statement(relation: str, has_secondary: bool) -> Statement:
    words = _actual(relation.split())
    poses, expressions = _allowed(words, POSE_WORDS, POSES), _allowed(words, EXPRESSION_WORDS, EXPRESSIONS)
    if "not" in words:
        looks_away = has_secondary and "away" not in words and bool(_LOOKING.intersection(words))
        said = statement(" ".join(word for word in words if word != "not"), has_secondary)
        distance = -said.distance * has_secondary
        return Statement(poses, expressions, -said.side, 0, 0, -looks_away, distance, *[False] * 5)
    side, facing = _side(words), _facing(words) if has_secondary else 0
    if side and not has_secondary and (_LOOKING | _HEADING).intersection(words) and "on" not in words:
        side, facing = 0, side
    table = _PLACES if has_secondary else _REGIONS
    places = dict(table[word] for word in words[-3:] if word in table)
    is_beside = side or places or "side" in words
    supports = _SUPPORTS.intersection(words[-3:]) if has_secondary and not is_beside else set()
    return Statement(
        poses,
        expressions,
        side,
        places.get("height", 0) if words[-1:] != ["to"] else 0,
        places.get("depth", 0),
        facing,
        places.get("distance", 0),
        holds=bool(words) and words[-1] in _HOLDING | {"up", "onto", "out"} and bool(_HOLDING & set(words)),
        wears=bool(words) and words[-1] in _WEARING | {"on"} and bool(_WEARING & set(words)),
        rests=bool(supports)
        and words[-1] in _SUPPORTS | {"of", "top", "head", "hand", "lap", "back", "arm", "mouth"},
        inside=bool(supports & {"in", "inside"}),
        on_head=has_secondary and "on" in words and "head" in words[-2:],
    )
