"""Taking photos into a project."""

import hashlib
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import PurePosixPath

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from annotation.actions.slots import settle_images
from annotation.models.images import Image
from annotation.photos import MAX_BYTES, prepare_photo
from annotation.reports import ImportReport
from scenegraph.errors import InputError
from scenegraph.progress import Progress
from scenegraph.sources import MAX_NAME, READ_ERRORS, Source
from workspace.actions.projects import next_revision
from workspace.models.projects import Project
from workspace.sql import write_transaction

BATCH = 50


def split_for(name: str) -> str:
    """80/10/10 by the name's hash, so an image's split never depends on what else is in the project."""
    bucket = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8]) % 10
    return {8: "val", 9: "test"}.get(bucket, "train")


def add_photos(project: Project, sources: list[Source], report: ImportReport, progress: Progress) -> None:
    """A bad file is reported by name, and the rest go in."""
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for start in range(0, len(sources), BATCH):
            progress("Adding photos", start, len(sources))
            batch = sources[start : start + BATCH]
            stored = list(pool.map(partial(_store, project), batch))
            with write_transaction():
                next_revision(project)
                added = []
                for source, image in zip(batch, stored, strict=True):
                    if isinstance(image, InputError):
                        report.skip(source.name, str(image))
                    elif _register(image, report):
                        added.append(image.pk)
                settle_images(project, added)
    progress("Adding photos", len(sources), len(sources))


def _store(project: Project, source: Source) -> Image | InputError:
    """Write a photo's files, and give its unsaved row."""
    try:
        photo = prepare_photo(_read(source))
    except InputError as error:
        return error
    image = Image(
        project=project,
        name=source.name,
        digest=photo.digest,
        suffix=photo.suffix,
        width=photo.width,
        height=photo.height,
    )
    for key, content in [
        (image.file_key("thumb"), photo.thumb),
        (image.file_key("preview"), photo.preview),
        (image.file_key(), photo.full),
    ]:
        if content and not default_storage.exists(key):
            default_storage.save(key, ContentFile(content))
    return image


def _read(source: Source) -> bytes:
    if source.size > MAX_BYTES:
        raise InputError(f"The file is larger than {MAX_BYTES >> 20} MB, which is the limit.")
    if len(source.name) > MAX_NAME - 10:
        raise InputError(f"Its path is longer than {MAX_NAME - 10} characters.")
    try:
        with source.open() as file:
            return file.read()
    except READ_ERRORS as error:
        raise InputError(f"The file can't be read ({error}).") from None


def _register(image: Image, report: ImportReport) -> bool:
    images = image.project.images
    if twin := images.filter(digest=image.digest).exclude(digest="").first():
        if twin.name == image.name:
            report.add("photos already here")
        else:
            report.skip(image.name, f"It is a duplicate: the same photo as {twin.name}.")
        return False
    if images.filter(name=image.name).exists():
        path = PurePosixPath(image.name)
        numbered = (str(path.with_stem(f"{path.stem} ({number})")) for number in count(2))
        image.name = next(name for name in numbered if not images.filter(name=name).exists())
        report.note(str(path), f"Another photo has this name, so this one is {image.name}.")
    image.split = split_for(image.name)
    image.save()
    report.add("photos")
    return True
