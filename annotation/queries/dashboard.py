"""The figures of the crowd's dashboard."""

import time
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Literal

from django.core.cache import cache
from django.db.models import Count, F, Q, Sum
from django.utils import timezone
from msgspec import Struct

from annotation.models.crowd import PAID_KINDS, Crowd, Gold
from annotation.models.tasks import Assignment, Kind, Purpose
from annotation.money import CENT
from annotation.queries.agreement import AgreementFigures, agreement_in
from annotation.queries.review import MOST_COUNTED, waiting_for_review
from annotation.queries.workers import ACTIVE_WITHIN, hourly_rate, workers_of
from workspace import sql
from workspace.models.projects import Project

State = Assignment.State
Window = Literal["hour", "day", "month"]
# The length of a step, and how many there are.
WINDOWS = {
    "hour": (timedelta(minutes=2), 30),
    "day": (timedelta(hours=1), 24),
    "month": (timedelta(days=1), 30),
}
PACE_OVER = timedelta(minutes=20)
# Until enough sentences have been grounded to tell: answers a sentence under adaptive redundancy.
USUAL_ANSWERS, ENOUGH = 1.5, 30


class Step(Struct):
    start: datetime
    described: int
    grounded: int
    gate_refusals: int


class KindPay(Struct):
    title: str
    rate: Decimal
    tasks: int
    mean_seconds: float
    # At today's rate and the pace so far.
    hourly: Decimal | None
    too_low: bool


class Dashboard(Struct):
    working: int
    paused: int
    tasks_done: int
    # With the groundings that new sentences, second opinions and gold will add.
    tasks_to_come: int
    tasks_per_hour: int
    seconds_left: float | None
    currency: str
    spent: Decimal
    budget: Decimal | None
    cost_to_finish: Decimal
    over_budget: bool
    # What was earned, over the time that workers were active.
    hourly: Decimal | None
    minimum_hourly: Decimal | None
    pay: list[KindPay]
    gate_refusals: int
    sentences_written: int
    agreement: AgreementFigures
    gold: int
    disputed_gold: int
    to_review: int
    steps: list[Step]


def dashboard(project: Project, window: Window = "hour") -> Dashboard:
    """Figures that were slow to count are kept a while, so that watching takes at most a twentieth of a core."""
    key = f"dashboard {project.created_at.timestamp()} {project.pk} {window}".replace(" ", "-")
    figures: Dashboard | None = cache.get(key)
    if figures is None:
        started = time.monotonic()
        figures = _count(project, window)
        if (took := time.monotonic() - started) > 0.5:
            cache.set(key, figures, 20 * took)
    return figures


def _count(project: Project, window: Window) -> Dashboard:
    now, crowd = timezone.now(), Crowd.objects.filter(project=project).first() or Crowd()
    answered = Q(state__in=Assignment.ANSWERED) & ~Q(purpose=Purpose.FIX)
    totals = project.assignments.aggregate(
        done=Count("pk", filter=answered),
        written=Count("pk", filter=answered & Q(kind=Kind.DESCRIBE)),
        grounded=Count("pk", filter=answered & Q(kind=Kind.GROUND, purpose=Purpose.WORK)),
        checked=Count("pk", filter=answered & Q(purpose=Purpose.CHECK)),
        refusals=Sum("refusals", default=0),
    )
    describe, ground = _to_come(project, crowd, totals["grounded"], totals["checked"])
    cost = (describe * crowd.rate(Kind.DESCRIBE) + ground * crowd.rate(Kind.GROUND)).quantize(CENT)
    recent = project.assignments.filter(answered, finished_at__gt=now - PACE_OVER)
    first = recent.order_by("finished_at").values_list("finished_at", flat=True).first()
    pace = recent.count() / max((now - first).total_seconds(), 60) if first else 0
    timed = project.ledger.filter(active_seconds__gt=0).values_list("kind")
    sums = list(timed.annotate(Count("pk"), Sum("amount"), Sum("active_seconds")).order_by("kind"))
    workers = workers_of(project).filter(removed=False)
    return Dashboard(
        working=workers.filter(seen_at__gt=now - ACTIVE_WITHIN)
        .exclude(worker__stop__gt="")
        .exclude(worker__quota__lte=F("worker__tasks"))
        .count(),
        paused=workers.filter(worker__stop="paused").count(),
        tasks_done=totals["done"],
        tasks_to_come=describe + ground,
        tasks_per_hour=round(pace * 3600),
        seconds_left=(describe + ground) / pace if pace else None,
        currency=crowd.currency,
        spent=Decimal(crowd.spent),
        budget=crowd.budget,
        cost_to_finish=cost,
        over_budget=crowd.budget is not None and crowd.spent + cost > crowd.budget,
        hourly=hourly_rate(sum((row[2] for row in sums), Decimal(0)), sum(row[3] for row in sums)),
        minimum_hourly=crowd.minimum_hourly,
        pay=[_pay(crowd, kind, tasks, seconds) for kind, tasks, _, seconds in sums],
        gate_refusals=totals["refusals"],
        sentences_written=totals["written"],
        agreement=agreement_in(project),
        gold=project.gold.count(),
        disputed_gold=project.gold.filter(use=Gold.Use.DISPUTED).count(),
        to_review=waiting_for_review(project)[:MOST_COUNTED].count(),
        steps=_steps(project, now, *WINDOWS[window]),
    )


def _to_come(project: Project, crowd: Crowd, grounded: int, checked: int) -> tuple[int, int]:
    """How many describing and grounding tasks it will take to finish, if things go on as they have."""
    slots = project.slots.aggregate(
        describe=Count("pk", filter=Q(kind=Kind.DESCRIBE)),
        ground=Count("pk", filter=Q(kind=Kind.GROUND)),
        untouched=Count("pk", filter=Q(kind=Kind.GROUND, rank=0)),
    )
    ground = slots["ground"] + slots["describe"] * project.most_groundings
    if project.adapts:
        begun, opinions = project.consensuses.count(), slots["ground"] - slots["untouched"]
        each = (grounded + opinions) / begun if begun >= ENOUGH else USUAL_ANSWERS
        ground = opinions + (slots["untouched"] + slots["describe"]) * min(each, project.most_groundings)
    if project.has_gold:
        ground *= 1 + (checked / grounded if grounded >= ENOUGH else crowd.gold_share)
    return slots["describe"], round(ground)


def _pay(crowd: Crowd, kind: str, tasks: int, seconds: float) -> KindPay:
    hourly = hourly_rate(crowd.rate(kind) * tasks, seconds)
    too_low = hourly is not None and hourly < (crowd.minimum_hourly or 0)
    return KindPay(PAID_KINDS.get(kind, kind), crowd.rate(kind), tasks, seconds / tasks, hourly, too_low)


def _steps(project: Project, now: datetime, length: timedelta, count: int) -> list[Step]:
    latest = now - timedelta(seconds=now.timestamp() % length.total_seconds())
    starts = [latest - length * ago for ago in reversed(range(count))]
    steps = []
    for start in starts:
        [(described, grounded, refusals)] = sql.rows(
            """SELECT COUNT(*) FILTER (WHERE kind = 'describe' AND state NOT IN ('skipped', 'reported', 'returned')),
                COUNT(*) FILTER (WHERE kind = 'ground' AND state NOT IN ('skipped', 'reported', 'returned')),
                COALESCE(SUM(refusals), 0)
            FROM annotation_assignment WHERE project_id = %s AND finished_at >= %s AND finished_at < %s""",
            *(project.pk, start, start + length),
        )
        steps.append(Step(start, described, grounded, refusals))
    return steps
