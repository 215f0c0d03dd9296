"""Geometric checks of a room's JSON. They share no code with the layout, and trust only names and boxes.

The exception is `facing`, which a box cannot show.
"""

from itertools import combinations
from math import hypot

TOUCH = 0.01
NEXT_TO = 0.5
# What stands on these is inside their box, because a back or a board rises above it.
HOLLOW = {
    "bed",
    "sofa",
    "armchair",
    "chair",
    "shelf",
    "bookcase",
    "bookshelf",
    "cabinet",
    "bowl",
    "basket",
    "box",
    "vase",
    "plate",
}
ROOMY_BENEATH = {"desk", "table", "coffee table", "bench", "bed"}
DIRECTIONS = {"right": (0, 1), "left": (0, -1), "front": (2, 1), "back": (2, -1)}


def gap(a, b, axis):
    return max(a["min"][axis] - b["max"][axis], b["min"][axis] - a["max"][axis])


def distance(a, b):
    return hypot(max(gap(a, b, 0), 0), max(gap(a, b, 2), 0))


def centre(a, axis):
    return (a["min"][axis] + a["max"][axis]) / 2


def centred_over(a, b):
    return all(b["min"][axis] <= centre(a, axis) <= b["max"][axis] for axis in (0, 2))


def within(a, b):
    return all(b["min"][i] - TOUCH <= a["min"][i] and a["max"][i] <= b["max"][i] + TOUCH for i in (0, 2))


def is_inside(a, b):
    return b["name"] in HOLLOW and within(a, b) and b["min"][1] < a["min"][1] < b["max"][1]


def is_on(a, b):
    return is_inside(a, b) or (abs(a["min"][1] - b["max"][1]) <= TOUCH and centred_over(a, b))


def is_under(a, b):
    return b["name"] in ROOMY_BENEATH and centred_over(a, b) and a["max"][1] < b["max"][1] - 0.03


def walls_touched(a, room, reach):
    return sum(min(a["min"][i] - room["min"][i], room["max"][i] - a["max"][i]) <= reach for i in (0, 2))


def lies_towards(a, b, direction):
    """All of `a` is on that side of `b`, and it is roughly in line."""
    axis, sign = DIRECTIONS[direction]
    is_beyond = (centre(a, axis) - centre(b, axis)) * sign > 0 and gap(a, b, axis) >= -TOUCH / 10
    return is_beyond and gap(a, b, 2 - axis) <= NEXT_TO


def holds(relation, a, b):
    match relation:
        case "on":
            return is_on(a, b)
        case "in":
            return is_inside(a, b)
        case "under":
            return is_under(a, b)
        case "above":
            return a["min"][1] >= b["max"][1] - TOUCH and distance(a, b) <= 0.15
        case "next to" | "around":
            return (
                distance(a, b) <= NEXT_TO and gap(a, b, 1) < 0 and max(gap(a, b, 0), gap(a, b, 2)) >= -TOUCH
            )
        case "facing":
            return lies_towards(b, a, a["facing"])
    sides = {"left of": "left", "right of": "right", "in front of": "front", "behind": "back"}
    return lies_towards(a, b, sides[relation])


def is_true(fact, room):
    """There are as many subjects as stated, and the relation holds for every one."""
    subjects, targets = (
        [o for o in room["objects"] if o["name"] == name] for name in (fact.subject, fact.target)
    )
    targets = [target for target in targets if target["source"] is not None]
    subjects = [subject for subject in subjects if subject["source"] is not None]
    if len(subjects) != fact.count:
        return False
    if fact.target == "wall":
        return all(walls_touched(a, room["room"], TOUCH) and a["min"][1] > 0.3 for a in subjects)
    if fact.target == "corner":
        return all(walls_touched(a, room["room"], 0.3) == 2 for a in subjects)
    if len(targets) != 1 or not all(holds(fact.relation, a, targets[0]) for a in subjects):
        return False
    sides = {side for a in subjects for side in DIRECTIONS if lies_towards(a, targets[0], side)}
    return fact.relation != "around" or len(sides) >= min(len(subjects), 3)


def faults(room):
    """Every object that floats, overlaps another or leaves the room, in words."""
    objects, shell, found = room["objects"], room["room"], []
    for a in objects:
        if not all(shell["min"][i] <= a["min"][i] and a["max"][i] <= shell["max"][i] for i in range(3)):
            found.append(f"{a['name']} is outside")
        is_hung = walls_touched(a, shell, TOUCH) or a["max"][1] >= shell["max"][1] - TOUCH
        if a["min"][1] > TOUCH and not is_hung and not any(is_on(a, b) for b in objects if b is not a):
            found.append(f"{a['name']} floats")
    for a, b in combinations(objects, 2):
        is_nested = any(is_inside(x, y) or is_under(x, y) for x, y in ((a, b), (b, a)))
        if max(gap(a, b, axis) for axis in range(3)) < -0.001 and not is_nested:
            found.append(f"{a['name']} overlaps {b['name']}")
    return found
