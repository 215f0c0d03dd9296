"""Trained versions of a project's models."""

from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse

from workspace.comparison import Comparison, objection
from workspace.models.jobs import Job
from workspace.models.projects import Project


class ModelVersion(models.Model):
    """A trained model, whose row appears only once its file is whole.

    The version promoted last is the one that serves. With none promoted, the shipped model does.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="model_versions", db_index=False)
    kind = models.CharField(max_length=20)
    number = models.PositiveIntegerField()
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    sha256 = models.CharField(max_length=64)
    seed = models.BigIntegerField()
    data = models.JSONField()  # [label, value] pairs, since PostgreSQL would reorder an object's keys.
    compared_with = models.CharField(max_length=40)  # The label of the model that served at the time.
    scores = models.JSONField()  # {"held_out": a Comparison, "general": a Comparison or null}
    created_at = models.DateTimeField(auto_now_add=True)
    promoted_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "kind", "number"], name="one_version_per_number")
        ]
        ordering = ["-number"]

    def get_absolute_url(self) -> str:
        return reverse("model-version", args=[self.project.slug, self.kind, self.number])

    @property
    def label(self) -> str:
        return version_label(self.kind, self.number)

    @property
    def file_key(self) -> str:
        return self.project.file_key(f"models/{self.sha256}.zip")

    @cached_property
    def held_out(self) -> Comparison:
        return msgspec.convert(self.scores["held_out"], Comparison)

    @cached_property
    def general(self) -> Comparison | None:
        found: Comparison | None = msgspec.convert(self.scores["general"], Comparison | None)
        return found

    @property
    def objection(self) -> str:
        return objection(self.held_out, self.general)


def version_label(kind: str, number: int | None) -> str:
    return f"{kind}-v{number}" if number else f"{kind}-shipped"


class Schedule(models.Model):
    """Retrain a project's model whenever it has gained `every` grounded sentences."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="schedules", db_index=False)
    kind = models.CharField(max_length=20)
    every = models.PositiveIntegerField()
    graphs = models.PositiveIntegerField()  # How many there were at the last run.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "kind"], name="one_schedule_per_kind")]
