"""Does retraining raise the shipped parser's score on a dataset? Cross-validated over its images.

python -m benchmarks.parser_retraining DIR, where DIR is a release written by `sceneloom export`.
"""

import argparse
import time
from pathlib import Path
from statistics import fmean

import parsing
from parsing import retraining
from parsing.evaluation import grounded_view
from parsing.examples import read_examples
from scenegraph.metrics import overlap, pooled, tuples
from scenegraph.progress import silent
from scenegraph.triples import from_triples
from workspace.comparison import compare, stable_rank


def f1(cases, side, size):
    """Of objects (tuples of size 1) or relations (size 3), over all sentences together."""

    def chosen(triples):
        return {found for found in tuples(from_triples(triples)) if len(found) == size}

    return 100 * pooled(overlap(chosen(getattr(case, side)), chosen(case.gold)) for case in cases).f1


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("release", type=Path)
    options.add_argument("--folds", type=int, default=15)
    options = options.parse_args()

    examples = read_examples(options.release)
    images = sorted({example.image for example in examples}, key=stable_rank)
    shipped, view = parsing.load(), grounded_view(examples)
    cases, general, seconds = [], [], []
    for fold in range(min(options.folds, len(images))):
        held = set(images[fold :: options.folds])
        start = time.process_time()
        candidate = retraining.adapt([e for e in examples if e.image not in held], 0, silent)
        seconds.append(time.process_time() - start)
        cases += retraining.cases(shipped, candidate, [e for e in examples if e.image in held], view, silent)
        general.append(compare(retraining.general_cases(shipped, candidate, silent)))

    result = compare(cases)
    print(f"{result.cases} sentences of {result.groups} images; {fmean(seconds):.1f} CPU-seconds a training")
    print(f"{'':14}{'shipped':>9}{'retrained':>11}")
    for label, before, after in [
        ("SPICE", result.serving, result.candidate),
        ("objects F1", f1(cases, "before", 1), f1(cases, "after", 1)),
        ("relations F1", f1(cases, "before", 3), f1(cases, "after", 3)),
        ("general set", general[0].serving, fmean(run.candidate for run in general)),
    ]:
        print(f"{label:14}{before:9.1f}{after:11.1f}")
    print(f"SPICE gains {result.gain:+.1f} (95% interval {result.low:+.1f} to {result.high:+.1f})")


if __name__ == "__main__":
    main()
