"""A project's scenes, and the owner's side of its scene tasks."""

from typing import Annotated
from uuid import UUID

from django.http import HttpResponse
from msgspec import Meta, Struct
from rest_framework.request import Request

from annotation.actions.uploads import uploaded_sources
from scenes.actions.tasks import MAX_ANSWERS, MAX_STORIES, add_stories, close_tasks, start_study
from scenes.clipart.piece import Piece
from scenes.queries import FoundScene, MethodResult, accepted_scenes, search_scenes, study_results
from workspace.access import Can
from workspace.actions.jobs import start_job
from workspace.api import Page, Paging, ProjectEndpoint, no_content, reply, show
from workspace.endpoints.jobs import JobOut, job_started
from workspace.schema import documented

Answers = Annotated[int, Meta(ge=1, le=MAX_ANSWERS)]


class SceneOut(Struct):
    id: int
    key: str
    group: str
    origin: str
    image_id: int | None
    descriptions: list[str]
    pieces: list[Piece]


class SceneQuery(Struct):
    text: str
    top: Annotated[int, Meta(ge=1, le=100)] = 12


class SceneImportIn(Struct, forbid_unknown_fields=True):
    upload: UUID


class StoriesIn(Struct, forbid_unknown_fields=True):
    stories: list[str]
    answers: Answers = 1


class StoriesOut(Struct):
    added: int


class SceneStudyIn(Struct, forbid_unknown_fields=True):
    stories: list[str] = []
    count: Annotated[int, Meta(ge=1, le=MAX_STORIES)] = 20
    answers: Answers = 5


class ProjectScenes(ProjectEndpoint):
    needs = {"GET": Can.READ, "POST": Can.MANAGE}

    @documented(Page[SceneOut], query=Paging)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The scenes that were composed, imported or generated in this project."""
        scenes, after = self.query(Paging).cut(accepted_scenes(self.project))
        return reply(Page([show(scene, SceneOut) for scene in scenes], after))

    @documented(JobOut, body=SceneImportIn, status=202)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Import an upload that holds the Abstract Scenes download, or its text files."""
        upload = self.body(SceneImportIn).upload
        uploaded_sources(self.project, upload)
        return job_started(start_job("scene-import", self.project, {"upload": str(upload)}, self.caller.user))


class SceneSearch(ProjectEndpoint):
    needs = Can.READ

    @documented(list[FoundScene], query=SceneQuery)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The project's scenes that fit a description best, by the scene model's score."""
        asked = self.query(SceneQuery)
        return reply(search_scenes(self.project, asked.text, asked.top))


class SceneTasks(ProjectEndpoint):
    needs = Can.MANAGE

    @documented(StoriesOut, body=StoriesIn)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Have `answers` workers compose a scene for each story. A story that is here already is left as it is."""
        given = self.body(StoriesIn)
        return reply(StoriesOut(add_stories(self.project, given.stories, given.answers)))

    @documented()
    def delete(self, request: Request, slug: str) -> HttpResponse:
        """Give out no more of the project's scene tasks, of any kind. Answers are kept."""
        close_tasks(self.project)
        return no_content()


class SceneStudy(ProjectEndpoint):
    needs = {"GET": Can.READ, "POST": Can.MANAGE}

    @documented(list[MethodResult])
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Workers' ratings of each method, and how the full CRF's scenes fared against its scenes."""
        return reply(study_results(self.project))

    @documented(JobOut, body=SceneStudyIn, status=202)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Open rating and comparing tasks for these stories, or for `count` of the project's own scenes."""
        given = self.body(SceneStudyIn)
        return job_started(
            start_study(self.project, given.stories, given.count, given.answers, self.caller.user)
        )
