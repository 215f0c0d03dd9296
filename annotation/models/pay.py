"""The ledger. A worker is owed the sum of their entries."""

from typing import Any, NoReturn

from django.db import models

from annotation.models.marketplaces import Study
from annotation.money import MoneyField
from workspace.models.projects import Member, Project


class Payout(models.Model):
    """One bonus file. Its amounts are in the ledger, as negative entries."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="payouts")
    # None for the workers who came by no marketplace.
    study = models.ForeignKey(Study, models.CASCADE, null=True, related_name="payouts")
    created_at = models.DateTimeField(auto_now_add=True)
    # Once it is paid, the file can't be had again.
    paid_at = models.DateTimeField(null=True)


def _refuse_change(*_: Any, **__: Any) -> NoReturn:
    raise TypeError("The ledger is only ever added to.")


class Entries(models.QuerySet["Entry"]):
    update = delete = _refuse_change


class Entry(models.Model):
    PAYOUT = "payout"
    ADJUSTMENT = "adjustment"

    project = models.ForeignKey(Project, models.CASCADE, related_name="ledger")
    member = models.ForeignKey(Member, models.CASCADE, related_name="ledger", db_index=False)
    # A kind of task, or one of the two above.
    kind = models.CharField(max_length=20)
    # What it is for. Nothing is entered twice under one reference.
    reference = models.CharField(max_length=64)
    amount = MoneyField()
    active_seconds = models.FloatField(default=0)
    at = models.DateTimeField()

    objects = Entries.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "kind", "reference"], name="entered_once")]

    save = delete = _refuse_change
