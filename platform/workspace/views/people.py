"""A project's members and invites, and the page on which an invite is accepted."""

from urllib.parse import urlsplit

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from scenegraph.errors import InputError
from workspace.access import Access, Can
from workspace.actions import members
from workspace.attempts import refuse_link
from workspace.forms import AccountForm
from workspace.models.projects import Invite, Role
from workspace.pages import FORM, POST, Tab, caller_of, notice, page, public_url
from workspace.views.accounts import log_in_as

ROLES = {
    Role.WORKER: "Worker: does tasks, with no account",
    Role.VIEWER: "Viewer: searches",
    Role.RESEARCHER: "Researcher: reads and downloads",
    Role.REVIEWER: "Reviewer: also checks work",
    Role.OWNER: "Owner: does everything",
}


class InviteForm(forms.Form):
    role = forms.ChoiceField(choices=list(ROLES.items()))
    days = forms.IntegerField(label="Expires after (days)", required=False, min_value=1, max_value=3650)
    max_uses = forms.IntegerField(label="Most people", required=False, min_value=1, max_value=10**6)


@page(Can.MANAGE, FORM, tab=Tab("People", 80))
def people(request: HttpRequest, access: Access) -> HttpResponse:
    project = access.project
    form = InviteForm(request.POST or None)
    if form.is_valid():
        members.create_invite(project, **form.cleaned_data)
        return redirect("people", project.slug)
    invites = project.invites.filter(revoked=False).order_by("-created_at")
    everyone = project.members.select_related("user").order_by("removed", "user__is_guest", "joined_at")
    context = {
        "form": form,
        "invites": [(invite, public_url(request, invite.get_absolute_url())) for invite in invites],
        "members": Paginator(everyone, 100).get_page(request.GET.get("page")),
        "roles": Role.choices,
        "local_only": urlsplit(public_url(request)).hostname in ("127.0.0.1", "localhost", "::1"),
    }
    return render(request, "workspace/people.html", context)


@page(Can.MANAGE, POST)
def revoke_invite(request: HttpRequest, access: Access, invite_id: int) -> HttpResponse:
    members.revoke_invite(get_object_or_404(access.project.invites, pk=invite_id))
    return redirect("people", access.project.slug)


@page(Can.MANAGE, POST)
def change_member(request: HttpRequest, access: Access, member_id: int) -> HttpResponse:
    member = get_object_or_404(access.project.members, pk=member_id)
    role = None if "remove" in request.POST else request.POST.get("role", "")
    if role is not None and role not in Role.values:
        raise InputError("Choose a role.")
    members.change_member(member, role)
    return redirect("home") if member == access.member else redirect("people", access.project.slug)


@page(Can.VISIT, FORM)
def join(request: HttpRequest, code: str) -> HttpResponse:
    """Joining takes a click, so that a chat program's preview of the link doesn't use it up."""
    invite = Invite.objects.select_related("project").filter(code=code).first()
    if invite is None:
        return refuse_link(request)
    user = caller_of(request).user
    if user and user.memberships.filter(project=invite.project, role=invite.role, removed=False).exists():
        return redirect(invite.project)
    if invite.obstacle:
        return notice(
            request, f"This invite {invite.obstacle}", "Ask the person who sent it for a new one.", status=410
        )
    form = None
    if invite.role != Role.WORKER and (user is None or user.is_guest):
        form = AccountForm(request.POST or None)
    if request.method == "POST" and (form is None or form.is_valid()):
        member = members.accept_invite(invite, form.save(commit=False) if form else user)
        if member.user != user:
            log_in_as(request, member.user)
        return redirect(invite.project)
    return render(request, "workspace/join.html", {"invite": invite, "form": form})
