"""What things stand on when the text does not say, as counted in Visual Genome.

`python -m scenes.rooms.supports FILE...` counts again, from `images.jsonl` files and GQA scene graphs.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from random import Random

from scenegraph.labels import canonical_name, canonical_predicate
from scenes.rooms.catalogue import KINDS, STANDING, find_kind
from scenes.rooms.kind import CEILING, FLOOR, WALL, Kind
from scenes.rooms.plan import Link, Plan, Thing
from scenes.rooms.predicates import FLOOR_WORDS, link_of
from scenes.rooms.things import new_thing

COUNTS = Path(__file__).with_name("supports.json")
HOME_PRIOR = 3  # A kind's own `home` counts as this many sightings.
WORTH_USING = 0.1  # A host already in the room is used if it scores this share of the best one.
_SIDE_BY_SIDE = (Link.NEAR, Link.LEFT, Link.FRONT, Link.AROUND, Link.AT)


@cache
def _counts() -> dict[str, dict[str, int]]:
    counts: dict[str, dict[str, int]] = json.loads(COUNTS.read_text())
    return counts


def sightings(kind: Kind) -> Counter[str]:
    return Counter(_counts().get(kind.name, {})) + Counter({kind.home: HOME_PRIOR})


def infer_supports(plan: Plan, seed: int) -> None:
    """Give every thing a mount or a host, adding hosts to the plan where it has none that suits."""
    for thing in plan.things:
        if not thing.settled and thing.kind.is_furniture:
            thing.mount = FLOOR
    while waiting := [thing for thing in plan.things if not thing.settled]:
        if not any(_join_neighbour(plan, thing) for thing in waiting):
            # The choosiest go first, so that a cup can use the desk that a keyboard brings.
            _follow_habit(plan, min(waiting, key=lambda thing: thing.kind.home == "table"), seed)


def _join_neighbour(plan: Plan, thing: Thing) -> bool:
    """A cup next to a laptop shares its desk, and a lamp next to a sofa shares its floor."""
    kind = thing.kind
    for constraint in plan.constraints:
        if constraint.target is None:
            continue
        ends = constraint.subject, constraint.target
        if constraint.link not in _SIDE_BY_SIDE or thing not in ends:
            continue
        other = ends[ends[0] is thing]
        can_stand = STANDING in kind.forms or (kind.home not in (WALL, CEILING) and thing.size[1] < 0.8)
        if other.host and can_stand and thing not in other.hosts():
            _settle(thing, other.host)
            thing.place = other.place
        elif other.mount == FLOOR and kind.home not in (WALL, CEILING) and not _needs_furniture(kind):
            thing.mount = FLOOR
        elif other.mount == WALL and kind.role == "screen" and kind.can_be_on(WALL):
            thing.mount = WALL
        elif other.mount == WALL and kind.home != WALL and kind.can_be_on(FLOOR):
            thing.mount = FLOOR
        if thing.settled:
            return True
    return False


def _needs_furniture(kind: Kind) -> bool:
    return kind.role == "screen" or kind.home in ("counter", "vase")


def _follow_habit(plan: Plan, thing: Thing, seed: int) -> None:
    kind, seen = thing.kind, sightings(thing.kind)
    usual, most = seen.most_common(1)[0]
    if kind.home in (FLOOR, WALL, CEILING):
        thing.mount = usual if usual in (FLOOR, WALL) and kind.can_be_on(usual) else kind.home
        return
    has_floor_form = FLOOR in kind.forms and kind.home == "table"
    if has_floor_form and any(c.subject is thing and c.target is None for c in plan.constraints):
        thing.mount = FLOOR  # "A plant in the corner."
        return
    scores = {
        host: _suitability(host.kind, seen) / (1 + 0.3 * len(plan.guests(host)))
        for host in plan.things
        if _has_space(plan, host, thing)
        and _suitability(host.kind, seen) >= WORTH_USING * most
        and not (has_floor_form and (host.kind.central or host.kind.role not in ("table", "cabinet")))
    }
    if scores:
        _settle(thing, max(scores, key=lambda host: scores[host]))
    elif has_floor_form and any(other.kind.is_furniture for other in plan.things):
        thing.mount = FLOOR
    else:
        host_kind = next(KINDS[name] for name, _ in seen.most_common() if name in KINDS)
        host, _ = new_thing(host_kind, Random(f"{seed} {host_kind.colours}"))
        host.mount = FLOOR if host_kind.is_furniture else None
        plan.things.append(host)
        _settle(thing, host)


def _suitability(host: Kind, seen: Counter[str]) -> float:
    """Visual Genome says "table" for most things with a top, so sightings carry over within a role."""
    roles = {"cabinet": ("cabinet", "table"), "seat": ("bed",)}.get(host.role, (host.role,))
    alike = sum(count for name, count in seen.items() if name in KINDS and KINDS[name].role in roles)
    return seen[host.name] + (alike / 2 if host.is_furniture and host.role != "fixture" else 0)


def _has_space(plan: Plan, host: Thing, thing: Thing) -> bool:
    if host is thing or thing in host.hosts() or host.place == "under":
        return False
    area = sum(surface.width * surface.depth for surface in host.surfaces("on"))
    used = sum(guest.size[0] * guest.size[2] for guest in (thing, *plan.guests(host)))
    return bool(used < area * (1 if host.kind.role == "container" else 0.6))


def _settle(thing: Thing, host: Thing) -> None:
    thing.host, thing.place = host, "inside" if host.kind.role == "container" else "on"
    thing.cues.add(STANDING)


def count_supports(facts: Iterable[tuple[str, str, str]]) -> dict[str, dict[str, int]]:
    """How often each kind that is not furniture is seen on the floor, on a wall, or on each kind of furniture."""
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for subject, predicate, target in facts:
        (guest, _), (host, _) = find_kind(canonical_name(subject)), find_kind(canonical_name(target))
        link, _ = link_of(canonical_predicate(predicate))
        if guest is None or guest.is_furniture or link not in (Link.ON, Link.TOP):
            continue
        if host and host.is_furniture and host.model().surfaces:
            counts[guest.name][host.name] += 1
        elif target in FLOOR_WORDS or target == WALL:
            counts[guest.name][WALL if target == WALL else FLOOR] += 1
    return {name: dict(counts[name].most_common()) for name in sorted(counts)}


def _facts(path: Path) -> Iterator[tuple[str, str, str]]:
    with path.open(encoding="utf-8") as file:
        if path.suffix == ".jsonl":
            for image in map(json.loads, file):
                names = [thing["name"] for thing in image["objects"]]
                yield from (
                    (names[r["subject"]], r["predicate"], names[r["object"]]) for r in image["relations"]
                )
        else:
            for objects in (image["objects"] for image in json.load(file).values()):
                for thing in objects.values():
                    yield from (
                        (thing["name"], r["name"], objects[r["object"]]["name"]) for r in thing["relations"]
                    )


if __name__ == "__main__":
    counted = count_supports(fact for name in sys.argv[1:] for fact in _facts(Path(name)))
    lines = (f"  {json.dumps(name)}: {json.dumps(hosts)}" for name, hosts in counted.items())
    COUNTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
