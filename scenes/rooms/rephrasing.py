"""Rewrites of a graph that leave one object for each thing in the room."""

from msgspec.structs import replace

from scenegraph.errors import InputError
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.plurals import expand
from scenes.rooms.catalogue import CURTAINED, identify
from scenes.rooms.plan import Link
from scenes.rooms.predicates import PLACE_WORDS, link_of

MAX_OBJECTS = 150
MAX_RELATIONS = 400
MAX_LABEL = 300
STACKED = frozenset({"stack", "stacked", "pile", "piled"})

_REGIONS = frozenset(
    "top bottom surface edge end corner middle center centre side left right front back foot".split()
)
_GROUPS = frozenset("stack pile row pair set bunch bouquet couple group".split())
# Pieces that the models already have, and the kinds that have them.
_PIECES = {
    "drawer": "desk nightstand dresser cabinet counter table",
    "door": "cabinet wardrobe fridge stove microwave",
    "shelf": "bookcase cabinet wardrobe fridge",
    "leg": "desk table chair sofa stool bench bed",
    "shade": "lamp",
    "lampshade": "lamp",
    "base": "lamp",
    "frame": "picture photo poster mirror bed window",
    "headboard": "bed",
    "handle": "cup door teapot pan",
    "screen": "laptop television monitor",
    "pot": "plant cactus tree",
    "leaf": "plant tree flower",
    "curtain": "window",
    "drape": "window",
}
_FILLINGS = {("book", "bookcase"): 20, ("book", "shelf"): 8, ("flower", "vase"): 4, ("apple", "bowl"): 4}
_PICTURES = ("picture", "photo", "poster")


def rephrase(graph: SceneGraph) -> tuple[SceneGraph, list[int], list[str]]:
    """The graph of single things, each one's object in the original, and the words that were left out."""
    _check_size(graph)
    objects, relations = dict(enumerate(graph.objects)), list(graph.relations)
    left_out: list[str] = []
    for position in range(len(relations)):
        relation = relations[position]
        ends = relation.subject, relation.object
        if len(set(ends) & objects.keys()) < 2:
            continue
        if _head(objects[ends[0]]) in _PICTURES and relation.predicate in ("of", "show", "depict"):
            left_out.append(objects.pop(ends[1]).name)
        elif _head(objects[ends[1]]) in _PICTURES and relation.predicate == "in":
            left_out.append(objects.pop(ends[0]).name)
        elif merged := _part_and_whole(objects, relation):
            relations = _merge(objects, relations, *merged)
    kept = {old: new for new, old in enumerate(objects)}
    relations = [r for r in relations if r.predicate and r.subject in kept and r.object in kept]
    for relation in relations:
        _share_out(objects, relation)
        _count_contents(objects, relation)
    marked = [replace(_counted(thing), key=str(index)) for index, thing in objects.items()]
    renumbered = [replace(r, subject=kept[r.subject], object=kept[r.object]) for r in relations]
    single = expand(SceneGraph(tuple(marked), tuple(renumbered)))
    _check_size(single)
    sources: list[int] = []
    for thing in single.objects:  # Copies follow their original, which alone keeps its key.
        sources.append(int(thing.key) if thing.key else sources[-1])
    return single, sources, left_out


def _check_size(graph: SceneGraph) -> None:
    for count, most, what in (
        (len(graph.objects), MAX_OBJECTS, "objects"),
        (len(graph.relations), MAX_RELATIONS, "relations"),
    ):
        if count > most:
            raise InputError(f"That makes {count:,} {what}, and a room can have {most} at most.")
    if any(len(label) > MAX_LABEL for label in _labels(graph)):
        raise InputError(f"A label in the graph is longer than {MAX_LABEL} characters, with its attributes.")


def _labels(graph: SceneGraph) -> list[str]:
    names = [" ".join((thing.name, *thing.attributes)) for thing in graph.objects]
    return names + [relation.predicate for relation in graph.relations]


def _head(thing: SceneObject) -> str:
    kind, _ = identify(thing)
    return (kind.name if kind else thing.name).rpartition(" ")[2]


def _part_and_whole(objects: dict[int, SceneObject], relation: Relation) -> tuple[int, int] | None:
    """Finds "the corner of the desk", "a stack of books", "a lamp with a shade" and "a desk of oak"."""
    first, second = objects[relation.subject], objects[relation.object]
    if relation.predicate == "of" and first.name in _REGIONS | _GROUPS:
        return relation.subject, relation.object
    if relation.predicate in ("make of", "make from", "make out of"):
        return relation.object, relation.subject
    if link_of(relation.predicate)[0] in (Link.WITH, Link.IN, Link.ON):
        for part, whole in ((relation.object, relation.subject), (relation.subject, relation.object)):
            if _head(objects[whole]) in _PIECES.get(objects[part].name, "").split():
                return part, whole
    if relation.predicate in ("have", "with") and second.name in _REGIONS - PLACE_WORDS:
        return relation.object, relation.subject
    return None


def _merge(
    objects: dict[int, SceneObject], relations: list[Relation], part: int, whole: int
) -> list[Relation]:
    """Fold an object into another, which takes over its words and relations."""
    piece, owner = objects.pop(part), objects[whole]
    words = piece.attributes
    if piece.name in ("curtain", "drape"):
        words = (CURTAINED, *(f"trim {word}" for word in words))
    elif piece.name in ("pot", "base", "leg", "frame", "headboard", "handle"):
        words = tuple(f"trim {word}" for word in words)
    elif piece.name in STACKED or piece.name not in _PIECES.keys() | _REGIONS | _GROUPS:
        words = (*words, piece.name)
    objects[whole] = replace(owner, attributes=(*owner.attributes, *words))

    def redirected(relation: Relation) -> Relation:
        if {relation.subject, relation.object} == {part, whole}:
            return replace(relation, predicate="")
        if relation.object == part:
            region = f" {piece.name} of" if piece.name in _REGIONS else ""
            return replace(relation, predicate=relation.predicate + region, object=whole)
        return replace(relation, subject=whole) if relation.subject == part else relation

    return [redirected(relation) for relation in relations]


def _share_out(objects: dict[int, SceneObject], relation: Relation) -> None:
    """One lamp cannot be on two nightstands, so "two nightstands with a lamp" has one on each."""
    link, _ = link_of(relation.predicate)
    guest, host = relation.subject, relation.object
    if link is Link.WITH:
        guest, host = host, guest
    (kind, _), (host_kind, _) = identify(objects[guest]), identify(objects[host])
    if not kind or not host_kind or objects[guest].count != 1:
        return
    if link in (Link.ON, Link.TOP, Link.IN, Link.WITH) and not kind.is_furniture and kind.role != "rug":
        if host_kind.is_furniture or host_kind.role == "container" or host_kind.name == "plate":
            objects[guest] = replace(objects[guest], count=objects[host].count)
    elif {"each", "either", "both"} & set(relation.predicate.split()):
        objects[guest] = replace(objects[guest], count=2)


def _count_contents(objects: dict[int, SceneObject], relation: Relation) -> None:
    """Two is too few for "a shelf of books" or "a vase of flowers"."""
    if relation.predicate in ("stack on", "pile on", "stack on top of"):
        stacked = objects[relation.subject]
        if stacked.count != 1:
            objects[relation.subject] = replace(stacked, attributes=(*stacked.attributes, "stacked"))
    for guest, host in ((relation.subject, relation.object), (relation.object, relation.subject)):
        count = _FILLINGS.get((_head(objects[guest]), _head(objects[host])))
        if count and objects[guest].count is None and not STACKED & set(objects[guest].attributes):
            objects[guest] = replace(objects[guest], count=count)


def _counted(thing: SceneObject) -> SceneObject:
    kind, _ = identify(thing)
    if kind and thing.name == "glasses":
        thing = replace(thing, name="glass")
    if kind is None or kind.name == "curtain":  # A pair of curtains is one model.
        return replace(thing, count=1)
    if STACKED & {*thing.attributes, *thing.name.split()} and thing.count in (None, 1):
        return replace(thing, count=4)
    return thing
