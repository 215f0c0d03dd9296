"""What comes first among annotated images, and what is said about it."""

import numpy as np
import pytest

from retrieval.graph_index import build
from retrieval.graphs import Part, rank_exact, rank_near
from retrieval.query import Query
from retrieval.ranking import page_of
from retrieval.segments import documents_of
from scenegraph.graph import SceneGraph
from tests.retrieval.toy import graph


def ranked(query, *images):
    """An image is a graph, or a list of its sentences' parses."""
    documents = [
        documents_of(number, *((SceneGraph(), image) if isinstance(image, list) else (image, [])))
        for number, image in enumerate(images)
    ]
    index = build(document for some in documents for document in some)
    part, wanted = Part.of(index, np.ones(len(index.document_image), bool)), Query.of(graph(query))
    exact = [rank_exact(part, wanted)]
    return page_of(exact + rank_near([part], wanted, exact, 50), 0, 50, None)[0]


def order(query, *images):
    return [hit.image for hit in ranked(query, *images)]


def test_swapping_roles_changes_the_ranking():
    images = graph("( dog , chase , cat )"), graph("( cat , chase , dog )")
    assert order("( dog , chase , cat )", *images) == [0, 1]
    first, second = ranked("( cat , chase , dog )", *images)
    assert (first.image, first.evidence.reason) == (1, "Matches exactly.")
    assert second.evidence.reason == "Missing: cat chase dog."


def test_swapping_attributes_changes_the_ranking():
    wordings = ["( shirt , is , red ) , ( hat , is , blue )", "( shirt , is , blue ) , ( hat , is , red )"]
    images = [graph(words) for words in wordings]
    assert [order(words, *images) for words in wordings] == [[0, 1], [1, 0]]
    assert ranked(wordings[0], *images)[1].evidence.missing == ("red shirt", "blue hat")


def test_a_plane_on_a_shirt_is_not_a_toy_plane():
    toy = graph("( boy , wear , t-shirt ) , ( boy , play with , plane ) , ( plane , is , toy )")
    printed = graph("( boy , wear , t-shirt ) , ( t-shirt , have , plane )")
    assert order("( boy , wear , t-shirt ) , ( plane , on , t-shirt )", toy, printed) == [1, 0]


def test_matches_run_from_exact_through_other_words_and_boxes_to_partial():
    above, below = (10, 0, 20, 20), (0, 50, 60, 30)
    images = [
        graph("( lamp , above , table )"),
        graph("( table , under , lamp )"),
        graph("( lamp , over , desk )"),
        graph("( lamp ) , ( table )", lamp=above, table=below),
        graph("( lamp ) , ( table )", lamp=below, table=above),
        graph("( lamp )"),
        graph("( zebra )"),
    ]
    hits = ranked("( lamp , above , table )", *images[::-1])
    assert [(6 - hit.image, hit.evidence.reason) for hit in hits] == [
        (0, "Matches exactly."),
        (1, "Near match: “table under lamp” for “lamp above table”."),
        (2, "Near match: “desk” for “table”; “lamp over desk” for “lamp above table”."),
        (3, "Near match: the boxes suggest “lamp above table”."),
        (4, "Missing: lamp above table."),
        (5, "Missing: table."),
    ]
    assert [(seen.name, seen.box) for seen in hits[3].evidence.objects] == [("lamp", above), ("table", below)]


@pytest.mark.parametrize("predicate", ["above", "under", "left of", "right of", "in", "on", "behind"])
def test_boxes_show_a_spatial_relation_one_way_only(predicate):
    box, other = {
        "above": [(40, 0, 20, 20), (30, 50, 40, 40)],
        "under": [(30, 50, 40, 40), (40, 0, 20, 20)],
        "left of": [(0, 0, 20, 20), (50, 0, 20, 20)],
        "right of": [(50, 0, 20, 20), (0, 0, 20, 20)],
        "in": [(40, 40, 10, 10), (30, 30, 40, 40)],
        "on": [(40, 20, 10, 30), (10, 45, 80, 40)],
        "behind": [(30, 10, 40, 40), (40, 30, 40, 60)],
    }[predicate]
    images = (
        graph("( cup ) , ( tray )", cup=other, tray=box),
        graph("( cup ) , ( tray )", cup=box, tray=other),
    )
    hits = ranked(f"( cup , {predicate} , tray )", *images)
    assert [(hit.image, bool(hit.evidence.missing)) for hit in hits] == [(1, False), (0, True)]


def test_a_narrower_word_answers_better_than_a_broader_one_and_a_sibling_not_at_all():
    images = [graph(f"( {name} )") for name in ("woman", "person", "old man", "guy")]
    assert order("( man )", *images) == [3, 2, 1]
    assert sorted(order("( person )", *images)) == [0, 1, 2, 3]


def test_an_attribute_is_found_by_its_synonym():
    images = [graph(f"( dog , is , {word} )") for word in ("small", "large", "big")]
    assert [(hit.image, hit.evidence.reason) for hit in ranked("( dog , is , big )", *images)] == [
        (2, "Matches exactly."),
        (1, "Near match: “large” for “big”."),
        (0, "Missing: big dog."),
    ]


def test_one_object_cannot_play_two_parts():
    [hit] = ranked("( man , next to , person )", graph("( man , next to , tree )"))
    assert hit.evidence.missing == ("person",)


def test_too_few_of_a_thing_are_counted():
    [hit] = ranked("( dogs , is , 3 )", graph("( dog ) , ( dog:1 )"))
    assert hit.evidence.missing == ("dog (found 2 of 3)",)


def test_the_one_person_with_the_relation_is_found_in_a_crowd():
    crowd = " , ".join(f"( man:{n} )" for n in range(30))
    [hit] = ranked("( person , hold , kite )", graph(f"{crowd} , ( man:25 , carry , kite )"))
    assert not hit.evidence.missing


def test_larger_objects_rank_higher_among_exact_matches():
    images = [
        graph("( cat ) , ( wall )", cat=(0, 0, side, side), wall=(0, 0, 99, 99)) for side in (9, 80, 30)
    ]
    assert order("( cat )", *images) == [1, 2, 0]


def test_a_misspelt_or_unfinished_word_is_forgiven_but_a_real_one_is_not_changed():
    images = graph("( giraffe )"), graph("( car )")
    assert order("( girafe )", *images) == order("( gira )", *images) == [0]
    assert order("( cat )", *images) == order("( cart )", *images) == []


def test_facts_from_different_sentences_give_a_near_match_only():
    sentences = [graph("( man , ride , horse )"), graph("( man , wear , hat )")]
    [one] = ranked("( man , ride , horse )", sentences)
    [both] = ranked("( man , ride , horse ) , ( man , wear , hat )", sentences)
    [two] = ranked("( men , is , 2 )", sentences)
    assert (one.evidence.exact, one.evidence.source) == (True, "sentence")
    assert both.evidence.reason == "Near match: pieced together from several descriptions."
    assert two.evidence.missing == ("man (found 1 of 2)",)
