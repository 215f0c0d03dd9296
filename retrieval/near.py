"""Near matches: other words, inverse relations, relations that only the boxes show, and missing parts.

A document's score is the share of the query that its best binding satisfies. Facts scored one by one
give a shortlist, and the CRF's solver then binds the objects in each shortlisted document.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from retrieval.graph_index import Basis, GraphIndex, Mask, among, ranges
from retrieval.query import Query, phrase
from retrieval.ranking import Evidence, Ranking, Sighting
from retrieval.spatial import boxes_show
from scenegraph import thesaurus
from scenegraph.graph import Relation, SceneObject
from scenegraph.lemmas import can_be
from vision.crf import IMPOSSIBLE, NOWHERE, Floats, Ints, best_assignments

ATTRIBUTE_WEIGHT = 0.6
SHOWN_BY_BOXES = 0.5
LEAST_SHARE = 0.2
_CANDIDATES = 5  # For each query object in each document, beyond those that its namesakes need.


class _Edges(NamedTuple):
    """Edges that answer a relation, turned to run the query's way."""

    subjects: Ints
    targets: Ints
    fits: Floats
    places: Ints  # In the index.


class NearSearch:
    def __init__(self, index: GraphIndex, query: Query, rarity: Sequence[float]) -> None:
        self.index, self.query, self.graph = index, query, query.instances
        self.weights = np.multiply(query.weights, rarity, dtype=np.float32)
        self.names = {thing.name: _stand_ins(index, thing.name) for thing in self.graph.objects}
        labels = {self._labels(edge) for edge in self.graph.relations}
        self.edges = {triple: self._edges(*triple) for triple in labels}

    def rank(self, allowed: Mask, shortlist: int) -> Ranking:
        documents = self._shortlist(allowed, shortlist)
        self._keep_edges_of(documents)
        candidates, unary = self._candidates(documents)
        written = [self._written(edge, candidates) for edge in self.graph.relations]
        pairwise: dict[tuple[int, int], Floats] = {}
        for edge, places in zip(self.graph.relations, written, strict=True):
            gain = self.query.weight(edge) * self._relation_fits(edge, candidates, places)
            if edge.subject == edge.object:
                unary[:, edge.subject] += gain.diagonal(axis1=1, axis2=2)
            else:
                pairwise[edge.subject, edge.object] = gain + pairwise.get((edge.subject, edge.object), 0)
        beam = 12 if len(self.graph.objects) <= 6 else 3
        totals, chosen = best_assignments(unary, candidates, pairwise, beam)
        bound = np.take_along_axis(candidates, chosen[:, :, None], axis=2)[:, :, 0]
        prominence = (self.index.object_prominence[bound] * (bound != NOWHERE)).mean(axis=1) / 255
        shares = totals / self._full_marks()
        # Squared, so that a photo in which the model sees everything outranks an image with half of it.
        scores = shares**2 * (0.97 + 0.02 * prominence)
        kept = np.flatnonzero(shares >= LEAST_SHARE)

        def explain(place: int) -> Evidence:
            row = kept[place]
            edges = [
                places[row, chosen[row, edge.subject], chosen[row, edge.object]]
                for edge, places in zip(self.graph.relations, written, strict=True)
            ]
            return self._evidence(documents[row], bound[row], edges)

        return Ranking(self.index.document_image[documents[kept]], scores[kept], explain)

    def _labels(self, edge: Relation) -> tuple[str, str, str]:
        return self.graph.objects[edge.subject].name, edge.predicate, self.graph.objects[edge.object].name

    def _full_marks(self) -> float:
        attributes = [len(thing.attributes) for thing in self.graph.objects]
        objects = self.weights @ (1 + ATTRIBUTE_WEIGHT * np.array(attributes))
        return float(objects) + sum(map(self.query.weight, self.graph.relations))

    def _edges(self, subject: str, predicate: str, target: str) -> _Edges:
        index = self.index
        parts = []
        for side, (first, second) in enumerate([(subject, target), (target, subject)]):
            places = index.between(list(self.names[first]), list(self.names[second]))
            labels = index.edge_predicate[places]
            by_label = np.bincount(labels).astype(np.float32)
            for label in np.flatnonzero(by_label).tolist():
                by_label[label] = thesaurus.predicate_fit(predicate, index.predicates[label])[side]
            fits = by_label[labels]
            places = places[useful := fits > 0]
            ends = index.edge_subject[places], index.edge_object[places]
            parts.append((ends[side], ends[1 - side], fits[useful], places))
        return _Edges(*map(np.concatenate, zip(*parts, strict=True)))

    def _shortlist(self, allowed: Mask, size: int) -> Ints:
        index = self.index
        promise = np.zeros(len(allowed), np.float32)
        things = Counter((thing.name, thing.attributes) for thing in self.graph.objects)
        for (name, attributes), times in things.items():
            best = np.zeros_like(promise)
            for other, fit in self.names[name].items():
                objects = index.named(other)
                fits = np.full(len(objects), fit / times, np.float32)
                for attribute in attributes:
                    fits += self._having(attribute, name, objects) * np.float32(ATTRIBUTE_WEIGHT / times)
                (np.maximum if times == 1 else np.add).at(best, index.object_document.take(objects), fits)
            copies = [(thing.name, thing.attributes) == (name, attributes) for thing in self.graph.objects]
            promise += self.weights[copies].sum() * np.minimum(best, 1 + ATTRIBUTE_WEIGHT * len(attributes))
        for edges in self.edges.values():
            best = np.zeros_like(promise)
            np.maximum.at(best, index.object_document.take(edges.subjects), edges.fits)
            promise += best
        promising = np.flatnonzero((promise > 0) & allowed)
        promise = promise[promising]
        # Sorting is quick, where partitioning is slow among many equal values.
        least = np.sort(promise)[-size:].min(initial=np.inf)
        sure = np.flatnonzero(promise > least)
        return promising[np.sort(np.append(sure, np.flatnonzero(promise == least)[: size - len(sure)]))]

    def _keep_edges_of(self, documents: Ints) -> None:
        listed = np.zeros(len(self.index.document_image), bool)
        listed[documents] = True
        for triple, edges in self.edges.items():
            kept = np.flatnonzero(listed.take(self.index.object_document.take(edges.subjects)))
            self.edges[triple] = _Edges._make(column[kept] for column in edges)

    def _candidates(self, documents: Ints) -> tuple[Ints, Floats]:
        """The best few objects for each query object in each document, and their scores."""
        index = self.index
        documents = documents.astype(index.object_document.dtype)
        starts = index.object_document.searchsorted(documents)
        sizes = index.object_document.searchsorted(documents, "right") - starts
        objects, rows = ranges(starts, sizes).astype(np.int32), np.repeat(np.arange(len(documents)), sizes)
        width = _CANDIDATES + self.query.crowd()  # The last place is always left to NOWHERE.
        candidates = np.full((len(documents), len(self.graph.objects), width), NOWHERE, np.int32)
        unary = np.full(candidates.shape, IMPOSSIBLE)
        unary[:, :, -1] = 0
        for number, thing in enumerate(self.graph.objects):
            fits = self._object_fits(thing, objects)
            fitting = np.flatnonzero(fits)
            merit = fits[fitting] + self._support(number, objects[fitting])
            fitting = fitting[np.lexsort((-merit, rows[fitting]))]
            row = rows[fitting]
            rank = np.arange(len(row)) - row.searchsorted(row)
            fitting, row, rank = (values[rank < width - 1] for values in (fitting, row, rank))
            candidates[row, number, rank] = objects[fitting]
            unary[row, number, rank] = self.weights[number] * fits[fitting]
        return candidates, unary

    def _object_fits(self, thing: SceneObject, objects: Ints) -> Floats:
        by_name = np.zeros(len(self.index.names), np.float32)
        for name, fit in self.names[thing.name].items():
            by_name[self.index.name_ids[name]] = fit
        fits: Floats = by_name[self.index.object_name[objects]]
        for attribute in thing.attributes:
            fits += self._having(attribute, thing.name, objects) * (fits > 0) * ATTRIBUTE_WEIGHT
        return fits

    def _having(self, attribute: str, name: str, objects: Ints) -> Floats:
        """How well each object has the attribute. A racket that is "tennis" may be a "tennis racket"."""
        index = self.index
        fits = np.zeros(len(objects), np.float32)
        for word in sorted(thesaurus.attribute_synonyms(attribute), key=attribute.__eq__):
            fits[index.having(word, objects)] = 1 if word == attribute else thesaurus.SYNONYM
        if (compound := index.name_ids.get(f"{attribute} {name}")) is not None:
            fits[index.object_name[objects] == compound] = 1
        return fits

    def _support(self, number: int, objects: Ints) -> Floats:
        """How much each object's written relations would add, so that a crowd does not hide it."""
        support = np.zeros(len(objects), np.float32)
        for edge in self.graph.relations:
            for end, offered in zip(
                (edge.subject, edge.object), self.edges[self._labels(edge)], strict=False
            ):
                if end == number:
                    support += among(objects, np.sort(offered))
        return support

    def _written(self, edge: Relation, candidates: Ints) -> Ints:
        """For each pair of candidates, the best edge that joins them among this relation's, or -1."""
        edges = self.edges[self._labels(edge)]
        subjects, targets = candidates[:, edge.subject], candidates[:, edge.object]
        near = np.flatnonzero(among(edges.subjects, np.sort(subjects, axis=None)))
        near = near[np.argsort(edges.fits[near], kind="stable")]  # Later writes win.
        rows, ranks = np.nonzero(subjects != NOWHERE)
        order = np.argsort(subjects[rows, ranks])
        slots = order[subjects[rows, ranks][order].searchsorted(edges.subjects[near])]
        which, columns = np.nonzero(targets[rows[slots]] == edges.targets[near, None])
        written = np.full((*subjects.shape, targets.shape[1]), -1)
        written[rows[slots[which]], ranks[slots[which]], columns] = near[which]
        return written

    def _relation_fits(self, edge: Relation, candidates: Ints, written: Ints) -> Floats:
        fits: Floats = np.append(self.edges[self._labels(edge)].fits, np.float32(0))[written]
        pairs = candidates[:, edge.subject, :, None], candidates[:, edge.object, None, :]
        unwritten = np.nonzero((pairs[0] != NOWHERE) & (pairs[1] != NOWHERE) & (written < 0))
        rows, firsts, seconds = unwritten
        shown = self._shown(
            edge, candidates[rows, edge.subject, firsts], candidates[rows, edge.object, seconds]
        )
        # Boxes can show "on", but not the sitting in "sit on".
        fits[unwritten] = shown * SHOWN_BY_BOXES * (0.7 if thesaurus.sense(edge.predicate).verb else 1)
        return fits

    def _shown(self, edge: Relation, subjects: Ints, targets: Ints) -> Mask:
        first, second = (self.index.object_box[ends].astype(np.float32) for ends in (subjects, targets))
        return boxes_show(edge.predicate, first, second)

    def _evidence(self, document: int, bound: Ints, written: Sequence[int]) -> Evidence:
        index = self.index
        sightings = sightings_of(index, self.query, bound)
        inexact, missing = [], self.query.shortfall((bound != NOWHERE).tolist())
        names = [index.names[name] for name in index.object_name[bound].tolist()]
        for number, thing in enumerate(self.graph.objects):
            if bound[number] != NOWHERE:
                inexact += [f"“{names[number]}” for “{thing.name}”"] * (names[number] != thing.name)
                one = bound[number : number + 1]
                for word in thing.attributes:
                    if not (fit := self._having(word, thing.name, one)[0]):
                        missing.append(f"{word} {thing.name}")
                    elif fit < 1:
                        others = thesaurus.attribute_synonyms(word)
                        inexact += [
                            f"“{other}” for “{word}”" for other in others if index.having(other, one)[0]
                        ]
        for edge, place in zip(self.graph.relations, written, strict=True):
            wanted_phrase = phrase(self.graph, edge)
            if place >= 0:
                edges = self.edges[self._labels(edge)]
                if edges.fits[place] < 1:
                    inexact.append(f"“{' '.join(index.triple(edges.places[place]))}” for “{wanted_phrase}”")
            elif bound[edge.subject] == NOWHERE or bound[edge.object] == NOWHERE:
                continue  # Its missing end says it all.
            elif self._shown(edge, bound[[edge.subject]], bound[[edge.object]])[0]:
                inexact.append(f"the boxes suggest “{wanted_phrase}”")
            else:
                missing.append(wanted_phrase)
        if index.document_basis.item(document) == Basis.POOLED:
            inexact.append("pieced together from several descriptions")
        return Evidence(
            index.source(document),
            False,
            sightings,
            tuple(dict.fromkeys(inexact)),
            tuple(dict.fromkeys(missing)),
        )


def sightings_of(index: GraphIndex, query: Query, bound: Ints) -> tuple[Sighting, ...]:
    return tuple(
        Sighting(owner, index.names[index.object_name[thing]], index.box(thing))
        for owner, thing in zip(query.owners, bound.tolist(), strict=True)
        if thing != NOWHERE
    )


def _stand_ins(index: GraphIndex, name: str) -> dict[str, float]:
    """The index's names that answer this one."""
    fits = thesaurus.stand_ins(name)
    compounds = {
        compound: min(fit, thesaurus.NARROWER)
        for head, fit in fits.items()
        if fit >= thesaurus.NARROWER
        for compound in index.compounds.get(head, ())
    }
    found = compounds | {other: fit for other, fit in fits.items() if other in index.name_ids}
    return found or _respellings(index, name)


def _respellings(index: GraphIndex, name: str) -> dict[str, float]:
    """What may have been meant by a word that is misspelt, or still being typed."""
    if len(name) < 3 or can_be(name, "noun"):
        return {}
    slips = extract(name, index.names, scorer=OSA.distance, score_cutoff=1 if len(name) > 3 else 0, limit=3)
    begun = islice((other for other in index.names if other.startswith(name)), 5)
    return dict.fromkeys([*(other for other, _, _ in slips), *begun], thesaurus.RELATED)
