"""Workers who come from Prolific or another marketplace."""

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse

from workspace.models.projects import Member, Project, between, new_code

PROLIFIC = "prolific"


class Study(models.Model):
    """One posting on a marketplace, and the link by which its participants enter."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="studies")
    code = models.CharField(max_length=32, unique=True, default=new_code)
    # An id stands for one person within a marketplace.
    marketplace = models.CharField(max_length=40, default=PROLIFIC)
    id_parameter = models.CharField(max_length=40, default="PROLIFIC_PID")
    tasks = models.PositiveIntegerField(validators=between(1, 10_000))
    completion_code = models.CharField(max_length=100, blank=True)
    screenout_code = models.CharField(max_length=100, blank=True)
    completion_url = models.URLField(max_length=500, blank=True)
    screenout_url = models.URLField(max_length=500, blank=True)
    # These three are Prolific's.
    study_id = models.CharField(max_length=64, blank=True)
    api_token = models.CharField(max_length=200, blank=True)
    signed = models.BooleanField(default=False)
    open = models.BooleanField(default=True)

    def __str__(self) -> str:
        return f"{self.marketplace.title()} {self.study_id or self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("study-entry", args=[self.code])

    def clean(self) -> None:
        self.marketplace = self.marketplace.strip().lower()
        if self.marketplace == PROLIFIC:
            if not (self.study_id and self.completion_code):
                raise ValidationError("A Prolific study needs its study id and its completion code.")
            self.id_parameter = "PROLIFIC_PID"
        elif self.api_token or self.signed:
            raise ValidationError("An API token and signed links are for Prolific only.")
        elif not (self.completion_code or self.completion_url):
            raise ValidationError("Give a completion code or a completion URL.")

    @property
    def query(self) -> str:
        """What follows the link's address. Other marketplaces add the id themselves."""
        names = ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID") if self.marketplace == PROLIFIC else ()
        return "?" * bool(names) + "&".join(f"{name}={{{{%{name}%}}}}" for name in names)


class Participant(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="participants", db_index=False)
    member = models.OneToOneField(Member, models.CASCADE, related_name="participant")
    marketplace = models.CharField(max_length=40)
    external_id = models.CharField(max_length=100)
    # Whether the marketplace has vouched for them.
    verified = models.BooleanField(default=False)
    # Their latest study, through which their bonus is paid.
    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "marketplace", "external_id"], name="one_worker_per_id"
            )
        ]


class Visit(models.Model):
    """One submission to a study."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="visits")
    study = models.ForeignKey(Study, models.CASCADE, related_name="visits")
    session_id = models.CharField(max_length=100, blank=True)
    started_at = models.DateTimeField(auto_now_add=True)
    # As of when they last turned to another visit. The one under way is counted by `Worker.quota`.
    tasks_left = models.PositiveIntegerField(null=True)
