"""Searching photos that nobody has annotated.

Three rounds, each dearer and over fewer photos: the sentence against each whole photo, then the
objects one by one, then the CRF.
"""

from typing import NamedTuple

import numpy as np

from retrieval.query import Query, phrase
from retrieval.ranking import Evidence, Ranking, Sighting
from vision import crf, grounding, regions, texts
from vision.crf import Floats, Ints
from vision.geometry import Geometry
from vision.grounding import Grounding, described, log_sigmoid
from vision.regions import Photos

SECOND_ROUND = 2000
# The log odds from which the model is sure of an object, from which it offers a box, and below which it
# sees nothing like it.
SURE = -2.0
SEEN = -3.2
UNSEEN = -4.0


class PhotoIndex(NamedTuple):
    images: Ints
    photos: Photos
    rows: Ints  # Those that may be shown.


def rank_photos(index: PhotoIndex, query: Query, geometry: Geometry, shortlist: int) -> Ranking:
    photos = index.photos
    sentence = texts.sentence(query.text if query.text and not query.negated else query.as_words())[None]
    whole = grounding.WHOLE_WEIGHT * regions.scores(photos["whole"], index.rows, sentence)[0]
    best = np.sort(crf.top(whole, max(SECOND_ROUND, shortlist)))
    whole[best] += grounding.prior(photos, index.rows[best])
    if len(best) > shortlist:
        nouns = texts.phrases(sorted({thing.name for thing in query.graph.objects})).detector
        presence = regions.scores(photos["detector"], index.rows[best], nouns).max(axis=2)
        best = best[crf.top(whole[best] + log_sigmoid(presence).sum(axis=0), shortlist)]
    rows = index.rows[best]
    found = grounding.ground(query.instances, photos, rows, geometry)
    best_region = regions.scores(photos["looks"], rows, sentence)[0].max(axis=1)
    totals = found.scores + whole[best] + grounding.BEST_REGION_WEIGHT * best_region
    # Squeezed so that a convincing photo ranks among the near matches of annotated ones.
    scores = 0.8 * np.exp(log_sigmoid(3 + totals / (len(query.instances.objects) + 1)))
    kept = np.flatnonzero(found.presence.max(axis=(1, 2)) > UNSEEN)

    def explain(place: int) -> Evidence:
        return _evidence(query, found, int(kept[place]), photos["size"][rows[kept[place]]])

    return Ranking(index.images[rows[kept]], scores[kept], explain)


def rank_lookalikes(index: PhotoIndex, image: int, shortlist: int) -> Ranking | None:
    """By the cosine between whole photos. None if the image is not indexed."""
    own = index.rows[index.images[index.rows] == image]
    if not len(own):
        return None
    whole = index.photos["whole"]
    vector = whole["codes"][own] * whole["gain"][own, None]
    products = regions.scores(whole, index.rows, vector)[0] - whole["bias"][index.rows]
    best = crf.top(products, shortlist)
    evidence = Evidence("model", False, (), inexact=("it looks similar",))
    return Ranking(index.images[index.rows[best]], 0.8 * products[best] / products.max(), lambda _: evidence)


def _evidence(query: Query, found: Grounding, row: int, size: Floats) -> Evidence:
    graph, chosen = query.instances, found.chosen[row]
    presence = found.presence[row, np.arange(len(chosen)), chosen]
    seen = presence > SEEN
    sightings = []
    for number in np.flatnonzero(seen).tolist():
        box = regions.in_pixels(found.boxes[row, number, chosen[number]], size)
        sightings.append(Sighting(query.owners[number], graph.objects[number].name, box))
    unsure = query.shortfall((presence > SURE).tolist())
    for number, thing in enumerate(graph.objects):
        if seen[number] and found.attributes[row, number, chosen[number]] < 0:
            unsure.append(described(thing))
    for edge, odds in zip(graph.relations, found.relations, strict=True):
        if (
            seen[edge.subject]
            and seen[edge.object]
            and odds[row, chosen[edge.subject], chosen[edge.object]] < -1
        ):
            unsure.append(phrase(graph, edge))
    return Evidence("model", False, tuple(sightings), missing=tuple(dict.fromkeys(unsure)))
