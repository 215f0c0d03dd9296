"""Parsing sentences and finding their boxes, away from the workers' requests."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable

from django.db.models import Q

import vision
from annotation.actions.detections import add_candidates
from annotation.actions.parses import BATCH, parse_batch, unparsed
from scenegraph.errors import InputError
from workspace.jobkinds import chore
from workspace.models.projects import Project

# Other chores wait for this one.
TURN_SECONDS = 2
RETRY_SECONDS = 300
IMAGES_AT_ONCE = 20

log = logging.getLogger(__name__)
_retry_at: dict[tuple[object, int], float] = {}
# For each project, the revision and id of the last image whose sentences were given candidates.
_reached: dict[int, tuple[int, int]] = {}


@chore(seconds=2)
def prepare_suggestions() -> None:
    """Projects take turns, so that a large import doesn't keep another project's workers waiting."""
    wanted = {
        pk for waiting in unparsed() for pk in waiting.values_list("image__project", flat=True).distinct()
    }
    _take_turns(Project.objects.filter(pk__in=wanted), _parse_some)
    if vision.available():
        changed = [
            pk
            for pk, revision in Project.objects.filter(suggestions=True, collecting=True).values_list(
                "pk", "revision"
            )
            if (revision, 0) >= _reached.get(pk, (0, 0))
        ]
        _take_turns(Project.objects.filter(pk__in=changed), _detect_some)


def _take_turns(projects: Iterable[Project], step: Callable[[Project], bool]) -> None:
    """`step` says whether the project has more waiting."""
    started = time.monotonic()
    waiting = deque(project for project in projects if _retry_at.get((step, project.pk), 0) <= started)
    while waiting and time.monotonic() < started + TURN_SECONDS:
        project = waiting.popleft()
        try:
            if step(project):
                waiting.append(project)
        except InputError as error:
            log.warning("%s goes on without some suggestions: %s", project.slug, error)
            _retry_at[step, project.pk] = time.monotonic() + RETRY_SECONDS


def _parse_some(project: Project) -> bool:
    return parse_batch(project) == BATCH


def _detect_some(project: Project) -> bool:
    """Storing a parse changes its image's revision, so new sentences are found by following those."""
    revision, pk = _reached.get(project.pk, (0, 0))
    later = project.images.filter(Q(revision__gt=revision) | Q(pk__gt=pk), revision__gte=revision)
    images = list(later.only("project", "digest", "revision").order_by("revision", "pk")[:IMAGES_AT_ONCE])
    add_candidates(project, images)
    more = len(images) == IMAGES_AT_ONCE
    _reached[project.pk] = (images[-1].revision, images[-1].pk) if more else (project.revision + 1, 0)
    return more
