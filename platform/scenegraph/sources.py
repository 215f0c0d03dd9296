"""The files that someone hands over, whether loose, in folders or in zips."""

import os
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from scenegraph.checks import clean_text
from scenegraph.errors import InputError

MAX_ZIP_FILES = 1_000_000
MAX_ZIP_BYTES = 200 * 2**30
# Label files shrink about twentyfold. A small zip may have any ratio, since it can do no harm.
MAX_ZIP_RATIO = 200
HARMLESS_BYTES = 64 * 2**20
MAX_NAME = 500
# What reading a damaged or encrypted member of a zip raises.
READ_ERRORS = (OSError, BadZipFile, zlib.error, EOFError, RuntimeError)


@dataclass(frozen=True)
class Source:
    name: str  # Its path within the folder or zip, with forward slashes.
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


def safe_name(path: str) -> str:
    """A relative path that can't leave its folder, spelled one way on every system."""
    parts = map(clean_text, unicodedata.normalize("NFC", path).replace("\\", "/").split("/"))
    return "/".join(part for part in parts if part.strip(".") and not part.endswith(":"))


def is_litter(name: str) -> bool:
    parts = name.lower().split("/")
    return not name or any(p.startswith(".") or p in ("__macosx", "thumbs.db", "desktop.ini") for p in parts)


def sources_at(path: Path) -> list[Source]:
    """The file, or the files below the folder. Zips stay packed."""
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    if not path.is_dir():
        return [_on_disk(path, path.name)]
    files = (Path(folder, name) for folder, _, names in os.walk(path) for name in names)
    return [_on_disk(file, file.relative_to(path).as_posix()) for file in files if file.is_file()]


def _on_disk(path: Path, name: str) -> Source:
    return Source(safe_name(name), path.stat().st_size, lambda: path.open("rb"))


def unpack(sources: list[Source], stack: ExitStack, skip: Callable[[str, str], None]) -> list[Source]:
    """The files in name order, less litter, with each zip's contents in its place until `stack` closes.

    `skip` is told the name and the reason when a zip among other files can't be used.
    """
    found: list[Source] = []
    for source in sources:
        if source.suffix != ".zip" or is_litter(source.name):
            found.append(source)
            continue
        try:
            found += zip_members(
                source, stack, folder="" if len(sources) == 1 else source.name.rpartition("/")[0]
            )
        except InputError as error:
            if len(sources) == 1:
                raise InputError(f"{source.name}: {error}") from None
            skip(source.name, str(error))
    return sorted((source for source in found if not is_litter(source.name)), key=lambda source: source.name)


def zip_members(source: Source, stack: ExitStack, folder: str = "") -> Iterator[Source]:
    try:
        archive = stack.enter_context(ZipFile(stack.enter_context(source.open())))
    except (ValueError, *READ_ERRORS):
        raise InputError("This zip is damaged or incomplete.") from None
    members = [member for member in archive.infolist() if member.filename and not member.is_dir()]
    size = sum(member.file_size for member in members)
    if len(members) > MAX_ZIP_FILES or size > MAX_ZIP_BYTES:
        raise InputError(f"A zip can hold at most {MAX_ZIP_FILES:,} files and {MAX_ZIP_BYTES >> 30} GB.")
    if size > max(HARMLESS_BYTES, MAX_ZIP_RATIO * source.size):
        raise InputError(f"This zip unpacks to more than {MAX_ZIP_RATIO} times its size, which is the limit.")
    if any(member.flag_bits & 0x1 for member in members):
        raise InputError("This zip has a password. Unpack it first.")
    # Python unpacks the other kinds with no regard to the size that the zip states.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise InputError("This zip is not compressed in the usual way (Deflate). Unpack it first.")
    for member in members:
        yield Source(
            safe_name(f"{folder}/{_name_of(member)}"), member.file_size, partial(archive.open, member)
        )


def _name_of(member: ZipInfo) -> str:
    # macOS writes UTF-8 names without the flag that says so, and zipfile then reads them as code page 437.
    if not member.flag_bits & 0x800:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename
