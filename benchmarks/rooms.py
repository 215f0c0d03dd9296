"""How true, and how quick, the rooms are. Run as `python -m benchmarks.rooms`."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from tempfile import TemporaryDirectory

import parsing
from benchmarks.room_checks import faults, is_true
from benchmarks.room_descriptions import describe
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
    print(
        f"{parser or 'true graphs'}: {true.total()} of {stated.total()} relations "
        f"({true.total() / stated.total():.1%}), {faulty} faults among {objects} objects; "
        f"layout median {statistics.median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms"
    )
    print(
        "  " + ", ".join(f"{relation} {true[relation]}/{count}" for relation, count in stated.most_common())
    )


def speed():
    room = room_from_text(FIFTEEN)
    room.to_glb()
    count = len(room.plan.things)
    seconds = []
    for seed in range(20):
        start = time.process_time()
        room_from_text(FIFTEEN, seed).to_glb()
        seconds.append(time.process_time() - start)
    print(f"{count} objects, text to glTF: median {statistics.median(seconds) * 1000:.0f} ms of CPU")
    with TemporaryDirectory() as folder:
        for suffix in ("json", "glb"):
            line = [sys.executable, "-m", "sceneloom", "room", FIFTEEN, "--out", f"{folder}/room.{suffix}"]
            seconds = [command_seconds(line) for _ in range(5)]
            print(f"  the whole command, to .{suffix}: median {statistics.median(seconds):.2f} s of CPU")


def command_seconds(line):
    before = os.times()
    subprocess.run(line, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--first", type=int, default=0, help="the first seed")
    arguments.add_argument("--rooms", type=int, default=200)
    arguments.add_argument("--parser", choices=parsing.PARSERS, default=parsing.DEFAULT_PARSER)
    arguments.add_argument("--verbose", action="store_true", help="print each room that is wrong")
    options = arguments.parse_args()
    for source in (None, options.parser):
        accuracy(range(options.first, options.first + options.rooms), source, options.verbose)
    speed()
