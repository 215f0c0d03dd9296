import pytest

from scenegraph.allowances import fair_grade
from scenegraph.faithfulness import is_faithful
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.likeness import agreement, best_pairs, concur, grade
from scenegraph.triples import from_triples

MAN, BIKE = (100, 20, 80, 150), (60, 100, 220, 130)


def scene(man="man", bike="bicycle", predicate="above", ends=(0, 1), colours=("grey",), boxes=(MAN, BIKE)):
    objects = SceneObject(man, box=boxes[0]), SceneObject(bike, colours, box=boxes[1])
    return SceneGraph(objects, (Relation(ends[0], predicate, ends[1]),) if predicate else ())


@pytest.mark.parametrize(
    "answer",
    [
        scene(man="The Guy", bike="bikes"),
        scene(man="person", colours=("gray",)),
        scene(predicate="is over"),
        scene(predicate="below", ends=(1, 0)),
        scene(bike="gray bicycle", colours=()),
        scene(boxes=((106, 30, 80, 150), (50, 90, 235, 140))),
    ],
)
def test_synonyms_and_honest_imprecision_get_full_marks(answer):
    assert grade(answer, scene()).score == 1
    assert concur(answer, scene())


@pytest.mark.parametrize(
    "answer",
    [
        scene(boxes=((0, 0, 320, 240), (0, 0, 320, 240))),
        scene(boxes=(BIKE, MAN)),
        scene(boxes=((200, 0, 80, 90), BIKE)),
        scene(ends=(1, 0)),
        scene(predicate="eat"),
        scene(predicate=None),
        scene(colours=("red",)),
        scene(man="tree", bike="sky"),
    ],
)
def test_a_wrong_box_name_attribute_or_relation_does_not_pass(answer):
    assert not grade(answer, scene()).passed
    assert not concur(answer, scene())


def test_covering_the_photo_in_boxes_does_not_pass():
    spread = tuple(SceneObject("man", box=(10 * n, 20, 80, 150)) for n in range(12))
    assert not grade(SceneGraph(scene().objects + spread, scene().relations), scene()).passed


def test_what_the_sentence_says_and_the_known_answer_leaves_out_costs_nothing():
    def score(name, attribute, box=MAN):
        things = (
            SceneObject("man", (attribute,), box=box),
            scene().objects[1],
            SceneObject(name, box=(0, 200, 320, 40)),
        )
        answer = SceneGraph(things, (*scene().relations, Relation(1, "on", 2)))
        return fair_grade(answer, scene(), "A tall man above a grey bike on the road").score

    assert score("road", "tall") == 1
    assert (
        max(score("giraffe", "tall"), score("road", "short"), score("road", "grey"), score("man", "tall")) < 1
    )
    assert score("road", "tall", box=(200, 0, 80, 90)) < 0.75


def test_a_plural_may_be_boxed_as_one_or_member_by_member():
    def riders(*boxes):
        men = [SceneObject("man", count=1 if len(boxes) > 1 else 2, box=box) for box in boxes]
        rides = [Relation(at, "ride", 0) for at in range(1, len(men) + 1)]
        return SceneGraph((SceneObject("bike", box=BIKE), *men), tuple(rides))

    together, apart = riders((60, 20, 220, 150)), riders((60, 20, 70, 150), (210, 20, 70, 150))
    text = "two men ride a bike"
    assert fair_grade(apart, together, text).score == fair_grade(together, apart, text).score == 1
    assert not fair_grade(riders((0, 200, 9, 9), (20, 200, 9, 9)), together, text).passed


def test_pairing_is_optimal_where_greed_would_not_be():
    assert best_pairs([[0.9, 0.8], [0.85, 0.0]]) == {0: 1, 1: 0}
    assert best_pairs([[0.0, 0.0], [0.3, 0.0]]) == {1: 0}


def test_agreement_keeps_objects_boxes_attributes_and_relations_apart():
    assert agreement(scene(), scene(boxes=((200, 0, 80, 90), BIKE))) == (1, 0.5, 1, 1)
    assert agreement(scene(), scene(man="tree", predicate="eat")) == (0.5, 1, 1, 0)
    assert agreement(scene(colours=()), scene(colours=())).attributes is None


@pytest.mark.parametrize(
    ("text", "triples", "faithful"),
    [
        ("Two men are riding grey bikes.", "( man , ride , bicycle ) , ( bicycle , is , gray )", True),
        ("the man's hat", "( man , have , hat )", True),
        ("a cup beside a plate", "( cup , next to , plate )", True),
        ("a cup and a plate", "( cup ) , ( plate )", True),
        ("a cup on a plate", "( plate , on , cup )", False),
        ("a cup on a plate", "( cup , behind , plate )", False),
        ("a cup on a plate", "( cup , on , giraffe )", False),
        ("a cup on a plate", "( cup ) , ( plate )", False),
        ("a cup on a plate", "( cup )", False),
        ("a cup on a plate", "( cup , on , plate ) , ( cup , is , red )", False),
    ],
)
def test_a_graph_is_held_against_its_sentence(text, triples, faithful):
    assert is_faithful(from_triples(triples), text) == faithful
