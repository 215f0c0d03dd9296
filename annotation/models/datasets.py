from django.db import models

from scenegraph.sources import MAX_NAME
from workspace.models.projects import Project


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
