from parsing.neural.alignment import align
from parsing.neural.analysis import ATTRIBUTE, IN_OBJECT, OBJECT, OTHER, Link
from parsing.neural.spelling import learn_spellings
from parsing.neural.words import words_of
from scenegraph.triples import from_triples


def aligned(text, triples):
    return align(words_of(text), from_triples(triples))


def test_canonical_labels_find_their_inflected_words():
    analysis = aligned(
        "smiling men sat on park benches", "(man, sit on, park bench), (man, is, smile)"
    ).analysis
    assert analysis.tags == (ATTRIBUTE, OBJECT, OTHER, OTHER, IN_OBJECT, OBJECT)
    assert set(analysis.links) == {Link(1, 0, "is"), Link(1, 5, "* on", 2)}


def test_two_objects_of_one_name_take_the_words_nearest_their_attributes():
    triples = "(car:1, chase, car), (car, is, white), (car:1, is, black)"
    links = aligned("black car chasing a white car", triples).analysis.links
    assert set(links) == {Link(1, 0, "is"), Link(5, 4, "is"), Link(1, 5, "*", 2)}


def test_an_implied_predicate_points_at_no_word():
    assert aligned("the leg of a man", "(man, have, leg)").analysis.links == (Link(4, 1, "have"),)


def test_an_object_that_the_sentence_lacks_is_counted_and_its_facts_dropped():
    alignment = aligned("a man in blue", "(man, wear, clothes), (clothes, is, blue)")
    assert (alignment.missing_objects, alignment.analysis.links) == (1, ())


def test_only_a_consistent_respelling_is_learnt():
    alignments = [aligned("a surf board", "(surfboard)"), aligned("a wood table", "(table, is, wooden)")]
    alignments += [aligned("a wood door", "(door, is, wood)")] * 2
    assert learn_spellings(alignments) == {f"{OBJECT} surf board": "surfboard"}
