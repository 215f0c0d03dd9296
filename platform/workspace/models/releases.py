from django.db import models
from django.urls import reverse
from django.utils import timezone

from workspace.models.projects import Project


class Release(models.Model):
    """An immutable dataset: one zip file, whose row appears only once the file is whole."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="releases", db_index=False)
    number = models.PositiveIntegerField()
    options = models.JSONField()
    # Table 1 of Schuster et al.: {"raw" | "processed" | "filtered": {row: value}}.
    statistics = models.JSONField()
    # What else the data sheet says, and how the release differs from the one before.
    facts = models.JSONField(default=dict)
    changes = models.JSONField(null=True)
    # Of the data and the settings. It leaves out the number, the date and the changes.
    fingerprint = models.CharField(max_length=64, default="")
    published = models.BooleanField(default=False)  # Anyone can then download it.
    sha256 = models.CharField(max_length=64)
    size = models.BigIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_release_per_number")]
        ordering = ["-number"]

    def get_absolute_url(self) -> str:
        return reverse("release", args=[self.project.slug, self.number])

    @property
    def public_url(self) -> str:
        # Spelled out, because reverse() would load every view, which takes longer than a small export.
        return f"/datasets/{self.project.slug}/{self.number}/"

    @property
    def file_key(self) -> str:
        return self.project.file_key(f"releases/{self.sha256}.zip")

    @property
    def file_name(self) -> str:
        return f"{self.project.slug}-v{self.number}.zip"
