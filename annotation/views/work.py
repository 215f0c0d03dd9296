from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from workspace.access import Access, Can
from workspace.pages import Tab, page


@page(Can.WORK, tab=Tab("Work", 10))
def work(request: HttpRequest, access: Access) -> HttpResponse:
    return render(request, "work/work.html")
