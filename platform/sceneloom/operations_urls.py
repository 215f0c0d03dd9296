"""For load balancers and Prometheus."""

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import path
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, generate_latest
from rest_framework.request import Request

from sceneloom import health
from sceneloom.monitoring import Backlog
from workspace.access import Can
from workspace.api import Endpoint
from workspace.pages import page


@page(Can.VISIT)
def healthz(request: HttpRequest) -> HttpResponse:
    """The process is up. It listens only once the database has been migrated."""
    return HttpResponse("ok\n", content_type="text/plain")


@page(Can.VISIT)
def readyz(request: HttpRequest) -> HttpResponse:
    """Workers can be served. That needs the database, but not the broker."""
    try:
        health.database()
    except DatabaseError:
        return HttpResponse("The database can't be reached.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


class Metrics(Endpoint):
    needs = Can.ADMINISTER
    schema = None

    def get(self, request: Request) -> HttpResponse:
        return HttpResponse(
            generate_latest(REGISTRY) + generate_latest(Backlog()), content_type=CONTENT_TYPE_PLAIN_0_0_4
        )


urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("readyz", readyz, name="readyz"),
    path("metrics", Metrics.as_view(), name="metrics"),
]
