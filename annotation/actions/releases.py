"""Writing a release: canonical labels, merged graphs, the filter on rare labels, and checksums."""

import hashlib
import io
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO, Annotated
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import msgspec
from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import Max
from msgspec.structs import replace

from annotation.models.images import Standing
from annotation.queries.graphs import canonical_record, raw_records
from scenegraph.assembly import assemble
from scenegraph.errors import InputError
from scenegraph.frequency import LabelCounts, Statistics, without_rare
from scenegraph.progress import Progress
from scenegraph.records import ImageRecord
from workspace.actions.projects import next_revision
from workspace.models.projects import Project
from workspace.models.releases import Release
from workspace.sql import write_transaction


class ReleaseOptions(msgspec.Struct, forbid_unknown_fields=True):
    # The paper's filter uses 30, which would empty a small project.
    min_count: Annotated[int, msgspec.Meta(ge=0, le=10**6)] = 0
    photos: bool = False


class Spooled(msgspec.Struct):
    record: ImageRecord
    photo_key: str | None


def make_release(project: Project, options: ReleaseOptions, progress: Progress) -> Release:
    columns = {"raw": Statistics(), "processed": Statistics(), "filtered": Statistics()}
    photos: dict[str, str] = {}
    with tempfile.TemporaryDirectory() as scratch:
        lines, packed = Path(scratch, "images.jsonl"), Path(scratch, "release.zip")
        with lines.open("wb") as out:
            for record, photo_key in _released_images(project, options, columns, progress):
                if options.photos and photo_key:
                    record = replace(record, file=_photo_path(record.image, photo_key, photos))
                    photos[str(record.file)] = photo_key
                out.write(msgspec.json.encode(record) + b"\n")
        if not columns["raw"].images:
            raise InputError("The project has no images yet, so there is nothing to release.")
        statistics = {name: column.table() for name, column in columns.items()}
        _pack(packed, lines, statistics, photos, progress)
        with packed.open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
            release = Release(
                project=project,
                options=msgspec.to_builtins(options),
                statistics=statistics,
                sha256=sha256,
                size=file.tell(),
            )
            default_storage.save(release.file_key, File(file))
    with write_transaction():
        next_revision(project)
        release.number = (project.releases.aggregate(last=Max("number"))["last"] or 0) + 1
        release.save()
    return release


def _released_images(
    project: Project, options: ReleaseOptions, columns: dict[str, Statistics], progress: Progress
) -> Iterator[tuple[ImageRecord, str | None]]:
    """The filter needs every label's count first, so with it the images wait in a file between two passes."""
    images, overlap = project.images.filter(standing=Standing.ACCEPTED), project.merge_iou
    total, counts, filtering = images.count(), LabelCounts(), options.min_count > 1

    def measured(column: str, collected: ImageRecord) -> ImageRecord:
        record = assemble(collected, overlap)
        columns[column].add(record.graph, [sentence.graph for sentence in record.sentences])
        return record

    if not filtering:
        columns["filtered"] = columns["processed"]
    with tempfile.TemporaryFile() as spool:
        for done, (image, raw) in enumerate(raw_records(project, images), 1):
            progress("Merging graphs", done, total)
            measured("raw", raw)
            collected = canonical_record(project, raw)
            record, photo_key = measured("processed", collected), image.file_key() if image.digest else None
            if filtering:
                counts.add_image(collected, overlap)
                spool.write(msgspec.json.encode(Spooled(collected, photo_key)) + b"\n")
            else:
                yield record, photo_key
        spool.seek(0)
        for done, line in enumerate(spool, 1):
            progress("Dropping rare labels", done, total)
            spooled = msgspec.json.decode(line, type=Spooled)
            if kept := without_rare(spooled.record, counts, options.min_count, overlap):
                yield measured("filtered", kept), spooled.photo_key


def _photo_path(name: str, key: str, taken: dict[str, str]) -> str:
    """The image's own name, with a further suffix if intake changed its format."""
    path, suffix = f"images/{name}", PurePosixPath(key).suffix
    if PurePosixPath(name).suffix.lower().replace("jpeg", "jpg") != suffix:
        path += suffix
    while path in taken:
        path += suffix
    return path


def _pack(path: Path, lines: Path, statistics: object, photos: dict[str, str], progress: Progress) -> None:
    checksums = []
    with ZipFile(path, "w") as archive:

        def add(name: str, content: IO[bytes], compression: int = ZIP_DEFLATED) -> None:
            entry = ZipInfo(name)  # With no date, the same data gives the same bytes.
            entry.compress_type, entry.external_attr = compression, 0o644 << 16
            with content, archive.open(entry, "w", force_zip64=True) as packed:
                checksums.append(f"{hashlib.file_digest(content, 'sha256').hexdigest()}  {name}\n")  # type: ignore[call-overload]
                content.seek(0)
                shutil.copyfileobj(content, packed)

        progress("Packing")
        add("images.jsonl", lines.open("rb"))
        add("statistics.json", io.BytesIO(msgspec.json.format(msgspec.json.encode(statistics))))
        for done, (name, key) in enumerate(photos.items(), 1):
            progress("Packing photos", done, len(photos))
            add(name, default_storage.open(key), ZIP_STORED)
        add("SHA256SUMS", io.BytesIO("".join(checksums).encode()))


def unpack_release(release: Release, folder: Path) -> None:
    with default_storage.open(release.file_key) as file, ZipFile(file) as archive:
        archive.extractall(folder)
