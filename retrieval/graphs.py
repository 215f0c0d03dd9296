"""Searching annotated images, over the parts of an index."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from parsing.lexicon import PREPOSITIONS
from retrieval.exact import exact_bindings
from retrieval.graph_index import Basis, GraphIndex, Mask
from retrieval.near import NearSearch, sightings_of
from retrieval.query import Query
from retrieval.ranking import Evidence, Ranking
from scenegraph import thesaurus
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.lemmas import lemma

_GIST_RELATIONS = 3


@dataclass(frozen=True)
class Part:
    index: GraphIndex
    current: Mask  # The documents that no later segment overrides.
    certain: Mask  # Those of them that can match exactly.

    @staticmethod
    def of(index: GraphIndex, current: Mask) -> Part:
        return Part(index, current, current & (index.document_basis != Basis.POOLED))


def rank_exact(part: Part, query: Query) -> Ranking:
    """The larger the matching objects are in their image, the higher it ranks."""
    index = part.index
    bindings = exact_bindings(index, query.instances, part.certain)
    documents = index.object_document[bindings[:, 0]]

    def explain(place: int) -> Evidence:
        source = index.source(documents[place])
        return Evidence(source, True, sightings_of(index, query, bindings[place]))

    prominence = index.object_prominence[bindings.T].mean(axis=0) / 255
    return Ranking(index.document_image[documents], 1 + prominence, explain)


def rank_near(parts: Sequence[Part], query: Query, exact: Sequence[Ranking], shortlist: int) -> list[Ranking]:
    rarity = [_rarity(parts, thing.name) for thing in query.instances.objects]
    rankings = []
    for part, found in zip(parts, exact, strict=True):
        allowed = part.current & ~np.isin(part.index.document_image, found.images)
        rankings.append(NearSearch(part.index, query, rarity).rank(allowed, shortlist))
    return rankings


def _rarity(parts: Sequence[Part], name: str) -> float:
    """From 1 to 1.5. Asked for a person on a camel, one would rather have just the camel."""
    names = thesaurus.stand_ins(name)
    uses = sum(len(part.index.named(other)) for part in parts for other in names)
    objects = sum(len(part.index.object_name) for part in parts)
    return 1.5 - 0.5 * float(np.log1p(uses) / np.log(objects + 2)) if uses else 1.0


def gist(parts: Sequence[Part], image: int) -> SceneGraph:
    """An image's most prominent facts, as a query for more like it."""
    for part in parts:
        if len(documents := np.flatnonzero(part.current & (part.index.document_image == image))):
            return _gist(part.index, int(documents[0]))
    return SceneGraph()


def _gist(index: GraphIndex, document: int) -> SceneGraph:
    start, end = index.object_document.searchsorted(np.array([document, document + 1], np.int32)).tolist()
    edges = np.flatnonzero((index.edge_subject >= start) & (index.edge_subject < end))
    sizes = np.minimum(
        *(index.object_prominence[ends[edges]] for ends in (index.edge_subject, index.edge_object))
    )
    chosen: dict[frozenset[int], tuple[int, str, int]] = {}
    for edge in edges[np.argsort(~sizes, kind="stable")]:
        subject, target = int(index.edge_subject[edge]), int(index.edge_object[edge])
        names = frozenset(index.object_name[[subject, target]].tolist())
        chosen.setdefault(names, (subject, index.predicates[index.edge_predicate[edge]], target))
    facts = list(chosen.values())[:_GIST_RELATIONS]
    things = (
        sorted({thing for fact in facts for thing in fact[::2]}) or list(range(start, end))[:_GIST_RELATIONS]
    )
    return SceneGraph(
        tuple(SceneObject(index.names[index.object_name[thing]]) for thing in things),
        tuple(
            Relation(things.index(subject), label, things.index(target)) for subject, label, target in facts
        ),
    )


def examples(parts: Sequence[Part], count: int = 5) -> list[str]:
    """Queries that would find something: the commonest relation between each of the commonest pairs of names."""
    if not parts:
        return []
    largest = max(parts, key=lambda part: len(part.index.edge_subject))
    index, current = largest.index, largest.current
    phrases: dict[str, str] = {}
    for pair in np.argsort(-np.diff(index.pair_starts))[: 10 * count]:
        edges = np.arange(*index.pair_starts[pair : pair + 2])
        edges = edges[current[index.object_document[index.edge_subject[edges]]]]
        if len(edges):
            labels = index.edge_predicate[edges]
            edge = edges[labels.searchsorted(np.bincount(labels).argmax())]
            subject, predicate, target = index.triple(int(edge))
            phrases.setdefault(target, f"{subject} {_spoken(predicate)} {target}")
    return list(phrases.values())[:count]


def _spoken(predicate: str) -> str:
    """ "Sit on" is "sitting on"."""
    verb, space, rest = predicate.partition(" ")
    if verb in PREPOSITIONS or verb in ("have", "close"):
        return predicate.replace("have", "with", 1)
    forms = (f"{stem}ing" for stem in (verb + verb[-1:], verb.removesuffix("e"), verb, f"{verb[:-2]}y"))
    return next((form for form in forms if lemma(form, "verb") == verb), verb) + space + rest
