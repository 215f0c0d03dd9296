"""A photo's regions in storage, filed by its content hash."""

import numpy as np
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from vision import VERSION
from vision.regions import RECORD, Photos
from workspace.models.projects import Project


def regions_key(project: Project, digest: str) -> str:
    return project.file_key(f"regions/{VERSION}/{digest[:2]}/{digest}")


def save_regions(project: Project, digest: str, photo: Photos) -> None:
    default_storage.save(regions_key(project, digest), ContentFile(photo.tobytes()))


def is_indexed(project: Project, digest: str) -> bool:
    return default_storage.exists(regions_key(project, digest))


def load_regions(project: Project, digest: str) -> Photos | None:
    """An array of one photo, or None if it has not been indexed."""
    try:
        with default_storage.open(regions_key(project, digest)) as file:
            return np.frombuffer(file.read(), RECORD, count=1)
    except FileNotFoundError:
        return None
