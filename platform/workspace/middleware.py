from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.core.files.storage import default_storage
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: Handler) -> Handler:
    images = "'self' data: blob:"
    if settings.S3_BUCKET:  # Photos redirect to the bucket.
        bucket = urlsplit(default_storage.url("photo"))
        images += f" {bucket.scheme}://{bucket.netloc}"
    policy = (
        f"default-src 'self'; img-src {images}; base-uri 'none'; frame-ancestors 'none'; object-src 'none'"
    )

    def add_policy(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", policy)
        return response

    return add_policy
