"""What descriptions teach without their layouts.

Two people described each scene. What one of them names or states is a noisy label for the other's words.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import permutations
from math import log
from typing import NamedTuple

import numpy as np

from parsing.protocol import Parser
from scenegraph.lemmas import can_be
from scenegraph.progress import Progress
from scenes.clipart.catalogue import CATALOGUE, EXPRESSIONS, POSES
from scenes.crf.features import Paraphrase, Wording, object_features, story_features
from scenes.crf.loglinear import Features, LogLinear, log_softmax
from scenes.crf.model import Head
from scenes.language.nouns import CHILDREN, Nouns, Use, catalogue_nouns, learn_nouns
from scenes.language.stated import EXPRESSION_WORDS, POSE_WORDS
from scenes.language.tuples import Reading, dictionary_form, read
from scenes.language.vectors import word_vectors
from scenes.language.words import FUNCTION_WORDS, Sentence, learn_vocabulary, sentences_of
from scenes.stories import Story

_BATCH = 500
_PARAPHRASES = 4
_PARAPHRASE_WEIGHT = 0.75
_MIN_RELATION_USES = 4
_COMMON = 15  # A word used this often needs no synonym, and can be one.
_MIN_SIMILARITY = 0.38


class Language(NamedTuple):
    vocabulary: Mapping[str, int]
    nouns: Nouns
    wording: Wording
    priors: Mapping[Head, LogLinear]
    # Each child's features under one writer's words, and then under the other's.
    children: Sequence[Features]


def parse_stories(
    stories: Sequence[Story], vocabulary: Mapping[str, int], parser: Parser, progress: Progress
) -> list[list[list[Sentence]]]:
    """By story, description and sentence."""
    texts = [text for story in stories for text in story.descriptions]
    parsed: list[list[Sentence]] = []
    for start in range(0, len(texts), _BATCH):
        progress("Parsing descriptions", start, len(texts))
        parsed += sentences_of(texts[start : start + _BATCH], vocabulary, parser)
    remaining = iter(parsed)
    return [[next(remaining) for _ in story.descriptions] for story in stories]


def named_objects(readings: Iterable[Reading]) -> set[int]:
    return {t.objects[0] for reading in readings for t in reading.things if t.present and len(t.objects) == 1}


def nouns_of(reading: Reading) -> set[str]:
    """Every noun that is or could become a name of an object."""
    things = [thing for thing in reading.things if thing.present]
    narrowed = [f"{word} {t.noun}" for t in things if len(t.objects) > 1 for word in t.modifiers[-1:]]
    return {*(thing.noun for thing in things), *narrowed, *reading.unknown}


def pretrain(stories: Sequence[Story], parser: Parser, progress: Progress) -> Language:
    vocabulary = learn_vocabulary(text for story in stories for text in story.descriptions)
    parsed = parse_stories(stories, vocabulary, parser, progress)
    progress("Learning nouns")
    nouns = catalogue_nouns()
    scenes = [[read(sentences, nouns) for sentences in story] for story in parsed]
    uses = [Use(nouns_of(one), named_objects([other])) for one, other in _writers(scenes)]
    nouns = nouns.extended(learn_nouns(uses, nouns))
    progress("Learning paraphrases")
    scenes = [[read(sentences, nouns) for sentences in story] for story in parsed]
    wording = Wording(_paraphrases(scenes), _synonyms(scenes, nouns))
    progress("Learning what goes with what")
    views = [
        (child, reading, next((thing for thing in reading.things if thing.objects == (child,)), None))
        for readings in scenes
        for child in named_objects(readings).intersection(CHILDREN)
        if len(readings) > 1
        for reading in readings[:2]
    ]
    children = [object_features(child, thing, reading, wording) for child, reading, thing in views]
    said = [[t.stated for t in reading.tuples if t.primary is thing] for _, reading, thing in views]
    priors: dict[Head, LogLinear] = {
        "occurrence": _occurrence(scenes),
        "pose": _attribute(children, [[s.poses for s in stated] for stated in said], POSES),
        "expression": _attribute(children, [[s.expressions for s in stated] for stated in said], EXPRESSIONS),
    }
    return Language(vocabulary, nouns, wording, priors, children)


def _writers(scenes: Sequence[Sequence[Reading]]) -> Iterator[tuple[Reading, ...]]:
    return (pair for readings in scenes for pair in permutations(readings[:3], 2))


def _occurrence(scenes: Sequence[Sequence[Reading]]) -> LogLinear:
    pairs = list(_writers(scenes))
    targets, counted = np.zeros((2, len(pairs), len(CATALOGUE)), np.float32)
    counted += 1
    for row, (one, other) in enumerate(pairs):
        for thing in other.things:
            counted[row, list(thing.objects)] = len(thing.objects) == 1
        targets[row, list(named_objects([other]))] = 1
        counted[row, list(named_objects([one]))] = 0
    examples = [story_features(one) for one, _ in pairs]
    return LogLinear.of({}, len(CATALOGUE)).fit(examples, targets, 2, counted=counted, min_count=5)


def _attribute(
    children: Sequence[Features], said: Sequence[Sequence[Set[str]]], values: Sequence[str]
) -> LogLinear:
    examples, targets = [], []
    for row, features in enumerate(children):
        if stated := next((allowed for allowed in said[row ^ 1] if len(allowed) <= 2), None):
            examples.append(features)
            targets.append([(value in stated) / len(stated) for value in values])
    return LogLinear.of({}, len(values)).fit(examples, np.array(targets, np.float32), 6, min_count=5)


def co_trained(head: LogLinear, children: Sequence[Features]) -> LogLinear:
    """One round of EM: each description is taught what it and the other writer's suggest together."""
    if not children:
        return head
    alone = log_softmax(np.array([head.logits(features) for features in children]))
    together = alone + alone[np.arange(len(alone)) ^ 1] - np.log(np.exp(alone).mean(axis=0))
    return head.fit(children, np.exp(log_softmax(together)), 3, min_count=5)


def _paraphrases(scenes: Sequence[Sequence[Reading]]) -> dict[str, list[Paraphrase]]:
    """Relations that two writers use of the same two objects, more often than chance would have it."""
    met: dict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for one, other in _writers(scenes):
        theirs = [(t.primary.objects, t.secondary.objects, t.relation) for t in other.tuples if t.secondary]
        for primary, relation, secondary in one.tuples:
            ends = {primary.objects, secondary.objects} if secondary else None
            for first, second, their_relation in theirs:
                if {first, second} == ends:
                    met[relation][their_relation, first != primary.objects] += 1
    overall = sum(met.values(), Counter())
    paraphrases = {}
    for relation, company in met.items():
        total = company.total()
        scores = {
            other: count / total * log(count / total / (overall[other] / overall.total()))
            for other, count in company.items()
            if count > 1 and other != (relation, False)
        }
        best = sorted((other for other in scores if scores[other] > 0), key=scores.__getitem__)[
            -_PARAPHRASES:
        ]
        if best and total >= _MIN_RELATION_USES:
            top = scores[best[-1]]
            paraphrases[relation] = [
                Paraphrase(*other, round(_PARAPHRASE_WEIGHT * scores[other] / top, 2)) for other in best[::-1]
            ]
    return paraphrases


def _synonyms(scenes: Sequence[Sequence[Reading]], nouns: Nouns) -> dict[str, str]:
    """For each verb or adjective that stories hardly use, the nearest common one by word vectors."""
    counts = Counter(w for readings in scenes for r in readings for t in r.tuples for w in t.relation.split())
    declared = POSE_WORDS.keys() | EXPRESSION_WORDS.keys()

    def is_action(word: str) -> bool:
        is_plain = word == dictionary_form(word) and word not in FUNCTION_WORDS and not nouns.find([word])
        return is_plain and (can_be(word, "adj") or can_be(word, "verb"))

    common = sorted(word for word, count in counts.items() if count >= _COMMON and is_action(word))
    unusual = (word for word in word_vectors().words() if counts[word] < _MIN_RELATION_USES)
    rare = [word for word in unusual if is_action(word) and word not in declared]
    if not common:
        return {}
    similarity = word_vectors().similarities(rare, common)
    nearest = zip(rare, similarity.argmax(axis=1), similarity.max(axis=1), strict=True)
    return {word: common[index] for word, index, closeness in nearest if closeness >= _MIN_SIMILARITY}
