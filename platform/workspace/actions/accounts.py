"""The first admin, guests, and the links that stand in for their passwords."""

import re
import secrets

from django.core import signing
from django.urls import reverse
from django.utils.crypto import constant_time_compare

from scenegraph.errors import InputError
from workspace.models.people import User
from workspace.sql import write_transaction


def needs_setup() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def setup_path() -> str | None:
    """The link that creates the first admin, for as long as there is none."""
    return reverse("setup", args=[_setup_code()]) if needs_setup() else None


def opens_setup(code: str) -> bool:
    return constant_time_compare(code, _setup_code()) and needs_setup()


def _setup_code() -> str:
    return signing.Signer(salt="setup").signature("first admin")


def create_first_admin(user: User) -> None:
    with write_transaction():
        if not needs_setup():
            raise InputError("This site already has an admin.")
        user.is_superuser = True
        user.save()


def account_for_identity(identity: str, name: str) -> User:
    """A new identity gets a new account with no rights. A matching name or address never opens an old one."""
    with write_transaction():
        user = User.objects.filter(identity=identity).first()
        if user is None:
            name = re.sub(r"[^\w.@+-]", "", name)[:100] or "user"
            if User.objects.filter(username__iexact=name).exists():
                name += f"-{secrets.token_hex(3)}"
            user = User.objects.create_user(name, identity=identity)
    if not user.is_active:
        raise InputError("This account has been closed.")
    return user


def create_guest() -> User:
    return User.objects.create_user(f"guest-{secrets.token_hex(8)}", is_guest=True)


def resume_path(guest: User) -> str:
    """A guest's personal link, which logs them in on any device."""
    return reverse("resume", args=[signing.Signer(salt="resume").sign(guest.username)])


def guest_of(code: str) -> User | None:
    try:
        username = signing.Signer(salt="resume").unsign(code)
    except signing.BadSignature:
        return None
    return User.objects.filter(username=username, is_guest=True, is_active=True).first()
