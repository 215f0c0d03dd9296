"""Help for workers, and how good it is."""

from django.http import HttpResponse
from msgspec import Struct
from rest_framework.request import Request

from annotation.actions.parses import parse_texts
from annotation.endpoints.work import AssignmentEndpoint, CheckIn
from annotation.models.images import Image, Sentence
from annotation.models.tasks import Kind
from annotation.novelty import names_a_new_thing, repeated_facts
from annotation.queries.gold import conceal_gold
from annotation.queries.suggestions import Completions, SuggestionReport, common_labels, suggestion_report
from annotation.queries.tasks import image_of, sentences_of
from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph
from workspace.access import Can
from workspace.api import ProjectEndpoint, reply
from workspace.schema import documented


class Hint(Struct):
    # The sentence's facts, if the image has every one of them already. Otherwise empty.
    known: list[str]


class SentenceHint(AssignmentEndpoint):
    @documented(Hint, body=CheckIn)
    def post(self, request: Request, assignment_id: int) -> HttpResponse:
        """Say whether a sentence adds no fact to its image. This is advice: a submit doesn't depend on it."""
        text, image = self.body(CheckIn).text, image_of(self.assignment)
        if self.assignment.kind != Kind.DESCRIBE or image is None:
            raise InputError("Only a describe task has a sentence to check.")
        sentences = sentences_of(image.pk)
        names = {thing.name for graph in _graphs(image, sentences) for thing in graph.objects}
        if names_a_new_thing(text, [*names, *(s.text for s in sentences)]):
            return reply(Hint([]))
        conceal_gold([image], sentences)
        new, *parses = parse_texts(self.project, [text, *(s.text for s in sentences if not s.parse)])
        return reply(Hint(repeated_facts(new, [*parses, *_graphs(image, sentences)])))


def _graphs(image: Image, sentences: list[Sentence]) -> list[SceneGraph]:
    stored = [image.graph, *(s.graph for s in sentences), *(s.parse for s in sentences)]
    return [graph for graph in stored if graph]


class CommonLabels(ProjectEndpoint):
    needs = Can.WORK

    @documented(Completions)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The labels that the project has used most of late, for completion."""
        return reply(common_labels(self.project))


class Suggestions(ProjectEndpoint):
    needs = Can.READ

    @documented(SuggestionReport)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The parser's accuracy on tasks that had no suggestion, and what workers did with those that had."""
        return reply(suggestion_report(self.project))
