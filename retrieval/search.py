"""One search of a project, as the page, the API and the command all make it."""

import re
from collections.abc import Iterable
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct

from annotation.models.images import Image, Standing
from annotation.queries.vocabulary import relabeller
from parsing.lexicon import PREPOSITIONS
from parsing.serving import serving_parser
from retrieval import graphs, photos
from retrieval.catchup import Snapshot, index_of
from retrieval.query import MAX_CHARACTERS, MAX_INSTANCES, MAX_OBJECTS, Query
from retrieval.ranking import Hit, Ranking, Sighting, Source, page_of
from scenegraph import thesaurus
from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph, SceneObject
from scenegraph.labels import ARTICLES
from scenegraph.lemmas import can_be
from vision.modelkinds import serving_geometry
from workspace import sql
from workspace.models.projects import Project

# How many near matches, and how many of the model's, are ranked. It is fixed so that pages agree.
SHORTLIST = 200
_IDS_AT_ONCE = 500


class SearchOptions(Struct):
    q: Annotated[str, Meta(description="A sentence that describes the picture.")] = ""
    graph: Annotated[str, Meta(description="A scene graph as JSON, to search with in place of `q`.")] = ""
    like: Annotated[int, Meta(ge=0, lt=2**31, description="An image's id, to find more like it.")] = 0
    offset: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    limit: Annotated[int, Meta(ge=1, le=200)] = 24


class SearchResult(Struct):
    image: str
    score: float
    id: int
    exact: bool
    source: Source
    reason: str
    missing: tuple[str, ...]
    objects: tuple[Sighting, ...]
    width: int | None
    height: int | None
    url: str | None
    thumbnail: str | None


class SearchAnswer(Struct):
    results: list[SearchResult]
    graph: SceneGraph
    exact: Annotated[int, Meta(description="How many images match exactly, on all pages.")] = 0
    next: Annotated[int | None, Meta(description="The `offset` of the next page.")] = None
    complete: Annotated[bool, Meta(description="False while the index catches up. Ask again soon.")] = True
    notices: list[str] = []
    examples: Annotated[list[str], Meta(description="Queries to try, when nothing was found.")] = []


def search(project: Project, options: SearchOptions) -> SearchAnswer:
    snapshot = index_of(project).current(project)
    return answer_query(project, snapshot, _query(project, snapshot, options), options)


def answer_query(project: Project, snapshot: Snapshot, query: Query, options: SearchOptions) -> SearchAnswer:
    answer = SearchAnswer([], query.graph, complete=snapshot.complete)
    if not snapshot.complete:
        answer.notices.append("The index is catching up with recent changes, so some images are left out.")
    if query.text and query.text != options.q.rstrip():
        answer.notices.append(
            f"Only the first {MAX_CHARACTERS} characters were read. One sentence works best."
        )
    if query.shortened:
        answer.notices.append(
            f"Only {MAX_OBJECTS} objects are looked for, or {MAX_INSTANCES} counting plurals."
        )
    if query.negated:
        answer.notices.append("Words such as “no” and “without” leave nothing out of the results.")
    rankings = _rankings(project, snapshot, query, options, answer)
    hits, more = page_of(rankings, options.offset, options.limit, options.like or None)
    answer.results = _results(project, snapshot, hits)
    answer.next = options.offset + options.limit if more else None
    if not hits and not options.offset:
        answer.notices += _why_nothing(snapshot, query, options)
        answer.examples = graphs.examples(snapshot.parts)
    elif hits and hits[0].evidence.source == "model" and (strange := _strange_names(query)):
        answer.notices.append(
            f"Check the spelling of {strange}. The model guesses at any word, even nonsense."
        )
    return answer


def _query(project: Project, snapshot: Snapshot, options: SearchOptions) -> Query:
    if options.like and not options.graph:
        return Query.of(graphs.gist(snapshot.parts, options.like))
    text = "" if options.graph else options.q.rstrip()
    if len(text) > MAX_CHARACTERS:
        text = text[: MAX_CHARACTERS + 1].rpartition(" ")[0] or text[:MAX_CHARACTERS]
    graph = (
        serving_parser(project)[0].parse([text])[0] if text else SceneGraph.from_json(options.graph or "{}")
    )
    # "Skateboarding" names no object, but a label or a photo may still answer it.
    if not graph.objects and set(re.findall(r"[^\W\d_]{3,}", text.lower())) - ARTICLES - PREPOSITIONS:
        graph = SceneGraph((SceneObject(text),))
    return Query.of(graph, text, relabeller(project))


def _rankings(
    project: Project, snapshot: Snapshot, query: Query, options: SearchOptions, answer: SearchAnswer
) -> list[Ranking]:
    shortlist = max(SHORTLIST, options.limit)
    rankings = []
    if query.graph.objects and snapshot.parts:
        rankings = [graphs.rank_exact(part, query) for part in snapshot.parts]
        images = np.sort(np.concatenate([ranking.images for ranking in rankings]))
        answer.exact = int(np.count_nonzero(np.diff(images, prepend=-1)) - (options.like in images))
        if answer.exact > options.offset + options.limit:
            return rankings
        rankings += graphs.rank_near(snapshot.parts, query, rankings, shortlist)
    if options.like and (lookalikes := photos.rank_lookalikes(snapshot.photos, options.like, shortlist)):
        rankings.append(lookalikes)
    elif query.graph.objects and len(snapshot.photos.rows):
        try:
            rankings.append(photos.rank_photos(snapshot.photos, query, serving_geometry(project), shortlist))
        except InputError as error:
            answer.notices.append(f"Only annotations were searched. {error}")
    return rankings


def _results(project: Project, snapshot: Snapshot, hits: list[Hit]) -> list[SearchResult]:
    """An image that has changed since the snapshot is left out: what matched may have been withdrawn."""
    rows: dict[int, tuple[Any, ...]] = {}
    for start in range(0, len(hits), _IDS_AT_ONCE):
        ids = [hit.image for hit in hits[start : start + _IDS_AT_ONCE]]
        statement = (
            f"SELECT id, name, digest, suffix, width, height, standing, revision FROM {Image._meta.db_table} "
            f"WHERE id IN ({', '.join(['%s'] * len(ids))})"
        )
        rows |= {row[0]: row[1:] for row in sql.rows(statement, *ids)}
    results = []
    for pk, score, evidence in (hit for hit in hits if hit.image in rows):
        name, digest, suffix, width, height, standing, revision = rows[pk]
        if standing != Standing.ACCEPTED or revision > snapshot.revision:
            continue
        image = Image(project=project, digest=digest, suffix=suffix, width=width, height=height)
        results.append(
            SearchResult(
                image=name,
                score=round(score, 6),
                id=pk,
                exact=evidence.exact,
                source=evidence.source,
                reason=evidence.reason,
                missing=evidence.missing,
                objects=evidence.objects,
                width=width,
                height=height,
                url=image.preview_url if digest else None,
                thumbnail=image.thumb_url if digest else None,
            )
        )
    return results


def _strange_names(query: Query) -> str:
    heads = (thesaurus.head_noun(thing.name) for thing in query.graph.objects)
    unknown = (word for word in heads if len(thesaurus.stand_ins(word)) == 1)
    return _quoted(
        word for word in unknown if not any(can_be(word, part) for part in ("noun", "verb", "adj"))
    )


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(f"“{name}”" for name in names))


def _why_nothing(snapshot: Snapshot, query: Query, options: SearchOptions) -> list[str]:
    if not snapshot.parts and not len(snapshot.photos.rows):
        empty = (
            "There is nothing to search yet. An image is found once it is described, or its photo is indexed."
        )
        return [empty] if snapshot.complete else []
    if options.like:
        return ["Nothing like that image was found."]
    if query.graph.objects:
        names = _quoted(thing.name for thing in query.graph.objects)
        return [f"No image matches. Check the spelling of {names}, or try plainer words."]
    opening = "No objects were found in that. " if query.text else ""
    return [f"{opening}Describe a picture in English, such as “a man riding a brown horse”."]
