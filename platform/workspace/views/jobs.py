from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from workspace.access import Access, Can
from workspace.jobkinds import kind_of
from workspace.pages import page


@page(Can.READ)
def job(request: HttpRequest, access: Access, job_id: int) -> HttpResponse:
    found = get_object_or_404(access.project.jobs, pk=job_id)
    return render(request, "workspace/job.html", {"job": found, "kind": kind_of(found)})
