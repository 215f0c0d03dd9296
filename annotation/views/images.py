from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.actions.removal import delete_images
from annotation.queries.graphs import merged_records
from workspace.access import Access, Can
from workspace.pages import FORM, Tab, page


@page(Can.READ, tab=Tab("Images", 20))
def images(request: HttpRequest, access: Access) -> HttpResponse:
    project = access.project
    listed = Paginator(project.images.order_by("pk").values_list("pk", flat=True), 48).get_page(
        request.GET.get("page")
    )
    records = merged_records(project, project.images.filter(pk__in=list(listed)))
    return render(request, "annotation/images.html", {"page": listed, "records": list(records)})


@page(Can.READ)
def image(request: HttpRequest, access: Access, image_id: int) -> HttpResponse:
    for found, record in merged_records(access.project, access.project.images.filter(pk=image_id)):
        return render(request, "annotation/image.html", {"image": found, "record": record})
    raise Http404("There is no such image.")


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


@page(Can.MANAGE, tab=Tab("Import", 30))
def import_page(request: HttpRequest, access: Access) -> HttpResponse:
    return render(
        request,
        "annotation/import.html",
        {"jobs": access.project.jobs.filter(kind="import").order_by("-pk")[:10]},
    )
