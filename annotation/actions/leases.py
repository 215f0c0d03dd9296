"""Giving out tasks. A slot is leased to one assignment at a time, and is offered again when the lease runs out."""

from datetime import datetime, timedelta

from django.utils import timezone

from annotation.models.tasks import Assignment, Kind, Slot
from annotation.suggestions import suggestion_for
from scenegraph.errors import InputError
from workspace import sql
from workspace.models.projects import Member, Role

State = Assignment.State

SKIP_LASTS = timedelta(days=1)
MAX_DRAFT = 256 * 2**10

_HELD = """
    JOIN annotation_slot slot ON slot.assignment_id = it.id
    WHERE it.member_id = %s AND it.state = 'open' AND it.kind = %s ORDER BY it.id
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


def take_task(member: Member, kind: Kind, ahead: bool = False) -> Assignment | None:
    """The worker's open task of this kind, or a new one. With `ahead`, the one that comes after it."""
    with sql.write_transaction():
        now = mark_active(member)
        held = sql.select(Assignment, _HELD, member.pk, kind.value)
        if held:
            _extend_leases(member, now)
        if len(held) > ahead:
            return held[ahead]
        slot = _free_slot(member, kind, now) if member.project.collecting else None
        return _lease(slot, member, now) if slot else None


def mark_active(member: Member) -> datetime:
    """Note the time. This also locks the member's row, so one worker's requests take turns."""
    now = timezone.now()
    sql.update(member, seen_at=now)
    return now


def eligibility(member: Member, kind: Kind, now: datetime) -> tuple[str, list[object]]:
    """The WHERE clause and its values for the slots `it` that this worker may take once they are free."""
    values: list[object] = [member.project_id, kind.value, member.pk, now - SKIP_LASTS]
    if kind == Kind.DESCRIBE:
        values += [member.pk, 2**15 if member.role == Role.OWNER else member.project.sentences_per_worker]
    return (
        f"WHERE it.project_id = %s AND it.kind = %s AND {_MAY_DESCRIBE if kind == Kind.DESCRIBE else _MAY_GROUND}",
        values,
    )


def _free_slot(member: Member, kind: Kind, now: datetime) -> Slot | None:
    where, values = eligibility(member, kind, now)
    free = f"{where} AND (it.leased_until IS NULL OR it.leased_until <= %s)"
    order = f" ORDER BY it.rank, it.id LIMIT 1{sql.skip_locked()}"
    if kind == Kind.GROUND and (
        slot := sql.first(Slot, f"{free} AND {_NOT_THEIR_SENTENCE}{order}", *values, now, member.pk)
    ):
        return slot
    return sql.first(Slot, free + order, *values, now)


def _lease(slot: Slot, member: Member, now: datetime) -> Assignment:
    if slot.assignment_id:
        Assignment.objects.filter(pk=slot.assignment_id).update(state=State.LAPSED)
    assignment = Assignment(
        project_id=slot.project_id,
        member_id=member.pk,
        kind=slot.kind,
        image_id=slot.image_id,
        sentence_id=slot.sentence_id,
        given_at=now,
    )
    if slot.sentence_id:
        assignment.suggestion = suggestion_for(member, slot)
    sql.insert(assignment)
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
    with sql.write_transaction():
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
