from django.db.models import QuerySet

from scenegraph.errors import InputError
from workspace.access import Caller
from workspace.models.projects import Project


def project_named(slug: str) -> Project:
    """For commands, which answer to no permission rule."""
    if project := Project.objects.filter(slug=slug).first():
        return project
    known = ", ".join(Project.objects.order_by("slug").values_list("slug", flat=True)[:20])
    raise InputError(
        f"There is no project “{slug}”. "
        + (f"There are: {known}." if known else "`sceneloom import` makes one.")
    )


def projects_of(caller: Caller) -> QuerySet[Project]:
    """The projects that a caller belongs to. An admin belongs to all."""
    projects = Project.objects.order_by("-created_at")
    if caller.user is None:
        return projects.none()
    if caller.token and caller.token.project_id:
        projects = projects.filter(pk=caller.token.project_id)
    return projects if caller.is_admin else projects.filter(members__user=caller.user, members__removed=False)
