import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.labels import canonical, canonical_attributes, canonical_name, canonical_predicate


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("The Men", "man"),
        ("  a   tennis SHOES. ", "tennis shoe"),
        ("leaves", "leaf"),
        ("pieces of cake", "piece of cake"),
        ("t-shirts", "t-shirt"),
        ("surfboarders", "surfboarder"),
        *((word, word) for word in ("glasses", "shorts", "left", "building", "bus", "letter a", "고양이")),
    ],
)
def test_names_are_singular_nouns_with_no_article(typed, name):
    assert canonical_name(typed) == name


@pytest.mark.parametrize(
    ("typed", "attributes"),
    [
        ("red and green", ("red", "green")),
        ("Red, white & blue", ("red", "white", "blue")),
        ("is standing", ("stand",)),
        *((word, (word,)) for word in ("left", "striped", "broken", "older", "sandy", "wedding")),
    ],
)
def test_attributes_are_split_and_lemmatised(typed, attributes):
    assert canonical_attributes(typed) == attributes


@pytest.mark.parametrize(
    ("typed", "predicate"),
    [
        ("riding", "ride"),
        ("IS WEARING a", "wear"),
        ("has", "have"),
        ("sat on the top of", "sit on top of"),
        ("left of", "left of"),
    ],
)
def test_predicates_start_with_a_plain_verb(typed, predicate):
    assert canonical_predicate(typed) == predicate


def test_facts_that_become_the_same_stand_once_with_their_origins():
    graph = SceneGraph(
        (
            SceneObject("Men", ("red and tall", "Red"), attribute_origins=("edited", "manual")),
            SceneObject("a horse"),
        ),
        (Relation(0, "riding", 1), Relation(0, "rides", 1)),
    )
    result = canonical(graph)
    assert result.objects[0] == SceneObject("man", ("red", "tall"), attribute_origins=("edited", "edited"))
    assert result.relations == (Relation(0, "ride", 1),)


vocabulary = "the a is and of , . men glasses riding founded saw lay leaves Red boxes stripes has"
labels = st.lists(st.sampled_from(vocabulary.split()), min_size=1, max_size=4).map(" ".join)


@given(labels)
def test_a_label_never_vanishes(label):
    assert canonical_name(label) and canonical_predicate(label) and all(canonical_attributes(label) or [""])
