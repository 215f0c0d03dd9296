from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render

from workspace.access import Can
from workspace.actions import accounts
from workspace.actions.tokens import create_token
from workspace.attempts import has_failed, record_failure, refuse_link, too_many_attempts
from workspace.forms import AccountForm
from workspace.models.people import User
from workspace.pages import FORM, POST, page, public_url


def log_in_as(request: HttpRequest, user: User) -> None:
    auth.login(request, user)


@page(Can.VISIT, FORM)
def setup(request: HttpRequest, code: str) -> HttpResponseBase:
    if not accounts.opens_setup(code):
        return refuse_link(request)
    form = AccountForm(request.POST or None)
    if form.is_valid():
        admin = form.save(commit=False)
        accounts.create_first_admin(admin)
        log_in_as(request, admin)
        return redirect("home")
    return render(request, "workspace/setup.html", {"form": form})


@page(Can.VISIT, FORM)
def login(request: HttpRequest) -> HttpResponseBase:
    limits = {"login": 50, f"login as {request.POST.get('username', '').strip().casefold()}": 10}
    if request.method == "POST" and any(
        has_failed(request, subject, times) for subject, times in limits.items()
    ):
        return too_many_attempts(request)
    context = {"needs_setup": accounts.needs_setup(), "single_sign_on": settings.OIDC_ISSUER}
    response = LoginView.as_view(template_name="workspace/login.html", extra_context=context)(request)
    if request.method == "POST" and response.status_code == 200:
        for subject in limits:
            record_failure(request, subject)
    return response


@page(Can.VISIT, POST)
def logout(request: HttpRequest) -> HttpResponseBase:
    auth.logout(request)
    return redirect("home")


@page(Can.VISIT)
def resume(request: HttpRequest, code: str) -> HttpResponseBase:
    guest = accounts.guest_of(code)
    if guest is None:
        return refuse_link(request)
    log_in_as(request, guest)
    latest = guest.memberships.filter(removed=False).order_by("joined_at").last()
    return redirect(latest.project if latest else "home")


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, label="What is the new token for?")


@page(Can.SIGN_IN, FORM)
def account(request: HttpRequest) -> HttpResponseBase:
    user = request.user
    assert isinstance(user, User)
    if user.is_guest:
        return render(
            request, "workspace/guest.html", {"link": public_url(request, accounts.resume_path(user))}
        )
    action, secret = request.POST.get("action"), None
    password = PasswordChangeForm(user, request.POST if action == "password" else None)
    password.fields["old_password"].widget.attrs.pop("autofocus")
    password.fields["new_password1"].help_text = "At least 8 characters."
    token = TokenForm(request.POST if action == "token" else None)
    if password.is_valid():
        auth.update_session_auth_hash(request, password.save())
        messages.success(request, "Your password is changed.")
        return redirect("account")
    if token.is_valid():
        secret, token = create_token(user, token.cleaned_data["name"]), TokenForm()
    tokens = user.tokens.select_related("project").order_by("-created_at")
    context = {"password": password, "token": token, "tokens": tokens, "secret": secret}
    return render(request, "workspace/account.html", context)


@page(Can.SIGN_IN, POST)
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponseBase:
    assert isinstance(request.user, User)
    request.user.tokens.filter(pk=token_id).delete()
    return redirect("account")
