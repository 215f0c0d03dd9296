from typing import ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models.functions import Lower


class Users(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> User:
        return self.get(username__iexact=username)


class User(AbstractUser):
    """A site admin is a superuser."""

    # A worker who joined from a link: no password, and a personal link in its place.
    is_guest = models.BooleanField(default=False)

    # The issuer and subject of someone who signs in through OpenID Connect.
    identity = models.CharField(max_length=500, unique=True, null=True, blank=True)

    objects: ClassVar[Users] = Users()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="username_in_any_case", violation_error_message="That name is taken."
            )
        ]


class Token(models.Model):
    """An API token. Only its hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    # With a project, the token opens that project alone.
    project = models.ForeignKey("workspace.Project", models.CASCADE, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)


class FailedAttempt(models.Model):
    """A wrong password or link. These are rows so that every process applies the same limit."""

    key = models.CharField(max_length=64)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["key", "at"])]
