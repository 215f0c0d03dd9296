"""Rate limits. Only failures count, so a rush of real workers never meets one."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from workspace.models.people import FailedAttempt
from workspace.pages import notice

WINDOW = timedelta(minutes=15)


def _key(request: HttpRequest, subject: str) -> str:
    return salted_hmac(
        "failed attempt", f"{request.META.get('REMOTE_ADDR')} {subject}", algorithm="sha256"
    ).hexdigest()


def record_failure(request: HttpRequest, subject: str) -> None:
    FailedAttempt.objects.create(key=_key(request, subject))


def has_failed(request: HttpRequest, subject: str, times: int) -> bool:
    """Whether this address has lately failed that often at this subject."""
    return (
        FailedAttempt.objects.filter(key=_key(request, subject), at__gt=timezone.now() - WINDOW).count()
        >= times
    )


def too_many_attempts(request: HttpRequest) -> HttpResponse:
    response = notice(request, "Too many attempts", "Please wait 15 minutes, then try again.", status=429)
    response["Retry-After"] = WINDOW.seconds
    return response


def refuse_link(request: HttpRequest) -> HttpResponse:
    """Answer a link whose secret is wrong. A right link always works, since many workers can share an address."""
    if has_failed(request, "link", 20):
        return too_many_attempts(request)
    record_failure(request, "link")
    return notice(
        request,
        "This link doesn't work",
        "Check that you copied all of it, or ask for a new one.",
        status=404,
    )


def forget_old_failures() -> None:
    FailedAttempt.objects.filter(at__lt=timezone.now() - WINDOW).delete()
