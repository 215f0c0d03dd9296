"""What every REST endpoint is built on: the permission rule, JSON through msgspec, and one form of error."""

import logging
from typing import Annotated, Any, ClassVar

import msgspec
from django.core.exceptions import PermissionDenied, RequestDataTooBig, ValidationError
from django.db import InterfaceError, OperationalError
from django.db.models import Model, QuerySet
from django.http import Http404, HttpResponse
from rest_framework import exceptions
from rest_framework.authentication import BaseAuthentication, SessionAuthentication, get_authorization_header
from rest_framework.request import Request
from rest_framework.views import APIView

from scenegraph.errors import InputError
from workspace.access import Access, Caller, Can, SignInNeeded, authorize, authorize_site, bearer
from workspace.models.people import User
from workspace.models.projects import Project

log = logging.getLogger(__name__)


class Problem(msgspec.Struct):
    detail: str


class Page[T](msgspec.Struct):
    results: list[T]
    # Pass this as `after` to get the next page. It is null on the last.
    next: int | None


class Paging(msgspec.Struct):
    after: Annotated[int, msgspec.Meta(ge=0, le=2**53)] = 0
    limit: Annotated[int, msgspec.Meta(ge=1, le=1000)] = 100

    def cut[M: Model](self, rows: QuerySet[M]) -> tuple[list[M], int | None]:
        """One page of the rows, and the `after` of the next."""
        found = list(rows.filter(pk__gt=self.after).order_by("pk")[: self.limit + 1])
        return found[: self.limit], found[-2].pk if len(found) > self.limit else None


def reply(value: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(value), status=status, content_type="application/json")


def show[T](instance: object, shape: type[T]) -> T:
    """The attributes of an instance that a type names."""
    return msgspec.convert(instance, shape, from_attributes=True)


def no_content(headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(status=204, headers=headers)


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User | None, object] | None:
        header = get_authorization_header(request).decode("latin-1")
        # A proxy in front may add credentials of its own, under another scheme.
        if not header.lower().startswith("bearer"):
            return None
        if caller := bearer(header):
            return caller.user, caller.token
        raise exceptions.AuthenticationFailed("This token is not valid. It may have been revoked.")


class Endpoint(APIView):
    """An endpoint outside any project."""

    authentication_classes = [TokenAuthentication, SessionAuthentication]
    # One need for every method, or {"GET": Can.READ, "POST": Can.MANAGE}.
    needs: ClassVar[Can | dict[str, Can]]
    caller: Caller

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        # This replaces DRF's content negotiation, throttles and permission classes, none of which we use.
        method = "GET" if request.method == "HEAD" else str(request.method)
        if method == "OPTIONS" or not hasattr(self, method.lower()):
            raise exceptions.MethodNotAllowed(method)
        user = request.user
        self.caller = Caller(user, request.auth) if isinstance(user, User) else Caller()  # type: ignore[arg-type]
        self.admit(self.needs[method] if isinstance(self.needs, dict) else self.needs)

    def admit(self, need: Can) -> None:
        authorize_site(self.caller, need)

    def body[T](self, shape: type[T]) -> T:
        """The request's JSON, checked against a type."""
        raw = self.request.body or b"{}"
        if b"\\u0000" in raw:
            raise InputError("Text can't hold the character U+0000.")
        try:
            return msgspec.json.decode(raw, type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise InputError(f"The request's body is not valid: {error}") from None

    def query[T](self, shape: type[T]) -> T:
        """The query string, checked against a type."""
        given = {name: value for name, value in self.request.GET.dict().items() if value != ""}
        if any("\0" in str(value) for value in given.values()):
            raise InputError("Text can't hold the character U+0000.")
        try:
            return msgspec.convert(given, shape, strict=False)
        except msgspec.ValidationError as error:
            raise InputError(f"The query string is not valid: {error}") from None

    def handle_exception(self, error: Exception) -> Any:
        match error:
            case InputError():
                status, detail = 422, str(error)
            case ValidationError():
                status, detail = 422, describe_invalid(error)
            case SignInNeeded():
                status, detail = 401, "Log in, or send an API token."
            case PermissionDenied():
                status, detail = 403, str(error)
            case Http404():
                status, detail = 404, str(error) or "Not found."
            case RequestDataTooBig():
                status, detail = 413, "The request's body is over the limit of 4 MB."
            case OperationalError() | InterfaceError() | OSError():
                log.error("A request failed: %r", error)
                status, detail = (
                    503,
                    "The server can't reach its database or disk just now. Please try again.",
                )
            case exceptions.APIException():
                status, detail = error.status_code, str(error.detail)
            case _:
                raise error
        response = reply(Problem(detail), status)
        if status == 401:
            response["WWW-Authenticate"] = "Bearer"
        return response


class ProjectEndpoint(Endpoint):
    """An endpoint whose URL has a project's `slug`."""

    access: Access
    project: Project

    def admit(self, need: Can) -> None:
        self.access = authorize(self.caller, need, self.locate_project())
        self.project = self.access.project

    def locate_project(self) -> str | int | None:
        return str(self.kwargs["slug"])


def describe_invalid(error: ValidationError) -> str:
    if not hasattr(error, "error_dict"):
        return " ".join(error.messages)
    return " ".join(f"{field}: {' '.join(messages)}" for field, messages in error.message_dict.items())
