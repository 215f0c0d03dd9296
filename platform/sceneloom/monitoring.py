"""Prometheus metrics, and the log of requests."""

import logging
import time
from collections.abc import Iterator

from django.db.models import Count, Min
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from prometheus_client import Gauge, Histogram
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from annotation.models.tasks import Slot
from workspace.middleware import Handler
from workspace.models.jobs import Job

REQUESTS = Histogram("sceneloom_request_seconds", "Time spent answering requests.", ["view", "status"])
SOCKETS = Gauge("sceneloom_sockets", "Open WebSockets.")

log = logging.getLogger("sceneloom.requests")


def measure_requests(get_response: Handler) -> Handler:
    def measure(request: HttpRequest) -> HttpResponse:
        start = time.perf_counter()
        response = get_response(request)
        seconds = time.perf_counter() - start
        # The view's name stands for the address, which may hold a secret.
        view = request.resolver_match.view_name if request.resolver_match else "none"
        REQUESTS.labels(view, response.status_code).observe(seconds)
        log.info("%s %s %s %.1f ms", request.method, view, response.status_code, 1000 * seconds)
        return response

    return measure


class Backlog(Collector):
    """Read from the database, so that every web process reports the same."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        jobs = GaugeMetricFamily("sceneloom_jobs", "Background jobs.", labels=["state"])
        counts = dict(Job.objects.values_list("state").annotate(Count("pk")))
        for state in Job.State.values:
            jobs.add_metric([state], counts.get(state, 0))
        yield jobs
        oldest = Job.objects.filter(state=Job.State.QUEUED).aggregate(at=Min("created_at"))["at"]
        waited = (timezone.now() - oldest).total_seconds() if oldest else 0
        yield GaugeMetricFamily(
            "sceneloom_job_wait_seconds", "How long the oldest queued job has waited.", waited
        )
        tasks = GaugeMetricFamily("sceneloom_open_tasks", "Answers still wanted.", labels=["project", "kind"])
        for slug, kind, count in Slot.objects.values_list("project__slug", "kind").annotate(Count("pk")):
            tasks.add_metric([slug, kind], count)
        yield tasks
