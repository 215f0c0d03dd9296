"""Deriving a sentence's graph from its answers, and deciding whether it needs another."""

from collections.abc import Collection
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from annotation import trust
from annotation.actions.slots import BATCH, settle_images
from annotation.flags import OFF_TEXT
from annotation.models.images import Sentence
from annotation.models.tasks import Consensus, Purpose
from scenegraph.graph import SceneGraph
from scenegraph.likeness import agreement, concur
from scenegraph.merge import keys_of, pin_of, with_pin
from scenegraph.voting import Ballot, consensus
from workspace import sql
from workspace.models.projects import Project, Role

Status = Consensus.Status
# An answer that strays from the sentence loses a tie, but two of them still outvote one.
OFF_TEXT_WEIGHT = 0.6


class Answer(NamedTuple):
    id: int
    graph: SceneGraph
    is_fix: bool
    accepted: bool
    flags: str
    doubt: float | None
    record: trust.Record

    @property
    def strays(self) -> bool:
        return OFF_TEXT in self.flags and not self.accepted

    @property
    def sound(self) -> bool:
        return self.record.dependable and not self.strays

    @property
    def ballot(self) -> Ballot:
        return Ballot(self.graph, self.record.weight * (OFF_TEXT_WEIGHT if self.strays else 1))


def reach_consensus(project: Project, sentence: Sentence) -> tuple[int, Status]:
    """Store the sentence's graph. Gives the number of its answers, and how they stand."""
    answers = _answers_to(sentence)
    if not answers:
        sql.update(sentence, graph=None)
        return 0, Status.DOUBTFUL
    fixes = [answer.graph for answer in answers if answer.is_fix]
    answers = [answer for answer in answers if not answer.is_fix]
    graph = fixes[-1] if fixes else consensus([answer.ballot for answer in answers])
    status = Status.FIXED if fixes else _status(graph, answers)
    sql.update(sentence, graph=_keeping_pins(graph, sentence.graph))
    if project.adapts or fixes or len(answers) > 1:
        _store(project, sentence, status, [answer.graph for answer in answers])
    for answer in answers:
        doubt = trust.doubt(answer.record, answer.flags, status == Status.DOUBTFUL and len(answers) > 1)
        if answer.doubt not in (None, doubt):
            sql.rows("UPDATE annotation_assignment SET doubt = %s WHERE id = %s", doubt, answer.id)
    return len(answers), status


def reconsider(project: Project, sentence_ids: Collection[int | None]) -> None:
    """Call this after `next_revision`, when answers to these sentences or their weights have changed."""
    ids = [pk for pk in sentence_ids if pk]
    for start in range(0, len(ids), BATCH):
        sentences = list(Sentence.objects.filter(pk__in=ids[start : start + BATCH], gold=None).defer("parse"))
        Consensus.objects.filter(sentence__in=sentences).delete()
        for sentence in sentences:
            reach_consensus(project, sentence)
        settle_images(project, {sentence.image_id for sentence in sentences})


def _answers_to(sentence: Sentence) -> list[Answer]:
    rows = sql.rows(
        """SELECT it.id, it.graph, it.purpose, it.verdict, it.flags, it.doubt,
            member.role, worker.checks, worker.reliability, worker.suspicion
        FROM annotation_assignment it JOIN workspace_member member ON member.id = it.member_id
        LEFT JOIN annotation_worker worker ON worker.member_id = it.member_id
        WHERE it.sentence_id = %s AND it.kind = 'ground' AND it.state = 'submitted' ORDER BY it.id""",
        sentence.pk,
    )
    answers = []
    for pk, graph, purpose, verdict, flags, doubt, role, *record in rows:
        accepted = verdict == "accepted"
        known = trust.NEWCOMER if record[0] is None else trust.Record(*record)
        vouched = accepted or role != Role.WORKER
        answers.append(
            Answer(
                pk,
                SceneGraph.from_json(graph),
                purpose == Purpose.FIX,
                accepted,
                flags,
                doubt,
                trust.VOUCHED_FOR if vouched else known,
            )
        )
    return answers


def _status(graph: SceneGraph, answers: list[Answer]) -> Status:
    """Settled when two answers agree with the result, or when a sound one does and none that is sound objects."""
    agrees = [answer.graph is graph or concur(answer.graph, graph) for answer in answers]
    sound = [agreed for agreed, answer in zip(agrees, answers, strict=True) if answer.sound]
    return Status.SETTLED if sum(agrees) > 1 or (sound and all(sound)) else Status.DOUBTFUL


def _keeping_pins(graph: SceneGraph, before: SceneGraph | None) -> SceneGraph:
    """An owner's corrections to the merge outlast a new vote."""
    pins = {
        key: pin
        for thing in (before.objects if before else ())
        if (pin := pin_of(thing))
        for key in keys_of(thing)
    }
    if not pins:
        return graph
    objects = [
        next((with_pin(thing, pins[key]) for key in keys_of(thing) if key in pins), thing)
        for thing in graph.objects
    ]
    return replace(graph, objects=tuple(objects))


def _store(project: Project, sentence: Sentence, status: Status, graphs: list[SceneGraph]) -> None:
    pairs = [agreement(a, b) for a, b in combinations(graphs, 2)]
    known = [[pair[part] for pair in pairs if pair[part] is not None] for part in range(4)]
    sql.rows(
        """INSERT INTO annotation_consensus
            (project_id, sentence_id, status, on_objects, on_boxes, on_attributes, on_relations)
        VALUES (%s, %s, %s, %s, %s, %s, %s)
        ON CONFLICT (sentence_id) DO UPDATE SET status = excluded.status,
            on_objects = excluded.on_objects, on_boxes = excluded.on_boxes,
            on_attributes = excluded.on_attributes, on_relations = excluded.on_relations""",
        project.pk,
        sentence.pk,
        status.value,
        *(fmean(figure or 0 for figure in figures) if figures else None for figures in known),
    )
