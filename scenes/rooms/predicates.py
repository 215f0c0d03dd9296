"""The spatial meaning of canonical predicates."""

import re

from scenes.rooms.plan import Link

# The first that matches wins. True swaps the two ends: "surrounded by" is "around" backwards.
_PATTERNS = [
    (re.compile(rf"\b(?:{pattern})\b"), link, swapped)
    for pattern, link, swapped in (
        ("away from|far|outside|out of|off$", None, False),
        ("between", Link.BETWEEN, False),
        ("left", Link.LEFT, False),
        ("right(?! (?:next|by|beside|behind|above|below|under|in front))", Link.RIGHT, False),
        ("front|ahead|before|foot of", Link.FRONT, False),
        ("behind|back of", Link.BEHIND, False),
        ("(?:surround|circle|encircle) (?:by|with)", Link.AROUND, True),
        ("around|round|surround|circle|encircle", Link.AROUND, False),
        ("opposite|across from", Link.OPPOSITE, False),
        ("face|facing|towards?|watch|(?:look|point|aim) (?:at|to)", Link.FACING, False),
        ("under|underneath|beneath|below", Link.UNDER, False),
        (
            "(?:cover|top|fill|line|decorate|load|set|stack|pile) (?:with|by)|cover in|full of",
            Link.WITH,
            False,
        ),
        ("(?:drape|spread|throw|lay|lie|scatter) (?:over|across)|cover", Link.ON, False),
        ("above|over", Link.ABOVE, False),
        ("top|atop", Link.TOP, False),
        ("(?:corner|middle|center|centre|edge|surface) of", Link.ON, False),
        (
            "next|besides?|near|nearby|by|close|adjacent|along|alongside|against|sides?|end|flank",
            Link.NEAR,
            False,
        ),
        ("on|onto|upon", Link.ON, False),
        ("in|inside|into|within", Link.IN, False),
        ("at|up to", Link.AT, False),
        ("with|have|hold|contain|support|carry|display|feature|include|of", Link.WITH, False),
    )
]
ROOM_WORDS = frozenset(
    """room bedroom kitchen bathroom office study lounge library classroom nursery studio hall hallway
    apartment house home scene space area interior""".split()
)
FLOOR_WORDS = frozenset({"floor", "ground", "flooring"})
PLACE_WORDS = (
    ROOM_WORDS | FLOOR_WORDS | set("wall ceiling corner middle center centre left right back side".split())
)


def link_of(predicate: str) -> tuple[Link | None, bool]:
    """The predicate's meaning, if it has one here, and whether it runs from object to subject."""
    return next(
        ((link, swapped) for pattern, link, swapped in _PATTERNS if pattern.search(predicate)), (None, False)
    )


def room_links(words: set[str]) -> list[Link]:
    """Where in the room words such as "against the left wall" or "in the corner" put something."""
    if "wall" in words and "corner" not in words:
        sides = {
            "left": Link.LEFT_WALL,
            "right": Link.RIGHT_WALL,
            "back": Link.BACK_WALL,
            "far": Link.BACK_WALL,
        }
        return [next((link for word, link in sides.items() if word in words), Link.ANY_WALL)]
    places = {
        Link.CORNER: {"corner"},
        Link.MIDDLE: {"middle", "center", "centre"},
        Link.LEFT_HALF: {"left"},
        Link.RIGHT_HALF: {"right"},
        Link.BACK_WALL: {"back"},
    }
    return [link for link, names in places.items() if names & words]
