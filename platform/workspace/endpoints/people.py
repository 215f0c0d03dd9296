from datetime import datetime
from typing import Annotated

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from msgspec import Meta, Struct
from rest_framework.request import Request

from workspace.access import Can
from workspace.actions import members
from workspace.api import Page, Paging, ProjectEndpoint, no_content, reply
from workspace.models.projects import Invite, Member, Role
from workspace.pages import public_url
from workspace.schema import documented


class InviteIn(Struct, forbid_unknown_fields=True):
    role: Role = Role.WORKER
    days: Annotated[int, Meta(ge=1, le=3650)] | None = None
    max_uses: Annotated[int, Meta(ge=1, le=10**6)] | None = None


class InviteOut(Struct):
    id: int
    url: str
    role: str
    expires_at: datetime | None
    max_uses: int | None
    uses: int
    revoked: bool


class MemberIn(Struct, forbid_unknown_fields=True):
    role: Role


class MemberOut(Struct):
    id: int
    name: str
    pseudonym: str
    role: str
    removed: bool


def _invite(request: Request, invite: Invite) -> InviteOut:
    url = public_url(request, invite.get_absolute_url())
    return InviteOut(
        invite.pk, url, invite.role, invite.expires_at, invite.max_uses, invite.uses, invite.revoked
    )


def _member(member: Member) -> MemberOut:
    return MemberOut(member.pk, str(member), member.pseudonym, member.role, member.removed)


class Invites(ProjectEndpoint):
    needs = Can.MANAGE

    @documented(Page[InviteOut], query=Paging)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """List the project's invite links."""
        invites, after = self.query(Paging).cut(self.project.invites.all())
        return reply(Page([_invite(request, invite) for invite in invites], after))

    @documented(InviteOut, body=InviteIn, status=201)
    def post(self, request: Request, slug: str) -> HttpResponse:
        """Make an invite link. For roles other than worker it defaults to one person and seven days."""
        wanted = self.body(InviteIn)
        return reply(
            _invite(request, members.create_invite(self.project, wanted.role, wanted.days, wanted.max_uses)),
            201,
        )


class OneInvite(ProjectEndpoint):
    needs = Can.MANAGE

    @documented()
    def delete(self, request: Request, slug: str, invite_id: int) -> HttpResponse:
        """Revoke an invite. Those who joined with it stay."""
        members.revoke_invite(get_object_or_404(self.project.invites, pk=invite_id))
        return no_content()


class Members(ProjectEndpoint):
    needs = Can.MANAGE

    @documented(Page[MemberOut], query=Paging)
    def get(self, request: Request, slug: str) -> HttpResponse:
        """List the project's people."""
        found, after = self.query(Paging).cut(self.project.members.select_related("user"))
        return reply(Page([_member(member) for member in found], after))


class OneMember(ProjectEndpoint):
    needs = Can.MANAGE

    @documented(MemberOut, body=MemberIn)
    def patch(self, request: Request, slug: str, member_id: int) -> HttpResponse:
        """Change a member's role, or let a removed member back in."""
        member = get_object_or_404(self.project.members, pk=member_id)
        members.change_member(member, self.body(MemberIn).role)
        return reply(_member(member))

    @documented()
    def delete(self, request: Request, slug: str, member_id: int) -> HttpResponse:
        """Take a member's access away. Their work stays."""
        members.change_member(get_object_or_404(self.project.members, pk=member_id), None)
        return no_content()
