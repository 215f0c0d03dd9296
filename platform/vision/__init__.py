"""Finding the objects of a scene graph in a photo."""

import os
from importlib.util import find_spec

from scenegraph.errors import InputError

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # ONNX Runtime would report usage to its maker.

# Stored regions are filed under this name. It changes whenever they must be computed again.
VERSION = "owlvit-b32-siglip2-b384-2"


def available() -> bool:
    """Whether the `ml` extra is installed."""
    return all(find_spec(package) for package in ("onnx", "torch", "transformers"))


def require_extra() -> None:
    if not available():
        raise InputError('Detecting objects in photos needs the ml extra: pip install ".[ml]"')
