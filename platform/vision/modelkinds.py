"""Box geometry as a model that projects retrain."""

from scenegraph.errors import InputError
from vision import geometry_training
from vision.geometry import Geometry, shipped
from workspace.comparison import MIN_HELD_OUT_GROUPS, Case, hold_out
from workspace.modelkinds import ModelKind, Retraining, Trial, register
from workspace.models.projects import Project
from workspace.releases import read_release
from workspace.serving import serving

KIND = "geometry"
_MOST_COMPARED = 2000  # Images.


def serving_geometry(project: Project) -> Geometry:
    model: Geometry = serving(project, KIND)[0]
    return model


def retrain(task: Retraining) -> Trial:
    assert task.release
    graphs, reserved = {}, set()
    for done, record in enumerate(read_release(task.release)):
        task.progress("Reading the release", done)
        if any(
            record.objects[edge.subject].box and record.objects[edge.object].box for edge in record.relations
        ):
            graphs[image := f"{task.release.project_id}/{record.image}"] = record.graph
            if record.split in ("val", "test"):
                reserved.add(image)
    held = hold_out(graphs, task.seen, reserved)
    if len(held) < MIN_HELD_OUT_GROUPS:
        raise InputError(
            f"Comparing geometry takes {MIN_HELD_OUT_GROUPS} images with relations between boxes that the "
            f"serving model has not learnt from. Release {task.release.number} has {len(held)}."
        )
    training = {
        image: graph for image, graph in graphs.items() if image not in held and image not in reserved
    }
    candidate = geometry_training.fit(training.values(), shipped(), task.seed, task.progress)
    cases = []
    for done, image in enumerate(sorted(held)[:_MOST_COMPARED]):
        task.progress("Comparing", done, min(len(held), _MOST_COMPARED))
        before, after = (
            geometry_training.contests(model, graphs[image]) for model in (task.serving, candidate)
        )
        cases += [Case(image, text, old, new) for (text, old), (_, new) in zip(before, after, strict=True)]
    return Trial(candidate.save, training.keys(), {"Training images": len(training)}, cases)


register(
    ModelKind(
        KIND,
        "Box geometry",
        "real layouts ranked above chance ones",
        lambda folder: Geometry.load(folder) if folder else shipped(),
        retrain,
    )
)
