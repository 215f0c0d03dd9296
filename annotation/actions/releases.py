"""Writing a release: canonical labels, merged graphs, the filter on rare labels, and what describes them."""

import hashlib
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Annotated, Any

import msgspec
from django.core.files import File
from django.core.files.storage import default_storage
from django.db import IntegrityError
from django.utils import timezone
from msgspec.structs import replace

from annotation import datasheet
from annotation.models.images import Standing
from annotation.queries.gold import holds_live_gold
from annotation.queries.graphs import canonical_record, raw_records
from annotation.queries.vocabulary import relabeller
from scenegraph.assembly import assemble
from scenegraph.errors import InputError
from scenegraph.formats.changes import changes_between
from scenegraph.formats.croissant import croissant
from scenegraph.formats.packing import Files, in_memory, on_disk, sha256_of, write_zip
from scenegraph.formats.writing import PHOTO_FOLDER
from scenegraph.frequency import LabelCounts, without_rare
from scenegraph.progress import Progress
from scenegraph.records import ImageRecord
from scenegraph.statistics import Provenance, Statistics
from workspace.models.projects import Project
from workspace.models.releases import Release
from workspace.releases import release_lines
from workspace.sql import write_transaction

# How many of the images that changed are named on a release's page. Its changes.json has them all.
MOST_NAMED = 50


class ReleaseOptions(msgspec.Struct, forbid_unknown_fields=True):
    # The paper's filter uses 30, which would empty a small project.
    min_count: Annotated[int, msgspec.Meta(ge=0, le=10**6)] = 0
    photos: bool = False
    # By default the last release's, and for the first, all rights reserved.
    licence: str | None = None

    def __post_init__(self) -> None:
        if self.licence is not None and self.licence not in datasheet.LICENCES:
            raise InputError(f"“{self.licence}” is not one of the licences: {', '.join(datasheet.LICENCES)}")


class Spooled(msgspec.Struct):
    record: ImageRecord
    photo_key: str | None


def make_release(project: Project, options: ReleaseOptions, progress: Progress) -> Release:
    """If a release has the very same data and settings, that one is returned."""
    last = project.releases.first()
    options = replace(
        options, licence=options.licence or (last.options["licence"] if last else datasheet.RESERVED)
    )
    columns = {"raw": Statistics(), "processed": Statistics(), "filtered": Statistics()}
    provenance = Provenance()
    photos: dict[str, str] = {}
    with tempfile.TemporaryDirectory() as scratch:
        lines = Path(scratch, "images.jsonl")
        with lines.open("wb") as out:
            for record, photo_key in _released_images(project, options, columns, progress):
                if options.photos and photo_key:
                    record = replace(record, file=_photo_path(record.image, photo_key, photos))
                    photos[str(record.file)] = photo_key
                provenance.add(record)
                out.write(msgspec.json.encode(record) + b"\n")
        if not columns["raw"].images:
            raise InputError("The project has no images yet, so there is nothing to release.")
        release = Release(
            project=project,
            options=msgspec.to_builtins(options),
            statistics={name: column.table() for name, column in columns.items()},
            facts=datasheet.gather_facts(project, columns["filtered"], provenance),
        )
        checksum = sha256_of(lines)
        content = [checksum, photos, release.options, release.statistics, release.facts]
        release.fingerprint = hashlib.sha256(msgspec.json.encode(content)).hexdigest()
        while not (made := project.releases.filter(fingerprint=release.fingerprint).first()):
            _store(release, lines, checksum, photos, progress)
    return made


def _store(release: Release, lines: Path, checksum: str, photos: dict[str, str], progress: Progress) -> None:
    """The files say which number they have, so nothing is stored if another release takes it first."""
    last = release.project.releases.first()
    release.number, release.created_at = last.number + 1 if last else 1, timezone.now()
    changes = [("changes.json", in_memory(_compare(release, last, lines)))] if last else []
    files: Files = [
        ("images.jsonl", on_disk(lines)),
        ("README.md", in_memory(datasheet.data_sheet(release))),
        ("croissant.json", in_memory(_indented(croissant(datasheet.about(release), checksum)))),
        ("statistics.json", in_memory(_indented(release.statistics))),
        *changes,
        *((name, partial(default_storage.open, key)) for name, key in photos.items()),
    ]
    packed = lines.with_name("release.zip")
    write_zip(packed, files, progress)
    release.sha256, release.size = sha256_of(packed), packed.stat().st_size
    with packed.open("rb") as file:
        default_storage.save(release.file_key, File(file))
    try:
        with write_transaction():
            release.save()
    except IntegrityError:
        if not release.project.releases.filter(number=release.number).exists():
            raise
        if not release.project.releases.filter(sha256=release.sha256).exists():
            default_storage.delete(release.file_key)


def _compare(release: Release, last: Release, lines: Path) -> bytes:
    totals = {name: count - last.facts["totals"][name] for name, count in release.facts["totals"].items()}
    with lines.open("rb") as after:
        changes = changes_between(last.number, release_lines(last), after, totals)
    images = {"added": changes.added, "removed": changes.removed, "changed": changes.changed}
    release.changes = {
        "since": last.number,
        "totals": [(name, change) for name, change in totals.items() if change],
        "images": [(how, len(names), names[:MOST_NAMED]) for how, names in images.items() if names],
    }
    return _indented(changes)


def _indented(value: Any) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value)) + b"\n"


def _released_images(
    project: Project, options: ReleaseOptions, columns: dict[str, Statistics], progress: Progress
) -> Iterator[tuple[ImageRecord, str | None]]:
    """The filter needs every label's count first, so with it the images wait in a file between two passes."""
    images, overlap = project.images.filter(standing=Standing.ACCEPTED), project.merge_iou
    total, counts, filtering = images.count(), LabelCounts(), options.min_count > 1
    relabel = relabeller(project)
    if not filtering:
        columns["filtered"] = columns["processed"]
    with tempfile.TemporaryFile() as spool:
        for done, (image, raw) in enumerate(raw_records(project, images), 1):
            progress("Merging graphs", done, total)
            collected = canonical_record(raw, relabel)
            record, photo_key = assemble(collected, overlap), image.file_key() if image.digest else None
            columns["raw"].add_raw(raw, record)
            columns["processed"].add(record)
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
                record = assemble(kept, overlap)
                columns["filtered"].add(record)
                yield record, spooled.photo_key


def _photo_path(name: str, key: str, taken: dict[str, str]) -> str:
    """The image's own name, with a further suffix if intake changed its format."""
    path, suffix = PHOTO_FOLDER + name, PurePosixPath(key).suffix
    if PurePosixPath(name).suffix.lower().replace("jpeg", "jpg") != suffix:
        path += suffix
    while path in taken:
        path += suffix
    return path


def publish_release(release: Release, published: bool) -> None:
    """Let anyone download a release with no login, or stop that."""
    if published and holds_live_gold(release):
        raise InputError(
            "This release has the answers to gold tasks that are now in use. Make a new one, or retire the gold."
        )
    release.published = published
    release.save(update_fields=["published"])
