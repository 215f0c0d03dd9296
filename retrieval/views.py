import threading
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

import vision
from retrieval import indexing
from scenegraph.errors import InputError
from vision import texts
from workspace.access import Access, Can
from workspace.models.jobs import Job
from workspace.pages import POST, Tab, page


@page(Can.SEARCH, tab=Tab("Search", 25))
def search_page(request: HttpRequest, access: Access) -> HttpResponse:
    project = access.project
    if project.indexed_photos.exists():
        threading.Thread(target=_load_models, daemon=True).start()
    context = {}
    if access.can(Can.MANAGE):
        context = {
            "unindexed": indexing.unindexed(project).count(),
            "can_index": vision.available(),
            "job": project.jobs.filter(kind=indexing.JOB, state__in=Job.UNFINISHED).first(),
        }
    return render(request, "retrieval/search.html", context)


def _load_models() -> None:
    """They take several seconds, which pass while the first query is typed."""
    with suppress(InputError):  # The search itself will say what is missing.
        texts.phrases(["red shirt"])


@page(Can.MANAGE, POST)
def index_photos(request: HttpRequest, access: Access) -> HttpResponse:
    return redirect(indexing.start_indexing(access.project, access.caller.user))
