"""Labels to complete from, and how good a project's suggestions are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import get_args

from msgspec import Struct

from annotation.models.images import Image, Sentence, Standing
from annotation.models.tasks import Assignment, Kind, Purpose
from annotation.queries.vocabulary import relabeller
from scenegraph.graph import Origin, SceneGraph
from scenegraph.labels import canonical
from scenegraph.metrics import set_match, spice
from workspace.models.projects import Project

# Both are read from the latest work, so that they cost the same in a project of any size.
LATEST_SENTENCES = 300
LATEST_IMAGES = 20
LATEST_ANSWERS = 2000
MOST_LABELS = 400

_COMMON_PREDICATES = "on,in,have,wear,hold,next to,behind,in front of,under,above,near,sit on,stand on".split(
    ","
)
_COMMON_ATTRIBUTES = "white black blue green red brown yellow gray orange large small wooden".split()


class Completions(Struct):
    """The commonest first."""

    names: list[str]
    attributes: list[str]
    predicates: list[str]


def common_labels(project: Project) -> Completions:
    """They are given as releases have them. Gold is left out, since its labels are the answers to a test."""
    changed = (
        project.images.filter(standing=Standing.ACCEPTED)
        .order_by("-revision")
        .values("pk")[:LATEST_SENTENCES]
    )
    sentences = Sentence.objects.filter(image__in=changed, standing=Standing.ACCEPTED, gold=None)
    images = Image.objects.filter(pk__in=changed, gold=None)
    relabel = relabeller(project)
    graphs = [
        relabel(graph)
        for rows, most in ((sentences, LATEST_SENTENCES), (images, LATEST_IMAGES))
        for graph in rows.exclude(graph=None).order_by("-pk").values_list("graph", flat=True)[:most]
        if graph
    ]
    things = [thing for graph in graphs for thing in graph.objects]
    return Completions(
        _commonest(thing.name for thing in things),
        _commonest([*(label for thing in things for label in thing.attributes), *_COMMON_ATTRIBUTES]),
        _commonest([*(r.predicate for graph in graphs for r in graph.relations), *_COMMON_PREDICATES]),
    )


def _commonest(labels: Iterable[str]) -> list[str]:
    return [label for label, _ in Counter(labels).most_common(MOST_LABELS)]


class Agreement(Struct):
    """How well one parser's graphs agree with workers' answers, from 0 to 1."""

    model: str
    # Whether the workers saw the graphs. Only where they did not is this the parser's accuracy.
    shown: bool
    answers: int
    exact: float
    spice: float


class Uptake(Struct):
    part: str
    accepted: int
    edited: int
    manual: int


class SuggestionReport(Struct):
    agreements: list[Agreement]
    # Where the parts of answers came from, in tasks that had a suggestion.
    uptake: list[Uptake]


def suggestion_report(project: Project) -> SuggestionReport:
    answers = project.assignments.filter(
        kind=Kind.GROUND, state=Assignment.State.SUBMITTED, purpose=Purpose.WORK
    )
    scores = defaultdict(list)
    origins: Counter[tuple[str, Origin | None]] = Counter()
    for shown in (False, True):
        latest = answers.filter(suggestion__isnull=not shown).order_by("-finished_at")
        for answer, parse in latest.values_list("graph", "suggestion" if shown else "sentence__parse")[
            :LATEST_ANSWERS
        ]:
            if answer and parse and parse.models:
                pair = canonical(parse), canonical(answer)
                scores[shown, parse.models[0]].append((set_match(*pair), spice(*pair)))
                origins.update(_origins(answer) if shown else ())
    agreements = [
        Agreement(model, shown, len(found), *(fmean(column) for column in zip(*found, strict=True)))
        for (shown, model), found in scores.items()
    ]
    parts = ("objects", "attributes", "relations", "boxes") if origins else ()
    return SuggestionReport(
        agreements, [Uptake(part, *(origins[part, origin] for origin in get_args(Origin))) for part in parts]
    )


def _origins(answer: SceneGraph) -> Iterator[tuple[str, Origin | None]]:
    for thing in answer.objects:
        yield from [("objects", thing.origin), ("boxes", thing.box_origin)]
        yield from (("attributes", origin) for origin in thing.attribute_origins)
    yield from (("relations", relation.origin) for relation in answer.relations)
