import pytest

from scenegraph.errors import InputError
from scenes.clipart.catalogue import BY_LABEL, CATALOGUE, JENNY, MIKE, POSES
from scenes.clipart.geometry import (
    drawing_order,
    foot_positions,
    hand_positions,
    held_position,
    kicked_position,
    piece_box,
    wearer_of,
    worn_position,
)
from scenes.clipart.piece import Piece

WORN = [clip.object for clip in CATALOGUE if clip.is_worn]


def number(label):
    return BY_LABEL[label].object


def thing(label, x=250, y=250, z=0):
    return Piece(number(label), x, y, z)


def child(who=MIKE, pose="hold", x=250, y=250, z=0, flip=0):
    return Piece(who, x, y, z, flip, pose, "smile")


def test_a_things_box_shrinks_with_depth_about_its_centre():
    assert piece_box(thing("baseball", 100, 50, z=1)) == (93, 43, 14, 14)


@pytest.mark.parametrize("pose", POSES)
@pytest.mark.parametrize("who", [MIKE, JENNY])
def test_worn_things_mirror_with_their_wearer(who, pose):
    for item in WORN:
        right, left = (worn_position(child(who, pose, x=0, z=1, flip=flip), item) for flip in (0, 1))
        assert (left.x, left.y, left.z) == (-right.x, right.y, 1)
        assert left.flip != right.flip


@pytest.mark.parametrize("label", ["baseball cap", "sunglasses"])
def test_worn_things_face_the_way_their_wearer_does(label):
    for wearer in (child(), child(flip=1), thing("cat"), thing("dog")):
        assert worn_position(wearer, number(label)).direction == wearer.direction


def test_a_hat_belongs_to_the_head_that_it_sits_on():
    pieces = [child(MIKE, x=200), child(JENNY, x=230), thing("bear", x=400)]
    for wearer in pieces:
        assert wearer_of(worn_position(wearer, number("crown")), pieces) == wearer
    assert wearer_of(thing("crown", 200, 350), pieces) is None


@pytest.mark.parametrize("flip", [0, 1])
def test_balloons_rise_from_the_hand(flip):
    jenny = child(JENNY, "wave", z=1, flip=flip)
    x, y, width, height = piece_box(held_position(jenny, number("balloons")))
    assert (x + width / 2, y + height) == pytest.approx(hand_positions(jenny)[0], abs=7)


@pytest.mark.parametrize("flip", [0, 1])
def test_a_kicked_ball_is_just_ahead_of_the_foot(flip):
    mike = child(pose="kick", flip=flip)
    ball = kicked_position(mike, number("soccer ball"))
    foot_x, foot_y = foot_positions(mike)[0]
    assert 25 < (ball.x - foot_x) * mike.direction < 45
    assert ball.y == pytest.approx(foot_y, abs=1)


def test_impossible_attachments_are_refused():
    with pytest.raises(InputError, match="pizza cannot be worn"):
        worn_position(child(), number("pizza"))
    with pytest.raises(InputError, match="tent has no head"):
        worn_position(thing("tent"), number("crown"))
    with pytest.raises(InputError, match="tent has no hands"):
        held_position(thing("tent"), number("pizza"))


def test_the_sky_is_drawn_first_and_then_far_to_near():
    expected = [thing("sun"), thing("cloud", z=2), thing("dog", z=2), thing("tent"), child(), thing("pie")]
    assert drawing_order(expected[::-1]) == expected


def test_a_nearer_child_covers_the_other_childs_hat():
    mike, jenny = child(MIKE, y=240), child(JENNY, x=290, y=260)
    expected = [mike, worn_position(mike, number("glasses")), worn_position(mike, number("crown")), jenny]
    assert drawing_order(expected[::-1]) == expected
