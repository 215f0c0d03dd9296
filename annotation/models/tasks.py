from django.db import models

from annotation.models.images import Image, Sentence
from workspace.fields import GraphField
from workspace.models.projects import Member, Project


class Kind(models.TextChoices):
    DESCRIBE = "describe"
    GROUND = "ground"


class Assignment(models.Model):
    """One task as given to one worker, and their answer as they sent it."""

    class State(models.TextChoices):
        OPEN = "open"
        # The lease ran out and the slot went to someone else. The worker can still submit.
        LAPSED = "lapsed"
        SUBMITTED = "submitted"
        # Submitted after losing the slot: credited to the worker, and not merged.
        SURPLUS = "surplus"
        SKIPPED = "skipped"
        REPORTED = "reported"
        # Given back untouched, and so free to be offered to the same worker again.
        RETURNED = "returned"

    UNFINISHED = (State.OPEN, State.LAPSED)
    ANSWERED = (State.SUBMITTED, State.SURPLUS)

    project = models.ForeignKey(Project, models.CASCADE, related_name="assignments")
    member = models.ForeignKey(Member, models.CASCADE, related_name="assignments", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    # A worker keeps the credit for their work when an image is deleted.
    image = models.ForeignKey(Image, models.SET_NULL, null=True, related_name="assignments", db_index=False)
    # The sentence to ground, or the one that the worker wrote.
    sentence = models.ForeignKey(Sentence, models.SET_NULL, null=True, related_name="assignments")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    suggestion = GraphField()
    draft = models.TextField(blank=True)  # The page's own JSON.
    # The answer to a describe task, or the reason for a report.
    text = models.TextField(blank=True)
    graph = GraphField()
    given_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["member", "state"]), models.Index(fields=["image", "member"])]


class Slot(models.Model):
    """One answer that is still wanted. The row goes when the answer comes, so none can come twice."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="slots", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    image = models.ForeignKey(Image, models.CASCADE, related_name="slots")
    sentence = models.ForeignKey(Sentence, models.CASCADE, null=True, related_name="slots")
    # How many answers to the same task come before this one. The lowest goes out first.
    rank = models.PositiveSmallIntegerField()
    assignment = models.OneToOneField(Assignment, models.SET_NULL, null=True, related_name="slot")
    leased_until = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["project", "kind", "rank", "id"])]
