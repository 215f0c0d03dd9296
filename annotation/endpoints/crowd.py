"""Running a crowd: terms, the dashboard, studies, the ledger and bonus files."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any

import msgspec
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct
from rest_framework.request import Request

from annotation.actions import payouts
from annotation.actions.marketplaces import STUDY_FIELDS, save_study
from annotation.actions.terms import Terms, change_terms, terms_of
from annotation.models.marketplaces import Study
from annotation.queries.dashboard import Dashboard, Window, dashboard
from workspace.access import Can
from workspace.api import Page, Paging, ProjectEndpoint, reply, show
from workspace.pages import public_url
from workspace.schema import documented, struct_of

StudyIn: Any = struct_of(Study, STUDY_FIELDS, "StudyIn")
# The API token is never given back.
StudySettings: Any = struct_of(Study, [name for name in STUDY_FIELDS if name != "api_token"], "StudySettings")


class StudyOut(Struct):
    id: int
    url: str
    settings: StudySettings


class DashboardQuery(Struct):
    window: Window = "hour"


class EntryOut(Struct):
    id: int
    at: datetime
    member_id: int
    kind: str
    reference: str
    amount: Decimal
    active_seconds: float


class PayoutIn(Struct, forbid_unknown_fields=True):
    # Null for the workers who came by no marketplace.
    study: Annotated[int, Meta(ge=1, le=2**53)] | None


class PayoutOut(Struct):
    id: int
    study_id: int | None
    created_at: datetime
    paid_at: datetime | None


class OwnersEndpoint(ProjectEndpoint):
    needs = Can.MANAGE


class CrowdTerms(OwnersEndpoint):
    @documented(Terms)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The consent text, rates and budget."""
        return reply(terms_of(self.project))

    @documented(Terms, body=Terms)
    def patch(self, request: Request, slug: str) -> HttpResponse:
        """Change the terms that the body names."""
        change_terms(self.project, self.body(Terms), self.access.worker())
        return reply(terms_of(self.project))


class CrowdDashboard(OwnersEndpoint):
    @documented(Dashboard, query=DashboardQuery)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Throughput, time left, cost, hourly rates and agreement."""
        return reply(dashboard(self.project, self.query(DashboardQuery).window))


class StudyEndpoint(OwnersEndpoint):
    def described(self, study: Study) -> StudyOut:
        url = public_url(self.request, study.get_absolute_url()) + study.query
        return StudyOut(study.pk, url, show(study, StudySettings))

    def save(self, study: Study, status: int) -> HttpResponse:
        for name, value in msgspec.structs.asdict(self.body(StudyIn)).items():
            if value is not msgspec.UNSET:
                setattr(study, name, value)
        save_study(study, self.access.worker())
        return reply(self.described(study), status)


class Studies(StudyEndpoint):
    @documented(Page[StudyOut], query=Paging)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """List the marketplace links."""
        found, after = self.query(Paging).cut(self.project.studies.all())
        return reply(Page([self.described(study) for study in found], after))

    @documented(StudyOut, body=StudyIn, status=201)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Make a link for a study on Prolific or another marketplace."""
        return self.save(Study(project=self.project), 201)


class OneStudy(StudyEndpoint):
    @documented(StudyOut, body=StudyIn)
    def patch(self, request: Request, slug: str, study_id: int) -> HttpResponse:
        """Change a study, or close it to newcomers with `"open": false`."""
        return self.save(get_object_or_404(self.project.studies, pk=study_id), 200)


class Ledger(OwnersEndpoint):
    @documented(Page[EntryOut], query=Paging)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Earnings, and as negative amounts what has gone into bonus files."""
        found, after = self.query(Paging).cut(self.project.ledger.exclude(amount=0))
        return reply(Page([show(entry, EntryOut) for entry in found], after))


class Payouts(OwnersEndpoint):
    @documented(Page[PayoutOut], query=Paging)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """List the bonus files."""
        found, after = self.query(Paging).cut(self.project.payouts.all())
        return reply(Page([show(payout, PayoutOut) for payout in found], after))

    @documented(PayoutOut, body=PayoutIn, status=201)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Put all that a study's workers are owed into a new bonus file."""
        chosen = self.body(PayoutIn).study
        study = get_object_or_404(self.project.studies, pk=chosen) if chosen else None
        return reply(show(payouts.make_payout(self.project, study, self.access.worker()), PayoutOut), 201)


class BonusFile(OwnersEndpoint):
    @documented("text/csv")
    def get(self, request: Request, slug: str, payout_id: int) -> HttpResponse:
        """A bonus file's `id,amount` lines, until it is marked as paid."""
        lines = payouts.bonus_file(get_object_or_404(self.project.payouts, pk=payout_id))
        saved_as = {"Content-Disposition": f'attachment; filename="{slug}-bonus-{payout_id}.csv"'}
        return HttpResponse(lines, content_type="text/csv", headers=saved_as)


class MarkPaid(OwnersEndpoint):
    @documented(PayoutOut)
    def post(self, request: Request, slug: str, payout_id: int) -> HttpResponse:
        """Record that a bonus file has been paid."""
        payout = get_object_or_404(self.project.payouts, pk=payout_id)
        payouts.mark_paid(payout, self.access.worker())
        return reply(show(payout, PayoutOut))
