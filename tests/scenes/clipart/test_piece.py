import msgspec
import pytest

from scenegraph.errors import InputError
from scenes.clipart.catalogue import BY_LABEL, CATALOGUE, JENNY, MIKE
from scenes.clipart.piece import Piece


def test_catalogue_is_indexed_by_object_number_and_by_label():
    assert [clip.object for clip in CATALOGUE] == list(range(58))
    assert len(BY_LABEL) == 58
    assert [clip.object for clip in CATALOGUE if clip.is_child] == [MIKE, JENNY]


@pytest.mark.parametrize(
    "text",
    [
        b'{"object":3,"x":10,"y":20.5,"z":0,"flip":0}',
        b'{"object":19,"x":431,"y":258,"z":2,"flip":1,"pose":"hold","expression":"sad"}',
    ],
)
def test_scene_json_survives_a_round_trip(text):
    assert msgspec.json.encode(msgspec.json.decode(text, type=Piece)) == text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"object": 58}, "no object 58"),
        ({"object": -1}, "no object -1"),
        ({"x": float("nan")}, "x and y"),
        ({"y": 1e9}, "x and y"),
        ({"z": 3}, "z must be"),
        ({"flip": 2}, "flip must be"),
        ({"pose": "run"}, "only the children"),
        ({"object": MIKE, "expression": "sad"}, "needs a pose"),
        ({"object": MIKE, "pose": "run", "expression": "bored"}, "needs an expression"),
    ],
)
def test_an_impossible_piece_is_refused_with_its_cause(fields, cause):
    with pytest.raises(InputError, match=cause):
        Piece(**{"object": 3, "x": 0, "y": 0} | fields)


@pytest.mark.parametrize(
    ("label", "flip", "direction"), [("dog", 0, 1), ("dog", 1, -1), ("cat", 0, -1), ("sun", 1, 0)]
)
def test_direction_combines_facing_and_flip(label, flip, direction):
    assert Piece(BY_LABEL[label].object, 0, 0, flip=flip).direction == direction
