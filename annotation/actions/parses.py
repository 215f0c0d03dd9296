"""Parsing each sentence once, in batches, for suggestions and for search."""

import threading
from collections import OrderedDict
from collections.abc import Sequence

from django.db.models import QuerySet
from msgspec.structs import replace

from annotation.models.images import Image, Sentence
from parsing.protocol import MAX_TEXT_LENGTH, Parser
from parsing.serving import serving_parser
from scenegraph.graph import SceneGraph
from scenegraph.progress import Progress, silent
from workspace import sql
from workspace.actions.projects import next_revision
from workspace.models.projects import Project

BATCH = 200
REMEMBERED = 2000

_parsing = threading.Lock()
_recent: OrderedDict[tuple[Parser, str], SceneGraph] = OrderedDict()


def parse_texts(project: Project, texts: Sequence[str]) -> list[SceneGraph]:
    """The serving parser's graphs. Requests that want the same text at once share one parse of it."""
    parser, label = serving_parser(project)
    with _parsing:
        fresh = [text for text in dict.fromkeys(texts) if (parser, text) not in _recent]
        if fresh:
            graphs = parser.parse([text[:MAX_TEXT_LENGTH] for text in fresh])
            _recent.update(((parser, text), graph) for text, graph in zip(fresh, graphs, strict=True))
        found = [replace(_recent[parser, text], models=(label,)) for text in texts]
        while len(_recent) > REMEMBERED:
            _recent.popitem(last=False)
    return found


def parse_into(project: Project, sentences: Sequence[Sentence]) -> None:
    """Set each sentence's `parse`, in memory."""
    graphs = parse_texts(project, [sentence.text for sentence in sentences])
    for sentence, graph in zip(sentences, graphs, strict=True):
        sentence.parse = graph


def store_parses(project: Project, sentences: Sequence[Sentence]) -> None:
    """Search reads the parses of sentences that have no graph, so their images count as changed."""
    with sql.write_transaction():
        revision = next_revision(project)
        for sentence in sentences:
            sql.update(sentence, parse=sentence.parse)
        Image.objects.filter(pk__in={sentence.image_id for sentence in sentences}).update(revision=revision)


def unparsed() -> list[QuerySet[Sentence]]:
    """Gold sentences, whose tasks must look like any other, and then those that have no graph yet."""
    return [
        Sentence.objects.filter(gold__isnull=False, parse=None),
        Sentence.objects.filter(parse=None, graph=None),
    ]


def parse_batch(project: Project) -> int:
    """Parse the project's oldest unparsed sentences, and count them."""
    for waiting in unparsed():
        if batch := list(waiting.filter(image__project=project).only("text", "image").order_by("pk")[:BATCH]):
            parse_into(project, batch)
            store_parses(project, batch)
            return len(batch)
    return 0


def parse_project(project: Project, progress: Progress = silent) -> None:
    total = sum(waiting.filter(image__project=project).count() for waiting in unparsed())
    done = 0
    while done < total and (count := parse_batch(project)):
        done += count
        progress("Parsing sentences", min(done, total), total)
