from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from annotation.admission import engagement_of
from annotation.queries.suggestions import LATEST_ANSWERS, suggestion_report
from workspace.access import Access, Can
from workspace.actions.accounts import resume_path
from workspace.pages import Tab, page, public_url


@page(Can.WORK, tab=Tab("Work", 10))
def work(request: HttpRequest, access: Access) -> HttpResponse:
    user, member = access.caller.user, access.member
    assert user  # Only those who are logged in can work.
    if member and (engagement := engagement_of(member)) and engagement.obstacle:
        return redirect("standing", access.project.slug)
    context = {
        # Row numbers alone would repeat between two installations at one address.
        "worker": f"{access.project.created_at.timestamp():.0f}-{access.project.pk}-{user.pk}",
        "newcomer": member is None or not member.assignments.exists(),
        "personal_link": public_url(request, resume_path(user)) if user.is_guest else "",
    }
    return render(request, "work/work.html", context)


@page(Can.READ)
def suggestions(request: HttpRequest, access: Access) -> HttpResponse:
    context = {"report": suggestion_report(access.project), "latest": LATEST_ANSWERS}
    return render(request, "work/suggestions.html", context)
