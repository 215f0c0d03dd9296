import json

from scenegraph.triples import from_triples
from scenes.rooms.room import build_room


def graph_of(facts):
    """Facts are written "cup, on, desk; cup, is, red; rug"."""
    return from_triples(" , ".join(f"( {fact.replace(',', ' ,').strip()} )" for fact in facts.split(";")))


def room_of(facts, seed=0):
    return json.loads(build_room(graph_of(facts), seed).to_json())


def all_named(room, name):
    return [thing for thing in room["objects"] if thing["name"] == name]


def the(room, name):
    (thing,) = all_named(room, name)
    return thing


def support_of(room, thing):
    return (
        thing["support"] if isinstance(thing["support"], str) else room["objects"][thing["support"]]["name"]
    )


def size_of(thing):
    return [high - low for low, high in zip(thing["min"], thing["max"], strict=True)]
