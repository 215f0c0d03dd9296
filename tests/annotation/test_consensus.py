from itertools import permutations

import pytest

from annotation.models.crowd import Worker
from annotation.models.tasks import Assignment, Slot
from annotation.queries.agreement import agreement_sheet
from annotation.queries.graphs import merged_records
from tests.crowds import (
    RIGHT,
    SPAM,
    TEXT,
    ask,
    fill,
    keep_grounding,
    ok,
    searchable,
    set_terms,
    varied,
    work_graph,
)
from tests.support import Person
from workspace.actions.projects import create_project


def test_the_graph_is_the_consensus_whatever_the_order_of_submits(db):
    answers = [varied("feeding"), varied(man=[96, 20, 80, 150]), varied(man=[104, 20, 80, 150], name="cow")]
    graphs = set()
    for number, order in enumerate(list(permutations(answers))[::2]):
        project = create_project(f"Order {number}")
        fill(project, redundancy=3)
        for n, answer in enumerate(order):
            Person(f"worker{number}-{n}", project, "worker").ground(answer)
        [(_, record)] = merged_records(project, project.images.all())
        graphs.add(record.graph)
        assert not project.slots.exists()
    [graph] = graphs
    assert [thing.name for thing in graph.objects] == ["man", "horse"] and graph.relations[
        0
    ].predicate == "ride"
    assert Assignment.objects.earliest("pk").graph.relations[0].predicate == "feeding"


def test_a_set_redundancy_gives_exactly_that_many_answers_even_when_they_agree(project, cast):
    fill(project, redundancy=3)
    for person in (cast.owner, cast.reviewer, cast.worker):
        person.ground()
    assert ask(cast.second) == (204, "finished")


@pytest.mark.parametrize(
    ("second", "needs_third"), [(varied("rides", name="pony"), False), (varied("feeding"), True)]
)
def test_adaptive_redundancy_asks_for_a_third_only_when_two_disagree(project, cast, second, needs_third):
    fill(project, redundancy=3, adaptive=True)
    cast.worker.ground()
    cast.second.ground(second)
    assert Slot.objects.exists() == needs_third
    if needs_third:
        cast.third.ground(SPAM)
        assert not Slot.objects.exists()


@pytest.mark.parametrize(("graph", "needs_second"), [(RIGHT, False), (varied("feeding"), True)])
def test_a_proven_worker_needs_no_second_opinion_unless_they_stray_from_the_sentence(
    project, cast, graph, needs_second
):
    fill(project, gold=1)
    Worker.objects.create(member=cast.worker.member, checks=5, reliability=0.9, suspicion=-4, next_check=9)
    cast.worker.ground(graph)
    assert Slot.objects.exists() == needs_second


def test_redundancy_one_is_never_overshot_even_with_gold(project, cast):
    fill(project, work=4, gold=1, redundancy=1)
    keep_grounding(cast.worker, RIGHT)
    assert not Slot.objects.exists()


def test_votes_are_weighted_by_reliability(project, cast):
    fill(project, redundancy=3)
    set_terms(cast.owner, currency="GBP")
    for person, reliability in ((cast.worker, 0.3), (cast.second, 0.3), (cast.third, 0.95)):
        Worker.objects.create(member=person.member, checks=5, reliability=reliability)
        person.ground(RIGHT if reliability > 0.5 else SPAM)
    assert work_graph().objects[0].box == (100, 20, 80, 150)


def test_a_reused_box_stays_linked_when_a_later_answer_moves_the_consensus(project, cast):
    fill(project, texts=(TEXT, "a cowboy"), redundancy=2)
    cast.worker.ground()
    task = cast.worker.next("ground")
    cast.worker.submit(task, graph={"objects": [task["boxes"][0] | {"name": "cowboy"}]})
    assert cast.second.next("ground")["boxes"] == []
    cast.second.ground(varied(man=[92, 20, 80, 150]))
    assert len(searchable(project)["work-000.jpg"]) == 2


def test_agreement_is_reported_part_by_part(project, cast):
    fill(project, redundancy=2)
    assert agreement_sheet(project) == []
    cast.worker.ground()
    cast.second.ground(varied("feeding", [0, 0, 20, 10], attributes=["brown", "tall"]))
    figures = ok(cast.owner.send("get", "dashboard"))["agreement"]
    assert figures == pytest.approx(
        {"sentences": 1, "in_doubt": 1, "objects": 1, "boxes": 0.5, "attributes": 2 / 3, "relations": 0}
    )
    assert ("Boxes (IoU)", "0.50") in agreement_sheet(project)
