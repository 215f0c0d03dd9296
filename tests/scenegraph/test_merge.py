from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.merge import merge


def thing(name, x, **more):
    return SceneObject(name, box=(x, 0, 100, 100), **more)


def graph(*objects, relations=()):
    return SceneGraph(objects, tuple(Relation(*relation) for relation in relations))


def test_objects_of_one_name_that_overlap_become_one_with_all_their_facts():
    merged = merge(
        [
            graph(thing("man", 0, attributes=("tall",)), thing("horse", 300), relations=[(0, "ride", 1)]),
            graph(thing("hat", 0), thing("man", 10, attributes=("old",)), relations=[(1, "wear", 0)]),
        ],
        0.5,
    ).graph
    names = [found.name for found in merged.objects]
    man = merged.objects[names.index("man")]
    assert sorted(names) == ["hat", "horse", "man"]
    assert (set(man.attributes), man.box) == ({"tall", "old"}, (5, 0, 100, 100))
    assert {(names[r.subject], r.predicate, names[r.object]) for r in merged.relations} == {
        ("man", "ride", "horse"),
        ("man", "wear", "hat"),
    }


def test_the_overlap_is_a_setting():
    parts = [graph(thing("man", 0)), graph(thing("man", 50))]
    assert [len(merge(parts, overlap).graph.objects) for overlap in (0.5, 0.3)] == [2, 1]


def test_a_reused_box_is_the_same_object_under_any_name():
    parts = [
        graph(thing("man", 0, key="k")),
        graph(thing("rider", 60, key="k")),
        graph(thing("man", 0, key="k")),
    ]
    assert [found.name for found in merge(parts, 0.5).graph.objects] == ["man"]


def test_two_objects_of_one_sentence_stay_apart_even_through_a_third():
    merged = merge([graph(thing("sheep", 0), thing("sheep", 4)), graph(thing("sheep", 3))], 0.5)
    assert len(merged.graph.objects) == 2
    assert merged.places[1] == [merged.places[0][1]]


def test_a_row_of_sheep_is_not_chained_into_one():
    assert len(merge([graph(thing("sheep", 30 * n)) for n in range(6)], 0.5).graph.objects) == 3


def test_what_is_not_in_the_picture_stays_out_with_its_relations():
    part = graph(thing("man", 0), SceneObject("hat", absent=True), relations=[(0, "wear", 1)])
    assert merge([part], 0.5).graph == graph(thing("man", 0))


def test_imported_objects_keep_their_boxes_and_stay_distinct():
    imported = graph(thing("man", 0), thing("man", 2))
    merged = merge([graph(thing("man", 10, attributes=("old",)))], 0.5, imported).graph
    assert merged == graph(thing("man", 0), thing("man", 2, attributes=("old",)))


things = st.builds(
    thing,
    st.sampled_from(["man", "dog"]),
    st.sampled_from([0, 20, 40, 60]),
    attributes=st.tuples(st.sampled_from("ab")),
)
graphs = st.lists(things, min_size=1, max_size=3).map(
    lambda found: graph(*found, relations=[(0, "near", len(found) - 1)])
)


@given(st.lists(graphs, max_size=5), st.randoms())
def test_the_order_of_submits_makes_no_difference(parts, random):
    def submitted(parts):
        keyed = [
            replace(
                part, objects=tuple(replace(found, key=f"{n}.{i}") for i, found in enumerate(part.objects))
            )
            for n, part in enumerate(parts)
        ]
        merged = merge(keyed, 0.5).graph
        return [replace(found, key=None) for found in merged.objects], merged.relations

    assert submitted(parts) == submitted(random.sample(parts, len(parts)))
