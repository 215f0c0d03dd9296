"""What workers have earned and are owed."""

from decimal import Decimal

from django.db.models import Count, Sum
from msgspec import Struct

from annotation.models.crowd import PAID_KINDS
from annotation.models.pay import Entry
from workspace.models.projects import Member

_TITLES = {"report": "Reports upheld", Entry.ADJUSTMENT: "Adjustments"}


class Earning(Struct):
    title: str
    count: int
    amount: Decimal


class Statement(Struct):
    earnings: list[Earning]
    earned: Decimal
    # What has gone into bonus files.
    paid_out: Decimal
    owed: Decimal


def statement_of(member: Member) -> Statement:
    sums = member.ledger.values_list("kind").annotate(Count("pk"), Sum("amount")).order_by("kind")
    titles = PAID_KINDS | _TITLES
    earnings = [
        Earning(titles.get(kind, kind), count, amount) for kind, count, amount in sums if kind != Entry.PAYOUT
    ]
    earned = sum((earning.amount for earning in earnings), Decimal(0))
    owed = sum((amount for _, _, amount in sums), Decimal(0))
    return Statement(earnings, earned, earned - owed, owed)
