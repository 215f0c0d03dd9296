from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.scene_checks import CONTRASTS, contrast_holds, faces, plain_story
from scenegraph.errors import InputError
from scenes.clipart.catalogue import CATALOGUE, WIDTH
from scenes.clipart.geometry import base_of, piece_box
from scenes.crf.casting import MAX_THINGS, cast
from scenes.crf.field import Field
from scenes.crf.generation import best_spot, draw, search
from scenes.crf.model import shipped
from scenes.pictures import graph_of


def scene(text, seed=0):
    return {piece.clip.label: piece for piece in draw(shipped(), text, seed).pieces}


@pytest.mark.parametrize("relation", CONTRASTS)
def test_the_papers_contrasts_hold(relation):
    assert sum(contrast_holds(relation, shipped(), seed) for seed in range(10)) >= 9


def test_everything_named_is_visible_and_as_stated_on_every_seed():
    for seed in range(25):
        text, faults = plain_story(seed)
        assert not faults(draw(shipped(), text, seed).pieces), text


STATED = {
    "Mike is behind Jenny.": lambda s: s["boy"].z > s["girl"].z,
    "Mike is standing between the dog and the cat.": lambda s: (
        (s["dog"].x - s["boy"].x) * (s["cat"].x - s["boy"].x) < 0
    ),
    "Mike is on the left and is facing left.": lambda s: s["boy"].x < WIDTH / 2 and s["boy"].direction < 0,
    "Jenny is in the middle. Mike is in the background.": lambda s: (
        abs(s["girl"].x - 250) <= 30 and s["boy"].z == 2
    ),
    "Mike is not to the left of Jenny.": lambda s: s["boy"].x > s["girl"].x,
    "Jenny has her back to Mike.": lambda s: not faces(s["girl"], s["boy"]),
    "Jenny is not happy.": lambda s: s["girl"].expression not in ("smile", "laugh"),
    "Jenny sits crosslegged.": lambda s: s["girl"].pose == "sit",
    "The pie is on the table.": lambda s: base_of(s["pie"]) < base_of(s["picnic table"]) - 20,
    "The duck is on Mike's head.": lambda s: abs(base_of(s["duck"]) - piece_box(s["boy"])[1]) < 25,
    "There is no sun. Mike is not wearing a hat.": lambda s: (
        all(p.clip.category != "hat" for p in s.values()) and "sun" not in s
    ),
    "Mike is next to Jenny.": lambda s: {s["boy"].expression, s["girl"].expression} <= {"smile", "laugh"},
}


@pytest.mark.parametrize("text", STATED)
def test_plain_words_hold(text):
    assert all(STATED[text](scene(text, seed)) for seed in range(3))


@pytest.mark.parametrize(
    ("text", "carried"),
    [
        ("Mike and Jenny are wearing crowns.", {("boy", "wear", "crown"), ("girl", "wear", "crown")}),
        ("The dog is wearing sunglasses.", {("dog", "wear", "sunglasses")}),
        ("The bear is holding a pie and a drink.", {("bear", "hold", "pie"), ("bear", "hold", "drink")}),
        ("Jenny is eating a hot dog.", {("girl", "hold", "hot dog")}),
    ],
)
def test_things_are_worn_and_held(text, carried):
    graph = graph_of(draw(shipped(), text, extras=False).pieces)
    names = [thing.name for thing in graph.objects]
    assert {(names[r.subject], r.predicate, names[r.object]) for r in graph.relations} == carried


def test_a_seed_repeats_its_scene_and_other_seeds_differ():
    scenes = [
        tuple(draw(shipped(), "Mike is kicking a ball to Jenny.", seed).pieces) for seed in (0, 1, 2, 3, 0)
    ]
    assert scenes[0] == scenes[-1] and len(set(scenes)) == 4


def test_what_cannot_be_drawn_is_named():
    drawing = draw(shipped(), "Mike sees a giraffe and nine ducks in the park.", extras=False)
    assert set(drawing.ignored) == {"giraffe", "9"}
    assert Counter(piece.clip.label for piece in drawing.pieces) == {"boy": 1, "duck": 5}


def test_a_crowd_is_cut_short_and_says_so():
    drawing = draw(shipped(), " ".join(f"There is a {clip.label}." for clip in CATALOGUE[20:]), extras=False)
    assert len(drawing.pieces) == MAX_THINGS and "campfire" in drawing.ignored


@pytest.mark.parametrize(
    ("text", "seed", "cause"), [(" ", 0, "Give a sentence"), ("a" * 2001, 0, "2,000"), ("Mike", -1, "seed")]
)
def test_bad_input_is_refused_with_its_cause(text, seed, cause):
    with pytest.raises(InputError, match=cause):
        draw(shipped(), text, seed)


WORDS = """Mike Jenny dog bear hat crown kite tree rain table it they her 's is are not no and , . so who neither on in
with by of to left between behind head hand wearing holding sitting chased swinging sad three 0 each other 😀 é"""


@settings(max_examples=120)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=12))
def test_any_jumble_of_words_gives_a_scene_with_all_that_it_names(words):
    text = " ".join(words)
    drawn = {piece.object for piece in draw(shipped(), text, extras=False).pieces}
    assert all(drawn & set(thing.objects) for thing in shipped().read([text])[0].things if thing.present)


def test_the_search_ends_where_no_one_move_raises_the_score():
    noise = np.random.default_rng(0)
    [reading] = shipped().read(["Mike is chasing the dog. Jenny is next to the tent."])
    field = Field(shipped(), cast(shipped(), reading, noise, np.inf), noise)
    state = search(field, noise)
    for index in range(len(state)):
        moved = [*state[:index], best_spot(field.conditional(index, state)), *state[index + 1 :]]
        assert field.score(moved) == pytest.approx(field.score(state), abs=1e-3)
