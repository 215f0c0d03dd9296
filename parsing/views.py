from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from workspace.access import Access, Can
from workspace.pages import Tab, page

PARSERS = {
    "neural": "The default. It fills in the editor and reads searches.",
    "classifier": "Classifies each word, and each pair of words.",
    "rule": "Matches patterns in the sentence's grammar.",
}
EXAMPLES = (
    "A man in a red shirt is riding a brown horse on the beach.",
    "a boy wearing a t-shirt with a plane on it",
    "Two cats stare at each other. They are sitting on a stone wall.",
)


def _side_by_side(request: HttpRequest, endpoint: str) -> HttpResponse:
    return render(
        request, "parsing/parse.html", {"endpoint": endpoint, "parsers": PARSERS, "examples": EXAMPLES}
    )


@page(Can.SIGN_IN, tab=Tab("Parse", 10))
def parse(request: HttpRequest) -> HttpResponse:
    return _side_by_side(request, reverse("api-parse"))


@page(Can.READ)
def project_parse(request: HttpRequest, access: Access) -> HttpResponse:
    return _side_by_side(request, reverse("api-project-parse", args=[access.project.slug]))
