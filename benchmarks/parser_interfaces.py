"""What parsing costs through Python, the command and REST, on few sentences and on many."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

import parsing
from benchmarks.tables import print_table
from benchmarks.workload import children_cpu
from parsing.protocol import MAX_TEXT_LENGTH
from tests.sites import Site

MANY = 2000
REPEATS = 100


def cost(clock, work, batches):
    """The mean CPU-seconds of a batch."""
    start = clock()
    for batch in batches:
        work(batch)
    return (clock() - start) / len(batches)


def measure(name, texts, site, api):
    server = psutil.Process(site.process.pid)
    singles = [[text] for text in texts[:REPEATS]]

    def command(batch):
        site.command("parse", "--parser", name, stdin="\n".join(batch))

    def rest(batch):
        api.post("parse", json={"texts": batch, "parser": name}).raise_for_status()

    interfaces = {
        "Python, warm": (time.process_time, parsing.load(name).parse, singles),
        "REST": (lambda: sum(server.cpu_times()[:2]), rest, singles),
        "command": (children_cpu, command, singles[:1]),
    }
    longest = " ".join(texts)[:MAX_TEXT_LENGTH]
    for interface, (clock, work, few) in interfaces.items():
        if interface != "command":
            work(["a warm start"])
        one, many, long = (cost(clock, work, batches) for batches in (few, [texts], [[longest]]))
        print(f"{name}, {interface}", file=sys.stderr)
        yield {
            "Parser": name,
            "Through": interface,
            "One caption": f"{1000 * one:,.{int(one < 0.1)}f} ms",
            f"{len(texts):,} captions": f"{len(texts) / many:,.0f} a second",
            f"One text of {MAX_TEXT_LENGTH:,} characters": f"{1000 * long:,.0f} ms",
        }


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--captions", type=Path, required=True, help="COCO's captions_val2017.json")
    captions = json.loads(options.parse_args().captions.read_bytes())["annotations"]
    texts = [" ".join(caption["caption"].split()) for caption in captions[:MANY]]
    with tempfile.TemporaryDirectory() as home, Site(home) as site:
        api = site.admin()
        print_table([row for name in reversed(parsing.PARSERS) for row in measure(name, texts, site, api)])
    first_call = [sys.executable, "-c", "import sys, sceneloom; sceneloom.parse(sys.argv[1])"]
    seconds = cost(children_cpu, lambda text: subprocess.run([*first_call, text], check=True), texts[:3])
    print(f"A new Python process that calls `sceneloom.parse()` once takes {seconds:.2f} s in all.")


if __name__ == "__main__":
    main()
