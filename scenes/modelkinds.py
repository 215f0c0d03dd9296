"""Retraining the scene model on a project's scenes."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import parsing
from scenegraph.errors import InputError
from scenegraph.progress import Progress
from scenes.clipart.piece import Piece
from scenes.queries import stories_of
from scenes.stories import Story
from workspace.comparison import MIN_HELD_OUT_GROUPS, Case, hold_out
from workspace.modelkinds import ModelKind, Retraining, Trial, register

if TYPE_CHECKING:
    from scenes.crf.model import SceneModel

MIN_TRAINING = 10
MAX_CASES = 1000


def load(folder: Path | None) -> SceneModel:
    from scenes.crf.model import SceneModel

    return SceneModel.load(folder)


def retrain(task: Retraining) -> Trial:
    """Each version starts from the shipped model, so that no scene is ever counted twice."""
    from scenes.crf import evaluation, training

    stories = stories_of(task.project)
    held = hold_out({story.group for story in stories}, task.seen)
    learned = [story for story in stories if story.group not in held]
    if len(learned) < MIN_TRAINING or len(held) < MIN_HELD_OUT_GROUPS:
        raise InputError(
            f"There is too little data. Retraining needs {MIN_TRAINING} scenes to learn from, and scenes of "
            f"{MIN_HELD_OUT_GROUPS} more stories that the serving model has not learned from, to compare on. The "
            f"project has {len(stories)}: have workers compose some, or import Abstract Scenes."
        )
    candidate = training.retrain(load(None), learned, parsing.load(), task.progress)
    tested = evaluation.queries_among([story for story in stories if story.group in held], MAX_CASES)
    before, after = (
        list(_results(model, tested, task.seed, task.progress)) for model in (task.serving, candidate)
    )
    cases = [
        Case(
            story.group, " ".join(story.descriptions[0].split()), old, new, was, now, _contents(story.pieces)
        )
        for story, (old, was), (new, now) in zip(tested, before, after, strict=True)
    ]
    data: dict[str, int | str] = {
        "Training scenes": len(learned),
        "Descriptions": sum(len(s.descriptions) for s in learned),
    }
    return Trial(candidate.save, {story.group for story in learned}, data, cases)


def _results(
    model: SceneModel, stories: Sequence[Story], seed: int, progress: Progress
) -> Iterator[tuple[float, str]]:
    """Half for finding the true scene among the others, and half for drawing its objects, poses and expressions."""
    import numpy as np

    from scenes.crf.casting import cast
    from scenes.crf.evaluation import agreement
    from scenes.crf.retrieval import Gallery, rank_of

    gallery = Gallery([story.pieces for story in stories])
    for index, reading in enumerate(model.read([story.descriptions[0] for story in stories])):
        progress("Comparing", index, len(stories))
        nodes = cast(model, reading, np.random.default_rng([seed, index])).nodes
        pieces = [piece for node in nodes for piece in node.pieces(node.piece)]
        counts = agreement(stories[index].pieces, pieces)
        right = counts["right"] + counts["pose"] + counts["expression"]
        drawn = right / (max(counts["true"], counts["made"]) + 2 * counts["children"])
        yield (drawn + 1 / rank_of(gallery.scores(model, reading), index)) / 2, _contents(pieces)


def _contents(pieces: Sequence[Piece]) -> str:
    return ", ".join(
        sorted(p.clip.label + (f" ({p.pose}, {p.expression})" if p.pose else "") for p in pieces)
    )


register(ModelKind("scene", "Scene model", "Scene match", load, retrain, from_release=False))
