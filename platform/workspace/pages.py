"""What every page is built on: the permission rule, and navigation that shows only what it allows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from scenegraph.errors import InputError
from workspace.access import RIGHTS, Access, Caller, Can, SignInNeeded, authorize, authorize_site
from workspace.models.people import User
from workspace.models.projects import Role

View = Callable[..., HttpResponseBase]
GET, POST, FORM = ("GET", "HEAD"), ("POST",), ("GET", "HEAD", "POST")


@dataclass(frozen=True)
class Tab:
    """A page's place in the navigation: the project's if its need is a project's, else the site's."""

    label: str
    order: int


_tabs: list[tuple[Tab, Can, View]] = []


def page(need: Can, methods: tuple[str, ...] = GET, tab: Tab | None = None) -> Callable[[View], View]:
    """Guard a view. If the need is a project's, the view takes an `Access` in place of the URL's `slug`.

    An `InputError` is shown as a message: on the page that posted the form, or on a page of its own.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        @require_http_methods(list(methods))
        def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            try:
                if need not in RIGHTS[Role.OWNER]:
                    authorize_site(caller_of(request), need)
                    return view(request, **arguments)
                access = authorize(caller_of(request), need, arguments.pop("slug"))
                request.META["sceneloom.access"] = access
                return view(request, access, **arguments)
            except SignInNeeded:
                return redirect_to_login(request.get_full_path())
            except InputError as error:
                back = request.headers.get("Referer", "")
                if request.method == "POST" and back.startswith(
                    (request.build_absolute_uri("/"), public_url(request))
                ):
                    messages.error(request, str(error))
                    return redirect(back)
                return notice(request, "That didn't work", str(error), status=422)

        guarded.needs = need  # type: ignore[attr-defined]
        if tab:
            _tabs.append((tab, need, guarded))
            _tabs.sort(key=lambda entry: entry[0].order)
        return guarded

    return decorate


def caller_of(request: HttpRequest) -> Caller:
    return Caller(request.user if isinstance(request.user, User) else None)


def public_url(request: HttpRequest, path: str = "/") -> str:
    """An address that can be sent to someone else."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def notice(request: HttpRequest, title: str, text: str, status: int = 200) -> HttpResponse:
    return render(request, "notice.html", {"title": title, "text": text}, status=status)


def project_tabs(access: Access) -> list[tuple[str, str]]:
    """The label and address of each of the project's pages that the caller can use."""
    return [
        (tab.label, reverse(view, args=[access.project.slug]))
        for tab, need, view in _tabs
        if need in RIGHTS[Role.OWNER] and access.can(need)
    ]


def navigation(request: HttpRequest) -> dict[str, Any]:
    """Context for base.html."""
    if not hasattr(request, "user"):  # An error came before the middleware that adds it.
        return {}
    caller = caller_of(request)
    allowed = {Can.VISIT: True, Can.SIGN_IN: caller.user is not None, Can.ADMINISTER: caller.is_admin}
    site_tabs = [(tab.label, reverse(view)) for tab, need, view in _tabs if allowed.get(need)]
    context: dict[str, Any] = {"site_tabs": site_tabs}
    if access := request.META.get("sceneloom.access"):
        context |= {"access": access, "project": access.project, "project_tabs": project_tabs(access)}
    tabs = [
        url for _, url in site_tabs + context.get("project_tabs", []) if url != "/" or request.path == "/"
    ]
    inside = [url for url in tabs if request.path.startswith(url)]
    return context | {"current_tab": max(inside, key=len, default="")}
