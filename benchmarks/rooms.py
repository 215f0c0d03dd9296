"""How true, and how quick, the rooms are. Run as `python -m benchmarks.rooms`."""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from tempfile import TemporaryDirectory

import parsing
from benchmarks.room_checks import faults, is_true
from benchmarks.room_descriptions import describe
from benchmarks.tables import print_table
from benchmarks.workload import children_cpu
from scenes.rooms.room import build_room, room_from_text

FIFTEEN = (
    "Four chairs are around a wooden table. Four plates and a vase are on the table. "
    "A sofa is to the left of the table. A floor lamp is next to the sofa. "
    "Two paintings are on the wall. There is a plant in the corner."
)


def accuracy(seeds, parser, verbose):
    stated, true, faulty, seconds, objects = Counter(), Counter(), 0, [], 0
    for seed in seeds:
        description = describe(seed)
        graph = parsing.parse(description.text, parser) if parser else description.graph
        start = time.process_time()
        room = json.loads(build_room(graph, seed).to_json())
        seconds.append(time.process_time() - start)
        false = [fact for fact in description.facts if not is_true(fact, room)]
        stated.update(fact.relation for fact in description.facts)
        true.update(fact.relation for fact in description.facts if fact not in false)
        found = faults(room)
        faulty, objects = faulty + len(found), objects + len(room["objects"])
        if verbose and (false or found):
            print(
                f"  {seed}: {description.text}\n    {[' '.join(fact[:3]) for fact in false]} {found} {room['unmet']}"
            )
    return {
        "Built from": f"The text, through the {parser} parser" if parser else "The true graph",
        "Relations true": f"{true.total():,} of {stated.total():,} ({true.total() / stated.total():.1%})",
        "Floating, overlapping or outside": f"{faulty} of {objects:,} objects",
        "Layout, median": f"{statistics.median(seconds) * 1000:.0f} ms",
        "Slowest": f"{max(seconds) * 1000:.0f} ms",
    }


def speed():
    room = room_from_text(FIFTEEN)
    room.to_glb()
    count = len(room.plan.things)
    seconds = []
    for seed in range(20):
        start = time.process_time()
        room_from_text(FIFTEEN, seed).to_glb()
        seconds.append(time.process_time() - start)
    times = {"From text to glTF, in a running process": seconds}
    with TemporaryDirectory() as folder:
        for suffix in ("json", "glb"):
            line = [sys.executable, "-m", "sceneloom", "room", FIFTEEN, "--out", f"{folder}/room.{suffix}"]
            times[f"`sceneloom room` to `.{suffix}`, from a cold start"] = [
                command_seconds(line) for _ in range(5)
            ]
    return [
        {f"A room of {count} objects": work, "Median": f"{statistics.median(taken) * 1000:.0f} ms"}
        for work, taken in times.items()
    ]


def command_seconds(line):
    before = children_cpu()
    subprocess.run(line, check=True, capture_output=True)
    return children_cpu() - before


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--first", type=int, default=0, help="the first seed")
    arguments.add_argument("--rooms", type=int, default=200)
    arguments.add_argument("--parser", choices=parsing.PARSERS, default=parsing.DEFAULT_PARSER)
    arguments.add_argument("--verbose", action="store_true", help="print each room that is wrong")
    options = arguments.parse_args()
    seeds = range(options.first, options.first + options.rooms)
    print_table([accuracy(seeds, source, options.verbose) for source in (options.parser, None)])
    print_table(speed())
