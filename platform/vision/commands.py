"""`sceneloom train geometry --data PATH --out DIR`."""

import sys
from argparse import Namespace
from statistics import fmean

from scenegraph.graph import SceneGraph
from scenegraph.progress import Progress
from vision.geometry_training import contests, fit

_HELD_OUT_EVERY = 10


def train(options: Namespace, progress: Progress) -> None:
    path = options.data / "images.jsonl" if options.data.is_dir() else options.data
    graphs = [SceneGraph.from_json(line) for line in path.read_bytes().splitlines() if line.strip()]
    model = fit(
        (graph for n, graph in enumerate(graphs) if n % _HELD_OUT_EVERY), None, options.seed, progress
    )
    model.save(options.out)
    if wins := [won for graph in graphs[::_HELD_OUT_EVERY] for _, won in contests(model, graph)]:
        print(
            f"\nOn {len(wins):,} held-out relations, the real boxes beat chance ones {fmean(wins):.1%} of the time.",
            file=sys.stderr,
        )
