"""The review queue."""

from typing import Annotated

from django.db.models import QuerySet
from msgspec import Meta, Struct

from annotation import flags, trust
from annotation.models.crowd import Worker
from annotation.models.images import Standing
from annotation.models.tasks import Assignment, Kind, Purpose
from annotation.queries.tasks import TaskImage, image_of, reusable_boxes, sentences_of
from scenegraph.graph import SceneGraph, SceneObject
from workspace.models.projects import Project, Role

State = Assignment.State
MOST_COUNTED = 10_000


class ReviewFilter(Struct):
    # A member's id.
    worker: Annotated[int, Meta(ge=0, le=2**53)] = 0
    # An assignment's id: that one alone, even if it has been reviewed.
    task: Annotated[int, Meta(ge=0, le=2**53)] = 0
    offset: Annotated[int, Meta(ge=0, le=MOST_COUNTED)] = 0
    limit: Annotated[int, Meta(ge=1, le=100)] = 10


class ReviewItem(Struct):
    id: int
    kind: str
    state: str
    verdict: str
    worker_id: int
    worker: str
    # False for an owner's or a reviewer's own work.
    by_worker: bool
    reasons: list[str]
    image: TaskImage
    # None for a reported image.
    sentence: str | None
    # The worker's graph, and the one in the dataset if that is another.
    graph: SceneGraph | None
    current: SceneGraph | None
    other_sentences: list[str]
    boxes: list[SceneObject]


class ReviewQueue(Struct):
    # Counted up to 10,000.
    waiting: int
    items: list[ReviewItem]


def waiting_for_review(project: Project) -> QuerySet[Assignment]:
    return project.assignments.filter(doubt__isnull=False, image__isnull=False)


def review_queue(project: Project, wanted: ReviewFilter) -> ReviewQueue:
    """The most doubtful first."""
    waiting = waiting_for_review(project)
    if wanted.task:
        waiting = project.assignments.filter(
            pk=wanted.task, image__isnull=False, state__in=(*Assignment.REVIEWABLE, State.SCORED)
        )
    if wanted.worker:
        waiting = waiting.filter(member=wanted.worker)
    ordered = waiting.select_related("member__user", "member__worker", "sentence__consensus").order_by(
        "-doubt", "pk"
    )
    items = (_item(project, each) for each in ordered[wanted.offset : wanted.offset + wanted.limit])
    return ReviewQueue(waiting[:MOST_COUNTED].count(), list(filter(None, items)))


def _item(project: Project, assignment: Assignment) -> ReviewItem | None:
    assignment.member.project = project
    image, sentence, sentences = image_of(assignment), assignment.sentence, sentences_of(assignment.image_id)
    if image is None:
        return None
    grounds = assignment.kind == Kind.GROUND
    current = sentence.graph if sentence and grounds and sentence.graph != assignment.graph else None
    withheld = (sentence or image).standing == Standing.REPORTED
    return ReviewItem(
        assignment.pk,
        assignment.kind,
        assignment.state,
        assignment.verdict,
        assignment.member_id,
        str(assignment.member),
        assignment.member.role == Role.WORKER,
        _reasons(assignment) + ["Withheld until a report is decided"] * withheld,
        TaskImage.of(image),
        sentence.text if sentence else None,
        assignment.graph,
        current,
        [other.text for other in sentences if other != sentence],
        reusable_boxes(project, image, sentences, assignment.sentence_id) if assignment.graph else [],
    )


def _reasons(assignment: Assignment) -> list[str]:
    if assignment.state == State.REPORTED:
        return [f"Reported as {assignment.text or 'wrong'}"] + ["A gold task"] * (
            assignment.purpose != Purpose.WORK
        )
    reasons = [flags.MEANINGS[flag] for flag in assignment.flags.split()]
    if assignment.state == State.SCORED:
        return [f"A gold task, {assignment.verdict} with {assignment.score or 0:.0%}", *reasons]
    worker: Worker | None = getattr(assignment.member, "worker", None)
    consensus = getattr(assignment.sentence, "consensus", None) if assignment.kind == Kind.GROUND else None
    if consensus and consensus.status == "doubtful" and consensus.on_objects is not None:
        reasons.insert(0, "The answers to this sentence disagree")
    if worker and worker.stop == Worker.Stop.PAUSED:
        reasons.insert(0, "The worker is paused")
    elif worker and worker.checks and worker.reliability < trust.NEWCOMER.reliability:
        reasons.append("The worker does poorly on gold")
    return reasons + ["Out of the dataset unless accepted"] * (assignment.state == State.ASIDE)
