import json
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.room_checks import centre, centred_over, distance, faults, holds, is_true
from benchmarks.room_descriptions import Fact, describe
from scenegraph.errors import InputError
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenes.rooms.catalogue import KINDS
from scenes.rooms.room import build_room, room_from_text
from tests.scenes.rooms.building import all_named, graph_of, room_of, size_of, support_of, the


def test_over_200_descriptions_relations_are_true_and_nothing_floats_or_overlaps():
    verdicts = []
    for seed in range(200):
        description = describe(seed)
        room = json.loads(room_from_text(description.text, seed).to_json())
        assert faults(room) == [], description.text
        verdicts += [is_true(fact, room) for fact in description.facts]
    assert sum(verdicts) / len(verdicts) >= 0.95


def test_the_check_notices_floating_overlapping_escaping_and_false_relations():
    def moved(axis, by):
        room = room_of("cup, on, table")
        for corner in ("min", "max"):
            the(room, "cup")[corner][axis] += by
        assert not is_true(Fact("cup", "on", "table"), room)
        return faults(room)

    assert moved(1, 0.05) == ["cup floats"]
    assert "cup overlaps table" in moved(1, -0.05)
    assert "cup is outside" in moved(0, 10)


@pytest.mark.parametrize(
    ("subject", "predicate", "target", "meaning"),
    [
        ("lamp", "sitting on top of", "desk", "on"),
        ("television", "on", "nightstand", "on"),
        ("cat", "sleep under", "bed", "under"),
        ("chair", "beneath", "desk", "under"),
        ("apple", "inside", "bowl", "in"),
        ("cup", "in", "cabinet", "in"),
        ("plant", "beside", "sofa", "next to"),
        ("lamp", "at the left of", "bed", "left of"),
        ("cup", "on the right side of", "laptop", "right of"),
        ("coffee table", "in front of", "sofa", "in front of"),
        ("bookcase", "behind", "desk", "behind"),
        ("window", "behind", "desk", "behind"),
        ("sofa", "facing", "television", "facing"),
        ("mirror", "hang over", "dresser", "above"),
        ("lamp", "above", "table", "above"),
        ("bed", "on", "rug", "on"),
    ],
)
def test_each_relation_holds(subject, predicate, target, meaning):
    room = room_of(f"{subject}, {predicate}, {target}")
    assert holds(meaning, the(room, subject), the(room, target))
    assert faults(room) == room["unmet"] == room["ignored"] == []


@pytest.mark.parametrize("count", [2, 4, 7, 20])
def test_chairs_surround_a_table_and_face_it(count):
    room = room_of(f"chair, around, table; chair, is, {count}")
    assert is_true(Fact("chair", "around", "table", count), room)
    assert is_true(Fact("chair", "facing", "table", count), room)
    assert faults(room) == []


def test_a_stack_is_one_book_on_another_with_the_cup_on_top():
    room = room_of("book, on, desk; book, is, stacked; book, is, 3; cup, on, book")
    pile = [the(room, "desk"), *all_named(room, "book"), the(room, "cup")]
    assert len(pile) == 5
    assert all(holds("on", upper, lower) for lower, upper in pairwise(pile))


def test_a_bed_between_nightstands_has_one_on_each_side_and_each_has_a_lamp():
    room = room_of("bed, between, nightstand; nightstand, is, 2; lamp, on, nightstand")
    left, right = sorted(all_named(room, "nightstand"), key=lambda thing: thing["min"])
    assert holds("left of", left, the(room, "bed")) and holds("right of", right, the(room, "bed"))
    assert len({lamp["support"] for lamp in all_named(room, "lamp")}) == 2


@pytest.mark.parametrize(("name", "support"), [("shelf", "wall"), ("tv", "wall"), ("desk", "floor")])
def test_on_the_wall_hangs_what_can_hang_and_backs_the_rest_onto_it(name, support):
    room = room_of(f"{name}, on, wall")
    assert the(room, name)["support"] == support
    assert min(the(room, name)["min"][::2]) < 0.05


def test_parts_of_the_room_can_be_named():
    room = room_of(
        "table, in middle of, room; plant, in, corner; mirror, on, right wall; sofa, against, left wall"
    )
    assert centre(the(room, "table"), 0) == pytest.approx(room["room"]["max"][0] / 2, abs=0.3)
    assert is_true(Fact("plant", "in", "corner"), room)
    assert the(room, "mirror")["max"][0] == room["room"]["max"][0]
    assert the(room, "sofa")["facing"] == "right"


def test_with_puts_small_things_on_furniture_and_draws_seats_up_to_it():
    room = room_of("desk, with, lamp; desk, with, chair; desk, with, drawer; vase, with, flower")
    assert support_of(room, the(room, "lamp")) == "desk"
    assert support_of(room, the(room, "flower")) == "vase"
    assert holds("facing", the(room, "chair"), the(room, "desk"))
    assert distance(the(room, "chair"), the(room, "desk")) < 0.2
    assert not all_named(room, "drawer")


def test_a_book_under_a_lamp_on_a_desk_is_slipped_between_them():
    room = room_of("lamp, on, desk; book, under, lamp")
    assert [support_of(room, the(room, name)) for name in ("lamp", "book")] == ["book", "desk"]


def test_a_flower_both_in_a_vase_and_on_a_table_is_in_the_vase_on_the_table():
    for facts in ("flower, in, vase; flower, on, table", "flower, on, table; flower, in, vase"):
        room = room_of(facts)
        assert [support_of(room, the(room, name)) for name in ("flower", "vase")] == ["vase", "table"]


@pytest.mark.parametrize(
    ("facts", "unmet"),
    [
        ("sofa, left of, bed; bed, left of, sofa", {"bed left of sofa"}),
        ("sofa, in, corner; sofa, in middle of, room", {"sofa in corner", "sofa in middle of room"}),
        ("wardrobe, in, cup", {"wardrobe in cup"}),
        ("cup, on, lamp", {"cup on lamp"}),
        ("book, on, box; box, on, book", {"box on book"}),
        ("cup, is, 50", {"50 × cup: 20 are shown"}),
    ],
)
def test_what_cannot_be_met_is_named_and_the_room_is_still_sound(facts, unmet):
    room = room_of(facts)
    assert len(room["unmet"]) == 1 and room["unmet"][0] in unmet
    assert faults(room) == []


def test_what_cannot_be_shown_is_named():
    room = room_of("unicorn, near, desk; desk, is, haunted; cat, chase, ball; picture, of, dog")
    assert set(room["ignored"]) == {"unicorn", "haunted", "chase", "dog"}
    assert {thing["name"] for thing in room["objects"]} == {"desk", "cat", "ball", "picture"}


def test_a_word_that_the_parser_loses_is_named(monkeypatch):
    monkeypatch.setattr("parsing.parse", lambda text: graph_of("lamp, at left of, sofa"))
    assert room_from_text("A lamp to the left of the sofa, in the corner.").ignored == ["corner"]


def test_a_bare_kind_of_room_is_furnished():
    room = room_of("bedroom")
    assert the(room, "bed")["source"] is None
    assert faults(room) == []


def test_a_seed_gives_one_room_and_other_seeds_give_others():
    facts = "sofa; desk; guitar; book, on, desk; book, is, 3"
    assert room_of(facts, 5) == room_of(facts, 5)
    assert len({str(the(room_of(facts, seed), "guitar")["min"]) for seed in range(6)}) > 2


def test_a_crowded_table_grows_before_anything_falls_off():
    room = room_of("plate, on, coffee table; plate, is, 14")
    assert is_true(Fact("plate", "on", "coffee table", 14), room)
    assert size_of(the(room, "coffee table"))[0] > 1.1


def test_a_room_past_the_limit_is_refused():
    with pytest.raises(InputError, match="160 objects, and a room can have 150"):
        build_room(SceneGraph((SceneObject("cup", count=20),) * 8))


WORDS = st.sampled_from([*KINDS, "wall", "floor", "corner", "stack", "top", "unicorn", ""])
LOOKS = st.lists(st.sampled_from("huge tiny tall round square stacked hang glass".split()), max_size=2)
PREDICATES = "on,in,under,above,near,left of,behind,around,face,with,between,of,hang from".split(",")


@st.composite
def any_graph(draw):
    objects = draw(
        st.lists(st.builds(SceneObject, WORDS, LOOKS.map(tuple), st.sampled_from([1, 2, None])), max_size=6)
    )
    ends = st.integers(0, max(len(objects) - 1, 0))
    relations = st.lists(st.builds(Relation, ends, st.sampled_from(PREDICATES), ends), max_size=len(objects))
    return SceneGraph(tuple(objects), tuple(draw(relations)))


@given(any_graph())
def test_even_nonsense_gives_a_room_with_everything_inside_and_supported(graph):
    room = json.loads(build_room(graph).to_json())
    assert not [fault for fault in faults(room) if "outside" in fault]
    for thing in room["objects"]:
        if thing["support"] == "floor":
            assert thing["min"][1] <= 0.01
        elif isinstance(thing["support"], int):
            host = room["objects"][thing["support"]]
            assert centred_over(thing, host) and host["min"][1] < thing["min"][1] <= host["max"][1] + 0.002
