"""The parser as a model that projects retrain."""

from pathlib import Path

import parsing
from parsing import retraining
from parsing.evaluation import grounded_view
from parsing.examples import examples_of
from parsing.protocol import MAX_TEXT_LENGTH, Parser
from parsing.serving import KIND
from scenegraph.errors import InputError
from workspace.comparison import MIN_HELD_OUT_GROUPS, hold_out
from workspace.modelkinds import ModelKind, Retraining, Trial, register
from workspace.releases import read_release

MIN_TRAINING = 30
MIN_HELD_OUT = 10


def load(folder: Path | None) -> Parser:
    return retraining.RetrainedParser.load(folder) if folder else parsing.load()


def retrain(task: Retraining) -> Trial:
    assert task.release
    examples, reserved = [], set()
    for done, record in enumerate(read_release(task.release)):
        task.progress("Reading the release", done)
        image = f"{task.release.project_id}/{record.image}"
        found = [e._replace(image=image) for e in examples_of([record]) if len(e.text) <= MAX_TEXT_LENGTH]
        examples += found
        if found and record.split in ("val", "test"):
            reserved.add(image)
    held = hold_out({example.image for example in examples}, task.seen, reserved)
    training = [e for e in examples if e.image not in held and e.image not in reserved]
    testing = [e for e in examples if e.image in held]
    if len(training) < MIN_TRAINING or len(testing) < MIN_HELD_OUT or len(held) < MIN_HELD_OUT_GROUPS:
        raise InputError(
            f"There is too little data. Retraining needs {MIN_TRAINING} grounded sentences to learn from, and "
            f"{MIN_HELD_OUT} more, on {MIN_HELD_OUT_GROUPS} images that the serving parser has not learnt from, to "
            f"compare on. Release {task.release.number} has {len(training)} to learn from, and {len(testing)} on "
            f"{len(held)} such images."
        )
    candidate = retraining.adapt(training, task.seed, task.progress)
    images = {example.image for example in training}
    return Trial(
        save=candidate.save,
        trained_on=images,
        data={"Training sentences": len(training), "Training images": len(images)},
        held_out=retraining.cases(task.serving, candidate, testing, grounded_view(examples), task.progress),
        general=retraining.general_cases(task.serving, candidate, task.progress),
    )


register(ModelKind(KIND, "Parser", "SPICE", load, retrain))
