"""Decisions about a worker as a whole. None of them touches pay."""

from django.db.models import QuerySet

from annotation import trust
from annotation.actions.consensus import reconsider
from annotation.actions.engagement import lock_worker
from annotation.actions.slots import BATCH, settle_images
from annotation.actions.terms import log
from annotation.models.crowd import Consent, Worker
from annotation.models.images import Sentence, Standing
from annotation.models.tasks import Assignment, Kind, Slot
from scenegraph.checks import clean_text
from scenegraph.errors import InputError
from workspace import sql
from workspace.models.projects import Member

State = Assignment.State
PAUSED_BY_HAND = "A person is looking at your work. Everything that you have earned stays yours."


def answer_consent(member: Member, version: int, agreed: bool) -> None:
    """Record consent to this version of the text. Someone who declined can change their mind."""
    with sql.write_transaction():
        _, crowd, worker = lock_worker(member)
        if not version or version != crowd.consent_version:
            raise InputError("The consent text has changed. Please read it again.")
        if worker.stop in ("", Worker.Stop.DECLINED):
            sql.update(worker, stop="" if agreed else Worker.Stop.DECLINED)
        if agreed:
            Consent.objects.get_or_create(
                member=member, text=member.project.consent_texts.get(version=version)
            )
            sql.update(worker, consent_version=version)


def pause(member: Member, actor: Member | None, explanation: str = "") -> None:
    """Give the worker no more tasks. With no actor it is for failing gold, and their groundings go to review."""
    with sql.write_transaction():
        worker = lock_worker(member).worker
        sql.update(worker, stop=Worker.Stop.PAUSED, explanation=explanation or PAUSED_BY_HAND)
        release_tasks(member)
        log(member.project, actor, "paused", member, note=worker.explanation)
        if actor is None:
            waiting = member.assignments.filter(state=State.SUBMITTED, doubt__isnull=False)
            waiting.update(doubt=trust.DOUBT_OF_PAUSE)
            move_answers(member, waiting.filter(kind=Kind.GROUND), State.ASIDE)


def release_tasks(member: Member) -> None:
    """Offer the tasks that they hold to others. One that they still send is paid, as surplus."""
    held = member.assignments.filter(state=State.OPEN)
    Slot.objects.filter(assignment__in=held).update(assignment=None, leased_until=None)
    held.update(state=State.LAPSED)


def resume(member: Member, actor: Member) -> None:
    """Lift a pause or a failed qualification. They are then tested as often as a newcomer."""
    with sql.write_transaction():
        worker = lock_worker(member).worker
        if worker.stop not in (Worker.Stop.PAUSED, Worker.Stop.SCREENED):
            return
        qualified = worker.qualified or worker.stop == Worker.Stop.SCREENED
        sql.update(worker, stop="", explanation="", qualified=qualified, **trust.NEWCOMER._asdict())
        log(member.project, actor, "resumed", member)


def set_aside(member: Member, actor: Member) -> None:
    """Pause a worker and take all their work out of the dataset, which reopens its tasks."""
    with sql.write_transaction():
        if not lock_worker(member).worker.stop:
            pause(member, actor)
        member.assignments.filter(state__in=[State.SUBMITTED, State.ASIDE]).update(doubt=None)
        count = move_answers(member, member.assignments.filter(state=State.SUBMITTED), State.ASIDE)
        log(member.project, actor, "set work aside", member, f"{count} of their answers")


def restore(member: Member, actor: Member) -> None:
    """Put back what was set aside. Answers that were rejected one by one stay out."""
    with sql.write_transaction():
        record = lock_worker(member).worker.record
        member.assignments.filter(state=State.ASIDE, verdict="").update(doubt=trust.doubt(record, ""))
        count = move_answers(member, member.assignments.filter(state=State.ASIDE), State.SUBMITTED)
        log(member.project, actor, "restored work", member, f"{count} of their answers")


def decide_on(member: Member, decision: str, actor: Member, explanation: str = "") -> None:
    if decision == "pause":
        pause(member, actor, clean_text(explanation))
    elif action := {"resume": resume, "set-aside": set_aside, "restore": restore}.get(decision):
        action(member, actor)
    else:
        raise InputError("Choose what to do about the worker.")


def move_answers(member: Member, answers: QuerySet[Assignment], state: Assignment.State) -> int:
    """Move answers into or out of the dataset, and bring graphs and slots into line. The project is locked."""
    project, moved = member.project, list(answers.values_list("pk", "kind", "sentence", "image"))
    standing = Standing.ACCEPTED if state == State.SUBMITTED else Standing.REJECTED
    for start in range(0, len(moved), BATCH):
        batch = moved[start : start + BATCH]
        Assignment.objects.filter(pk__in=[pk for pk, *_ in batch]).update(state=state)
        written = {
            sentence: image for _, kind, sentence, image in batch if kind == Kind.DESCRIBE and sentence
        }
        Sentence.objects.filter(pk__in=written).update(standing=standing)
        settle_images(project, {image for image in written.values() if image})
        reconsider(project, {sentence for _, kind, sentence, _ in batch if kind == Kind.GROUND})
    return len(moved)
