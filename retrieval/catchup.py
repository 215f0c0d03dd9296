"""Keeping this machine's copy of a project's index in step with the database.

The copy is a cache, and may be deleted at any time. A search that finds it a little behind brings it up
to date first. If it is far behind, a thread does that while searches answer from what is there.
"""

import logging
import shutil
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from pathlib import Path

import numpy as np
from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

import vision
from annotation.queries.graphs import Change, changed_since
from retrieval.graphs import Part
from retrieval.photos import PhotoIndex
from retrieval.segments import Segment, Span, open_segment, spans_in, write_segment
from scenegraph.progress import Progress, silent
from vision.regions import RECORD, Photos
from vision.store import load_regions
from workspace.models.projects import Project

FORMAT = 1  # Raise it when the files, or what goes into them, change.
WITHIN_A_REQUEST = 300  # Images.
PATIENCE_SECONDS = 2.0
MOST_SEGMENTS = 8
# The photo file only grows, by a row for each photo in the order of their revisions.
_PHOTO_ROW = np.dtype([("regions", RECORD), ("image", "<i8"), ("revision", "<i8")])

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Snapshot:
    revision: int
    segments: list[Segment]
    parts: list[Part]
    photos: PhotoIndex
    complete: bool  # Whether it had reached the project's revision.


class LocalIndex:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.photo_file = folder / f"{vision.VERSION}.photos"
        self.snapshot: Snapshot | None = None
        self.refreshing = threading.Lock()
        self.builder: threading.Thread | None = None

    def current(self, project: Project) -> Snapshot:
        """For requests, which must not wait long."""
        if (snapshot := self.snapshot) and snapshot.complete and snapshot.revision >= project.revision:
            return snapshot
        with self.refreshing:
            snapshot = self._refresh(project, WITHIN_A_REQUEST, silent)
            is_due = not snapshot.complete or len(snapshot.segments) > MOST_SEGMENTS
            if not is_due or (self.builder and self.builder.is_alive()):
                return snapshot
            builder = self.builder = threading.Thread(target=self._build, args=[project], daemon=True)
            builder.start()
        if not snapshot.complete:
            builder.join(PATIENCE_SECONDS)
        return self.snapshot or snapshot

    def finished(self, project: Project, progress: Progress) -> Snapshot:
        """Catch up, however long it takes."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / "building.lock"):
            return self._refresh(project, inf, progress)

    def _build(self, project: Project) -> None:
        try:
            self.finished(project, silent)
        except Exception:
            log.exception("The search index of %s could not be built", project.slug)
        finally:
            connection.close()

    def _refresh(self, project: Project, most: float, progress: Progress) -> Snapshot:
        self.folder.mkdir(parents=True, exist_ok=True)
        segments = self._segments()
        revision = Project.objects.filter(pk=project.pk).values_list("revision", flat=True).first() or 0
        if segments and segments[-1].span.until > revision:  # The database was restored from a backup.
            self.discard()
            return self._refresh(project, most, progress)
        if work := _next_segment(project, segments, revision, most):
            span, size = work
            write_segment(self.folder, span, _reported(changed_since(project, span.after), size, progress))
        has_photos = self._append_photos(project, most, progress)
        segments = self._segments()
        reached = segments[-1].span.until if segments else -1
        self.snapshot = _snapshot(reached, segments, self._photo_rows(), has_photos and reached >= revision)
        return self.snapshot

    def discard(self) -> None:
        for path in (*self.folder.glob("*.graphs"), *self.folder.glob("*.photos")):
            path.unlink(missing_ok=True)
        self.snapshot = None

    def _segments(self) -> list[Segment]:
        known = {segment.span: segment for segment in self.snapshot.segments} if self.snapshot else {}
        with FileLock(self.folder / "segments.lock"):
            chain, outdated = spans_in(self.folder)
            for span in outdated:
                with suppress(OSError):  # Windows keeps a file that is mapped.
                    (self.folder / span.file_name).unlink()
            return [known.get(span) or open_segment(self.folder, span) for span in chain]

    def _photo_rows(self) -> Photos:
        try:
            status = self.photo_file.stat()
        except FileNotFoundError:
            return _mapped(self.photo_file, 0, 0)
        return _mapped(self.photo_file, status.st_size // _PHOTO_ROW.itemsize, status.st_ino)

    def _append_photos(self, project: Project, most: float, progress: Progress) -> bool:
        """Whether the file now has them all."""
        try:
            with FileLock(self.folder / "photos.lock", timeout=-1 if most == inf else 0.2):
                rows = self._photo_rows()
                last = int(rows["revision"][-1]) if len(rows) else -1
                new = project.indexed_photos.filter(version=vision.VERSION, revision__gt=last)
                if not 0 < (count := new.count()) <= most:
                    return not count
                with self.photo_file.open("ab") as file:
                    file.truncate(rows.nbytes)  # A crash may have left part of a row.
                    listed = new.order_by("revision").values_list("image", "image__digest", "revision")
                    for done, (image, digest, revision) in enumerate(listed, 1):
                        progress("Copying regions", done, count)
                        if (photo := load_regions(project, digest)) is not None:
                            file.write(np.array([(photo[0], image, revision)], _PHOTO_ROW).tobytes())
        except Timeout:
            return False
        return True


@lru_cache(maxsize=8)
def _mapped(path: Path, count: int, inode: int) -> Photos:
    """Kept while the file is the same, since a new mapping must fault all its pages in again."""
    return np.asarray(np.memmap(path, _PHOTO_ROW, "r", shape=count)) if count else np.empty(0, _PHOTO_ROW)


def _next_segment(
    project: Project, segments: list[Segment], revision: int, most: float
) -> tuple[Span, int] | None:
    """What to build, and about how many images it holds.

    Like a binary counter, it takes in the segments that are not much larger than itself, so that few exist.
    """
    after = segments[-1].span.until if segments else -1
    earlier = list(segments)
    if after < revision:
        size = sum(
            rows.filter(revision__gt=after).count() for rows in (project.images, project.deleted_images)
        )
    elif len(segments) > MOST_SEGMENTS and most == inf:
        size = max(len(segment.changed) for segment in segments[-MOST_SEGMENTS // 2 :])
    else:
        return None
    while earlier and (more := len(earlier[-1].changed)) <= 2 * size + 1 and size + more <= most:
        size, after = size + more, earlier.pop().span.after
    return (Span(after, revision), size) if size <= most else None


def _reported(changes: Iterator[Change], total: int, progress: Progress) -> Iterator[Change]:
    for done, change in enumerate(changes, 1):
        progress("Indexing graphs", done, total)
        yield change


def _snapshot(revision: int, segments: list[Segment], rows: Photos, complete: bool) -> Snapshot:
    parts = []
    later = gone = np.empty(0, np.int64)
    for segment in reversed(segments):
        index = segment.index
        current = ~np.isin(index.document_image, later)
        if current.any():
            parts.append(Part.of(index, current))
        gone = np.append(gone, np.setdiff1d(segment.gone, later))
        later = np.append(later, segment.changed)
    images = rows["image"].copy()
    photos = PhotoIndex(images, rows["regions"], np.flatnonzero(~np.isin(images, gone)))
    return Snapshot(revision, segments, parts, photos, complete)


def index_of(project: Project) -> LocalIndex:
    return _index_in(_folder_of(project))


@lru_cache(maxsize=32)
def _index_in(folder: Path) -> LocalIndex:
    return LocalIndex(folder)


def _folder_of(project: Project) -> Path:
    # The time tells this project from one that had its number in another database.
    name = f"{project.pk}-{project.created_at:%Y%m%d%H%M%S%f}-{FORMAT}"
    return Path(settings.HOME, "cache", "search", name)


def discard_orphans() -> None:
    """Delete the copies that belong to deleted projects, or to earlier formats."""
    folders = set(Path(settings.HOME, "cache", "search").glob("*"))
    for folder in folders - {_folder_of(project) for project in Project.objects.all()}:
        shutil.rmtree(folder, ignore_errors=True)
