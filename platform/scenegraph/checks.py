"""What a worker's sentence and graph must be like to be stored."""

import math
import unicodedata

from msgspec.structs import replace

from scenegraph.boxes import area, clip
from scenegraph.errors import InputError
from scenegraph.graph import Relation, SceneGraph, SceneObject

MAX_SENTENCE = 500
MAX_LABEL = 100
MAX_OBJECTS = 200
MAX_RELATIONS = 1000
MAX_ATTRIBUTES = 30
MAX_COUNT = 10_000
# A box may overshoot the image by this many pixels, as rounding makes it do, and is then clipped.
BOX_SLACK = 1.0


def clean_text(text: str) -> str:
    """The text on one line, with composed accents and no invisible characters but those that join."""
    if not text.isascii() or not text.isprintable():
        visible = (c for c in text if c.isprintable() or c.isspace() or c in "\u200c\u200d")
        text = unicodedata.normalize("NFC", "".join(visible))
    return " ".join(text.split())


def checked_sentence(text: str) -> str:
    if len(text) > MAX_SENTENCE:
        raise InputError(f"Please write one sentence, of at most {MAX_SENTENCE} characters.")
    return clean_text(text)


def checked_grounding(graph: SceneGraph, width: int, height: int) -> SceneGraph:
    """The graph with its labels as typed but trimmed, or an error that names the object at fault."""
    if not graph.objects:
        raise InputError("The graph is empty. Draw a box for each object that the sentence mentions.")
    if len(graph.objects) > MAX_OBJECTS or len(graph.relations) > MAX_RELATIONS:
        raise InputError(f"A graph can have at most {MAX_OBJECTS} objects and {MAX_RELATIONS} relations.")
    objects = tuple([_checked_object(thing, width, height) for thing in graph.objects])
    if not any(thing.box for thing in objects):
        raise InputError(
            "No object has a box. If nothing in the sentence is in the picture, report the sentence."
        )
    keys = [thing.key for thing in objects if thing.key is not None]
    if len(set(keys)) < len(keys):
        raise InputError("Two objects reuse the same box. Draw a new one for one of them.")
    relations: dict[Relation, None] = {}
    for relation in graph.relations:
        predicate = _label(relation.predicate, "A relation")
        if relation.subject == relation.object and objects[relation.subject].count == 1:
            raise InputError(
                f"The relation “{predicate}” links “{objects[relation.subject].name}” to itself."
            )
        relations[Relation(relation.subject, predicate, relation.object)] = None
    return SceneGraph(objects, tuple(relations))


def _checked_object(thing: SceneObject, width: int, height: int) -> SceneObject:
    name = _label(thing.name, "An object")
    if len(thing.attributes) > MAX_ATTRIBUTES:
        raise InputError(f"“{name}” has more than {MAX_ATTRIBUTES} attributes.")
    if thing.count is not None and not 1 <= thing.count <= MAX_COUNT:
        raise InputError(f"The count of “{name}” must be from 1 to {MAX_COUNT}.")
    attributes = dict.fromkeys(
        _label(label, f"An attribute of “{name}”") for label in thing.attributes if label.strip()
    )
    span = thing.span if thing.span and 0 <= thing.span[0] < thing.span[1] <= 2**31 else None
    checked = SceneObject(name, tuple(attributes), thing.count, span=span)
    if thing.absent:
        return replace(checked, absent=True)
    if thing.box is None:
        raise InputError(f"“{name}” has no box. Draw one, or mark it as not in the picture.")
    x, y, w, h = thing.box
    if not all(map(math.isfinite, thing.box)) or w <= 0 or h <= 0:
        raise InputError(f"The box of “{name}” has no area.")
    box = clip(thing.box, width, height)
    if max(-x, -y, x + w - width, y + h - height) > BOX_SLACK or not area(box):
        raise InputError(f"The box of “{name}” goes outside the image, which is {width} by {height} pixels.")
    return replace(checked, box=box, key=thing.key and thing.key[:MAX_LABEL])


def _label(text: str, what: str) -> str:
    if len(text) > MAX_LABEL:
        raise InputError(f"{what} has a label of more than {MAX_LABEL} characters.")
    if label := clean_text(text):
        return label
    raise InputError(f"{what} has no name.")
