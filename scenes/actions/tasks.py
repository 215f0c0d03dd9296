"""Opening, giving out and answering scene tasks."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import Literal

import msgspec
from django.utils import timezone

from annotation.actions.engagement import mark_active
from annotation.actions.paid_tasks import credit_task, may_take, register_kind
from scenegraph.errors import InputError
from scenegraph.labels import tidy
from scenes.clipart.piece import Pieces
from scenes.models import Question, Scene, SceneKind, SceneTask
from scenes.queries import open_to
from scenes.stories import MAX_STORY_LENGTH
from workspace.actions.jobs import start_job
from workspace.models.jobs import Job
from workspace.models.people import User
from workspace.models.projects import Member, Project
from workspace.sql import write_transaction

State = SceneTask.State
MAX_STORIES = 2000
MAX_ANSWERS = 20
MIN_PIECES = 2

for kind in SceneKind:
    register_kind(kind.value, str(kind.label))


def checked_stories(stories: Sequence[str]) -> list[str]:
    """Without blanks and repeats."""
    kept = list(dict.fromkeys(" ".join(story.split()) for story in stories if story.strip()))
    if len(kept) > MAX_STORIES:
        raise InputError(f"Give at most {MAX_STORIES:,} stories at a time, not {len(kept):,}.")
    for story in kept:
        if len(story) > MAX_STORY_LENGTH:
            raise InputError(f"The story starting “{story[:30]}” is over {MAX_STORY_LENGTH:,} characters.")
    return kept


def ask(project: Project, questions: Sequence[Question], answers: int) -> None:
    """Every question gets its first answer before any gets a second."""
    with write_transaction():
        Question.objects.bulk_create(questions)
        SceneTask.objects.bulk_create(
            SceneTask(project=project, question=question) for _ in range(answers) for question in questions
        )


def add_stories(project: Project, stories: Sequence[str], answers: int) -> int:
    """Ask for this many scenes of each story that is new to the project, and say how many were new."""
    if not (stories := checked_stories(stories)):
        raise InputError("Give at least one story.")
    with write_transaction():
        asked = set(project.scene_questions.filter(kind=SceneKind.COMPOSE).values_list("story", flat=True))
        new = [
            Question(project=project, kind=SceneKind.COMPOSE, story=story)
            for story in stories
            if story not in asked
        ]
        ask(project, new, answers)
    return len(new)


def start_study(project: Project, stories: Sequence[str], count: int, answers: int, by: User | None) -> Job:
    return start_job(
        "scene-study", project, {"stories": checked_stories(stories), "count": count, "answers": answers}, by
    )


def close_tasks(project: Project) -> None:
    """Those that workers have open can still be submitted."""
    with write_transaction():
        project.scene_tasks.filter(state=State.FREE).delete()
        project.scene_tasks.filter(state=State.LEASED).update(state=State.LAPSED)
        project.scene_questions.filter(tasks=None).delete()


def take_task(member: Member, kinds: Sequence[SceneKind]) -> SceneTask | None:
    """The worker's open task, or a new one of the first of these kinds that has any."""
    project = member.project
    with write_transaction():
        now = mark_active(member)
        leased = project.scene_tasks.filter(state=State.LEASED, leased_until__gt=now)
        under_way = leased.values_list("question__kind", flat=True)
        affordable = [kind for kind in kinds if may_take(member, kind, under_way)]
        until = now + timedelta(minutes=project.lease_minutes)
        held = member.scene_tasks.filter(state=State.LEASED, question__kind__in=kinds)
        if held.update(leased_until=until):
            return held.select_related("question").earliest("pk")
        for kind in affordable if project.collecting else ():
            free = open_to(project, member).filter(question__kind=kind).order_by("pk")
            if (
                task := free.select_for_update(skip_locked=True, of=("self",))
                .select_related("question")
                .first()
            ):
                if task.state == State.LEASED:
                    task = _let_go(task, State.LAPSED)
                task.state, task.member, task.given_at, task.leased_until = State.LEASED, member, now, until
                task.swapped = bool(secrets.randbits(1))
                task.save()
                return task
    return None


def _let_go(task: SceneTask, state: State) -> SceneTask:
    """End a lease, and give the row that takes its place."""
    task.state = state
    task.save(update_fields=["state"])
    return SceneTask.objects.create(project_id=task.project_id, question=task.question)


def _locked(task: SceneTask) -> SceneTask:
    return SceneTask.objects.select_for_update(of=("self",)).select_related("question").get(pk=task.pk)


def skip_task(task: SceneTask) -> None:
    with write_transaction():
        if (task := _locked(task)).state == State.LEASED:
            _let_go(task, State.SKIPPED)


class SceneAnswer(msgspec.Struct, forbid_unknown_fields=True):
    pieces: Pieces | None = None
    choice: Literal["first", "second", "equal"] | None = None
    rating: int | None = None


def submit_task(task: SceneTask, member: Member, answer: SceneAnswer) -> None:
    """A repeat changes nothing."""
    kind, number = task.question.kind, _checked_answer(task, answer)
    with write_transaction():
        seconds = (timezone.now() - (task.given_at or timezone.now())).total_seconds()
        credit_task(member, kind, str(task.pk), seconds)
        task = _locked(task)
        if task.state == State.SKIPPED:
            raise InputError("You skipped this task, so it can't be submitted.")
        if task.state == State.DONE:
            return
        task.state, task.answer = State.DONE, number
        task.save(update_fields=["state", "answer"])
        if kind == SceneKind.COMPOSE:
            story = task.question.story
            Scene.objects.create(
                project=member.project,
                key=f"composed-{task.pk}",
                group=group_of(story),
                origin=Scene.Origin.COMPOSED,
                pieces=msgspec.to_builtins(answer.pieces),
                descriptions=[story],
                awaits_image=True,
            )
    if kind == SceneKind.COMPOSE:
        start_job("scene-images", member.project)


def group_of(story: str) -> str:
    return f"story-{hashlib.sha256(tidy(story).encode()).hexdigest()[:16]}"


def _checked_answer(task: SceneTask, answer: SceneAnswer) -> int | None:
    from scenes.pictures import visible_box

    if task.question.kind == SceneKind.COMPOSE:
        if sum(bool(visible_box(piece)) for piece in answer.pieces or ()) < MIN_PIECES:
            raise InputError(f"A scene needs at least {MIN_PIECES} pieces in view.")
        return None
    if task.question.kind == SceneKind.RATE:
        if answer.rating not in range(1, 6):
            raise InputError("Send a rating from 1 to 5.")
        return answer.rating
    if (number := {"first": 1, "equal": 0, "second": -1}.get(answer.choice or "")) is None:
        raise InputError("Send a choice of first, second or equal.")
    return -number if task.swapped else number
