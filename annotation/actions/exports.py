"""A release in another format. It is made from the release's own files, so it never changes either."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from zipfile import ZipFile

from django.core.files import File
from django.core.files.storage import default_storage

from annotation import datasheet
from annotation.models.datasets import ExportFile
from scenegraph.errors import InputError
from scenegraph.formats.catalogue import EXPORTS, NATIVE, Format, format_named
from scenegraph.formats.packing import (
    CHECKSUMS,
    Files,
    in_memory,
    on_disk,
    sha256_of,
    write_folder,
    write_zip,
)
from scenegraph.formats.writing import PHOTO_FOLDER, Export
from scenegraph.progress import Progress
from scenegraph.records import ImageRecord
from workspace.actions.jobs import start_job
from workspace.models.jobs import Job
from workspace.models.people import User
from workspace.models.releases import Release
from workspace.releases import read_release


def _require_exportable(release: Release, wanted: Format) -> None:
    if wanted.needs_photos and not release.options["photos"]:
        raise InputError(f"{wanted.title} is a folder of photos. Make a release that includes them.")


def start_export(release: Release, format_name: str, by: User | None) -> Job:
    wanted = format_named(format_name, EXPORTS)
    if wanted is NATIVE:
        raise InputError("The release itself is in this format, and ready to download.")
    _require_exportable(release, wanted)
    return start_job("export", release.project, {"release": release.number, "format": wanted.name}, by)


def write_export(release: Release, wanted: Format, folder: Path, progress: Progress) -> Counter[str]:
    """Write the files to a folder, and count what the format could not hold."""
    with _converted(release, wanted, progress) as (files, left_out):
        write_folder(folder, files, progress)
    return left_out


def store_export(release: Release, wanted: Format, progress: Progress) -> ExportFile:
    """Keep the files as a zip to download."""
    if made := release.exports.filter(format=wanted.name).first():
        return made
    with _converted(release, wanted, progress) as (files, left_out), tempfile.TemporaryDirectory() as scratch:
        packed = Path(scratch, "export.zip")
        write_zip(packed, files, progress)
        columns = {"sha256": sha256_of(packed), "size": packed.stat().st_size, "left_out": left_out}
        with packed.open("rb") as file:
            default_storage.save(ExportFile(release=release, **columns).file_key, File(file))
    return release.exports.get_or_create(format=wanted.name, defaults=columns)[0]


@contextmanager
def _converted(release: Release, wanted: Format, progress: Progress) -> Iterator[tuple[Files, Counter[str]]]:
    _require_exportable(release, wanted)

    def records() -> Iterator[ImageRecord]:
        for done, record in enumerate(read_release(release), 1):
            progress(f"Writing {wanted.title}", done, release.facts["totals"]["images"])
            yield record

    with (
        default_storage.open(release.file_key) as file,
        ZipFile(file) as archive,
        tempfile.TemporaryDirectory() as scratch,
    ):
        released = {name: partial(archive.open, name) for name in archive.namelist() if name != CHECKSUMS}
        if wanted is NATIVE:
            yield list(released.items()), Counter()
            return
        export = Export(records, Path(scratch), datasheet.about(release))
        wanted.write(export)
        written = sorted(path for path in export.folder.rglob("*") if path.is_file())
        if not written:
            raise InputError(f"Nothing in this release fits {wanted.title}. {wanted.cannot_hold}")
        left_out = +export.left_out
        readme = archive.read("README.md") + _about_format(wanted, left_out).encode()
        photos = [
            (export.photo_paths.get(name, name), open_)
            for name, open_ in released.items()
            if name.startswith(PHOTO_FOLDER)
        ]
        labels = [(path.relative_to(scratch).as_posix(), on_disk(path)) for path in written]
        yield [*labels, ("README.md", in_memory(readme)), *photos], left_out


def _about_format(wanted: Format, left_out: Counter[str]) -> str:
    losses = "".join(f"- Left out, {what}: {count:,}\n" for what, count in left_out.items())
    which = f"These files are in the format {wanted.title}, in place of `images.jsonl`."
    return f"## This copy\n\n{which} {wanted.cannot_hold}\n\n{losses}"
