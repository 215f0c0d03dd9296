"""Django's WSGI handler behind ASGI, arranged so that no thread waits on a slow client.

Django's own ASGI handler costs three times the CPU, and a general WSGI adapter holds a thread for as long
as the client takes. Here the event loop reads the request and sends files, and a thread does only the view.
"""

import asyncio
import io
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import IO, Any, NamedTuple

from a2wsgi.wsgi import Body, build_environ
from django.conf import settings
from django.core.wsgi import get_wsgi_application

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]

CHUNK = 256 * 2**10

_django = get_wsgi_application()
# Workers' requests have threads of their own, so that nothing else can keep them waiting. They are few,
# because more threads only fight over the interpreter.
_for_workers = ThreadPoolExecutor(settings.WORKER_THREADS, "worker-api")
_for_uploads = ThreadPoolExecutor(8, "upload")
_for_the_rest = ThreadPoolExecutor(8, "web")


class Unread(NamedTuple):
    """A file that Django has answered with, and that is still to be sent."""

    file: IO[bytes]
    block_size: int


async def serve_http(scope: Scope, receive: Receive, send: Send) -> None:
    loop = asyncio.get_running_loop()
    environ: Any = build_environ(scope, Body(loop, receive))  # type: ignore[arg-type]
    environ["wsgi.file_wrapper"] = Unread
    stated = environ.get("CONTENT_LENGTH")
    if stated and int(stated) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        threads = _for_uploads  # The view reads it as it comes, once it has let the caller in.
    else:
        body = await _whole_body(receive, send)
        if body is None:
            return
        environ["wsgi.input"], environ["CONTENT_LENGTH"] = io.BytesIO(body), str(len(body))
        is_work = scope["path"].startswith("/api/v1/assignments/") or scope["path"].endswith("/next")
        threads = _for_workers if is_work else _for_the_rest
    start, content = await loop.run_in_executor(threads, _run_view, environ)
    await send(start)
    if isinstance(content, Unread):
        await _send_file(content.file, receive, send)
    else:
        await send({"type": "http.response.body", "body": content})


async def _whole_body(receive: Receive, send: Send) -> bytes | None:
    """None if the client has gone, or has been refused."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            detail = b'{"detail": "A body of more than 4 MB needs a Content-Length header."}'
            await send({"type": "http.response.body", "body": detail})
            return None
        if not message.get("more_body"):
            return bytes(body)
    return None


def _run_view(environ: Any) -> tuple[dict[str, Any], bytes | Unread]:
    start: dict[str, Any] = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]]) -> None:
        start["status"] = int(status[:3])
        start["headers"] = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]

    response: Any = _django(environ, start_response)  # type: ignore[arg-type]
    if isinstance(response, Unread):
        if int(dict(start["headers"]).get(b"Content-Length", CHUNK)) >= CHUNK:
            return start, response
        with closing(response.file):  # Most photos are small, and not worth more trips to a thread.
            return start, response.file.read()
    try:
        return start, b"".join(response)
    finally:
        response.close()


async def _send_file(file: IO[bytes], receive: Receive, send: Send) -> None:
    client_gone = asyncio.ensure_future(receive())
    try:
        while not client_gone.done():
            chunk = await asyncio.to_thread(file.read, CHUNK)
            await send({"type": "http.response.body", "body": chunk, "more_body": bool(chunk)})
            if not chunk:
                break
    finally:
        client_gone.cancel()
        await asyncio.to_thread(file.close)
