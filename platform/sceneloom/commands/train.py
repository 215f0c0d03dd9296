"""Train a new version of a project's model, or rebuild a shipped model from its published data."""

from argparse import ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path

from scenegraph.errors import InputError
from scenegraph.progress import Progress
from sceneloom import startup
from sceneloom.console import progress_bar

# The module that trains each model from files.
TRAINERS = {
    "neural": "parsing.commands",
    "classifier": "parsing.commands",
    "scene": "scenes.commands",
    "geometry": "vision.commands",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "model", nargs="?", choices=TRAINERS, default="neural", help="default: the neural parser"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    project = parser.add_argument_group("a project's model")
    project.add_argument("--project", metavar="SLUG")
    project.add_argument("--release", type=int, metavar="N", help="default: a new release of the project")
    project.add_argument("--promote", action="store_true", help="have it serve if it is a clear win")
    shipped = parser.add_argument_group("a shipped model")
    shipped.add_argument("--data", type=Path, metavar="PATH", help="the model's card says which data")
    shipped.add_argument("--out", type=Path, metavar="DIR")


def run(options: Namespace) -> None:
    from_files = options.data and options.out and not options.project
    if not from_files and (not options.project or options.data or options.out):
        raise InputError("Give either --project, or both --data and --out.")
    if not 0 <= options.seed < 2**31:
        raise InputError(f"The seed must be from 0 to {2**31 - 1}.")
    with progress_bar() as progress:
        if from_files:
            import_module(TRAINERS[options.model]).train(options, progress)
        summary = f"The model is in {options.out}." if from_files else _retrain(options, progress)
    print(summary)


def _retrain(options: Namespace, progress: Progress) -> str:
    if options.model == "classifier":
        raise InputError("A project retrains the neural parser. Train the classifier with --data and --out.")
    startup.configure()
    startup.migrate()
    from sceneloom.retraining import actions
    from workspace.queries import project_named

    project = project_named(options.project)
    kind = "parser" if options.model == "neural" else options.model
    order = actions.Order(
        kind, actions.numbered_release(project, options.release), options.seed, options.promote
    )
    return actions.outcome(actions.retrain(project, order, progress))
