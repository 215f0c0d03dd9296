import json
import random
import re
from decimal import Decimal

import pytest
from django.db import connection
from msgspec.structs import replace

from annotation.actions import checks, leases
from annotation.actions.releases import ReleaseOptions, make_release
from annotation.models.crowd import Gold, Worker
from annotation.models.tasks import Slot
from annotation.queries.graphs import merged_records
from scenegraph.graph import SceneGraph
from scenegraph.progress import silent
from tests.crowds import (
    RIGHT,
    SPAM,
    TEXT,
    ask,
    dataset,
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
from tests.datasets_support import bring
from tests.support import Person


@pytest.fixture(autouse=True)
def _seeded_draws(monkeypatch):
    """The real ones depend on the secret key and on row numbers."""
    monkeypatch.setattr(checks, "draw", lambda _, what, number: random.Random(f"{what} {number}").random())


def next_gold(person, graph=RIGHT):
    while not is_gold(task := person.next("ground")):
        person.submit(task, graph=graph)
    return task


def test_gold_comes_often_at_first_then_seldom_and_never_twice(project, cast):
    fill(project, work=45, gold=12)
    tasks = keep_grounding(cast.worker, RIGHT)
    gold = [task["image"]["name"] for task in tasks if is_gold(task)]
    assert sum(map(is_gold, tasks[:11])) >= 3
    assert len(set(gold)) == len(gold) <= 7
    assert ask(cast.worker) == (204, "finished")
    assert ask(cast.second) == (204, "finished")


def test_gold_looks_like_work_in_the_task_and_the_receipt(project, cast):
    fill(project, work=12, gold=6, suggestions=True, unaided_share=0)
    set_terms(cast.owner, rates={"ground": "0.05"})
    looks, ids = {True: set(), False: set()}, []
    for _ in range(8):
        task = cast.worker.next("ground")
        assert cast.worker.next("ground") == task
        receipt = ok(cast.worker.submit(task, graph=RIGHT))
        ids.append(task["id"])
        assert Decimal(receipt.pop("earned")) == Decimal("0.05") * len(ids)
        looks[is_gold(task)].add(json.dumps([task | {"id": 0, "image": 0}, receipt | {"id": 0}]))
    assert looks[True] == looks[False] and len(looks[True]) == 1
    assert task["suggestion"]["objects"] and task["boxes"] == []
    assert ids == list(range(ids[0], ids[0] + 8))


def test_work_comes_in_no_order_from_which_gold_would_stand_out(project, cast):
    fill(project, work=20, gold=3)
    names = [task["image"]["name"] for task in keep_grounding(cast.worker, RIGHT) if not is_gold(task)]
    assert len(names) == 20 and names != sorted(names)


def test_boxes_are_offered_only_to_proven_workers_since_gold_has_none(project, cast):
    fill(project, gold=1, texts=(TEXT, "a tall man"), redundancy=1)
    cast.owner.ground()
    worker = Worker.objects.create(member=cast.worker.member, checks=1, next_check=9)
    assert cast.worker.next("ground")["boxes"] == []
    Worker.objects.filter(pk=worker.pk).update(suspicion=-3)
    assert len(cast.worker.next("ground")["boxes"]) == 2


def test_gold_is_not_escaped_by_returning_or_skipping_it(project, cast):
    fill(project, work=8, gold=3)
    task = next_gold(cast.worker)
    cast.worker.act(task, "return")
    again = cast.worker.next("ground")
    assert again["image"] == task["image"]
    cast.worker.act(again, "skip")
    other = cast.worker.next("ground")
    assert is_gold(other) and other["image"] != task["image"]


def test_a_spammer_is_paused_civilly_and_their_work_goes_to_review_and_out_again(project, cast):
    fill(project, work=10, gold=6)
    tasks = keep_grounding(cast.worker, SPAM)
    response = cast.worker.send("post", "next", {"kind": "describe"})
    assert len(tasks) <= 8 and (response.status_code, response["Sceneloom-Reason"]) == (403, "paused")
    assert "earned stays yours" in response.json()["detail"]
    assert "earned stays yours" in cast.worker.browser.get(response["Sceneloom-Location"]).text
    queue = ok(cast.reviewer.send("get", "review"))["items"]
    assert [item["id"] for item in queue] == [task["id"] for task in tasks if not is_gold(task)] != []
    assert not any(searchable(project).values())
    assert Slot.objects.filter(rank=0).count() == 10
    decide_on(cast.reviewer, cast.worker, "resume")
    assert ask(cast.worker)[0] == 200


def test_one_bad_answer_among_good_ones_pauses_nobody(project, cast):
    fill(project, work=20, gold=8)
    cast.worker.submit(next_gold(cast.worker), graph=SPAM)
    keep_grounding(cast.worker, varied("is riding", [106, 28, 80, 150], name="pony"))
    assert ask(cast.worker) == (204, "finished")


def suggest(monkeypatch, graph):
    """Have every task arrive with this graph, boxes and all."""
    parse = SceneGraph.from_dict(graph)
    objects = tuple(replace(thing, box=None, candidates=(thing.box,)) for thing in parse.objects)
    monkeypatch.setattr(leases, "suggestion_for", lambda *_: replace(parse, objects=objects))


def test_accepting_a_slightly_wrong_suggestion_blindly_leads_to_a_pause(project, cast, monkeypatch):
    fill(project, work=12, gold=6)
    suggest(monkeypatch, varied("feeding"))
    assert len(keep_grounding(cast.worker, cast.worker.next("ground")["suggestion"])) <= 10
    assert ask(cast.worker) == (403, "paused")


def test_accepting_a_right_suggestion_proves_nothing(project, cast, monkeypatch):
    fill(project, work=20, gold=4)
    suggest(monkeypatch, RIGHT)
    keep_grounding(cast.worker, cast.worker.next("ground")["suggestion"])
    record = Worker.objects.get().record
    assert record.checks == 4 and not record.proven
    assert set(Gold.objects.values_list("use", flat=True)) == {"easy"}


def test_gold_that_proven_workers_keep_failing_is_withdrawn(project, cast):
    fill(project, work=12, gold=1)
    for person in (cast.worker, cast.second, cast.third):
        Worker.objects.create(member=person.member, checks=5, suspicion=-4)
        person.submit(next_gold(person), graph=SPAM)
    assert Gold.objects.get().use == "disputed"
    assert not any(map(is_gold, keep_grounding(Person("fourth", project, "worker"), RIGHT)))


def test_live_gold_is_kept_from_reuse_search_and_releases_until_it_is_retired(project, cast):
    fill(project, work=0, gold=1, sentences_per_image=3)
    task = cast.reviewer.next("describe")
    assert task["boxes"] == []
    cast.reviewer.submit(task, text="a saddle on a horse")
    assert cast.owner.next("ground")["boxes"] == []
    assert searchable(project) == {"gold-000.jpg": []}
    [(_, record)] = merged_records(project, project.images.all())
    assert not record.objects and record.sentences[0].graph is None
    project.refresh_from_db()
    ok(cast.owner.send("delete", "gold"))
    assert searchable(project, project.revision) == {"gold-000.jpg": ["man", "horse"]}


def test_a_reviewer_makes_gold_and_its_boxes_stop_being_offered_even_where_they_were_reused(project, cast):
    fill(project, texts=(TEXT, "a tall man", "a horse in a field"))
    first = cast.worker.ground()
    task = cast.second.next("ground")
    cast.second.submit(task, graph={"objects": task["boxes"][:1]})
    assert len(cast.owner.next("ground")["boxes"]) == 2
    ok(decide(cast.reviewer, first, "gold"))
    assert cast.owner.next("ground")["boxes"] == []
    assert [gold["sentence"] for gold in ok(cast.reviewer.send("get", "gold"))["results"]] == [TEXT]
    assert TEXT in cast.reviewer.browser.get(f"/p/{project.slug}/review/gold/").text


@pytest.fixture
def qualification(project, cast):
    fill(project, work=3, gold=2, sentences_per_image=2)
    for gold in Gold.objects.all():
        ok(cast.owner.send("put", f"gold/{gold.pk}", {"qualification": True, "explanation": "Box it all."}))
    set_terms(cast.owner, rates={"ground": "0.10"}, pass_mark=0.5)


def test_the_qualification_comes_first_is_paid_and_gives_feedback(qualification, cast):
    assert ask(cast.worker, "describe") == (204, "qualification")
    wrong, right = (
        ok(cast.worker.submit(cast.worker.next("ground"), graph=graph))
        for graph in (varied("feeding"), RIGHT)
    )
    assert not wrong["feedback"]["passed"] and right["feedback"]["passed"]
    assert (
        "relations differ" in wrong["feedback"]["advice"][0]
        and wrong["feedback"]["advice"][1] == "Box it all."
    )
    assert wrong["feedback"]["expected"]["relations"][0]["predicate"] == "riding"
    assert Decimal(right["earned"]) == Decimal("0.20")
    assert ask(cast.worker, "describe")[0] == 200
    assert "feedback" not in ok(cast.worker.submit(cast.worker.next("ground"), graph=RIGHT))


def test_a_qualification_task_has_no_boxes_to_accept(qualification, cast, monkeypatch):
    suggest(monkeypatch, RIGHT)
    task = cast.worker.next("ground")
    assert "has no box" in refused(cast.worker.submit(task, graph=task["suggestion"]))


def test_failing_or_skipping_the_qualification_screens_a_worker_out(qualification, cast):
    cast.worker.ground(SPAM)
    cast.worker.act(cast.worker.next("ground"), "skip")
    assert ask(cast.worker) == ask(cast.worker, "describe") == (403, "screened")
    assert Decimal(statement(cast.worker)["earned"]) == Decimal("0.10")


def test_a_spammer_who_finishes_the_work_before_any_gold_is_still_caught(project, cast, monkeypatch):
    fill(project, work=1, gold=4)
    monkeypatch.setattr(checks, "draw", lambda *_: 0.9)
    assert [is_gold(task) for task in keep_grounding(cast.worker, SPAM)] == [False, True, True, True]
    assert ask(cast.worker) == (403, "paused") and work_graph() is None


def test_a_project_with_no_crowd_settings_makes_no_query_for_them(project, cast):
    fill(project)
    tables = set()

    def note_table(execute, statement, *rest):
        tables.update(re.findall(r"(?:FROM|INTO|UPDATE) annotation_(\w+)", statement))
        return execute(statement, *rest)

    with connection.execute_wrapper(note_table):
        cast.worker.ground()
    assert tables == {"assignment", "image", "sentence", "slot"}


def test_imported_gold_is_counted_once_and_is_never_a_workers_other_answer(project, cast):
    fill(project, work=2)
    cast.worker.ground(SPAM)
    cast.worker.ground(RIGHT)
    known = {"images.jsonl": dataset("work", 2, RIGHT)["images.jsonl"]}
    first, again = (bring(project, known, gold=True) for _ in range(2))
    assert (first.counts["gold tasks"], again.counts) == (1, {})
    assert [gold.image.name for gold in Gold.objects.all()] == ["work-001.jpg"]


def test_a_public_release_and_live_gold_never_share_an_answer(project, cast):
    def publish(published):
        return cast.owner.send("patch", "releases/1", {"published": published})

    fill(project)
    task = cast.worker.ground()
    make_release(project, ReleaseOptions(), silent)
    ok(publish(True))
    assert "Release 1 is public" in refused(decide(cast.reviewer, task, "gold"))
    ok(publish(False))
    ok(decide(cast.reviewer, task, "gold"))
    assert "answers to gold" in refused(publish(True))
    ok(cast.owner.send("delete", "gold"))
    ok(publish(True))
