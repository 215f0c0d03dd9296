"""Every URL, as every role.

The .toml files beside this one say who may call what: `url-name = { METHOD = "audience" }`.
A URL that none of them lists fails the test, so nothing is left open by accident.
"""

import tomllib
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace

from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from annotation.actions.releases import ReleaseOptions, make_release
from scenegraph.progress import silent
from tests.support import add_photos
from workspace.actions.jobs import start_job
from workspace.actions.members import create_invite

STAFF = {"admin", "owner"}
MEMBERS = STAFF | {"reviewer", "researcher", "viewer", "worker"}
AUDIENCES = {
    "anyone": MEMBERS | {"outsider", "stranger"},
    "signed-in": MEMBERS | {"outsider"},
    "members": MEMBERS,
    "searchers": MEMBERS - {"worker"},
    "workers": STAFF | {"reviewer", "worker"},
    "readers": STAFF | {"reviewer", "researcher"},
    "reviewers": STAFF | {"reviewer"},
    "owners": STAFF,
    "admins": {"admin"},
    "assignee": {"worker"},
    # The URL holds a secret, or needs a setting, that nobody in the walk has.
    "nobody": set(),
}
EXPECTED = {}
for table in sorted(Path(__file__).parent.glob("*.toml")):
    EXPECTED |= tomllib.loads(table.read_text())


def patterns(resolver):
    for entry in resolver.url_patterns:
        yield from patterns(entry) if isinstance(entry, URLResolver) else [entry]


PATTERNS = {pattern.name: pattern for pattern in patterns(get_resolver())}


def test_every_url_is_named_listed_and_guarded():
    assert len(PATTERNS) == len(list(patterns(get_resolver())))
    assert PATTERNS.keys() == EXPECTED.keys()
    for name, pattern in PATTERNS.items():
        assert hasattr(getattr(pattern.callback, "view_class", pattern.callback), "needs"), name


def is_refusal(response):
    to_login = response.status_code == 302 and response.url.startswith("/login/?next=")
    return to_login or response.status_code in (401, 403, 404)


def test_each_url_lets_in_its_audience_and_nobody_else(project, cast, subtests):
    [image] = add_photos(project)
    values = {
        "slug": project.slug,
        "assignment_id": cast.worker.next("describe")["id"],
        "image_id": image.pk,
        "file_name": image.file_name(),
        "number": make_release(project, ReleaseOptions(), silent).number,
        "job_id": start_job("release", project).pk,
        "member_id": cast.second.member.pk,
        "invite_id": create_invite(project, "worker").pk,
        "upload": "00000000-0000-4000-8000-000000000000",
        "code": "wrong",
    }
    people = {name: getattr(cast, name, None) for name in AUDIENCES["anyone"]}
    people["stranger"] = SimpleNamespace(api=Client(), browser=Client())
    for name, pattern in PATTERNS.items():
        arguments = list(pattern.pattern.converters)
        path = reverse(name, kwargs={argument: values.get(argument, 999_999) for argument in arguments})
        # Where the walk has no row for an argument, the audience gets a 404 too, but only from the view itself.
        reaches_a_row = set(arguments) <= values.keys()
        with subtests.test(name):
            for method in ("GET", "POST", "PUT", "PATCH", "DELETE"):
                audience = EXPECTED.get(name, {}).get(method)
                for role, person in people.items() if audience else [("admin", cast.admin)]:
                    response = call(person, method, path)
                    where = f"{method} {path} as {role}: {response.status_code}"
                    if audience is None:
                        assert response.status_code in (404, 405), where
                    elif role not in AUDIENCES[audience]:
                        assert is_refusal(response), where
                    else:
                        assert response.status_code < 500 and response.status_code != 405, where
                        assert not is_refusal(response) or (
                            response.status_code == 404 and not reaches_a_row
                        ), where


def call(person, method, path):
    """A request that leaves no trace."""
    client = person.api if path.startswith("/api/v1/") else person.browser
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        response = client.generic(method, path, "{}" if method != "GET" else "", "application/json")
        transaction.set_rollback(True)
    client.cookies = cookies
    return response
