import pytest

import parsing
from scenegraph.plurals import expand
from scenegraph.triples import facts


def said(text):
    return {" | ".join(fact) for fact in facts(parsing.parse(text), ids=True)}


def check(text, expected):
    assert said(text) == set(expected.split("; "))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the bike is in front of the shed", "bike | in front of | shed"),
        (
            "several boats are tied next to a pier in a harbour",
            "boat | tie next to | pier; pier | in | harbour",
        ),
        (
            "Spinach and rice in a bowl that is full",
            "spinach | in | bowl; rice | in | bowl; bowl | is | full",
        ),
        ("a fountain spraying water with a bird on it", "fountain | spray | water; bird | on | fountain"),
        (
            "girl in a coat and boots holding a kite, standing on a hill",
            "girl | wear | coat; girl | wear | boot; girl | hold | kite; girl | stand on | hill",
        ),
        ("a green and yellow kite", "kite | is | green; kite | is | yellow"),
        ("some ducks rest on a wooden boat-ramp", "duck | rest on | boat ramp; boat ramp | is | wooden"),
        ("a lot of sheep in a field", "sheep | in | field"),
        ("THE DOG'S RED COLLAR!!", "dog | have | collar; collar | is | red"),
        ("a dog and a cat", "dog; cat"),
    ],
)
def test_constructions_that_trip_other_parsers(text, expected):
    check(text, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "A man is looking at his black watch",
            "man | look at | watch; man | have | watch; watch | is | black",
        ),
        ("a bed with a pillow on it", "pillow | on | bed"),
        ("three men are carrying a piano", "man | carry | piano; man | is | 3"),
        ("Both of the men are riding their horses", "man | ride | horse; man | have | horse; man | is | 2"),
        (
            "The white plane has one blue stripe and one red stripe",
            "plane | is | white; plane | have | stripe; plane | have | stripe:1; stripe | is | blue; "
            "stripe:1 | is | red",
        ),
        (
            "There is a wooden desk with a red and green lamp on it",
            "lamp | on | desk; desk | is | wooden; lamp | is | red; lamp | is | green",
        ),
    ],
)
def test_the_papers_examples(text, expected):
    check(text, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("there is a man with no hat", "man"),
        ("a street without cars", "street"),
        ("The cat isn't on the table.", "cat; table"),
        ("the bus is not red", "bus"),
        ("She doesn't have an umbrella but she is wearing a coat.", "woman | wear | coat"),
    ],
)
def test_what_is_denied_is_not_asserted(text, expected):
    check(text, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A man rides a horse. He wears a hat.", "man | ride | horse; man | wear | hat"),
        ("A man rides a horse. It is brown.", "man | ride | horse; horse | is | brown"),
        ("Jenny is running after Mike. He has a ball.", "jenny | run after | mike; mike | have | ball"),
        (
            "Mike and Jenny see a bear. They are sad.",
            "mike | see | bear; jenny | see | bear; mike | is | sad; jenny | is | sad",
        ),
        ("A girl is smiling. Her hat is red.", "girl | is | smile; girl | have | hat; hat | is | red"),
        (
            "There is a desk. A lamp is on it. A cat is under the desk.",
            "lamp | on | desk; cat | under | desk",
        ),
        ("A dog is on a bed. A dog is on a rug.", "dog | on | bed; dog:1 | on | rug"),
        (
            "There is a red chair. There is a blue chair. A cat is on the red chair.",
            "chair | is | red; chair:1 | is | blue; cat | on | chair",
        ),
    ],
)
def test_later_sentences_refer_back_to_earlier_things(text, expected):
    check(text, expected)


def test_each_other_gives_edges_both_ways():
    graph = expand(parsing.parse("two cats staring at each other while sitting on a wall"))
    assert [thing.name for thing in graph.objects] == ["cat", "cat", "wall"]
    edges = {(relation.subject, relation.predicate, relation.object) for relation in graph.relations}
    assert edges == {(0, "stare at", 1), (1, "stare at", 0), (0, "sit on", 2), (1, "sit on", 2)}


@pytest.mark.parametrize("text", ["three boys wearing caps", "three men are wearing jeans"])
def test_each_wearer_gets_his_own(text):
    relations = expand(parsing.parse(text)).relations
    assert [(relation.subject, relation.object) for relation in relations] == [(0, 3), (1, 4), (2, 5)]
