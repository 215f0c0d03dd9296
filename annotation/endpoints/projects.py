from typing import Any

import msgspec
from django.http import HttpResponse
from msgspec import Struct
from rest_framework.request import Request

from annotation.actions.removal import delete_project
from annotation.actions.settings import EDITABLE, change_settings
from annotation.queries.progress import ProjectProgress, progress_of
from workspace.access import Can
from workspace.actions.projects import create_project
from workspace.api import Endpoint, Page, Paging, ProjectEndpoint, no_content, reply, show
from workspace.models.projects import Project
from workspace.queries import projects_of
from workspace.schema import documented, struct_of

Settings: Any = struct_of(Project, EDITABLE, "Settings")


class ProjectIn(Struct, forbid_unknown_fields=True):
    name: str
    slug: str | None = None


class ProjectBrief(Struct):
    slug: str
    name: str


class ProjectOut(Struct):
    slug: str
    settings: Settings
    progress: ProjectProgress


def _described(project: Project) -> ProjectOut:
    return ProjectOut(project.slug, show(project, Settings), progress_of(project))


class Projects(Endpoint):
    needs = {"GET": Can.SIGN_IN, "POST": Can.ADMINISTER}

    @documented(Page[ProjectBrief], query=Paging)
    def get(self, request: Request) -> HttpResponse:
        """List your projects."""
        projects, after = self.query(Paging).cut(projects_of(self.caller))
        return reply(Page([show(project, ProjectBrief) for project in projects], after))

    @documented(ProjectOut, body=ProjectIn, status=201)
    def post(self, request: Request) -> HttpResponse:
        """Create a project, with you as its owner."""
        wanted = self.body(ProjectIn)
        return reply(_described(create_project(wanted.name, wanted.slug, self.caller.user)), 201)


class OneProject(ProjectEndpoint):
    needs = {"GET": Can.READ, "PATCH": Can.MANAGE, "DELETE": Can.MANAGE}

    @documented(ProjectOut)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """A project's settings, and the progress of both passes."""
        return reply(_described(self.project))

    @documented(ProjectOut, body=Settings)
    def patch(self, request: Request, slug: str) -> HttpResponse:
        """Change the settings that the body names."""
        given = msgspec.structs.asdict(self.body(Settings))
        change_settings(
            self.project, {name: value for name, value in given.items() if value is not msgspec.UNSET}
        )
        return reply(_described(self.project))

    @documented()
    def delete(self, request: Request, slug: str) -> HttpResponse:
        """Delete the project with all its photos, work and releases."""
        delete_project(self.project)
        return no_content()
