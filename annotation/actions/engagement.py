"""Taking a worker's turn, and paying for what they finish."""

from datetime import datetime
from decimal import Decimal

from django.utils import timezone

from annotation.actions.terms import start_crowd
from annotation.admission import Engagement, engagement_of
from annotation.models.crowd import Crowd
from annotation.money import to_units
from workspace import sql
from workspace.actions.projects import next_revision
from workspace.models.projects import Member


def mark_active(member: Member) -> datetime:
    """Note the time. This also locks the member's row, so one worker's requests take turns."""
    now = timezone.now()
    sql.update(member, seen_at=now)
    return now


def engage(member: Member, crowd: Crowd | None = None) -> Engagement | None:
    """The engagement of a member whose row is locked, ready to be changed."""
    engagement = engagement_of(member, crowd)
    if engagement and engagement.worker.pk is None:
        sql.insert(engagement.worker)
    return engagement


def lock_worker(member: Member) -> Engagement:
    """Start a change to a worker that is not one of their own tasks. It locks the project, then the member."""
    next_revision(member.project)
    crowd = start_crowd(member.project)
    Member.objects.select_for_update(no_key=True).get(pk=member.pk)
    engagement = engage(member, crowd)
    assert engagement
    return engagement


def enter(member: Member, kind: str, reference: str, amount: Decimal, active_seconds: float = 0) -> bool:
    """Add to the ledger. False if the entry is there already."""
    added = sql.rows(
        """INSERT INTO annotation_entry (project_id, member_id, kind, reference, amount, active_seconds, at)
        VALUES (%s, %s, %s, %s, %s, %s, %s) ON CONFLICT DO NOTHING RETURNING id""",
        *(member.project_id, member.pk, kind, reference, to_units(amount), active_seconds, timezone.now()),
    )
    return bool(added)


def credit(
    engagement: Engagement,
    kind: str,
    reference: str,
    amount: Decimal,
    active_seconds: float = 0,
    tasks: int = 1,
) -> None:
    """Record an earning, once. The project and the member must be locked."""
    member, crowd, worker = engagement
    if enter(member, kind, reference, amount, active_seconds):
        sql.update(worker, earned=worker.earned + amount, tasks=worker.tasks + tasks)
        if amount:
            sql.update(crowd, spent=crowd.spent + amount)
