"""Taking back an import that stopped half way.

An import writes in short transactions, so that workers never wait for it. This remembers what they changed.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from annotation.actions.removal import delete_images, delete_photo_files
from annotation.actions.slots import settle_images
from annotation.models.images import Image, Sentence
from scenegraph.boxes import Box
from scenegraph.formats.spool import Spool
from scenegraph.graph import SceneGraph
from workspace.actions.projects import next_revision
from workspace.api import show
from workspace.models.projects import Project
from workspace.sql import write_transaction

BATCH = 500


class ImageState(msgspec.Struct):
    """The columns that an import may change."""

    digest: str
    suffix: str
    width: int | None
    height: int | None
    size_assumed: bool
    orientation: int
    split: str
    graph: SceneGraph | None


class Before(msgspec.Struct):
    image_id: int
    image: ImageState
    changed_sentences: list[tuple[int, SceneGraph | None, Box | None]] = []
    new_sentences: list[int] = []


class Journal:
    def __init__(self, changes: Spool[Before]) -> None:
        self.new_images: set[int] = set()
        self.changes = changes

    def remember(self, before: Before) -> None:
        if before.image_id not in self.new_images:
            self.changes.add(before.image_id, before)


def state_of(image: Image) -> Before:
    return Before(image.pk, show(image, ImageState))


@contextmanager
def undone_on_failure(project: Project) -> Iterator[Journal]:
    with Spool(Before) as changes:
        journal = Journal(changes)
        last_gold = project.gold.order_by("pk").values_list("pk", flat=True).last() or 0
        try:
            yield journal
        except BaseException:
            if Project.objects.filter(pk=project.pk).exists():
                _undo(project, journal)
                project.gold.filter(pk__gt=last_gold).delete()
            raise


def _undo(project: Project, journal: Journal) -> None:
    ids = sorted(journal.new_images)
    for start in range(0, len(ids), BATCH):
        delete_images(project, project.images.filter(pk__in=ids[start : start + BATCH]))
    for steps in journal.changes.groups():
        first = steps[0]
        images = project.images.filter(pk=first.image_id)
        attached = [] if first.image.digest else list(images.exclude(digest=""))
        with write_transaction():
            next_revision(project)
            images.update(**msgspec.structs.asdict(first.image))
            for before in reversed(steps):
                Sentence.objects.filter(
                    pk__in=before.new_sentences, image=first.image_id, author=None
                ).delete()
                for pk, graph, region in before.changed_sentences:
                    Sentence.objects.filter(pk=pk).update(graph=graph, region=region)
            settle_images(project, [first.image_id])
        delete_photo_files(attached)
