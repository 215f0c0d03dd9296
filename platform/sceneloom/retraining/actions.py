from typing import Annotated

import msgspec

from annotation.actions.releases import ReleaseOptions, make_release
from annotation.models.images import Sentence, Standing
from scenegraph.errors import InputError
from scenegraph.progress import Progress
from workspace.actions.jobs import start_job
from workspace.actions.versions import promote_if_clear_win, train_version
from workspace.modelkinds import ModelKind, kind_named
from workspace.models.jobs import Job
from workspace.models.people import User
from workspace.models.projects import Project
from workspace.models.releases import Release
from workspace.models.versions import ModelVersion, Schedule
from workspace.sql import write_transaction

MAX_SEED = 2**31 - 1
MIN_EVERY, MAX_EVERY = 10, 10**7
Every = Annotated[int, msgspec.Meta(ge=MIN_EVERY, le=MAX_EVERY)]


class Order(msgspec.Struct):
    """What to retrain, and how."""

    kind: str
    release_id: int | None = None  # None makes a release of the project as it is now.
    seed: int = 0
    promote: bool = False  # If it is a clear win.


def numbered_release(project: Project, number: int | None) -> int | None:
    """The id of the project's release with that number."""
    if number is None:
        return None
    if release := project.releases.filter(number=number).first():
        return release.pk
    raise InputError(f"{project.name} has no release {number}.")


def start_retraining(project: Project, order: Order, by: User | None = None) -> Job:
    kind_named(order.kind)
    return start_job("retrain", project, msgspec.to_builtins(order), by)


def retrain(project: Project, order: Order, progress: Progress, job: Job | None = None) -> ModelVersion:
    kind = kind_named(order.kind)
    # A job that was killed after it stored its version runs again.
    version = project.model_versions.filter(job=job).first() if job else None
    if version is None:
        release = _release(project, order, progress) if kind.from_release else None
        version = train_version(project, kind, release, order.seed, progress, job)
    if order.promote:
        progress("Deciding")
        promote_if_clear_win(version)
    return version


def _release(project: Project, order: Order, progress: Progress) -> Release:
    if order.release_id is None:
        return make_release(project, ReleaseOptions(), progress)
    if release := Release.objects.filter(pk=order.release_id).first():
        return release
    raise InputError("That release has been deleted.")


def outcome(version: ModelVersion) -> str:
    """A new version's result, in a few sentences."""
    kind, result = kind_named(version.kind), version.held_out
    verdict = (
        "It now serves."
        if version.promoted_at
        else version.objection or "It is a clear win, ready to promote."
    )
    return (
        f"{version.label} scores {result.candidate:.1f} against {result.serving:.1f} for {version.compared_with} "
        f"({kind.measure}; 95% interval of the gain {result.low:+.1f} to {result.high:+.1f}). {verdict}"
    )


def _graph_count(project: Project) -> int:
    return Sentence.objects.filter(
        image__project=project, standing=Standing.ACCEPTED, graph__isnull=False
    ).count()


def set_schedule(project: Project, kind: ModelKind, every: int | None) -> None:
    """None turns the schedule off. Graphs are counted from when it is turned on."""
    if not kind.from_release:
        raise InputError(f"The {kind.title.lower()} does not learn from graphs, so it has no schedule.")
    if every is None:
        project.schedules.filter(kind=kind.name).delete()
    else:
        created = {"every": every, "graphs": _graph_count(project)}
        project.schedules.update_or_create(kind=kind.name, defaults={"every": every}, create_defaults=created)


def start_due_retraining() -> None:
    for schedule in Schedule.objects.filter(project__in=Project.objects.all()).select_related("project"):
        project = schedule.project
        graphs = _graph_count(project)
        unchanged = Schedule.objects.filter(pk=schedule.pk, graphs=schedule.graphs)
        if graphs < schedule.graphs:  # Some were deleted or rejected.
            unchanged.update(graphs=graphs)
        elif graphs >= schedule.graphs + schedule.every:
            with write_transaction():
                is_busy = project.jobs.filter(kind="retrain", state__in=Job.UNFINISHED).exists()
                if not is_busy and unchanged.update(graphs=graphs):  # Of several workers, one gets the row.
                    start_retraining(project, Order(schedule.kind, promote=True))
