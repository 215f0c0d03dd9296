from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from annotation.models.images import Sentence
from annotation.models.tasks import Assignment, Slot
from tests.crowds import (
    RIGHT,
    SPAM,
    TEXT,
    ask,
    decide,
    decide_on,
    fill,
    is_gold,
    keep_grounding,
    ok,
    refused,
    searchable,
    set_terms,
    statement,
    varied,
    work_graph,
)
from tests.support import add_photos


def queue(reviewer, **wanted):
    return ok(reviewer.send("get", "review", wanted))["items"]


def audit(owner):
    return [entry["action"] for entry in ok(owner.send("get", "audit"))["results"]]


def test_the_queue_puts_reports_first_and_then_the_most_doubtful(project, cast):
    fill(project, work=3)
    plain, strays = cast.worker.ground(), cast.worker.ground(varied("feeding"))
    reported = cast.second.next("ground")
    cast.second.act(reported, "report", reason="wrong", note="No horse")
    items = queue(cast.reviewer)
    assert [item["id"] for item in items] == [reported["id"], strays["id"], plain["id"]]
    assert items[0]["reasons"][0] == "Reported as wrong: No horse"
    assert "The labels stray from the sentence" in items[1]["reasons"]
    ok(decide(cast.reviewer, plain, "accept"))
    assert [item["id"] for item in queue(cast.reviewer, worker=cast.worker.member.pk)] == [strays["id"]]


def test_speed_pasting_and_repeats_only_raise_flags(project, cast):
    fill(project, work=0, sentences_per_image=1)
    add_photos(project, 5)
    for _ in range(4):
        ok(
            cast.worker.submit(
                cast.worker.next("describe"), text="A very nice picture of something.", pasted=True
            )
        )
    assert Assignment.objects.latest("pk").flags.split()[-2:] == ["pasted", "repeated"]
    slow = cast.worker.next("describe")
    Assignment.objects.filter(pk=slow["id"]).update(given_at=timezone.now() - timedelta(minutes=1))
    cast.worker.submit(slow, text="a red bus", active_seconds=9)
    assert Assignment.objects.get(pk=slow["id"]).flags == ""
    assert Sentence.objects.filter(standing="accepted").count() == 5


def test_rejecting_reopens_the_task_keeps_the_pay_and_can_be_undone(project, cast):
    fill(project)
    set_terms(cast.owner, rates={"ground": "0.25"})
    task = cast.worker.ground()
    project.refresh_from_db()
    assert "reason" in refused(decide(cast.reviewer, task, "reject"))
    ok(decide(cast.reviewer, task, "reject", reason="Loose <b>boxes</b>"))
    assert searchable(project, project.revision) == {"work-000.jpg": []}
    assert ask(cast.worker) == (204, "done") and Slot.objects.count() == 1
    assert cast.worker.submit(task, graph=RIGHT).json()["state"] == "rejected"
    assert Decimal(statement(cast.worker)["owed"]) == Decimal("0.25")
    assert "Loose &lt;b&gt;boxes" in cast.worker.browser.get(f"/p/{project.slug}/work/standing/").text
    ok(decide(cast.reviewer, task, "accept"))
    assert searchable(project) == {"work-000.jpg": ["man", "horse"]} and not Slot.objects.exists()
    assert audit(cast.owner)[-2:] == ["rejected", "accepted"]


def test_rejecting_a_sentence_withdraws_its_grounding_task_and_asks_for_another(project, cast):
    fill(project, work=0, sentences_per_image=1)
    add_photos(project)
    ok(decide(cast.reviewer, cast.worker.describe("a red bus"), "reject", reason="There is no bus."))
    assert list(Slot.objects.values_list("kind", flat=True)) == ["describe"]


def test_a_fix_overrules_the_answers_and_leaves_them_as_sent(project, cast):
    fill(project, redundancy=3)
    task = cast.worker.ground(SPAM)
    cast.second.ground(SPAM)
    assert "outside the image" in refused(
        decide(cast.reviewer, task, "fix", graph=varied(man=[0, 0, 999, 9]))
    )
    ok(decide(cast.reviewer, task, "fix", graph=RIGHT))
    assert work_graph().objects[0].box == (100, 20, 80, 150)
    assert Assignment.objects.get(pk=task["id"]).graph.objects[0].box == (0, 0, 20, 20)
    assert not Slot.objects.exists() and queue(cast.reviewer) == []


def test_an_upheld_report_is_paid_once_and_a_dismissed_one_brings_the_sentence_back(project, cast):
    fill(project, work=2)
    set_terms(cast.owner, rates={"ground": "0.25"})
    tasks = []
    for _ in range(2):
        tasks.append(cast.worker.next("ground"))
        cast.worker.act(tasks[-1], "report", reason="offensive")
    assert not Slot.objects.exists() and Decimal(statement(cast.worker)["earned"]) == 0
    assert "upheld or dismissed" in refused(decide(cast.reviewer, tasks[0], "accept"))
    for task, decision in ((tasks[0], "uphold"), (tasks[0], "uphold"), (tasks[1], "dismiss")):
        ok(decide(cast.reviewer, task, decision))
    assert list(Sentence.objects.order_by("pk").values_list("standing", flat=True)) == [
        "rejected",
        "accepted",
    ]
    assert Slot.objects.count() == 1 and Decimal(statement(cast.worker)["earned"]) == Decimal("0.25")


@pytest.mark.parametrize("kind", ["describe", "ground"])
def test_one_worker_cannot_empty_a_project_by_reporting_everything(project, cast, kind):
    fill(project, work=7, sentences_per_image=2)
    while task := cast.worker.next(kind):
        cast.worker.act(task, "report", reason="offensive")
    assert Slot.objects.filter(kind=kind).count() == 4
    assert len(queue(cast.reviewer)) == 7


def test_all_of_a_workers_work_is_set_aside_and_restored(project, cast):
    fill(project, work=2, sentences_per_image=2)
    cast.worker.ground()
    cast.worker.describe("a green field")
    held, before = cast.worker.next("ground"), searchable(project)
    decide_on(cast.reviewer, cast.worker, "set-aside")
    assert not any(searchable(project).values()) and ask(cast.worker) == (403, "paused")
    assert Sentence.objects.get(text="a green field").standing == "rejected"
    assert cast.worker.submit(held, graph=RIGHT).json()["state"] == "surplus"
    decide_on(cast.reviewer, cast.worker, "restore")
    assert searchable(project) == before
    assert Sentence.objects.get(text="a green field").standing == "accepted"
    assert audit(cast.owner) == ["paused", "set work aside", "restored work"]


def test_an_owner_splits_and_joins_objects_and_later_answers_respect_it(project, cast):
    fill(project, texts=(TEXT, "a man on a horse"), redundancy=2)
    keep_grounding(cast.worker, RIGHT)
    path = f"images/{project.images.get().pk}/merge"

    def correct(**change):
        return cast.owner.send(
            "post", path, {"revision": ok(cast.owner.send("get", path))["revision"]} | change
        )

    ok(correct(split=[0, 1]))
    keep_grounding(cast.second, RIGHT)
    names = searchable(project)["work-000.jpg"]
    assert sorted(names) == ["horse", "man", "man"]
    assert "One sentence" in refused(correct(join=[0, 1, 2]))
    assert "has changed" in refused(correct(join=[0, 2], revision=0))
    ok(correct(join=[place for place, name in enumerate(names) if name == "man"]))
    assert searchable(project)["work-000.jpg"] == ["man", "horse"]


@pytest.mark.parametrize("first", ["fix", "gold"])
def test_a_new_verdict_takes_back_a_fix_or_gold_made_by_mistake(project, cast, first):
    fill(project)
    task = cast.worker.ground(SPAM)
    ok(decide(cast.reviewer, task, first, graph=RIGHT))
    ok(decide(cast.reviewer, task, "reject", reason="The boxes are astray."))
    assert (work_graph(), project.gold.count(), Slot.objects.count()) == (None, 0, 1)
    ok(decide(cast.reviewer, task, "fix", graph=RIGHT))
    ok(decide(cast.reviewer, task, "accept"))
    assert work_graph().objects[0].box == (0, 0, 20, 20)


def test_a_reviewer_can_see_a_failed_gold_answer_beside_the_known_one(project, cast):
    fill(project, work=1, gold=1)
    [task] = [task for task in keep_grounding(cast.worker, SPAM) if is_gold(task)]
    [item] = queue(cast.reviewer, task=task["id"])
    boxes = [item[graph]["objects"][0]["box"] for graph in ("graph", "current")]
    assert boxes == [SPAM["objects"][0]["box"], RIGHT["objects"][0]["box"]]
    assert (
        f"?task={task['id']}"
        in cast.reviewer.browser.get(f"/p/{project.slug}/review/workers/{cast.worker.member.pk}/").text
    )
    assert "nothing to review" in refused(decide(cast.reviewer, task, "accept"))
