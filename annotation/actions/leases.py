"""Giving out tasks. A slot is leased to one assignment at a time, and is offered again when the lease runs out."""

from datetime import datetime, timedelta
from decimal import Decimal

from django.utils import timezone
from msgspec.structs import replace

from annotation.actions import checks
from annotation.actions.engagement import engage, mark_active
from annotation.admission import Engagement, crowd_for, engagement_of
from annotation.models.crowd import Gold
from annotation.models.tasks import Assignment, Kind, Purpose, Slot
from annotation.suggestions import suggestion_for
from scenegraph.errors import InputError
from workspace import sql
from workspace.models.projects import Member, Role

State = Assignment.State

SKIP_LASTS = timedelta(days=1)
MAX_DRAFT = 256 * 2**10

# A gold task has no slot, since any number of workers can have it at once.
_HELD = """
    LEFT JOIN annotation_slot slot ON slot.assignment_id = it.id
    WHERE it.member_id = %s AND it.state = 'open' AND it.kind = %s
    AND (slot.id IS NOT NULL OR (it.purpose != 'work' AND it.sentence_id IS NOT NULL)) ORDER BY it.id
"""
_OWN_WORK = """
    FROM annotation_assignment own WHERE own.image_id = it.image_id AND own.member_id = %s AND own.kind = it.kind
"""
_RECENT_SKIP = "(own.state = 'skipped' AND own.finished_at > %s)"
# Conditions on a slot `it`, under which a worker may take it.
_MAY_DESCRIBE = f"""
    NOT EXISTS (SELECT 1 {_OWN_WORK} AND (own.state IN ('open', 'reported') OR {_RECENT_SKIP}))
    AND (SELECT COUNT(*) {_OWN_WORK} AND own.state = 'submitted') < %s
"""
_MAY_GROUND = f"""
    NOT EXISTS (SELECT 1 {_OWN_WORK} AND own.sentence_id = it.sentence_id
                AND (own.state NOT IN ('lapsed', 'returned', 'skipped') OR {_RECENT_SKIP}))
"""
_NOT_THEIR_SENTENCE = (
    "NOT EXISTS (SELECT 1 FROM annotation_sentence s WHERE s.id = it.sentence_id AND s.author_id = %s)"
)
_SCATTERED = """
    AND it.rank = %s AND it.id >= %s + CAST(%s * (
        (SELECT MAX(id) FROM annotation_slot WHERE project_id = %s AND kind = 'ground' AND rank = %s) - %s
    ) AS BIGINT)
"""


def take_task(member: Member, kind: Kind, ahead: bool = False) -> Assignment | None:
    """The worker's open task of this kind, or a new one. With `ahead`, the one that comes after it."""
    with sql.write_transaction():
        crowd = crowd_for(member)
        if crowd and crowd.budget is not None:
            # Workers take turns, or each could be promised the last of the budget.
            sql.rows("UPDATE workspace_project SET revision = revision WHERE id = %s", member.project_id)
        now = mark_active(member)
        engagement = engage(member, crowd) if crowd else None
        if engagement:
            engagement.require_admitted()
        held = sql.select(Assignment, _HELD, member.pk, kind.value)
        if held:
            _extend_leases(member, now)
        if len(held) > ahead:
            return held[ahead]
        if not member.project.collecting:
            return None
        if engagement:
            return _crowd_task(engagement, kind, held, now)
        slot = _free_slot(member, kind, now)
        return _lease(slot, member, now) if slot else None


def _crowd_task(
    engagement: Engagement, kind: Kind, held: list[Assignment], now: datetime
) -> Assignment | None:
    member, crowd, worker = engagement
    project, pay = member.project, crowd.rate(kind)
    if engagement.tasks_left == len(held) or not engagement.affords(kind):
        return None
    if engagement.qualifying:
        if gold := checks.unseen_qualification(worker, project.pk, now - SKIP_LASTS):
            wanted = kind == Kind.GROUND and project.slots.exists()
            return _lease(_stand_in(gold), member, now, pay, Purpose.QUALIFY) if wanted else None
        if not member.assignments.filter(
            state=State.OPEN, purpose=Purpose.QUALIFY, sentence__isnull=False
        ).exists():
            checks.conclude_qualification(engagement)
        if not worker.qualified:
            return None
    mixes = kind == Kind.GROUND and project.has_gold
    # Work in order of import would make a gold task stand out.
    scatter = checks.draw(worker, "slot", worker.groundings + len(held)) if mixes else None
    slot = _free_slot(member, kind, now, scatter)
    due = mixes and (checks.check_is_due(worker, held) if slot else checks.is_undecided(worker) and not held)
    if due and (gold := checks.unseen_check(worker, project.pk, now - SKIP_LASTS)):
        return _lease(_stand_in(gold), member, now, pay, Purpose.CHECK)
    return _lease(slot, member, now, pay) if slot else None


def _stand_in(gold: Gold) -> Slot:
    return Slot(
        project_id=gold.project_id,
        kind=Kind.GROUND,
        image_id=gold.image_id,
        sentence_id=gold.sentence_id,
        rank=0,
    )


def eligibility(member: Member, kind: Kind, now: datetime) -> tuple[str, list[object]]:
    """The WHERE clause and its values for the slots `it` that this worker may take once they are free."""
    values: list[object] = [member.project_id, kind.value, member.pk, now - SKIP_LASTS]
    if kind == Kind.DESCRIBE:
        values += [member.pk, 2**15 if member.role == Role.OWNER else member.project.sentences_per_worker]
    return (
        f"WHERE it.project_id = %s AND it.kind = %s AND {_MAY_DESCRIBE if kind == Kind.DESCRIBE else _MAY_GROUND}",
        values,
    )


def has_work_for(member: Member) -> bool:
    """Whether the worker holds a task, or could be given one now."""
    engagement = engagement_of(member)
    blocked = engagement and engagement.qualifying and not engagement.affords(Kind.GROUND)
    with sql.write_transaction():
        return any(
            sql.select(Assignment, _HELD, member.pk, kind.value)
            or (
                member.project.collecting
                and not blocked
                and (engagement is None or engagement.affords(kind))
                and _free_slot(member, kind, timezone.now())
            )
            for kind in Kind
        )


def _free_slot(member: Member, kind: Kind, now: datetime, scatter: float | None = None) -> Slot | None:
    """The oldest slot of the lowest rank or, with `scatter` from 0 to 1, one that far along in that rank."""
    where, values = eligibility(member, kind, now)
    where, values = f"{where} AND (it.leased_until IS NULL OR it.leased_until <= %s)", [*values, now]
    choices = [(where, values)]
    if kind == Kind.GROUND:
        choices.insert(0, (f"{where} AND {_NOT_THEIR_SENTENCE}", [*values, member.pk]))
    order = f" ORDER BY it.rank, it.id LIMIT 1{sql.skip_locked()}"
    for where, values in choices:
        if first := sql.first(Slot, where + order, *values):
            if scatter is None:
                return first
            along = first.rank, first.pk, scatter, member.project_id, first.rank, first.pk
            return sql.first(Slot, where + _SCATTERED + order, *values, *along) or first
    return None


def _lease(
    slot: Slot, member: Member, now: datetime, pay: Decimal = Decimal(0), purpose: Purpose = Purpose.WORK
) -> Assignment:
    if slot.assignment_id:
        sql.rows("UPDATE annotation_assignment SET state = 'lapsed' WHERE id = %s", slot.assignment_id)
    assignment = Assignment(
        project_id=slot.project_id,
        member_id=member.pk,
        kind=slot.kind,
        image_id=slot.image_id,
        sentence_id=slot.sentence_id,
        given_at=now,
        purpose=purpose.value,
        pay=pay,
    )
    if slot.sentence_id:
        assignment.suggestion = suggestion_for(member, slot)
    if purpose == Purpose.QUALIFY and (graph := assignment.suggestion):  # Or accepting it all could pass.
        assignment.suggestion = replace(
            graph, objects=tuple(replace(o, candidates=()) for o in graph.objects)
        )
    sql.insert(assignment)
    if slot.pk:
        sql.update(slot, assignment_id=assignment.pk, leased_until=_lease_end(member, now))
    return assignment


def _lease_end(member: Member, now: datetime) -> datetime:
    return now + timedelta(minutes=member.project.lease_minutes)


def _extend_leases(member: Member, now: datetime) -> None:
    sql.rows(
        """UPDATE annotation_slot SET leased_until = %s
        WHERE assignment_id IN (SELECT id FROM annotation_assignment WHERE member_id = %s AND state = 'open')""",
        _lease_end(member, now),
        member.pk,
    )


def save_draft(assignment: Assignment, draft: str) -> None:
    """Keep unfinished work. Activity extends the worker's leases."""
    if len(draft) > MAX_DRAFT:
        raise InputError(f"A draft can be at most {MAX_DRAFT >> 10} kB.")
    with sql.unsynced_transaction():  # The page keeps a copy too.
        _extend_leases(assignment.member, mark_active(assignment.member))
        statement = (
            "UPDATE annotation_assignment SET draft = %s WHERE id = %s AND state IN ('open', 'lapsed')"
        )
        sql.rows(statement, draft, assignment.pk)


def give_back(assignment: Assignment, state: State, reason: str = "") -> bool:
    """End an assignment with no answer, and offer its slot to others. False if it had ended already."""
    with sql.write_transaction():
        now = mark_active(assignment.member)
        Slot.objects.filter(assignment=assignment).update(assignment=None, leased_until=None)
        unfinished = Assignment.objects.filter(pk=assignment.pk, state__in=Assignment.UNFINISHED)
        ended = unfinished.update(state=state, text=reason, finished_at=now)
    assignment.refresh_from_db(fields=["state"])
    return bool(ended)
