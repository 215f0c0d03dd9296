from typing import Any

import msgspec
from django.db import models

from annotation.models.images import Image
from scenes.clipart.piece import Piece
from workspace.models.projects import Member, Project


def as_pieces(stored: Any) -> tuple[Piece, ...]:
    return msgspec.convert(stored, tuple[Piece, ...])


class Scene(models.Model):
    """A layout that a project's scene model can learn from."""

    class Origin(models.TextChoices):
        COMPOSED = "composed"
        IMPORTED = "imported"
        GENERATED = "generated"

    project = models.ForeignKey(Project, models.CASCADE, related_name="scenes", db_index=False)
    key = models.CharField(max_length=40)
    # Scenes of one story share a group, and are held out together.
    group = models.CharField(max_length=40)
    origin = models.CharField(max_length=10, choices=Origin)
    pieces = models.JSONField()
    # Those that it came with. What workers write of its image is added when it is read.
    descriptions = models.JSONField()
    image = models.OneToOneField(Image, models.CASCADE, null=True, related_name="scene")
    awaits_image = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_scene_per_key")]


class SceneKind(models.TextChoices):
    COMPOSE = "compose", "Compose a scene"
    COMPARE = "compare", "Compare two scenes"
    RATE = "rate", "Rate a scene"


class Question(models.Model):
    """A story to illustrate, or one with the scenes to judge against it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="scene_questions")
    kind = models.CharField(max_length=10, choices=SceneKind)
    story = models.TextField()
    # What made each scene, which workers are not told, and its pieces. A comparison's first is the full CRF's.
    methods = models.JSONField(default=list)
    scenes = models.JSONField(default=list)


class SceneTask(models.Model):
    """One answer to a question. When a worker lets one go, a new row takes its place."""

    class State(models.TextChoices):
        FREE = "free"
        LEASED = "leased"
        # The lease ran out and the question went to someone else. The worker can still submit.
        LAPSED = "lapsed"
        SKIPPED = "skipped"
        DONE = "done"

    project = models.ForeignKey(Project, models.CASCADE, related_name="scene_tasks", db_index=False)
    question = models.ForeignKey(Question, models.CASCADE, related_name="tasks", db_index=False)
    state = models.CharField(max_length=10, choices=State, default=State.FREE)
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="scene_tasks")
    # Whether the two scenes are shown the other way round.
    swapped = models.BooleanField(default=False)
    given_at = models.DateTimeField(null=True)
    leased_until = models.DateTimeField(null=True)
    # A rating from 1 to 5, or whether the question's first scene is better (1), as good (0) or worse (-1).
    answer = models.SmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "member"], name="one_answer_per_worker")]
        indexes = [models.Index(fields=["project", "state"])]
