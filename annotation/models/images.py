import hashlib
from typing import Literal

from django.db import models
from django.urls import reverse

from scenegraph.records import Split
from scenegraph.sources import MAX_NAME
from workspace.fields import GraphField
from workspace.models.projects import Member, Project

# The photo as released, one that is quick to load and draw, and a thumbnail.
Size = Literal["full", "preview", "thumb"]
PREVIEW_SIDE = 2048


class Standing(models.TextChoices):
    """Only what is accepted goes out as tasks, and into releases and search."""

    ACCEPTED = "accepted"
    REPORTED = "reported"
    REJECTED = "rejected"


class Image(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="images")
    name = models.CharField(max_length=MAX_NAME)
    # The SHA-256 of the stored photo and its file suffix, or "" for labels whose photo has not come yet.
    digest = models.CharField(max_length=64, blank=True)
    suffix = models.CharField(max_length=3, blank=True)
    width = models.PositiveIntegerField(null=True)
    height = models.PositiveIntegerField(null=True)
    # Set while the size is only the scale of boxes that came as fractions, with no photo.
    size_assumed = models.BooleanField(default=False)
    # The EXIF orientation that the photo came with. Other tools' boxes may be for the pixels as they lay.
    orientation = models.PositiveSmallIntegerField(default=1)
    split = models.CharField(max_length=5)
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.ACCEPTED)
    # An imported graph of the whole image, with its labels as they came.
    graph = GraphField()
    # The project's revision when this image, its sentences or their graphs last changed.
    revision = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "name"], name="one_image_per_name"),
            models.UniqueConstraint(
                fields=["project", "digest"], condition=~models.Q(digest=""), name="one_image_per_photo"
            ),
        ]
        indexes = [models.Index(fields=["project", "revision"])]

    def get_absolute_url(self) -> str:
        return reverse("image", args=[self.project.slug, self.pk])

    def file_name(self, size: Size = "full") -> str:
        """A photo that is small enough is its own preview."""
        if size == "full" or (size == "preview" and max(self.width or 0, self.height or 0) <= PREVIEW_SIDE):
            return f"{self.digest}.{self.suffix}"
        return f"{self.digest}-{size}.jpg"

    def file_key(self, size: Size = "full") -> str:
        return photo_key(self.project, self.file_name(size))

    def photo_url(self, size: Size = "full") -> str:
        # Spelled out, because reverse() would cost as much as a query on every task.
        return (
            f"/api/v1/projects/{self.project.slug}/photos/{self.file_name(size)}"
            if self.digest
            else PLACEHOLDER_URL
        )

    @property
    def preview_url(self) -> str:
        return self.photo_url("preview")

    @property
    def thumb_url(self) -> str:
        return self.photo_url("thumb")


PLACEHOLDER_URL = "/static/site/no-photo.svg"


def split_for(name: str) -> Split:
    """80/10/10 by the name's hash, so an image's split never depends on what else is in the project."""
    bucket = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8]) % 10
    return "test" if bucket == 9 else "val" if bucket == 8 else "train"


def photo_key(project: Project, file_name: str) -> str:
    return project.file_key(f"photos/{file_name[:2]}/{file_name}")


class DeletedImage(models.Model):
    """Lets whoever follows a project's revisions see that an image has gone."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="deleted_images")
    image_id = models.BigIntegerField()
    revision = models.BigIntegerField()


class Sentence(models.Model):
    image = models.ForeignKey(Image, models.CASCADE, related_name="sentences")
    text = models.TextField()
    author = models.ForeignKey(
        Member, models.SET_NULL, null=True, related_name="sentences"
    )  # None if imported.
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.ACCEPTED)
    # The grounded graph, with labels as typed: imported, or derived from the answers, which never change.
    graph = GraphField()
    # The box that an imported sentence describes, if its source gave one.
    region = models.JSONField(null=True)
    # What a parser made of the text. Its `models` names the parser's version.
    parse = GraphField()

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(parse=None, graph=None), name="sentences_to_parse")
        ]
