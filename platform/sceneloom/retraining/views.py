from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from parsing.serving import KIND as PARSER
from scenegraph.errors import InputError
from sceneloom.retraining import actions
from sceneloom.retraining.queries import kind_or_404, usable_releases, version_or_404
from workspace.access import Access, Can
from workspace.actions import versions
from workspace.modelkinds import ModelKind, model_kinds
from workspace.models.releases import Release
from workspace.pages import POST, Tab, page
from workspace.serving import label_of, serving_version


class ReleaseField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, release: Release) -> str:
        return f"{release.project.name}, release {release.number}"


class RetrainForm(forms.Form):
    release = ReleaseField(
        Release.objects.none(),
        label="Learn from",
        required=False,
        empty_label="Everything in this project now",
        help_text="That includes imported datasets. Or choose a release of any project that you own.",
    )
    seed = forms.IntegerField(initial=0, min_value=0, max_value=actions.MAX_SEED)
    promote = forms.BooleanField(label="Promote it if it is a clear win", required=False)

    def __init__(self, access: Access, kind: ModelKind, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{kind.name}-%s")
        field = self.fields["release"]
        assert isinstance(field, ReleaseField)
        field.queryset = usable_releases(access)
        if not kind.from_release:
            del self.fields["release"]


class ScheduleForm(forms.Form):
    every = forms.IntegerField(
        label="Retrain after this many new graphs",
        required=False,
        min_value=actions.MIN_EVERY,
        max_value=actions.MAX_EVERY,
        help_text="Only a clear win is promoted. Leave it empty for no schedule.",
    )


def _cleaned(form: forms.Form) -> dict[str, Any]:
    for name, errors in form.errors.items():
        raise InputError(f"{form[name].label}: {errors[0]}")
    return form.cleaned_data


@page(Can.READ, tab=Tab("Models", 70))
def models(request: HttpRequest, access: Access) -> HttpResponse:
    project = access.project
    schedules = dict(project.schedules.values_list("kind", "every"))
    sections = [
        {
            "kind": kind,
            "serving": label_of(name, serving_version(project, name)),
            "versions": project.model_versions.filter(kind=name),
            "form": RetrainForm(access, kind),
            "schedule": ScheduleForm(initial={"every": schedules.get(name)}, auto_id=f"{name}-%s"),
        }
        for name, kind in sorted(model_kinds().items(), key=lambda item: item[0] != PARSER)
    ]
    jobs = project.jobs.filter(kind="retrain").order_by("-pk")[:5]
    return render(request, "parsing/models.html", {"sections": sections, "jobs": jobs})


@page(Can.READ)
def model_version(request: HttpRequest, access: Access, kind: str, version: int) -> HttpResponse:
    found = version_or_404(access.project, kind, version)
    comparisons = {"Held-out data": found.held_out, "General set": found.general}
    context = {
        "kind": kind_or_404(kind),
        "version": found,
        "is_serving": serving_version(access.project, kind) == found,
        "comparisons": {title: result for title, result in comparisons.items() if result},
    }
    return render(request, "parsing/version.html", context)


@page(Can.MANAGE, POST)
def retrain(request: HttpRequest, access: Access, kind: str) -> HttpResponse:
    given = _cleaned(RetrainForm(access, kind_or_404(kind), request.POST))
    release = given.get("release")
    order = actions.Order(kind, release.pk if release else None, given["seed"], given["promote"])
    return redirect(actions.start_retraining(access.project, order, access.caller.user))


@page(Can.MANAGE, POST)
def schedule(request: HttpRequest, access: Access, kind: str) -> HttpResponse:
    every = _cleaned(ScheduleForm(request.POST))["every"]
    actions.set_schedule(access.project, kind_or_404(kind), every)
    messages.success(
        request, f"It will retrain after every {every:,} new graphs." if every else "There is no schedule."
    )
    return redirect("models", access.project.slug)


@page(Can.MANAGE, POST)
def promote(request: HttpRequest, access: Access, kind: str, version: int) -> HttpResponse:
    versions.promote(version_or_404(access.project, kind, version))
    return _show_serving(request, access, kind)


@page(Can.MANAGE, POST)
def roll_back(request: HttpRequest, access: Access, kind: str, version: int) -> HttpResponse:
    versions.roll_back(version_or_404(access.project, kind, version))
    return _show_serving(request, access, kind)


def _show_serving(request: HttpRequest, access: Access, kind: str) -> HttpResponse:
    messages.success(
        request, f"{label_of(kind, serving_version(access.project, kind))} now serves this project."
    )
    return redirect("models", access.project.slug)
