"""Detecting regions in a project's photos. Each photo is stored as it is done, so stopping loses nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.core.files.storage import default_storage
from django.db.models import Exists, OuterRef, QuerySet
from PIL import Image as Picture

import vision
from annotation.actions.detections import add_candidates
from annotation.models.images import Image, Standing
from retrieval.models import IndexedPhoto
from scenegraph.progress import Progress
from vision.detection import Detector, batch_size
from vision.regions import Photos
from vision.store import load_regions, regions_key, save_regions
from workspace.actions.jobs import start_job
from workspace.actions.projects import next_revision
from workspace.models.jobs import Job
from workspace.models.people import User
from workspace.models.projects import Project
from workspace.sql import write_transaction

JOB = "index"


def unindexed(project: Project) -> QuerySet[Image]:
    done = IndexedPhoto.objects.filter(image=OuterRef("pk"), version=vision.VERSION)
    return project.images.filter(~Exists(done), standing=Standing.ACCEPTED).exclude(digest="")


def start_indexing(project: Project, by: User | None = None) -> Job:
    vision.require_extra()
    return project.jobs.filter(kind=JOB, state__in=Job.UNFINISHED).first() or start_job(JOB, project, by=by)


def index_new_photos() -> None:
    """Once a project's indexing job has finished, photos that arrive later start it again."""
    for project in Project.objects.filter(jobs__kind=JOB).distinct() if vision.available() else ():
        last = project.jobs.filter(kind=JOB).latest("pk")
        if last.result and unindexed(project).filter(revision__gt=last.result["revision"]).exists():
            start_indexing(project)


@dataclass
class Indexing:
    project: Project
    progress: Progress
    indexed: int = 0
    unreadable: list[str] = field(default_factory=list)

    def run(self) -> None:
        waiting = list(unindexed(self.project).order_by("pk").values_list("pk", flat=True))
        if not waiting:
            return
        vision.require_extra()
        size = batch_size()
        for start in range(0, len(waiting), size):
            images = list(unindexed(self.project).filter(pk__in=waiting[start : start + size]).defer("graph"))
            for image, photo in self._regions(images):
                self.indexed += record_regions(self.project, image, photo)
            add_candidates(self.project, images)
            self.progress("Detecting regions", min(start + size, len(waiting)), len(waiting))

    @property
    def summary(self) -> str:
        done = f"Indexed {self.indexed:,} photo{'s' * (self.indexed != 1)}."
        if self.unreadable:
            return f"{done} Could not read {len(self.unreadable):,}: {', '.join(self.unreadable[:10])}."
        return done if self.indexed else "There are no new photos to index."

    @cached_property
    def detector(self) -> Detector:
        self.progress("Loading the models (a download of 2 GB the first time)")
        return Detector()

    def _regions(self, images: Sequence[Image]) -> Iterator[tuple[Image, Photos]]:
        pictures = {}
        for image in images:
            image.project = self.project
            if (known := _already_detected(image)) is not None:
                yield image, known
                continue
            try:
                with default_storage.open(image.file_key("preview")) as file, Picture.open(file) as picture:
                    pictures[image] = picture.convert("RGB")
            except OSError:
                self.unreadable.append(image.name)
        if pictures:
            photos = self.detector.detect(list(pictures.values()))
            photos["size"] = [(image.width, image.height) for image in pictures]  # Not the preview's.
            yield from ((image, photos[row : row + 1]) for row, image in enumerate(pictures))


def _already_detected(image: Image) -> Photos | None:
    """An interrupted run may have stored it, or another project may hold the same photo."""
    if (stored := load_regions(image.project, image.digest)) is not None:
        return stored
    twins = Image.objects.filter(project__in=Project.objects.all(), digest=image.digest).exclude(digest="")
    twin = twins.filter(indexings__version=vision.VERSION).defer("graph").first()
    return load_regions(twin.project, twin.digest) if twin else None


def record_regions(project: Project, image: Image, photo: Photos) -> bool:
    """False if the image has meanwhile been deleted, or indexed by someone else."""
    save_regions(project, image.digest, photo)
    with write_transaction():
        revision = next_revision(project)
        if is_new := unindexed(project).filter(pk=image.pk).exists():
            IndexedPhoto.objects.create(
                project=project, image=image, version=vision.VERSION, revision=revision
            )
        elif not project.images.filter(pk=image.pk).exists():
            default_storage.delete(regions_key(project, image.digest))
    return is_new
