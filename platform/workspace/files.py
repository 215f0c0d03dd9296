"""Stored files: writing them whole, sending them and deleting them."""

import mimetypes
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import MissingFileError, StaticFile


class FolderStorage(FileSystemStorage):
    """A file appears whole and on disk, or not at all."""

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def _save(self, name: str, content: "File[Any]") -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, partial = tempfile.mkstemp(dir=path.parent, suffix=".partial")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.writelines(content.chunks(2**20))
                file.flush()
                os.fsync(descriptor)
            Path(partial).replace(path)
        finally:
            Path(partial).unlink(missing_ok=True)
        return name


def send_file(request: HttpRequest, key: str, download_as: str | None = None) -> HttpResponseBase:
    """Answer with a stored file that never changes. Ranges work, so downloads resume."""
    headers = [
        ("Content-Type", mimetypes.guess_type(key)[0] or "application/octet-stream"),
        ("Cache-Control", "private, max-age=86400"),
        ("Accept-Ranges", "bytes"),
    ]
    if download_as:
        headers.append(("Content-Disposition", content_disposition_header(True, download_as) or ""))
    try:
        response: HttpResponseBase = WhiteNoiseMiddleware.serve(
            StaticFile(default_storage.path(key), headers), request
        )
    except MissingFileError:
        raise Http404("There is no such file.") from None
    return response


def delete_folder(key: str) -> None:
    shutil.rmtree(default_storage.path(key), ignore_errors=True)
