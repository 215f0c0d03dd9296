from datetime import datetime
from typing import Annotated

from django.http import HttpResponse
from msgspec import Meta, Struct
from rest_framework.request import Request

from sceneloom.retraining import actions
from sceneloom.retraining.queries import kind_or_404, version_or_404
from workspace.access import Can
from workspace.actions.versions import promote, roll_back
from workspace.api import ProjectEndpoint, reply, show
from workspace.comparison import Comparison
from workspace.endpoints.jobs import JobOut, job_started
from workspace.models.projects import Project
from workspace.schema import documented
from workspace.serving import label_of, serving_version


class VersionSummary(Struct):
    number: int
    label: str
    compared_with: str
    # Why it is not a clear win, or "".
    objection: str
    created_at: datetime


class VersionOut(VersionSummary):
    seed: int
    data: list[tuple[str, int | str]]
    held_out: Comparison
    general: Comparison | None


class ModelOut(Struct):
    serving: str
    retrain_every: int | None
    versions: list[VersionSummary]


class ScheduleIn(Struct, forbid_unknown_fields=True):
    retrain_every: actions.Every | None


class RetrainIn(Struct, forbid_unknown_fields=True):
    # A release's number. Without one, a release is made of the project as it is now.
    release: Annotated[int, Meta(ge=1, le=10**9)] | None = None
    seed: Annotated[int, Meta(ge=0, le=actions.MAX_SEED)] = 0
    promote: bool = False


def _state(project: Project, kind: str) -> HttpResponse:
    schedule = project.schedules.filter(kind=kind).first()
    versions = [show(version, VersionSummary) for version in project.model_versions.filter(kind=kind)]
    return reply(
        ModelOut(
            label_of(kind, serving_version(project, kind)), schedule.every if schedule else None, versions
        )
    )


class OneModel(ProjectEndpoint):
    needs = {"GET": Can.READ, "PATCH": Can.MANAGE, "POST": Can.MANAGE}

    @documented(ModelOut)
    def get(self, request: Request, slug: str, kind: str) -> HttpResponse:
        """A model's versions, and which one serves. `kind` is `parser` or `scene`."""
        return _state(self.project, kind_or_404(kind).name)

    @documented(ModelOut, body=ScheduleIn)
    def patch(self, request: Request, slug: str, kind: str) -> HttpResponse:
        """Retrain after so many new graphs, or with null, never."""
        actions.set_schedule(self.project, kind_or_404(kind), self.body(ScheduleIn).retrain_every)
        return _state(self.project, kind)

    @documented(JobOut, body=RetrainIn, status=202)
    def post(self, request: Request, slug: str, kind: str) -> HttpResponse:
        """Train a new version. The job's result gives its number. With `promote`, a clear win starts serving."""
        name, given = kind_or_404(kind).name, self.body(RetrainIn)
        order = actions.Order(
            name, actions.numbered_release(self.project, given.release), given.seed, given.promote
        )
        return job_started(actions.start_retraining(self.project, order, self.caller.user))


class OneVersion(ProjectEndpoint):
    needs = Can.READ

    @documented(VersionOut)
    def get(self, request: Request, slug: str, kind: str, version: int) -> HttpResponse:
        """A version's data, seed and scores."""
        return reply(show(version_or_404(self.project, kind, version), VersionOut))


class Promotion(ProjectEndpoint):
    needs = Can.MANAGE

    @documented(ModelOut)
    def put(self, request: Request, slug: str, kind: str, version: int) -> HttpResponse:
        """Have this version serve the project."""
        promote(version_or_404(self.project, kind, version))
        return _state(self.project, kind)

    @documented(ModelOut)
    def delete(self, request: Request, slug: str, kind: str, version: int) -> HttpResponse:
        """Roll back from this version to the model that served before it."""
        roll_back(version_or_404(self.project, kind, version))
        return _state(self.project, kind)
