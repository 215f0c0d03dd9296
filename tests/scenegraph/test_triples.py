import pytest

from scenegraph.errors import InputError
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.triples import from_triples, read_facts, to_triples


@pytest.mark.parametrize(
    "text",
    [
        "( man , ride , horse ) , ( horse , is , brown )",
        "( pigs , is , 2 )",
        "( wall )",
        "( men , in front of , wall ) , ( men , is , standing ) , ( sky )",
        "( clock , show , 10:30 )",
        "",
    ],
)
def test_notation_survives_a_round_trip(text):
    assert to_triples(from_triples(text)) == text


def test_numbers_become_counts_and_bare_plurals_have_none():
    graph = from_triples("( pigs , is , 2 ) , ( pigs , near , trees ) , ( man , wear , jeans )")
    assert [(o.name, o.count, o.attributes) for o in graph.objects] == [
        ("pigs", 2, ()),
        ("trees", None, ()),
        ("man", 1, ()),
        ("jeans", 1, ()),
    ]


def test_marks_separate_instances_and_leave_the_labels():
    text = "( bus , pv:park behind , bus:1 ) , ( bus:1 , is , large )"
    graph = from_triples(text)
    assert graph == SceneGraph(
        (SceneObject("bus"), SceneObject("bus", ("large",))), (Relation(0, "park behind", 1),)
    )
    assert read_facts(text)[0] == ("bus", "pv:park behind", "bus:1")
    assert to_triples(graph, ids=True) == text.replace("pv:", "")
    assert to_triples(graph) == "( bus , park behind , bus ) , ( bus , is , large )"


def test_a_relation_between_namesakes_means_two_objects():
    assert from_triples("( cow , follow , cow )").relations == (Relation(0, "follow", 1),)


def test_brackets_and_commas_in_a_label_cannot_forge_a_fact():
    graph = SceneGraph((SceneObject("sign ) , ( cat", ("red, big",)),))
    assert read_facts(to_triples(graph)) == [("sign cat", "is", "red big")]


@pytest.mark.parametrize("text", ["man , ride , horse", "( man , ride", "( )", "( a , b , c , d )"])
def test_malformed_notation_is_refused(text):
    with pytest.raises(InputError):
        from_triples(text)
