"""What a scene model has learned, in a form that a page can show (the paper's figures 3 to 5)."""

import base64
import io
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from scenes.clipart.catalogue import CATALOGUE, EXPRESSIONS, HEIGHT, JENNY, MIKE, POSES, WIDTH, Clip
from scenes.crf.features import object_features, pair_features
from scenes.crf.field import XS, YS
from scenes.crf.loglinear import Floats
from scenes.crf.mixtures import warped
from scenes.crf.model import SceneModel
from scenes.language.tuples import Reading, Thing, Tuple

RELATIONS_SHOWN = 36
_NOUNS_SHOWN = 6
_HEAT = (214, 31, 38)


class LearnedObject(NamedTuple):
    clip: Clip
    nouns: list[str]
    heat: str  # A data URL.


class LearnedRelation(NamedTuple):
    relation: str
    examples: int
    partner: Clip
    # Jenny's and then, if he is the partner, Mike's, with their probabilities, likeliest first.
    poses: list[list[tuple[str, float]]]
    expressions: list[list[tuple[str, float]]]
    heat: str  # Where the secondary stands, from a primary in the middle who faces right.


def _heat_map(density: Floats) -> str:
    pixels = np.empty((*density.T.shape, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = _HEAT, (density.T / density.max() * 30).round() * 7
    out = io.BytesIO()
    Image.fromarray(pixels).save(out, "PNG")
    return f"data:image/png;base64,{base64.b64encode(out.getvalue()).decode()}"


@lru_cache(maxsize=4)
def objects(model: SceneModel) -> list[LearnedObject]:
    nouns = defaultdict(list)
    for noun, numbers in model.nouns.meanings.items():
        for number in numbers:
            nouns[number].append(noun)
    learned = []
    for clip in CATALOGUE:
        uses = {
            noun: min(model.vocabulary.get(word, 0) for word in noun.split()) for noun in nouns[clip.object]
        }
        commonest = sorted(uses, key=lambda noun: (noun != clip.label, -uses[noun]))[:_NOUNS_SHOWN]
        features = object_features(clip.object, None, Reading(), model.wording)
        weights = np.exp(model.heads["place"].log_probabilities(features))
        learned.append(LearnedObject(clip, commonest, _heat_map(model.places.density(weights, XS, YS))))
    return learned


@lru_cache(maxsize=256)
def relation(model: SceneModel, text: str) -> LearnedRelation:
    """As it would be between Jenny and the relation's usual secondary object."""
    partner = model.partners.get(text, MIKE)
    things = [Thing("", (number,), present=True) for number in (JENNY, partner)]
    reading = Reading(things, [Tuple(things[0], text, things[1])])
    features = [
        object_features(thing.objects[0], thing, reading, model.wording)
        for thing in things
        if thing.is_a("child")
    ]
    poses, expressions = (
        [
            sorted(
                zip(map(str, values), np.exp(head.log_probabilities(f)).tolist(), strict=True),
                key=lambda pair: -pair[1],
            )[:3]
            for f in features
        ]
        for head, values in ((model.heads["pose"], POSES), (model.heads["expression"], EXPRESSIONS))
    )
    weights = np.exp(
        model.heads["offset"].log_probabilities(pair_features(JENNY, partner, [(text, "p")], model.wording))
    )
    ahead, below = (
        warped(JENNY, partner, 0, 1.6 * (XS - WIDTH / 2)),
        warped(JENNY, partner, 1, 1.6 * (YS - HEIGHT / 2)),
    )
    heat = _heat_map(model.offsets.density(weights, ahead, below))
    return LearnedRelation(text, model.relations.get(text, 0), CATALOGUE[partner], poses, expressions, heat)


def relations(model: SceneModel) -> list[LearnedRelation]:
    commonest = [text for text in model.relations if text in model.partners]
    return [relation(model, text) for text in commonest[:RELATIONS_SHOWN]]
