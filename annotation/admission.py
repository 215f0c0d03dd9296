"""Whether a worker may be given a task. Owners and reviewers are not asked, tested or paid."""

from datetime import timedelta
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from annotation.models.crowd import Crowd, Worker
from annotation.money import from_units
from annotation.trust import PROVEN_AT
from workspace import sql
from workspace.models.projects import Member, Role

MESSAGES = {
    "paused": "Your work on this project is paused.",
    "screened": "Thank you for trying the qualification. This project has no further tasks for you.",
    "declined": "You did not consent to take part, so there are no tasks for you.",
    "consent": "Please read the project's consent text before you start.",
    "complete": "You have done all the tasks of this study. Thank you.",
    "qualification": "Please do the qualification tasks first.",
}


class Barred(PermissionDenied):
    """`location` is the page that tells the worker what to do about it."""

    def __init__(self, member: Member, reason: str, explanation: str = "") -> None:
        super().__init__(f"{MESSAGES[reason]} {explanation}".strip())
        self.reason = reason
        self.location = reverse(
            "work" if reason == "qualification" else "standing", args=[member.project.slug]
        )


class Engagement(NamedTuple):
    member: Member
    crowd: Crowd
    worker: Worker

    @property
    def obstacle(self) -> str:
        """A key of MESSAGES, or "" if they may have tasks."""
        if self.worker.stop:
            return self.worker.stop
        if self.tasks_left == 0:
            return "complete"
        return "consent" if self.crowd.consent_version not in (0, self.worker.consent_version) else ""

    @property
    def qualifying(self) -> bool:
        return self.crowd.has_qualification and not self.worker.qualified

    @property
    def tasks_left(self) -> int | None:
        return None if self.worker.quota is None else max(self.worker.quota - self.worker.tasks, 0)

    def require_admitted(self) -> None:
        if reason := self.obstacle:
            raise Barred(self.member, reason, self.worker.explanation)

    def affords(self, *kinds: str) -> bool:
        """Whether the budget covers one more task of each kind, besides those that are being worked on."""
        if self.crowd.budget is None:
            return True
        idle_since = timezone.now() - timedelta(minutes=self.member.project.lease_minutes)
        [(committed,)] = sql.rows(
            """SELECT spent + (
                SELECT COALESCE(SUM(held.pay), 0) FROM annotation_assignment held
                WHERE held.state = 'open'
                AND held.member_id IN (SELECT id FROM workspace_member WHERE project_id = %s AND seen_at > %s)
            ) FROM annotation_crowd WHERE id = %s""",
            self.crowd.project_id,
            idle_since,
            self.crowd.pk,
        )
        return bool(from_units(committed) + sum(map(self.crowd.rate, kinds)) <= self.crowd.budget)


def crowd_for(member: Member) -> Crowd | None:
    """The terms that hold for this member. A project that has none costs no query."""
    if member.project.runs_crowd and member.role == Role.WORKER:
        return sql.first(Crowd, "WHERE project_id = %s", member.project_id)
    return None


def may_reuse_boxes(member: Member) -> bool:
    """Gold images often have no boxes to offer, so an offer would tell an unproven worker when not to try."""
    if not (member.project.has_gold and member.role == Role.WORKER):
        return True
    statement = "SELECT 1 FROM annotation_worker WHERE member_id = %s AND suspicion <= %s"
    return bool(sql.rows(statement, member.pk, PROVEN_AT))


def engagement_of(member: Member, crowd: Crowd | None = None) -> Engagement | None:
    """Its worker is unsaved until they first take a task."""
    crowd = crowd or crowd_for(member)
    if crowd is None:
        return None
    return Engagement(
        member, crowd, sql.first(Worker, "WHERE member_id = %s", member.pk) or Worker(member=member)
    )
