"""WebSockets: who may connect, and sending news to those who have."""

import asyncio
import time
from typing import Any, ClassVar
from urllib.parse import urlsplit

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import InMemoryChannelLayer, get_channel_layer
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404

from workspace.access import Access, Caller, Can, SignInNeeded, authorize, bearer
from workspace.models.people import User

_loop: asyncio.AbstractEventLoop | None = None


class LocalLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """Channels' own layer looks through every socket for expired messages, whenever one is sent or awaited."""

    _clean_at = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() >= self._clean_at:
            self._clean_at = time.monotonic() + self.expiry
            super()._clean_expired()


def serve_on(loop: asyncio.AbstractEventLoop) -> None:
    global _loop
    _loop = loop


def publish(group: str, message: dict[str, Any]) -> None:
    """Tell a group, after the commit. Nobody waits for it, so a submit survives a broken channel layer."""
    # The in-memory layer is not thread-safe: it must be used on the server's own loop.
    if loop := _loop:
        transaction.on_commit(
            lambda: asyncio.run_coroutine_threadsafe(get_channel_layer().group_send(group, message), loop)
        )


class ProjectSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    """A socket whose URL has a project's `slug`."""

    needs: ClassVar[Can]

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels would go to a thread for each keystroke, to tidy the database's connections.
        `database_sync_to_async` does that where there is a query."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        if self._from_our_own_page() and await database_sync_to_async(self.admit)():
            await self.accept()
        else:
            await self.close()

    def admit(self) -> Access | None:
        """What the caller may do as of now, or None if they may not use this socket."""
        user = self.scope["user"]
        caller = bearer(self._header(b"authorization")) or Caller(user if isinstance(user, User) else None)
        try:
            return authorize(caller, self.needs, self.scope["url_route"]["kwargs"]["slug"])
        except SignInNeeded, PermissionDenied, Http404:
            return None

    def _from_our_own_page(self) -> bool:
        origin = self._header(b"origin")  # Browsers always send one, and scripts need not.
        return origin in ("", settings.PUBLIC_URL) or urlsplit(origin).netloc == self._header(b"host")

    def _header(self, name: bytes) -> str:
        return str(dict(self.scope["headers"]).get(name, b"").decode("latin-1"))
