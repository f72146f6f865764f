"""Serving the players' page in the host's own process."""

import asyncio
import socket
from contextlib import AbstractContextManager, nullcontext

import uvicorn

from tui.hosting.connections import Connections
from tui.web import limits
from tui.web.site import Site

_PING_SECONDS = 20


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """Leave signals to the host."""
        return nullcontext()


class PageServer:
    def __init__(self, connections: Connections) -> None:
        self._site = Site(connections)
        config = uvicorn.Config(
            self._site.app,
            http=limits.LimitedHttp,
            ws="websockets-sansio",
            ws_max_size=limits.MOST_MESSAGE_BYTES,
            ws_ping_interval=_PING_SECONDS,
            ws_ping_timeout=_PING_SECONDS,
            h11_max_incomplete_event_size=limits.MOST_HEADER_BYTES,
            lifespan="off",
            # A link is a path, so no request is ever logged.
            access_log=False,
            log_level="error",
            use_colors=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        self._server = _Server(config)
        self._serving: asyncio.Task[None] | None = None

    async def start(self, listener: socket.socket) -> None:
        self._serving = asyncio.create_task(self._server.serve([listener]))

    async def stop(self) -> None:
        """Stop serving. Close the `Connections` first, so that each page is told why."""
        self._server.should_exit = True
        if self._serving:
            await self._serving
        self._site.close()
