"""Boxes, anchor points and drawing order, in canvas pixels."""

import math
from collections.abc import Sequence

from msgspec import Struct

from scenegraph.boxes import Box
from scenegraph.errors import InputError
from scenes.clipart.catalogue import CATALOGUE, DEPTH_SCALES, Clip
from scenes.clipart.piece import Piece
from scenes.clipart.skeletons import SKELETONS, Extent, Point, Skeleton, figure_extent, turned


class Head(Struct, frozen=True):
    """Where a hat's band and the bridge of glasses go, as offsets from the wearer's centre."""

    brow: Point
    eyes: Point
    tilt: float = 0
    # Small heads take their hats from a farther, and so smaller, depth.
    shrink: int = 0


_CHILD_BROW, _CHILD_EYES = (0, -15), (6, 2)
_ANIMAL_HEADS = {
    "bear": Head((3, -107), (9, -88)),
    "cat": Head((-8, -28), (-9, -16), shrink=1),
    "dog": Head((34, -41), (40, -30), shrink=1),
    "duck": Head((14, -28), (18, -21), shrink=2),
    "owl": Head((0, -22), (1, -11), shrink=1),
    "snake": Head((29, -29), (33, -23), shrink=2),
}
# Where an animal holds things: the bear in its paws, the owl in its claws, and the rest in their mouths.
_ANIMAL_HANDS: dict[str, list[Point]] = {
    "bear": [(70, -84), (-71, -88)],
    "cat": [(-28, 8)],
    "dog": [(68, 2)],
    "duck": [(46, -6)],
    "owl": [(18, 30)],
    "snake": [(52, -6)],
}
# The point of a thing, from its centre, that meets a head or a hand. The rest are held by the middle.
_GRIPS: dict[str, Point] = {
    "baseball cap": (-6, 15),
    "crown": (0, 19),
    "chef hat": (0, 31),
    "pirate hat": (0, 13),
    "winter hat": (0, 18),
    "beanie": (0, 15),
    "witch hat": (0, 27),
    "viking helmet": (0, 19),
    "glasses": (-9, 0),
    "sunglasses": (-7, -1),
    "pie": (0, 14),
    "pizza": (0, 10),
    "hot dog": (-8, 10),
    "hamburger": (-4, 11),
    "pail": (0, -32),
    "frisbee": (-24, 6),
    "baseball bat": (-14, 44),
    "balloons": (0, 106),
    "shovel": (8, -20),
    "tennis racket": (-18, 33),
    "kite": (-150, 127),
}
# A hat or glasses this near to their place on a head are being worn, in pixels at depth 0.
WORN_REACH = 30
# At one depth, later layers cover earlier ones. Whatever is not named here goes on top.
_LAYERS = {"scenery": 0, "balloons": 1, "kite": 1, "child": 2, "bear": 2, "campfire": 2, "animal": 3}
_SKY_LAYERS = {"sun": 0, "cloud": 1, "rain": 1, "lightning": 1}


def _on_canvas(piece: Piece, offset: Point) -> Point:
    return piece.x + offset[0] * piece.scale * piece.mirror, piece.y + offset[1] * piece.scale


def _skeleton(child: Piece) -> Skeleton:
    if child.pose is None:
        raise InputError(f"The {child.clip.label} has no hands or feet")
    return SKELETONS[child.object][child.pose]


def extent(piece: Piece) -> Extent:
    """How far the drawing reaches from the piece's centre, unflipped and at depth 0."""
    if piece.pose:
        return figure_extent(piece.object, piece.pose)
    clip = piece.clip
    return -clip.width / 2, -clip.height / 2, clip.width / 2, clip.height / 2


def piece_box(piece: Piece) -> Box:
    """The box around what is drawn. It may reach past the canvas, and ignores a worn hat's slight tilt."""
    left, top, right, bottom = extent(piece)
    x, y = _on_canvas(piece, (right if piece.flip else left, top))
    width, height = (right - left) * piece.scale, (bottom - top) * piece.scale
    return round(x, 1), round(y, 1), round(width, 1), round(height, 1)


def hand_positions(holder: Piece) -> list[Point]:
    """A child's or an animal's, the one that holds things first."""
    hands = _ANIMAL_HANDS.get(holder.clip.label) or [arm.hand for arm in _skeleton(holder).arms]
    return [_on_canvas(holder, hand) for hand in hands]


def foot_positions(child: Piece) -> list[Point]:
    """The middle of both shoes, the one that kicks first."""
    return [_on_canvas(child, turned((6, 5), leg.shoe_angle, leg.ankle)) for leg in _skeleton(child).legs]


def can_wear(piece: Piece) -> bool:
    return piece.clip.category in ("child", "animal")


def _head(wearer: Piece) -> Head:
    if not can_wear(wearer):
        raise InputError(f"The {wearer.clip.label} has no head to wear things on")
    if not wearer.clip.is_child:
        return _ANIMAL_HEADS[wearer.clip.label]
    skeleton = _skeleton(wearer)
    brow, eyes = (turned(point, skeleton.tilt, skeleton.head) for point in (_CHILD_BROW, _CHILD_EYES))
    return Head(brow, eyes, skeleton.tilt)


def head_tilt(wearer: Piece) -> float:
    """Degrees clockwise on the canvas."""
    return _head(wearer).tilt * wearer.mirror


def _attached(clip: Clip, anchor: Point, z: int, flip: int, tilt: float = 0) -> Piece:
    """The piece whose grip lies on the anchor."""
    grip_x, grip_y = _GRIPS.get(clip.label, (0, 0))
    scale = DEPTH_SCALES[z]
    x, y = turned(((grip_x if flip else -grip_x) * scale, -grip_y * scale), tilt, anchor)
    return Piece(clip.object, round(x), round(y), z, flip)


def _flip_towards(clip: Clip, direction: int) -> int:
    return int((clip.facing == "left") == (direction > 0))


def worn_position(wearer: Piece, item: int) -> Piece:
    """The hat or glasses with this object number, placed on a child's or an animal's head."""
    clip = CATALOGUE[item]
    if not clip.is_worn:
        raise InputError(f"The {clip.label} cannot be worn: only hats and glasses can")
    head = _head(wearer)
    anchor = _on_canvas(wearer, head.brow if clip.category == "hat" else head.eyes)
    z = min(wearer.z + head.shrink, len(DEPTH_SCALES) - 1)
    return _attached(clip, anchor, z, _flip_towards(clip, wearer.direction), head_tilt(wearer))


def held_position(holder: Piece, item: int, hand: int = 0) -> Piece:
    """The thing with this object number, with its handle or string in a hand and pointing outwards."""
    anchor = hand_positions(holder)[hand]
    return _attached(CATALOGUE[item], anchor, holder.z, flip=int(anchor[0] < holder.x))


def kicked_position(child: Piece, item: int) -> Piece:
    """The thing with this object number, just in front of the kicking foot."""
    x, y = foot_positions(child)[0]
    clip = CATALOGUE[item]
    ahead = (clip.width / 2 + 10) * child.scale * child.direction
    lowest = _on_canvas(child, (0, extent(child)[3] - clip.height / 2))[1]
    return Piece(item, round(x + ahead), round(min(y, lowest)), child.z, child.flip)


def wearer_of(item: Piece, pieces: Sequence[Piece]) -> Piece | None:
    """The child or animal on whose head this piece sits, if there is one."""
    if not item.clip.is_worn:
        return None

    def distance(wearer: Piece) -> float:
        place = worn_position(wearer, item.object)
        return math.hypot(place.x - item.x, place.y - item.y) / wearer.scale

    nearest = min(filter(can_wear, pieces), key=distance, default=None)
    return nearest if nearest and distance(nearest) <= WORN_REACH else None


def base_of(piece: Piece) -> float:
    """The y of a piece's lowest point, where it meets the ground."""
    return _on_canvas(piece, (0, extent(piece)[3]))[1]


def layer_of(clip: Clip, z: int) -> tuple[int, ...]:
    """A higher layer covers a lower one. Within a layer, what stands lower on the canvas is in front."""
    if clip.is_sky:
        return 0, _SKY_LAYERS.get(clip.label, 2), -z, 0
    layer = _LAYERS.get(clip.label, _LAYERS.get(clip.category))
    # The smaller of two loose things stays visible.
    return (1, -z, 4, -clip.width * clip.height) if layer is None else (1, -z, layer, 0)


def _depth_key(piece: Piece) -> tuple[float, ...]:
    return *layer_of(piece.clip, piece.z), base_of(piece), piece.object


def drawing_indices(pieces: Sequence[Piece]) -> list[int]:
    """Back to front: the sky, then far to near, with glasses and hats straight after their wearer."""

    def key(index: int) -> tuple[float, ...]:
        piece = pieces[index]
        wearer = wearer_of(piece, pieces)
        return (*_depth_key(wearer), -piece.object) if wearer else _depth_key(piece)

    return sorted(range(len(pieces)), key=key)


def drawing_order(pieces: Sequence[Piece]) -> list[Piece]:
    return [pieces[index] for index in drawing_indices(pieces)]
