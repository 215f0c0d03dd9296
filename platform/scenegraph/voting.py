"""Several groundings of one sentence become one, by weighted vote."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scenegraph.boxes import mean_box
from scenegraph.graph import Origin, Relation, SceneGraph, SceneObject
from scenegraph.labels import canonical_attributes, canonical_name, canonical_predicate
from scenegraph.likeness import (
    Fact,
    affinity,
    attribute_senses,
    best_pairs,
    box_credit,
    box_overlap,
    relation_credit,
    same_name,
)
from scenegraph.merge import content, joined_keys


class Ballot(NamedTuple):
    graph: SceneGraph
    weight: float


# One object as each ballot has it, by the ballot's position.
Mentions = dict[int, SceneObject]


def consensus(ballots: Sequence[Ballot]) -> SceneGraph:
    """Keep what more than half of the weight says. The ballots' order makes no difference.

    A tie goes to the heaviest ballot, and among equals to the one with the most to say. Each object keeps
    the keys of all the boxes fused into it, so that a box which was reused stays linked.
    """
    ballots = sorted(ballots, key=lambda b: (-b.weight, -len(b.graph.relations), content(b.graph)))
    if len(ballots) == 1:
        return ballots[0].graph
    weights = [ballot.weight * (1 + 1e-6 / 2**position) for position, ballot in enumerate(ballots)]
    groups, places = _line_up([ballot.graph for ballot in ballots])
    half = sum(weights) / 2
    kept = [number for number, group in enumerate(groups) if sum(weights[voter] for voter in group) > half]
    objects = tuple(_fuse(groups[number], weights) for number in kept)
    if not any(thing.box for thing in objects):
        return ballots[0].graph
    position = {number: index for index, number in enumerate(kept)}
    claims = [
        (voter, replace(relation, subject=position[ends[0]], object=position[ends[1]]))
        for voter, (ballot, place) in enumerate(zip(ballots, places, strict=True))
        for relation in ballot.graph.relations
        if position.keys() >= set(ends := (place[relation.subject], place[relation.object]))
    ]
    relations = _elect_relations(claims, [groups[number] for number in kept], weights)
    models = sorted({model for ballot in ballots for model in ballot.graph.models})
    return SceneGraph(objects, tuple(relations), tuple(models))


def _line_up(graphs: list[SceneGraph]) -> tuple[list[Mentions], list[dict[int, int]]]:
    """Group the objects by optimal assignment, a graph at a time. Also gives each object's group."""
    groups: list[Mentions] = []
    places = []
    for voter, graph in enumerate(graphs):
        place = best_pairs(
            [
                [max(affinity(thing, other) for other in group.values()) for group in groups]
                for thing in graph.objects
            ]
        )
        for index, thing in enumerate(graph.objects):
            if index not in place:
                place[index] = len(groups)
                groups.append({})
            groups[place[index]][voter] = thing
        places.append(place)
    return groups, places


def _favourite[T](
    votes: Iterable[tuple[int, T]], weights: list[float], backing: Callable[[T, T], float]
) -> T:
    """The choice with the most weight behind it, where a vote backs similar choices in part."""
    cast = list(votes)
    return max(cast, key=lambda vote: sum(weights[voter] * backing(vote[1], other) for voter, other in cast))[
        1
    ]


def _fuse(group: Mentions, weights: list[float]) -> SceneObject:
    named = _favourite(
        group.items(),
        weights,
        lambda a, b: (
            1.0 if canonical_name(a.name) == canonical_name(b.name) else 0.9 * same_name(a.name, b.name)
        ),
    )
    counted = _favourite(group.items(), weights, lambda a, b: a.count == b.count)
    placed = _favourite(group.items(), weights, box_credit)
    # A box on some other thing is outvoted, not averaged in.
    near = {voter: thing for voter, thing in group.items() if box_overlap(placed, thing) >= 0.4}
    boxes = [thing.box for thing in near.values() if thing.box]
    attributes = _elect_attributes(group, weights)
    return replace(
        named,
        attributes=tuple(attributes),
        attribute_origins=tuple(filter(None, attributes.values())) if all(attributes.values()) else (),
        count=counted.count,
        box=mean_box(boxes, [weights[voter] ** 2 for voter in near]) if boxes else None,
        box_origin=placed.box_origin,
        absent=not boxes,
        key=joined_keys(thing.key for thing in near.values()),
    )


def _elect_attributes(group: Mentions, weights: list[float]) -> dict[str, Origin | None]:
    votes: dict[str, dict[int, tuple[str, Origin | None]]] = defaultdict(dict)
    for voter, thing in group.items():
        origins = iter(thing.attribute_origins)
        for label in thing.attributes:
            origin, parts = next(origins, None), canonical_attributes(label)
            for sense, part in zip(attribute_senses(label), parts, strict=True):
                votes[sense].setdefault(voter, (label if len(parts) == 1 else part, origin))
    half = sum(weights[voter] for voter in group) / 2
    return dict(cast[min(cast)] for cast in votes.values() if sum(weights[voter] for voter in cast) > half)


def _elect_relations(
    claims: list[tuple[int, Relation]], groups: list[Mentions], weights: list[float]
) -> list[Relation]:
    """Only those who boxed both ends vote on a relation. If most link them, some relation is kept."""
    by_ends: dict[frozenset[int], list[list[tuple[int, Relation]]]] = defaultdict(list)
    for voter, relation in claims:
        camps = by_ends[frozenset((relation.subject, relation.object))]
        for camp in camps:
            if relation_credit(_fact(camp[0][1]), _fact(relation)) == 1 and camp[-1][0] != voter:
                camp.append((voter, relation))
                break
        else:
            camps.append([(voter, relation)])

    def weight(votes: Iterable[tuple[int, Relation]]) -> float:
        return sum(weights[voter] for voter in {voter for voter, _ in votes})

    elected = []
    for ends, camps in by_ends.items():
        half = sum(weights[voter] for voter in set.intersection(*(set(groups[end]) for end in ends))) / 2
        winners = [camp for camp in camps if weight(camp) > half]
        if not winners and weight(vote for camp in camps for vote in camp) > half:
            winners = [max(camps, key=weight)]
        elected += [_favourite(camp, weights, lambda a, b: _fact(a) == _fact(b)) for camp in winners]
    return elected


def _fact(relation: Relation) -> Fact:
    return relation.subject, canonical_predicate(relation.predicate), relation.object
