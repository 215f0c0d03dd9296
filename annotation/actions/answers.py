"""Taking workers' answers."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from annotation import flags, trust
from annotation.actions.checks import score_answer
from annotation.actions.consensus import reach_consensus
from annotation.actions.engagement import credit, engage, mark_active
from annotation.actions.leases import give_back
from annotation.actions.slots import (
    open_grounding_slot,
    open_grounding_slots,
    settle_images,
    wanted_groundings,
)
from annotation.admission import Engagement
from annotation.gate import judge
from annotation.models.images import Image, Sentence, Standing
from annotation.models.tasks import Assignment, Kind, Purpose
from annotation.queries.tasks import image_of, texts_of
from annotation.suggestions import with_origins
from scenegraph.checks import checked_grounding, checked_sentence
from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph
from workspace import live, sql
from workspace.actions.projects import next_revision
from workspace.models.projects import Role

State = Assignment.State

# A worker's report withholds its subject at once only while they have fewer than this many that no
# reviewer has upheld, so that nobody can empty a project.
REPORTS_ON_TRUST = 3


def submit_description(
    assignment: Assignment, text: str, active_seconds: float | None = None, pasted: bool = False
) -> Engagement | None:
    """Store a worker's sentence and open its grounding task."""
    project = assignment.member.project
    with _turn(assignment) as engagement:
        if assignment.state in Assignment.ANSWERED:
            return engagement
        text = checked_sentence(text)
        if problem := judge(text, texts_of(assignment.image_id), project.bleu_limit).problem:
            sql.rows("UPDATE annotation_assignment SET refusals = refusals + 1 WHERE id = %s", assignment.pk)
        else:
            _store_description(assignment, engagement, text, _time_spent(assignment, active_seconds), pasted)
    if problem:
        raise InputError(problem)
    return engagement


def _store_description(
    assignment: Assignment, engagement: Engagement | None, text: str, seconds: float, pasted: bool
) -> None:
    if not _fill_slot(assignment):
        _finish(assignment, engagement, State.SURPLUS, seconds, text=text)
        return
    image_id = assignment.image_id
    assert image_id  # It had a slot.
    sentence = sql.insert(Sentence(image_id=image_id, text=text, author_id=assignment.member_id))
    open_grounding_slots(assignment.member.project, sentence)
    raised = flags.description_flags(assignment.member_id, text, seconds, pasted)
    _finish(assignment, engagement, State.SUBMITTED, seconds, raised, text=text, sentence_id=sentence.pk)
    live.publish(f"image-{image_id}", {"type": "sentence.added", "image": image_id, "text": text})


def submit_grounding(
    assignment: Assignment, graph: SceneGraph, active_seconds: float | None = None
) -> Engagement | None:
    """Store a worker's graph for a sentence."""
    with _turn(assignment) as engagement:
        if assignment.state not in Assignment.ANSWERED:
            _store_grounding(assignment, engagement, graph, _time_spent(assignment, active_seconds))
    return engagement


def _store_grounding(
    assignment: Assignment, engagement: Engagement | None, graph: SceneGraph, seconds: float
) -> None:
    project, image = assignment.member.project, image_of(assignment)
    size = (image.width or 0, image.height or 0) if image else (2**31, 2**31)
    graph = with_keys(with_origins(checked_grounding(graph, *size), assignment), assignment)
    sentence = sql.first(Sentence, "WHERE id = %s", assignment.sentence_id)
    is_gold = assignment.purpose != Purpose.WORK and assignment.state == State.OPEN
    if sentence is None or not (is_gold or _fill_slot(assignment)):
        _finish(assignment, engagement, State.SURPLUS, seconds, graph=graph)
        return
    raised = flags.grounding_flags(graph, sentence.text, seconds)
    _finish(
        assignment, engagement, State.SCORED if is_gold else State.SUBMITTED, seconds, raised, graph=graph
    )
    if engagement and assignment.purpose != Purpose.QUALIFY:
        sql.update(engagement.worker, groundings=engagement.worker.groundings + 1)
    if not is_gold:
        answers, status = reach_consensus(project, sentence)
        if project.adapts:  # Its one slot has just been filled.
            for rank in wanted_groundings(project, answers, status):
                open_grounding_slot(project, sentence, rank)
    elif engagement and sentence.graph:
        score_answer(engagement, assignment, sentence)


def report(assignment: Assignment, reason: str) -> None:
    """Send the sentence of a grounding task, or the image of a describing one, to review."""
    member = assignment.member
    with sql.write_transaction():
        next_revision(member.project)
        if not (give_back(assignment, State.REPORTED, reason) and assignment.image_id):
            return
        sql.update(assignment, doubt=trust.DOUBT_OF_REPORT)
        unproven = member.assignments.filter(state=State.REPORTED).exclude(verdict="upheld")
        if member.role == Role.WORKER and unproven[: REPORTS_ON_TRUST + 1].count() > REPORTS_ON_TRUST:
            return
        if assignment.kind == Kind.DESCRIBE:
            Image.objects.filter(pk=assignment.image_id, standing=Standing.ACCEPTED).update(
                standing=Standing.REPORTED
            )
        elif assignment.purpose == Purpose.WORK and assignment.sentence_id:
            sentences = Sentence.objects.filter(pk=assignment.sentence_id, standing=Standing.ACCEPTED)
            sentences.update(standing=Standing.REPORTED)
        settle_images(member.project, [assignment.image_id])


@contextmanager
def _turn(assignment: Assignment) -> Iterator[Engagement | None]:
    """A transaction that waits for earlier submits, after which the assignment's state is up to date."""
    with sql.write_transaction():
        next_revision(assignment.member.project)
        mark_active(assignment.member)
        statement = "SELECT state, image_id, sentence_id FROM annotation_assignment WHERE id = %s"
        [(assignment.state, assignment.image_id, assignment.sentence_id)] = sql.rows(statement, assignment.pk)
        if assignment.state in (State.SKIPPED, State.REPORTED, State.RETURNED):
            raise InputError(f"You {assignment.state} this task, so it can't be submitted.")
        yield engage(assignment.member)


def _fill_slot(assignment: Assignment) -> bool:
    """Use up the assignment's slot. False if it has gone to someone else, or is no longer wanted."""
    if not sql.rows("DELETE FROM annotation_slot WHERE assignment_id = %s RETURNING id", assignment.pk):
        return False
    revision = assignment.member.project.revision
    sql.rows("UPDATE annotation_image SET revision = %s WHERE id = %s", revision, assignment.image_id)
    return True


def _time_spent(assignment: Assignment, claimed: float | None) -> float:
    """Nobody is active for longer than they have had the task."""
    assert assignment.member.seen_at
    elapsed = max((assignment.member.seen_at - assignment.given_at).total_seconds(), 0)
    return min(elapsed, assignment.member.project.lease_minutes * 60 if claimed is None else claimed)


def _finish(
    assignment: Assignment,
    engagement: Engagement | None,
    state: State,
    seconds: float,
    raised: str = "",
    **answer: object,
) -> None:
    member = assignment.member
    if state == State.SUBMITTED:
        unknown = trust.NEWCOMER if member.role == Role.WORKER else trust.VOUCHED_FOR
        answer["doubt"] = trust.doubt(engagement.worker.record if engagement else unknown, raised)
    sql.update(
        assignment,
        state=state.value,
        draft="",
        finished_at=member.seen_at,
        active_seconds=seconds,
        flags=raised,
        **answer,
    )
    if engagement:
        # Letting a lease lapse and taking the same sentence again earns once.
        once_for = assignment.sentence_id if assignment.kind == Kind.GROUND else None
        reference = f"sentence {once_for}" if once_for else f"task {assignment.pk}"
        credit(engagement, assignment.kind, reference, assignment.pay, seconds)


def with_keys(graph: SceneGraph, assignment: Assignment) -> SceneGraph:
    """Give each new box a key, by which other workers can reuse it."""
    objects = [
        replace(thing, key=f"a{assignment.pk}.{index}") if thing.box and not thing.key else thing
        for index, thing in enumerate(graph.objects)
    ]
    return replace(graph, objects=tuple(objects))
