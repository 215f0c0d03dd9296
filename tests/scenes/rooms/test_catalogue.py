import pytest

from scenes.rooms.catalogue import CATALOGUE, KINDS, find_kind
from scenes.rooms.finishes import finish_named
from scenes.rooms.supports import count_supports
from tests.scenes.rooms.building import room_of, size_of, support_of, the


def test_every_word_finds_its_own_kind():
    assert len(KINDS) == len(CATALOGUE) >= 30
    for kind in CATALOGUE:
        assert all(find_kind(word) == (kind, []) for word in kind.words.split(", ")), kind.name


@pytest.mark.parametrize(
    ("name", "model", "size"),
    [
        ("desk", "desk", (1.5, 0.75, 0.72)),
        ("couches", "sofa", (2, 0.87, 0.9)),
        ("dining chair", "chair", (0.44, 0.88, 0.45)),
        ("coffee mug", "cup", (0.12, 0.095, 0.09)),
        ("refrigerator", "fridge", (0.68, 1.75, 0.7)),
    ],
)
def test_synonyms_find_models_of_real_size(name, model, size):
    thing = room_of(name)["objects"][0]
    assert thing["model"] == model
    assert size_of(thing) == pytest.approx(size, rel=0.05)


def test_a_compound_that_was_parsed_as_an_attribute_finds_its_kind():
    room = room_of("lamp, is, floor; glasses, is, wine; glasses, is, 2")
    assert [thing["model"] for thing in room["objects"][:3]] == ["floor lamp", "wine glass", "wine glass"]
    assert room["ignored"] == []


def test_colour_words_paint_the_main_part_and_then_the_trim():
    lamp = the(room_of("lamp, is, red; lamp, is, green"), "lamp")
    assert lamp["colours"] == [finish_named("red").colour, finish_named("green").colour]
    dark, plain = (
        finish_named(the(room_of(f"sofa, is, {c}"), "sofa")["colours"][0]) for c in ("dark blue", "blue")
    )
    assert (dark.rgb < plain.rgb).all()


def test_a_material_makes_a_tables_top_but_a_sofas_legs():
    steel = finish_named("steel").colour
    assert the(room_of("metal table"), "metal table")["colours"][0] == steel
    assert the(room_of("sofa, is, metal"), "sofa")["colours"][1] == steel
    assert the(room_of("table, made of, steel"), "table")["colours"][0] == steel


def test_size_and_shape_words_change_the_size():
    small, plain, large, long, round_ = (
        size_of(the(room_of(f"table, is, {word}"), "table"))
        for word in ("small", "red", "large", "long", "round")
    )
    assert small[0] < plain[0] < large[0] and small[2] < plain[2] < large[2]
    assert long[0] > plain[0] and long[1:] == pytest.approx(plain[1:], abs=0.001)
    assert round_[0] == pytest.approx(round_[2], abs=0.001)


@pytest.mark.parametrize(
    ("facts", "name", "support"),
    [
        ("keyboard", "keyboard", "desk"),
        ("book", "book", "shelf"),
        ("pillow", "pillow", "bed"),
        ("plate", "plate", "table"),
        ("clock; table", "clock", "wall"),
        ("box; table", "box", "floor"),
        ("cup; keyboard", "cup", "desk"),
        ("cup; nightstand", "cup", "nightstand"),
        ("lamp, next to, sofa; desk", "lamp", "floor"),
        ("cup, next to, laptop; laptop, on, bed", "cup", "bed"),
    ],
)
def test_supports_are_inferred_where_the_text_is_silent(facts, name, support):
    room = room_of(facts)
    assert support_of(room, the(room, name)) == support


def test_supports_are_counted_from_relations():
    facts = [
        ("Mugs", "sitting on", "desks"),
        ("cup", "on top of", "desk"),
        ("cup", "on", "ground"),
        ("cup", "near", "table"),
        ("cup", "on", "horse"),
        ("chair", "on", "floor"),
    ]
    assert count_supports(facts) == {"cup": {"desk": 2, "floor": 1}}
