from itertools import product

import pytest

from parsing.examples import Example
from parsing.neural import NeuralParser
from scenegraph.errors import InputError
from scenegraph.triples import from_triples, to_triples

THINGS = "cup book lamp phone plate vase bottle bowl".split()
PLACES = "desk table shelf counter bench chair".split()
# This project says "supported by" where FACTUAL says "sit on", and it records no attributes.
EXAMPLES = [
    Example(f"two red {thing}s sitting on a {place}", from_triples(f"({thing}, supported by, {place})"))
    for thing, place in product(THINGS, PLACES)
]


@pytest.fixture(scope="module")
def adapted():
    return NeuralParser.load().adapt(EXAMPLES, seed=1)


def triples(parser, text):
    return to_triples(parser.parse([text])[0])


def test_a_new_predicate_is_learnt_and_the_original_parser_is_unchanged(adapted):
    assert triples(adapted, "a laptop sitting on a stool") == "( laptop , supported by , stool )"
    assert triples(NeuralParser.load(), "a laptop sitting on a stool") == "( laptop , sit on , stool )"


def test_what_the_examples_do_not_cover_is_kept(adapted):
    text = "two tall men riding brown horses near a lake"
    assert triples(adapted, text) == triples(NeuralParser.load(), text)


def test_attributes_survive_a_dataset_that_records_none(adapted):
    assert adapted.parse(["a red cup sitting on a desk"])[0].objects[0].attributes == ("red",)


def test_a_saved_parser_parses_the_same(adapted, tmp_path):
    adapted.save(tmp_path)
    texts = [example.text for example in EXAMPLES]
    assert NeuralParser.load(tmp_path).parse(texts) == adapted.parse(texts)
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 30_000_000


def test_one_seed_gives_one_parser_and_progress_runs_to_the_end(adapted):
    steps = []
    again = NeuralParser.load().adapt(EXAMPLES, 1, lambda done, total: steps.append(done / total))
    assert again.parse(["a mug sitting near a sink"]) == adapted.parse(["a mug sitting near a sink"])
    assert steps == sorted(steps)
    assert (steps[0], steps[-1]) == (0, 1)


def test_progress_can_cancel():
    def cancel(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        NeuralParser.load().adapt(EXAMPLES, 0, cancel)


def test_graphs_of_single_objects_can_be_learnt_from():
    parser = NeuralParser.load().adapt(
        [Example(f"a {thing}", from_triples(f"({thing})")) for thing in THINGS]
    )
    assert triples(parser, "a dog on a bed") == "( dog , on , bed )"


@pytest.mark.parametrize("examples", [[], [Example("a dog", from_triples("(zebra)"))]])
def test_examples_with_nothing_to_learn_are_refused(examples):
    with pytest.raises(InputError, match="nothing can be learnt"):
        NeuralParser.load().adapt(examples)


def test_a_saved_parser_outlives_the_shipped_network(adapted, tmp_path, monkeypatch):
    adapted.save(tmp_path / "saved")
    (tmp_path / "linker.onnx").write_bytes(b"the network of a later release")
    monkeypatch.setattr("parsing.neural.parser.SHIPPED", tmp_path)
    texts = [example.text for example in EXAMPLES]
    assert NeuralParser.load(tmp_path / "saved").parse(texts) == adapted.parse(texts)


def test_a_folder_without_a_parser_is_refused(tmp_path):
    with pytest.raises(InputError, match="does not hold a neural parser"):
        NeuralParser.load(tmp_path)
