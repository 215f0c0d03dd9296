from django.http import HttpResponse
from rest_framework.request import Request

from retrieval.indexing import start_indexing
from retrieval.search import SearchAnswer, SearchOptions, search
from workspace.access import Can
from workspace.api import ProjectEndpoint, reply
from workspace.endpoints.jobs import JobOut, job_started
from workspace.schema import documented


class Search(ProjectEndpoint):
    needs = Can.SEARCH

    @documented(SearchAnswer, query=SearchOptions)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Find images by a sentence, a graph or another image. Exact matches come first."""
        return reply(search(self.project, self.query(SearchOptions)))


class PhotoIndexing(ProjectEndpoint):
    needs = Can.MANAGE

    @documented(JobOut, status=202)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Detect regions in the photos that have none yet, so that they can be found without annotation."""
        return job_started(start_indexing(self.project, self.caller.user))
