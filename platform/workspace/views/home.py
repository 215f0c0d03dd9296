from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from workspace.access import Can
from workspace.actions.accounts import needs_setup
from workspace.actions.projects import create_project
from workspace.models.projects import Project
from workspace.pages import POST, Tab, caller_of, page
from workspace.queries import projects_of


@page(Can.VISIT, tab=Tab("Projects", 0))
def home(request: HttpRequest) -> HttpResponse:
    projects = projects_of(caller_of(request))
    public = Project.objects.filter(public_search=True).exclude(pk__in=projects).order_by("name")
    return render(
        request, "workspace/home.html", {"projects": projects, "public": public, "needs_setup": needs_setup()}
    )


@page(Can.ADMINISTER, POST)
def new_project(request: HttpRequest) -> HttpResponse:
    return redirect(create_project(request.POST.get("name", ""), owner=caller_of(request).user))
