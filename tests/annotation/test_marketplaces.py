import time

import pytest
from django.test import Client

from annotation.models.marketplaces import Participant
from annotation.models.tasks import Assignment
from tests.crowds import (
    RIGHT,
    ask,
    decide_on,
    fill,
    keep_grounding,
    ok,
    refused,
    searchable,
    set_terms,
)
from tests.prolific_mock import API_TOKEN, STUDY, Prolific, new_key
from tests.support import Person
from workspace.models.people import User


@pytest.fixture(scope="module")
def running_mock():
    with Prolific() as mock:
        yield mock


@pytest.fixture(autouse=True)
def prolific(running_mock, monkeypatch):
    monkeypatch.setenv("SCENELOOM_PROLIFIC_URL", running_mock.url)
    running_mock.asked.clear()
    return running_mock


@pytest.fixture
def post_study(project, cast):
    """Fills the project, and gives a function that makes a study and gives its URL."""
    fill(project, work=3)
    set_terms(cast.owner, rates={"ground": "0.25"})

    def post(**settings):
        usual = {"study_id": STUDY, "tasks": 2, "completion_code": "C0MPLETE", "screenout_code": "SCREENED"}
        return ok(cast.owner.send("post", "studies", usual | settings))["url"]

    return post


class Visitor(Person):
    """A browser that opens a link."""

    def __init__(self, project, link):
        self.project, self.api = project, Client()
        self.arrival = self.api.get(link)

    @property
    def member(self):
        return self.project.members.get(user=self.api.session["_auth_user_id"])

    def page(self, **form):
        url = f"/p/{self.project.slug}/work/standing/"
        return (self.api.post(url, form, follow=True) if form else self.api.get(url)).text

    def turned_away(self):
        assert self.arrival.status_code == 422
        assert self.send("get", "me").status_code == 401
        return self.arrival.text


def test_the_completion_code_comes_after_the_set_number_of_tasks_and_not_before(
    project, cast, post_study, prolific
):
    visitor = Visitor(project, prolific.link(post_study(), "alice"))
    visitor.ground()
    assert "C0MPLETE" not in visitor.page() + visitor.page(action="finish")
    visitor.next("ground")
    assert visitor.next("ground", ahead=True) is None
    visitor.ground()
    assert ask(visitor) == (403, "complete")
    assert f"{prolific.url}/submissions/complete?cc=C0MPLETE" in visitor.page()
    payout = ok(cast.owner.send("post", "payouts", {"study": project.studies.get().pk}))
    assert cast.owner.send("get", f"payouts/{payout['id']}/file").text == "alice,0.50\n"
    assert prolific.asked == []


def test_someone_who_arrives_when_nothing_is_left_is_told_and_can_finish(project, cast, post_study, prolific):
    link = prolific.link(post_study(), "alice")
    keep_grounding(cast.worker, RIGHT)
    visitor = Visitor(project, link)
    assert "There are no tasks left" in visitor.page()
    assert "C0MPLETE" in visitor.page(action="finish")


def test_someone_whose_qualification_the_budget_cannot_cover_can_finish(project, cast, post_study, prolific):
    fill(project, work=0, gold=1, sentences_per_image=2)
    ok(cast.owner.send("put", f"gold/{project.gold.get().pk}", {"qualification": True}))
    set_terms(cast.owner, rates={"describe": "0.05"}, budget="0.20")
    visitor = Visitor(project, prolific.link(post_study(), "alice"))
    assert (ask(visitor), ask(visitor, "describe")) == ((204, "budget"), (204, "qualification"))
    assert "C0MPLETE" in visitor.page(action="finish")


def test_a_worker_sees_the_rates_before_consenting(project, cast, post_study, prolific):
    set_terms(cast.owner, consent="We publish your labels.")
    page = Visitor(project, prolific.link(post_study(), "alice")).page()
    assert "0.25 USD" in page and "2 tasks" in page and "I agree" in page


def test_an_owner_sees_which_participant_has_finished(project, cast, post_study, prolific):
    keep_grounding(Visitor(project, prolific.link(post_study(), "alice")), RIGHT)
    newest = ok(cast.owner.send("get", "workers"))["results"][-1]
    assert (newest["marketplace_id"], newest["status"]) == ("alice", "finished")
    assert ok(cast.owner.send("get", "dashboard"))["working"] == 0


def test_declining_consent_gives_the_screen_out_code(project, cast, post_study, prolific):
    set_terms(cast.owner, consent="We study captions.")
    visitor = Visitor(project, prolific.link(post_study(), "alice"))
    assert "C0MPLETE" not in visitor.page(action="finish")
    page = visitor.page(action="decline", version=1)
    assert "cc=SCREENED" in page and "C0MPLETE" not in page


def test_an_id_typed_into_the_url_never_opens_an_earlier_visit(project, post_study, prolific):
    link = prolific.link(post_study(), "alice")
    visitor = Visitor(project, link)
    visitor.ground()
    for typed in (link, link.replace("alice", "ALICE")):
        assert "used here before" in Visitor(project, typed).turned_away()
    assert visitor.api.get(link.replace("session", "another")).status_code == 302
    assert len(keep_grounding(visitor, RIGHT)) == 1


@pytest.mark.parametrize("proof", [{"signed": True}, {"api_token": API_TOKEN}])
def test_a_confirmed_return_is_the_same_worker_and_does_not_escape_a_pause(
    project, cast, post_study, prolific, proof
):
    url = post_study(**proof)
    first = Visitor(project, prolific.link(url, "alice"))
    first.ground()
    decide_on(cast.reviewer, first, "pause")
    second = Visitor(project, prolific.link(url, "alice"))
    assert second.member == first.member and ask(second) == (403, "paused")
    assert "cc=SCREENED" in second.page()
    assert API_TOKEN not in cast.owner.send("get", "studies").text


def test_a_confirmed_arrival_shuts_out_whoever_typed_that_id_first(project, post_study, prolific):
    squatter = Visitor(project, prolific.link(post_study(), "alice"))
    real = Visitor(project, prolific.link(post_study(signed=True), "alice"))
    assert ask(real)[0] == 200 and ask(squatter)[0] == 404


def test_each_study_keeps_its_own_count_of_tasks(project, post_study, prolific):
    long, short = (prolific.link(post_study(tasks=n, completion_code=f"CODE{n}"), "alice") for n in (3, 1))
    visitor = Visitor(project, long)
    visitor.ground()
    visitor.api.get(short)
    visitor.ground()
    assert "CODE1" in visitor.page()
    visitor.api.get(long)
    assert "2 more tasks" in visitor.page()


def test_a_signed_link_must_be_fresh_prolifics_and_for_this_study(project, post_study, prolific):
    url = post_study(signed=True)
    other_study = {"PROLIFIC_PID": "alice", "STUDY_ID": "other", "SESSION_ID": "s"}
    for link, cause in [
        (prolific.link(url, "alice").partition("&prolific_token")[0], "not signed"),
        (prolific.link(url, "alice", key=new_key()), "not signed"),
        (prolific.link(url, "alice", prolific=None), "not signed"),
        (prolific.link(url, "alice", exp=time.time() - 300), "expired"),
        (prolific.link(url, "alice", aud="https://example.org"), "another site"),
        (prolific.link(url, "alice", prolific=other_study), "another study"),
    ]:
        assert cause in Visitor(project, link).turned_away()
    Visitor(project, prolific.link(url, "alice", aud="http://testserver").replace("PID=alice", "PID=bob"))
    assert Participant.objects.get().external_id == "alice"


def test_prolific_must_confirm_the_submission_when_there_is_a_token(
    project, post_study, prolific, monkeypatch
):
    link = prolific.link(post_study(api_token=API_TOKEN), "alice")
    for wrong, cause in [
        (link.replace("PID=alice", "PID=bob"), "another participant"),
        (link.replace("ID=session", "ID=unknown"), "no such submission"),
        (link.replace("ID=session", "ID=../"), "no valid SESSION_ID"),
        (link.replace(STUDY, "other"), "another study"),
        (prolific.link(post_study(api_token="revoked"), "alice"), "API token"),
    ]:
        assert cause in Visitor(project, wrong).turned_away()
    for submission in prolific.submissions.values():
        submission["status"] = "APPROVED"
    assert "no longer active" in Visitor(project, link).turned_away()
    assert not Participant.objects.exists()


def test_a_general_link_takes_any_id_parameter_and_returns_by_url(project, cast, post_study):
    url = post_study(
        marketplace="Connect",
        id_parameter="participantId",
        tasks=1,
        completion_url="https://example.org/done",
    )
    for bad in ("", "=SUM(A1)", "a,9999%0Ab"):
        assert "no valid participantId" in Visitor(project, f"{url}?participantId={bad}").turned_away()
    visitor = Visitor(project, f"{url}?participantId=A1B2")
    visitor.ground()
    assert 'href="https://example.org/done"' in visitor.page()
    ok(cast.owner.send("patch", f"studies/{project.studies.get().pk}", {"open": False}))
    assert "closed" in Visitor(project, f"{url}?participantId=late").turned_away()
    assert "URL" in refused(
        cast.owner.send("post", "studies", {"tasks": 1, "completion_url": "javascript:alert(1)"})
    )


def test_personal_data_is_exported_and_then_erased_while_the_labels_remain(
    project, cast, post_study, prolific
):
    set_terms(cast.owner, consent="We study captions.")
    visitor = Visitor(project, prolific.link(post_study(), "alice"))
    visitor.page(action="agree", version=1)
    visitor.ground()
    member, before = visitor.member, searchable(project)
    path = f"workers/{member.pk}/personal-data"
    copy = ok(cast.owner.send("get", path))
    assert copy["marketplace"]["external_id"] == "alice" and copy["consents"][0]["text__version"] == 1
    assert (
        copy["tasks"][0]["graph"]["objects"][0]["name"] == "man" and copy["ledger"][0]["amount"] == "0.2500"
    )

    assert "could not be paid" in refused(cast.owner.send("delete", path))
    payout = ok(cast.owner.send("post", "payouts", {"study": project.studies.get().pk}))
    assert "could not be paid" in refused(cast.owner.send("delete", path))
    ok(cast.owner.send("post", f"payouts/{payout['id']}/paid"))
    ok(cast.owner.send("delete", path))
    left = cast.owner.send("get", path).text + cast.owner.send("get", "audit").text
    assert "alice" not in left and "session" not in left and not member.consents.exists()
    assert not User.objects.filter(pk=member.user_id).exists() and ask(visitor)[0] == 401
    assert searchable(project) == before and Assignment.objects.get().member.pseudonym == member.pseudonym
