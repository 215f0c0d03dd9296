"""Training, promoting and rolling back a project's models."""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

import msgspec
from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import Max
from django.utils import timezone

from scenegraph.errors import InputError
from scenegraph.progress import Progress
from workspace.comparison import compare
from workspace.modelkinds import ModelKind, Retraining, Trial
from workspace.models.jobs import Job
from workspace.models.projects import Project
from workspace.models.releases import Release
from workspace.models.versions import ModelVersion
from workspace.serving import TRAINED_ON, label_of, load_model, serving_version, trained_on
from workspace.sql import write_transaction


def train_version(
    project: Project,
    kind: ModelKind,
    release: Release | None,
    seed: int,
    progress: Progress,
    job: Job | None = None,
) -> ModelVersion:
    """Train a candidate and score it beside the serving model, which goes on serving."""
    current = serving_version(project, kind.name)
    trial = kind.retrain(
        Retraining(project, release, load_model(kind.name, current), trained_on(current), seed, progress)
    )
    source = (
        {"Release": f"{release.project.slug} {release.number}", "Its SHA-256": release.sha256}
        if release
        else {}
    )
    scores = {
        "held_out": compare(trial.held_out),
        "general": compare(trial.general) if trial.general else None,
    }
    version = ModelVersion(
        project=project,
        kind=kind.name,
        job=job,
        seed=seed,
        data=[*source.items(), *trial.data.items()],
        compared_with=label_of(kind.name, current),
        scores=msgspec.to_builtins(scores),
    )
    progress("Saving")
    _store(version, trial)
    with write_transaction():
        _lock(project)
        versions = project.model_versions.filter(kind=kind.name)
        version.number = (versions.aggregate(last=Max("number"))["last"] or 0) + 1
        version.save()
    return version


def _store(version: ModelVersion, trial: Trial) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "model")
        folder.mkdir()
        trial.save(folder)
        (folder / TRAINED_ON).write_text(json.dumps(sorted(trial.trained_on)))
        with Path(shutil.make_archive(str(folder), "zip", folder)).open("rb") as file:
            version.sha256 = hashlib.file_digest(file, "sha256").hexdigest()
            default_storage.save(version.file_key, File(file))


def _lock(project: Project) -> None:
    """Orders changes to one project's versions."""
    list(Project.objects.select_for_update().filter(pk=project.pk).values("pk"))


def promote(version: ModelVersion) -> None:
    load_model(version.kind, version)  # A version that cannot be loaded must not start serving.
    version.promoted_at = timezone.now()
    version.save(update_fields=["promoted_at"])


def promote_if_clear_win(version: ModelVersion) -> bool:
    """A win counts only over the model that still serves."""
    with write_transaction():
        _lock(version.project)
        current = serving_version(version.project, version.kind)
        if not version.objection and label_of(version.kind, current) == version.compared_with:
            promote(version)
    return version.promoted_at is not None


def roll_back(version: ModelVersion) -> None:
    """Stop serving this version, so that the model before it serves again."""
    with write_transaction():
        _lock(version.project)
        if serving_version(version.project, version.kind) != version:
            raise InputError(f"{version.label} is not serving, so there is nothing to roll back.")
        version.promoted_at = None
        version.save(update_fields=["promoted_at"])
