import pytest
from msgspec.structs import replace

from annotation.origins import record_origins
from scenegraph.graph import Relation, SceneGraph, SceneObject

BOX = (10, 10, 100, 100)
MEN = SceneObject("men", ("standing",), 2, span=(4, 7), candidates=(BOX,))
HORSE = SceneObject("horse", ("brown", "tall"), span=(20, 25))
FENCE = SceneObject("fence")
SUGGESTION = SceneGraph((MEN, HORSE), (Relation(0, "ride", 1),), ("parser-v2",))


def answered(*objects, relations=()):
    return record_origins(SceneGraph(objects, relations), SUGGESTION, [])


@pytest.mark.parametrize(
    ("thing", "origin"),
    [
        (SceneObject("The Man", count=2), "accepted"),
        (replace(MEN, name="women"), "edited"),
        (replace(MEN, count=3), "edited"),
        (FENCE, "manual"),
    ],
)
def test_an_object_is_traced_by_its_words_or_its_canonical_name(thing, origin):
    assert answered(thing).objects[0].origin == origin


def test_members_of_a_plural_are_accepted_but_a_second_horse_is_not():
    man = replace(MEN, count=1)
    graph = answered(man, man, SceneObject("horse"), HORSE)
    assert [thing.origin for thing in graph.objects] == ["accepted", "accepted", "manual", "accepted"]
    assert graph.models == ("parser-v2",)


def test_an_attribute_is_an_edit_only_in_place_of_a_suggested_one():
    [horse] = answered(replace(HORSE, attributes=("black", "Tall", "old"))).objects
    assert horse.attribute_origins == ("edited", "accepted", "manual")


@pytest.mark.parametrize(
    ("box", "origin"),
    [(BOX, "accepted"), ((12, 10, 95, 100), "edited"), ((90, 90, 50, 50), "manual"), (None, None)],
)
def test_a_box_is_compared_with_the_candidates(box, origin):
    assert answered(replace(MEN, box=box)).objects[0].box_origin == origin


@pytest.mark.parametrize(
    ("relations", "origins"),
    [
        ([(1, "are riding", 0)], ["accepted"]),
        ([(1, "feed", 0)], ["edited"]),
        ([(0, "carry", 1)], ["edited"]),
        ([(1, "ride", 2)], ["edited"]),
        ([(1, "ride", 0), (1, "feed", 0), (0, "near", 2)], ["accepted", "manual", "manual"]),
    ],
)
def test_relations_are_traced_whatever_the_order_of_the_objects(relations, origins):
    graph = answered(HORSE, MEN, FENCE, relations=tuple(Relation(*relation) for relation in relations))
    assert [relation.origin for relation in graph.relations] == origins
