"""Decide what is in a scene: each thing's object, the children's attributes, and who wears or holds what.

These don't depend on where anything stands, so they are settled before the search for a layout.
"""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from scenes.clipart.catalogue import BY_LABEL, CATALOGUE, EXPRESSIONS, POSES
from scenes.clipart.geometry import can_wear, hand_positions
from scenes.clipart.piece import Piece
from scenes.crf.features import Role, object_features, own_features, pair_features, story_features
from scenes.crf.layouts import Contact, attached, is_portable
from scenes.crf.loglinear import Features
from scenes.crf.model import Head, SceneModel
from scenes.language.stated import EXPRESSION_WORDS, POSE_WORDS, statement
from scenes.language.tuples import Reading, Thing, Tuple

MAX_THINGS = 20
MAX_COPIES = 5
# An object that is not named is drawn if its log odds are above this, and there is room for it.
OCCURRENCE_THRESHOLD = -0.3
OCCURRENCE_WEIGHT = 30.0
# Each seed perturbs the potentials by this much, in nats, and the best scene under them is sought.
_DOUBT_OF_OCCURRENCE, _DOUBT_OF_POSE, _DOUBT_OF_CHOICE = 0.15, 0.05, 0.6
# The other attributes are as common as these, but look like a mistake unless the story makes them likelier.
_CALM = frozenset({"hold", "wave", "smile"})
_POSE_REASON, _EXPRESSION_REASON = 0.5, 0.35  # By how much, in nats.
# Training descriptions are longer than this, in words, and any expression can be read between their lines.
_BRIEF = 15


@dataclass(eq=False)
class Node:
    """An object to be placed, with whatever it carries."""

    piece: Piece  # Its position is not chosen yet.
    features: Features
    # The occurrence potential of an object that the story does not name. A named one is always there.
    gain: float | None = None
    carried: list[tuple[int, Contact]] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)  # Those that have no secondary object.

    def pieces(self, host: Piece) -> list[Piece]:
        held = [item for item, contact in self.carried if contact == Contact.HAND]
        hands = iter(range(len(held)))
        return [
            host,
            *(
                attached(host, item, contact, next(hands) if contact == Contact.HAND else 0)
                for item, contact in self.carried
            ),
        ]

    def has_room(self, item: int, contact: Contact) -> bool:
        taken = [CATALOGUE[other].category for other, theirs in self.carried if theirs == contact]
        if contact == Contact.HEAD:
            return can_wear(self.piece) and CATALOGUE[item].is_worn and CATALOGUE[item].category not in taken
        if contact == Contact.FOOT:
            return self.piece.pose == "kick" and not taken
        host, clip = self.piece.clip, CATALOGUE[item]
        fits = host.is_child or (host.category == "animal" and clip.category != "animal")
        would_hide = clip.height < 200 and 2 * clip.width * clip.height > host.width * host.height
        return fits and (host.is_child or not would_hide) and len(taken) < len(hand_positions(self.piece))


@dataclass
class Cast:
    nodes: list[Node]
    # By the indices of two nodes: their relations, and the role that the first has in each.
    relations: dict[tuple[int, int], list[tuple[str, Role]]]
    left_out: list[str]  # Words that there was no room for, or that an earlier word contradicts.


def cast(model: SceneModel, reading: Reading, noise: np.random.Generator, least_gain: float = 0) -> Cast:
    """Objects that are not named are offered to the search if their occurrence potential is above `least_gain`."""
    return _Casting(model, reading, noise).cast(least_gain)


class _Casting:
    def __init__(self, model: SceneModel, reading: Reading, noise: np.random.Generator) -> None:
        self.model, self.reading, self.noise = model, reading, noise
        self.odds = model.heads["occurrence"].logits(story_features(reading))
        self.nodes: dict[Thing, list[Node]] = {}
        self.hosts: dict[Thing, list[Node]] = defaultdict(list)
        self.used: list[int] = []
        self.left_out: list[str] = []

    def cast(self, least_gain: float) -> Cast:
        named = [thing for thing in self.reading.things if thing.present]
        self.left_out += [thing.noun for thing in named[MAX_THINGS:]]
        named = named[:MAX_THINGS]
        spare = MAX_THINGS - len(named)
        for thing in sorted(named, key=lambda thing: len(thing.objects)):
            copies = min(self._copies(thing) - 1, spare)
            spare -= copies
            self.nodes[thing] = [self._node(self._choose(thing), thing) for _ in range(1 + copies)]
        self._attach()
        nodes = [node for thing in named for node in self.nodes[thing]]
        relations = self._relations(nodes)

        # A second tree would leave it unclear which is "the tree".
        spoken_of = {number for thing in self.reading.things for number in thing.objects}
        odds = self.odds + self.noise.normal(0, _DOUBT_OF_OCCURRENCE, len(CATALOGUE))
        for clip, gain in zip(CATALOGUE, OCCURRENCE_WEIGHT * (odds - OCCURRENCE_THRESHOLD), strict=True):
            if gain > least_gain and not clip.is_worn and clip.object not in spoken_of:
                nodes.append(self._node(clip.object, None, float(gain)))
        return Cast(nodes, relations, self.left_out)

    def _copies(self, thing: Thing) -> int:
        clip = CATALOGUE[thing.objects[0]]
        # Four balloons are a bunch, and apples are on one tree.
        is_one_piece = clip.is_child or BY_LABEL["balloons"].object in thing.objects or thing.noun == "apple"
        wanted = 1 if is_one_piece else thing.count
        most = 3 if clip.category == "scenery" else MAX_COPIES
        if wanted > most:
            self.left_out.append(str(wanted))
        return min(wanted, most)

    def _choose(self, thing: Thing) -> int:
        """Which hat, ball or tree. Two vague mentions make two different ones."""
        own = self.model.heads["occurrence"].logits(own_features(thing, self.reading))
        odds = self.odds + own + self.noise.gumbel(0, _DOUBT_OF_CHOICE, len(CATALOGUE))
        denied = [t.objects[0] for t in self.reading.things if not t.present and len(t.objects) == 1]
        number = max(thing.objects, key=lambda n: (n not in denied, n not in self.used, odds[n]))
        self.used.append(number)
        return number

    def _node(self, number: int, thing: Thing | None, gain: float | None = None) -> Node:
        features = object_features(number, thing, self.reading, self.model.wording)
        if not CATALOGUE[number].is_child:
            return Node(Piece(number, 0, 0), features, gain)
        facts = [fact for fact in self.reading.tuples if fact.primary is thing]
        poses, expressions = frozenset[str](POSES), frozenset[str](EXPRESSIONS)
        for fact in facts:
            stated = fact.stated
            for allowed, said, words in (
                (poses, stated.poses, POSE_WORDS),
                (expressions, stated.expressions, EXPRESSION_WORDS),
            ):
                if not allowed & said:
                    self.left_out += [word for word in fact.relation.split() if word in words]
            # Any other pose can be struck standing up.
            poses = poses & stated.poses or (stated.poses if poses == POSE_WORDS["stand"] else poses)
            expressions = expressions & stated.expressions or expressions
        unsaid = object_features(number, None, Reading(), self.model.wording)
        reason = _EXPRESSION_REASON if len(self.reading.words) < _BRIEF else -np.inf
        pose = self._likeliest("pose", (features, unsaid), POSES, poses, _POSE_REASON)
        expression = self._likeliest("expression", (features, unsaid), EXPRESSIONS, expressions, reason)
        return Node(Piece(number, 0, 0, pose=pose, expression=expression), features, gain)

    def _likeliest[Value: str](
        self,
        head: Head,
        features: Sequence[Features],
        values: Sequence[Value],
        allowed: Set[str],
        reason: float,
    ) -> Value:
        """`features` are with the story and without it."""
        told, untold = map(self.model.heads[head].log_probabilities, features)
        odds = told + self.noise.gumbel(0, _DOUBT_OF_POSE if head == "pose" else 0, len(values))
        ranks = [
            (value in allowed, value in _CALM or gain >= reason, odd)
            for value, gain, odd in zip(values, told - untold, odds, strict=True)
        ]
        return values[ranks.index(max(ranks))]

    def _attach(self) -> None:
        """First what is stated, then what is likely, and then any hat that nobody has put down."""
        facts = [t for t in self.reading.tuples if t.primary in self.nodes and t.secondary in self.nodes]
        for fact in facts:
            if found := _stated_contact(fact):
                self._give(*found, may_copy=True)
        elsewhere = {fact.primary for fact in self.reading.tuples if _says_where(fact)}
        apart = {t[::2] for t in facts if t.stated.facing < 0 or (_says_where(t) and not t.stated.rests)}
        for primary, relation, item in facts:
            is_placed = item in elsewhere or (primary, item) in apart
            if item and not is_placed and self.nodes[item] and not self.hosts[item]:
                host, number = self.nodes[primary][:1], self.nodes[item][0].piece.object
                if host and can_wear(host[0].piece) and is_portable(number) and "not" not in relation.split():
                    said: list[tuple[str, Role]] = [
                        (t.relation, "p") for t in facts if t[::2] == (primary, item)
                    ]
                    features = pair_features(host[0].piece.object, number, said, self.model.wording)
                    contact = Contact(int(self.model.heads["contact"].logits(features).argmax()))
                    if POSE_WORDS["kick"] == statement(relation, True).poses:
                        contact = Contact.FOOT
                    self._give(primary, item, Contact.HAND if relation in ("eat", "drink") else contact)
        refused = {(t.primary, t.secondary) for t in facts if "not" in t.relation.split()}
        wanted = {t.secondary for t in facts}
        for item, wearer in product(self.nodes, repeat=2):
            if wearer.is_a("child") and item not in elsewhere | wanted and (wearer, item) not in refused:
                self._give(wearer, item, Contact.HEAD)

    def _give(self, owner: Thing, item: Thing, contact: Contact, may_copy: bool = False) -> None:
        """If two people wear "a hat", each gets one."""
        for host in self.nodes[owner]:
            loose = self.nodes[item]
            if contact == Contact.NONE or host in self.hosts[item] or not (loose or may_copy):
                continue
            if not loose and host.has_room(item.objects[0], contact):
                loose.append(self._node(self._choose(item), item))
            while loose and is_portable(number := loose[0].piece.object):
                if not host.has_room(number, contact):
                    if contact != Contact.HEAD or not may_copy or not host.has_room(number, Contact.HAND):
                        break
                    contact = Contact.HAND  # A glove, or a second hat.
                host.carried.append((number, contact))
                self.hosts[item].append(host)
                del loose[0]
                if contact != Contact.HAND or len(self.nodes[owner]) > 1:
                    break

    def _relations(self, nodes: list[Node]) -> dict[tuple[int, int], list[tuple[str, Role]]]:
        """What is said of something that is carried is said of its carrier."""
        relations: dict[tuple[int, int], list[tuple[str, Role]]] = defaultdict(list)

        def placed(thing: Thing) -> list[int]:
            return [nodes.index(node) for node in self.nodes.get(thing) or self.hosts[thing][:1]]

        between: dict[Thing, int] = {}
        for fact in self.reading.tuples:
            primary, relation, secondary = fact
            if secondary is None:
                for node in self.nodes.get(primary, ()):
                    node.relations.append(relation)
                continue
            if not self.nodes.get(primary) and (fact.stated.rests or _stated_contact(fact)):
                continue
            if "between" in relation.split() and "not" not in relation.split():
                between[primary] = -between.get(primary, int(self.noise.choice([-1, 1])))
                relation += " to right of" if between[primary] > 0 else " to left of"
            for first, second in product(placed(primary), placed(secondary)):
                is_theirs = bool(self.hosts[secondary]) and (fact.stated.holds or fact.stated.wears)
                if first != second and not is_theirs:
                    relations[first, second].append((relation, "p"))
                    relations[second, first].append((relation, "s"))
        return dict(relations)


def _stated_contact(fact: Tuple) -> tuple[Thing, Thing, Contact] | None:
    """The owner, the item and where it goes, if the words say so."""
    primary, relation, secondary = fact
    words, stated = relation.split(), fact.stated
    if secondary is None or "not" in words:
        return None
    if primary.is_a("child", "animal"):
        if stated.holds:
            return primary, secondary, Contact.HAND
        if stated.wears and ("wear" in words or (secondary.is_a("hat", "glasses") and relation != "own")):
            return primary, secondary, Contact.HEAD
    if secondary.is_a("child", "animal") and stated.rests:
        if {"hand", "arm", "lap", "mouth"}.intersection(words):
            return secondary, primary, Contact.HAND
        if primary.is_a("hat", "glasses"):
            return secondary, primary, Contact.HEAD
    return None


def _says_where(fact: Tuple) -> bool:
    stated = statement(fact.relation, True)
    return stated.rests or any((stated.side, stated.height, stated.depth, stated.distance))
