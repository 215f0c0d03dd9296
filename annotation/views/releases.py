from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from annotation.actions.exports import start_export
from annotation.actions.releases import publish_release
from annotation.datasheet import LICENCES, sheet_context
from annotation.downloads import send_release
from scenegraph.errors import InputError
from scenegraph.formats.catalogue import EXPORTS, NATIVE
from workspace.access import Access, Can
from workspace.actions.jobs import start_job
from workspace.models.releases import Release
from workspace.pages import POST, Tab, page, public_url


class ReleaseForm(forms.Form):
    min_count = forms.IntegerField(
        label="Drop labels used fewer times than",
        required=False,
        min_value=0,
        max_value=10**6,
        help_text="A sentence goes if any of its labels is this rare. Leave it empty to keep everything.",
    )
    licence = forms.ChoiceField(
        label="Licence of the labels",
        required=False,
        choices=[(name, licence.title) for name, licence in LICENCES.items()],
    )
    photos = forms.BooleanField(label="Include the photos", required=False)


@page(Can.READ, tab=Tab("Releases", 60))
def releases(request: HttpRequest, access: Access) -> HttpResponse:
    made = list(access.project.releases.all())
    initial = {
        "licence": made[0].options["licence"] if made else None,
        "min_count": request.GET.get("min_count"),
    }
    return render(
        request, "annotation/releases.html", {"releases": made, "form": ReleaseForm(initial=initial)}
    )


@page(Can.MANAGE, POST)
def new_release(request: HttpRequest, access: Access) -> HttpResponse:
    form = ReleaseForm(request.POST)
    if not form.is_valid():
        raise InputError(
            "The count must be a whole number from 0 to a million, and the licence one of those listed."
        )
    options = {name: value for name, value in form.cleaned_data.items() if value}
    return redirect(start_job("release", access.project, options, access.caller.user))


def _context(release: Release) -> dict[str, Any]:
    made = {export.format: export for export in release.exports.all()}
    formats = [(entry, made.get(name)) for name, entry in EXPORTS.items() if entry is not NATIVE]
    return sheet_context(release) | {"formats": formats}


@page(Can.READ)
def release(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    found = get_object_or_404(access.project.releases, number=number)
    return render(
        request, "annotation/release.html", _context(found) | {"link": public_url(request, found.public_url)}
    )


@page(Can.READ, POST)
def export(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    found = get_object_or_404(access.project.releases, number=number)
    return redirect(start_export(found, request.POST.get("format", ""), access.caller.user))


@page(Can.MANAGE, POST)
def publish(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    found = get_object_or_404(access.project.releases, number=number)
    publish_release(found, "publish" in request.POST)
    messages.success(
        request, "Anyone with the link can now download it." if found.published else "It is private again."
    )
    return redirect(found)


def _published(slug: str, number: int) -> Release:
    return get_object_or_404(
        Release.objects.select_related("project"), project__slug=slug, number=number, published=True
    )


@page(Can.VISIT)
def public_release(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    return render(request, "annotation/public_release.html", _context(_published(slug, number)))


@page(Can.VISIT)
def public_download(request: HttpRequest, slug: str, number: int) -> HttpResponseBase:
    return send_release(request, _published(slug, number), request.GET.get("format", NATIVE.name))
