import secrets

from django.core.exceptions import ValidationError

from scenegraph.errors import InputError
from workspace.access import token_digest
from workspace.actions.members import set_role
from workspace.models.people import Token, User
from workspace.models.projects import Project, Role
from workspace.sql import write_transaction


def create_token(user: User, name: str, project: Project | None = None) -> str:
    """The new token's secret, which can't be read again."""
    secret = f"slm_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, project=project, name=name, digest=token_digest(secret))
    return secret


def grant_token(username: str, project: Project, role: Role) -> str:
    """Give a user, who may be new, this role in the project and a token for it."""
    with write_transaction():
        user = User.objects.filter(username__iexact=username).first()
        if user is None:
            user = User(username=username)
            user.set_unusable_password()
            try:
                user.full_clean()
            except ValidationError as error:
                raise InputError(f"“{username}” can't be a user's name. {error.messages[0]}") from None
            user.save()
        set_role(project, user, role)
        return create_token(user, "Command line", project)
