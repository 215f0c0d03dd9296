"""Stored files, in a folder or an S3 bucket: writing them whole, listing, sending and deleting them."""

import mimetypes
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage
from django.http import Http404, HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import MissingFileError, StaticFile

PARTIAL = ".partial"
SIGNED_SECONDS = 3600


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """The file appears whole, on disk and private, or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, partial = tempfile.mkstemp(dir=path.parent, suffix=PARTIAL)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


class FolderStorage(FileSystemStorage):
    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def _save(self, name: str, content: File[Any]) -> str:
        with written_whole(Path(self.path(name))) as file:
            file.writelines(content.chunks(2**20))
        return name


def keys_below(folder: str) -> Iterator[str]:
    """The keys of the files below a folder, whose own key is "" or ends in a slash."""
    folders: list[str] = []
    with suppress(FileNotFoundError):
        folders, names = default_storage.listdir(folder)
        yield from (folder + name for name in names if not name.endswith(PARTIAL))
    for name in folders:
        yield from keys_below(f"{folder}{name}/")


def delete_folder(folder: str) -> None:
    for key in list(keys_below(folder)):
        default_storage.delete(key)


def send_file(request: HttpRequest, key: str, download_as: str | None = None) -> HttpResponseBase:
    """Answer with a stored file that never changes. Ranges work, so downloads resume."""
    kind = mimetypes.guess_type(key)[0] or "application/octet-stream"
    disposition = content_disposition_header(True, download_as) if download_as else None
    if settings.S3_BUCKET:
        wanted = {"ResponseContentType": kind, "ResponseContentDisposition": disposition or "inline"}
        signed = default_storage.url(key, parameters=wanted, expire=SIGNED_SECONDS)  # type: ignore[call-arg]
        return HttpResponseRedirect(
            signed, headers={"Cache-Control": f"private, max-age={SIGNED_SECONDS // 2}"}
        )
    headers = [
        ("Content-Type", kind),
        ("Cache-Control", "private, max-age=86400"),
        ("Accept-Ranges", "bytes"),
    ]
    if disposition:
        headers.append(("Content-Disposition", disposition))
    try:
        response: HttpResponseBase = WhiteNoiseMiddleware.serve(
            StaticFile(default_storage.path(key), headers), request
        )
    except MissingFileError:
        raise Http404("There is no such file.") from None
    return response
