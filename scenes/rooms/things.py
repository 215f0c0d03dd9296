"""Making a thing that looks as its words say."""

from collections.abc import Sequence
from random import Random

from scenes.rooms.finishes import finish_named, read_look
from scenes.rooms.kind import FLOOR, Kind
from scenes.rooms.plan import Thing

_ALSO_MEANS = {"circular": "round", "oval": "round", "opened": "open"}


def new_thing(
    kind: Kind, random: Random, name: str = "", words: Sequence[str] = ()
) -> tuple[Thing, list[str]]:
    """A thing that looks as the words say, and the words that were not about looks."""
    look = read_look(word for word in words if not word.startswith("trim "))
    main, trim = look.paints(finish_named(random.choice(kind.colours.split())), kind.trim, kind.framed)
    trimming = read_look(word.removeprefix("trim ") for word in words if word.startswith("trim "))
    thing = Thing(name or kind.name, kind, main, trimming.paints(trim)[0], scale=look.scale * kind.scale)
    if kind.role in ("table", "seat", "bed") and look.scale[0] == look.scale[1]:
        thing.scale[1] **= 0.3  # A big table is not much higher than a small one.
    if kind.role == "rug":
        thing.mount, thing.scale[1] = FLOOR, 1
    thing.cues = {_ALSO_MEANS.get(word, word) for word in look.others}
    if "square" in thing.cues and kind.central:
        thing.scale[0] *= thing.size[2] / thing.size[0]
        thing.cues.remove("square")
    return thing, sorted(thing.cues - kind.forms.keys()) + trimming.others
