"""The ASGI application: `sceneloom.bridge` takes HTTP, and Channels the WebSockets."""

import asyncio
import gc

from sceneloom import startup

startup.configure()

from channels.auth import AuthMiddlewareStack  # noqa: E402
from channels.routing import URLRouter  # noqa: E402

import parsing  # noqa: E402
from sceneloom.bridge import Receive, Scope, Send, serve_http  # noqa: E402
from sceneloom.monitoring import SOCKETS  # noqa: E402
from sceneloom.urls import socket_patterns  # noqa: E402
from workspace import live  # noqa: E402

_sockets = AuthMiddlewareStack(URLRouter(socket_patterns))
# A task's sentence may be parsed as it is leased, when loading the parser would hold up every writer.
parsing.parse("A man rides a horse.")
# Each open connection keeps objects alive, and by default the collector would walk them all every few seconds.
gc.collect()
gc.freeze()
gc.set_threshold(1000, 10, 1000)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    live.serve_on(asyncio.get_running_loop())
    if scope["type"] == "http":
        await serve_http(scope, receive, send)
    elif any(pattern.resolve(scope["path"][1:]) for pattern in socket_patterns):
        with SOCKETS.track_inprogress():
            await _sockets(scope, receive, send)
    else:
        await send({"type": "websocket.close"})
