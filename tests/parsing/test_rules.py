"""The rule parser, and through it the semantic graph."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import parsing
from parsing.protocol import MAX_TEXT_LENGTH
from scenegraph.errors import InputError
from scenegraph.labels import canonical
from scenegraph.plurals import expand
from scenegraph.triples import facts


def said(text):
    graph = canonical(parsing.load("rule").parse([text])[0])
    return {"|".join(fact) for fact in facts(graph, ids=True)}


CONSTRUCTIONS = {
    "a green and yellow kite": "kite|is|green; kite|is|yellow",
    "a white, blue, and red jet": "jet|is|white; jet|is|blue; jet|is|red",
    "a light blue stop sign on a brick wall": "stop sign|is|light blue; stop sign|on|wall; wall|is|brick",
    "the bike is in front of the shed": "bike|in front of|shed",
    "a lamp to the left of the sofa": "lamp|to left of|sofa",
    "the woman on the left": "woman|is|on the left",
    "the shirt looks dirty": "shirt|is|dirty",
    "a baby is sleeping": "baby|is|sleep",
    "THE DOG'S RED COLLAR!!": "dog|have|collar; collar|is|red",
    "the dog’s red collar": "dog|have|collar; collar|is|red",
    "the tail of a plane": "plane|have|tail",
    "a tray of muffins": "muffin|on|tray",
    "a bowl of soup": "soup|in|bowl",
    "a cart pulled by a donkey": "donkey|pull|cart",
    "a van parked by the kerb": "van|park by|kerb",
    "the roof is covered in snow": "snow|cover|roof",
    "On the table there are two cups and a plate.": "cup|on|table; plate|on|table; cup|is|2",
    "some ducks rest on a wooden boat-ramp": "duck|rest on|boat ramp; boat ramp|is|wooden",
    "several boats are tied next to a pier in a harbour": "boat|tie next to|pier; pier|in|harbour",
}
VERBLESS_CAPTIONS = {
    "man riding horse": "man|ride|horse",
    "green leaves on tree": "leaf|on|tree; leaf|is|green",
    "street signs near building": "street sign|near|building",
    "woman holds umbrella": "woman|hold|umbrella",
    "an orange on a cutting board": "orange|on|cutting board",
}
PROPAGATION = {
    "Spinach and rice in a bowl that is full": "spinach|in|bowl; rice|in|bowl; bowl|is|full",
    "girl in a coat and boots holding a kite, standing on a hill": (
        "girl|in|coat; girl|in|boot; girl|hold|kite; girl|stand on|hill"
    ),
    "the sky is blue and a bird flies over the sea": "sky|is|blue; bird|fly over|sea",
    "a man in a hat who is holding a cane": "man|in|hat; man|hold|cane",
}
LIGHT_NOUNS = {
    "a lot of sheep in a field": "sheep|in|field",
    "a dozen of the eggs": "egg|is|12",
    "a slice of cake": "cake|is|slice",
    "Both of the men are riding their horses": "man|ride|horse; man|have|horse; man|is|2",
}
PRONOUNS = {
    "A man is looking at his black watch": "man|look at|watch; man|have|watch; watch|is|black",
    "a boy wearing a t-shirt with a plane on it": "boy|wear|t-shirt; plane|on|t-shirt",
    "a fountain spraying water with a bird on it": "fountain|spray|water; bird|on|fountain",
    "A man rides a horse. He wears a hat.": "man|ride|horse; man|wear|hat",
    "A boy hugs a girl. She is happy.": "boy|hug|girl; girl|is|happy",
    "A cat and a dog sleep. They are old.": "cat|is|sleep; dog|is|sleep; cat|is|old; dog|is|old",
    "There is a desk. A chair is behind the desk.": "chair|behind|desk",
    "a plumber with his wrench": "plumber|have|wrench; plumber|with|wrench",
    "a wall with pictures hung on it": "picture|hang on|wall",
    "a door with the number 12 on it": "number|on|door",
    "a hand holding a jar with coins in it": "hand|hold|jar; coin|in|jar",
    "a girl hugs her dog and cat": "girl|hug|dog; girl|hug|cat; girl|have|dog; girl|have|cat",
    "she is wearing jeans": "woman|wear|jeans",
    "two cats staring at each other while sitting on a wall": (
        "cat|stare at|cat:1; cat:1|stare at|cat; cat|sit on|wall; cat:1|sit on|wall"
    ),
}
NEGATION = {
    "there is a man with no hat": "man",
    "The man is not wearing a red hat": "man",
    "a pizza without olives": "pizza",
    "the dog isn't on the sofa": "dog; sofa",
    "the car is not red": "car",
}
CASES = CONSTRUCTIONS | VERBLESS_CAPTIONS | PROPAGATION | LIGHT_NOUNS | PRONOUNS | NEGATION


@pytest.mark.parametrize("text", CASES)
def test_a_sentence_gives_exactly_its_facts(text):
    assert said(text) == set(CASES[text].split("; "))


def test_each_of_three_boys_gets_a_cap():
    graph = expand(parsing.parse("three boys wearing caps", "rule"))
    assert [thing.name for thing in graph.objects] == ["boy"] * 3 + ["cap"] * 3
    assert len({relation.object for relation in graph.relations}) == 3


def test_spans_point_at_the_names_in_the_text():
    text = "İ see. A red Fire Hydrant near two dogs"
    spans = {thing.name: text[slice(*thing.span)] for thing in parsing.parse(text, "rule").objects}
    assert (spans["fire hydrant"], spans["dog"]) == ("Fire Hydrant", "dogs")


WORDS = """the a no not 's and , . of on in with without to next front each other it its his her they he is are has
    that who while two both lot man men dog red light riding parked sits hat up there by 3 ² 😀 über""".split()


@pytest.mark.parametrize("name", ["rule", "classifier"])
@given(
    st.lists(st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join) | st.text(max_size=20), max_size=6)
)
def test_any_text_gives_a_graph_whose_objects_come_from_it(name, texts):
    for text, graph in zip(texts, parsing.load(name).parse(texts), strict=True):
        assert all(text[slice(*thing.span)] and 0 <= thing.confidence <= 1 for thing in graph.objects)
        assert all(relation.subject != relation.object for relation in graph.relations)


@pytest.mark.parametrize("name", ["rule", "classifier"])
def test_text_past_the_limit_is_refused(name):
    with pytest.raises(InputError, match="the limit is 10,000"):
        parsing.parse("a" * (MAX_TEXT_LENGTH + 1), name)


def test_an_unknown_parser_is_refused_by_name():
    with pytest.raises(InputError, match=r"“regex”\. Choose from rule, classifier, neural"):
        parsing.load("regex")
