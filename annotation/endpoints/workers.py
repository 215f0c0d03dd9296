"""Workers: their own standing, and what staff can do about one."""

from decimal import Decimal
from typing import Annotated, Any, Literal

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct
from rest_framework.request import Request

from annotation.actions import workers
from annotation.actions.payouts import adjust_pay
from annotation.actions.privacy import erase, personal_data
from annotation.admission import engagement_of
from annotation.queries.earnings import Statement, statement_of
from annotation.queries.workers import WorkerFigures, figures_of, workers_of
from workspace.access import Can
from workspace.api import Page, Paging, ProjectEndpoint, no_content, reply, show
from workspace.models.projects import Member
from workspace.schema import documented


class ConsentOut(Struct):
    version: int
    text: str


class MyStanding(Struct):
    # Why `next` would answer 403, or null.
    obstacle: str | None
    consent: ConsentOut | None
    currency: str | None
    statement: Statement


class ConsentIn(Struct):
    version: Annotated[int, Meta(ge=1, le=2**31)]
    agreed: bool


class WorkerDecision(Struct, forbid_unknown_fields=True):
    decision: Literal["pause", "resume", "set-aside", "restore"]
    # For a pause: what the worker is told.
    explanation: Annotated[str, Meta(max_length=1000)] = ""


class Adjustment(Struct, forbid_unknown_fields=True):
    amount: Decimal
    reason: Annotated[str, Meta(max_length=1000)]
    # Yours to choose. Sending the same one again changes nothing.
    reference: Annotated[str, Meta(min_length=1, max_length=64)]


class Me(ProjectEndpoint):
    needs = Can.WORK

    @documented(MyStanding)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Your earnings, and the consent text if there is one."""
        member = self.access.worker()
        if not (engagement := engagement_of(member)):
            return reply(MyStanding(None, None, None, statement_of(member)))
        text = self.project.consent_texts.filter(version=engagement.crowd.consent_version).first()
        consent = show(text, ConsentOut) if text else None
        return reply(
            MyStanding(engagement.obstacle or None, consent, engagement.crowd.currency, statement_of(member))
        )


class GiveConsent(ProjectEndpoint):
    needs = Can.WORK

    @documented(body=ConsentIn)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Agree to the consent text, or decline."""
        given = self.body(ConsentIn)
        workers.answer_consent(self.access.worker(), given.version, given.agreed)
        return no_content()


class Workers(ProjectEndpoint):
    needs = Can.MANAGE

    @documented(Page[WorkerFigures], query=Paging)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Each worker's output, quality and earnings."""
        found, after = self.query(Paging).cut(workers_of(self.project))
        return reply(Page(figures_of(found), after))


class WorkerEndpoint(ProjectEndpoint):
    def worker(self) -> Member:
        return get_object_or_404(workers_of(self.project), pk=self.kwargs["member_id"])


class DecideOnWorker(WorkerEndpoint):
    needs = Can.REVIEW

    @documented(body=WorkerDecision)
    def post(self, request: Request, slug: str, member_id: int) -> HttpResponse:
        """Pause or resume a worker, or set all their work aside or restore it."""
        given = self.body(WorkerDecision)
        workers.decide_on(self.worker(), given.decision, self.access.worker(), given.explanation)
        return no_content()


class AdjustPay(WorkerEndpoint):
    needs = Can.MANAGE

    @documented(Statement, body=Adjustment)
    def post(self, request: Request, slug: str, member_id: int) -> HttpResponse:
        """Add to a worker's earnings, or take from them. They see the reason."""
        member, given = self.worker(), self.body(Adjustment)
        adjust_pay(member, given.amount, given.reason, given.reference, self.access.worker())
        return reply(statement_of(member))


class PersonalData(WorkerEndpoint):
    needs = Can.MANAGE

    @documented(dict[str, Any])
    def get(self, request: Request, slug: str, member_id: int) -> HttpResponse:
        """All that the project holds about a worker."""
        member = self.worker()
        response = reply(personal_data(member))
        response["Content-Disposition"] = f'attachment; filename="{member.pseudonym}.json"'
        return response

    @documented()
    def delete(self, request: Request, slug: str, member_id: int) -> HttpResponse:
        """Erase a worker's personal data. Their labels remain, under their pseudonym."""
        erase(self.worker(), self.access.worker())
        return no_content()
