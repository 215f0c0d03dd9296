"""The worker API, which the pages use too."""

from decimal import Decimal
from typing import Annotated, Any, Literal

import msgspec
from django.http import Http404, HttpResponse
from msgspec import Meta, Struct
from rest_framework.request import Request

from annotation.actions import answers, leases
from annotation.admission import Barred, Engagement, may_reuse_boxes
from annotation.feedback import Feedback, feedback_on
from annotation.gate import Verdict, judge
from annotation.models.tasks import Assignment, Kind, Purpose
from annotation.queries.tasks import TaskImage, image_of, reusable_boxes, sentences_of, texts_of
from annotation.shortage import explain_shortage
from annotation.suggestions import singulars, with_boxes
from scenegraph.checks import MAX_SENTENCE, clean_text
from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph, SceneObject
from workspace import sql
from workspace.access import Can
from workspace.api import Problem, ProjectEndpoint, no_content, reply
from workspace.models.projects import Member, Project
from workspace.schema import documented


class NextIn(Struct):
    kind: Kind
    # Fetch the task after the open one, so that it is ready when that is submitted.
    ahead: bool = False


class Task(Struct):
    id: int
    kind: str
    image: TaskImage
    sentence: str | None
    suggestion: SceneGraph | None
    # For grounding: the singular of each word of the sentence that may be a plural.
    singulars: dict[str, str]
    # For describing: the image's sentences so far.
    earlier: list[str]
    # The image's boxes so far. To reuse one, send its `box` and `key`.
    boxes: list[SceneObject]
    draft: Any
    # The receipt will carry feedback, which should be read before the next task.
    wait: bool


class AnswerIn(Struct):
    text: str | None = None
    graph: SceneGraph | None = None
    # How long the worker was busy with it. Without this, the time since it was given is used.
    active_seconds: Annotated[float, Meta(ge=0)] | None = None
    pasted: bool = False


class Receipt(Struct, omit_defaults=True):
    id: int
    state: str
    # In a project that pays: all that the worker has earned.
    earned: Decimal | None = None
    # For someone sent by a marketplace.
    tasks_left: int | None = None
    # For a qualification task.
    feedback: Feedback | None = None


class CheckIn(Struct):
    text: Annotated[str, Meta(max_length=MAX_SENTENCE)]


class Checked(Struct):
    verdict: Verdict
    sentences: list[str]


class DraftIn(Struct):
    draft: Any


class ReportIn(Struct):
    reason: Literal["wrong", "offensive"]
    note: Annotated[str, Meta(max_length=1000)] = ""


class NextTask(ProjectEndpoint):
    needs = Can.WORK

    @documented(Task, body=NextIn, also={204: None})
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Lease a task, or get back the open lease of that kind.

        With nothing to give, the answer is 204 with `Sceneloom-Reason` (held, waiting, done, finished,
        closed, budget or qualification), `Sceneloom-Message`, and `Retry-After` if waiting can help.
        A worker who may have no task gets 403 with `Sceneloom-Reason` (paused, screened, consent, declined
        or complete), and a page about it in `Sceneloom-Location`.
        """
        try:
            return self.lease(self.body(NextIn), self.access.worker())
        except Barred as barred:
            response = reply(Problem(str(barred)), 403)
            response["Sceneloom-Reason"], response["Sceneloom-Location"] = barred.reason, barred.location
            return response

    def lease(self, wanted: NextIn, member: Member) -> HttpResponse:
        assignment = leases.take_task(member, wanted.kind, wanted.ahead)
        if assignment is None:
            reason, message, seconds = explain_shortage(member, wanted.kind)
            retry = {"Retry-After": str(seconds)} if seconds else {}
            return no_content({"Sceneloom-Reason": reason, "Sceneloom-Message": message} | retry)
        assignment.member = member
        return reply(_task(self.project, assignment))


def _task(project: Project, assignment: Assignment) -> Task:
    image, sentences = image_of(assignment), sentences_of(assignment.image_id)
    if image is None:
        raise Http404("This task's image has just been deleted.")
    offered = may_reuse_boxes(assignment.member)
    boxes = reusable_boxes(project, image, sentences, assignment.sentence_id) if offered else []
    text = next((sentence.text for sentence in sentences if sentence.pk == assignment.sentence_id), None)
    return Task(
        id=assignment.pk,
        kind=assignment.kind,
        image=TaskImage.of(image),
        sentence=text,
        suggestion=with_boxes(assignment.suggestion, boxes),
        singulars=singulars(text) if text else {},
        earlier=[sentence.text for sentence in sentences] if assignment.kind == Kind.DESCRIBE else [],
        boxes=boxes,
        draft=msgspec.Raw(assignment.draft) if assignment.draft else None,
        wait=assignment.purpose == Purpose.QUALIFY,
    )


class AssignmentEndpoint(ProjectEndpoint):
    """An endpoint that only the assignment's own worker can use."""

    needs = Can.WORK
    assignment: Assignment

    def locate_project(self) -> int | None:
        found = sql.first(Assignment, "WHERE id = %s", min(self.kwargs["assignment_id"], 2**62))
        if found is None:
            return None
        self.assignment = found
        return found.project_id

    def admit(self, need: Can) -> None:
        super().admit(need)
        if self.access.member is None or self.access.member.pk != self.assignment.member_id:
            raise Http404("You have no such task.")
        self.assignment.member = self.access.member

    def receipt(self, engagement: Engagement | None = None) -> HttpResponse:
        receipt = Receipt(self.assignment.pk, Assignment.shown_state(self.assignment.state))
        if engagement:
            receipt.earned, receipt.tasks_left = engagement.worker.earned or None, engagement.tasks_left
            receipt.feedback = feedback_on(self.assignment)
        return reply(receipt)


class Submit(AssignmentEndpoint):
    @documented(Receipt, body=AnswerIn)
    def post(self, request: Request, assignment_id: int) -> HttpResponse:
        """Answer a task with `text` or `graph`. A repeat is harmless, and a refusal keeps the lease."""
        answer = self.body(AnswerIn)
        if self.assignment.kind == Kind.DESCRIBE:
            if answer.text is None:
                raise InputError("The answer to a describe task is a `text`.")
            return self.receipt(
                answers.submit_description(self.assignment, answer.text, answer.active_seconds, answer.pasted)
            )
        if answer.graph is None:
            raise InputError("The answer to a ground task is a `graph`.")
        return self.receipt(answers.submit_grounding(self.assignment, answer.graph, answer.active_seconds))


class CheckSentence(AssignmentEndpoint):
    @documented(Checked, body=CheckIn)
    def post(self, request: Request, assignment_id: int) -> HttpResponse:
        """Say how close a sentence is to the image's earlier ones, without submitting it."""
        if self.assignment.kind != Kind.DESCRIBE:
            raise InputError("Only a describe task has a sentence to check.")
        earlier = texts_of(self.assignment.image_id)
        return reply(Checked(judge(self.body(CheckIn).text, earlier, self.project.bleu_limit), earlier))


class Draft(AssignmentEndpoint):
    @documented(body=DraftIn)
    def put(self, request: Request, assignment_id: int) -> HttpResponse:
        """Save unfinished work, in any JSON form, and extend the lease. It comes back with the task."""
        leases.save_draft(self.assignment, msgspec.json.encode(self.body(DraftIn).draft).decode())
        return no_content()


class Skip(AssignmentEndpoint):
    @documented(Receipt)
    def post(self, request: Request, assignment_id: int) -> HttpResponse:
        """Pass on a task. It is not offered to this worker again for a day."""
        leases.give_back(self.assignment, Assignment.State.SKIPPED)
        return self.receipt()


class Return(AssignmentEndpoint):
    @documented(Receipt)
    def post(self, request: Request, assignment_id: int) -> HttpResponse:
        """Give back a task that was fetched ahead and is no longer needed."""
        leases.give_back(self.assignment, Assignment.State.RETURNED)
        return self.receipt()


class Report(AssignmentEndpoint):
    @documented(Receipt, body=ReportIn)
    def post(self, request: Request, assignment_id: int) -> HttpResponse:
        """Report a ground task's sentence, or a describe task's image, as wrong or offensive."""
        given = self.body(ReportIn)
        answers.report(self.assignment, clean_text(f"{given.reason}: {given.note}").rstrip(":"))
        return self.receipt()
