from typing import Annotated, Literal

from django.http import HttpResponse
from msgspec import Meta, Struct
from rest_framework.request import Request

import parsing
from parsing.protocol import Parser
from parsing.serving import parser_for
from scenegraph import plurals
from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph
from scenegraph.labels import canonical
from scenegraph.triples import to_triples
from workspace.access import Can
from workspace.api import Endpoint, ProjectEndpoint, reply
from workspace.schema import documented

MAX_TEXTS = 10_000
MAX_CHARACTERS = 1_000_000


class ParseIn(Struct, forbid_unknown_fields=True):
    texts: Annotated[list[str], Meta(max_length=MAX_TEXTS)]
    parser: Literal["neural", "classifier", "rule"] = "neural"
    expand: bool = False


class Parsed(Struct):
    graph: SceneGraph
    triples: str


class ParseOut(Struct):
    parser: str
    results: list[Parsed]


def _answer(given: ParseIn, parser: Parser, label: str) -> HttpResponse:
    if sum(map(len, given.texts)) > MAX_CHARACTERS:
        raise InputError(
            f"One request may hold {MAX_CHARACTERS:,} characters of text. Send the rest in another."
        )
    graphs = parser.parse(given.texts)
    if given.expand:
        graphs = [plurals.expand(graph) for graph in graphs]
    return reply(ParseOut(label, [Parsed(canonical(g), to_triples(g, ids=given.expand)) for g in graphs]))


class Parse(Endpoint):
    needs = Can.SIGN_IN

    @documented(ParseOut, body=ParseIn)
    def post(self, request: Request) -> HttpResponse:
        """Parse up to 10,000 texts, each of up to 10,000 characters, with a shipped parser."""
        given = self.body(ParseIn)
        return _answer(given, parsing.load(given.parser), given.parser)


class ProjectParse(ProjectEndpoint):
    needs = Can.READ

    @documented(ParseOut, body=ParseIn)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Parse texts with the parser that serves this project."""
        given = self.body(ParseIn)
        return _answer(given, *parser_for(self.project, given.parser))
