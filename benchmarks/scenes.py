"""How true, and how quick, clip-art scenes are. Run as `python -m benchmarks.scenes --data DIR`."""

import argparse
import math
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory

import numpy as np
from msgspec.structs import replace

import parsing
from benchmarks.scene_checks import CONTRASTS, contrast_holds, plain_story
from benchmarks.tables import print_table
from benchmarks.workload import children_cpu
from scenegraph.sources import sources_at
from sceneloom.console import progress_bar
from scenes.clipart.render import render_png, render_svg
from scenes.crf import casting, evaluation
from scenes.crf.field import Field
from scenes.crf.generation import best_spot, draw, search
from scenes.crf.model import shipped
from scenes.crf.retrieval import Gallery, rank_of
from scenes.stories import read_stories

PAPER_STEPS = 30_000


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), 1000 * (time.process_time() - start)


def accuracy(folds, progress):
    """Settings are chosen with the second descriptions as queries, so the first are the ones to quote."""
    swapped = [
        fold._replace(
            queries=[replace(story, descriptions=story.descriptions[::-1]) for story in fold.queries]
        )
        for fold in folds
    ]
    for title, tested in (("Set 1 as queries", folds), ("Set 2 as queries", swapped)):
        print_table(
            [
                {title: name} | evaluation.cells(figures)
                for name, figures in evaluation.evaluate(tested, parsing.load(), 0, progress).items()
            ]
        )


def parsers(folds, progress):
    gallery = Gallery([story.pieces for fold in folds for story in fold.queries])
    rows = []
    for name in parsing.PARSERS:
        progress(f"Ranking with the {name} parser")
        scores = [
            gallery.scores(model, reading)
            for model, queries in folds
            for reading in model.read([story.descriptions[1] for story in queries], parsing.load(name))
        ]
        rank = fmean(rank_of(row, true) for true, row in enumerate(scores))
        rows.append({"Parser of the queries": name, "Mean rank, set 2": f"{rank:.2f}"})
    print_table(rows)


def contrasts(folds):
    def count(relation, model):
        return sum(contrast_holds(relation, model, seed) for seed in range(10))

    print_table(
        [
            {
                "Jenny … Mike": relation,
                "Seeds of 10, shipped model": count(relation, shipped()),
                "Each fold's model": ", ".join(str(count(relation, fold.model)) for fold in folds),
            }
            for relation in CONTRASTS
        ]
    )


def statements(count=200):
    stories = [plain_story(seed) for seed in range(1000, 1000 + count)]
    true = sum(not faults(draw(shipped(), text, seed).pieces) for seed, (text, faults) in enumerate(stories))
    print_table([{"Template stories": count, "With everything present, visible and as stated": true}])


def paper_search(field, noise):
    """Section 5.1: sample one object's occurrence, move it to its best spot, and keep the best scene seen."""
    odds = [
        math.inf
        if node.gain is None
        else node.gain / casting.OCCURRENCE_WEIGHT + casting.OCCURRENCE_THRESHOLD
        for node in field.nodes
    ]
    named = [index for index, node in enumerate(field.nodes) if node.gain is None]
    state, best = [None] * len(odds), -math.inf
    for index, doubt in zip(
        noise.integers(len(odds), size=PAPER_STEPS), noise.logistic(size=PAPER_STEPS), strict=True
    ):
        spot = best_spot(field.conditional(index, state)) if odds[index] > doubt else None
        if spot != state[index]:
            state[index] = spot
            if all(state[number] for number in named):
                best = max(best, field.score(state))
    return best


def searches(texts, progress):
    ours, theirs = [], []
    for seed, reading in enumerate(shipped().read(texts)):
        progress("Searching as the paper does", seed, len(texts))
        cast = casting.cast(shipped(), reading, np.random.default_rng(seed), -math.inf)
        # The product leaves out objects that cannot pay for themselves. The rest have one set of potentials.
        cast.nodes.sort(key=lambda node: node.gain is not None and node.gain <= 0)
        offered = [node for node in cast.nodes if node.gain is None or node.gain > 0]
        field, whole = (
            Field(shipped(), casting.Cast(nodes, cast.relations, []), np.random.default_rng(seed))
            for nodes in (offered, cast.nodes)
        )
        state, milliseconds = timed(search, field, np.random.default_rng(seed))
        theirs.append(timed(paper_search, whole, np.random.default_rng(seed)))
        ours.append((whole.score(state + [None] * (len(cast.nodes) - len(state))), milliseconds))
    print_table(
        [
            {
                f"Search, {len(texts)} descriptions": name,
                "Mean score": f"{fmean(score for score, _ in runs):.2f}",
                "As good as the other": sum(a[0] >= b[0] - 1e-3 for a, b in zip(runs, others, strict=True)),
                "Median time": f"{median(spent for _, spent in runs):,.0f} ms",
            }
            for name, runs, others in (
                ("Sceneloom", ours, theirs),
                ("The paper's 30,000 steps", theirs, ours),
            )
        ]
    )


def times(texts):
    draw(shipped(), texts[0])
    drawn = [timed(draw, shipped(), text) for text in texts]
    spent = {"A scene from three sentences, warm": [milliseconds for _, milliseconds in drawn]}
    for name, render in (("Painting it as SVG", render_svg), ("Painting it as PNG, 500 × 400", render_png)):
        spent[name] = [timed(render, drawing.pieces)[1] for drawing, _ in drawn]
    cold = spent["`sceneloom scene`, from a cold start"] = []
    with TemporaryDirectory() as folder:
        for text in texts[:5]:
            before = children_cpu()
            command = [sys.executable, "-m", "sceneloom", "scene", text, "--out", f"{folder}/scene.json"]
            subprocess.run(command, check=True, capture_output=True)
            cold.append(1000 * (children_cpu() - before))
    figures = {name: (f"{median(ms):,.1f} ms", f"{max(ms):,.1f} ms") for name, ms in spent.items()}
    print_table([{"Work": name, "Median": usual, "Slowest": most} for name, (usual, most) in figures.items()])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="Abstract Scenes' sentences and layouts")
    parser.add_argument("--only", choices=["accuracy", "search", "time"], help="one part of the tables")
    options = parser.parse_args()
    stories = read_stories(sources_at(options.data))
    with progress_bar() as progress:
        if options.only in (None, "accuracy"):
            folds = list(evaluation.folds(stories, parsing.load(), 0, progress))
            accuracy(folds, progress)
            parsers(folds, progress)
            contrasts(folds)
            statements()
        if options.only in (None, "search"):
            searches([story.descriptions[0] for story in evaluation.queries_among(stories, 20)], progress)
    if options.only in (None, "time"):
        times([story.descriptions[0] for story in evaluation.queries_among(stories, 100)])


if __name__ == "__main__":
    main()
