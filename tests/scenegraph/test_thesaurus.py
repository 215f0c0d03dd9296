import pytest

from scenegraph import thesaurus
from scenegraph.labels import canonical_predicate
from scenegraph.thesaurus import BROADER, NARROWER, RELATED, SYNONYM


@pytest.mark.parametrize(
    ("wanted", "found", "fit"),
    [
        ("couch", "sofa", SYNONYM),
        ("animal", "puppy", NARROWER),
        ("guy", "person", BROADER),
        ("tennis racket", "racquet", BROADER),
        ("hot dog", "dog", None),
        ("man", "woman", None),
    ],
)
def test_nouns_stand_in_for_their_kin(wanted, found, fit):
    assert thesaurus.stand_ins(wanted).get(found) == fit


@pytest.mark.parametrize(
    ("wanted", "found", "along", "across"),
    [
        ("below", "underneath", SYNONYM, 0),
        ("under", "over", 0, SYNONYM),
        ("next to", "next to", 1, SYNONYM),
        ("on", "sitting on", NARROWER, 0),
        ("sitting on", "on top of", BROADER, 0),
        ("wearing", "worn by", 0, SYNONYM),
        ("standing by", "near", BROADER, BROADER),
        ("riding", "riding on", NARROWER, 0),
        ("wearing", "on", 0, RELATED),
        ("chasing", "chasing", 1, 0),
        ("to the left of", "on the right of", 0, SYNONYM),
        ("eating", "behind", 0, 0),
    ],
)
def test_predicates_fit_along_or_across(wanted, found, along, across):
    assert thesaurus.predicate_fit(canonical_predicate(wanted), canonical_predicate(found)) == (along, across)
