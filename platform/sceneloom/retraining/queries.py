from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from workspace.access import Access
from workspace.modelkinds import ModelKind, model_kinds
from workspace.models.projects import Project, Role
from workspace.models.releases import Release
from workspace.models.versions import ModelVersion
from workspace.queries import projects_of


def kind_or_404(name: str) -> ModelKind:
    if name not in model_kinds():
        raise Http404("There is no such kind of model.")
    return model_kinds()[name]


def version_or_404(project: Project, kind: str, number: int) -> ModelVersion:
    return get_object_or_404(project.model_versions, kind=kind, number=number)


def usable_releases(access: Access) -> QuerySet[Release]:
    """Those of every project that the caller owns, since a version's page quotes the release's sentences."""
    projects = projects_of(access.caller)
    if not access.caller.is_admin:
        projects = projects.filter(members__user=access.caller.user, members__role=Role.OWNER)
    return Release.objects.filter(project__in=projects).select_related("project").order_by("-created_at")
