"""Taking workers' answers."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from annotation.actions.leases import give_back, mark_active
from annotation.actions.slots import open_grounding_slots, settle_images
from annotation.gate import require_novel
from annotation.models.images import Image, Sentence, Standing
from annotation.models.tasks import Assignment, Kind
from annotation.queries.tasks import image_of, texts_of
from annotation.suggestions import with_origins
from scenegraph.checks import checked_grounding, checked_sentence
from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph
from workspace import live, sql
from workspace.actions.projects import next_revision

State = Assignment.State


def submit_description(assignment: Assignment, text: str) -> None:
    """Store a worker's sentence and open its grounding task."""
    project = assignment.member.project
    with _turn(assignment) as wanted:
        if not wanted:
            return
        text = checked_sentence(text)
        require_novel(text, texts_of(assignment.image_id), project.bleu_limit)
        if not _fill_slot(assignment):
            _finish(assignment, State.SURPLUS, text=text)
            return
        assert assignment.image_id  # It had a slot.
        sentence = sql.insert(
            Sentence(image_id=assignment.image_id, text=text, author_id=assignment.member_id)
        )
        open_grounding_slots(project, sentence)
        _finish(assignment, State.SUBMITTED, text=text, sentence_id=sentence.pk)
        live.publish(
            f"image-{assignment.image_id}",
            {"type": "sentence.added", "image": assignment.image_id, "text": text},
        )


def submit_grounding(assignment: Assignment, graph: SceneGraph) -> None:
    """Store a worker's graph for a sentence."""
    with _turn(assignment) as wanted:
        if not wanted:
            return
        image = image_of(assignment)
        size = (image.width or 0, image.height or 0) if image else (2**31, 2**31)
        graph = _with_keys(with_origins(checked_grounding(graph, *size), assignment), assignment)
        if not _fill_slot(assignment):
            _finish(assignment, State.SURPLUS, graph=graph)
            return
        _finish(assignment, State.SUBMITTED, graph=graph)
        sql.rows(
            "UPDATE annotation_sentence SET graph = %s WHERE id = %s", graph.to_json(), assignment.sentence_id
        )


def report(assignment: Assignment, reason: str) -> None:
    """Withhold the sentence of a grounding task, or the image of a describing one, until it is reviewed."""
    project = assignment.member.project
    with sql.write_transaction():
        next_revision(project)
        if give_back(assignment, State.REPORTED, reason) and assignment.image_id:
            model, pk = (
                (Sentence, assignment.sentence_id)
                if assignment.kind == Kind.GROUND
                else (Image, assignment.image_id)
            )
            model.objects.filter(pk__in=[pk], standing=Standing.ACCEPTED).update(standing=Standing.REPORTED)
            settle_images(project, [assignment.image_id])


@contextmanager
def _turn(assignment: Assignment) -> Iterator[bool]:
    """A transaction that waits for earlier submits, and says whether this one is not a repeat of them."""
    with sql.write_transaction():
        next_revision(assignment.member.project)
        mark_active(assignment.member)
        statement = "SELECT state, image_id, sentence_id FROM annotation_assignment WHERE id = %s"
        [(assignment.state, assignment.image_id, assignment.sentence_id)] = sql.rows(statement, assignment.pk)
        if assignment.state in (State.SKIPPED, State.REPORTED):
            raise InputError(f"You {assignment.state} this task, so it can't be submitted.")
        yield assignment.state not in Assignment.ANSWERED


def _fill_slot(assignment: Assignment) -> bool:
    """Use up the assignment's slot. False if it has gone to someone else, or is no longer wanted."""
    if not sql.rows("DELETE FROM annotation_slot WHERE assignment_id = %s RETURNING id", assignment.pk):
        return False
    revision = assignment.member.project.revision
    sql.rows("UPDATE annotation_image SET revision = %s WHERE id = %s", revision, assignment.image_id)
    return True


def _finish(assignment: Assignment, state: State, **answer: object) -> None:
    sql.update(assignment, state=state.value, draft="", finished_at=assignment.member.seen_at, **answer)


def _with_keys(graph: SceneGraph, assignment: Assignment) -> SceneGraph:
    """Give each new box a key, by which other workers can reuse it."""
    objects = [
        replace(thing, key=f"a{assignment.pk}.{index}") if thing.box and not thing.key else thing
        for index, thing in enumerate(graph.objects)
    ]
    return replace(graph, objects=tuple(objects))
