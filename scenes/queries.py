from collections import defaultdict
from functools import lru_cache
from typing import TYPE_CHECKING

from django.db.models import Avg, Count, Q, QuerySet
from django.utils import timezone
from msgspec import Struct

from annotation.models.images import Sentence, Standing
from scenes.clipart.piece import Piece
from scenes.models import Scene, SceneKind, SceneTask, as_pieces
from scenes.stories import Story
from workspace.models.projects import Member, Project
from workspace.serving import serving

if TYPE_CHECKING:
    from scenes.crf.model import SceneModel
    from scenes.crf.retrieval import Gallery

State = SceneTask.State


def serving_model(project: Project | None) -> SceneModel:
    """The shipped model serves outside any project."""
    from scenes.crf.model import shipped

    model: SceneModel = serving(project, "scene")[0] if project else shipped()
    return model


def accepted_scenes(project: Project) -> QuerySet[Scene]:
    """A reviewer rejects a scene by rejecting its image."""
    return project.scenes.filter(Q(image=None) | Q(image__standing=Standing.ACCEPTED)).order_by("pk")


def stories_of(project: Project) -> list[Story]:
    """The sentences that one worker wrote of a scene's image are one more description of it."""
    written: dict[int | None, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    sentences = Sentence.objects.filter(
        image__scene__project=project, standing=Standing.ACCEPTED, author__isnull=False
    )
    for image, author, text in sentences.order_by("pk").values_list("image", "author", "text"):
        written[image][author].append(text)
    return [
        Story(
            s.key,
            s.group,
            (*s.descriptions, *map("\n".join, written[s.image_id].values())),
            as_pieces(s.pieces),
        )
        for s in accepted_scenes(project).iterator()
    ]


class FoundScene(Struct):
    id: int
    score: float
    image: str | None
    descriptions: list[str]
    pieces: tuple[Piece, ...]


def search_scenes(project: Project, text: str, top: int) -> list[FoundScene]:
    """Best first, by their layouts alone."""
    from scenes.crf.generation import read_story

    model = serving_model(project)
    reading = read_story(model, text)
    ids = tuple(accepted_scenes(project).values_list("pk", flat=True))
    if not ids or not reading.things:
        return []
    scores = _gallery(project, project.created_at, ids).scores(model, reading)
    best = {ids[row]: round(float(scores[row]), 3) for row in (-scores).argsort(kind="stable")[:top]}
    found = project.scenes.select_related("image").in_bulk(best)
    return [
        FoundScene(
            pk,
            best[pk],
            scene.image.name if scene.image else None,
            scene.descriptions,
            as_pieces(scene.pieces),
        )
        for pk in best
        if (scene := found.get(pk))
    ]


@lru_cache(maxsize=4)
def _gallery(project: Project, created_at: object, ids: tuple[int, ...]) -> Gallery:
    """A scene's pieces never change. `created_at` tells a project from a deleted one that had its number."""
    from scenes.crf.retrieval import Gallery

    stored = dict(project.scenes.values_list("pk", "pieces"))
    return Gallery([as_pieces(stored.get(pk, [])) for pk in ids])


def open_to(project: Project, member: Member | None) -> QuerySet[SceneTask]:
    """The tasks that a worker could be given now."""
    is_idle = Q(state=State.LEASED, leased_until__lte=timezone.now())
    tasks = project.scene_tasks.filter(Q(state=State.FREE) | is_idle)
    return tasks.exclude(question__in=member.scene_tasks.values("question")) if member else tasks


def has_tasks(project: Project, member: Member | None) -> bool:
    holds_one = member is not None and member.scene_tasks.filter(state=State.LEASED).exists()
    return holds_one or (project.collecting and open_to(project, member).exists())


def task_counts(project: Project) -> list[tuple[str, int, int]]:
    """Each kind's title, answers, and answers still wanted."""
    counts = project.scene_tasks.values_list("question__kind").annotate(
        done=Count("pk", filter=Q(state=State.DONE)),
        wanted=Count("pk", filter=Q(state__in=[State.FREE, State.LEASED])),
    )
    return [
        (str(SceneKind(kind).label), done, wanted) for kind, done, wanted in counts.order_by("question__kind")
    ]


class MethodResult(Struct):
    """What workers made of one method's scenes, as in the paper's figure 7."""

    method: str
    ratings: int = 0
    mean_rating: float | None = None
    # Comparisons in which the full CRF's scene fitted better, as well, and worse than this method's.
    better: int = 0
    tied: int = 0
    worse: int = 0


def study_results(project: Project) -> list[MethodResult]:
    verdicts: dict[str, MethodResult] = {}
    answered = project.scene_tasks.filter(state=State.DONE).exclude(question__kind=SceneKind.COMPOSE)
    totals = answered.values_list("question__methods").annotate(
        count=Count("pk"),
        mean=Avg("answer"),
        better=Count("pk", filter=Q(answer=1)),
        tied=Count("pk", filter=Q(answer=0)),
    )
    for methods, count, mean, better, tied in totals:
        verdict = verdicts.setdefault(methods[-1], MethodResult(methods[-1]))
        if len(methods) == 1:
            verdict.ratings, verdict.mean_rating = count, round(float(mean), 2)
        else:
            verdict.better, verdict.tied, verdict.worse = better, tied, count - better - tied
    return sorted(verdicts.values(), key=lambda verdict: (-(verdict.mean_rating or 0), verdict.method))
