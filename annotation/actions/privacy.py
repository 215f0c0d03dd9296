"""One worker's personal data: a copy of it, or its erasure."""

from typing import Any

from annotation.actions.engagement import lock_worker
from annotation.actions.terms import log
from annotation.actions.workers import release_tasks
from annotation.models.crowd import Worker
from annotation.models.marketplaces import Participant, Visit
from annotation.models.pay import Entry
from annotation.models.tasks import Assignment
from annotation.money import CENT
from annotation.queries.earnings import statement_of
from scenegraph.errors import InputError
from workspace import sql
from workspace.actions.accounts import create_guest
from workspace.models.projects import Member


def personal_data(member: Member) -> dict[str, Any]:
    """All that the project holds about the worker, except which of their tasks were gold."""
    user = member.user
    tasks = member.assignments.order_by("pk").values(
        *("id", "kind", "state", "image__name", "sentence__text", "text", "graph", "draft"),
        *("given_at", "finished_at", "active_seconds", "flags", "pay"),
    )
    return {
        "pseudonym": member.pseudonym,
        "username": None if user.is_guest else user.username,
        "joined_at": member.joined_at,
        "seen_at": member.seen_at,
        "standing": Worker.objects.filter(member=member)
        .values("stop", "explanation", "qualified", "reliability")
        .first(),
        "marketplace": Participant.objects.filter(member=member).values("marketplace", "external_id").first(),
        "visits": list(
            Visit.objects.filter(participant__member=member).values(
                "study__study_id", "session_id", "started_at"
            )
        ),
        "consents": list(member.consents.values("text__version", "text__text", "given_at")),
        "tasks": [task | {"state": Assignment.shown_state(task["state"])} for task in tasks],
        "ledger": list(member.ledger.order_by("pk").values("kind", "amount", "active_seconds", "at")),
        "decisions": list(
            member.decisions.exclude(action="made gold").values("action", "subject", "note", "at")
        ),
    }


def erase(member: Member, owner: Member) -> None:
    """Cut every link from the pseudonym to the person. Their labels and the ledger's amounts remain."""
    project, user = member.project, member.user
    with sql.write_transaction():
        worker = lock_worker(member).worker
        unpaid = [str(pk) for pk in project.payouts.filter(paid_at=None).values_list("pk", flat=True)]
        if (
            statement_of(member).owed >= CENT
            or member.ledger.filter(kind=Entry.PAYOUT, reference__in=unpaid).exists()
        ):
            raise InputError(
                "This worker could not be paid afterwards. Pay their bonus file and mark it as paid first."
            )
        release_tasks(member)
        Participant.objects.filter(member=member).delete()
        member.consents.all().delete()
        member.assignments.update(draft="")
        member.assignments.filter(state=Assignment.State.REPORTED).update(text="")
        member.decisions.update(note="")
        sql.update(worker, explanation="", quota=None)
        nobody = create_guest()
        sql.update(nobody, is_active=False)
        sql.update(member, user=nobody, removed=True, seen_at=None)
        user.tokens.filter(project=project).delete()
        if not (user.is_superuser or user.memberships.exists()):
            user.delete()
        log(project, owner, "erased personal data", member)
