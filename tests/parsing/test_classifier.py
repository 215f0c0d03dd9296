from itertools import product

import numpy as np
import pytest

import parsing
from parsing.baselines import NearestNeighbour, ObjectOnly
from parsing.classifier.alignment import align
from parsing.classifier.features import Candidates
from parsing.classifier.maxent import Maxent
from parsing.classifier.parser import ClassifierParser
from parsing.classifier.training import train
from parsing.evaluation import evaluate
from parsing.examples import Example, read_examples
from parsing.retraining import GENERAL_SET
from parsing.semantic import semantic_graphs
from scenegraph.errors import InputError
from scenegraph.labels import canonical
from scenegraph.triples import from_triples, to_triples


def aligned(text, triples):
    found = align(Candidates(semantic_graphs([text])[0]), from_triples(triples))
    return found and {(first.text, label, second.text) for (first, second), label in found.links.items()}


@pytest.mark.parametrize(
    ("text", "triples", "expected"),
    [
        ("dogs on a sofa", "( dog , on , sofa )", ("dogs", "on", "sofa")),
        ("a girafe by a tree", "( giraffe , by , tree )", ("girafe", "by", "tree")),
        ("a kitten on a roof", "( cat , on , roof )", ("kitten", "on", "roof")),
        ("a tall man", "( man , is , tall )", ("man", "IS", "tall")),
    ],
)
def test_labels_align_by_lemma_then_spelling_then_meaning(text, triples, expected):
    assert aligned(text, triples) == {expected}


def test_an_example_with_an_object_from_outside_the_sentence_is_discarded():
    assert aligned("a tall man", "( man , hold , saxophone )") is None


def test_training_learns_the_habits_of_its_data_and_applies_them_to_new_words(tmp_path):
    examples = [
        Example(f"a {colour} {thing} beneath a {place}", from_triples(f"( {place} , over , {thing} )"))
        for colour, thing, place in product(
            ["red", "blue"], ["ball", "cup", "shoe", "box"], ["bed", "desk", "car"]
        )
    ]
    train(examples, lambda done, total: None).save(tmp_path)
    [graph] = parsing.load("classifier", tmp_path).parse(["a red spoon beneath a table"])
    assert to_triples(graph) == "( table , over , spoon )"


def test_training_on_too_little_is_refused():
    with pytest.raises(InputError, match="at least 20 sentences"):
        train([Example("a cat on a mat", from_triples("( cat , on , mat )"))], lambda done, total: None)


@pytest.mark.parametrize("labels", ["aabb", "abcc"])
def test_saved_weights_give_the_probabilities_of_scikit_learn(tmp_path, labels):
    from sklearn.linear_model import LogisticRegression

    rows, inputs = [["x"], ["x", "y"], ["y"], ["y"]] * 9, [[1, 0], [1, 1], [0, 1], [0, 1]] * 9
    Maxent.fit(rows, list(labels * 9)).save(tmp_path / "model.npz")
    expected = LogisticRegression().fit(inputs, list(labels * 9)).predict_proba(inputs)
    assert np.allclose(Maxent.load(tmp_path / "model.npz").probabilities(rows), expected, atol=0.02)


@pytest.mark.parametrize(
    ("text", "triples"),
    [
        ("a boy wearing a t-shirt with a plane on it", "( boy , wear , t-shirt ) , ( plane , on , t-shirt )"),
        ("Both of the men are riding their horses", "( men , ride , horses ) , ( men , is , 2 )"),
        ("several shirts look dirty", "( shirts , is , dirty )"),
        ("a walrus balancing a trombone", "( walrus , balance , trombone )"),
        ("the dog isn't on the sofa", "( dog ) , ( sofa )"),
    ],
)
def test_the_shipped_classifier_reads(text, triples):
    assert to_triples(parsing.load("classifier").parse([text])[0]) == triples


@pytest.mark.parametrize("name", ["rule", "classifier"])
def test_parsers_get_most_of_the_general_set_right(name):
    examples = read_examples(GENERAL_SET)
    graphs = parsing.load(name).parse([example.text for example in examples])
    assert evaluate(graphs, examples, canonical)["all"].spice > 88


def test_the_nearest_neighbour_answers_with_a_training_graph():
    examples = read_examples(GENERAL_SET)
    [graph] = NearestNeighbour(examples).parse(["the squirrel is eating a nut"])
    assert to_triples(graph) == "( squirrel , eat , nut )"


def test_the_object_only_baseline_states_no_facts():
    [graph] = ObjectOnly(ClassifierParser.load()).parse(["two tall men riding a horse"])
    assert to_triples(graph) == "( men ) , ( horse )"
