from django.db.models import Count
from msgspec import Struct

from annotation.models.tasks import Assignment, Kind
from workspace.models.projects import Project


class PassProgress(Struct):
    done: int
    remaining: int

    @property
    def total(self) -> int:
        return self.done + self.remaining


class ProjectProgress(Struct):
    images: int
    describe: PassProgress
    ground: PassProgress


def progress_of(project: Project) -> ProjectProgress:
    """Tasks that workers have done, and those still open. Each new sentence opens more grounding tasks."""
    submitted = project.assignments.filter(state=Assignment.State.SUBMITTED, image__isnull=False)
    done = dict(submitted.values_list("kind").annotate(Count("pk")))
    remaining = dict(project.slots.values_list("kind").annotate(Count("pk")))
    describe, ground = (
        PassProgress(done.get(kind, 0), remaining.get(kind, 0)) for kind in (Kind.DESCRIBE, Kind.GROUND)
    )
    return ProjectProgress(project.images.count(), describe, ground)
