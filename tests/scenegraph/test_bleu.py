import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU

from scenegraph.bleu import closeness, ngrams, sentence_bleu

LIMIT = 0.7
words = st.lists(st.sampled_from("man dog red ride on hat tree near".split()), min_size=1, max_size=12)


@given(words, words)
def test_the_score_is_sacrebleus(candidate, reference):
    theirs = BLEU(effective_order=True, smooth_method="exp", tokenize="none")
    expected = theirs.sentence_score(" ".join(candidate), [" ".join(reference)]).score / 100
    assert sentence_bleu(ngrams(candidate), ngrams(reference)) == pytest.approx(expected)


@pytest.mark.parametrize(
    "copy",
    [
        "A man riding a horse.",
        "THE MAN IS RIDING THE HORSE!!",
        "there are men riding horses",
        "a man rides a horse here",
        "here a man rides a horse too",
        "a man is currently riding a horse",
        "I can see a man riding a horse in this picture",
        "a photo of a man who’s riding a horse",
    ],
)
def test_a_disguised_copy_is_too_close(copy):
    assert closeness(copy, ["two dogs", "a man riding a horse"]).score >= LIMIT


@pytest.mark.parametrize(
    ("new", "earlier"),
    [
        ("a red car", "a blue car"),
        ("the car is red", "the car is blue"),
        ("a dog chasing a cat", "a cat chasing a dog"),
        ("a woman riding a horse", "a man riding a horse"),
        ("a cup under a table", "a cup on a table"),
        ("a man wearing glasses", "a man with a glass"),
        ("a picture on the wall", "a clock on the wall"),
        ("a holly bush", "a bush"),
        ("고양이 한 마리", "강아지 두 마리"),
    ],
)
def test_a_sentence_with_something_new_passes(new, earlier):
    assert closeness(new, [earlier]).score < LIMIT


def test_the_nearest_sentence_and_the_shared_words_are_given():
    text = "Two men ride bikes"
    close = closeness(text, ["a dog", "the man is riding"])
    assert close.nearest == "the man is riding"
    assert [text[start:end] for start, end in close.shared] == ["men", "ride"]
    assert [close.nearest[start:end] for start, end in close.shared_in_nearest] == ["man", "riding"]
