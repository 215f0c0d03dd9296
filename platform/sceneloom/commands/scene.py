"""Draw a clip-art scene from sentences, as SVG, PNG or JSON."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import msgspec

from scenegraph.errors import InputError
from sceneloom import startup
from scenes.crf.generation import draw
from scenes.crf.model import SceneModel
from scenes.pictures import picture


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", help="one or more sentences")
    parser.add_argument("--out", metavar="FILE", type=Path, required=True, help="a .svg, .png or .json file")
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="each seed gives its own scene")
    parser.add_argument("--only-named", action="store_true", help="add nothing that the text does not name")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--model", type=Path, metavar="DIR", help="what `sceneloom train scene --out` wrote")
    source.add_argument("--project", metavar="SLUG", help="use the scene model that serves this project")


def run(options: Namespace) -> None:
    suffix = options.out.suffix.lower()[1:]
    if suffix not in ("svg", "png", "json"):
        raise InputError(
            f"The name of the file must end in .svg, .png or .json, and “{options.out}” does not."
        )
    model = _serving(options.project) if options.project else SceneModel.load(options.model)
    drawing = draw(model, options.text, options.seed, extras=not options.only_named)
    options.out.parent.mkdir(parents=True, exist_ok=True)
    options.out.write_bytes(
        msgspec.json.encode(drawing) if suffix == "json" else picture(drawing.pieces, suffix)
    )
    if drawing.ignored:
        print(f"Not drawn: {', '.join(drawing.ignored)}", file=sys.stderr)


def _serving(slug: str) -> SceneModel:
    startup.configure()
    startup.migrate()
    from scenes.queries import serving_model
    from workspace.queries import project_named

    return serving_model(project_named(slug))
