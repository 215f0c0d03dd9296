"""Find a project's images by sentence, best first."""

import io
import sys
from argparse import ArgumentParser, Namespace

import msgspec

from annotation.actions.parses import parse_project
from retrieval.catchup import index_of
from retrieval.search import SearchAnswer, SearchOptions, search
from scenegraph.errors import InputError
from sceneloom.console import progress_bar
from workspace.queries import project_named


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "text", nargs="?", metavar="TEXT", help="without it, lines are read from standard input"
    )
    parser.add_argument("--project", required=True, metavar="SLUG")
    parser.add_argument("--top", type=int, default=10, metavar="K", help="default: %(default)s")
    parser.add_argument(
        "--format",
        choices=("json", "text"),
        default="text" if sys.stdout.isatty() else "json",
        type=str.lower,
        help="default: text on a terminal, and otherwise a line of JSON for each query",
    )


def run(options: Namespace) -> None:
    if options.top < 1:
        raise InputError("--top must be at least 1.")
    project = project_named(options.project)
    lines = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "replace", newline="\n")
    with progress_bar() as progress:
        parse_project(project, progress)  # With a server running, its workers have done this.
        index_of(project).finished(project, progress)
    for text in lines if options.text is None else [options.text.encode(errors="replace").decode()]:
        project.refresh_from_db(fields=["revision"])
        answer = search(project, SearchOptions(text, limit=options.top))
        print(
            msgspec.json.encode(answer).decode() if options.format == "json" else _table(answer), flush=True
        )


def _table(answer: SearchAnswer) -> str:
    width = max((len(result.image) for result in answer.results), default=0)
    lines = [f"{result.score:.2f}  {result.image:{width}}  {result.reason}" for result in answer.results]
    return "".join(f"{line}\n" for line in answer.notices + lines)
