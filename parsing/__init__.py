"""Sentences to scene graphs. The parsers need no Django set-up, and each is imported on first use."""

import os
import threading
from functools import lru_cache
from importlib import import_module
from pathlib import Path

from parsing.protocol import Parser
from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph
from scenegraph.labels import canonical

# Once imported, ONNX Runtime records usage events for its maker unless this is set.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

PARSERS = {
    "rule": "parsing.rules:RuleParser",
    "classifier": "parsing.classifier.parser:ClassifierParser",
    "neural": "parsing.neural:NeuralParser",
}
DEFAULT_PARSER = "neural"

_loading = threading.Lock()


def load(name: str = DEFAULT_PARSER, folder: Path | None = None) -> Parser:
    """The shipped parser of that name, or the retrained one saved in `folder`. It is loaded once."""
    if name not in PARSERS:
        raise InputError(f"There is no parser called “{name}”. Choose from {', '.join(PARSERS)}.")
    with _loading:
        return _load(name, folder)


@lru_cache(maxsize=8)
def _load(name: str, folder: Path | None) -> Parser:
    module, _, attribute = PARSERS[name].partition(":")
    parser: Parser = getattr(import_module(module), attribute).load(folder)
    return parser


def parse(text: str, parser: str = DEFAULT_PARSER) -> SceneGraph:
    """The scene graph of one text, with canonical labels."""
    return canonical(load(parser).parse([text])[0])
