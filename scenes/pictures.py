"""Finished scenes: changing them by hand, writing them as files, and their true graphs."""

import io
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace
from PIL import Image, ImageDraw

from scenegraph.boxes import Box, clip
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenes.clipart.catalogue import HEIGHT, WIDTH
from scenes.clipart.geometry import hand_positions, piece_box, wearer_of, worn_position
from scenes.clipart.piece import Piece
from scenes.clipart.render import render_png, render_svg
from scenes.crf.layouts import Contact, attached, contact_of

_POSE_LABELS = {"jump": "jump", "kick": "kick", "run": "run", "sit": "sit", "relax": "sit", "wave": "wave"}
_EXPRESSION_LABELS = {"surprise": "surprised"}


def picture(pieces: Sequence[Piece], format: Literal["svg", "png"]) -> bytes:
    return render_svg(pieces).encode() if format == "svg" else render_png(pieces, scale=2)


def marked_as_generated(png: bytes) -> bytes:
    """The mark is in the pixels, because photos lose their metadata when they are stored."""
    image, out = Image.open(io.BytesIO(png)).convert("RGB"), io.BytesIO()
    corner = image.width - 5, image.height - 4
    ImageDraw.Draw(image).text(
        corner, "generated", "#1d2129", anchor="rd", font_size=11, stroke_width=2, stroke_fill="white"
    )
    image.save(out, "PNG", compress_level=1)
    return out.getvalue()


def carriers(pieces: Sequence[Piece]) -> list[int | None]:
    """For each piece, the index of the one that wears or holds it."""

    def carrier(item: Piece) -> int | None:
        wearer = wearer_of(item, pieces)
        hosts = [wearer] if wearer else [host for host in pieces if contact_of(host, item) == Contact.HAND]
        return pieces.index(hosts[0]) if hosts else None

    return [carrier(item) for item in pieces]


def changed(pieces: Sequence[Piece], index: int, new: Piece) -> list[Piece]:
    """Replace one piece. What it wears and holds goes with it, and a hat put near a head settles on it."""
    old, result = pieces[index], list(pieces)
    result[index] = new
    only_moved = replace(old, x=new.x, y=new.y) == new
    for at, (item, carrier) in enumerate(zip(pieces, carriers(pieces), strict=True)):
        if carrier != index or old.object != new.object:
            continue
        if only_moved:
            result[at] = replace(item, x=item.x + new.x - old.x, y=item.y + new.y - old.y)
        elif (contact := contact_of(old, item)) == Contact.HAND:
            gaps = [abs(x - item.x) for x, _ in hand_positions(old)]
            result[at] = attached(new, item.object, contact, gaps.index(min(gaps)))
        else:
            result[at] = worn_position(new, item.object)
    if (new.x, new.y) != (old.x, old.y) and (wearer := wearer_of(new, result)):
        result[index] = worn_position(wearer, new.object)
    return result


def visible_box(piece: Piece) -> Box | None:
    box = clip(piece_box(piece), WIDTH, HEIGHT)
    return box if min(box[2:]) > 1 else None


def graph_of(pieces: Sequence[Piece]) -> SceneGraph:
    """What a layout alone says: each piece's box, the children's attributes, and who wears and holds what.

    An object's key is its index in `pieces`.
    """
    shown = [index for index, piece in enumerate(pieces) if visible_box(piece)]
    objects = []
    for index in shown:
        piece = pieces[index]
        attributes: tuple[str, ...] = ()
        if piece.pose and piece.expression:
            attributes = (
                _POSE_LABELS.get(piece.pose, "stand"),
                _EXPRESSION_LABELS.get(piece.expression, piece.expression),
            )
        objects.append(SceneObject(piece.clip.label, attributes, box=visible_box(piece), key=str(index)))
    relations = [
        Relation(
            shown.index(host), "wear" if wearer_of(pieces[index], pieces) else "hold", shown.index(index)
        )
        for index, host in enumerate(carriers(pieces))
        if host is not None and {host, index} <= set(shown)
    ]
    return SceneGraph(tuple(objects), tuple(relations))
