from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.actions.uploads import uploaded_sources
from scenegraph.formats.catalogue import FORMATS
from workspace.access import Access, Can
from workspace.actions.jobs import start_job
from workspace.pages import POST, Tab, page


@page(Can.MANAGE, tab=Tab("Import", 30))
def import_page(request: HttpRequest, access: Access) -> HttpResponse:
    jobs = access.project.jobs.filter(kind="import").order_by("-pk")[:10]
    return render(request, "annotation/import.html", {"jobs": jobs, "formats": FORMATS.values()})


@page(Can.MANAGE, POST)
def confirm_import(request: HttpRequest, access: Access, preview_id: int) -> HttpResponse:
    """Import the files that a dry run previewed."""
    arguments = get_object_or_404(access.project.jobs, pk=preview_id, kind="import").arguments
    uploaded_sources(access.project, arguments["upload"])
    return redirect(start_job("import", access.project, arguments | {"dry_run": False}, access.caller.user))
