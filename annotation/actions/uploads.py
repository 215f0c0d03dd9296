"""Files that arrive one request at a time, and wait for their import."""

import shutil
import tempfile
from datetime import timedelta
from functools import partial
from typing import IO
from uuid import UUID, uuid5

from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.utils import timezone

from annotation.models.datasets import UploadedFile
from scenegraph.errors import InputError
from scenegraph.sources import MAX_NAME, Source, safe_name
from workspace.models.projects import Project

MAX_UPLOAD_BYTES = 50 * 2**30
KEPT_FOR = timedelta(days=2)


def store_upload(project: Project, upload: UUID, path: str, body: IO[bytes], size: int) -> None:
    name = safe_name(path)
    if not name or len(name) > MAX_NAME:
        raise InputError(f"A file needs a name, of at most {MAX_NAME} characters.")
    if size > MAX_UPLOAD_BYTES:
        raise InputError(
            f"{name} is larger than {MAX_UPLOAD_BYTES >> 30} GB. Use `sceneloom import` on the server."
        )
    with tempfile.TemporaryFile() as file:  # A bucket takes only a file that it can seek in.
        shutil.copyfileobj(body, file, 2**20)
        stored = file.tell()
        if stored < size:
            raise InputError(f"Only part of {name} arrived. Send it again.")
        file.seek(0)
        key = default_storage.save(project.file_key(f"uploads/{uuid5(upload, name)}"), File(file, name))
    UploadedFile.objects.update_or_create(
        project=project, upload=upload, name=name, defaults={"size": stored, "file_key": key}
    )


def uploaded_sources(project: Project, upload: UUID) -> list[Source]:
    files = project.uploaded_files.filter(upload=upload)
    if sources := [
        Source(file.name, file.size, partial(default_storage.open, file.file_key)) for file in files
    ]:
        return sources
    raise InputError("This upload has no files. They may have been imported already.")


def discard_uploads(files: QuerySet[UploadedFile]) -> None:
    keys = list(files.values_list("file_key", flat=True))
    files.delete()
    for key in keys:
        default_storage.delete(key)


def discard_old_uploads() -> None:
    discard_uploads(UploadedFile.objects.filter(created_at__lt=timezone.now() - KEPT_FOR))
