import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import parsing
from parsing.protocol import MAX_TEXT_LENGTH
from scenegraph.errors import InputError
from scenegraph.triples import to_triples

TEXTS = [
    "a man rides a brown horse",
    "two dogs sleep under a table",
    "the red kite is above them",
    "Jenny is sad. She lost her hat.",
    "",
    "a cat",
]


def parse(text):
    return parsing.load("neural").parse([text])[0]


def test_objects_keep_their_words_spans_and_a_confidence():
    text = "Three MEN are holding red tennis rackets."
    men, rackets = parse(text).objects
    assert (men.name, men.count, text[slice(*men.span)]) == ("men", 3, "MEN")
    assert (rackets.attributes, text[slice(*rackets.span)]) == (("red",), "tennis rackets")
    assert 0.5 < men.confidence <= 1


def test_a_slip_of_the_keyboard_is_corrected_but_a_rare_word_is_not():
    assert to_triples(parse("a parka on a chiar")) == "( parka , on , chair )"


@pytest.mark.parametrize(
    "text", ["", "  \n", "12345", "😀😀", "...", "고양이가 의자에 앉아 있다", "ein Mann reitet einen Esel"]
)
def test_text_that_is_not_english_gives_an_empty_graph(text):
    assert parse(text).objects == ()


def test_a_graph_depends_on_neither_its_batch_nor_its_thread():
    alone = [to_triples(parse(text)) for text in TEXTS]
    with ThreadPoolExecutor(4) as pool:
        for graphs in pool.map(parsing.load("neural").parse, [TEXTS * 30] * 8):
            assert [to_triples(graph) for graph in graphs] == alone * 30


def test_the_longest_allowed_text_is_parsed_and_a_longer_one_refused():
    text = ("a cat on a mat and " * 600)[:MAX_TEXT_LENGTH]
    assert len(parse(text).objects) > 900
    with pytest.raises(InputError, match="limit"):
        parse(text + "s")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(" ".join(TEXTS).split()) | st.text(max_size=6), max_size=25).map(" ".join))
def test_any_text_gives_objects_that_lie_within_it(text):
    for thing in parse(text).objects:
        assert thing.name
        assert 0 <= thing.span[0] < thing.span[1] <= len(text)


def test_parsing_imports_neither_torch_nor_spacy():
    code = (
        "import parsing, sys; parsing.parse('a dog'); print({'torch', 'spacy', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
