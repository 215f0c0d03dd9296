"""Wordings that stories and descriptions of rooms use, and that FACTUAL's short captions lack."""

from parsing.lexicon import NUMBERS


def _list(text: str) -> list[str]:
    return [" ".join(item.split()) for item in text.split(",")]


def _templates(text: str) -> list[tuple[str, str]]:
    """Each item is a wording, with "=" and its template if the two differ."""
    return [(item.partition("=")[0], item.rpartition("=")[2]) for item in _list(text)]


# The templates are those that FACTUAL uses for the wording.
PLACES = _templates(
    """to the left of=at the left of, to the left of=at the left of, on the left of=at the left of,
    left of=at the left of, on the left side of=at the left of, to the right of=on the right side of,
    to the right of=on the right side of, on the right of=on the right side of, right of=on the right side of,
    on the right side of, in front of, in front of, behind, next to, beside, near, by, under, below=under,
    beneath=under, underneath=under, above, over, on, on top of, atop=on top of, against, around, inside,
    before=in front of, across from, opposite=opposite of, close to, far from, far away from=far from,
    adjacent to=next to, in the corner of=in corner of, in the middle of=on middle of,
    in the center of=in center of, at the foot of=at foot of, at the end of=in end of, on either side of,
    on each side of=on either side of"""
)
REGIONS = _list("corner, corner, middle, center")
PLACING_VERBS = _list(
    "placed, positioned, standing, sitting, hanging, resting, lying, mounted, stands, sits, hangs"
)
# What a person or an animal does to anything. The first word is the verb.
ACTIONS = _templates(
    """running after=* after, running after=* after, chasing after=* after, ran after=* after,
    walking after=* after, facing away from=* away from, walking away from=* away from,
    ran away from=* away from, running away from=* away from, running from=* from, running towards=* towards,
    running toward=* towards, running to=* to, walking past=* past, waving at=* at, waving to=* to,
    pointing at=* at, staring at=* at, looking at=* at, looking for=* for, smiling at=* at, laughing at=* at,
    yelling at=* at, talking to=* to, talking about=* about, hiding from=* from, hiding behind=* behind,
    waiting for=* for, reaching for=* for, playing with=* with, jumping over=* over, chasing=*, watching=*,
    following=*, facing=*, hugging=*, scaring=*, kicking=*, catching=*, scared of=* of, afraid of=* of,
    angry at=* at, mad at=* at, angry with=* with, upset with=* with, worried about=* about, wants=*, sees=*,
    likes=*, saw=*, kicked=*, threw=*, caught=*, dropped=*, found=*, held=*, ate=*, wore=wear, had=have"""
)
FEELINGS = _list("scared, afraid, angry, mad, upset, worried")  # Attributes, even as part of a predicate.
ADVERBS = _list(
    "together, together, slowly, quickly, happily, quietly, closely, peacefully, neatly, right, just"
)
FRAMES = _list(
    "a close up of, a closeup of, close up of, a view of, an image of, a shot of, this is, here is"
)
RECIPROCAL_ACTIONS = _templates(
    """staring at=* at, looking at=* at, facing=*, chasing=*, touching=*, hugging=*, kissing=*, fighting=*,
    talking to=* to, playing with=* with, smiling at=* at, waving at=* at, standing next to=* next to,
    sitting next to=* next to, sitting beside=* beside, standing close to=* close to, leaning on=* on,
    parked next to=* next to, stacked on top of=* on top of, next to, beside, near, on top of, across from"""
)
TRANSFERS = _list("throwing, kicking, tossing, passing, giving, handing, showing, bringing, hitting")
TRANSFERRED = _list(
    "ball, frisbee, football, soccer ball, baseball, beach ball, pie, book, cup, balloon, toy"
)
STATES = _list(
    """happy, sad, angry, mad, scared, surprised, excited, upset, tired, hungry, afraid, worried, smiling,
    laughing, crying, running, jumping, sitting, standing, waving, sleeping, walking, playing, dancing"""
)
CONDITIONS = _list(
    "full, empty, open, closed, broken, clean, dirty, wet, old, new, large, small, tall, round"
)
FURNISHINGS = _list(
    """desk, table, chair, bed, sofa, couch, lamp, rug, shelf, bookshelf, bookcase, nightstand, wardrobe, dresser,
    armchair, stool, ottoman, cabinet, coffee table, dining table, side table, floor lamp, office chair,
    mirror, painting, plant, vase, notepad, monitor, tv, tv stand, fridge, sandbox, slide, swing set,
    hot air balloon, apple tree, picnic table, tent, campfire, grill, pier"""
)
CLOTHES = _list(
    """hat, cap, coat, jacket, shirt, dress, scarf, helmet, suit, tie, sweater, apron, crown, boots, gloves,
    jeans, shorts, glasses, sunglasses, shoes, sandals"""
)
HOLDS = [("in", "hand"), ("in", "hands"), ("on", "head"), ("on", "lap"), ("around", "neck"), ("in", "mouth")]
QUANTITIES = _list(
    """a lot of, lots of, several, many, some, a few, a bunch of, a number of, plenty of, some of the, all of the,
    all the, multiple, various, numerous, a variety of, dozens of, tons of, most of the"""
)
COUNTS = ["two", "three"] * 12 + ["four", "five"] * 4 + [*list(NUMBERS)[1:20], *map(str, range(2, 13))]
CLAUSE_JOINS = _list("and, and, and, while, as, but, because, when")
