"""What can be measured in a finished scene, and which of its pieces a story's things are."""

import math
from collections.abc import Sequence
from enum import IntEnum

from scenes.clipart.catalogue import CATALOGUE
from scenes.clipart.geometry import (
    base_of,
    can_wear,
    hand_positions,
    held_position,
    kicked_position,
    wearer_of,
    worn_position,
)
from scenes.clipart.piece import Piece
from scenes.crf.mixtures import forward, is_larger
from scenes.language.tuples import Reading, Thing

_TOUCH = 42  # Pixels at depth 0.


class Contact(IntEnum):
    NONE = 0
    HEAD = 1
    HAND = 2
    FOOT = 3


def is_portable(number: int) -> bool:
    clip = CATALOGUE[number]
    return clip.category not in ("sky", "scenery", "child") and clip.label not in ("bear", "campfire")


def attached(host: Piece, item: int, contact: Contact, hand: int = 0) -> Piece:
    if contact == Contact.HEAD:
        return worn_position(host, item)
    return held_position(host, item, hand) if contact == Contact.HAND else kicked_position(host, item)


def contact_of(host: Piece, item: Piece) -> Contact:
    if not can_wear(host) or not is_portable(item.object):
        return Contact.NONE
    if wearer_of(item, [host]):
        return Contact.HEAD
    if item.clip.category == "animal" and not host.clip.is_child:
        return Contact.NONE

    def distance(contact: Contact, hand: int = 0) -> float:
        place = attached(host, item.object, contact, hand)
        return math.hypot(place.x - item.x, place.y - item.y) / host.scale

    # A kite or a bat can point any way from the hand.
    reach = _TOUCH + max(item.clip.width, item.clip.height) / 4
    if host.pose == "kick" and distance(Contact.FOOT) < 2 * _TOUCH:
        return Contact.FOOT
    nearest = min(distance(Contact.HAND, hand) for hand in range(len(hand_positions(host))))
    return Contact.HAND if nearest < (reach if host.clip.is_child else reach / 2) else Contact.NONE


def offset_of(first: Piece, second: Piece) -> tuple[float, float]:
    """How far `second` is ahead of and below `first`, in pixels at the scale of the larger."""
    scale = (first if is_larger(first.object, second.object) else second).scale
    ahead = float(forward(first.object, first.direction, second.x - first.x))
    return ahead / scale, (base_of(second) - base_of(first)) / scale


def bind(reading: Reading, pieces: Sequence[Piece]) -> dict[Thing, Piece]:
    """Of two hats, "Mike wears a hat" means the one nearer to Mike."""
    bound: dict[Thing, Piece] = {}
    for thing in sorted(reading.things, key=lambda thing: len(thing.objects)):
        fitting = [piece for piece in pieces if piece.object in thing.objects]
        related = [(t.primary, t.secondary) for t in reading.tuples if thing in (t.primary, t.secondary)]
        partners = [bound[other] for pair in related for other in pair if other in bound]
        costs = [
            (piece in bound.values(), sum(math.hypot(piece.x - p.x, piece.y - p.y) for p in partners))
            for piece in fitting
        ]
        if fitting and thing.present:
            bound[thing] = fitting[costs.index(min(costs))]
    return bound
