"""What parsing costs through Python, the command and REST, on few sentences and on many.

python -m benchmarks.parser_interfaces CAPTIONS, where CAPTIONS is COCO's captions_val2017.json.
"""

import argparse
import json
import resource
import tempfile
import time
from pathlib import Path

import psutil

import parsing
from parsing.protocol import MAX_TEXT_LENGTH
from tests.sites import Site

MANY = 2000
REPEATS = 100


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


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
        "Python": (time.process_time, parsing.load(name).parse, singles),
        "REST": (lambda: sum(server.cpu_times()[:2]), rest, singles),
        "command": (children_seconds, command, singles[:1]),
    }
    longest = " ".join(texts)[:MAX_TEXT_LENGTH]
    for interface, (clock, work, few) in interfaces.items():
        if interface != "command":
            work(["a warm start"])
        one, many, long = (cost(clock, work, batches) for batches in (few, [texts], [[longest]]))
        print(
            f"{name:12}{interface:10}{1000 * one:>14.1f}{len(texts) / many:>20,.0f}{1000 * long:>20,.0f}",
            flush=True,
        )


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("captions", type=Path)
    captions = json.loads(options.parse_args().captions.read_bytes())["annotations"]
    texts = [" ".join(caption["caption"].split()) for caption in captions[:MANY]]
    print(f"{'CPU time':22}{'one, ms':>14}{f'{MANY:,}, a second':>20}{'longest text, ms':>20}")
    with tempfile.TemporaryDirectory() as home, Site(home) as site:
        api = site.admin()
        for name in parsing.PARSERS:
            measure(name, texts, site, api)


if __name__ == "__main__":
    main()
