"""spaCy's English pipeline, which is not on PyPI and so is fetched on first use."""

import asyncio
import sys
import tempfile
import threading
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from scenegraph.errors import InputError
from workspace import folders

if TYPE_CHECKING:
    from spacy.language import Language

PACKAGE = "en_core_web_md"
RELEASE = f"{PACKAGE}-3.8.0"
_ARCHIVE = f"noarch/spacy-model-{RELEASE}-pyhd8ed1ab_0.conda"
_SHA256 = "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c"

# A pipeline adds to its vocabulary as it reads, so threads take turns with it.
in_use = threading.RLock()


class ModelUnavailable(InputError):
    """A model that is neither on this machine nor within reach."""


def pipeline() -> Language:
    with in_use:
        return _pipeline()


@cache
def _pipeline() -> Language:
    import spacy

    return spacy.load(PACKAGE if find_spec(PACKAGE) else fetch(), exclude=["ner", "senter", "lemmatizer"])


def fetch() -> Path:
    """The pipeline's folder. It appears whole or not at all, however many processes ask at once."""
    folder = folders.models() / RELEASE
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / f"{RELEASE}.lock"):
            if not folder.is_dir():
                print(f"Downloading spaCy's {RELEASE} (30 MB) to {folder.parent}", file=sys.stderr)
                with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                    _download(Path(scratch))
                    Path(scratch, "site-packages", PACKAGE, RELEASE).rename(folder)
    except OSError as error:
        raise ModelUnavailable(
            f"spaCy's English model {RELEASE} is missing and could not be downloaded ({error}). "
            f"Check the connection, or copy it to {folder}."
        ) from error
    return folder


def _archive_url() -> str:
    from rattler import Channel

    return f"{Channel('conda-forge').base_url}{_ARCHIVE}"


def _download(destination: Path) -> None:
    from rattler import Client
    from rattler.package_streaming import download_and_extract

    # Its `expected_sha` argument lets a different file through, so the digest is compared here.
    sha256, _ = asyncio.run(download_and_extract(Client(timeout=600), _archive_url(), destination))
    if sha256.hex() != _SHA256:
        raise OSError("the file that came has the wrong checksum")
