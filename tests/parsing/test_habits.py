import pytest

import parsing
from parsing.examples import Example
from parsing.habits import confidence_floor, follow, learn, sure_of
from scenegraph.graph import Relation, SceneGraph
from scenegraph.progress import silent
from scenegraph.triples import from_triples, to_triples

SHORT_NAMES = {"a coffee mug": "( mug )", "a water bottle": "( bottle )", "a tennis ball": "( ball )"}


def after_learning(labelled, images, probe):
    """What the rule parser's graph of `probe` becomes, once each image has these sentences and graphs."""
    examples = [
        Example(text, from_triples(labelled[text]), str(n)) for n in range(images) for text in labelled
    ]
    rules = parsing.load("rule")
    habits = learn(examples, rules.parse([example.text for example in examples]), silent)
    return to_triples(follow(habits, probe, rules.parse([probe])[0]))


@pytest.mark.parametrize(
    ("labelled", "probe", "expected"),
    [
        ({"a bicycle by a wall": "( bike , by , wall )"}, "a bicycle on a road", "( bike , on , road )"),
        (SHORT_NAMES, "a desk lamp", "( lamp )"),
        ({"a coffee mug": "( mug )"}, "a coffee mug by a desk lamp", "( mug , by , desk lamp )"),
        ({"a sticky note": "( sticky note )"}, "a sticky note on a door", "( sticky note , on , door )"),
        (
            {f"a cat {verb} on a mat": "( cat , on , mat )" for verb in ("sitting", "standing", "sleeping")},
            "a dog lying under a bed",
            "( dog , under , bed )",
        ),
        ({"a pot with a lid": "( lid , on , pot )"}, "a box with a label", "( label , on , box )"),
    ],
)
def test_a_habit_that_many_images_share_carries_over_to_new_sentences(labelled, probe, expected):
    assert after_learning(labelled, 8, probe) == expected


def test_the_habit_of_two_images_is_not_adopted():
    labelled = {
        f"a bicycle by a {place}": f"( bike , by , {place} )" for place in ("wall", "tree", "shop", "car")
    }
    assert after_learning(labelled, 2, "a bicycle") == "( bicycle )"


def test_a_new_label_that_half_of_the_images_ask_for_is_not_adopted():
    examples = [Example("a mug", from_triples("( cup )" if n % 2 else "( mug )"), str(n)) for n in range(20)]
    parsed = parsing.load("rule").parse([example.text for example in examples])
    assert follow(learn(examples, parsed, silent), "a mug", parsed[0]).objects[0].name == "mug"


def test_a_relation_that_is_as_likely_as_not_is_always_given():
    example = Example("a cat on a mat", from_triples("( cat ) , ( mat )"))
    parsed = SceneGraph(example.graph.objects, (Relation(0, "on", 1, 0.5),))
    assert sure_of(parsed, confidence_floor([example], [parsed])).relations


def test_an_exception_to_a_wide_habit_is_kept():
    labelled = SHORT_NAMES | {"a fire hydrant": "( fire hydrant )"}
    assert (
        after_learning(labelled, 8, "a fire hydrant near a street lamp") == "( fire hydrant , near , lamp )"
    )


def test_workers_who_skip_relations_do_not_teach_the_parser_to():
    assert (
        after_learning({"a cat on a mat": "( cat ) , ( mat )"}, 8, "a cat on a mat") == "( cat , on , mat )"
    )


@pytest.mark.parametrize(
    ("gold", "kept"), [("( cat , on , mat )", 1), ("( cat , on , mat ) , ( mat , by , cat )", 2)]
)
def test_doubtful_relations_go_only_if_the_data_says_that_they_are_wrong(gold, kept):
    example = Example("a cat on a mat", from_triples(gold))
    parsed = SceneGraph(example.graph.objects, (Relation(0, "on", 1, 0.9), Relation(1, "by", 0, 0.3)))
    assert len(sure_of(parsed, confidence_floor([example], [parsed])).relations) == kept
