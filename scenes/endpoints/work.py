"""The worker's side of scene tasks."""

from decimal import Decimal
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from msgspec import Struct
from rest_framework.request import Request

from annotation.admission import Barred, engagement_of
from scenes.actions.tasks import SceneAnswer, skip_task, submit_task, take_task
from scenes.clipart.piece import Piece
from scenes.models import SceneKind, SceneTask, as_pieces
from workspace.access import Can
from workspace.api import ProjectEndpoint, no_content, reply
from workspace.schema import documented


class SceneTaskWanted(Struct, forbid_unknown_fields=True):
    kind: SceneKind | None = None  # Any, if it is left out.


class SceneTaskOut(Struct):
    id: int
    kind: str
    story: str
    scenes: list[tuple[Piece, ...]]  # None to compose, one to rate, and two to compare.


class SceneReceipt(Struct, omit_defaults=True):
    earned: Decimal | None = None
    tasks_left: int | None = None


class WorkerEndpoint(ProjectEndpoint):
    needs = Can.WORK

    def own_task(self, task_id: int) -> SceneTask:
        tasks = self.project.scene_tasks.select_related("question")
        return get_object_or_404(tasks, pk=task_id, member__user=self.caller.user)

    def handle_exception(self, error: Exception) -> Any:
        response = super().handle_exception(error)
        if isinstance(error, Barred):
            response["Sceneloom-Location"] = error.location
        return response


class NextSceneTask(WorkerEndpoint):
    @documented(SceneTaskOut, body=SceneTaskWanted, also={204: None})
    def post(self, request: Request, slug: str) -> HttpResponse:
        """The caller's open scene task, or a new one."""
        kind = self.body(SceneTaskWanted).kind
        task = take_task(self.access.worker(), [kind] if kind else list(SceneKind))
        if task is None:
            return no_content()
        scenes = [as_pieces(scene) for scene in task.question.scenes]
        return reply(
            SceneTaskOut(
                task.pk, task.question.kind, task.question.story, scenes[:: -1 if task.swapped else 1]
            )
        )


class SubmitSceneTask(WorkerEndpoint):
    @documented(SceneReceipt, body=SceneAnswer)
    def post(self, request: Request, slug: str, task_id: int) -> HttpResponse:
        """Answer with `pieces`, a `choice` or a `rating`, by the task's kind. A repeat is harmless."""
        task, member = self.own_task(task_id), self.access.worker()
        submit_task(task, member, self.body(SceneAnswer))
        paid = engagement_of(member)
        return reply(SceneReceipt(paid.worker.earned, paid.tasks_left) if paid else SceneReceipt())


class SkipSceneTask(WorkerEndpoint):
    @documented()
    def post(self, request: Request, slug: str, task_id: int) -> HttpResponse:
        """Pass the task to someone else."""
        skip_task(self.own_task(task_id))
        return no_content()
