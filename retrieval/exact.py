"""Subgraph matching: backtracking that moves through all candidate images at once."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from retrieval.graph_index import GraphIndex, Mask, ranges
from scenegraph.graph import SceneGraph
from vision.crf import Ints

# With more partial bindings than this, each document's first few are followed up before its others.
_CROWD = 512
# Matching is NP-hard, and a query for twenty like things can make it show. These bound the bindings
# tried; documents left undecided are still found as near matches.
_EFFORT = 400_000
_EFFORT_PER_FACT = 30


class _Step(NamedTuple):
    """One fact of the query, and everywhere it holds, in document order."""

    ends: tuple[int, ...]  # One query object, or a relation's two.
    options: tuple[Ints, ...]  # For each end, an object of the index.
    documents: Ints


def exact_bindings(index: GraphIndex, query: SceneGraph, allowed: Mask) -> Ints:
    """A row for each allowed document that holds the query: the object bound to each query object.

    The query is canonical and its plurals are expanded. Distinct query objects get distinct objects.
    """
    size = len(query.objects)
    found = [np.empty((size, 0), np.int32)]
    steps = _plan(index, query)
    if not steps:
        return found[0].T
    rivals = _rivals(query)
    open_documents = allowed.copy()
    effort = _EFFORT + _EFFORT_PER_FACT * sum(len(step.documents) for step in steps)
    first = steps[0].documents
    pending: list[tuple[int, Ints, dict[int, Ints]]] = [(0, first[_firsts(first)], {})]
    while pending and effort > 0:
        depth, documents, bound = pending.pop()
        keep = open_documents[documents]
        if depth == len(steps):
            keep &= _firsts(documents)
            open_documents[documents] = False
            found.append(np.stack([bound[thing][keep] for thing in range(size)]))
            continue
        if len(documents) > _CROWD and (later := keep & _latecomers(documents)).any():
            pending.append((depth, documents[later], _take(bound, later)))
            keep &= ~later
        if keep.any():
            documents, bound, tried = _extend(documents[keep], _take(bound, keep), steps[depth], rivals)
            pending.append((depth + 1, documents, bound))
            effort -= tried * (1 + depth // 4)
    return np.concatenate(found, axis=1).T


def _extend(
    documents: Ints, bound: dict[int, Ints], step: _Step, rivals: dict[tuple[int, int], np.ufunc]
) -> tuple[Ints, dict[int, Ints], int]:
    """Join partial bindings with the places where one more fact holds."""
    start = step.documents.searchsorted(documents)
    counts = step.documents.searchsorted(documents, "right") - start
    rows, places = np.repeat(np.arange(len(documents)), counts), ranges(start, counts)
    fits = np.ones(len(rows), bool)
    new: dict[int, Ints] = {}
    for end, options in zip(step.ends, step.options, strict=True):
        offered = options[places]
        if end in bound:
            fits &= bound[end][rows] == offered
            continue
        for other in (*bound, *new):
            if (other, end) in rivals:
                fits &= rivals[other, end](new[other] if other in new else bound[other][rows], offered)
        new[end] = offered
    rows = rows[fits]
    return documents[rows], _take(bound, rows) | _take(new, fits), len(fits)


def _plan(index: GraphIndex, query: SceneGraph) -> list[_Step]:
    """The facts to check, rarest first and then outwards. Empty if one of them holds nowhere."""
    kinds = [(thing.name, frozenset(thing.attributes)) for thing in query.objects]
    edges = dict.fromkeys((edge.subject, edge.predicate, edge.object) for edge in query.relations)
    related = {end for subject, _, target in edges for end in (subject, target)}
    facts = [(predicate, (a,) if a == b else (a, b)) for a, predicate, b in edges]
    facts += [("", (alone,)) for alone in range(len(kinds)) if alone not in related]
    patterns = [(predicate, tuple(kinds[end] for end in ends)) for predicate, ends in facts]
    places = {pattern: _places(index, *pattern, times) for pattern, times in Counter(patterns).items()}
    waiting = [_Step(ends, *places[pattern]) for (_, ends), pattern in zip(facts, patterns, strict=True)]
    if not all(len(step.documents) for step in waiting):
        return []
    steps: list[_Step] = []
    reached: set[int] = set()
    while waiting:
        waiting.sort(key=lambda step: (reached.isdisjoint(step.ends), len(step.documents)))
        steps.append(waiting.pop(0))
        reached.update(steps[-1].ends)
    return steps


def _places(
    index: GraphIndex, predicate: str, kinds: tuple[tuple[str, frozenset[str]], ...], times: int
) -> tuple[tuple[Ints, ...], Ints]:
    """Where a fact holds, in the documents where it holds often enough."""
    if predicate:
        edges = index.triples(kinds[0][0], predicate, kinds[-1][0])
        options = index.edge_subject[edges], index.edge_object[edges]
        keep = (options[0] == options[1]) == (len(kinds) == 1)
    else:
        options = (index.named(kinds[0][0]),) * 2
        keep = np.ones(len(options[0]), bool)
    for (_, attributes), objects in zip(kinds, options, strict=False):
        for attribute in attributes:
            keep &= index.having(attribute, objects)
    kept = np.flatnonzero(keep)
    documents = index.object_document.take(options[0][kept])
    if times > 1:
        often = np.bincount(documents)[documents] >= times
        kept, documents = kept[often], documents[often]
    return tuple(objects[kept] for objects in options[: len(kinds)]), documents


def _rivals(query: SceneGraph) -> dict[tuple[int, int], np.ufunc]:
    """How the bindings of two objects with one name must compare.

    They must differ. If the two could swap roles, only one of the two orders needs trying.
    """
    edges = {(edge.subject, edge.predicate, edge.object) for edge in query.relations}
    rivals: dict[tuple[int, int], np.ufunc] = {}
    for b, second in enumerate(query.objects):
        for a, first in enumerate(query.objects[:b]):
            if first.name != second.name:
                continue
            swap = {a: b, b: a}
            twins = set(first.attributes) == set(second.attributes) and all(
                (swap.get(s, s), predicate, swap.get(o, o)) in edges for s, predicate, o in edges
            )
            rivals[a, b] = np.less if twins else np.not_equal
            rivals[b, a] = np.greater if twins else np.not_equal
    return rivals


def _take(bound: dict[int, Ints], rows: Ints | Mask) -> dict[int, Ints]:
    return {thing: objects[rows] for thing, objects in bound.items()}


def _firsts(documents: Ints) -> Mask:
    firsts = np.ones(len(documents), bool)
    firsts[1:] = documents[1:] != documents[:-1]
    return firsts


def _latecomers(documents: Ints) -> Mask:
    """All but the first eighth of each document's rows."""
    starts = np.flatnonzero(_firsts(documents))
    lengths = np.diff(starts, append=len(documents))
    late: Mask = np.arange(len(documents)) >= np.repeat(starts + 1 + lengths // 8, lengths)
    return late
