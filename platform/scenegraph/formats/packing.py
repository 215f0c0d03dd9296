"""A release's or an export's files, in a zip or a folder, with their checksums."""

import hashlib
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from scenegraph.formats.names import photo_suffix
from scenegraph.progress import Progress

CHECKSUMS = "SHA256SUMS"
# Each file's name, and how to open it.
Files = Sequence[tuple[str, Callable[[], IO[bytes]]]]
# Higher levels take three times as long to make label files a fifth smaller.
DEFLATE_LEVEL = 2


def in_memory(content: bytes) -> Callable[[], IO[bytes]]:
    return lambda: io.BytesIO(content)


def on_disk(path: Path) -> Callable[[], IO[bytes]]:
    return lambda: path.open("rb")


def write_zip(path: Path, files: Files, progress: Progress) -> None:
    """The entries have no dates, so the same files give the same bytes."""
    with ZipFile(path, "w", compresslevel=DEFLATE_LEVEL) as archive:

        def create(name: str) -> IO[bytes]:
            archive.compression = (
                ZIP_STORED if photo_suffix(name) or name.endswith(".parquet") else ZIP_DEFLATED
            )
            return archive.open(name, "w", force_zip64=True)

        _copy(files, create, progress)
        for entry in archive.infolist():
            entry.external_attr = 0o644 << 16


def write_folder(folder: Path, files: Files, progress: Progress) -> None:
    def create(name: str) -> IO[bytes]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        return (folder / name).open("wb")

    _copy(files, create, progress)


def _copy(
    files: Files, create: Callable[[str], AbstractContextManager[IO[bytes]]], progress: Progress
) -> None:
    checksums = []
    for done, (name, open_source) in enumerate(files):
        digest = hashlib.sha256()
        with open_source() as source, create(name) as target:
            for chunk in _chunks(source):
                progress("Writing files", done, len(files))
                digest.update(chunk)
                target.write(chunk)
        checksums.append(f"{digest.hexdigest()}  {name}\n")
    with create(CHECKSUMS) as target:
        target.write("".join(checksums).encode())
    progress("Writing files", len(files), len(files))


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(2**20), b"")


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
