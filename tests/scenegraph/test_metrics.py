import random

import pytest
import smatch as reference

from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.metrics import Overlap, pooled, set_match, smatch, spice
from scenegraph.triples import from_triples as graph


def test_set_match_ignores_order_and_number_but_not_direction():
    gold = graph("( men , ride , horses ) , ( horses , is , brown )")
    assert set_match(graph("( horse , is , brown ) , ( man , ride , horse )"), gold)
    assert not set_match(graph("( horse , is , brown ) , ( horse , ride , man )"), gold)


def test_spice_is_the_f1_of_objects_attributes_and_relations():
    gold = graph("( man , ride , horse ) , ( horse , is , brown ) , ( man , is , 2 )")
    assert spice(graph("( man , on , horse ) , ( horse , is , brown )"), gold) == pytest.approx(2 * 3 / 9)
    assert spice(SceneGraph(), gold) == 0
    assert spice(SceneGraph(), SceneGraph()) == 1


def test_only_smatch_tells_two_buses_apart():
    gold = graph("( bus , behind , bus:1 ) , ( bus:1 , is , red )")
    swapped = graph("( bus , behind , bus:1 ) , ( bus , is , red )")
    assert spice(swapped, gold) == 1
    assert smatch(swapped, gold) == Overlap(3, 4, 4)


def test_pooling_adds_counts():
    assert pooled([Overlap(1, 2, 3), Overlap(1, 1, 1)]) == Overlap(2, 3, 4)
    assert pooled([]) == Overlap(0, 0, 0)


def random_graph(rng):
    objects = [
        SceneObject(rng.choice(["cat", "dog", "box"]), tuple(rng.sample(["red", "big"], rng.randint(0, 2))))
        for _ in range(rng.randint(2, 5))
    ]
    links = {(*rng.sample(range(len(objects)), 2), rng.choice(["on", "by"])) for _ in range(4)}
    return SceneGraph(tuple(objects), tuple(Relation(s, p, o) for s, o, p in sorted(links)))


def as_amr(scene, prefix):
    things = list(enumerate(scene.objects))
    return (
        [("instance", f"{prefix}{i}", o.name) for i, o in things],
        [("is", f"{prefix}{i}", a) for i, o in things for a in o.attributes],
        [(r.predicate, f"{prefix}{r.subject}", f"{prefix}{r.object}") for r in scene.relations],
    )


def test_smatch_agrees_with_the_smatch_package(monkeypatch):
    # The package climbs from random starts, so now and then it misses the best pairing.
    monkeypatch.setattr(reference, "iteration_num", 60)
    monkeypatch.setattr(reference, "random", random.Random(0))
    monkeypatch.setattr(reference.random, "seed", lambda: None)
    rng = random.Random(0)
    leads = []
    for _ in range(100):
        ours, theirs = random_graph(rng), random_graph(rng)
        reference.match_triple_dict.clear()
        _, matched = reference.get_best_match(*as_amr(ours, "a"), *as_amr(theirs, "b"), "a", "b")
        leads.append(smatch(ours, theirs).matched - matched)
    assert min(leads) == 0
    assert leads.count(0) >= 99
