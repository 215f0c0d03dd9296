from copy import copy

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from annotation.actions.removal import delete_project
from annotation.actions.settings import EDITABLE, change_settings
from annotation.models.images import Sentence
from annotation.queries.graphs import merged_records
from annotation.queries.progress import progress_of
from scenegraph.errors import InputError
from workspace.access import Access, Can
from workspace.models.projects import Project, Role
from workspace.pages import FORM, Tab, page, project_tabs


@page(Can.SEE)
def project(request: HttpRequest, access: Access) -> HttpResponse:
    """Each role starts on the first page that it can use."""
    return redirect(next((url for _, url in project_tabs(access)), "home"))


@page(Can.READ, tab=Tab("Overview", 0))
def overview(request: HttpRequest, access: Access) -> HttpResponse:
    project = access.project
    recent = list(project.images.order_by("-revision").values_list("pk", flat=True)[:12])
    records = sorted(
        merged_records(project, project.images.filter(pk__in=recent)), key=lambda pair: -pair[0].revision
    )
    context = {
        "progress": progress_of(project),
        "recent": records,
        "invited": project.invites.filter(role=Role.WORKER).exists(),
        "release": project.releases.first(),
        "jobs": project.jobs.order_by("-pk")[:5],
    }
    return render(request, "annotation/overview.html", context)


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Project
        fields = EDITABLE
        widgets = {"instructions": forms.Textarea({"rows": 5})}


@page(Can.MANAGE, FORM, tab=Tab("Settings", 90))
def settings(request: HttpRequest, access: Access) -> HttpResponse:
    form = SettingsForm(request.POST or None, instance=copy(access.project))
    if form.is_valid():
        change_settings(access.project, form.cleaned_data)
        messages.success(request, "The settings are saved.")
        return redirect("settings", access.project.slug)
    return render(request, "annotation/settings.html", {"form": form})


@page(Can.MANAGE, FORM)
def delete(request: HttpRequest, access: Access) -> HttpResponse:
    project = access.project
    if request.method == "POST":
        if request.POST.get("confirm", "").strip() != project.slug:
            raise InputError(f"Type {project.slug} to delete the project.")
        delete_project(project)
        messages.success(request, f"“{project.name}” is deleted.")
        return redirect("home")
    losses = {
        "image": project.images.count(),
        "sentence": Sentence.objects.filter(image__project=project).count(),
        "grounded graph": Sentence.objects.filter(image__project=project, graph__isnull=False).count(),
        "release": project.releases.count(),
    }
    return render(request, "annotation/delete_project.html", {"losses": losses})
