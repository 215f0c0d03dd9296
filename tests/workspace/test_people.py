from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.sites import PASSWORD
from workspace.actions.accounts import resume_path, setup_path
from workspace.actions.members import create_invite
from workspace.actions.tokens import grant_token
from workspace.models.people import Token, User
from workspace.models.projects import Invite

ACCOUNT = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}


def can_work(client):
    return (
        client.post("/api/v1/projects/streets/next", {"kind": "describe"}, "application/json").status_code
        == 204
    )


def test_the_setup_link_makes_one_admin_and_then_stops_working(db):
    link = setup_path()
    assert Client().post("/setup/guess/", ACCOUNT).status_code == 404
    assert Client().post(link, ACCOUNT).status_code == 302
    assert Client().post(link, ACCOUNT | {"username": "eve"}).status_code == 404
    assert list(User.objects.values_list("username", "is_superuser")) == [("Ada", True)]
    assert setup_path() is None
    assert Client().post("/login/", {"username": "ada", "password": PASSWORD}).status_code == 302


def test_wrong_passwords_are_rate_limited(db):
    User.objects.create_user("ada", password=PASSWORD)
    User.objects.create_user("bo", password=PASSWORD)
    statuses = [
        Client().post("/login/", {"username": "Ada", "password": "no"}).status_code for _ in range(11)
    ]
    assert statuses == [200] * 10 + [429]
    assert Client().post("/login/", {"username": "ada", "password": PASSWORD}).status_code == 429
    assert Client().post("/login/", {"username": "bo", "password": PASSWORD}).status_code == 302


def test_wrong_links_are_rate_limited_and_a_rush_of_workers_is_not(project):
    assert [Client().get(f"/join/guess{n}/").status_code for n in range(21)] == [404] * 20 + [429]
    link = create_invite(project, "worker").get_absolute_url()
    assert {Client().post(link).status_code for _ in range(60)} == {302}
    assert project.members.count() == 60


def test_a_worker_joins_with_no_account_and_resumes_elsewhere(project):
    link, browser = create_invite(project, "worker").get_absolute_url(), Client()
    browser.get(link)
    assert not project.members.exists()
    browser.post(link)
    browser.post(link)
    personal = resume_path(project.members.get().user)
    assert can_work(browser) and personal in browser.get("/account/").text
    phone = Client()
    assert phone.get(personal[:-2] + "/").status_code == 404
    phone.get(personal)
    assert can_work(phone)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"revoked": True}, "withdrawn"),
        ({"max_uses": 1, "uses": 1}, "used up"),
        ({"expires_at": timezone.now() - timedelta(1)}, "expired"),
    ],
)
def test_an_invite_that_has_ended_says_why(project, change, words):
    response = Client().post(Invite.objects.create(project=project, **change).get_absolute_url())
    assert response.status_code == 410 and words in response.text
    assert not project.members.exists()


def test_an_invite_for_another_role_makes_one_account(project, cast):
    link = cast.owner.send("post", "invites", {"role": "researcher"}).json()["url"]
    ada = Client()
    ada.post(link, ACCOUNT)
    assert ada.get("/p/streets/overview/").status_code == 200
    assert Client().post(link, ACCOUNT | {"username": "eve"}).status_code == 410


def test_an_owner_who_tries_the_workers_link_stays_an_owner(project, cast):
    cast.owner.browser.post(create_invite(project, "worker").get_absolute_url())
    assert project.members.get(user=cast.owner.user).role == "owner"


def test_a_removed_worker_is_out_and_cannot_rejoin(project, cast):
    cast.owner.send("delete", f"members/{cast.worker.member.pk}")
    cast.worker.browser.post(create_invite(project, "worker").get_absolute_url())
    assert not can_work(cast.worker.browser) and not can_work(cast.worker.api)


def test_the_last_owner_cannot_leave(cast):
    assert "needs an owner" in cast.owner.send("delete", f"members/{cast.owner.member.pk}").json()["detail"]


def test_a_token_is_stored_hashed_and_opens_only_its_project(project, cast):
    secret = grant_token("admin", project, "worker")
    assert secret[4:] not in str(list(Token.objects.values()))
    client = Client(headers={"Authorization": f"Bearer {secret}"})
    assert can_work(client)
    assert client.get("/api/v1/projects/streets").status_code == 403
    assert client.get("/api/v1/projects/elsewhere").status_code == 404
    cast.admin.browser.post(f"/account/tokens/{Token.objects.last().pk}/revoke/")
    assert client.get("/api/v1/projects").status_code == 401


def test_the_login_cookie_needs_a_csrf_token(cast):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(cast.worker.user)
    assert not can_work(browser)
    browser.get("/")
    browser.defaults["HTTP_X_CSRFTOKEN"] = browser.cookies["sceneloom_csrf"].value
    assert can_work(browser)
