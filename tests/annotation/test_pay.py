from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from annotation.actions import paid_tasks
from annotation.actions.removal import delete_images, purge_project
from annotation.admission import Barred
from annotation.models.crowd import PAID_KINDS, Consent, Crowd
from annotation.models.pay import Entry
from annotation.models.tasks import Assignment
from scenegraph.progress import silent
from tests.annotation.test_leases import at_once, let_leases_run_out
from tests.crowds import (
    RIGHT,
    TEXT,
    ask,
    decide_on,
    fill,
    keep_grounding,
    ok,
    refused,
    set_terms,
    statement,
)
from tests.support import Person
from workspace.actions.projects import create_project
from workspace.sql import write_transaction


def earned(person):
    return Decimal(statement(person)["earned"])


def pay_out(owner):
    payout = ok(owner.send("post", "payouts", {"study": None}))
    return payout["id"], owner.send("get", f"payouts/{payout['id']}/file").text


def test_earnings_are_exact_counted_once_and_at_the_rate_that_was_promised(project, cast):
    fill(project, work=4)
    set_terms(cast.owner, rates={"ground": "0.1"})
    for _ in range(2):
        cast.worker.submit(cast.worker.ground(), graph=RIGHT)
    promised = cast.worker.next("ground")
    set_terms(cast.owner, rates={"ground": "0.0125"})
    cast.worker.submit(promised, graph=RIGHT)
    cast.worker.ground()
    assert earned(cast.worker) == Crowd.objects.get().spent == Decimal("0.3125")


@pytest.mark.parametrize("rate", ["-1", "0.00001", "NaN", "Infinity", "1e400", "cheap"])
def test_a_rate_that_is_no_sum_of_money_is_refused(project, cast, rate):
    assert refused(cast.owner.send("patch", "terms", {"rates": {"ground": rate}}))


def test_the_ledger_cannot_be_changed_and_outlives_an_image_but_not_its_project(project, cast):
    fill(project)
    set_terms(cast.owner, rates={"ground": "1"})
    cast.worker.ground()
    entry = Entry.objects.get()
    for change in (
        entry.save,
        entry.delete,
        project.ledger.all().delete,
        lambda: project.ledger.update(amount=0),
    ):
        with pytest.raises(TypeError, match="only ever added to"):
            change()
    assert "currency can't change" in refused(cast.owner.send("patch", "terms", {"currency": "EUR"}))
    delete_images(project, project.images.all())
    assert earned(cast.worker) == 1
    pay_out(cast.owner)
    purge_project(project, silent)
    assert not Entry.objects.exists()


def test_late_work_is_paid_but_one_sentence_never_twice(project, cast):
    fill(project)
    set_terms(cast.owner, rates={"ground": "1"})
    returned = cast.worker.next("ground")
    cast.worker.act(returned, "return")
    assert "returned" in refused(cast.worker.submit(returned, graph=RIGHT))
    lapsed = cast.worker.next("ground")
    let_leases_run_out()
    cast.second.act(cast.second.next("ground"), "return")
    again = cast.worker.next("ground")
    assert cast.worker.submit(lapsed, graph=RIGHT).json() == {
        "id": lapsed["id"],
        "state": "surplus",
        "earned": "1.0000",
    }
    cast.worker.submit(again, graph=RIGHT)
    assert earned(cast.worker) == 1


def test_a_budget_counts_tasks_in_hand_and_stops_new_ones(project, cast):
    fill(project, work=5)
    set_terms(cast.owner, rates={"ground": "0.40"}, budget="1")
    cast.worker.ground()
    held = cast.second.next("ground")
    assert ask(cast.third) == (204, "budget")
    ok(cast.second.submit(held, graph=RIGHT))
    set_terms(cast.owner, budget="1.20")
    assert len(keep_grounding(cast.third, RIGHT)) == 1


@pytest.mark.django_db(transaction=True)
def test_a_rush_neither_overspends_the_budget_nor_exports_an_earning_twice():
    project = create_project("Rush")
    fill(project, work=8)
    owner, people = Person("owner", project, "owner"), [Person(f"w{n}", project, "worker") for n in range(8)]
    set_terms(owner, rates={"ground": "1"}, budget="3")
    tasks = at_once([lambda person=person: person.next("ground") for person in people])
    holders = [(person, task) for person, task in zip(people, tasks, strict=True) if task]
    at_once([lambda p=p, task=task: p.submit(task, graph=RIGHT) for p, task in holders * 2])
    assert len(holders) == Crowd.objects.get().spent == 3
    statuses = at_once([lambda: owner.send("post", "payouts", {"study": None}).status_code] * 3)
    assert sorted(statuses) == [201, 422, 422]


def test_bonus_files_hold_each_earning_once_and_carry_fractions_of_a_cent(project, cast):
    fill(project, work=2)
    set_terms(cast.owner, rates={"ground": "0.125"})
    cast.worker.ground()
    first, lines = pay_out(cast.owner)
    assert lines == "worker,0.12\n"
    assert "0.005 USD" in cast.owner.browser.get(f"/p/{project.slug}/crowd/bonuses/").text
    assert "Nothing is owed" in refused(cast.owner.send("post", "payouts", {"study": None}))
    cast.worker.ground()
    assert pay_out(cast.owner)[1].endswith(",0.13\n")
    assert Decimal(statement(cast.worker)["owed"]) == 0
    assert cast.owner.send("get", f"payouts/{first}/file").text == lines
    ok(cast.owner.send("post", f"payouts/{first}/paid"))
    assert "marked as paid" in refused(cast.owner.send("get", f"payouts/{first}/file"))


def test_an_adjustment_needs_a_reason_counts_once_and_cannot_make_a_debt(project, cast):
    def adjust(amount, reference, reason="For your trouble"):
        body = {"amount": amount, "reason": reason, "reference": reference}
        return cast.owner.send("post", f"workers/{cast.worker.member.pk}/adjustments", body)

    assert "reason" in refused(adjust("2", "a", " "))
    assert ok(adjust("2", "a")) == ok(adjust("2", "a"))
    assert "already, as 2.00" in refused(adjust("3", "a"))
    assert "more than" in refused(adjust("-2.01", "b"))
    assert earned(cast.worker) == 2
    assert "For your trouble" in cast.worker.browser.get(f"/p/{project.slug}/work/standing/").text


def test_the_dashboard_gives_the_hourly_rate_a_warning_and_a_forecast(project, cast):
    fill(project, work=4, sentences_per_image=2)
    set_terms(cast.owner, rates={"ground": "0.10", "describe": "0.05"}, minimum_hourly="8", budget="1")
    for claimed in (30, 10**6):
        task = cast.worker.next("ground")
        Assignment.objects.filter(pk=task["id"]).update(given_at=timezone.now() - timedelta(seconds=90))
        cast.worker.submit(task, graph=RIGHT, active_seconds=claimed)
    refused(cast.second.submit(cast.second.next("describe"), text=TEXT))
    figures = ok(cast.owner.send("get", "dashboard"))
    assert float(figures["hourly"]) == pytest.approx(6, abs=0.5)
    assert figures["pay"][0]["too_low"] and not figures["over_budget"]
    assert (figures["tasks_to_come"], figures["cost_to_finish"]) == (10, "0.80")
    assert (figures["working"], figures["tasks_done"], figures["gate_refusals"]) == (2, 2, 1)
    assert sum(step["grounded"] for step in figures["steps"]) == 2
    assert "under your minimum of 8.00" in cast.owner.browser.get(f"/p/{project.slug}/crowd/").text


def test_consent_is_asked_only_when_written_and_again_for_each_version(project, cast):
    fill(project, work=3)
    set_terms(cast.owner, rates={"ground": "1"})
    cast.worker.ground()
    for version, text in enumerate(("We study captions.", "We also publish them."), 1):
        set_terms(cast.owner, consent=text)
        assert ask(cast.worker) == (403, "consent")
        assert ok(cast.worker.send("get", "me"))["consent"] == {"version": version, "text": text}
        assert "has changed" in refused(cast.worker.send("post", "consent", {"version": 9, "agreed": True}))
        ok(cast.worker.send("post", "consent", {"version": version, "agreed": False}))
        assert ask(cast.worker) == (403, "declined")
        ok(cast.worker.send("post", "consent", {"version": version, "agreed": True}))
        cast.worker.ground()
    assert sorted(Consent.objects.values_list("text__version", flat=True)) == [1, 2]


def test_agreeing_to_the_consent_text_does_not_lift_a_pause(project, cast):
    set_terms(cast.owner, consent="We study captions.")
    decide_on(cast.owner, cast.worker, "pause")
    for agreed in (False, True):
        ok(cast.worker.send("post", "consent", {"version": 1, "agreed": agreed}))
    assert ask(cast.worker) == (403, "paused")


def test_another_apps_tasks_are_paid_once_and_keep_to_the_terms(project, cast, monkeypatch):
    monkeypatch.setitem(PAID_KINDS, "draw", "Draw")
    set_terms(cast.owner, rates={"draw": "0.30"}, budget="0.50")
    member = cast.worker.member
    assert paid_tasks.may_take(member, "draw")
    for _ in range(2):
        with write_transaction():
            paid_tasks.credit_task(member, "draw", "7", 12)
    assert earned(cast.worker) == Decimal("0.30") and not paid_tasks.may_take(member, "draw")
    decide_on(cast.owner, cast.worker, "pause")
    with pytest.raises(Barred):
        paid_tasks.may_take(member, "draw")
