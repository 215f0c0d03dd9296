"""The OpenAPI schema, and a page on which to browse it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from drf_spectacular.generators import SchemaGenerator

from workspace.access import Can
from workspace.pages import page


@cache
def openapi() -> dict[str, Any]:
    return dict(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


@page(Can.VISIT)
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(openapi())


@page(Can.VISIT)
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "workspace/reference.html")
