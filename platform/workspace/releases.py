"""Reading a release's files, as training does."""

from collections.abc import Iterator
from zipfile import ZipFile

import msgspec
from django.core.files.storage import default_storage

from scenegraph.records import ImageRecord
from workspace.models.releases import Release


def read_release(release: Release) -> Iterator[ImageRecord]:
    decoder = msgspec.json.Decoder(ImageRecord)
    with (
        default_storage.open(release.file_key) as file,
        ZipFile(file) as archive,
        archive.open("images.jsonl") as lines,
    ):
        yield from map(decoder.decode, lines)
