"""How other apps' kinds of task keep to a project's terms."""

from collections.abc import Iterable

from annotation.actions.engagement import credit, engage, mark_active
from annotation.admission import Barred, engagement_of
from annotation.models.crowd import PAID_KINDS
from workspace.actions.projects import next_revision
from workspace.models.projects import Member

MOST_SECONDS = 3600.0


def register_kind(kind: str, title: str) -> None:
    """Let owners set a rate for it."""
    PAID_KINDS[kind] = title


def may_take(member: Member, kind: str, under_way: Iterable[str] = ()) -> bool:
    """False if the budget is used up, counting the kinds of the app's tasks that are `under_way`.

    Raises `Barred` if the worker may have no task at all.
    """
    engagement = engagement_of(member)
    if engagement is None:
        return True
    engagement.require_admitted()
    if engagement.qualifying:
        raise Barred(member, "qualification")
    return engagement.affords(kind, *under_way)


def credit_task(member: Member, kind: str, reference: str, active_seconds: float = 0) -> None:
    """Pay for a task, once for each reference. Call this first in the transaction that stores the answer."""
    if member.project.runs_crowd:
        next_revision(member.project)
        mark_active(member)
        if engagement := engage(member):
            seconds = min(max(active_seconds, 0), MOST_SECONDS)
            credit(engagement, kind, reference, engagement.crowd.rate(kind), seconds)
