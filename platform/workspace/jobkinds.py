"""The kinds of background work. Each app registers its own in a `jobs` module."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from django.utils.module_loading import autodiscover_modules

from scenegraph.progress import Progress
from workspace.models.jobs import Job

# Gives the job's result: {"summary": a sentence, "url": a page that shows more, …}.
Work = Callable[[Job, Progress], dict[str, Any]]


@dataclass(frozen=True)
class JobKind:
    title: str
    queue: str
    work: Work
    # Shows `job.result` on the job's page.
    template: str | None


_kinds: dict[str, JobKind] = {}
chores: list[tuple[float, Callable[[], None]]] = []


def job(
    name: str, title: str, queue: Literal["quick", "long"] = "quick", template: str | None = None
) -> Callable[[Work], Work]:
    """Register a kind of job. If its worker dies it runs again from the start, so it must be safe to repeat."""

    def register(work: Work) -> Work:
        _kinds[name] = JobKind(title, queue, work, template)
        return work

    return register


def chore[Chore: Callable[[], None]](seconds: float) -> Callable[[Chore], Chore]:
    """Have each quick worker call a short function this often. Several workers may call it at once."""

    def register(function: Chore) -> Chore:
        chores.append((seconds, function))
        return function

    return register


def kind_of(job: Job) -> JobKind:
    if job.kind not in _kinds:
        autodiscover_modules("jobs")
    return _kinds[job.kind]
