"""Asking Prolific who has arrived. Nothing here is called unless an owner has set a study up for it."""

import os
from functools import cache
from typing import TYPE_CHECKING, NamedTuple
from urllib.error import HTTPError
from urllib.parse import quote, urlencode, urlsplit
from urllib.request import Request, urlopen

import msgspec

from scenegraph.errors import InputError

if TYPE_CHECKING:
    from jwt import PyJWKClient

TIMEOUT = 10
UNREACHABLE = (
    "Prolific can't be reached to confirm your visit. Please open the study's link again in a minute."
)


class Arrival(NamedTuple):
    participant: str
    study: str
    session: str


class _Submission(msgspec.Struct):
    participant: str
    study_id: str
    status: str


def _host(name: str) -> str:
    """One variable points both of Prolific's hosts at a mock."""
    return os.environ.get("SCENELOOM_PROLIFIC_URL") or f"https://{name}.prolific.com"


def completion_url(code: str) -> str:
    return f"{_host('app')}/submissions/complete?{urlencode({'cc': code})}"


def confirm_submission(arrival: Arrival, api_token: str) -> None:
    """The submission must be this participant's, to this study, and under way."""
    request = Request(f"{_host('api')}/api/v1/submissions/{quote(arrival.session, safe='')}/")
    request.add_unredirected_header("Authorization", f"Token {api_token}")
    try:
        with urlopen(request, timeout=TIMEOUT) as response:
            found = msgspec.json.decode(response.read(2**20), type=_Submission)
    except HTTPError as error:
        if error.code in (401, 403):
            raise InputError("Prolific refused this study's API token. Please tell the researcher.") from None
        raise InputError(
            "Prolific knows of no such submission." if error.code < 500 else UNREACHABLE
        ) from None
    except OSError, msgspec.DecodeError:
        raise InputError(UNREACHABLE) from None
    if (found.participant, found.study_id) != (arrival.participant, arrival.study):
        raise InputError("Prolific has this submission down for another participant or study.")
    if found.status not in ("RESERVED", "ACTIVE"):
        raise InputError("This submission is no longer active on Prolific.")


def read_signed_link(token: str, entry_url: str) -> Arrival:
    """Who a secure study URL's token was issued to, if Prolific signed it for this link and it is still fresh."""
    import jwt

    try:
        key = _keys(f"{_host('api')}/.well-known/study/jwks.json").get_signing_key_from_jwt(token)
        claims = jwt.decode(
            token, key, ["RS256"], leeway=30, options={"require": ["exp", "aud"], "verify_aud": False}
        )
        named = msgspec.convert(claims.get("prolific"), dict[str, object])
        audiences = msgspec.convert(claims["aud"], str | list[str])
    except jwt.PyJWKClientConnectionError:
        raise InputError(UNREACHABLE) from None
    except jwt.ExpiredSignatureError:
        raise InputError("This link has expired. Please open the study again from Prolific.") from None
    except jwt.PyJWTError, msgspec.ValidationError:
        raise InputError("This link was not signed by Prolific. Please open the study from there.") from None
    # The audience may be the study's URL, with or without its query, or only its site.
    ours = urlsplit(entry_url)
    accepted = {entry_url.rstrip("/"), f"{ours.scheme}://{ours.netloc}"}
    if accepted.isdisjoint(
        a.partition("?")[0].rstrip("/") for a in ([audiences] if isinstance(audiences, str) else audiences)
    ):
        raise InputError("This link was signed for another site.")
    return Arrival(*(str(named.get(name, "")) for name in ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")))


@cache
def _keys(url: str) -> PyJWKClient:
    from jwt import PyJWKClient

    return PyJWKClient(url, timeout=TIMEOUT)
