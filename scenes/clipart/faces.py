"""The children's heads, drawn around the head's centre and looking a little to the right."""

from scenes.clipart.catalogue import JENNY, MIKE, Expression
from scenes.clipart.shapes import INK, WHITE, line, oval, shape

SKIN = {MIKE: "#d49a6c", JENNY: "#fbd3b0"}
_CHEEKS = {MIKE: "#dd8263", JENNY: "#fba99c"}
_BROWN, _BLOND, _DARK_BLOND, _RIBBON = "#54352a", "#ffd447", "#e0a52c", "#ea4b6f"
_MOUTH, _TONGUE, _TEAR, _FLUSH = "#7d2b39", "#f9848f", "#8fdcff", "#ee6a58"
_EYE_CENTRES = ((-5, 2), (17, 2))

_HAIR_BEHIND = {
    MIKE: shape("M-27 12C-38-6-32-33-4-33C20-36 35-22 30 0Z", _BROWN),
    JENNY: (
        shape("M-28-3C-46-8-50 10-46 18Q-45 23-48 27C-34 30-26 18-28-3Z", _BLOND)
        + shape("M27-3C43-8 47 10 43 18Q42 23 45 27C32 30 25 18 27-3Z", _BLOND)
        + line("M-38 5q-3 9-1 16M36 5q3 9 1 16", _DARK_BLOND, 1.5)
        + oval((-32, -2), 4, 6, _RIBBON, 1.5)
        + oval((31, -2), 4, 6, _RIBBON, 1.5)
    ),
}
_HAIR_IN_FRONT = {
    MIKE: shape(
        "M-24 5L-29 0C-36-20-22-35-2-34C20-37 35-23 29-6Q25-11 23-17Q18-13 11-14L12-19"
        "Q4-12-6-14L-4-19Q-12-13-19-13Q-19-2-24 5Z",
        _BROWN,
    )
    + line("M-16-25q8-5 17-4", "#7d5540", 2.5),
    JENNY: shape("M-27 8C-38-16-22-34 0-34S36-18 28 4Q27-8 22-14Q12-14 6-22Q-4-13-18-12Q-20 0-27 8Z", _BLOND)
    + line("M6-22q-1-6-4-10M-20-19q5-7 13-9", _DARK_BLOND, 1.5),
}


def _dot_eyes(drop: float = 0) -> str:
    return "".join(
        oval((x, y + drop), 3.6, 4.6, INK) + oval((x + 1.1, y + drop - 1.7), 1.4, 1.4, WHITE)
        for x, y in _EYE_CENTRES
    )


_FEATURES: dict[Expression, str] = {
    "angry": (
        oval((-12, 13), 6, 4, _FLUSH)
        + oval((22, 12), 4.5, 4, _FLUSH)
        + _dot_eyes(drop=1)
        + line("M-12-8L2-1M24-8L11-1", width=3.2)
        + shape("M-3 23Q-4 15 6 15T15 23Q6 21-3 23Z", WHITE, 1.8)
        + line("M3 16v5M9 16v5", width=1)
    ),
    "laugh": (
        line("M-10 3q5-8 10 0M12 3q5-8 10 0", width=2.6)
        + line("M-10-8q4-3 9-1M13-9q5-2 9 1", width=1.6)
        + shape("M-6 12Q6 14 18 12C17 29-5 29-6 12Z", _MOUTH, 1.8)
        + shape("M-4 13.3Q6 15 16 13.3L15 16.5H-3Z", WHITE, 0)
        + oval((6, 21.6), 5.5, 2.5, _TONGUE)
    ),
    "smile": (
        _dot_eyes() + line("M-10-7q4-3 9-1M13-8q5-2 9 1", width=1.6) + line("M-4 15q10 11 20 0", width=2.3)
    ),
    "sad": (
        _dot_eyes(drop=1)
        + line("M-12-4q7 0 11-5M24-4q-7 0-11-5", width=2.1)
        + line("M-2 22q8-9 16 0", width=2.3)
        + shape("M-10 8c2 4 4 6 4 8a4 4 0 0 1-8 0c0-2 2-4 4-8Z", _TEAR, 1.1)
    ),
    "surprise": (
        "".join(oval(eye, 6, 7, WHITE, 1.5) + oval(eye, 2.6, 2.8, INK) for eye in _EYE_CENTRES)
        + line("M-10-9q5-4 10-1M12-10q5-3 10 1", width=1.6)
        + oval((6, 20), 4.6, 5.6, _MOUTH, 1.8)
    ),
}


def head(child: int, expression: Expression) -> str:
    skin, cheeks = SKIN[child], _CHEEKS[child]
    return (
        _HAIR_BEHIND[child]
        + shape("M-28 0C-28-36 29-36 29 0C31 20 18 30 2 30S-29 20-28 0Z", skin)
        + oval((-12, 13), 5, 3.5, cheeks)
        + oval((22, 12), 4, 3.5, cheeks)
        + _HAIR_IN_FRONT[child]
        + shape("M-25 3C-35-2-36 15-25 14", skin)
        + line("M6 8q4 1 1 3", width=1.4)
        + _FEATURES[expression]
    )
