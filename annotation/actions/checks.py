"""Mixing gold tasks in with the work, and scoring the answers."""

from datetime import datetime

from django.db.models import Count, Q
from django.utils.crypto import salted_hmac

from annotation import trust
from annotation.actions.consensus import reconsider
from annotation.actions.workers import pause
from annotation.admission import Engagement
from annotation.models.crowd import Gold, Worker
from annotation.models.images import Sentence
from annotation.models.tasks import Assignment, Purpose
from scenegraph.allowances import fair_grade
from scenegraph.graph import SceneGraph
from workspace import sql

State = Assignment.State

FAILED_CHECKS = (
    "Some of your tasks had known answers, and several of your answers were far from them. "
    "That can be a misunderstanding, or a fault of ours, so a person will look at your work. "
    "Everything that you have earned stays yours."
)
# A gold task is withdrawn when this many more proven workers have failed it than passed it.
DISPUTE_AT = 3
# When a worker's word starts or stops being enough, this many of their latest answers are weighed again.
RECONSIDERED = 30

_UNSEEN = """
    JOIN annotation_image image ON image.id = it.image_id
    JOIN annotation_sentence sentence ON sentence.id = it.sentence_id
    WHERE it.project_id = %s AND it.use = %s AND it.shuffle >= %s
    AND image.standing = 'accepted' AND image.digest != '' AND sentence.standing = 'accepted'
    AND NOT EXISTS (
        SELECT 1 FROM annotation_assignment own
        WHERE own.image_id = it.image_id AND own.member_id = %s AND own.sentence_id = it.sentence_id
        AND own.state NOT IN ('lapsed', 'returned') AND (own.state != 'skipped' OR own.finished_at > %s)
    )
    ORDER BY it.shuffle LIMIT 1
"""


def draw(worker: Worker, what: str, number: int) -> float:
    """From 0 to 1. No worker can foresee it, and handing a task back doesn't change it."""
    digest = salted_hmac("gold", f"{worker.member_id} {what} {number}", algorithm="sha256").digest()
    return int.from_bytes(digest[:4]) / 2**32


def check_is_due(worker: Worker, held: list[Assignment]) -> bool:
    due = worker.next_check if worker.checks else int(draw(worker, "first", 0) * 3)
    return worker.groundings + len(held) >= due and all(task.purpose == Purpose.WORK for task in held)


def is_undecided(worker: Worker) -> bool:
    """Whether gold is worth its cost even with no work left: they are suspected, or their answers are untested."""
    return worker.suspicion > 0 or (worker.groundings > 0 and not worker.checks)


def unseen_check(worker: Worker, project_id: int, skipped_after: datetime) -> Gold | None:
    start = int(draw(worker, "pick", worker.checks) * 2**32)
    for use, shuffle in ((Gold.Use.CHECK, start), (Gold.Use.CHECK, 0), (Gold.Use.EASY, 0)):
        if gold := sql.first(Gold, _UNSEEN, project_id, use.value, shuffle, worker.member_id, skipped_after):
            return gold
    return None


def unseen_qualification(worker: Worker, project_id: int, skipped_after: datetime) -> Gold | None:
    return sql.first(Gold, _UNSEEN, project_id, Gold.Use.QUALIFY.value, 0, worker.member_id, skipped_after)


def conclude_qualification(engagement: Engagement) -> None:
    """A task that was skipped or reported counts as failed."""
    member, crowd, worker = engagement
    taken = member.assignments.filter(
        purpose=Purpose.QUALIFY, state__in=[State.SCORED, State.SKIPPED, State.REPORTED]
    )
    counts = taken.aggregate(tasks=Count("pk"), passed=Count("pk", filter=Q(verdict="passed")))
    if counts["passed"] >= crowd.pass_mark * counts["tasks"] - 1e-9:
        sql.update(worker, qualified=True)
    else:
        sql.update(worker, stop=Worker.Stop.SCREENED)


def score_answer(engagement: Engagement, assignment: Assignment, sentence: Sentence) -> None:
    """Grade a stored answer to a gold task, and act on what it shows."""
    assert assignment.graph and sentence.graph
    result = fair_grade(assignment.graph, sentence.graph, sentence.text)
    sql.update(assignment, score=result.score, verdict="passed" if result.passed else "failed")
    if assignment.purpose == Purpose.QUALIFY:
        return
    member, crowd, worker = engagement
    before = worker.record
    blind = _is_all_suggested(assignment.graph)
    _learn_about_gold(sentence, result.passed, blind, before.proven)
    evidence = trust.evidence(result.score, result.passed, blind)
    # A suggestion that was right says nothing about whoever accepted it.
    after = before.after(result.score, evidence) if evidence else before._replace(checks=before.checks + 1)
    gap = after.gap(crowd.gold_share, draw(worker, "gap", after.checks))
    sql.update(worker, next_check=worker.groundings + gap, **after._asdict())
    if after.suspicion >= trust.PAUSE_AT:
        pause(member, None, FAILED_CHECKS)
    elif after.dependable != before.dependable and member.project.adapts:
        latest = member.assignments.filter(state=State.SUBMITTED, kind="ground").order_by("-pk")
        reconsider(member.project, list(latest.values_list("sentence", flat=True)[:RECONSIDERED]))


def _is_all_suggested(answer: SceneGraph) -> bool:
    origins = {relation.origin for relation in answer.relations}
    for thing in answer.objects:
        origins.update([thing.origin, thing.box_origin, *thing.attribute_origins])
    return origins == {"accepted"}


def _learn_about_gold(sentence: Sentence, passed: bool, blind: bool, proven: bool) -> None:
    if blind:
        if passed:
            sql.rows(
                "UPDATE annotation_gold SET use = 'easy' WHERE sentence_id = %s AND use = 'check'",
                sentence.pk,
            )
    elif proven:
        sql.rows(
            """UPDATE annotation_gold SET objections = objections + %s,
                use = CASE WHEN objections + %s >= %s AND use != 'qualify' THEN 'disputed' ELSE use END
            WHERE sentence_id = %s""",
            *[-1 if passed else 1] * 2,
            DISPUTE_AT,
            sentence.pk,
        )
