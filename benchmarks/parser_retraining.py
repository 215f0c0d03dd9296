"""Does retraining raise the shipped parser's score on a dataset? Cross-validated over its images."""

import argparse
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

import parsing
from benchmarks.tables import print_table
from parsing import retraining
from parsing.evaluation import grounded_view
from parsing.examples import read_examples
from scenegraph.metrics import overlap, pooled, tuples
from scenegraph.progress import silent
from scenegraph.triples import from_triples
from tests.sites import Site
from workspace.comparison import compare, stable_rank


def f1(cases, side, size):
    """Of objects (tuples of size 1) or relations (size 3), over all sentences together."""

    def chosen(triples):
        return {found for found in tuples(from_triples(triples)) if len(found) == size}

    return 100 * pooled(overlap(chosen(getattr(case, side)), chosen(case.gold)) for case in cases).f1


def released_examples(dataset):
    """The sentences as a retraining job would get them: imported, and then released."""
    with tempfile.TemporaryDirectory() as home:
        site, release = Site(home), Path(home, "release")
        site.command("import", dataset.resolve(), "--project", "data")
        site.command("export", "--project", "data", "--out", release)
        return read_examples(release)


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--dataset", type=Path, required=True, help="anything that `sceneloom import` reads")
    options.add_argument("--folds", type=int, default=15)
    options = options.parse_args()

    examples = released_examples(options.dataset)
    images = sorted({example.image for example in examples}, key=stable_rank)
    shipped, view = parsing.load(), grounded_view(examples)
    cases, general = [], []
    for fold in range(min(options.folds, len(images))):
        held = set(images[fold :: options.folds])
        start = time.process_time()
        candidate = retraining.adapt([e for e in examples if e.image not in held], 0, silent)
        print(f"Fold {fold + 1} took {time.process_time() - start:.1f} CPU-seconds", file=sys.stderr)
        cases += retraining.cases(shipped, candidate, [e for e in examples if e.image in held], view, silent)
        general.append(compare(retraining.general_cases(shipped, candidate, silent)))

    result = compare(cases)
    interval = f" ({result.low:+.1f} to {result.high:+.1f})"
    scores = [
        ("SPICE", result.serving, result.candidate, interval),
        ("Objects, F1", f1(cases, "before", 1), f1(cases, "after", 1), ""),
        ("Relations, F1", f1(cases, "before", 3), f1(cases, "after", 3), ""),
        ("SPICE on the general set", general[0].serving, fmean(run.candidate for run in general), ""),
    ]
    print_table(
        [
            {
                f"{result.cases} sentences of {result.groups} images": label,
                "Shipped": f"{before:.1f}",
                "Retrained": f"{after:.1f}",
                "Gain (95% interval)": f"{after - before:+.1f}{note}",
            }
            for label, before, after, note in scores
        ]
    )


if __name__ == "__main__":
    main()
