"""How each worker is doing."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone
from msgspec import Struct

from annotation.models.crowd import Worker
from annotation.models.pay import Entry
from annotation.models.tasks import Assignment, Purpose
from annotation.money import CENT
from workspace.models.projects import Member, Project, Role

State = Assignment.State
ACTIVE_WITHIN = timedelta(minutes=3)
# Less work than this says too little about an hourly rate.
FEWEST_SECONDS = 60


class WorkerFigures(Struct):
    id: int
    name: str
    marketplace_id: str | None
    # Working, idle, finished, removed, or why they get no tasks.
    status: str
    seen_at: datetime | None
    tasks: int
    skipped: int
    gold_passed: int
    gold_taken: int
    # None until they have answered gold.
    reliability: float | None
    flagged: int
    rejected: int
    set_aside: int
    gate_refusals: int
    earned: Decimal
    hourly: Decimal | None


def workers_of(project: Project) -> QuerySet[Member]:
    return project.members.filter(role=Role.WORKER).select_related("user", "worker", "participant")


def hourly_rate(earned: Decimal | None, seconds: float | None) -> Decimal | None:
    if earned is None or not seconds or seconds < FEWEST_SECONDS:
        return None
    return (earned * 3600 / Decimal(seconds)).quantize(CENT)


def figures_of(members: Sequence[Member]) -> list[WorkerFigures]:
    checked = Q(purpose=Purpose.CHECK, state=State.SCORED)
    counts = {
        "tasks": Count("pk", filter=Q(state__in=Assignment.ANSWERED)),
        "skipped": Count("pk", filter=Q(state=State.SKIPPED)),
        "gold_passed": Count("pk", filter=checked & Q(verdict="passed")),
        "gold_taken": Count("pk", filter=checked),
        "flagged": Count("pk", filter=~Q(flags="")),
        "rejected": Count("pk", filter=Q(state=State.REJECTED)),
        "set_aside": Count("pk", filter=Q(state=State.ASIDE)),
        "gate_refusals": Sum("refusals"),
    }
    rows = Assignment.objects.filter(member__in=members).values_list("member").annotate(**counts)
    counted = {member: values for member, *values in rows}
    timed = Entry.objects.filter(member__in=members, active_seconds__gt=0).values_list("member")
    hourly = {
        member: hourly_rate(*sums) for member, *sums in timed.annotate(Sum("amount"), Sum("active_seconds"))
    }
    figures = []
    for member in members:
        worker: Worker = getattr(member, "worker", None) or Worker()
        figures.append(
            WorkerFigures(
                member.pk,
                str(member),
                getattr(getattr(member, "participant", None), "external_id", None),
                _status(member, worker),
                member.seen_at,
                reliability=round(worker.reliability, 3) if worker.checks else None,
                earned=Decimal(worker.earned),
                hourly=hourly.get(member.pk) if worker.earned else None,
                **dict(zip(counts, counted.get(member.pk, [0] * len(counts)), strict=True)),
            )
        )
    return figures


def _status(member: Member, worker: Worker) -> str:
    if member.removed:
        return "removed"
    if not worker.stop and worker.quota is not None and worker.tasks >= worker.quota:
        return "finished"
    active = member.seen_at and member.seen_at > timezone.now() - ACTIVE_WITHIN
    return worker.stop or ("working" if active else "idle")
