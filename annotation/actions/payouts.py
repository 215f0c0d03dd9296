"""Bonus files and adjustments."""

import re
from decimal import ROUND_FLOOR, Decimal

from django.db.models import Sum
from django.utils import timezone

from annotation.actions.engagement import credit, enter, lock_worker
from annotation.actions.terms import checked_amount, log
from annotation.models.marketplaces import Study
from annotation.models.pay import Entry, Payout
from annotation.money import CENT, written
from annotation.queries.earnings import statement_of
from scenegraph.checks import clean_text
from scenegraph.errors import InputError
from workspace import sql
from workspace.actions.projects import next_revision
from workspace.models.projects import Member, Project


def payable(project: Project, study: Study | None) -> dict[int, Decimal]:
    """What each member of a study, or of none, is owed in whole cents. A fraction waits for the next time."""
    balances = (
        project.ledger.filter(member__participant__study=study).values_list("member").annotate(Sum("amount"))
    )
    return {member: owed.quantize(CENT, ROUND_FLOOR) for member, owed in balances if owed >= CENT}


def make_payout(project: Project, study: Study | None, owner: Member) -> Payout:
    """Move all that is owed into a new bonus file, so that no later file can hold it."""
    with sql.write_transaction():
        next_revision(project)
        amounts = payable(project, study)
        if not amounts:
            raise InputError("Nothing is owed: every earning is in a bonus file already.")
        payout = Payout.objects.create(project=project, study=study)
        for member_id, amount in amounts.items():
            enter(Member(pk=member_id, project=project), Entry.PAYOUT, str(payout.pk), -amount)
        log(
            project, owner, "made a bonus file", subject=f"number {payout.pk}, {sum(amounts.values())} in all"
        )
    return payout


def bonus_file(payout: Payout) -> str:
    """`id,amount` lines with no header."""
    if payout.paid_at:
        raise InputError("This file is marked as paid, so it can't be had again.")
    entries = payout.project.ledger.filter(kind=Entry.PAYOUT, reference=str(payout.pk)).order_by("member")
    listed = entries.select_related("member__participant", "member__user")
    return "".join(f"{_payee(entry.member)},{-entry.amount:.2f}\n" for entry in listed)


def _payee(member: Member) -> str:
    """With no marketplace id, the name on the dashboard, unless a spreadsheet could take that for a formula."""
    if participant := getattr(member, "participant", None):
        return str(participant.external_id)
    return str(member) if re.fullmatch(r"\w[\w.@+-]*", str(member)) else member.pseudonym


def mark_paid(payout: Payout, owner: Member) -> None:
    with sql.write_transaction():
        if Payout.objects.filter(pk=payout.pk, paid_at=None).update(paid_at=timezone.now()):
            log(owner.project, owner, "paid a bonus file", subject=f"number {payout.pk}")
    payout.refresh_from_db()


def adjust_pay(member: Member, amount: Decimal, reason: str, reference: str, owner: Member) -> None:
    """Add to a worker's earnings or take from them, with a reason that they see. A reference counts once."""
    if not checked_amount(amount) or not (reason := clean_text(reason)):
        raise InputError("An adjustment needs an amount, and a reason that the worker will see.")
    with sql.write_transaction():
        engagement = lock_worker(member)
        if earlier := member.ledger.filter(kind=Entry.ADJUSTMENT, reference=reference).first():
            if earlier.amount != amount:
                raise InputError(
                    f"This adjustment has been entered already, as {written(earlier.amount)}. Start a new one."
                )
            return
        if statement_of(member).owed + amount < 0:
            raise InputError(
                "That is more than the worker is owed. What is in a bonus file can't be taken back."
            )
        credit(engagement, Entry.ADJUSTMENT, reference, amount, tasks=0)
        log(
            member.project,
            owner,
            "adjusted pay",
            member,
            f"{written(amount)} {engagement.crowd.currency}",
            reason,
        )
