from datetime import timedelta

from django.utils import timezone

from scenegraph.errors import InputError
from workspace.access import RIGHTS
from workspace.actions.accounts import create_guest
from workspace.models.people import User
from workspace.models.projects import Invite, Member, Project, Role
from workspace.sql import write_transaction

STAFF_INVITE_DAYS = 7


def set_role(project: Project, user: User, role: str) -> Member:
    if user.is_guest and role != Role.WORKER:
        raise InputError(
            "Someone with no account can only be a worker. Send them an invite for the other role."
        )
    return Member.objects.update_or_create(
        project=project, user=user, defaults={"role": role, "removed": False}
    )[0]


def change_member(member: Member, role: str | None) -> None:
    """Give a member another role, or with None take their access away. Their work stays."""
    with write_transaction():
        owners = member.project.members.select_for_update().filter(role=Role.OWNER, removed=False)
        if role != Role.OWNER and list(owners) == [member]:
            raise InputError("A project needs an owner. Make someone else one first.")
        if role:
            set_role(member.project, member.user, role)
        else:
            Member.objects.filter(pk=member.pk).update(removed=True)
    member.refresh_from_db()


def create_invite(
    project: Project, role: str, days: int | None = None, max_uses: int | None = None
) -> Invite:
    """Unless told otherwise, a link that opens the project's data is for one person, within a week."""
    if role != Role.WORKER:
        days, max_uses = days or STAFF_INVITE_DAYS, max_uses or 1
    expires_at = timezone.now() + timedelta(days=days) if days else None
    return Invite.objects.create(project=project, role=role, expires_at=expires_at, max_uses=max_uses)


def revoke_invite(invite: Invite) -> None:
    invite.revoked = True
    invite.save(update_fields=["revoked"])


def accept_invite(invite: Invite, user: User | None) -> Member:
    """Join as this user, who may be unsaved, or as a new guest."""
    with write_transaction():
        invite = Invite.objects.select_for_update().get(pk=invite.pk)
        member = (
            Member.objects.filter(project=invite.project, user=user).first() if user and user.pk else None
        )
        if member and member.removed and invite.role == Role.WORKER:
            raise InputError("The project's owner has removed you from it.")
        if member and not member.removed and not RIGHTS[member.role] < RIGHTS[invite.role]:
            return member  # An invite never takes a right away.
        if invite.obstacle:
            raise InputError(f"This invite {invite.obstacle}. Ask the person who sent it for a new one.")
        invite.uses += 1
        invite.save(update_fields=["uses"])
        user = user or create_guest()
        if user.pk is None:
            user.save()
        return set_role(invite.project, user, invite.role)
