"""Review: the queue, gold tasks, corrections to a merge, and the audit log."""

from datetime import datetime
from typing import Annotated

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct
from rest_framework.request import Request

from annotation.actions.gold import change_gold, retire_gold
from annotation.actions.merges import correct_merge, merged_objects
from annotation.actions.review import Decision, decide
from annotation.models.crowd import Gold
from annotation.queries.review import ReviewFilter, ReviewQueue, review_queue
from scenegraph.graph import SceneGraph, SceneObject
from workspace.access import Can
from workspace.api import Page, Paging, ProjectEndpoint, no_content, reply, show
from workspace.schema import documented


class GoldOut(Struct):
    id: int
    image: str
    sentence: str
    graph: SceneGraph | None
    use: str
    explanation: str


class GoldIn(Struct, forbid_unknown_fields=True):
    qualification: bool
    explanation: Annotated[str, Meta(max_length=2000)] = ""


class MergedObjects(Struct):
    revision: int
    # For each object of the image, the mentions that became it.
    objects: list[list[SceneObject]]


class MergeCorrection(Struct, forbid_unknown_fields=True):
    revision: int
    # The positions of objects that are one thing.
    join: list[int] = []
    # The position of an object, and of a mention in it that is some other thing.
    split: tuple[int, int] | None = None


class AuditOut(Struct):
    id: int
    at: datetime
    actor_id: int | None
    action: str
    worker_id: int | None
    subject: str
    note: str


class Queue(ProjectEndpoint):
    needs = Can.REVIEW

    @documented(ReviewQueue, query=ReviewFilter)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The work that waits for review: reports, then paused workers' answers, then the most doubtful."""
        return reply(review_queue(self.project, self.query(ReviewFilter)))


class Decide(ProjectEndpoint):
    needs = Can.REVIEW

    @documented(body=Decision)
    def post(self, request: Request, slug: str, assignment_id: int) -> HttpResponse:
        """Decide on an answer or a report. A later decision replaces an earlier one."""
        assignment = get_object_or_404(self.project.assignments, pk=assignment_id)
        decide(assignment, self.body(Decision), self.access.worker())
        return no_content()


def _gold(gold: Gold) -> GoldOut:
    return GoldOut(
        gold.pk, gold.image.name, gold.sentence.text, gold.sentence.graph, gold.use, gold.explanation
    )


class GoldTasks(ProjectEndpoint):
    needs = {"GET": Can.REVIEW, "DELETE": Can.MANAGE}

    @documented(Page[GoldOut], query=Paging)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """List the live gold tasks."""
        found, after = self.query(Paging).cut(self.project.gold.select_related("image", "sentence"))
        return reply(Page([_gold(gold) for gold in found], after))

    @documented()
    def delete(self, request: Request, slug: str) -> HttpResponse:
        """Retire all gold, so that releases and search include it."""
        retire_gold(self.project, self.project.gold.all(), self.access.worker())
        return no_content()


class GoldTask(ProjectEndpoint):
    needs = Can.REVIEW

    @documented(GoldOut, body=GoldIn)
    def put(self, request: Request, slug: str, gold_id: int) -> HttpResponse:
        """Move a gold task into or out of the qualification."""
        gold, given = get_object_or_404(self.project.gold, pk=gold_id), self.body(GoldIn)
        change_gold(gold, given.qualification, given.explanation, self.access.worker())
        return reply(_gold(gold))

    @documented()
    def delete(self, request: Request, slug: str, gold_id: int) -> HttpResponse:
        """Retire one gold task."""
        gold = get_object_or_404(self.project.gold, pk=gold_id)
        retire_gold(self.project, self.project.gold.filter(pk=gold.pk), self.access.worker())
        return no_content()


class Merge(ProjectEndpoint):
    needs = Can.MANAGE

    @documented(MergedObjects)
    def get(self, request: Request, slug: str, image_id: int) -> HttpResponse:
        """How an image's objects were merged."""
        image = get_object_or_404(self.project.images, pk=image_id)
        return reply(
            MergedObjects(image.revision, [[m.thing for m in group] for group in merged_objects(image)])
        )

    @documented(body=MergeCorrection)
    def post(self, request: Request, slug: str, image_id: int) -> HttpResponse:
        """Join objects, or split a mention off one."""
        image, given = get_object_or_404(self.project.images, pk=image_id), self.body(MergeCorrection)
        correct_merge(image, given.revision, given.join, given.split, self.access.worker())
        return no_content()


class AuditLog(ProjectEndpoint):
    needs = Can.MANAGE

    @documented(Page[AuditOut], query=Paging)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Every decision about work, workers and money. One with no actor was automatic."""
        found, after = self.query(Paging).cut(self.project.audit_log.all())
        return reply(Page([show(entry, AuditOut) for entry in found], after))
