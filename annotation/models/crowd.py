"""What running a paid crowd keeps track of."""

from decimal import Decimal

from django.db import models

from annotation.models.images import Image, Sentence
from annotation.money import MoneyField
from annotation.trust import NEWCOMER, Record
from workspace.models.projects import Member, Project

# The kinds of task that can have a rate, and their titles.
PAID_KINDS = {"describe": "Describe an image", "ground": "Draw boxes"}


class Crowd(models.Model):
    """A project's terms for its workers. It exists when `Project.runs_crowd` is set."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="crowd")
    # The number of the consent text in force, or 0 for none.
    consent_version = models.PositiveIntegerField(default=0)
    has_qualification = models.BooleanField(default=False)
    pass_mark = models.FloatField(default=0.6)
    gold_share = models.FloatField(default=0.05)
    currency = models.CharField(max_length=3, default="USD")
    # For each kind of task, a decimal in a string.
    rates = models.JSONField(default=dict)
    minimum_hourly = MoneyField(null=True)
    budget = MoneyField(null=True)
    # The sum of the ledger's earnings. The project's lock guards it.
    spent = MoneyField(default=0)

    def rate(self, kind: str) -> Decimal:
        return Decimal(self.rates.get(kind, 0))


class Worker(models.Model):
    """How a member in the worker role stands with the project. The member's lock guards it."""

    class Stop(models.TextChoices):
        PAUSED = "paused"
        SCREENED = "screened", "Did not qualify"
        DECLINED = "declined", "Did not consent"

    member = models.OneToOneField(Member, models.CASCADE, related_name="worker")
    stop = models.CharField(max_length=10, choices=Stop, blank=True)
    explanation = models.TextField(blank=True)  # Of a pause, for the worker.
    consent_version = models.PositiveIntegerField(default=0)
    qualified = models.BooleanField(default=False)
    earned = MoneyField(default=0)
    tasks = models.PositiveIntegerField(default=0)
    # For someone sent by a marketplace: the count of tasks at which their visit is over.
    quota = models.PositiveIntegerField(null=True)
    groundings = models.PositiveIntegerField(default=0)
    # The count of groundings at which the next gold task is due.
    next_check = models.PositiveIntegerField(default=0)
    checks = models.PositiveIntegerField(default=NEWCOMER.checks)
    reliability = models.FloatField(default=NEWCOMER.reliability)
    suspicion = models.FloatField(default=NEWCOMER.suspicion)

    @property
    def record(self) -> Record:
        return Record(self.checks, self.reliability, self.suspicion)


class Gold(models.Model):
    """Makes a sentence's graph the known answer to a task. Deleting the row retires it."""

    class Use(models.TextChoices):
        CHECK = "check", "Mixed in"
        # Its suggestion passes as it is, so it goes out only when the others have been seen.
        EASY = "easy", "Too easy"
        # Proven workers fail it more often than not, so it no longer goes out.
        DISPUTED = "disputed", "Disputed"
        QUALIFY = "qualify", "Qualification"

    project = models.ForeignKey(Project, models.CASCADE, related_name="gold", db_index=False)
    image = models.ForeignKey(Image, models.CASCADE, related_name="gold")
    sentence = models.OneToOneField(Sentence, models.CASCADE, related_name="gold")
    use = models.CharField(max_length=10, choices=Use, default=Use.CHECK)
    # Its place in an order that has nothing to do with the order of import.
    shuffle = models.BigIntegerField()
    explanation = models.TextField(blank=True)  # Shown after a qualification task.
    # Failures less passes, among proven workers.
    objections = models.IntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["project", "use", "shuffle"])]


class ConsentText(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="consent_texts", db_index=False)
    version = models.PositiveIntegerField()
    text = models.TextField()
    written_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "version"], name="one_text_per_version")]


class Consent(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, related_name="consents")
    text = models.ForeignKey(ConsentText, models.CASCADE, related_name="consents")
    given_at = models.DateTimeField(auto_now_add=True)


class AuditEntry(models.Model):
    """A decision about work, a worker or money. People are named by reference, so that they can be erased."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="audit_log")
    actor = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")  # None if automatic.
    action = models.CharField(max_length=30)
    worker = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="decisions")
    subject = models.TextField(blank=True)
    # The reason, which the worker can read.
    note = models.TextField(blank=True)
    at = models.DateTimeField(auto_now_add=True)
