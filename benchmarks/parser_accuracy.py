"""The paper's Table 3 on FACTUAL: both baselines and the three shipped parsers."""

import argparse
import sys
from pathlib import Path

import parsing
from benchmarks.tables import print_table
from parsing.commands import baselines, evaluation_sets
from parsing.evaluation import LENGTHS, evaluate, pronoun_accuracy


def cell(scores):
    return f"{scores.set_match:.1f} / {scores.spice:.1f} / {scores.smatch:.1f}"


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--factual", type=Path, required=True, help="the folder with train.csv and dev.csv")
    factual = options.parse_args().factual
    (dev, view), (long, _) = evaluation_sets(factual).values()
    parsers = baselines(factual) | {name: parsing.load(name) for name in parsing.PARSERS}
    overall, by_length = [], []
    for name, parser in parsers.items():
        print(f"Scoring {name}", file=sys.stderr)
        graphs = parser.parse([example.text for example in dev + long])
        on_dev, on_long = evaluate(graphs[: len(dev)], dev, view), evaluate(graphs[len(dev) :], long, view)
        right, asked = pronoun_accuracy(graphs, dev + long)
        overall.append(
            {
                "Parser": name,
                f"Dev ({len(dev):,})": cell(on_dev["all"]),
                f"Held-out long ({len(long)})": cell(on_long["all"]),
                f"Pronouns ({asked})": f"{right} ({right / asked:.0%})",
            }
        )
        if name in parsing.PARSERS:
            lengths = {f"{label} ({on_dev[label].sentences})": cell(on_dev[label]) for label in LENGTHS}
            by_length.append({"Parser": name} | lengths)
    print_table(overall)
    print_table(by_length)


if __name__ == "__main__":
    main()
