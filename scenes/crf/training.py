"""Fit the CRF's potentials to scenes whose layouts are known (sections 3 and 5)."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from statistics import mode

import numpy as np

from parsing.protocol import Parser
from scenegraph.errors import InputError
from scenegraph.progress import Progress, silent
from scenes.clipart.catalogue import CATALOGUE, DEPTH_SCALES, EXPRESSIONS, MIKE, POSES, WIDTH
from scenes.clipart.geometry import base_of, can_wear
from scenes.clipart.piece import Piece
from scenes.crf.features import Role, object_features, pair_features, resting_keys, story_features
from scenes.crf.layouts import Contact, bind, contact_of, is_portable, offset_of
from scenes.crf.loglinear import Features, Floats
from scenes.crf.mixtures import OFFSETS, PLACES_PER_DEPTH, Mixture, warped
from scenes.crf.model import HEADS, Head, SceneModel
from scenes.crf.pretraining import Language, co_trained, named_objects, nouns_of, parse_stories, pretrain
from scenes.crf.priors import declared_priors, geometry_prior
from scenes.language.nouns import Use, learn_nouns
from scenes.language.tuples import Reading, read
from scenes.stories import Story

MIN_LAYOUTS = 10
# How firmly each head's weights are held to their prior.
STRENGTHS: dict[Head, float] = {
    "occurrence": 8,
    "pose": 15,
    "expression": 40,
    "place": 3,
    "offset": 1.5,
    "depth": 6,
    "facing": 2,
    "side": 30,
    "contact": 1,
}
# A writer's silence is weaker evidence than a layout, so what text taught is toned down.
TRUST_IN_TEXT = 0.8
_RESTING_KEPT = 24
# A layout has some 35 unrelated pairs, so this many are plenty for their priors.
_LAYOUTS_FOR_PRIORS = 2000


def train(stories: Sequence[Story], parser: Parser, seed: int = 0, progress: Progress = silent) -> SceneModel:
    """A model from nothing. Stories without a layout teach it words."""
    _require_layouts(stories)
    return from_language(pretrain(stories, parser, progress), stories, parser, seed, progress)


def _require_layouts(stories: Sequence[Story]) -> None:
    if (count := sum(len(story.pieces) > 1 for story in stories)) < MIN_LAYOUTS:
        raise InputError(
            f"Training needs at least {MIN_LAYOUTS} scenes with a layout, and there are {count}."
        )


def from_language(
    language: Language, stories: Sequence[Story], parser: Parser, seed: int = 0, progress: Progress = silent
) -> SceneModel:
    _require_layouts(stories)
    layouts = [story.pieces for story in stories if story.pieces]
    offsets = Mixture.fit(
        _offsets([pair for pieces in layouts for pair in permutations(pieces, 2)]), OFFSETS, 0.1, seed
    )
    heads = declared_priors(offsets) | {
        name: prior.scaled(TRUST_IN_TEXT) for name, prior in language.priors.items()
    }
    heads["offset"] = geometry_prior(heads["offset"], offsets)
    places = _places([piece for pieces in layouts for piece in pieces], seed)
    start = SceneModel(
        language.vocabulary, language.nouns, language.wording, heads, places, offsets, {}, {}, {}
    )
    model = retrain(start, stories, parser, progress)
    if len(layouts) > _LAYOUTS_FOR_PRIORS:
        return model
    # Writers seldom state the standing poses, so text can teach them only once some layouts have.
    return replace(model, heads={**model.heads, "pose": co_trained(model.heads["pose"], language.children)})


def retrain(
    base: SceneModel, stories: Sequence[Story], parser: Parser, progress: Progress = silent
) -> SceneModel:
    """A model that has learned from these layouts, and keeps what `base` knows where they are silent."""
    stories = [story for story in stories if story.pieces]
    parsed = parse_stories(stories, base.vocabulary, parser, progress)
    described = [
        (sentences, story.pieces) for story, texts in zip(stories, parsed, strict=True) for sentences in texts
    ]
    uses = [Use(nouns_of(read(text, base.nouns)), {p.object for p in pieces}) for text, pieces in described]
    model = replace(base, nouns=base.nouns.extended(learn_nouns(uses, base.nouns)))

    examples, stride = _Examples(model), 1 + len(stories) // _LAYOUTS_FOR_PRIORS
    for done, (story, texts) in enumerate(zip(stories, parsed, strict=True)):
        progress("Measuring layouts", done, len(stories))
        for index, sentences in enumerate(texts):
            examples.add(
                read(sentences, model.nouns), story.pieces, with_priors=index == 0 and done % stride == 0
            )
    heads = {}
    for done, name in enumerate(HEADS):
        progress("Fitting potentials", done, len(HEADS))
        counted = np.array(examples.counted, np.float32) if name == "occurrence" else None
        heads[name] = model.heads[name].fit(
            examples.features[name], examples.targets(name), STRENGTHS[name], counted=counted, min_count=2
        )
    resting = {
        key: [*base.resting.get(key, ()), *seen][-_RESTING_KEPT:] for key, seen in examples.resting.items()
    }
    relations = dict((examples.relations + Counter(base.relations)).most_common())
    partners = {**base.partners, **{text: mode(seen) for text, seen in examples.partners.items()}}
    return replace(
        model, heads=heads, resting={**base.resting, **resting}, relations=relations, partners=partners
    )


def _offsets(pairs: Sequence[tuple[Piece, ...]]) -> Floats:
    points = [
        [
            warped(first.object, second.object, axis, pixels)
            for axis, pixels in enumerate(offset_of(first, second))
        ]
        for first, second in pairs
    ]
    return np.array(points, np.float32).reshape(-1, 2)


def _spots(piece: Piece) -> list[tuple[float, float]]:
    """A mirrored scene is as good as the scene."""
    return [(piece.x, base_of(piece)), (WIDTH - piece.x, base_of(piece))]


def _places(pieces: Sequence[Piece], seed: int) -> Mixture:
    parts = []
    for z in range(len(DEPTH_SCALES)):
        points = [spot for piece in [p for p in pieces if p.z == z] or pieces for spot in _spots(piece)]
        parts.append(Mixture.fit(np.array(points, np.float32), PLACES_PER_DEPTH, 20, seed))
    return Mixture(
        np.concatenate([part.means for part in parts]), np.concatenate([part.spreads for part in parts])
    )


class _Examples:
    def __init__(self, model: SceneModel) -> None:
        self._model = model
        self.features: Mapping[Head, list[Features]] = defaultdict(list)
        self._outcomes: Mapping[Head, list[object]] = defaultdict(list)
        self.counted: list[list[bool]] = []
        self.resting: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self.relations = Counter[str]()
        self.partners: dict[str, list[int]] = defaultdict(list)
        self._pairs: list[tuple[Piece, Piece]] = []

    def _note(self, head: Head, features: Features, outcome: object) -> None:
        self.features[head].append(features)
        self._outcomes[head].append(outcome)

    def targets(self, head: Head) -> Floats:
        if head == "offset":
            return self._model.offsets.memberships(_offsets(self._pairs))
        outcomes = np.array(self._outcomes[head])
        size = self._model.heads[head].weights.shape[1]
        return (
            outcomes.astype(np.float32)
            if outcomes.ndim == 2
            else np.eye(size, dtype=np.float32)[outcomes.astype(int)]
        )

    def add(self, reading: Reading, pieces: Sequence[Piece], with_priors: bool) -> None:
        """Unrelated pairs say the same under every description, so they are counted `with_priors` only."""
        present, named = {piece.object for piece in pieces}, named_objects([reading])
        self._note("occurrence", story_features(reading), [clip.object in present for clip in CATALOGUE])
        self.counted.append([clip.object not in named for clip in CATALOGUE])

        bound = bind(reading, pieces)
        things = {piece: thing for thing, piece in bound.items()}
        relations: dict[tuple[Piece, Piece], list[tuple[str, Role]]] = defaultdict(list)
        for primary, relation, secondary in reading.tuples:
            if primary in bound and secondary in bound and bound[primary] != bound[secondary]:
                first, second = bound[primary], bound[secondary]
                self.relations[relation] += 1
                if first.clip.is_child:
                    self.partners[relation].append(MIKE if second.clip.is_child else second.object)
                relations[first, second].append((relation, "p"))
                relations[second, first].append((relation, "s"))
                ahead, below = offset_of(second, first)
                for key in resting_keys(first.object, relation, second.object):
                    self.resting[key].append((round(ahead), round(below)))

        contacts = {pair: contact_of(*pair) for pair in permutations(pieces, 2)}
        carried = {item for (_, item), contact in contacts.items() if contact in (Contact.HEAD, Contact.HAND)}
        for piece in pieces:
            if piece not in carried:
                self._add_piece(
                    piece, object_features(piece.object, things.get(piece), reading, self._model.wording)
                )
        for (first, second), contact in contacts.items():
            if with_priors or (first, second) in relations:
                self._add_pair(
                    first,
                    second,
                    relations.get((first, second), []),
                    contact,
                    bool(carried & {first, second}),
                )

    def _add_piece(self, piece: Piece, features: Features) -> None:
        if piece.pose and piece.expression:
            self._note("pose", features, POSES.index(piece.pose))
            self._note("expression", features, EXPRESSIONS.index(piece.expression))
        components = slice(piece.z * PLACES_PER_DEPTH, (piece.z + 1) * PLACES_PER_DEPTH)
        target = np.zeros(len(self._model.places.means))
        target[components] = (
            self._model.places.part(components).memberships(np.array(_spots(piece))).mean(axis=0)
        )
        self._note("place", features, target)

    def _add_pair(
        self,
        first: Piece,
        second: Piece,
        relations: list[tuple[str, Role]],
        contact: Contact,
        is_carried: bool,
    ) -> None:
        features = pair_features(first.object, second.object, relations, self._model.wording)
        if can_wear(first) and is_portable(second.object):
            self._note("contact", features, contact)
        if is_carried and not relations:
            return
        self.features["offset"].append(features)
        self._pairs.append((first, second))
        self._note("depth", features, np.sign(second.z - first.z) + 1)
        if can_wear(first):
            self._note("facing", features, (second.x - first.x) * first.direction > 0)
        if sides := {name: value for name, value in features.items() if ":side=" in name}:
            self._note("side", sides, second.x > first.x)
