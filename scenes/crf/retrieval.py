"""Rank scenes for a description by the CRF's score (section 6.2), and the baselines that it is compared with."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from scenes.clipart.catalogue import CATALOGUE, DEPTH_SCALES, EXPRESSIONS, POSES
from scenes.clipart.geometry import base_of, can_wear
from scenes.clipart.piece import Piece
from scenes.crf.features import Role, object_features, pair_features, story_features
from scenes.crf.layouts import contact_of, is_portable
from scenes.crf.loglinear import Floats, log_sigmoid
from scenes.crf.mixtures import forward, is_larger, warped
from scenes.crf.model import Head, SceneModel
from scenes.language.nouns import CHILDREN
from scenes.language.tuples import Reading, Thing

# Descriptions are sometimes wrong: the log odds against a scene that lacks something named.
MISSING = 5.0
# The potentials overlap in what they know, so each is tempered.
WEIGHTS = {
    "occurrence": 0.6,
    "attributes": 1.0,
    "offset": 0.5,
    "depth": 0.3,
    "facing": 0.5,
    "side": 1.0,
    "contact": 0.6,
}


class Gallery:
    """Scenes as arrays by scene and object, so that one description scores them all at once."""

    def __init__(self, scenes: Sequence[Sequence[Piece]]) -> None:
        shape = len(scenes), len(CATALOGUE)
        self.present = np.zeros(shape, bool)
        self.x, self.base = np.zeros((2, *shape), np.float32)
        self.z, self.direction, self.pose, self.expression = np.zeros((4, *shape), np.int8)
        self.contact = np.zeros((*shape, len(CATALOGUE)), np.int8)
        for row, pieces in enumerate(scenes):
            for piece in pieces:
                at = row, piece.object
                self.present[at], self.x[at], self.base[at] = True, piece.x, base_of(piece)
                self.z[at], self.direction[at] = piece.z, piece.direction
                if piece.pose and piece.expression:
                    self.pose[at], self.expression[at] = (
                        POSES.index(piece.pose),
                        EXPRESSIONS.index(piece.expression),
                    )
            for host, item in product(filter(can_wear, pieces), pieces):
                self.contact[row, host.object, item.object] = contact_of(host, item)

    def scores(self, model: SceneModel, reading: Reading) -> Floats:
        """How much likelier each scene is given the description than given nothing, as a log.

        The ratio keeps scenes that are merely typical from coming first for every description.
        """
        total = self._occurrence(model, reading) + WEIGHTS["attributes"] * self._attributes(model, reading)
        related: dict[tuple[Thing, Thing], list[tuple[str, Role]]] = {}
        for primary, relation, secondary in reading.tuples:
            if secondary and (secondary, primary) in related:
                related[secondary, primary].append((relation, "s"))
            elif secondary:
                related.setdefault((primary, secondary), []).append((relation, "p"))
        for (one, other), relations in related.items():
            turned: list[tuple[str, Role]] = [(text, "s" if role == "p" else "p") for text, role in relations]
            best = np.full(len(total), -np.inf, np.float32)
            for first, second in product(one.objects, other.objects):
                rows = np.flatnonzero(self.present[:, first] & self.present[:, second])
                if first != second and len(rows):
                    gain = self._pair(model, rows, first, second, relations)
                    best[rows] = np.maximum(best[rows], gain + self._pair(model, rows, second, first, turned))
            total += np.where(np.isfinite(best), best, 0)
        return total

    def _occurrence(self, model: SceneModel, reading: Reading) -> Floats:
        logits = model.heads["occurrence"].logits(story_features(reading))
        usual = (self.present.sum(axis=0) + 1) / (len(self.present) + 2)
        gain = np.where(
            self.present, log_sigmoid(logits) - np.log(usual), log_sigmoid(-logits) - np.log(1 - usual)
        )
        total = np.zeros(len(gain), np.float32)
        for thing in reading.things:
            is_there = self.present[:, thing.objects].any(axis=1)
            total -= MISSING * ~is_there if thing.present else MISSING / 4 * is_there
            if len(thing.objects) == 1:
                gain[:, thing.objects[0]] = 0
        return np.asarray(total + WEIGHTS["occurrence"] * gain.sum(axis=1), np.float32)

    def _attributes(self, model: SceneModel, reading: Reading) -> Floats:
        total = np.zeros(len(self.present), np.float32)
        attributes: tuple[tuple[Head, np.ndarray], ...] = (
            ("pose", self.pose),
            ("expression", self.expression),
        )
        for child, (name, values) in product(CHILDREN, attributes):
            thing = next((thing for thing in reading.things if thing.objects == (child,)), None)
            given = model.heads[name].log_probabilities(object_features(child, thing, reading, model.wording))
            usual = np.bincount(values[self.present[:, child], child], minlength=len(given)) + 20.0
            total += self.present[:, child] * (given - np.log(usual / usual.sum()))[values[:, child]]
        return total

    def _pair(
        self, model: SceneModel, rows: np.ndarray, first: int, second: int, relations: list[tuple[str, Role]]
    ) -> Floats:
        given, prior = (pair_features(first, second, known, model.wording) for known in (relations, []))
        dx = self.x[rows, second] - self.x[rows, first]
        ahead = forward(first, self.direction[rows, first], dx)
        scale = np.take(DEPTH_SCALES, self.z[rows, first if is_larger(first, second) else second])
        u = warped(first, second, 0, ahead / scale)[:, None]
        v = warped(first, second, 1, (self.base[rows, second] - self.base[rows, first]) / scale)[:, None]
        densities = [
            model.offsets.density(np.exp(model.heads["offset"].log_probabilities(features)), u, v)[:, 0, 0]
            for features in (given, prior)
        ]
        gain: Floats = WEIGHTS["offset"] * np.log(densities[0] / densities[1])
        outcomes: dict[Head, np.ndarray] = {
            "depth": np.sign(self.z[rows, second] - self.z[rows, first]) + 1,
            "side": dx > 0,
        }
        if CATALOGUE[first].category in ("child", "animal"):
            outcomes["facing"] = ahead > 0
            if is_portable(second):
                outcomes["contact"] = self.contact[rows, first, second]
        for name, outcome in outcomes.items():
            ratio = model.heads[name].log_probabilities(given) - model.heads[name].log_probabilities(prior)
            gain += WEIGHTS[name] * ratio[outcome.astype(int)]
        return gain


def bag_of_words(queries: Sequence[Reading], described: Sequence[Reading]) -> Floats:
    """The cosine between the sets of nouns and relations of each query and of each scene's description."""
    bags = [
        {thing.noun for thing in reading.things}
        | {fact.relation for fact in reading.tuples}
        | {*reading.unknown}
        for reading in (*queries, *described)
    ]
    columns = {term: column for column, term in enumerate(sorted(set().union(*bags)))}
    vectors = np.zeros((len(bags), len(columns)), np.float32)
    for row, bag in enumerate(bags):
        vectors[row, [columns[term] for term in bag]] = max(len(bag), 1) ** -0.5
    return vectors[: len(queries)] @ vectors[len(queries) :].T


def rank_of(scores: Floats, true: int) -> float:
    """From 1. Scenes that tie share their places."""
    return float((scores > scores[true]).sum() + ((scores == scores[true]).sum() + 1) / 2)
