"""Turn text into scene graphs, one line of output for each line of input."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

import parsing
from parsing.protocol import MAX_TEXT_LENGTH, Parser
from scenegraph import plurals
from scenegraph.errors import InputError
from scenegraph.labels import canonical
from scenegraph.triples import to_triples
from sceneloom import startup

_BYTES_AT_ONCE = 2**16


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "text", nargs="?", metavar="TEXT", help="without it, lines are read from standard input"
    )
    parser.add_argument("--parser", choices=parsing.PARSERS, default=parsing.DEFAULT_PARSER, type=str.lower)
    parser.add_argument("--format", choices=("json", "triples"), default="json", type=str.lower)
    parser.add_argument("--expand", action="store_true", help="one object for each instance of a plural")
    parser.add_argument("--project", metavar="SLUG", help="use the parser that serves this project")


def run(options: Namespace) -> None:
    # spaCy imports PyTorch wherever it is installed, which doubles the start-up. No parser uses it.
    sys.modules["torch"] = None  # type: ignore[assignment]
    parser = chosen_parser(options.parser, options.project)
    del sys.modules["torch"]
    batches = _typed_lines() if options.text is None else [options.text.removesuffix("\n").split("\n")]
    for texts in batches:
        graphs = parser.parse(texts)
        if options.expand:
            graphs = [plurals.expand(graph) for graph in graphs]
        if options.format == "json":
            lines = [canonical(graph).to_json() for graph in graphs]
        else:
            lines = [to_triples(graph, ids=options.expand) for graph in graphs]
        print(*lines, sep="\n", flush=True)


def chosen_parser(name: str, slug: str | None) -> Parser:
    if slug is None:
        return parsing.load(name)
    startup.configure()
    startup.migrate()
    from parsing.serving import parser_for
    from workspace.queries import project_named

    return parser_for(project_named(slug), name)[0]


def _typed_lines() -> Iterator[list[str]]:
    """Whole lines as they arrive, so that a file goes in large batches and a person is answered at once."""
    partial = b""
    while chunk := sys.stdin.buffer.read1(_BYTES_AT_ONCE):  # type: ignore[union-attr]
        *lines, partial = (partial + chunk).split(b"\n")
        if lines:
            yield _decoded(lines)
        if len(partial) > 4 * MAX_TEXT_LENGTH:
            raise InputError(f"A line is longer than the limit of {MAX_TEXT_LENGTH:,} characters.")
    if partial:
        yield _decoded([partial])


def _decoded(lines: list[bytes]) -> list[str]:
    try:
        return [line.decode("utf-8-sig") for line in lines]
    except UnicodeDecodeError:
        raise InputError("The input is not UTF-8 text. Save it as UTF-8 and try again.") from None
