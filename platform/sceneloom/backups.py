"""A backup is a zip of the database as a SQLite file, the secret key, and the stored files under `files/`."""

import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.utils import timezone

from scenegraph.errors import InputError
from scenegraph.progress import Progress, silent
from sceneloom import startup
from sceneloom.snapshots import load_snapshot, save_snapshot
from workspace.files import keys_below, written_whole
from workspace.models.people import User
from workspace.models.projects import Project

DATABASE, SECRET, FILES = "database.sqlite3", "secret.key", "files/"


def dated_name(stem: str) -> str:
    return f"{stem}-{timezone.now():%Y%m%d-%H%M%S}.zip"


def write_backup(path: Path, progress: Progress, with_files: bool = True) -> None:
    """The database goes first. A file is stored before its row and never changes, so every row finds its file."""
    if path.exists():
        raise InputError(f"{path} exists already. Choose another name.")
    if not startup.has_tables():
        startup.migrate()
    with (
        written_whole(path) as out,
        ZipFile(out, "w") as archive,
        tempfile.TemporaryDirectory(dir=path.parent) as scratch,
    ):
        progress("Copying the database")
        save_snapshot(Path(scratch, DATABASE), progress)
        archive.write(Path(scratch, DATABASE), DATABASE, ZIP_DEFLATED, compresslevel=1)
        archive.writestr(SECRET, settings.SECRET_KEY)
        keys = list(keys_below("")) if with_files else []
        for done, key in enumerate(keys, 1):
            progress("Copying files", done, len(keys))
            # Someone may have deleted it meanwhile.
            with (
                suppress(FileNotFoundError),
                default_storage.open(key) as file,
                archive.open(FILES + key, "w", force_zip64=True) as packed,
            ):
                shutil.copyfileobj(file, packed, 2**20)


def back_up_database(reason: str) -> Path:
    """Before a step that changes the database and leaves the files alone."""
    path: Path = settings.HOME / "backups" / dated_name(f"before-{reason}")
    if not path.exists():
        write_backup(path, silent, with_files=False)
    return path


def restore_backup(path: Path, replace: bool, progress: Progress) -> None:
    try:
        with ZipFile(path) as archive:
            if not {DATABASE, SECRET} <= set(archive.namelist()):
                raise InputError(f"{path} is not a Sceneloom backup.")
            _make_room(replace)
            _restore(archive, progress)
    except BadZipFile as error:
        raise InputError(f"{path} is damaged, or is not a Sceneloom backup ({error}).") from None


def _make_room(replace: bool) -> None:
    startup.migrate()
    if User.objects.exists() or Project.objects.exists():
        if not replace:
            raise InputError(
                "this installation has data already. Restore into an empty one, or add --replace."
            )
        back_up_database("restore")


def _restore(archive: ZipFile, progress: Progress) -> None:
    names = [name for name in archive.namelist() if name.startswith(FILES) and not name.endswith("/")]
    for done, name in enumerate(names, 1):
        progress("Restoring files", done, len(names))
        with archive.open(name) as file:
            default_storage.save(name.removeprefix(FILES), File(file))
    with tempfile.TemporaryDirectory(dir=settings.HOME) as scratch:
        load_snapshot(Path(archive.extract(DATABASE, scratch)), progress)
    # Personal links and log-ins are signed with this key.
    with written_whole(settings.HOME / SECRET) as file:
        file.write(archive.read(SECRET))
    shutil.rmtree(settings.HOME / "cache", ignore_errors=True)
