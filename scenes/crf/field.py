"""One story's CRF (equation 1), tabulated so that an object's every position is scored by a few array sums."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from scenes.clipart.catalogue import DEPTH_SCALES, HEIGHT, HORIZON, WIDTH, Clip
from scenes.clipart.geometry import base_of, can_wear, layer_of, piece_box
from scenes.clipart.piece import Piece
from scenes.crf import constraints
from scenes.crf.casting import Cast, Node
from scenes.crf.features import pair_features, resting_keys
from scenes.crf.loglinear import Floats
from scenes.crf.mixtures import PLACES_PER_DEPTH, Mixture, forward, is_larger, warped
from scenes.crf.model import SceneModel
from scenes.language.stated import Statement, statement

STEP = 10
XS = np.arange(0, WIDTH + 1, STEP, dtype=np.float32)
YS = np.arange(0, HEIGHT + 1, STEP, dtype=np.float32)
_DXS, _DYS = np.concatenate([-XS[:0:-1], XS]), np.concatenate([-YS[:0:-1], YS])
DEPTHS = range(len(DEPTH_SCALES))
SHAPE = len(DEPTHS), 2, len(XS), len(YS)

# An object has one prior for each of its neighbours, which would drown the relations if they counted in full.
_UNRELATED = 0.15
_RESTING_SPREAD = (14, 7)  # Pixels.
# Children face each other in most layouts, and a handful of chases can't outweigh that. In nats.
_PARAPHRASED = 4
_TILT = 0.7  # How hard a seed leans each object to one side, in nats.
_PERSPECTIVE = np.float32(2.5)
_TABLES_KEPT = 480  # More than a crowded scene has pairs.
_ALOFT = frozenset({"fly", "float", "sky", "air", "throw", "toss", "catch", "soar"})


class Spot(NamedTuple):
    """An index into an array of scores, whose shape is at most `SHAPE`."""

    z: int
    flip: int
    x: int
    y: int


# Where each node stands, or None for one that is left out.
State = list[Spot | None]


class _Look(NamedTuple):
    """A node at one depth and flip. Boxes are left, top, right and bottom, from where it stands."""

    direction: int
    layer: tuple[int, ...]
    body: tuple[float, ...]
    # With its hat and what it holds, and then with a kite or balloons as well.
    outline: tuple[float, ...]
    reach: tuple[float, ...]


def _look(node: Node, z: int, flip: int) -> _Look:
    host = replace(node.piece, z=z, flip=flip)
    pieces = node.pieces(host)
    corners = np.array([(x, y, x + width, y + height) for x, y, width, height in map(piece_box, pieces)])
    corners[:, 1::2] -= base_of(host)
    near = corners[[piece is host or piece.clip.height < 200 for piece in pieces]]
    boxes = [
        (*group[:, :2].min(axis=0).tolist(), *group[:, 2:].max(axis=0).tolist())
        for group in (corners[:1], near, corners)
    ]
    return _Look(host.direction, layer_of(host.clip, z), *boxes)


def _area(box: Sequence[float]) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


@lru_cache(maxsize=20_000)
def _meeting(axis: int, low: float, high: float, their_low: float, their_high: float) -> tuple[slice, Floats]:
    """The offsets along one axis at which two intervals overlap, and by how much."""
    offsets = (_DXS, _DYS)[axis]
    window = slice(*offsets.searchsorted((their_low - high, their_high - low)))
    return window, constraints.shared(offsets[window] + low, offsets[window] + high, their_low, their_high)


class Field:
    """Each location potential is shifted to be 0 at its best, so an extra object never pays for itself by them."""

    def __init__(self, model: SceneModel, cast: Cast, noise: np.random.Generator) -> None:
        self.model, self.nodes, self.relations = model, cast.nodes, cast.relations
        # Flipping a piece that has no front changes no potential, so it is never flipped.
        self._flips = [2 if node.piece.direction else 1 for node in self.nodes]
        self._looks = [
            {(z, flip): _look(node, z, flip) for z, flip in product(DEPTHS, range(flips))}
            for node, flips in zip(self.nodes, self._flips, strict=True)
        ]
        self._unary = [self._absolute(index, noise) for index in range(len(self.nodes))]
        self._relative = lru_cache(maxsize=_TABLES_KEPT)(self._relative_table)
        self._pairwise = lru_cache(maxsize=_TABLES_KEPT)(self._pairwise_table)

    def conditional(self, index: int, state: State) -> Floats:
        """The score of every spot for one node, with the others where they are."""
        scores = self._unary[index].copy()
        for other, spot in enumerate(state):
            if spot and other != index:
                x, y = len(XS) - 1 - spot.x, len(YS) - 1 - spot.y
                scores += self._pairwise(index, other, spot.z, spot.flip)[
                    ..., x : x + len(XS), y : y + len(YS)
                ]
        return scores

    def score(self, state: State) -> float:
        placed = [(index, spot) for index, spot in enumerate(state) if spot]
        total = sum(self._unary[index][spot] + (self.nodes[index].gain or 0) for index, spot in placed)
        for (index, spot), (other, theirs) in combinations(placed, 2):
            offset = spot.x - theirs.x + len(XS) - 1, spot.y - theirs.y + len(YS) - 1
            total += self._pairwise(index, other, theirs.z, theirs.flip)[spot.z, spot.flip, *offset]
        return float(total)

    def pieces(self, state: State) -> list[Piece]:
        pieces = []
        for node, spot in zip(self.nodes, state, strict=True):
            if spot:
                host = replace(node.piece, z=spot.z, flip=spot.flip)
                pieces += node.pieces(replace(host, x=spot.x * STEP, y=round(spot.y * STEP - base_of(host))))
        return pieces

    def _stated(self, index: int, other: int) -> list[Statement]:
        return [statement(text, True) for text, role in self.relations.get((index, other), ()) if role == "p"]

    def _absolute(self, index: int, noise: np.random.Generator) -> Floats:
        """Equation 3, and the constraints on one object."""
        node, clip = self.nodes[index], self.nodes[index].piece.clip
        weights = np.exp(self.model.heads["place"].log_probabilities(node.features))
        parts = [slice(z * PLACES_PER_DEPTH, (z + 1) * PLACES_PER_DEPTH) for z in DEPTHS]
        learned = np.log([self.model.places.part(part).density(weights[part], XS, YS) for part in parts])
        lean = noise.normal(0, _TILT, 2 + len(DEPTHS))
        learned += (
            lean[0] * (2 * XS[:, None] / WIDTH - 1)
            + lean[1] * (2 * YS / HEIGHT - 1)
            + lean[2:, None, None] / 2
        )
        scores: Floats = np.repeat((learned - learned.max())[:, None], self._flips[index], axis=1).astype(
            np.float32
        )
        if self._flips[index] > 1:
            scores[:, noise.integers(2)] -= _TILT

        others = range(len(self.nodes))
        own = {
            word for relation in node.relations if "not" not in relation.split() for word in relation.split()
        }
        said = own.union(
            *(text.split() for other in others for text, _ in self.relations.get((index, other), ()))
        )
        below = [(s, self.nodes[other].piece.clip) for other in others for s in self._stated(index, other)]
        is_raised = any(
            s.height < 0 or (s.rests and not base.is_sky) or constraints.is_aboard(s, base)
            for s, base in below
        )
        can_fly = clip.category == "toy" or clip.label in ("owl", "duck")
        if can_fly and own & {"sky", "air", "fly"}:
            scores += constraints.unless(HORIZON + 20 - YS) / 3
        elif not (clip.is_sky or is_raised or (can_fly and said & _ALOFT)):
            scores += np.array([constraints.on_ground(z, YS) for z in DEPTHS])[:, None, None]
        for (z, flip), look in self._looks[index].items():
            scores[z, flip] += constraints.on_canvas(clip, look.reach, XS, YS)
            scores[z, flip] += constraints.unless(YS + look.body[1] / 2 - 5)
            for stated in (statement(relation, False) for relation in node.relations):
                scores[z, flip] += constraints.as_stated_alone(stated, z, look.direction, XS)[:, None]
        return scores

    def _relative_table(self, index: int, other: int) -> tuple[Floats, Floats]:
        """Equation 5, for where `other` is from `index`: by the larger's depth, pixels ahead and pixels below.

        With it comes the potential of their relative depth.
        """
        first, second = self.nodes[index].piece, self.nodes[other].piece
        relations = self.relations.get((index, other), [])
        features = pair_features(first.object, second.object, relations, self.model.wording)
        heads, scales = self.model.heads, np.array(DEPTH_SCALES, np.float32)[:, None]
        ahead, below = forward(first.object, 1, _DXS) / scales, _DYS / scales
        u, v = warped(first.object, second.object, 0, ahead), warped(first.object, second.object, 1, below)
        density = self.model.offsets.density(np.exp(heads["offset"].log_probabilities(features)), u, v)
        table = np.log(density / density.max())

        keys = [
            key
            for text, role in relations
            if role == "s"
            for key in resting_keys(second.object, text, first.object)
        ]
        if seen := [offset for key in keys for offset in self.model.resting.get(key, ())]:
            kernels = Mixture(
                np.array(seen, np.float32), np.full((len(seen), 2), _RESTING_SPREAD, np.float32)
            )
            exact = kernels.density(np.ones(len(seen), np.float32), ahead, below)
            # The more examples there are, the less the shared components count.
            table = np.logaddexp(np.log(exact / exact.max()), table - np.float32(2 + np.log(len(seen))))
        if can_wear(first):
            towards = heads["facing"].log_probabilities(features)
            for text in (text for text, role in relations if role == "s"):
                towards[1] += _PARAPHRASED * self.model.wording.answering_facing(text)
            table += (towards - towards.max())[(_DXS > 0).astype(int), None]
        depth = heads["depth"].log_probabilities(features)
        weight = np.float32(1 if relations else _UNRELATED)
        return weight * table, weight * (depth - depth.max())

    def _pairwise_table(self, index: int, other: int, their_z: int, their_flip: int) -> Floats:
        """Everything between two nodes, by the first's depth, flip, and offset from the second."""
        clip, their_clip = self.nodes[index].piece.clip, self.nodes[other].piece.clip
        theirs = self._looks[other][their_z, their_flip]
        (outward, depth), (inward, their_depth) = self._relative(index, other), self._relative(other, index)
        said, said_back = self._stated(index, other), self._stated(other, index)
        leans = any(s.rests or s.depth or s.height for s in said + said_back)

        table = np.empty((len(DEPTHS), self._flips[index], len(_DXS), len(_DYS)), np.float32)
        for (z, flip), look in self._looks[index].items():
            scores, order = table[z, flip], int(np.sign(their_z - z))
            mine = outward[z if is_larger(clip.object, their_clip.object) else their_z]
            yours = inward[their_z if is_larger(their_clip.object, clip.object) else z]
            np.add(mine[:: -look.direction or 1, ::-1], yours[:: theirs.direction or 1], out=scores)
            scores += depth[1 + order] + their_depth[1 - order]

            # Only the offsets at which the two overlap can hide anything.
            box, their_box = look.outline, theirs.outline
            columns, across = _meeting(0, *box[::2], *their_box[::2])
            rows, down = _meeting(1, *box[1::2], *their_box[1::2])
            layers = look.layer, theirs.layer
            scores[columns, rows] += _overlapping(
                across[:, None] * down, _DYS[rows], (box, their_box), layers, leans
            )

            if order and not (leans or clip.is_sky or their_clip.is_sky):
                scores -= _PERSPECTIVE * (order * _DYS < -15)  # The farther of two stands higher.

            for stated in said:
                scores += _as_stated(stated, (clip, their_clip), (look, theirs), order, 1)
            for stated in said_back:
                scores += _as_stated(stated, (their_clip, clip), (theirs, look), -order, -1)
        return table


def _as_stated(
    stated: Statement, clips: tuple[Clip, Clip], looks: Sequence[_Look], order: int, sign: int
) -> Floats:
    """`order` is 1 if the secondary is farther, and `sign` is -1 if the table is of the secondary's offsets."""
    across, down = constraints.as_stated(
        stated, clips, [look.body for look in looks], sign * _DXS, sign * _DYS
    )
    if stated.facing and looks[0].direction:
        across += constraints.facing(stated.facing, looks[0].direction, -sign * _DXS)
    if stated.depth and clips[0].is_sky == clips[1].is_sky and stated.depth != -order:
        down -= constraints.FORBIDDEN / (10 if clips[0].is_sky else 1)
    return across[:, None] + down


def _overlapping(
    overlap: Floats,
    dy: Floats,
    boxes: Sequence[Sequence[float]],
    layers: Sequence[tuple[int, ...]],
    leans: bool,
) -> Floats:
    areas = [_area(box) for box in boxes]
    if layers[0] == layers[1]:
        return constraints.covering(overlap, min(areas), 0)
    first_in_front = layers[0] > layers[1]
    back = int(first_in_front)
    penalty = constraints.covering(overlap, areas[back], 0.35 if leans and areas[back] > min(areas) else 0.08)
    if not leans:
        # What is drawn over something must stand lower than it, or it seems to float.
        both_stand = layers[0][0] and layers[1][0]
        floats = (dy < 10 if first_in_front else dy > -10) if both_stand else np.zeros(len(dy), bool)
        penalty -= overlap / np.float32(min(areas)) * (np.float32(4) + np.float32(15) * floats)
    return penalty
