from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from scenegraph.errors import InputError
from scenegraph.statistics import TABLE_ROWS
from workspace.access import Access, Can
from workspace.actions.jobs import start_job
from workspace.pages import POST, Tab, page


class ReleaseForm(forms.Form):
    min_count = forms.IntegerField(
        label="Drop labels used fewer times than",
        required=False,
        min_value=0,
        max_value=10**6,
        help_text="A sentence goes if any of its labels is this rare. Leave it empty to keep everything.",
    )
    photos = forms.BooleanField(label="Include the photos", required=False)


@page(Can.READ, tab=Tab("Releases", 60))
def releases(request: HttpRequest, access: Access) -> HttpResponse:
    return render(
        request,
        "annotation/releases.html",
        {"releases": access.project.releases.all(), "form": ReleaseForm()},
    )


@page(Can.MANAGE, POST)
def new_release(request: HttpRequest, access: Access) -> HttpResponse:
    form = ReleaseForm(request.POST)
    if not form.is_valid():
        raise InputError("The count must be a whole number, from 0 to a million.")
    options = form.cleaned_data | {"min_count": form.cleaned_data["min_count"] or 0}
    return redirect(start_job("release", access.project, options, access.caller.user))


@page(Can.READ)
def release(request: HttpRequest, access: Access, number: int) -> HttpResponse:
    found = get_object_or_404(access.project.releases, number=number)
    columns = [found.statistics[name] for name in ("raw", "processed", "filtered")]
    table = [(row.replace("_", " ").capitalize(), [column[row] for column in columns]) for row in TABLE_ROWS]
    return render(request, "annotation/release.html", {"release": found, "table": table})
