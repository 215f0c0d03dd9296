import secrets

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from workspace.models.people import User


def between(low: float, high: float) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class Projects(models.Manager["Project"]):
    def get_queryset(self) -> models.QuerySet[Project]:
        return super().get_queryset().exclude(slug__startswith=Project.DELETED)


class Project(models.Model):
    # Starts the slug of a project whose deletion is under way.
    DELETED = "~"

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=100)
    instructions = models.TextField(
        blank=True, max_length=20_000, help_text="Shown to workers beside the built-in guidance."
    )
    collecting = models.BooleanField("Give out tasks", default=True)
    sentences_per_image = models.PositiveSmallIntegerField(default=10, validators=between(0, 100))
    sentences_per_worker = models.PositiveSmallIntegerField(
        "Sentences per image from one worker",
        default=3,
        validators=between(1, 100),
        help_text="Owners are exempt.",
    )
    bleu_limit = models.FloatField(
        "Similarity limit",
        default=0.7,
        validators=between(0.1, 1),
        help_text="A sentence is refused when its BLEU score against an earlier one reaches this.",
    )
    redundancy = models.PositiveSmallIntegerField(
        "Groundings per sentence",
        null=True,
        blank=True,
        validators=between(1, 10),
        help_text="Each by a different worker. Blank means one, or up to three when in doubt if there are gold tasks.",
    )
    adaptive = models.BooleanField(
        "Ask for another grounding only when in doubt",
        default=False,
        help_text="The number above is then the most that a sentence gets.",
    )
    lease_minutes = models.PositiveSmallIntegerField(
        "Minutes before an idle task is offered again", default=15, validators=between(1, 1440)
    )
    merge_iou = models.FloatField(
        "Overlap for merging",
        default=0.5,
        validators=between(0.1, 1),
        help_text="Objects of one name are the same when their boxes overlap this much (IoU).",
    )
    suggestions = models.BooleanField("Suggest graphs and boxes", default=True)
    unaided_share = models.FloatField(
        "Share of tasks with no suggestion",
        default=0.1,
        validators=between(0, 1),
        help_text="The parser's accuracy is measured on these.",
    )
    public_search = models.BooleanField(
        "Open search to the public", default=False, help_text="Anyone can then search and see the photos."
    )
    # These two spare a project with no gold, pay or consent the queries for them.
    runs_crowd = models.BooleanField(default=False, editable=False)
    has_gold = models.BooleanField(default=False, editable=False)
    # Counts changes to the project's images, each of which records the number of its last change.
    revision = models.BigIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Projects()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("project", args=[self.slug])

    @property
    def adapts(self) -> bool:
        """Whether a sentence gets another grounding only while its graph is in doubt."""
        return self.adaptive or (self.redundancy is None and self.has_gold)

    @property
    def most_groundings(self) -> int:
        return self.redundancy or (3 if self.adapts else 1)

    def file_key(self, path: str) -> str:
        """Where one of the project's files is kept in storage."""
        return f"projects/{self.pk}/{path}"


class Role(models.TextChoices):
    OWNER = "owner"
    REVIEWER = "reviewer"
    RESEARCHER = "researcher"
    VIEWER = "viewer"
    WORKER = "worker"


def new_pseudonym() -> str:
    return f"w-{secrets.token_hex(5)}"


class Member(models.Model):
    """One person in one project. The row outlives their access, because their work points at it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=12, choices=Role)
    removed = models.BooleanField(default=False)
    pseudonym = models.CharField(max_length=20, default=new_pseudonym)
    joined_at = models.DateTimeField(auto_now_add=True)
    seen_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_membership")]

    def __str__(self) -> str:
        return self.pseudonym if self.user.is_guest else self.user.username


def new_code() -> str:
    return secrets.token_urlsafe(18)


class Invite(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="invites")
    role = models.CharField(max_length=12, choices=Role, default=Role.WORKER)
    code = models.CharField(max_length=32, unique=True, default=new_code)
    expires_at = models.DateTimeField(null=True)
    max_uses = models.PositiveIntegerField(null=True)
    uses = models.PositiveIntegerField(default=0)
    revoked = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.code])

    @property
    def obstacle(self) -> str:
        """Why nobody more can join with this invite, or "" if they can."""
        if self.revoked:
            return "has been withdrawn"
        if self.expires_at and self.expires_at <= timezone.now():
            return "has expired"
        if self.max_uses is not None and self.uses >= self.max_uses:
            return "has been used up"
        return ""
