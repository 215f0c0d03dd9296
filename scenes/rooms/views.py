"""The page and the REST endpoint. Nothing else in this package needs Django."""

from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from msgspec import Meta, Struct
from rest_framework.request import Request

from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph
from scenes.endpoints.drawing import OpenEndpoint
from scenes.rooms.catalogue import KINDS
from scenes.rooms.room import RoomRecord, build_room, room_from_text
from workspace.access import Can
from workspace.api import reply
from workspace.pages import Tab, page
from workspace.schema import documented

GLB = "model/gltf-binary"
EXAMPLES = {
    "Study": "There is a wooden desk under a window. A laptop, a cup and a red and green lamp are on the desk. "
    "An office chair is in front of the desk. A bookcase is to the left of the desk. "
    "A tall plant is to the right of the desk.",
    "Bedroom": "A blue bed stands between two nightstands. There is a lamp on each nightstand. "
    "A cat is on the bed. A painting hangs above the bed. There is a white wardrobe against the left wall.",
    "Dining room": "Six white chairs are around a long table. The table stands on a green rug. "
    "Six plates and a vase with flowers are on the table. Two pictures are on the wall.",
    "Living room": "A gray sofa with two yellow cushions is under a large painting. A glass coffee table is in "
    "front of the sofa. A teapot and two cups are on the coffee table. A floor lamp is next to the sofa.",
}


@page(Can.VISIT, tab=Tab("Rooms", 30))
def rooms(request: HttpRequest) -> HttpResponse:
    context = {
        "text": request.GET.get("text") or EXAMPLES["Study"],
        "seed": request.GET.get("seed", "0"),
        "examples": EXAMPLES,
        "kinds": sorted(KINDS),
    }
    return render(request, "rooms/rooms.html", context)


class RoomIn(Struct, forbid_unknown_fields=True):
    text: str | None = None
    graph: SceneGraph | None = None
    seed: Annotated[int, Meta(ge=0, le=2**53)] = 0
    format: Literal["json", "glb"] = "json"


def _built(given: RoomIn) -> HttpResponse:
    if given.text is not None and given.graph is None:
        room = room_from_text(given.text, given.seed)
    elif given.graph is not None and given.text is None:
        room = build_room(given.graph, given.seed)
    else:
        raise InputError("Send either a text or a graph.")
    if given.format == "json":
        return reply(room.record())
    headers = {"Content-Disposition": 'attachment; filename="room.glb"'}
    return HttpResponse(room.to_glb(), content_type=GLB, headers=headers)


class Rooms(OpenEndpoint):
    @documented(RoomRecord, body=RoomIn, also={(200, GLB): bytes})
    def post(self, request: Request) -> HttpResponse:
        """Build a 3D room from a description or from a scene graph. The glTF holds the JSON in its scene's extras."""
        with self.metered():
            return _built(self.body(RoomIn))
