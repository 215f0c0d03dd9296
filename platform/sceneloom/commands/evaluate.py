"""Score parsers against sentences with known graphs, or the scene model against known layouts."""

from argparse import ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path

import parsing
from parsing import commands
from sceneloom.commands.parse import chosen_parser
from sceneloom.console import progress_bar


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name",
        nargs="?",
        choices=[*parsing.PARSERS, "all", "scene"],
        default=parsing.DEFAULT_PARSER,
        help="`all` is the three parsers and the paper's baselines",
    )
    parser.add_argument(
        "--data",
        type=Path,
        required=True,
        metavar="PATH",
        help="FACTUAL's folder, a CSV file like its own, a release's folder, or for `scene` Abstract Scenes' folder",
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--model", type=Path, metavar="DIR", help="what `sceneloom train --out` wrote")
    source.add_argument("--project", metavar="SLUG", help="score the parser that serves this project")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for the scene model")


def run(options: Namespace) -> None:
    if options.name == "scene":
        with progress_bar() as progress:
            import_module("scenes.commands").evaluate(options, progress)
        return
    names = list(parsing.PARSERS) if options.name == "all" else [options.name]
    with progress_bar() as progress:
        progress("Reading")
        sets = commands.evaluation_sets(options.data)
        parsers = commands.baselines(options.data) if options.name == "all" else {}
        for name in names:
            is_trained = options.model and name == names[-1]
            parsers[name] = (
                parsing.load(name, options.model) if is_trained else chosen_parser(name, options.project)
            )
        table = list(commands.score_table(parsers, sets, progress))
    print(*table, sep="\n")
