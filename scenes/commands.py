"""`sceneloom train scene --data` and `sceneloom evaluate scene`."""

from argparse import Namespace

import parsing
from scenegraph.errors import InputError
from scenegraph.progress import Progress
from scenegraph.sources import sources_at
from scenes.crf import evaluation, training
from scenes.crf.model import SceneModel
from scenes.stories import read_stories


def train(options: Namespace, progress: Progress) -> None:
    stories = read_stories(sources_at(options.data))
    training.train(stories, parsing.load(), options.seed, progress).save(options.out)


def evaluate(options: Namespace, progress: Progress) -> None:
    """By cross-validation, or with --model on scenes that the model is taken not to have seen."""
    if options.project:
        raise InputError(
            "A project's scene models are compared when they are retrained. Leave out --project."
        )
    stories, parser = read_stories(sources_at(options.data)), parsing.load()
    if options.model:
        queries = evaluation.queries_among(stories, evaluation.MAX_QUERIES)
        folds = [evaluation.Fold(SceneModel.load(options.model), queries)]
    else:
        folds = list(evaluation.folds(stories, parser, options.seed, progress))
    figures = evaluation.evaluate(folds, parser, options.seed, progress)
    rows = {name: evaluation.cells(found) for name, found in figures.items()}
    lines = {f"{sum(len(fold.queries) for fold in folds)} scenes": list(rows["Random"])}
    for name, row in (lines | {name: list(row.values()) for name, row in rows.items()}).items():
        print(f"{name:14}", *(f"{cell:>12}" for cell in row))
