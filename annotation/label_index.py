"""The explorer's index of a project's labels: a SQLite file in the cache, which follows the images' revisions.

It is apart from the database so that keeping it current never makes a worker wait. Any process can rebuild it.
"""

import sqlite3
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.db import connection, models
from filelock import FileLock, Timeout

from annotation.models.images import Image, Standing
from annotation.queries.graphs import canonical_record, raw_records
from annotation.queries.vocabulary import relabeller
from scenegraph.progress import Progress, silent
from scenegraph.records import ImageRecord
from scenegraph.summary import Summary, summarise
from workspace.models.projects import Project

BATCH = 900
# A page takes in this many changed images itself, and leaves any more to a thread.
MOST_WHILE_WAITING = 250
_SCHEMA = """
PRAGMA journal_mode=WAL;
CREATE TABLE IF NOT EXISTS state (revision);
CREATE TABLE IF NOT EXISTS image (id INTEGER PRIMARY KEY, name);
CREATE TABLE IF NOT EXISTS summary (id INTEGER PRIMARY KEY, value);
CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5 (tokens, detail=none, columnsize=0, tokenize=ascii);
CREATE TABLE IF NOT EXISTS label (kind, label, uses, images, PRIMARY KEY (kind, label)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS by_uses ON label (kind, uses DESC);
CREATE TABLE IF NOT EXISTS gain (position INTEGER PRIMARY KEY, images, facts);
"""
read_summary = msgspec.msgpack.Decoder(Summary).decode


class Status(models.TextChoices):
    NO_PHOTO = "no-photo", "No photo yet"
    UNDESCRIBED = "undescribed", "No sentences"
    UNGROUNDED = "ungrounded", "Sentences to ground"
    GROUNDED = "grounded", "All sentences grounded"
    WITHHELD = "withheld", "Reported or rejected"


def token(term: str) -> str:
    """In hexadecimal, any text is one word to the full-text index."""
    return term.encode().hex()


def index_path(project: Project) -> Path:
    return Path(settings.HOME, "cache", "labels", f"{project.pk}-{project.created_at:%Y%m%d%H%M%S%f}.sqlite3")


def delete_index(project: Project) -> None:
    path = index_path(project)
    for file in path.parent.glob(f"{path.name}*"):
        file.unlink(missing_ok=True)


class LabelIndex:
    def __init__(self, project: Project, database: sqlite3.Connection) -> None:
        self.project, self.database = project, database
        self.behind = False

    def rows(self, statement: str, *values: object) -> list[Any]:
        return self.database.execute(statement, values).fetchall()

    def revision(self) -> int:
        """The project's revision that the index has reached."""
        return int(self.rows("SELECT coalesce(max(revision), 0) FROM state")[0][0])

    def catch_up(self, progress: Progress, limit: int | None = None) -> bool:
        """False, with nothing done, if more images than the limit have changed."""
        revision = Project.objects.filter(pk=self.project.pk).values_list("revision", flat=True).first()
        seen = self.revision()
        if revision is None or seen == revision:
            return True
        if seen > revision:  # The database has gone back to a backup.
            seen, gone = -1, [pk for (pk,) in self.rows("SELECT id FROM image")]
        else:
            gone = list(
                self.project.deleted_images.filter(revision__gt=seen).values_list("image_id", flat=True)
            )
        changed = self.project.images.filter(revision__gt=seen).values_list("pk", flat=True)
        ids = sorted({*gone, *(changed if limit is None else changed[: limit + 1])})
        if limit is not None and len(ids) > limit:
            return False
        for start in range(0, len(ids), BATCH):
            progress("Counting labels", start, len(ids))
            with self.database:
                self._replace(ids[start : start + BATCH])
        with self.database:
            self.rows("REPLACE INTO state (rowid, revision) VALUES (1, ?)", revision)
        return True

    def _replace(self, ids: list[int]) -> None:
        tally = Tally()
        among = f"({','.join(map(str, ids))})"
        for (value,) in self.rows(f"SELECT value FROM summary WHERE id IN {among}"):
            tally.add(read_summary(value), -1)
        for table in ("image", "summary", "search"):
            self.rows(f"DELETE FROM {table} WHERE rowid IN {among}")
        relabel = relabeller(self.project)
        for image, raw in raw_records(self.project, Image.objects.filter(pk__in=ids)):
            shown = image.standing == Standing.ACCEPTED
            summary = (
                summarise(canonical_record(raw, relabel), self.project.merge_iou) if shown else Summary()
            )
            tally.add(summary, 1)
            terms = [*summary.uses, f"/{image.split}", *(f"?{status}" for status in _statuses(image, raw))]
            self.rows("INSERT INTO image VALUES (?, ?)", image.pk, image.name.casefold())
            self.rows("INSERT INTO summary VALUES (?, ?)", image.pk, msgspec.msgpack.encode(summary))
            self.rows(
                "INSERT INTO search (rowid, tokens) VALUES (?, ?)", image.pk, " ".join(map(token, terms))
            )
        tally.write(self.database)


def _statuses(image: Image, record: ImageRecord) -> list[Status]:
    if image.standing != Standing.ACCEPTED:
        return [Status.WITHHELD]
    grounded = all(sentence.graph for sentence in record.sentences)
    stage = Status.UNDESCRIBED if not record.sentences else Status.GROUNDED if grounded else Status.UNGROUNDED
    return [stage] if image.digest else [stage, Status.NO_PHOTO]


class Tally:
    """Changes to the project's totals."""

    def __init__(self) -> None:
        self.uses: dict[str, int] = {}
        self.images: Counter[str] = Counter()
        self.described: Counter[int] = Counter()
        self.facts: Counter[int] = Counter()

    def add(self, summary: Summary, sign: int) -> None:
        for term, count in summary.uses.items():
            self.uses[term] = self.uses.get(term, 0) + sign * count
        (self.images.update if sign > 0 else self.images.subtract)(summary.uses.keys())
        for position, gain in enumerate(summary.gains, 1):
            self.described[position] += sign
            self.facts[position] += sign * gain

    def write(self, database: sqlite3.Connection) -> None:
        database.executemany(
            "INSERT INTO label VALUES (?, ?, ?, ?) ON CONFLICT (kind, label) "
            "DO UPDATE SET uses = uses + excluded.uses, images = images + excluded.images",
            [
                (term[0], term[1:], uses, self.images[term])
                for term, uses in self.uses.items()
                if uses or self.images[term]
            ],
        )
        database.execute("DELETE FROM label WHERE kind IN ('o', 'a', 'r') AND uses = 0")
        database.executemany(
            "INSERT INTO gain VALUES (?, ?, ?) ON CONFLICT (position) "
            "DO UPDATE SET images = images + excluded.images, facts = facts + excluded.facts",
            [(position, images, self.facts[position]) for position, images in self.described.items()],
        )


@contextmanager
def _opened(project: Project) -> Iterator[tuple[LabelIndex, FileLock]]:
    """Only whoever holds the lock writes."""
    path = index_path(project)
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=60)) as database:
        database.executescript(_SCHEMA + "PRAGMA synchronous=NORMAL")
        yield LabelIndex(project, database), FileLock(f"{path}.lock")


def update_index(project: Project, progress: Progress) -> None:
    with _opened(project) as (index, lock), lock:
        index.catch_up(progress)


@contextmanager
def current_index(project: Project) -> Iterator[LabelIndex]:
    """The index at once. It is `behind` while a large change is still being counted."""
    with _opened(project) as (index, lock):
        try:
            with lock.acquire(timeout=0.05, poll_interval=0.01):
                index.behind = not index.catch_up(silent, MOST_WHILE_WAITING)
            if index.behind:
                threading.Thread(target=_update_in_thread, args=[project], daemon=True).start()
        except Timeout:
            index.behind = True
        yield index


def _update_in_thread(project: Project) -> None:
    try:
        update_index(project, silent)
    finally:
        connection.close()
