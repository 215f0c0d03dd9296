import pytest

from scenes.clipart.catalogue import BY_LABEL
from scenes.crf.model import shipped
from scenes.language.nouns import Use, catalogue_nouns, learn_nouns
from scenes.language.tuples import read
from scenes.language.words import Link, Sentence
from tests.scenes.toy import NoParser


def written(reading):
    return {
        " | ".join([t.primary.noun, t.relation, *([t.secondary.noun] if t.secondary else [])])
        for t in reading.tuples
    }


def reading_of(text):
    return shipped().read([text], NoParser())[0]


TUPLES = {
    "Jenny ran after Mike.": ["jenny | run after | mike"],
    "Jenny ran away from Mike.": ["jenny | run away from | mike"],
    "The happy boy sits.": ["boy | happy", "boy | sit"],
    "Mike sees Jenny. She waves at him.": ["mike | see | jenny", "jenny | wave at | mike"],
    "Mike and Jenny see a bear. They run from it.": [
        *(f"{child} | {relation} | bear" for child in ("mike", "jenny") for relation in ("see", "run from"))
    ],
    "Mike and Jenny are facing each other.": ["mike | face | jenny", "jenny | face | mike"],
    "Mike is being chased by a snake.": ["snake | chase | mike"],
    "Mike isn't sitting, he's running.": ["mike | not sit", "mike | run"],
    "Mike is no longer angry.": ["mike | not angry"],
    "Nobody is wearing a crown.": ["mike | not wear | crown", "jenny | not wear | crown"],
    "Mike is waving. So is Jenny.": ["mike | wave", "jenny | wave"],
    "Jenny wears a crown, and Mike does not.": ["jenny | wear | crown", "mike | not wear | crown"],
    "Mike is wearing a hat. It is a pirate hat.": ["mike | wear | pirate hat"],
    "Wearing a crown, Jenny runs to the tent.": ["jenny | wear | crown", "jenny | run to | tent"],
    "Mike wears a pair of sunglasses and is by the dog.": ["mike | wear | sunglasses", "mike | by | dog"],
    "To the left of the tent is a bear.": ["bear | to left of | tent"],
    "Jeny is wering a pirat hat.": ["jenny | wear | pirate hat"],
    "MKIE is siting next to teh tre": ["mike | sit next to | tree"],
}


@pytest.mark.parametrize("text", TUPLES)
def test_a_story_gives_its_tuples(text):
    assert written(reading_of(text)) == set(TUPLES[text])


@pytest.mark.parametrize(
    ("text", "present"),
    [
        ("There is no sun. Mike has a cat.", {"mike", "cat"}),
        ("Mike is playing without Jenny.", {"mike"}),
        ("Mike wears a crown instead of a pirate hat.", {"mike", "crown"}),
        ("Mike is not chasing the dog.", {"mike", "dog"}),
        ("Mike has no kite, but Jenny does.", {"mike", "jenny", "kite"}),
        ("It is not raining. Jenny is freezing.", {"jenny"}),
    ],
)
def test_a_denial_removes_only_what_it_says_is_not_there(text, present):
    assert {thing.noun for thing in reading_of(text).things if thing.present} == present


@pytest.mark.parametrize(("head", "owner"), [(0, "mike"), (3, "owl")])
def test_the_parser_decides_what_a_phrase_attaches_to(head, owner):
    words = tuple("mike sees the owl near the tent".split())
    sentence = Sentence(words, frozenset({0, 3, 6}), frozenset({Link(head, 6)}))
    [fact] = [t for t in read([sentence], catalogue_nouns()).tuples if t.secondary.noun == "tent"]
    assert fact.primary.noun == owner


def test_a_noun_means_the_object_that_it_keeps_company_with_and_otherwise_none():
    kite, sun = BY_LABEL["kite"].object, BY_LABEL["sun"].object
    uses = [Use({"flapper", "ground"}, {kite, sun})] * 20 + [Use({"ground"}, {sun}), Use(set(), {sun})] * 90
    assert learn_nouns(uses, catalogue_nouns()) == {"flapper": (kite,)}
