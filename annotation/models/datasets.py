from django.db import models

from scenegraph.sources import MAX_NAME
from workspace.models.projects import Project
from workspace.models.releases import Release


class UploadedFile(models.Model):
    """A file that waits, with the rest of its upload, to be imported."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="uploaded_files", db_index=False)
    upload = models.UUIDField()
    name = models.CharField(max_length=MAX_NAME)
    size = models.BigIntegerField()
    file_key = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "upload", "name"], name="one_file_per_upload_name")
        ]


class LabelKind(models.TextChoices):
    OBJECT = "object"
    ATTRIBUTE = "attribute"
    RELATION = "relation"


class Alias(models.Model):
    """One canonical label is read as another. Graphs keep what was typed, so deleting this undoes the merge."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="aliases", db_index=False)
    kind = models.CharField(max_length=10, choices=LabelKind)
    label = models.TextField()
    target = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "kind", "label"], name="one_alias_per_label")
        ]


class ExportFile(models.Model):
    """A release in another format."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="exports", db_index=False)
    format = models.CharField(max_length=20)
    sha256 = models.CharField(max_length=64)
    size = models.BigIntegerField()
    # How much of each kind of thing the format could not hold.
    left_out = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["release", "format"], name="one_export_per_format")]

    @property
    def file_key(self) -> str:
        return self.release.project.file_key(f"releases/{self.sha256}.zip")

    @property
    def file_name(self) -> str:
        return self.release.file_name.replace(".zip", f"-{self.format}.zip")
