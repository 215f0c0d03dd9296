import random
from itertools import permutations

import numpy as np
import pytest

from retrieval import exact
from retrieval.graph_index import Document, build
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.plurals import expand
from tests.retrieval.toy import graph


def random_graph(rng, most_objects, most_relations, marked):
    objects = tuple(
        SceneObject(
            rng.choice("abc"),
            tuple(word for word in ("red", "big") if rng.random() < marked),
            box=(0, 0, rng.randint(1, 50), rng.randint(1, 50)),
        )
        for _ in range(rng.randint(1, most_objects))
    )
    ends = range(len(objects))
    relations = [
        Relation(rng.choice(ends), rng.choice(["on", "by"]), rng.choice(ends))
        for _ in range(rng.randint(0, most_relations))
    ]
    return SceneGraph(objects, tuple(relations))


def holds(image, query):
    """By trying every way of giving the query's objects distinct objects of the image."""
    edges = {(edge.subject, edge.predicate, edge.object) for edge in image.relations}
    fitting = [
        {
            n
            for n, it in enumerate(image.objects)
            if it.name == want.name and {*want.attributes} <= {*it.attributes}
        }
        for want in query.objects
    ]
    return any(
        all(map(set.__contains__, fitting, given, strict=True))
        and all(
            (given[edge.subject], edge.predicate, given[edge.object]) in edges for edge in query.relations
        )
        for given in permutations(set().union(*fitting), len(fitting))
    )


def matches(index, query):
    bindings = exact.exact_bindings(index, expand(query), np.ones(len(index.document_image), bool))
    assert all(len(set(row)) == len(row) for row in bindings.tolist())
    return sorted(index.document_image[index.object_document[bindings[:, 0]]].tolist())


def indexed(graphs):
    return build(Document(number, one) for number, one in enumerate(graphs))


@pytest.mark.parametrize("crowd", [512, 3])
def test_exact_matches_equal_a_brute_force_matchers(monkeypatch, crowd):
    monkeypatch.setattr(exact, "_CROWD", crowd)
    rng = random.Random(crowd)
    images = [random_graph(rng, 7, 30, 0.5) for _ in range(80)]
    index = indexed(images)
    found = 0
    for _ in range(250):
        query = random_graph(rng, 4, 3, 0.12)
        expected = [number for number, image in enumerate(images) if holds(image, query)]
        assert matches(index, query) == expected, query
        found += len(expected)
    assert 1000 < found < 15_000


def test_counts_are_met_by_single_objects_or_by_a_group():
    index = indexed(
        [
            graph("( dog , on , sofa )"),
            graph("( dog , on , sofa ) , ( dog:1 , on , sofa )"),
            graph("( dogs , on , sofa ) , ( dogs , is , 3 )"),
            graph("( dog , on , sofa ) , ( dog:1 , on , sofa:1 )"),
        ]
    )
    assert matches(index, graph("( dog , on , sofa )")) == [0, 1, 2, 3]
    assert matches(index, graph("( dogs , on , sofa ) , ( dogs , is , 2 )")) == [1, 2]
    assert matches(index, graph("( dogs , on , sofa ) , ( dogs , is , 3 )")) == [2]


def test_a_flock_that_is_one_short_does_not_hide_one_that_is_not():
    def flock(first, second):
        sheep = [f"( sheep:{n} , in , field:{int(n >= first)} )" for n in range(first + second)]
        return graph(" , ".join(sheep))

    index = indexed([flock(19, 19)] * 30 + [flock(20, 0)])
    assert matches(index, graph("( sheep , in , field ) , ( sheep , is , 20 )")) == [30]
