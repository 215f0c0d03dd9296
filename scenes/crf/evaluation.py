"""Cross-validation by group, with each scene's first description as the query."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from parsing.protocol import Parser
from scenegraph.errors import InputError
from scenegraph.progress import Progress, silent
from scenes.clipart.piece import Piece
from scenes.crf.generation import draw_reading
from scenes.crf.layouts import bind
from scenes.crf.model import SceneModel
from scenes.crf.pretraining import pretrain
from scenes.crf.retrieval import Gallery, bag_of_words, rank_of
from scenes.crf.training import from_language
from scenes.language.nouns import CHILDREN
from scenes.language.tuples import Reading
from scenes.stories import Story

FOLDS = 5
# The paper's test set has this many scenes. More are sampled down, for time.
MAX_QUERIES = 1000


class Fold(NamedTuple):
    model: SceneModel
    queries: Sequence[Story]


class Figures(NamedTuple):
    """Of one way to answer a description."""

    rank: float
    precision: float
    recall: float
    pose: float
    expression: float
    offset_error: float  # Pixels.


def cells(figures: Figures) -> dict[str, str]:
    """For a table, by heading."""
    shares = {name.title(): f"{getattr(figures, name):.3f}" for name in Figures._fields[1:-1]}
    return {"Mean rank": f"{figures.rank:.1f}", **shares, "Offset error": f"{figures.offset_error:.0f} px"}


def folds(
    stories: Sequence[Story], parser: Parser, seed: int = 0, progress: Progress = silent
) -> Iterator[Fold]:
    """No sentence or layout of a fold's groups is learned from."""
    groups = sorted({story.group for story in stories if story.pieces})
    if len(groups) < FOLDS:
        raise InputError(f"Cross-validation needs layouts from {FOLDS} classes, and there are {len(groups)}.")
    shuffled = np.random.default_rng(seed).permutation(groups).tolist()
    # If most classes have no layouts, their sentences serve every fold, and are learned from once.
    text_only = [story for story in stories if story.group not in set(groups)]
    language = pretrain(text_only, parser, progress) if len(text_only) > len(stories) / 2 else None
    for fold in range(FOLDS):
        held = set(shuffled[fold::FOLDS])
        training = [story for story in stories if story.group not in held]
        model = from_language(
            language or pretrain(training, parser, progress), training, parser, seed, progress
        )
        yield Fold(
            model, queries_among([story for story in stories if story.group in held], MAX_QUERIES // FOLDS)
        )


def queries_among(stories: Sequence[Story], most: int) -> list[Story]:
    """Those with a layout, evenly thinned."""
    queries = [story for story in stories if story.pieces]
    return queries[:: 1 + max(len(queries) - 1, 0) // most]


def offset_errors(reading: Reading, true: Sequence[Piece], made: Sequence[Piece]) -> list[float]:
    """For each tuple, the error in the offset between its two objects, in the scene or its mirror image."""
    there, here = bind(reading, true), bind(reading, made)
    pairs = {(t.primary, t.secondary) for t in reading.tuples if t.secondary}
    offsets = np.array(
        [
            [(bound[b].x - bound[a].x, bound[b].y - bound[a].y) for bound in (there, here)]
            for a, b in pairs
            if {a, b} <= there.keys() & here.keys()
        ]
    ).reshape(-1, 2, 2)
    both = [np.hypot(*(offsets[:, 0] - offsets[:, 1] * (mirror, 1)).T).tolist() for mirror in (1, -1)]
    return list(min(both, key=sum))


def agreement(true: Sequence[Piece], made: Sequence[Piece]) -> Counter[str]:
    """Poses and expressions are compared for the children who are in both scenes."""
    wanted, drawn = ({piece.object: piece for piece in pieces} for pieces in (true, made))
    counts = Counter(right=len(wanted.keys() & drawn.keys()), true=len(wanted), made=len(drawn))
    for child in wanted.keys() & drawn.keys() & set(CHILDREN):
        counts["children"] += 1
        counts["pose"] += drawn[child].pose == wanted[child].pose
        counts["expression"] += drawn[child].expression == wanted[child].expression
    return counts


def evaluate(
    tested: Sequence[Fold], parser: Parser, seed: int = 0, progress: Progress = silent
) -> dict[str, Figures]:
    """Every query ranks all the folds' scenes. Bag of words and random draw by picking another group's scene."""
    scenes = [story for fold in tested for story in fold.queries]
    gallery, groups = Gallery([story.pieces for story in scenes]), np.array([story.group for story in scenes])
    noise = np.random.default_rng(seed)
    ranks: dict[str, list[float]] = defaultdict(list)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    errors: dict[str, list[float]] = defaultdict(list)
    done = 0
    for model, queries in tested:
        readings = model.read([story.descriptions[0] for story in queries], parser)
        seconds = ["".join(story.descriptions[1:2]) for story in scenes]
        for story, reading, words in zip(
            queries, readings, bag_of_words(readings, model.read(seconds, parser)), strict=True
        ):
            progress("Drawing and ranking", done, len(scenes))
            answers = {
                name: (gallery.scores(model, seen), draw_reading(model, seen, seed + done).pieces)
                for name, seen in (("Full CRF", reading), ("Noun-only CRF", reading.nouns_only()))
            }
            for name, scores in (("Bag of words", words), ("Random", noise.random(len(scenes), np.float32))):
                answers[name] = (
                    scores,
                    list(scenes[np.where(groups == story.group, -1, scores).argmax()].pieces),
                )
            for name, (scores, pieces) in answers.items():
                ranks[name].append(rank_of(scores, done))
                counts[name] += agreement(story.pieces, pieces)
                errors[name] += offset_errors(reading, story.pieces, pieces)
            done += 1
    return {
        name: Figures(
            fmean(ranks[name]),
            count["right"] / max(count["made"], 1),
            count["right"] / count["true"],
            count["pose"] / max(count["children"], 1),
            count["expression"] / max(count["children"], 1),
            fmean(errors[name] or [np.nan]),
        )
        for name, count in counts.items()
    }
