from typing import Annotated

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct
from rest_framework.request import Request

from annotation.actions.vocabulary import merge_label, undo_merge
from annotation.label_index import current_index
from annotation.models.datasets import LabelKind
from annotation.queries import explorer
from workspace.access import Can
from workspace.api import Page, Paging, ProjectEndpoint, no_content, reply, show
from workspace.schema import documented


class LabelQuery(Struct):
    kind: LabelKind = LabelKind.OBJECT
    containing: str = ""
    offset: Annotated[int, Meta(ge=0, le=2**31)] = 0
    limit: Annotated[int, Meta(ge=1, le=1000)] = 100


class KindQuery(Struct):
    kind: LabelKind = LabelKind.OBJECT


class LabelUses(Struct):
    total: int
    results: list[explorer.LabelUse]
    # A large change is still being counted, so ask again soon.
    behind: bool


class AliasIn(Struct, forbid_unknown_fields=True):
    kind: LabelKind
    label: str
    target: str


class AliasOut(AliasIn):
    id: int


class Vocabulary(ProjectEndpoint):
    needs = Can.READ

    @documented(LabelUses, query=LabelQuery)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """List the labels of one kind, commonest first."""
        asked = self.query(LabelQuery)
        with current_index(self.project) as index:
            found = explorer.labels_by_use(index, asked.kind, asked.limit, asked.offset, asked.containing)
            return reply(
                LabelUses(explorer.count_labels(index, asked.kind, asked.containing), found, index.behind)
            )


class MergeProposals(ProjectEndpoint):
    needs = Can.MANAGE

    @documented(list[explorer.MergeProposal], query=KindQuery)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """List the labels that are likely to be duplicates or misspellings of commoner ones."""
        with current_index(self.project) as index:
            return reply(explorer.merge_proposals(index, self.query(KindQuery).kind))


class FilterPreview(ProjectEndpoint):
    needs = Can.READ

    @documented(explorer.FilterPreview)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """What a release would keep at each `min_count`."""
        with current_index(self.project) as index:
            return reply(explorer.filter_preview(index))


class Gains(ProjectEndpoint):
    needs = Can.READ

    @documented(list[explorer.Gain])
    def get(self, request: Request, slug: str) -> HttpResponse:
        """How many new facts each further sentence about an image has brought."""
        with current_index(self.project) as index:
            return reply(explorer.gains(index))


class Aliases(ProjectEndpoint):
    needs = {"GET": Can.READ, "POST": Can.MANAGE}

    @documented(Page[AliasOut], query=Paging)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """List the labels that are merged into others."""
        aliases, after = self.query(Paging).cut(self.project.aliases.all())
        return reply(Page([show(alias, AliasOut) for alias in aliases], after))

    @documented(AliasOut, body=AliasIn, status=201)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Merge a label into another. What workers typed does not change."""
        given = self.body(AliasIn)
        return reply(show(merge_label(self.project, given.kind, given.label, given.target), AliasOut), 201)


class OneAlias(ProjectEndpoint):
    needs = Can.MANAGE

    @documented()
    def delete(self, request: Request, slug: str, alias_id: int) -> HttpResponse:
        """Undo a merge."""
        undo_merge(get_object_or_404(self.project.aliases, pk=alias_id))
        return no_content()
