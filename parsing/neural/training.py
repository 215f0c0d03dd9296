"""Rebuild the shipped parser from FACTUAL. Needs the `ml` extra."""

import json
import random
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from parsing.examples import Example, hold_out_long, read_examples
from parsing.lexicon import NEGATIONS, PREPOSITIONS
from parsing.neural import encoder, fitting
from parsing.neural.alignment import Alignment, align
from parsing.neural.analysis import DESCRIBED_AS, NO_LINK, OTHER, VERB, Analysis, Link
from parsing.neural.composition.composer import compose
from parsing.neural.composition.phrases import Phrases
from parsing.neural.composition.variation import Variations
from parsing.neural.network import VECTOR_WIDTH
from parsing.neural.spelling import learn_spellings
from parsing.neural.vocabulary import VECTOR_SCALE, frequent_features
from parsing.neural.words import words_of
from scenegraph.labels import ARTICLES
from scenegraph.lemmas import can_be
from workspace.hub import download

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
MEMBERS = 2
STEADY_EPOCHS = 12
CLOSING_EPOCHS = 5
_LONG = 9  # Words. Such sentences are few, so they count one and a half times.
_COMPOSED_SHARE = 0.2
_PATTERN_ROUNDS = 4
_MIN_TEMPLATE_COUNT = 3
_MIN_IMPLIED_VERB_COUNT = 20  # A verb that the sentence lacks is a guess, so only common ones are made.


def usable_analyses(alignments: Sequence[Alignment]) -> list[Analysis]:
    """FACTUAL's annotators saw the image, and the parser must not learn to assert what only they could see.
    They also label "each other" in several ways, so the composed sentences teach that alone."""
    return [
        analysis._replace(links=tuple(link for link in analysis.links if _is_stated(analysis, link)))
        for analysis, missing_objects, _ in alignments
        if not missing_objects and "each other" not in " ".join(analysis.words)
    ]


def _is_stated(analysis: Analysis, link: Link) -> bool:
    """ "A dog and a cat" does not say that one is next to the other."""
    if link.template == DESCRIBED_AS:
        return True
    others = {word for word, tag in zip(analysis.words, analysis.tags, strict=True) if tag == OTHER}
    first, last = sorted((link.source, link.target))
    between = {analysis.words[k] for k in range(first, last) if analysis.tags[k] == OTHER}
    return not ("and" in between and others <= ARTICLES | {"and", ","}) and not between & NEGATIONS


def templates_of(analyses: Sequence[Analysis]) -> list[str]:
    def needed(template: str) -> int:
        first = template.split()[0]
        is_implied_verb = first not in PREPOSITIONS | {"close"} and can_be(first, "verb")
        return _MIN_IMPLIED_VERB_COUNT if is_implied_verb else _MIN_TEMPLATE_COUNT

    counts = Counter(link.template for analysis in analyses for link in analysis.links)
    del counts[DESCRIBED_AS]
    frequent = [template for template, count in counts.most_common() if count >= needed(template)]
    plain = [template for word in sorted(PREPOSITIONS) for template in (word, f"{VERB} {word}")]
    return list(dict.fromkeys([NO_LINK, DESCRIBED_AS, *frequent, *plain]))


def write_vocabulary(folder: Path, analyses: Sequence[Analysis]) -> None:
    """MiniLM's tokenizer, and its piece vectors on their main axes. None of its layers is used."""
    tokenizer = Tokenizer.from_file(download(PRETRAINED, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(folder / encoder.TOKENIZER), pretty=False)
    vectors = load_file(download(PRETRAINED, "model.safetensors"))["embeddings.word_embeddings.weight"]
    vectors = vectors - vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -VECTOR_WIDTH:]
    vectors /= vectors.std(axis=1, keepdims=True)
    np.save(folder / encoder.VECTORS, np.clip((vectors * VECTOR_SCALE).round(), -127, 127).astype(np.int8))
    features = frequent_features(analysis.words for analysis in analyses)
    (folder / encoder.FEATURES).write_text(json.dumps(features), encoding="utf-8")


class Curriculum:
    """What each epoch learns from. The patterns come last, while the learning rate falls."""

    def __init__(self, real: Sequence[Analysis]) -> None:
        self._real = real
        self._long = [analysis for analysis in real if len(analysis.words) >= _LONG]
        self._phrases = Phrases(real)
        self._variations = Variations(self._phrases)

    def steady(self, epoch: int, rng: random.Random) -> list[Analysis]:
        composed = compose(self._phrases, round(_COMPOSED_SHARE * len(self._real)), rng)
        return [*self._real, *self._long[epoch % 2 :: 2], *composed]

    def closing(self, epoch: int, rng: random.Random) -> list[Analysis]:
        sources = [*self._variations.patterns * _PATTERN_ROUNDS, *self._long]
        return [*self.steady(epoch, rng), *self._variations.of(sources, rng)]


def train(data: Path, out: Path, seed: int, progress: Callable[[int, int], None]) -> None:
    """`data` is FACTUAL's folder. The long sentences that `hold_out_long` sets aside are not learnt from."""
    examples, _ = hold_out_long(read_examples(data / "train_with_ids.csv"))
    train_on(examples, out, seed, progress)


@fitting.flushing_denormals()
def train_on(
    examples: Sequence[Example],
    out: Path,
    seed: int,
    progress: Callable[[int, int], None],
    steady_epochs: int = STEADY_EPOCHS,
    closing_epochs: int = CLOSING_EPOCHS,
) -> None:
    alignments = [align(words_of(example.text), example.graph) for example in examples]
    real = usable_analyses(alignments)
    out.mkdir(parents=True, exist_ok=True)
    write_vocabulary(out, real)
    (out / encoder.SPELLINGS).write_text(json.dumps(learn_spellings(alignments)), encoding="utf-8")
    vocabulary = encoder.load_vocabulary(out)
    curriculum = Curriculum(real)
    templates = templates_of(curriculum.steady(0, random.Random(seed)))

    epochs = steady_epochs + closing_epochs
    rates = [0, *[1] * steady_epochs, *(left / closing_epochs for left in reversed(range(closing_epochs)))]
    networks = []
    for member in range(MEMBERS):
        learner = fitting.Learner(vocabulary, templates, random.Random(f"{seed} {member}"))
        for epoch in range(epochs):
            progress(member * epochs + epoch, MEMBERS * epochs)
            rng = random.Random(f"{seed} {member} {epoch}")
            draw = curriculum.steady if epoch < steady_epochs else curriculum.closing
            learner.learn(draw(epoch, rng), rates[epoch], rates[epoch + 1], rng)
        networks.append(learner.network)
    fitting.export(networks, templates, out)
    progress(MEMBERS * epochs, MEMBERS * epochs)
