"""The model that serves a project. Every call asks the database, so a promotion needs no restart."""

import json
import tempfile
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage

from scenegraph.errors import InputError
from workspace import sql
from workspace.modelkinds import kind_named
from workspace.models.projects import Project
from workspace.models.versions import ModelVersion, version_label

# In a version's file, beside the model's own files.
TRAINED_ON = "trained-on.json"


def serving_version(project: Project, kind: str) -> ModelVersion | None:
    """None stands for the shipped model."""
    promoted = (
        "WHERE project_id = %s AND kind = %s AND promoted_at IS NOT NULL ORDER BY promoted_at DESC LIMIT 1"
    )
    version = sql.first(ModelVersion, promoted, project.pk, kind)
    if version:
        version.project = project
    return version


def serving(project: Project, kind: str) -> tuple[Any, str]:
    """The loaded model and its label."""
    version = serving_version(project, kind)
    return load_model(kind, version), label_of(kind, version)


def label_of(kind: str, version: ModelVersion | None) -> str:
    return version_label(kind, version.number if version else None)


def load_model(kind: str, version: ModelVersion | None) -> Any:
    return _loaded(kind, folder_of(version) if version else None)


@lru_cache(maxsize=16)
def _loaded(kind: str, folder: Path | None) -> Any:
    return kind_named(kind).load(folder)


def trained_on(version: ModelVersion | None) -> frozenset[str]:
    return frozenset(json.loads((folder_of(version) / TRAINED_ON).read_bytes()) if version else ())


def folder_of(version: ModelVersion) -> Path:
    """The version's files on this machine, unpacked from storage on first use."""
    folder = Path(settings.HOME, "cache", "models", version.sha256)
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            unpacked = Path(scratch, "model")
            try:
                with default_storage.open(version.file_key) as file, ZipFile(file) as archive:
                    archive.extractall(unpacked)
            except FileNotFoundError, BadZipFile:
                raise InputError(
                    f"The file of {version.label} is missing or damaged. Use another version."
                ) from None
            with suppress(OSError):  # Another process was quicker.
                unpacked.rename(folder)
    return folder
