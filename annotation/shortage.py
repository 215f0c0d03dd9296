"""Why a worker got no task."""

import math
from typing import Literal, NamedTuple

from django.utils import timezone

from annotation.actions.leases import eligibility
from annotation.admission import MESSAGES, engagement_of
from annotation.models.tasks import Kind, Slot
from workspace import sql
from workspace.models.projects import Member


class Shortage(NamedTuple):
    reason: Literal["closed", "budget", "qualification", "held", "waiting", "done", "finished"]
    message: str
    retry_seconds: int | None = None


def explain_shortage(member: Member, kind: Kind) -> Shortage:
    project, now = member.project, timezone.now()
    if not project.collecting:
        return Shortage("closed", "This project isn't giving out tasks at the moment.")
    if engagement := engagement_of(member):
        engagement.require_admitted()  # Asking may have ended their qualification.
        if not engagement.affords(kind):
            return Shortage("budget", "The project's budget is used up, so there are no more tasks for now.")
        if engagement.qualifying and project.slots.exists():
            return Shortage("qualification", MESSAGES["qualification"])
    where, values = eligibility(member, kind, now)
    if held := sql.first(
        Slot, f"{where} AND it.leased_until IS NOT NULL ORDER BY it.leased_until LIMIT 1", *values
    ):
        seconds = max(1, math.ceil(((held.leased_until or now) - now).total_seconds()))
        minutes = math.ceil(seconds / 60)
        return Shortage(
            "held",
            f"The remaining tasks are held by others. Try again in {minutes} minute{'s' * (minutes > 1)}.",
            seconds,
        )
    if project.slots.filter(kind=kind).exists():
        return Shortage("done", "You have done your share of these tasks. The rest are for other people.")
    if kind == Kind.GROUND and project.slots.filter(kind=Kind.DESCRIBE).exists():
        return Shortage(
            "waiting", "Every sentence so far has its boxes. More will come as images are described.", 30
        )
    return Shortage("finished", "There are no tasks of this kind left.")
