"""Where Sceneloom keeps things. This needs no Django set-up, so the parsers can use it."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The database, photos, releases and trained versions."""
    return (
        Path(os.environ.get("SCENELOOM_HOME") or platformdirs.user_data_dir("sceneloom"))
        .expanduser()
        .resolve()
    )


def models() -> Path:
    """Downloaded models. An offline install points SCENELOOM_MODELS at a copy of this folder."""
    return Path(
        os.environ.get("SCENELOOM_MODELS") or platformdirs.user_cache_path("sceneloom") / "models"
    ).expanduser()
