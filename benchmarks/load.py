"""Workers doing both passes with no pause: errors, tasks given twice, and server CPU per next-and-submit cycle.

    python -m benchmarks.load [--database sqlite postgresql] [--peer NAME=COMMAND]

The CPU is that of the web process and its Celery workers, and takes in the background work that the
submits cause. PostgreSQL's own CPU is shown apart. A peer's COMMAND is a load driver that prints a JSON line
with `cpu_ms_per_cycle` or `cpu_s_per_cycle`.
"""

import argparse
import asyncio
import json
import random
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import ExitStack

import aiohttp

from benchmarks.tables import print_table
from benchmarks.workload import GRAPH, cpu_seconds, percentile, prepare_project, sentence
from tests.services import Postgres, Redis
from tests.sites import Site

CPU = "CPU a cycle, ms"


class Tally:
    def __init__(self):
        self.errors, self.answered, self.seconds, self.refusals = Counter(), Counter(), [], 0


async def work(site, login, kind, deadline, tally):
    rng = random.Random(f"{login}{deadline}")
    async with aiohttp.ClientSession(f"{site.url}/api/v1/", headers=login) as http:
        while (start := time.monotonic()) < deadline:
            async with http.post("projects/load/next", json={"kind": kind}) as response:
                if response.status != 200:
                    if response.status != 204:
                        tally.errors[f"next {response.status}"] += 1
                    return
                task = await response.json()
            answer = {"text": sentence(rng)} if kind == "describe" else {"graph": GRAPH}
            async with http.post(f"assignments/{task['id']}/submit", json=answer) as response:
                reply = await response.json()
            if response.status == 422 and "too close" in reply["detail"]:
                tally.refusals += 1
            elif response.status != 200 or reply["state"] != "submitted":
                tally.errors[f"submit {response.status}"] += 1
            else:
                tally.answered[task["image"]["name"], task["sentence"]] += 1
                tally.seconds.append(time.monotonic() - start)


def stage(site, logins, kind, seconds, database):
    tally = Tally()

    async def everyone():
        deadline = time.monotonic() + seconds
        await asyncio.gather(*(work(site, login, kind, deadline, tally) for login in logins))

    ours, theirs, start = cpu_seconds(site), cpu_seconds(database), time.monotonic()
    asyncio.run(everyone())
    wall = time.monotonic() - start
    time.sleep(3)  # Background work catches up.
    cycles = len(tally.seconds)
    return {
        "Pass": kind,
        "Cycles a second": round(cycles / wall),
        CPU: round(1000 * (cpu_seconds(site) - ours) / cycles, 1),
        "PostgreSQL's CPU, ms": round(1000 * (cpu_seconds(database) - theirs) / cycles, 1) or "",
        "p95, ms": round(percentile(tally.seconds, 95)),
        "Errors": sum(tally.errors.values()),
        "Given twice": sum(count > (10 if kind == "describe" else 1) for count in tally.answered.values()),
    }


def measure(database, images, options):
    with ExitStack() as stack:
        variables, postgres = {}, None
        if database == "postgresql":
            postgres = stack.enter_context(Postgres())
            variables = {"DATABASE_URL": postgres.url, "REDIS_URL": stack.enter_context(Redis()).url}
        site = Site(stack.enter_context(tempfile.TemporaryDirectory()), **variables)
        logins = prepare_project(site, images, options.workers, tokens=options.tokens)
        stack.enter_context(site)
        for kind in ("describe", "ground"):
            stage(site, logins, kind, 1, postgres)  # Warm up.
        return [
            {"Database": database, "Tasks": f"{10 * images:,}"}
            | stage(site, logins, kind, options.seconds, postgres)
            for kind in ("describe", "ground")
        ]


def peer_cost(command):
    output = subprocess.run(command, shell=True, check=True, capture_output=True, text=True).stdout
    row = next(json.loads(line) for line in output.splitlines() if "_per_cycle" in line)
    return row.get("cpu_ms_per_cycle") or 1000 * row["cpu_s_per_cycle"]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "--database", nargs="+", default=["sqlite", "postgresql"], choices=["sqlite", "postgresql"]
    )
    parser.add_argument("--workers", type=int, default=32)
    parser.add_argument("--images", type=int, nargs="+", default=[5000], help="each has 10 describe tasks")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--tokens", action="store_true", help="sign in with API tokens, not cookies")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    options = parser.parse_args()
    rows = [
        row
        for database in options.database
        for images in options.images
        for row in measure(database, images, options)
    ]
    print_table(rows)
    if costs := {name: peer_cost(line) for name, _, line in (peer.partition("=") for peer in options.peer)}:
        ours = rows[1][CPU]
        print_table(
            [
                {"Peer": name, CPU: round(cost, 1), "Times our first grounding row": round(cost / ours, 1)}
                for name, cost in costs.items()
            ]
        )
    if any(row["Errors"] or row["Given twice"] for row in rows):
        raise SystemExit("There were errors, or a task was given twice.")


if __name__ == "__main__":
    main()
