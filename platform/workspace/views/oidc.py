"""Signing in through an OpenID Connect provider."""

import logging
from functools import cache
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from workspace.access import Can
from workspace.actions.accounts import account_for_identity
from workspace.pages import notice, page, public_url
from workspace.views.accounts import log_in_as

log = logging.getLogger(__name__)


@cache
def _provider(issuer: str) -> Any:
    from authlib.integrations.django_client import OAuth

    if not issuer:
        raise Http404("Single sign-on is not set up.")
    return OAuth().register(
        "provider",
        client_id=settings.OIDC_CLIENT_ID,
        client_secret=settings.OIDC_CLIENT_SECRET,
        server_metadata_url=f"{issuer}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid profile email",
            "code_challenge_method": "S256",
            "default_timeout": 10,
        },
    )


@page(Can.VISIT)
def start(request: HttpRequest) -> HttpResponse:
    provider = _provider(settings.OIDC_ISSUER)
    wanted = request.GET.get("next", "")
    request.session["after_sign_in"] = (
        wanted if url_has_allowed_host_and_scheme(wanted, None) else reverse("home")
    )
    try:
        response: HttpResponse = provider.authorize_redirect(
            request, public_url(request, reverse("oidc-finish"))
        )
    except OSError as error:
        return _failed(request, error)
    return response


@page(Can.VISIT)
def finish(request: HttpRequest) -> HttpResponse:
    provider = _provider(settings.OIDC_ISSUER)
    try:
        claims = provider.authorize_access_token(request)["userinfo"]
    except Exception as error:  # Authlib, its token library and its HTTP client each raise their own kinds.
        return _failed(request, error)
    name = claims.get("preferred_username") or claims.get("email") or "user"
    user = account_for_identity(f"{claims['iss']} {claims['sub']}", str(name))
    wanted = request.session.get("after_sign_in", "home")
    log_in_as(request, user)
    return redirect(wanted)


def _failed(request: HttpRequest, error: Exception) -> HttpResponse:
    log.warning("Single sign-on failed: %r", error)
    return notice(
        request, "Signing in didn't work", "Please try again. The server's log has the details.", status=400
    )
