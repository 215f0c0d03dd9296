"""Scenes and single pieces as SVG and PNG.

The SVG holds only shapes with presentation attributes and has no ids, so any number of scenes can be
inlined in a page under a strict Content-Security-Policy.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from xml.etree import ElementTree

import resvg_py

from scenegraph.boxes import Box
from scenegraph.errors import InputError
from scenes.clipart.catalogue import CATALOGUE, HEIGHT, WIDTH, Expression, Pose
from scenes.clipart.figures import figure
from scenes.clipart.geometry import drawing_indices, head_tilt, piece_box, wearer_of
from scenes.clipart.piece import Piece

MIN_PNG_SCALE, MAX_PNG_SCALE = 0.05, 8
_CANVAS = (0, 0, WIDTH, HEIGHT)


@cache
def _art(label: str) -> str:
    """A file's shapes, fitted to its stated size and centred on the origin."""
    source = (files("scenes.clipart") / "art" / f"{label.replace(' ', '-')}.svg").read_text("utf-8")
    root = ElementTree.fromstring(source)
    left, top, width, height = map(float, root.attrib["viewBox"].split())
    fit = f"scale({int(root.attrib['width']) / width:.4g} {int(root.attrib['height']) / height:.4g})"
    centre = f"translate({-left - width / 2:g} {-top - height / 2:g})"
    # Each file has the root's tags alone on its first and last lines.
    shapes = "".join(line.strip() for line in source.splitlines()[1:-1])
    return f'<g transform="{fit} {centre}">{shapes}</g>'


@cache
def _drawing(number: int, pose: Pose | None, expression: Expression | None) -> str:
    return figure(number, pose, expression) if pose and expression else _art(CATALOGUE[number].label)


def _placed(piece: Piece, tilt: float = 0, attributes: str = "") -> str:
    turn = f" rotate({tilt:g})" if tilt else ""
    transform = (
        f"translate({piece.x:g} {piece.y:g}){turn} scale({piece.scale * piece.mirror:g} {piece.scale:g})"
    )
    return (
        f'<g{attributes} transform="{transform}">{_drawing(piece.object, piece.pose, piece.expression)}</g>'
    )


def _document(view: Box, content: str, label: str) -> str:
    x, y, width, height = view
    frame = f'width="{width:g}" height="{height:g}" viewBox="{x:g} {y:g} {width:g} {height:g}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame} role="img" aria-label="{label}">{content}</svg>'


def piece_svg(piece: Piece) -> str:
    """One piece alone, cropped to its `piece_box`."""
    return _document(piece_box(piece), _placed(piece), piece.clip.label)


def render_svg(pieces: Sequence[Piece]) -> str:
    """The scene. Each piece is a group whose `data-piece` is its index in `pieces`, for pages to drag."""
    groups = [f'<g transform="translate({WIDTH // 2} {HEIGHT // 2})">{_art("background")}</g>']
    for index in drawing_indices(pieces):
        piece = pieces[index]
        wearer = wearer_of(piece, pieces)
        attributes = f' data-piece="{index}" data-object="{piece.object}"'
        groups.append(_placed(piece, head_tilt(wearer) if wearer else 0, attributes))
    contents = ", ".join(piece.clip.label for piece in pieces) or "nothing in it"
    return _document(_CANVAS, "".join(groups), f"A park with {contents}")


def background_svg() -> str:
    return render_svg([])


def render_png(pieces: Sequence[Piece], scale: float = 1) -> bytes:
    """The scene at `scale` times 500 × 400 pixels."""
    if not MIN_PNG_SCALE <= scale <= MAX_PNG_SCALE:
        raise InputError(
            f"A picture's scale must be between {MIN_PNG_SCALE} and {MAX_PNG_SCALE}, not {scale}"
        )
    svg = render_svg(pieces)
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, width=round(WIDTH * scale), skip_system_fonts=True))
