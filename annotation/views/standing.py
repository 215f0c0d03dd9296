"""What a worker sees around their tasks: the way in from a marketplace, consent, earnings and the way back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from annotation.actions import marketplaces, workers
from annotation.actions.leases import has_work_for
from annotation.admission import MESSAGES, engagement_of
from annotation.models.crowd import PAID_KINDS
from annotation.models.marketplaces import Study
from annotation.queries.earnings import statement_of
from scenegraph.errors import InputError
from workspace.access import Access, Can
from workspace.attempts import has_failed, record_failure, refuse_link, too_many_attempts
from workspace.models.projects import Project
from workspace.pages import FORM, caller_of, notice, page, public_url
from workspace.views.accounts import log_in_as

MOST_FAILURES = 50


@page(Can.VISIT, ("GET",))
def enter_study(request: HttpRequest, code: str) -> HttpResponse:
    """No click is asked for, because a signed link lasts only moments."""
    study = Study.objects.filter(code=code, project__in=Project.objects.all()).first()
    if study is None:
        return refuse_link(request)
    user = caller_of(request).user
    if user and not user.is_guest:
        text = "This link makes a new worker. To try it, open it in a private window."
        return notice(request, f"You are logged in as {user.username}", text)
    # Each attempt may cost a call to Prolific with the owner's token.
    if has_failed(request, "study", MOST_FAILURES):
        return too_many_attempts(request)
    try:
        member = marketplaces.arrive(study, request.GET.dict(), public_url(request, request.path), user)
    except InputError:
        record_failure(request, "study")
        raise
    if member.user != user:
        log_in_as(request, member.user)
    engagement = engagement_of(member)
    return redirect("standing" if engagement and engagement.obstacle else "work", study.project.slug)


@page(Can.WORK, FORM)
def standing(request: HttpRequest, access: Access) -> HttpResponse:
    slug = access.project.slug
    engagement = engagement_of(access.member) if access.member else None
    if engagement is None:
        return redirect("work", slug)
    member, crowd, _ = engagement
    if request.method == "POST":
        action, version = request.POST.get("action"), request.POST.get("version", "")
        if action == "finish":
            marketplaces.finish_early(member)
        elif action in ("agree", "decline") and version.isdecimal():
            workers.answer_consent(member, int(version[:9]), action == "agree")
        else:
            raise InputError("Choose one of the page's buttons.")
        return redirect("work" if action == "agree" else "standing", slug)
    context = {
        "engagement": engagement,
        "message": MESSAGES.get(engagement.obstacle),
        "consent": access.project.consent_texts.filter(version=crowd.consent_version).first(),
        "way_back": marketplaces.way_back(engagement),
        "nothing_left": engagement.tasks_left and not engagement.obstacle and not has_work_for(member),
        "rates": [(title, crowd.rate(kind)) for kind, title in PAID_KINDS.items() if crowd.rate(kind)],
        "statement": statement_of(member),
        "notes": member.decisions.filter(action__in=["rejected", "adjusted pay"]).order_by("-pk")[:20],
    }
    return render(request, "crowd/standing.html", context)
