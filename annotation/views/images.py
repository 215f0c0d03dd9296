import re
from collections.abc import Iterator, Sequence

import msgspec
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.actions.removal import delete_images
from annotation.label_index import Status, current_index
from annotation.models.datasets import LabelKind
from annotation.queries.explorer import ImageFilter, labels_by_use, matching_images
from annotation.queries.graphs import merged_records
from scenegraph.errors import InputError
from scenegraph.records import SentenceRecord
from workspace.access import Access, Can
from workspace.pages import FORM, Tab, page

PER_PAGE = 36
COMPLETIONS = 100


@page(Can.READ, tab=Tab("Images", 20))
def images(request: HttpRequest, access: Access) -> HttpResponse:
    project = access.project
    try:
        wanted = msgspec.convert({name: value for name, value in request.GET.items() if value}, ImageFilter)
    except msgspec.ValidationError as error:
        raise InputError(f"The filter is not valid: {error}") from None
    with current_index(project) as index:
        ids = (
            matching_images(index, wanted)
            if wanted
            else project.images.order_by("pk").values_list("pk", flat=True)
        )
        fields = [
            (kind, getattr(wanted, kind), labels_by_use(index, kind, COMPLETIONS)) for kind in LabelKind
        ]
    listed = Paginator(ids, PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": listed,
        "records": list(merged_records(project, project.images.filter(pk__in=list(listed)))),
        "wanted": wanted,
        "fields": fields,
        "statuses": Status.choices,
        "splits": ("train", "val", "test"),
        "behind": index.behind and wanted,
    }
    return render(request, "annotation/images.html", context)


@page(Can.READ)
def image(request: HttpRequest, access: Access, image_id: int) -> HttpResponse:
    images = access.project.images
    for found, record in merged_records(access.project, images.filter(pk=image_id)):
        ids = images.values_list("pk", flat=True)
        context = {
            "image": found,
            "record": record,
            "graph": record.graph.to_dict(),
            "sentences": [
                (sentence, _mentions(sentence), list(_runs(sentence))) for sentence in record.sentences
            ],
            "gold": set(found.gold.values_list("sentence__text", flat=True)),
            "grounded": any(sentence.graph for sentence in record.sentences),
            "previous": ids.filter(pk__lt=image_id).order_by("pk").last(),
            "next": ids.filter(pk__gt=image_id).order_by("pk").first(),
        }
        return render(request, "annotation/image.html", context)
    raise Http404("There is no such image.")


def _mentions(sentence: SentenceRecord) -> Sequence[str]:
    return [thing.key for thing in sentence.graph.objects if thing.key] if sentence.graph else ()


def _runs(sentence: SentenceRecord) -> Iterator[tuple[str, str | None]]:
    """The text in pieces, each with the key of the object that it names, if any."""
    text, spans, done = sentence.text, [], 0
    for thing in sentence.graph.objects if sentence.graph else ():
        # With no span on record, the name is looked for in the text.
        written = (
            None if thing.span else re.search(rf"\b{re.escape(thing.name)}(e?s)?\b", text, re.IGNORECASE)
        )
        if thing.key and (span := thing.span or (written and written.span())):
            spans.append((span, thing.key))
    for (start, end), key in sorted(spans):
        if start >= done:
            yield from [(text[done:start], None), (text[start:end], key)]
            done = end
    yield text[done:], None


@page(Can.MANAGE, FORM)
def delete_image(request: HttpRequest, access: Access, image_id: int) -> HttpResponse:
    project = access.project
    found = get_object_or_404(project.images, pk=image_id)
    if request.method == "POST":
        delete_images(project, project.images.filter(pk=found.pk))
        messages.success(request, f"{found.name} is deleted.")
        return redirect("images", project.slug)
    losses = {
        "sentence": found.sentences.count(),
        "grounded graph": found.sentences.filter(graph__isnull=False).count(),
    }
    return render(request, "annotation/delete_image.html", {"image": found, "losses": losses})
