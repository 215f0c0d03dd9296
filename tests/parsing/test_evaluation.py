from parsing.evaluation import Scores, evaluate, grounded_view, pronoun_accuracy
from parsing.examples import Example
from scenegraph.labels import canonical
from scenegraph.triples import from_triples, to_triples


def test_scores_are_given_overall_and_by_length():
    examples = [
        Example("a red cup", from_triples("( cup , is , red )")),
        Example("there is a cat that sits on top of the mat", from_triples("( cat , on , mat )")),
    ]
    graphs = [from_triples("( cups , is , red )"), from_triples("( cat )")]
    assert evaluate(graphs, examples, canonical) == {
        "all": Scores(2, 50, 75, 75),
        "1-4 words": Scores(1, 100, 100, 100),
        "10+ words": Scores(1, 0, 50, 50),
    }


def test_attributes_are_judged_only_by_data_that_has_some():
    parsed = from_triples("( men , near , wall ) , ( men , is , 2 ) , ( men , is , standing )")
    bare, described = (Example("", from_triples(text)) for text in ("( wall )", "( wall , is , red )"))
    assert to_triples(grounded_view([bare])(parsed)) == "( man , near , wall )"
    assert (
        to_triples(grounded_view([bare, described])(parsed)) == "( man , near , wall ) , ( man , is , stand )"
    )


def test_a_pronoun_counts_only_where_the_gold_graph_shows_its_referent():
    examples = [
        Example("a bed by a wall with a pillow on it", from_triples("( pillow , on , bed )")),
        Example("a man lifts his hat", from_triples("( man , have , hat )")),
        Example("it is a wall", from_triples("( wall )")),
    ]
    graphs = [from_triples(text) for text in ("( pillow , on , wall )", "( man , have , hat )", "( wall )")]
    assert pronoun_accuracy(graphs, examples) == (1, 2)
