"""`sceneloom train scene --data` and `sceneloom evaluate scene`."""

from argparse import Namespace

import parsing
from scenegraph.errors import InputError
from scenegraph.progress import Progress
from scenegraph.sources import sources_at
from scenes.crf import evaluation, training
from scenes.crf.model import SceneModel
from scenes.stories import read_stories

_HEADINGS = ("Mean rank", "Precision", "Recall", "Pose", "Expression", "Offset error")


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
    print(
        f"{sum(len(fold.queries) for fold in folds)} scenes".ljust(14), *(f"{name:>12}" for name in _HEADINGS)
    )
    for name, (rank, *shares, error) in figures.items():
        print(f"{name:14} {rank:12.1f}", *(f"{share:12.3f}" for share in shares), f"{error:9.0f} px")
