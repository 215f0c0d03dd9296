"""A reviewer's decisions on single answers and reports. Each can be reversed, and none takes pay away."""

from typing import Annotated, Literal

from django.utils import timezone
from msgspec import Meta, Struct

from annotation.actions.answers import with_keys
from annotation.actions.consensus import reach_consensus, reconsider
from annotation.actions.engagement import credit, lock_worker
from annotation.actions.gold import add_gold, retire_gold
from annotation.actions.slots import settle_images
from annotation.actions.terms import log
from annotation.actions.workers import move_answers
from annotation.models.images import Image, Sentence, Standing
from annotation.models.tasks import Assignment, Kind, Purpose
from annotation.origins import record_origins
from scenegraph.checks import checked_grounding, clean_text
from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph
from workspace import sql
from workspace.actions.projects import next_revision
from workspace.models.projects import Member, Role

State = Assignment.State


class Decision(Struct, forbid_unknown_fields=True):
    """An answer takes accept or reject, a grounding also fix or gold, and a report uphold or dismiss."""

    decision: Literal["accept", "reject", "fix", "gold", "uphold", "dismiss"]
    reason: Annotated[str, Meta(max_length=1000)] = ""
    graph: SceneGraph | None = None


def decide(assignment: Assignment, given: Decision, reviewer: Member) -> None:
    project, decision, reason = reviewer.project, given.decision, clean_text(given.reason)
    with sql.write_transaction():
        next_revision(project)
        assignment.refresh_from_db()
        assignment.member.project = project
        if (
            assignment.state not in Assignment.REVIEWABLE
            or assignment.purpose == Purpose.FIX
            or not assignment.image_id
        ):
            raise InputError("This task has nothing to review.")
        if (assignment.state == State.REPORTED) != (decision in ("uphold", "dismiss")):
            raise InputError("A report is upheld or dismissed, and an answer accepted, fixed or rejected.")
        if decision in ("uphold", "dismiss"):
            _rule_on_report(assignment, decision == "uphold", reviewer)
        elif decision == "accept":
            _rule_on_answer(assignment, State.SUBMITTED, "accepted", reviewer)
        elif decision == "reject":
            if not reason:
                raise InputError("Give a reason, which the worker will see.")
            _rule_on_answer(assignment, State.REJECTED, "rejected", reviewer, reason)
        elif assignment.kind != Kind.GROUND:
            raise InputError("Only a grounding can be fixed or made gold.")
        elif decision == "fix":
            _fix(assignment, given.graph, reviewer)
        else:
            _make_gold(assignment, reviewer)


def _rule_on_answer(
    answer: Assignment, state: State, verdict: str, reviewer: Member, reason: str = ""
) -> None:
    if answer.verdict == verdict and answer.state == state:
        return
    _withdraw_fixes(answer, reviewer)
    sql.update(answer, verdict=verdict, doubt=None)
    if answer.state != state:
        move_answers(answer.member, Assignment.objects.filter(pk=answer.pk), state)
    elif answer.kind == Kind.GROUND:
        reconsider(reviewer.project, [answer.sentence_id])
    log(reviewer.project, reviewer, verdict, answer.member, _subject(answer), reason)


def _withdraw_fixes(answer: Assignment, reviewer: Member) -> None:
    """A new verdict takes back the fix, and the gold task, that were made of this answer."""
    project = reviewer.project
    fixes = project.assignments.filter(sentence=answer.sentence_id, purpose=Purpose.FIX, text=str(answer.pk))
    if fixes.filter(state=State.SUBMITTED).update(state=State.REJECTED):
        retire_gold(project, project.gold.filter(sentence=answer.sentence_id), reviewer)
        reconsider(project, [answer.sentence_id])


def _fix(answer: Assignment, graph: SceneGraph | None, reviewer: Member) -> None:
    if graph is None:
        raise InputError("A fix needs a `graph`.")
    image = answer.image
    assert image
    checked = checked_grounding(graph, image.width or 0, image.height or 0)
    sql.update(answer, verdict="fixed", doubt=None)
    _overrule(answer, record_origins(checked, answer.suggestion or SceneGraph(), ()), reviewer)
    log(reviewer.project, reviewer, "fixed", answer.member, _subject(answer))


def _make_gold(answer: Assignment, reviewer: Member) -> None:
    """If the answer has been fixed, it is the fix that becomes gold."""
    assert answer.graph and answer.sentence
    if public := reviewer.project.releases.filter(published=True, created_at__gt=answer.finished_at).first():
        raise InputError(f"Release {public.number} is public, so workers could look this answer up.")
    if answer.verdict != "fixed":
        _rule_on_answer(answer, State.SUBMITTED, "accepted", reviewer)
        _overrule(answer, answer.graph, reviewer)
    add_gold(reviewer.project, [answer.sentence])
    settle_images(reviewer.project, [answer.sentence.image_id])
    log(reviewer.project, reviewer, "made gold", answer.member, _subject(answer))


def _overrule(answer: Assignment, graph: SceneGraph, reviewer: Member) -> None:
    """The reviewer's graph is kept beside the answers, which stay as they were sent."""
    project, sentence, now = reviewer.project, answer.sentence, timezone.now()
    assert sentence
    sentence.refresh_from_db()
    fix = Assignment.objects.create(
        project=project,
        member=reviewer,
        kind=Kind.GROUND,
        purpose=Purpose.FIX,
        state=State.SUBMITTED,
        image_id=sentence.image_id,
        sentence=sentence,
        text=str(answer.pk),
        given_at=now,
    )
    sql.update(fix, graph=with_keys(graph, fix))
    sentence.assignments.filter(kind=Kind.GROUND, state=State.SUBMITTED).update(doubt=None)
    reach_consensus(project, sentence)
    settle_images(project, [sentence.image_id])


def _rule_on_report(report: Assignment, upheld: bool, reviewer: Member) -> None:
    """The decision holds for everyone who reported the same thing."""
    project, image_id, reversing = reviewer.project, report.image_id, report.verdict == "upheld"
    assert image_id
    about = {"kind": report.kind, "image": image_id, "sentence": report.sentence_id}
    for each in project.assignments.filter(state=State.REPORTED, **about).select_related("member"):
        each.member.project = project
        if upheld and each.pay and each.member.role == Role.WORKER:
            credit(lock_worker(each.member), "report", f"task {each.pk}", each.pay, tasks=0)
        sql.update(each, verdict="upheld" if upheld else "dismissed", doubt=None)
    model, pk = (Image, image_id) if report.kind == Kind.DESCRIBE else (Sentence, report.sentence_id)
    subject = model.objects.filter(pk__in=[pk] if pk else [])
    if upheld:
        subject.update(standing=Standing.REJECTED)
    elif reversing or subject.filter(standing=Standing.REPORTED).exists():
        subject.update(standing=Standing.ACCEPTED)
    if report.kind == Kind.GROUND and (upheld or reversing):
        for written in project.assignments.filter(kind=Kind.DESCRIBE, sentence=report.sentence_id):
            if upheld:
                _rule_on_answer(
                    written, State.REJECTED, "rejected", reviewer, "It was reported, and a reviewer agreed."
                )
            else:
                _rule_on_answer(written, State.SUBMITTED, "accepted", reviewer)
    settle_images(project, [image_id])
    log(
        project,
        reviewer,
        "upheld a report" if upheld else "dismissed a report",
        report.member,
        _subject(report),
    )


def _subject(assignment: Assignment) -> str:
    return f"“{assignment.sentence.text}”" if assignment.sentence else f"image {assignment.image_id}"
