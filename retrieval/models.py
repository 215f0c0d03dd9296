from django.db import models

from annotation.models.images import Image
from workspace.models.projects import Project


class IndexedPhoto(models.Model):
    """Says that a photo's regions are in storage."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="indexed_photos", db_index=False)
    image = models.ForeignKey(Image, models.CASCADE, related_name="indexings", db_index=False)
    version = models.CharField(max_length=40)
    # The project's revision that added this row. No two rows share one.
    revision = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["image", "version"], name="one_indexing_per_version")]
        indexes = [models.Index(fields=["project", "revision"])]
