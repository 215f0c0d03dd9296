"""Stories whose meaning is plain, and judges of their scenes that know nothing of the model."""

from random import Random

from scenes.clipart.catalogue import CATALOGUE, HEIGHT, JENNY, MIKE, WIDTH
from scenes.clipart.geometry import piece_box, wearer_of
from scenes.crf.generation import draw


def faces(one, other):
    return one.direction * (other.x - one.x) > 0


# From the paper's introduction and its figure 5. Each takes Jenny and Mike.
CONTRASTS = {
    "is next to": lambda her, him: abs(her.x - him.x) < 170 and "run" not in (her.pose, him.pose),
    "ran after": lambda her, him: her.pose == him.pose == "run" and faces(her, him) and not faces(him, her),
    "ran to": lambda her, him: her.pose == "run" != him.pose and faces(her, him),
    "ran away from": lambda her, him: her.pose == "run" and not faces(her, him),
}


def contrast_holds(relation, model, seed):
    found = {piece.object: piece for piece in draw(model, f"Jenny {relation} Mike.", seed).pieces}
    return CONTRASTS[relation](found[JENNY], found[MIKE])


_POSES = {
    "sitting": {"sit", "relax"},
    "running": {"run"},
    "jumping": {"jump"},
    "waving": {"wave"},
    "kicking": {"kick"},
}
_MOODS = {"angry": {"angry"}, "sad": {"sad"}, "happy": {"smile", "laugh"}, "surprised": {"surprise"}}
_PLACES = {
    "to the left of": lambda one, other: one.x < other.x,
    "to the right of": lambda one, other: one.x > other.x,
    "facing": faces,
    "facing away from": lambda one, other: not faces(one, other),
}
_WORN = [clip for clip in CATALOGUE if clip.is_worn]
_LOOSE = [clip for clip in CATALOGUE if not clip.is_worn and not clip.is_child]


def plain_story(seed):
    """Four sentences, and a function that lists what a scene gets wrong of them."""
    noise = Random(seed)
    (name, noun, child), (other_name, _, other) = noise.sample(
        [("Mike", "boy", MIKE), ("Jenny", "girl", JENNY)], 2
    )
    mood, pose, place, their_place = (
        noise.choice(list(table)) for table in (_MOODS, _POSES, _PLACES, _PLACES)
    )
    worn, (thing, extra) = noise.choice(_WORN), noise.sample(_LOOSE, 2)
    text = (
        f"The {mood} {noun} is {pose}. {name} is {place} {other_name}. "
        f"{other_name} is wearing the {worn.label} and is {their_place} the {thing.label}. "
        f"The {extra.label} is there too."
    )

    def faults(pieces):
        found = {piece.object: piece for piece in pieces}
        named = child, other, worn.object, thing.object, extra.object
        if not all(number in found for number in named):
            return ["present"]
        checks = {
            "visible": all(is_visible(found[number], pieces) for number in named),
            "pose": found[child].pose in _POSES[pose],
            "expression": found[child].expression in _MOODS[mood],
            "worn": wearer_of(found[worn.object], pieces) == found[other],
            place: _PLACES[place](found[child], found[other]),
            f"also {their_place}": _PLACES[their_place](found[other], found[thing.object]),
        }
        return [name for name, holds in checks.items() if not holds]

    return text, faults


def is_visible(piece, pieces):
    """Its centre is on the canvas, or most of a tree's trunk, and no nearer piece's box holds most of its box."""
    x, y, width, height = piece_box(piece)
    for other in pieces:
        left, top, across, down = piece_box(other)
        shared_width = max(min(x + width, left + across) - max(x, left), 0)
        shared_height = max(min(y + height, top + down) - max(y, top), 0)
        is_nearer = other.z < piece.z and not other.clip.is_sky and not piece.clip.is_worn
        if is_nearer and shared_width * shared_height > width * height / 2:
            return False
    return 0 <= piece.x <= WIDTH and 0 <= max(piece.y, y + height - 200) <= HEIGHT
