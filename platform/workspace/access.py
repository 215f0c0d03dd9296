"""The one permission rule. Pages, the API, WebSockets and files all ask `authorize`."""

import hashlib
from dataclasses import dataclass
from enum import Enum, auto

from django.core.exceptions import PermissionDenied
from django.http import Http404

from workspace import sql
from workspace.models.people import Token, User
from workspace.models.projects import Member, Project, Role


class Can(Enum):
    """What a URL asks of its caller."""

    # Outside any project.
    VISIT = auto()
    SIGN_IN = auto()
    ADMINISTER = auto()
    # In the project that the URL names.
    SEE = auto()  # its name and photos
    WORK = auto()
    SEARCH = auto()
    READ = auto()
    REVIEW = auto()
    MANAGE = auto()


RIGHTS: dict[str, set[Can]] = {
    Role.OWNER: {Can.SEE, Can.WORK, Can.SEARCH, Can.READ, Can.REVIEW, Can.MANAGE},
    Role.REVIEWER: {Can.SEE, Can.WORK, Can.SEARCH, Can.READ, Can.REVIEW},
    Role.RESEARCHER: {Can.SEE, Can.SEARCH, Can.READ},
    Role.VIEWER: {Can.SEE, Can.SEARCH},
    Role.WORKER: {Can.SEE, Can.WORK},
}


class SignInNeeded(Exception):
    pass


@dataclass(frozen=True)
class Caller:
    user: User | None = None
    token: Token | None = None

    @property
    def is_admin(self) -> bool:
        """A project's token never carries an admin's powers."""
        return bool(self.user and self.user.is_superuser and not (self.token and self.token.project_id))


@dataclass(frozen=True)
class Access:
    """What a caller may do in one project."""

    caller: Caller
    project: Project
    member: Member | None

    def can(self, need: Can) -> bool:
        if self.project.public_search and need in RIGHTS[Role.VIEWER]:
            return True
        return self.caller.is_admin or (self.member is not None and need in RIGHTS[self.member.role])

    @property
    def rights(self) -> dict[str, bool]:
        """For templates: `{% if access.rights.manage %}`."""
        return {need.name.lower(): self.can(need) for need in RIGHTS[Role.OWNER]}

    def worker(self) -> Member:
        """The member whom work is credited to. An admin becomes one on first need."""
        if self.member:
            return self.member
        defaults = {"role": Role.OWNER}
        return Member.objects.get_or_create(project=self.project, user=self.caller.user, defaults=defaults)[0]


def authorize_site(caller: Caller, need: Can) -> None:
    if need is not Can.VISIT and caller.user is None:
        raise SignInNeeded
    if need is Can.ADMINISTER and not caller.is_admin:
        raise PermissionDenied("Only a site admin can do this.")


def authorize(caller: Caller, need: Can, project: str | int | None) -> Access:
    """Let the caller into a project, given by its slug or id, or raise. Outsiders can't tell that it exists."""
    access = _access(caller, project) if project else None
    if access and access.can(need):
        return access
    if caller.user is None:
        raise SignInNeeded
    if access and access.can(Can.SEE):
        raise PermissionDenied("Your role in this project doesn't allow this.")
    raise Http404("There is no such project, or you are not in it.")


def _access(caller: Caller, slug_or_id: str | int) -> Access | None:
    project, member = sql.first_pair(
        Project,
        Member,
        "ON other.project_id = it.id AND other.user_id = %s AND NOT other.removed "
        + ("WHERE it.slug = %s" if isinstance(slug_or_id, str) else "WHERE it.id = %s"),
        caller.user.pk if caller.user else None,
        slug_or_id,
    )
    if project is None:
        return None
    if caller.token and caller.token.project_id not in (None, project.pk):
        member = None
    if member and caller.user:
        member.project, member.user = project, caller.user
    return Access(caller, project, member)


def token_digest(secret: str) -> str:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


def bearer(authorization: str) -> Caller | None:
    """Whom an Authorization header stands for, or None if it holds no valid token."""
    scheme, _, secret = authorization.partition(" ")
    if scheme.lower() != "bearer":
        return None
    clauses = "ON other.id = it.user_id AND other.is_active WHERE it.digest = %s"
    token, user = sql.first_pair(Token, User, clauses, token_digest(secret.strip()))
    return Caller(user, token) if user else None
