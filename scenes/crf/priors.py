"""What relations are taken to mean before any layout is seen. Layouts can override all of it."""

import numpy as np

from scenes.clipart.catalogue import CATALOGUE, DEPTH_SCALES, EXPRESSIONS, POSES
from scenes.crf.layouts import Contact
from scenes.crf.loglinear import Floats, LogLinear
from scenes.crf.mixtures import OFFSETS, PLACES_PER_DEPTH, Mixture
from scenes.crf.model import Head
from vision import geometry

# The log odds that a plain spatial word starts with.
_DECLARED = 1.5
_TRUST_IN_PHOTOS = 0.4


def _axis(name: str, positive: Floats, symmetric: bool = False) -> dict[str, Floats]:
    """`positive` is for a primary object that the axis calls 1. Its secondary sees the opposite."""
    return {
        f"{role}:{name}={sign}": positive
        * np.float32(_DECLARED * sign * (1 if role == "p" or symmetric else -1))
        for role in "ps"
        for sign in (1, -1)
    }


def declared_priors(offsets: Mixture) -> dict[Head, LogLinear]:
    ahead, below = offsets.means.T
    distance = np.hypot(ahead, 2 * below)
    yes = np.array([-1, 1], np.float32)
    located = _axis("height", -np.tanh(2 * below)) | _axis(
        "distance", np.tanh(distance - distance.mean()), True
    )
    return {
        "occurrence": LogLinear.of({}, len(CATALOGUE)),
        "pose": LogLinear.of({}, len(POSES)),
        "expression": LogLinear.of({}, len(EXPRESSIONS)),
        "place": LogLinear.of({}, PLACES_PER_DEPTH * len(DEPTH_SCALES)),
        "offset": LogLinear.of(located, OFFSETS),
        "depth": LogLinear.of(_axis("depth", np.array([0.5, 0, -0.5], np.float32)), 3),
        "facing": LogLinear.of(
            {name: row for name, row in _axis("facing", yes / np.float32(2)).items() if name[0] == "p"}, 2
        ),
        "side": LogLinear.of(_axis("side", -yes), 2),
        "contact": LogLinear.of({}, len(Contact)),
    }


def geometry_prior(prior: LogLinear, offsets: Mixture) -> LogLinear:
    """Add where Visual Genome's boxes lie under each family of relations, for those with few layouts."""
    photos = geometry.shipped()
    # Two boxes of one size, at each component's offset and at its mirror image.
    dx, dy = (np.sinh(offsets.means) * 0.6).T
    here = np.array([0, 0, 1, 1], np.float32)
    there = np.stack([np.stack([sign * dx, dy, dx * 0 + 1, dx * 0 + 1], axis=-1) for sign in (1, -1)])
    weights = {name: prior.weights[row] for name, row in prior.rows.items()}
    for family in (term.removeprefix("family:") for term in photos.vocabulary if term.startswith("family:")):
        for roles, boxes in (("ps", (here, there)), ("sp", (there, here))):
            odds = photos.log_odds("", family, "", *boxes).mean(axis=0)
            row = _TRUST_IN_PHOTOS * (odds - odds.mean()).clip(-3, 3)
            weights[f"{roles[0]}:~{family}"] = weights[f"{roles[1]}:~{family}-"] = row
    return LogLinear.of(weights, OFFSETS)
