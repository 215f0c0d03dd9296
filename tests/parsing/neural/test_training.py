import random
import sys

import pytest

from parsing.examples import read_examples
from parsing.neural import NeuralParser
from parsing.neural.alignment import align
from parsing.neural.analysis import ATTRIBUTE, OBJECT, VERB
from parsing.neural.composition.composer import compose
from parsing.neural.composition.phrases import Phrases
from parsing.neural.composition.variation import PATTERNS, Variations
from parsing.neural.words import words_of

EXAMPLES = read_examples(PATTERNS)
ALIGNMENTS = [align(words_of(example.text), example.graph) for example in EXAMPLES]


def test_every_object_of_every_pattern_is_in_its_sentence():
    assert [alignment.analysis.words for alignment in ALIGNMENTS if alignment.missing_objects] == []


def test_composed_links_join_heads_and_point_at_real_verbs():
    phrases, rng = Phrases(alignment.analysis for alignment in ALIGNMENTS), random.Random(0)
    variations = Variations(phrases)
    for words, tags, links in compose(phrases, 3000, rng) + variations.of(variations.patterns, rng):
        assert len(words) == len(tags)
        for source, target, template, verb in links:
            assert (tags[source], tags[target]) == (OBJECT, ATTRIBUTE if template == "is" else OBJECT)
            assert template.startswith(VERB) == (0 <= verb < len(words))


@pytest.mark.filterwarnings("ignore")
def test_a_rebuilt_parser_loads_and_has_learnt(tmp_path):
    pytest.importorskip("torch")
    from parsing.neural.training import train_on

    train_on(
        EXAMPLES,
        tmp_path / "built",
        seed=0,
        progress=lambda done, total: None,
        steady_epochs=1,
        closing_epochs=1,
    )
    assert sys.float_info.min / 2 > 0, "training left the processor flushing denormals"
    NeuralParser.load(tmp_path / "built").save(tmp_path / "copy")
    (graph,) = NeuralParser.load(tmp_path / "copy").parse(["a man on a horse"])
    assert [thing.name for thing in graph.objects] == ["man", "horse"]
