"""Rebuild the shipped parser from FACTUAL. Needs the `ml` extra, and about half an hour of one core."""

import json
import random
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from parsing.examples import Example, hold_out_long, read_examples
from parsing.lexicon import NEGATIONS, PREPOSITIONS
from parsing.neural import encoder, fitting
from parsing.neural.alignment import Alignment, align
from parsing.neural.analysis import DESCRIBED_AS, NO_LINK, OTHER, Analysis, Link
from parsing.neural.composition.composer import compose
from parsing.neural.composition.phrases import Phrases
from parsing.neural.composition.variation import Variations
from parsing.neural.network import VECTOR_WIDTH, Network
from parsing.neural.spelling import learn_spellings
from parsing.neural.vocabulary import VECTOR_SCALE, frequent_features
from parsing.neural.words import words_of
from scenegraph.labels import ARTICLES
from scenegraph.lemmas import can_be

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
EPOCHS = 24
_LONG = 9  # Words. Such sentences are few, so they count one and a half times.
_COMPOSED_SHARE = 0.22
_PATTERN_ROUNDS = 5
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
    return [NO_LINK, DESCRIBED_AS, *(t for t, count in counts.most_common() if count >= needed(t))]


def write_vocabulary(folder: Path, analyses: Sequence[Analysis]) -> None:
    """MiniLM's tokenizer, and its piece vectors on their main axes. None of its layers is used."""
    tokenizer = Tokenizer.from_file(hf_hub_download(PRETRAINED, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(folder / encoder.TOKENIZER), pretty=False)
    vectors = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))["embeddings.word_embeddings.weight"]
    vectors = vectors - vectors.mean(axis=0)
    vectors = vectors @ np.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -VECTOR_WIDTH:]
    vectors /= vectors.std(axis=1, keepdims=True)
    np.save(folder / encoder.VECTORS, np.clip((vectors * VECTOR_SCALE).round(), -127, 127).astype(np.int8))
    features = frequent_features(analysis.words for analysis in analyses)
    (folder / encoder.FEATURES).write_text(json.dumps(features), encoding="utf-8")


def train(
    data: Path, out: Path, seed: int, progress: Callable[[int, int], None], captions: Path | None = None
) -> None:
    """`data` is FACTUAL's folder. The long sentences that `hold_out_long` sets aside are not learnt from."""
    examples, _ = hold_out_long(read_examples(data / "train_with_ids.csv"))
    train_on(examples, out, seed, progress)


def train_on(
    examples: Sequence[Example],
    out: Path,
    seed: int,
    progress: Callable[[int, int], None],
    epochs: int = EPOCHS,
) -> None:
    rng = random.Random(seed)
    torch.manual_seed(seed)
    alignments = [align(words_of(example.text), example.graph) for example in examples]
    real = usable_analyses(alignments)
    long = [analysis for analysis in real if len(analysis.words) >= _LONG]
    phrases = Phrases(real)
    variations = Variations(phrases)

    def draw_epoch(epoch: int) -> list[Analysis]:
        composed = compose(phrases, round(_COMPOSED_SHARE * len(real)), rng)
        return [*real, *long[epoch % 2 :: 2], *composed, *variations.draw(_PATTERN_ROUNDS, rng)]

    out.mkdir(parents=True, exist_ok=True)
    write_vocabulary(out, real)
    (out / encoder.SPELLINGS).write_text(json.dumps(learn_spellings(alignments)), encoding="utf-8")
    vocabulary = encoder.load_vocabulary(out)
    templates = templates_of(draw_epoch(0))
    network = Network(len(vocabulary.features), templates)
    fitting.fit(network, vocabulary, templates, draw_epoch, epochs, rng, progress)
    fitting.export(network, out / encoder.TAGGER, out / encoder.LINKER)
    fitting.output_layers(network, templates, encoder.fingerprint(out)).save(out)
