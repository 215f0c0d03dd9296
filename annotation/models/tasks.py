from django.db import models

from annotation.models.images import Image, Sentence
from annotation.money import MoneyField
from workspace.fields import GraphField
from workspace.models.projects import Member, Project


class Kind(models.TextChoices):
    DESCRIBE = "describe"
    GROUND = "ground"


class Purpose(models.TextChoices):
    """Why a task was given. A worker can't tell a check from work."""

    WORK = "work"
    CHECK = "check"
    QUALIFY = "qualify"
    # A reviewer's own graph, which overrules the answers.
    FIX = "fix"


class Assignment(models.Model):
    """One task as given to one worker, and their answer as they sent it."""

    class State(models.TextChoices):
        OPEN = "open"
        # The lease ran out and the slot went to someone else. The worker can still submit.
        LAPSED = "lapsed"
        # Answered, and part of the dataset.
        SUBMITTED = "submitted"
        # Submitted after losing the slot: credited to the worker, and not merged.
        SURPLUS = "surplus"
        SKIPPED = "skipped"
        REPORTED = "reported"
        # Given back untouched, and so free to be offered to the same worker again.
        RETURNED = "returned"
        # An answer to a gold task.
        SCORED = "scored"
        REJECTED = "rejected"
        # Out of the dataset with the rest of the worker's work, until it is restored.
        ASIDE = "aside", "Set aside"

    UNFINISHED = (State.OPEN, State.LAPSED)
    ANSWERED = (State.SUBMITTED, State.SURPLUS, State.SCORED, State.REJECTED, State.ASIDE)
    REVIEWABLE = (State.SUBMITTED, State.ASIDE, State.REJECTED, State.REPORTED)

    project = models.ForeignKey(Project, models.CASCADE, related_name="assignments", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="assignments", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    # A worker keeps the credit for their work when an image is deleted.
    image = models.ForeignKey(Image, models.SET_NULL, null=True, related_name="assignments", db_index=False)
    # The sentence to ground, or the one that the worker wrote.
    sentence = models.ForeignKey(Sentence, models.SET_NULL, null=True, related_name="assignments")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    suggestion = GraphField()
    draft = models.TextField(blank=True)  # The page's own JSON.
    # The answer to a describe task, the reason for a report, or the id of the answer that a fix is of.
    text = models.TextField(blank=True)
    graph = GraphField()
    given_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True)
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.WORK)
    # What it pays: the rate when it was given.
    pay = MoneyField(default=0)
    active_seconds = models.FloatField(null=True)
    refusals = models.PositiveIntegerField(default=0)  # By the BLEU gate.
    flags = models.CharField(max_length=30, blank=True)  # Some of "fast pasted repeated".
    score = models.FloatField(null=True)  # Against gold, from 0 to 1.
    # Its place in the review queue, highest first. None if it is not waiting for a reviewer.
    doubt = models.FloatField(null=True)
    # What a reviewer decided: accepted, fixed or rejected, or for a report upheld or dismissed.
    verdict = models.CharField(max_length=10, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["member", "state", "id"]),
            models.Index(fields=["image", "member"]),
            models.Index(fields=["project", "finished_at"]),
            models.Index(
                fields=["project", "-doubt", "id"],
                condition=models.Q(doubt__isnull=False),
                name="review_queue",
            ),
        ]

    @staticmethod
    def shown_state(state: str) -> str:
        """As the worker is told it. Gold must not give itself away, even afterwards."""
        return Assignment.State.SUBMITTED.value if state == Assignment.State.SCORED else state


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


class Consensus(models.Model):
    """How the answers to a sentence stand. A lone answer that nothing doubts needs no row."""

    class Status(models.TextChoices):
        SETTLED = "settled"
        DOUBTFUL = "doubtful"
        FIXED = "fixed"

    project = models.ForeignKey(Project, models.CASCADE, related_name="consensuses")
    sentence = models.OneToOneField(Sentence, models.CASCADE, related_name="consensus")
    status = models.CharField(max_length=10, choices=Status)
    # The mean over pairs of answers, from 0 to 1. None where there was nothing to compare.
    on_objects = models.FloatField(null=True)
    on_boxes = models.FloatField(null=True)
    on_attributes = models.FloatField(null=True)
    on_relations = models.FloatField(null=True)
