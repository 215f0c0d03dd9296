"""Drawing and changing scenes. The model and the art are imported on first use."""

from contextlib import AbstractContextManager, nullcontext
from typing import Annotated, Literal

from django.http import HttpResponse
from msgspec import Meta, Struct
from rest_framework.request import Request

from scenegraph.errors import InputError
from scenes import allowance
from scenes.clipart.piece import Piece, Pieces
from scenes.queries import serving_model
from scenes.stories import MAX_SEED, Drawing
from workspace.access import Can
from workspace.api import Endpoint, ProjectEndpoint, reply
from workspace.models.projects import Project
from workspace.schema import documented

Format = Literal["svg", "png"]
MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png"}
PICTURES = {(200, media_type): bytes for media_type in MEDIA_TYPES.values()}


class StoryIn(Struct, forbid_unknown_fields=True):
    text: str
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] = 0
    extras: bool = True  # Add objects that usually go with the story.
    format: Literal["json", Format] = "json"


class PieceChange(Struct, forbid_unknown_fields=True):
    index: int
    piece: Piece


class PictureIn(Struct, forbid_unknown_fields=True):
    pieces: Pieces
    change: PieceChange | None = None
    format: Literal["json", Format] = "json"


class PictureOut(Struct):
    pieces: list[Piece]
    carriers: list[int | None]  # For each piece, the index of the one that wears or holds it.
    svg: str


def _download(pieces: list[Piece], format: Format) -> HttpResponse:
    from scenes.pictures import picture

    headers = {"Content-Disposition": f'attachment; filename="scene.{format}"'}
    return HttpResponse(picture(pieces, format), content_type=MEDIA_TYPES[format], headers=headers)


def _drawn(given: StoryIn, project: Project | None) -> HttpResponse:
    from scenes.crf.generation import draw

    drawing = draw(serving_model(project), given.text, given.seed, given.extras)
    return reply(drawing) if given.format == "json" else _download(drawing.pieces, given.format)


def _painted(given: PictureIn) -> HttpResponse:
    from scenes.clipart.render import render_svg
    from scenes.pictures import carriers, changed

    pieces = given.pieces
    if given.change:
        if not 0 <= given.change.index < len(pieces):
            raise InputError(f"There is no piece {given.change.index} to change.")
        pieces = changed(pieces, given.change.index, given.change.piece)
    if given.format == "json":
        return reply(PictureOut(pieces, carriers(pieces), render_svg(pieces)))
    return _download(pieces, given.format)


class OpenEndpoint(Endpoint):
    needs = Can.VISIT

    def metered(self) -> AbstractContextManager[None]:
        return nullcontext() if self.caller.user else allowance.VISITORS.charged()


class Scenes(OpenEndpoint):
    @documented(Drawing, body=StoryIn, also=PICTURES)
    def post(self, request: Request) -> HttpResponse:
        """Draw a clip-art scene from sentences, with the shipped model."""
        with self.metered():
            return _drawn(self.body(StoryIn), None)


class ProjectDrawing(ProjectEndpoint):
    needs = Can.READ

    @documented(Drawing, body=StoryIn, also=PICTURES)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Draw a clip-art scene from sentences, with the model that serves this project."""
        return _drawn(self.body(StoryIn), self.project)


class ScenePicture(OpenEndpoint):
    @documented(PictureOut, body=PictureIn, also=PICTURES)
    def post(self, request: Request) -> HttpResponse:
        """Paint pieces. A `change` first replaces one of them, and takes along what it wears and holds."""
        with self.metered():
            return _painted(self.body(PictureIn))
