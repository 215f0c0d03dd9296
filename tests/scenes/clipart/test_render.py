import io
from importlib.resources import files
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image

from scenegraph.errors import InputError
from scenes.clipart.catalogue import BY_LABEL, CATALOGUE, EXPRESSIONS, JENNY, MIKE, POSES
from scenes.clipart.geometry import piece_box, worn_position
from scenes.clipart.piece import Piece
from scenes.clipart.render import background_svg, piece_svg, render_png, render_svg

THINGS = [Piece(clip.object, 400, 400) for clip in CATALOGUE if not clip.is_child]
CHILDREN = [Piece(who, 400, 400, 0, 0, pose, "smile") for who in (MIKE, JENNY) for pose in POSES]
FACES = [Piece(MIKE, 400, 400, 0, 0, "hold", expression) for expression in EXPRESSIONS]


def name(piece):
    return f"{piece.clip.label} {piece.pose or ''}".strip()


def alone(piece):
    """The piece on a clear sheet, so that anything drawn outside its box shows."""
    svg = piece_svg(piece)
    sheet = '<svg xmlns="http://www.w3.org/2000/svg" width="800" height="800"' + svg[svg.index(">") :]
    return Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=sheet, skip_system_fonts=True))))


def groups(svg):
    return [group for group in ElementTree.fromstring(svg) if "data-piece" in group.attrib]


def test_each_thing_has_one_file_of_its_catalogue_size():
    roots = {
        path.name: ElementTree.fromstring(path.read_bytes())
        for path in (files("scenes.clipart") / "art").iterdir()
    }
    sizes = {file: (int(root.get("width")), int(root.get("height"))) for file, root in roots.items()}
    expected = {f"{p.clip.label.replace(' ', '-')}.svg": (p.clip.width, p.clip.height) for p in THINGS}
    assert sizes == expected | {"background.svg": (500, 400)}


@pytest.mark.parametrize("piece", [*THINGS, *CHILDREN, Piece(JENNY, 300, 200, 1, 1, "kick", "sad")], ids=name)
def test_a_pieces_box_is_the_box_of_its_pixels(piece):
    x, y, width, height = piece_box(piece)
    assert alone(piece).getchannel("A").getbbox() == pytest.approx((x, y, x + width, y + height), abs=3)


@pytest.mark.parametrize("child", CHILDREN, ids=name)
def test_hats_rest_on_the_head_and_sunglasses_cover_both_eyes(child):
    figure = np.array(alone(child))
    pirate_hat, sunglasses = (
        np.array(alone(worn_position(child, BY_LABEL[label].object)))[..., 3] > 128
        for label in ("pirate hat", "sunglasses")
    )
    on_child = figure[..., 3] > 128
    assert 0.35 < on_child[pirate_hat].mean() < 0.8
    # The glints in the eyes are the only white things at that height.
    glints = (figure > 235).all(axis=2) & sunglasses.any(axis=1, keepdims=True)
    assert np.ptp(np.nonzero(glints)[1]) > 18
    assert sunglasses[glints].all()


def test_every_two_expressions_differ_in_many_pixels():
    faces = [np.array(alone(face), dtype=int) for face in FACES]
    assert min((abs(a - b).max(axis=2) > 60).sum() for a, b in combinations(faces, 2)) > 200


def test_a_scene_holds_only_shapes_with_presentation_attributes():
    elements = list(ElementTree.fromstring(render_svg(THINGS + CHILDREN + FACES)).iter())
    assert {e.tag.split("}")[1] for e in elements} == {"svg", "g", "path", "rect", "circle", "ellipse"}
    shapes = "d x y width height r rx ry cx cy transform fill opacity"
    others = "viewBox role aria-label data-piece data-object"
    attributes = {key for e in elements for key in e.attrib if not key.startswith("stroke")}
    assert attributes == set(f"{shapes} {others}".split())


def test_groups_are_in_drawing_order_and_name_their_place_in_the_list():
    pie, sun = Piece(BY_LABEL["pie"].object, 5, 5), Piece(BY_LABEL["sun"].object, 5, 5)
    assert [group.get("data-piece") for group in groups(render_svg([pie, sun, pie]))] == ["1", "0", "2"]
    assert groups(background_svg()) == []


@pytest.mark.parametrize(("flip", "turn"), [(0, "rotate(5)"), (1, "rotate(-5)")])
def test_a_hat_tilts_with_the_head_only_while_it_is_worn(flip, turn):
    mike = Piece(MIKE, 250, 250, 0, flip, "run", "smile")
    hat = worn_position(mike, BY_LABEL["crown"].object)
    assert turn in groups(render_svg([mike, hat]))[1].get("transform")
    assert "rotate" not in groups(render_svg([hat]))[0].get("transform")


def test_png_is_opaque_scaled_and_shows_the_pieces():
    picture = Image.open(io.BytesIO(render_png([Piece(BY_LABEL["cloud"].object, 100, 100)], scale=2)))
    assert picture.size == (1000, 800)
    assert picture.getchannel("A").getextrema() == (255, 255)
    assert picture.getpixel((200, 200)) == (255, 255, 255, 255)


@pytest.mark.parametrize("scale", [0, -1, 100, float("nan")])
def test_an_unusable_png_scale_is_refused(scale):
    with pytest.raises(InputError, match="scale must be between"):
        render_png([], scale)
