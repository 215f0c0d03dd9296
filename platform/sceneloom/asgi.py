"""HTTP goes through WSGI, at a third of the CPU of Django's ASGI handler. Channels takes the WebSockets."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.asgi import get_asgi_application
from django.core.wsgi import get_wsgi_application

from sceneloom import startup

startup.configure()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import URLRouter  # noqa: E402

from sceneloom.urls import socket_patterns  # noqa: E402
from workspace import live  # noqa: E402

THREADS = 8

_http = WSGIMiddleware(get_wsgi_application(), workers=THREADS)
_chunked_http = get_asgi_application()
_sockets = AuthMiddlewareStack(URLRouter(socket_patterns))


async def application(
    scope: dict[str, Any], receive: Callable[[], Awaitable[Any]], send: Callable[[Any], Awaitable[None]]
) -> None:
    live.serve_on(asyncio.get_running_loop())
    if scope["type"] == "websocket":
        await _sockets(scope, receive, send)
    elif any(name == b"transfer-encoding" for name, _ in scope["headers"]):
        # WSGI reads no further than Content-Length, so a chunked body would arrive empty.
        await _chunked_http(scope, receive, send)
    else:
        await _http(scope, receive, send)
