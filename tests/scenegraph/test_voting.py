from hypothesis import given
from hypothesis import strategies as st

from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.merge import merge
from scenegraph.voting import Ballot, consensus

MAN, HORSE, FAR = (100, 20, 80, 150), (60, 100, 220, 130), (0, 0, 20, 20)


def ballot(predicate="ride", man=MAN, name="horse", attributes=(), extra=(), weight=1.0, key=None, **horse):
    objects = SceneObject("man", box=man, key=key), SceneObject(name, attributes, box=HORSE, **horse), *extra
    return Ballot(SceneGraph(objects, (Relation(0, predicate, 1),) if predicate else ()), weight)


def predicates(graph):
    return [relation.predicate for relation in graph.relations]


def test_each_fact_goes_to_its_own_majority():
    graph = consensus(
        [
            ballot("feed", attributes=("brown",)),
            ballot("riding", name="cow", attributes=("brown and old",)),
            ballot("rides", extra=[SceneObject("tree", box=FAR)]),
        ]
    )
    assert [(thing.name, thing.attributes) for thing in graph.objects] == [("man", ()), ("horse", ("brown",))]
    assert predicates(graph) in (["riding"], ["rides"])


def test_near_boxes_are_averaged_and_a_far_one_is_outvoted():
    graph = consensus([ballot(man=(96, 20, 80, 150)), ballot(man=(104, 20, 80, 150)), ballot(man=FAR)])
    assert graph.objects[0].box == MAN


def test_a_reliable_worker_outvotes_two_who_are_not():
    assert predicates(consensus([ballot("feed", weight=0.5)] * 2 + [ballot(weight=3)])) == ["ride"]


def test_a_tie_keeps_one_side_and_never_both_or_neither():
    assert len(consensus([ballot("feed"), ballot("ride")]).relations) == 1
    assert len(consensus([ballot("feed"), ballot("ride"), ballot("wash")]).relations) == 1
    assert predicates(consensus([ballot(None), ballot(None), ballot()])) == []


def test_two_objects_of_one_name_are_paired_by_place():
    left, right = SceneObject("dog", box=(0, 0, 50, 50)), SceneObject("dog", box=(40, 0, 50, 50))
    one = SceneGraph((left, right), (Relation(0, "chase", 1),))
    other = SceneGraph((right, left), (Relation(1, "chase", 0),))
    assert consensus([Ballot(one, 1), Ballot(other, 1)]) == one


def test_origins_survive_the_vote():
    marked = {"origin": "edited", "box_origin": "accepted", "attribute_origins": ("manual",)}
    horse = consensus([ballot(attributes=("brown",), **marked)] * 2).objects[1]
    assert (horse.origin, horse.box_origin, horse.attribute_origins) == tuple(marked.values())


def test_a_box_reused_from_any_of_the_answers_stays_linked():
    graph = consensus([ballot(key="a1.0"), ballot(key="a2.0")])
    for key in ("a1.0", "a2.0"):
        later = SceneGraph((SceneObject("rider", box=MAN, key=key),))
        assert len(merge([graph, later], 0.5).graph.objects) == 2


boxes = st.sampled_from([MAN, HORSE, FAR, (98, 22, 84, 140)])
things = st.builds(
    SceneObject,
    name=st.sampled_from(["man", "guy", "horse"]),
    attributes=st.sampled_from([(), ("red",), ("red", "big")]),
    box=boxes,
)
links = st.builds(Relation, st.integers(0, 1), st.sampled_from(["on", "under", "above"]), st.integers(0, 1))
graphs = st.builds(
    SceneGraph, st.lists(things, min_size=2, max_size=4).map(tuple), st.lists(links, max_size=3).map(tuple)
)


@given(st.lists(st.builds(Ballot, graphs, st.sampled_from([1.0, 2.0])), min_size=2, max_size=4), st.randoms())
def test_the_order_of_the_answers_makes_no_difference(ballots, rng):
    graph = consensus(ballots)
    assert graph.objects
    assert consensus(rng.sample(ballots, len(ballots))) == graph
