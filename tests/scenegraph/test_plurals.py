import pytest

from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.plurals import expand, is_plural
from scenegraph.triples import from_triples


def edges(graph):
    return [(r.subject, r.object) for r in graph.relations]


@pytest.mark.parametrize("worn", ["caps", "jeans"])
def test_each_of_three_boys_wears_his_own(worn):
    graph = expand(from_triples(f"( boys , wear , {worn} ) , ( boys , is , 3 )"))
    assert [(o.name, o.count) for o in graph.objects] == [("boys", 1)] * 3 + [(worn, 1)] * 3
    assert edges(graph) == [(0, 3), (1, 4), (2, 5)]


@pytest.mark.parametrize("place", ["wall", "stairs"])
def test_a_single_thing_is_shared(place):
    assert edges(expand(from_triples(f"( cats , on , {place} )"))) == [(0, 2), (1, 2)]


def test_a_number_passes_down_a_chain_of_plurals():
    graph = expand(from_triples("( caps , with , logos ) , ( boys , wear , caps ) , ( boys , is , 4 )"))
    assert len(graph.objects) == 12


def test_unequal_numbers_leave_no_instance_out():
    graph = expand(from_triples("( men , walk , dogs ) , ( men , is , 2 ) , ( dogs , is , 3 )"))
    assert edges(graph) == [(0, 2), (1, 3), (0, 4)]


def test_copies_stop_at_twenty():
    assert len(expand(from_triples("( birds , is , 5000 )")).objects) == 20


def test_a_plural_related_to_itself_gets_edges_both_ways():
    graph = SceneGraph((SceneObject("cat", count=2),), (Relation(0, "stare at", 0),))
    assert edges(expand(graph)) == [(0, 1), (1, 0)]


def test_plurals_are_known_by_their_spelling():
    assert all(map(is_plural, ["men", "People", "tennis shoes", "slices of bread"]))
    assert not any(map(is_plural, ["bus", "the grass", "jeans", "sheep", "bunch of grapes"]))
