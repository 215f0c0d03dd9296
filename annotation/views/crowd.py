"""The pages under Crowd."""

from typing import Any, cast

import msgspec
from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, F, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.actions import payouts
from annotation.actions.marketplaces import STUDY_FIELDS, save_study
from annotation.actions.terms import MAX_CONSENT, Terms, change_terms, terms_of
from annotation.charts import bar_chart
from annotation.models.crowd import PAID_KINDS
from annotation.models.marketplaces import PROLIFIC, Study
from annotation.models.pay import Entry
from annotation.money import PLACES, written
from annotation.queries.dashboard import WINDOWS, Window, dashboard
from annotation.queries.workers import figures_of, workers_of
from scenegraph.errors import InputError
from workspace.access import Access, Can
from workspace.pages import FORM, POST, Tab, page, public_url


@page(Can.MANAGE, tab=Tab("Crowd", 45))
def overview(request: HttpRequest, access: Access) -> HttpResponse:
    window = cast(Window, request.GET["window"] if request.GET.get("window") in WINDOWS else "hour")
    figures = dashboard(access.project, window)
    everyone = workers_of(access.project).order_by(F("seen_at").desc(nulls_last=True), "pk")
    listed = Paginator(everyone, 25).get_page(request.GET.get("page"))
    labels = [f"{step.start:%d %b}" if window == "month" else f"{step.start:%H:%M}" for step in figures.steps]
    context = {
        "figures": figures,
        "window": window,
        "windows": list(WINDOWS),
        "throughput": bar_chart(labels, [(step.described, step.grounded) for step in figures.steps]),
        "refusals": bar_chart(labels, [(step.gate_refusals,) for step in figures.steps]),
        "page": listed,
        "workers": figures_of(list(listed)),
    }
    return render(request, "crowd/dashboard.html", context)


def _amount(label: str, help_text: str = "") -> forms.DecimalField:
    return forms.DecimalField(
        label=label, help_text=help_text, required=False, min_value=0, decimal_places=PLACES, max_digits=13
    )


class TermsForm(forms.Form):
    currency = forms.RegexField(
        r"^[A-Za-z]{3}$",
        max_length=3,
        help_text="Three letters, as on your marketplace account. Nothing is converted.",
    )
    minimum_hourly = _amount("Lowest fair hourly rate", "The dashboard warns you when workers earn less.")
    budget = _amount("Budget", "No task is given out that would take earnings past it. Blank means no limit.")
    consent = forms.CharField(
        label="Consent text",
        required=False,
        max_length=MAX_CONSENT,
        widget=forms.Textarea({"rows": 8}),
        help_text="Workers agree to it before their first task, and again whenever you change it.",
    )
    gold_share = forms.FloatField(
        label="Share of gold tasks",
        min_value=0.01,
        max_value=0.5,
        help_text="For proven workers. New ones get more.",
    )
    pass_mark = forms.FloatField(label="Share of qualification tasks to pass", min_value=0, max_value=1)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        rates = {f"rate_{kind}": _amount(f"Pay for “{title}”") for kind, title in PAID_KINDS.items()}
        self.fields = rates | self.fields


@page(Can.MANAGE, FORM)
def terms(request: HttpRequest, access: Access) -> HttpResponse:
    current = msgspec.structs.asdict(terms_of(access.project))
    amounts = {f"rate_{kind}": rate for kind, rate in current.pop("rates").items()}
    amounts |= {name: current[name] for name in ("minimum_hourly", "budget") if current[name] is not None}
    form = TermsForm(
        request.POST or None, initial=current | {name: written(value) for name, value in amounts.items()}
    )
    if form.is_valid():
        values = form.cleaned_data | {"currency": form.cleaned_data["currency"].upper()}
        rates = {kind: values.pop(f"rate_{kind}") or 0 for kind in PAID_KINDS}
        change_terms(access.project, msgspec.convert(values | {"rates": rates}, Terms), access.worker())
        messages.success(request, "The terms are saved.")
        return redirect("terms", access.project.slug)
    return render(request, "crowd/terms.html", {"form": form})


class StudyForm(forms.ModelForm):  # type: ignore[type-arg]
    completion_url = forms.URLField(label="Completion URL", required=False, assume_scheme="https")
    screenout_url = forms.URLField(label="Screen-out URL", required=False, assume_scheme="https")

    class Meta:
        model = Study
        fields = STUDY_FIELDS
        labels = {
            "tasks": "Tasks for each worker",
            "screenout_code": "Screen-out code",
            "api_token": "API token",
            "signed": "Accept only signed links",
            "open": "Open to newcomers",
        }
        help_texts = {
            "id_parameter": "The name under which the marketplace adds a worker's id to the link.",
            "tasks": "They get the completion code after this many. Gold and qualification tasks count.",
            "screenout_code": "For those who don't consent, don't qualify or are paused.",
            "study_id": "Save the study as a draft on Prolific to get it.",
            "api_token": "With one, Prolific is asked to confirm each arrival. Left blank, a saved one is kept.",
            "signed": "Turn on the secure study URL on Prolific too.",
        }
        widgets = {"api_token": forms.PasswordInput({"autocomplete": "off"})}

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if self.instance.marketplace == PROLIFIC:
            unused = ["marketplace", "id_parameter", "completion_url", "screenout_url"]
        else:
            unused = ["study_id", "api_token", "signed"]
        for name in unused:
            del self.fields[name]

    def clean_api_token(self) -> str:
        return str(self.cleaned_data["api_token"] or self.instance.api_token)


@page(Can.MANAGE)
def studies(request: HttpRequest, access: Access) -> HttpResponse:
    listed = access.project.studies.annotate(arrivals=Count("visits")).order_by("-pk")
    rows = [(study, public_url(request, study.get_absolute_url()) + study.query) for study in listed]
    return render(request, "crowd/studies.html", {"rows": rows})


@page(Can.MANAGE, FORM)
def study(request: HttpRequest, access: Access, study_id: int | None = None) -> HttpResponse:
    other = {"marketplace": "", "id_parameter": "participantId"} if "other" in request.GET else {}
    found = (
        get_object_or_404(access.project.studies, pk=study_id)
        if study_id
        else Study(project=access.project, **other)
    )
    form = StudyForm(request.POST or None, instance=found)
    if form.is_valid():
        save_study(form.instance, access.worker())
        return redirect("studies", access.project.slug)
    return render(request, "crowd/study.html", {"form": form})


@page(Can.MANAGE, FORM)
def bonuses(request: HttpRequest, access: Access) -> HttpResponse:
    project = access.project
    groups = {str(study.pk): study for study in project.studies.order_by("pk")} | {"none": None}
    if request.method == "POST":
        if request.POST.get("study") not in groups:
            raise InputError("Choose whom to pay.")
        payouts.make_payout(project, groups[request.POST["study"]], access.worker())
        return redirect("bonuses", project.slug)
    owed = [(key, study, payouts.payable(project, study).values()) for key, study in groups.items()]
    filed = (
        project.ledger.filter(kind=Entry.PAYOUT).values_list("reference").annotate(Count("pk"), Sum("amount"))
    )
    totals = {int(reference): (count, -amount) for reference, count, amount in filed}
    balance = project.ledger.aggregate(total=Sum("amount"))["total"] or 0
    context = {
        "fractions": balance - sum(sum(amounts) for *_, amounts in owed),
        "currency": terms_of(project).currency,
        "owed": [(key, study, len(amounts), sum(amounts)) for key, study, amounts in owed if amounts],
        "files": [(made, *totals[made.pk]) for made in project.payouts.filter(pk__in=totals).order_by("-pk")],
    }
    return render(request, "crowd/bonuses.html", context)


@page(Can.MANAGE, POST)
def mark_paid(request: HttpRequest, access: Access, payout_id: int) -> HttpResponse:
    payouts.mark_paid(get_object_or_404(access.project.payouts, pk=payout_id), access.worker())
    return redirect("bonuses", access.project.slug)


@page(Can.MANAGE)
def audit_log(request: HttpRequest, access: Access) -> HttpResponse:
    entries = access.project.audit_log.select_related("actor__user", "worker__user").order_by("-pk")
    return render(
        request, "crowd/audit.html", {"page": Paginator(entries, 100).get_page(request.GET.get("page"))}
    )
