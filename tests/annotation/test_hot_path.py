"""What runs for every task takes a fixed number of queries, none of which reads a whole table."""

from django.db import connection

from annotation.actions.parses import parse_project
from tests.support import MAN_ON_HORSE, add_photos

# These count the token, its user, the project and the membership.
MOST_QUERIES = {
    "next describe": 12,
    "check": 6,
    "draft": 8,
    "submit describe": 16,
    "next ground": 14,
    "submit ground": 16,
}


def queries_of_one_round(worker, text):
    seen, current = {}, []

    def record(execute, sql, values, *more):
        if "SAVEPOINT" not in sql:
            current.append((sql, values))
        return execute(sql, values, *more)

    def step(name, call):
        current.clear()
        with connection.execute_wrapper(record):
            result = call()
        seen[name] = list(current)
        assert getattr(result, "status_code", 200) < 300
        return result

    task = step("next describe", lambda: worker.next("describe"))
    step("check", lambda: worker.act(task, "check", text=text))
    step("draft", lambda: worker.send("put", f"/api/v1/assignments/{task['id']}/draft", {"draft": text}))
    step("submit describe", lambda: worker.submit(task, text=text))
    parse_project(worker.project)
    task = step("next ground", lambda: worker.next("ground"))
    step("submit ground", lambda: worker.submit(task, graph=MAN_ON_HORSE))
    return seen


def test_the_number_of_queries_is_small_and_does_not_grow_with_the_work(project, cast):
    add_photos(project, 2)
    cast.owner.describe("a man riding a horse")
    early = queries_of_one_round(cast.worker, "a red bus")
    for n in range(12):
        cast.owner.describe(f"marker{n}")
    for _ in range(8):
        cast.second.ground()
    late = queries_of_one_round(cast.worker, "two dogs")
    for name, most in MOST_QUERIES.items():
        assert len(late[name]) <= len(early[name]) <= most, name


def test_no_query_scans_or_sorts_a_large_table(project, cast):
    add_photos(project, 2)
    cast.owner.describe("a man riding a horse")
    queries = [query for step in queries_of_one_round(cast.worker, "a red bus").values() for query in step]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off"
            )  # As when tables are large.
        for sql, values in queries:
            cursor.execute(f"{connection.ops.explain_query_prefix()} {sql}", values)
            plan = str(cursor.fetchall())
            assert "SCAN " not in plan and "Seq Scan" not in plan, (sql, plan)
            if "FROM annotation_slot it" in sql:
                assert "TEMP B-TREE" not in plan and "Sort" not in plan, (sql, plan)
