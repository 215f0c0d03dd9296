from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase

from scenegraph.formats.catalogue import EXPORTS, NATIVE, format_named
from workspace.files import send_file
from workspace.models.releases import Release


def send_release(request: HttpRequest, release: Release, format_name: str) -> HttpResponseBase:
    wanted = format_named(format_name, EXPORTS)
    stored = release if wanted is NATIVE else release.exports.filter(format=wanted.name).first()
    if stored is None:
        raise Http404(f"This release has not been exported as {wanted.title} yet.")
    return send_file(request, stored.file_key, stored.file_name)
