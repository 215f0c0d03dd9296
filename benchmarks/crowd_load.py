"""Hold many connected workers at a human pace, and report latency and memory.

    python -m benchmarks.crowd_load [--cluster] [--workers 1000] [--seconds 300]

All arrive within 20 seconds, and each then submits every 20 seconds or so, on a kept connection. Half describe: they
send what they have typed over a WebSocket once a second. Half ground. All load each photo, and save a draft
when the page does: a second after the first change, and then every 10 seconds.
--cluster runs two web processes and two Celery workers on PostgreSQL, Redis and S3. A worker's socket then
goes to one process, and its requests to the other.
"""

import argparse
import asyncio
import json
import random
import resource
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack

import aiohttp

from benchmarks.tables import print_table
from benchmarks.workload import GRAPH, cpu_seconds, family, percentile, prepare_project, sentence
from tests.services import cluster
from tests.sites import Site

PACE = 20
seconds_of, errors, heard = defaultdict(list), Counter(), Counter()
# Which web process took each sentence, to tell when its news has crossed to another.
taken_by = {}


class Worker:
    def __init__(self, http, site, seed):
        self.http, self.site, self.rng = http, site, random.Random(seed)
        self.socket, self.typed_at = None, None

    async def call(self, name, method, path, body=None):
        start = time.monotonic()
        async with self.http.request(method, self.site.url + path, json=body) as response:
            content = await response.read()
        seconds_of[name].append(time.monotonic() - start)
        if response.status >= 400 and b"too close" not in content:
            errors[f"{name} {response.status}"] += 1
        return json.loads(content) if response.status == 200 and method == "POST" else None

    async def listen(self, site):
        known = {}
        async for message in self.socket:
            news = json.loads(message.data)
            if news["type"] == "verdict":
                seconds_of["live check"].append(time.monotonic() - self.typed_at)
            elif known.setdefault(news["assignment"], news["sentences"]) != news["sentences"]:
                heard["same process" if taken_by.get(news["sentences"][-1]) is site else "other process"] += 1
        errors["socket closed"] += 1

    async def do_task(self, kind):
        task = await self.call("next", "POST", "/api/v1/projects/load/next", {"kind": kind})
        if task is None:  # Nothing has been described yet.
            await asyncio.sleep(PACE / 2)
            return
        await self.call("photo", "GET", task["image"]["url"])
        text, address = sentence(self.rng), f"/api/v1/assignments/{task['id']}"
        for second in range(1, PACE + 1):
            await asyncio.sleep(self.rng.uniform(0.5, 1.5))
            typed = text[: len(text) * second // PACE]
            if self.socket:
                self.typed_at = time.monotonic()
                await self.socket.send_json({"assignment": task["id"], "text": typed})
            if second % 10 == 2:
                await self.call(
                    "draft", "PUT", f"{address}/draft", {"draft": typed if self.socket else GRAPH}
                )
        if self.socket:
            await self.call("hint", "POST", f"{address}/hint", {"text": text})
        taken_by[text] = self.site
        await self.call(
            "submit", "POST", f"{address}/submit", {"text": text} if self.socket else {"graph": GRAPH}
        )


async def work(webs, login, number):
    site, other = webs[number % len(webs)], webs[(number + 1) % len(webs)]
    kind = "describe" if number % 4 < 2 else "ground"
    await asyncio.sleep(random.Random(number).uniform(0, PACE))
    connector = aiohttp.TCPConnector(keepalive_timeout=60)
    async with aiohttp.ClientSession(connector=connector, headers=login) as http:
        worker = Worker(http, site, number)
        for path in ("/p/load/work/", "/api/v1/projects/load/completions"):
            await worker.call("arrival", "GET", path)
        async with asyncio.TaskGroup() as group:
            if kind == "describe":
                worker.socket = await http.ws_connect(f"{other.url}/ws/projects/load/describe")
                group.create_task(worker.listen(other))
            while True:
                await worker.do_task(kind)


async def hold(webs, processes, logins, seconds):
    """Print the figures, and say whether there was no error."""
    workers = [asyncio.create_task(work(webs, login, n)) for n, login in enumerate(logins)]
    await asyncio.sleep(2 * PACE)  # Everyone arrives.
    for name in seconds_of.keys() - {"arrival"}:
        del seconds_of[name]
    used, megabytes = sum(map(cpu_seconds, processes)), []
    for _ in range(5):
        await asyncio.sleep(seconds / 5)
        megabytes.append(
            sum(each.memory_info().rss for process in processes for each in family(process)) >> 20
        )
    cores = (sum(map(cpu_seconds, processes)) - used) / seconds
    errors.update(repr(worker.exception()) for worker in workers if worker.done())
    print_table(
        [
            {
                "Call": name,
                "Count": f"{len(taken):,}",
                "Median, ms": percentile(taken, 50),
                "p95, ms": percentile(taken, 95),
            }
            for name, taken in sorted(seconds_of.items())
        ]
    )
    print(f"Errors: {dict(errors) or 'none'}. Server CPU: {cores:.2f} cores.")
    print(f"Memory at each fifth of the run: {', '.join(map(str, megabytes))} MB.")
    print(f"Live sentences: {heard['same process']:,} within a process, {heard['other process']:,} across.")
    return not errors


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--workers", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--cluster", action="store_true")
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        processes = (
            stack.enter_context(cluster(folder)) if options.cluster else [stack.enter_context(Site(folder))]
        )
        webs = [process for process in processes if isinstance(process, Site)]
        images = max(50, int(options.workers * (options.seconds + 3 * PACE) / PACE / 2 / 8))
        logins = prepare_project(webs[0], images, options.workers, photos=images)
        if not asyncio.run(hold(webs, processes, logins, options.seconds)):
            raise SystemExit("There were errors.")


if __name__ == "__main__":
    main()
