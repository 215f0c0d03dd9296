"""The pages under Review."""

import secrets

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.actions.gold import change_gold, retire_gold
from annotation.actions.merges import correct_merge, merged_objects
from annotation.actions.payouts import adjust_pay
from annotation.actions.privacy import erase
from annotation.actions.workers import decide_on
from annotation.models.crowd import Crowd
from annotation.models.tasks import Assignment, Purpose
from annotation.money import PLACES
from annotation.queries.earnings import statement_of
from annotation.queries.workers import figures_of, workers_of
from scenegraph.errors import InputError
from workspace.access import Access, Can
from workspace.actions.accounts import resume_path
from workspace.pages import FORM, POST, Tab, page, public_url


@page(Can.REVIEW, tab=Tab("Review", 40))
def queue(request: HttpRequest, access: Access) -> HttpResponse:
    return render(request, "crowd/review.html")


@page(Can.REVIEW)
def gold_tasks(request: HttpRequest, access: Access) -> HttpResponse:
    # Qualification tasks first, then those in dispute.
    live = access.project.gold.select_related("image__project", "sentence").order_by("-use", "pk")
    listed = Paginator(live, 24).get_page(request.GET.get("page"))
    scored = Assignment.objects.filter(sentence__in=[gold.sentence_id for gold in listed], state="scored")
    counts = scored.values_list("sentence").annotate(
        passed=Count("pk", filter=Q(verdict="passed")), taken=Count("pk")
    )
    results = {sentence: (passed, taken) for sentence, passed, taken in counts}
    rows = [(gold, *results.get(gold.sentence_id, (0, 0))) for gold in listed]
    return render(request, "crowd/gold.html", {"page": listed, "rows": rows})


@page(Can.REVIEW, POST)
def change_gold_task(request: HttpRequest, access: Access, gold_id: int) -> HttpResponse:
    project = access.project
    gold = get_object_or_404(project.gold, pk=gold_id)
    if "retire" in request.POST:
        retire_gold(project, project.gold.filter(pk=gold.pk), access.worker())
    else:
        explanation = request.POST.get("explanation", "").replace("\0", "").strip()[:2000]
        change_gold(gold, "qualification" in request.POST, explanation, access.worker())
    messages.success(request, "It is retired." if "retire" in request.POST else "It is saved.")
    return redirect("gold", project.slug)


@page(Can.MANAGE, POST)
def retire_all_gold(request: HttpRequest, access: Access) -> HttpResponse:
    retire_gold(access.project, access.project.gold.all(), access.worker())
    return redirect("gold", access.project.slug)


class AdjustmentForm(forms.Form):
    amount = forms.DecimalField(decimal_places=PLACES, max_digits=12, help_text="Negative to take some back.")
    reason = forms.CharField(max_length=1000, help_text="The worker sees it.")
    # Sending the form twice pays once.
    reference = forms.CharField(max_length=64, widget=forms.HiddenInput, initial=lambda: secrets.token_hex(8))


@page(Can.REVIEW, FORM)
def worker(request: HttpRequest, access: Access, member_id: int) -> HttpResponse:
    project = access.project
    member = get_object_or_404(workers_of(project), pk=member_id)
    if request.method == "POST":
        decide_on(
            member,
            request.POST.get("decision", ""),
            access.worker(),
            request.POST.get("explanation", "")[:1000],
        )
        return redirect("worker", project.slug, member.pk)
    answers = member.assignments.filter(state__in=(*Assignment.REVIEWABLE, "scored")).exclude(
        purpose=Purpose.FIX
    )
    listed = answers.select_related("sentence").defer("graph", "suggestion").order_by("-pk")
    context = {
        "member": member,
        "figures": figures_of([member])[0],
        "page": Paginator(listed, 25).get_page(request.GET.get("page")),
    }
    if access.can(Can.MANAGE):
        # The link opens all of a guest's projects, so it is shown only when this is their one.
        ours_alone = member.user.is_guest and member.user.is_active and member.user.memberships.count() == 1
        context |= {
            "statement": statement_of(member),
            "currency": (Crowd.objects.filter(project=project).first() or Crowd()).currency,
            "adjustment": AdjustmentForm(),
            "personal_link": public_url(request, resume_path(member.user)) if ours_alone else "",
        }
    return render(request, "crowd/worker.html", context)


@page(Can.MANAGE, POST)
def adjust_worker_pay(request: HttpRequest, access: Access, member_id: int) -> HttpResponse:
    member, form = get_object_or_404(workers_of(access.project), pk=member_id), AdjustmentForm(request.POST)
    if not form.is_valid():
        raise InputError(f"Give an amount with at most {PLACES} decimals, and a reason.")
    adjust_pay(member, owner=access.worker(), **form.cleaned_data)
    return redirect("worker", access.project.slug, member.pk)


@page(Can.MANAGE, POST)
def erase_worker(request: HttpRequest, access: Access, member_id: int) -> HttpResponse:
    member = get_object_or_404(workers_of(access.project), pk=member_id)
    if request.POST.get("confirm", "").strip() != member.pseudonym:
        raise InputError(f"Type {member.pseudonym} to erase this worker's personal data.")
    erase(member, access.worker())
    messages.success(request, "Their personal data is erased.")
    return redirect("worker", access.project.slug, member.pk)


@page(Can.MANAGE, FORM)
def merge(request: HttpRequest, access: Access, image_id: int) -> HttpResponse:
    image = get_object_or_404(access.project.images, pk=image_id)
    if request.method == "POST":
        try:
            revision, join = (
                int(request.POST.get("revision", "")),
                list(map(int, request.POST.getlist("join"))),
            )
            number, _, mention = request.POST.get("split", "").partition("-")
            split = (int(number), int(mention)) if number else None
        except ValueError:
            raise InputError("Use one of the page's buttons.") from None
        correct_merge(image, revision, join, split, access.worker())
        return redirect("merge", access.project.slug, image.pk)
    return render(request, "crowd/merge.html", {"image": image, "groups": merged_objects(image)})
