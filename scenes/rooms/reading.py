"""From a scene graph to the things of a room, their stated supports and their stated constraints."""

from random import Random

from parsing.lexicon import LIGHT_NOUNS, PORTIONS, QUANTIFIERS
from scenegraph.graph import SceneGraph, SceneObject
from scenegraph.plurals import MAX_COPIES
from scenes.rooms.catalogue import CURTAINED, KINDS, identify
from scenes.rooms.finishes import finish_named, read_look
from scenes.rooms.kind import CEILING, FLOOR, WALL
from scenes.rooms.plan import Constraint, Link, Plan, Thing
from scenes.rooms.predicates import FLOOR_WORDS, PLACE_WORDS, ROOM_WORDS, link_of, room_links
from scenes.rooms.rephrasing import STACKED, rephrase
from scenes.rooms.statements import Interpreter, Statement
from scenes.rooms.things import new_thing

WALL_PAINTS = ("#e4dccd", "#cfdad3", "#d3dce4", "#e8d9cc")
# Words that ask for nothing beyond what every model already is.
_PLAIN = QUANTIFIERS | LIGHT_NOUNS | PORTIONS | ROOM_WORDS | STACKED
_PLAIN |= set(
    "stand sit lie lay rest place of and very colored coloured potted framed size sized rectangular".split()
)
_VARIED = frozenset({"book", "flower", "picture", "poster", "photo"})
_HUNG = frozenset({"hang", "hanging", "hung", "mount", "mounted", "floating", "float"})


_FURNISHINGS = {
    "bedroom": "bed, nightstand, nightstand, lamp, lamp, wardrobe, picture, window",
    "kitchen": "counter, stove, sink, fridge, microwave, pot, table, chair, chair, bowl, window",
    "bathroom": "bathtub, toilet, sink, mirror, rug",
    "dining room": "table, chair, chair, chair, chair, vase, cabinet, picture, rug",
}
_FURNISHINGS |= dict.fromkeys(
    ("living room", "lounge"), "sofa, coffee table, rug, floor lamp, bookcase, picture, plant"
)
_FURNISHINGS |= dict.fromkeys(
    ("office", "study"), "desk, office chair, monitor, keyboard, desk lamp, bookcase, bin"
)


class Reading:
    def __init__(self, graph: SceneGraph, seed: int) -> None:
        self.seed = seed
        self.plan = Plan(finish_named(Random(seed).choice(WALL_PAINTS)), finish_named("#d6bb95"))
        single, sources, self.plan.ignored = rephrase(graph)
        self.plan.unmet += [
            f"{thing.count} × {thing.name}: {MAX_COPIES} are shown"
            for thing in graph.objects
            if (thing.count or 0) > MAX_COPIES and identify(thing)[0]
        ]
        things = [self._read_object(*pair) for pair in zip(single.objects, sources, strict=True)]
        statements = []
        for relation in single.relations:
            subject, target = things[relation.subject], things[relation.object]
            first, second = single.objects[relation.subject], single.objects[relation.object]
            said = f"{first.name} {relation.predicate} {second.name}"
            link, swapped = link_of(relation.predicate)
            if subject and target and link is None:
                self.plan.ignored.append(relation.predicate)
            elif subject and target and link and subject is not target:
                ends = (target, subject) if swapped else (subject, target)
                statements.append(Statement(ends[0], link, ends[1], said))
            elif subject and _is_place(second):
                self._put_in_room(subject, f"{relation.predicate} {_described(second)}", said)
            elif target and _is_place(first) and link is Link.WITH:
                self._put_in_room(target, f"on {_described(first)}", said)
        Interpreter(self.plan).follow(statements)
        if not self.plan.things:
            self._furnish(single)

    def _furnish(self, graph: SceneGraph) -> None:
        """ "A bedroom", and nothing more, gets what bedrooms have."""
        names = next((_FURNISHINGS[o.name] for o in graph.objects if o.name in _FURNISHINGS), "")
        for kind in (KINDS[name] for name in names.split(", ") if name):
            self.plan.things.append(new_thing(kind, Random(f"{self.seed} {kind.colours}"))[0])

    def _read_object(self, stated: SceneObject, source: int) -> Thing | None:
        kind, words = identify(stated)
        if kind is None:
            self._read_place(stated)
            return None
        # Copies match each other, except for the kinds that come in many colours.
        variety = self.seed if kind.name not in _VARIED else f"{self.seed} {len(self.plan.things)}"
        random = Random(f"{variety} {kind.colours}" if kind.is_furniture else f"{variety} {source}")
        thing, others = new_thing(kind, random, stated.name, words)
        thing.source = source
        thing.attributes = tuple(
            word for word in stated.attributes if not word.startswith("trim ") and word != CURTAINED
        )
        placing = {word for word in others if word in PLACE_WORDS - ROOM_WORDS or word in _HUNG}
        if placing:
            self._put_in_room(thing, " ".join(["on", *placing]), " ".join([*sorted(placing), thing.name]))
        known = _PLAIN | placing | ({"on", "in", "at", "to", "the"} if placing else set())
        self.plan.ignored += [word for word in others if word not in known]
        self.plan.things.append(thing)
        return thing

    def _read_place(self, stated: SceneObject) -> None:
        if not _is_place(stated):
            self.plan.ignored.append(stated.name)
            return
        *modifiers, head = stated.name.split()
        look = read_look((*stated.attributes, *modifiers))
        if head in FLOOR_WORDS:
            self.plan.floor = look.paints(self.plan.floor)[0]
        elif head in ROOM_WORDS or head == "wall":
            self.plan.wall = look.paints(self.plan.wall)[0].shaded(0.25 if look.colours else 0)
        self.plan.ignored += [
            word for word in look.others if word not in PLACE_WORDS | _PLAIN | {"living", "dining", "far"}
        ]

    def _put_in_room(self, thing: Thing, phrase: str, said: str) -> None:
        words, kind = set(phrase.split()), thing.kind
        hung = bool(words & _HUNG)
        on_wall = "wall" in words and (hung or link_of(phrase.split()[0])[0] is Link.ON or "on" in words)
        if "ceiling" in words or (hung and not on_wall and kind.can_be_on(CEILING)):
            if kind.can_be_on(CEILING):
                thing.mount = CEILING
            else:
                self.plan.unmet.append(said)
        elif (on_wall or hung) and (kind.can_be_on(WALL) or (on_wall and thing.can_hang)):
            thing.mount = WALL
        elif words & FLOOR_WORDS:
            thing.mount = FLOOR
        self.plan.constraints += [Constraint(link, thing, said=said) for link in room_links(words)]


def _is_place(thing: SceneObject) -> bool:
    return thing.name.rpartition(" ")[2] in PLACE_WORDS


def _described(place: SceneObject) -> str:
    return " ".join((*place.attributes, place.name))
