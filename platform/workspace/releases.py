"""Reading a release's files, as training and exports do."""

import io
from collections.abc import Iterator
from typing import cast
from zipfile import ZipExtFile, ZipFile

import msgspec
from django.core.files.storage import default_storage

from scenegraph.records import ImageRecord
from workspace.models.releases import Release


def release_lines(release: Release) -> Iterator[bytes]:
    with (
        default_storage.open(release.file_key) as file,
        ZipFile(file) as archive,
        archive.open("images.jsonl") as packed,
    ):
        # A zip's own readline goes a few hundred bytes at a time.
        yield from io.BufferedReader(cast(ZipExtFile, packed), 2**20)


def read_release(release: Release) -> Iterator[ImageRecord]:
    return map(msgspec.json.Decoder(ImageRecord).decode, release_lines(release))
