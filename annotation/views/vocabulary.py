from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from annotation.actions.vocabulary import merge_label, undo_merge
from annotation.label_index import current_index
from annotation.models.datasets import LabelKind
from annotation.queries import explorer
from scenegraph.errors import InputError
from workspace.access import Access, Can
from workspace.pages import POST, page

PER_PAGE = 50
CHART_LABELS = 15
MOST_PROPOSALS = 100


def _kind(given: str | None) -> LabelKind:
    if given and given not in LabelKind.values:
        raise InputError(f"The kinds of label are {', '.join(LabelKind.values)}.")
    return LabelKind(given or LabelKind.OBJECT)


@page(Can.READ)
def charts(request: HttpRequest, access: Access) -> HttpResponse:
    with current_index(access.project) as index:
        kinds = [
            (kind, explorer.count_labels(index, kind), explorer.labels_by_use(index, kind, CHART_LABELS))
            for kind in LabelKind
        ]
        gains = explorer.gains(index)
    context = {
        "kinds": kinds,
        "gains": gains,
        "most_gained": max((gain.new_facts for gain in gains), default=0),
    }
    return render(request, "annotation/charts.html", context | {"behind": index.behind})


@page(Can.READ)
def vocabulary(request: HttpRequest, access: Access) -> HttpResponse:
    kind, containing = _kind(request.GET.get("kind")), request.GET.get("containing", "")
    with current_index(access.project) as index:
        listed = Paginator(range(explorer.count_labels(index, kind, containing)), PER_PAGE).get_page(
            request.GET.get("page")
        )
        labels = explorer.labels_by_use(index, kind, PER_PAGE, (listed.number - 1) * PER_PAGE, containing)
    context = {
        "kind": kind,
        "kinds": list(LabelKind),
        "containing": containing,
        "page": listed,
        "labels": labels,
    }
    aliases = access.project.aliases.filter(kind=kind).order_by("-pk")
    return render(
        request, "annotation/vocabulary.html", context | {"aliases": aliases, "behind": index.behind}
    )


@page(Can.MANAGE)
def duplicates(request: HttpRequest, access: Access) -> HttpResponse:
    kind = _kind(request.GET.get("kind"))
    with current_index(access.project) as index:
        proposals = explorer.merge_proposals(index, kind)
    listed = Paginator(proposals, MOST_PROPOSALS).get_page(request.GET.get("page"))
    context = {"kind": kind, "kinds": list(LabelKind), "page": listed, "behind": index.behind}
    return render(request, "annotation/duplicates.html", context)


@page(Can.MANAGE, POST)
def merge(request: HttpRequest, access: Access) -> HttpResponse:
    """Takes one `label` and `target`, or the ticked proposals, each a `pair` with a tab between the two."""
    kind, form = _kind(request.POST.get("kind")), request.POST
    pairs = [pair.partition("\t")[::2] for pair in form.getlist("pair")]
    if "label" in form:
        pairs.append((form["label"], form.get("target", "")))
    if not pairs:
        raise InputError("Tick the labels to merge.")
    for label, target in pairs:
        alias = merge_label(access.project, kind, label, target)
    done = (
        f"“{alias.label}” is now read as “{alias.target}”."
        if len(pairs) == 1
        else f"{len(pairs)} labels are merged."
    )
    messages.success(request, done)
    return redirect(f"{reverse('vocabulary', args=[access.project.slug])}?kind={kind}")


@page(Can.MANAGE, POST)
def unmerge(request: HttpRequest, access: Access, alias_id: int) -> HttpResponse:
    alias = get_object_or_404(access.project.aliases, pk=alias_id)
    undo_merge(alias)
    messages.success(request, f"“{alias.label}” is a label of its own again.")
    return redirect(f"{reverse('vocabulary', args=[access.project.slug])}?kind={alias.kind}")
