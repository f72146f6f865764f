"""When the host serves the players' page: from the first link on, and never before."""

import asyncio
import socket
from contextlib import suppress
from typing import TYPE_CHECKING

from engine.refusal import Refusal
from saves.hosting_state import SavedHostingState
from tui.hosting.connections import Connections
from tui.hosting.listening import listening_on
from tui.hosting.wording import serving_page

if TYPE_CHECKING:
    from tui.web.server import PageServer

_LOOK_SECONDS = 0.25


class WebPort:
    def __init__(self, connections: Connections, address: str, port: int) -> None:
        self._connections, self._address, self._port = connections, address, port
        self._listener: socket.socket | None = None
        self._server: PageServer | None = None

    def take_if_linked(self) -> None:
        """Take the port if anyone has a link. A port that cannot be had is refused."""
        if any(guest.links for guest in self._connections.guests.everyone()):
            self._listener = listening_on(self._address, self._port, "--web-port")

    async def serve(self) -> int:
        """Serve the page and return its port, or return 0 if no port has been taken."""
        if not self._listener:
            return 0
        from tui.web.server import PageServer

        self._server = PageServer(self._connections)
        await self._server.start(self._listener)
        if self._port:
            with suppress(Refusal):
                await asyncio.to_thread(SavedHostingState(self._connections.home).change, web_port=self._port)
        return int(self._listener.getsockname()[1])

    async def serve_from_first_link(self) -> None:
        """Wait for a link and a free port, and then serve the page. Those on SSH play on meanwhile."""
        connections = self._connections
        while not self._server:
            await asyncio.sleep(_LOOK_SECONDS)
            trouble = ""
            try:
                self.take_if_linked()
            except Refusal as refusal:
                trouble = f"The players' page is not served. {refusal}"
            if port := await self.serve():
                connections.record(serving_page(connections.host.address, port), web_port=port, trouble="")
            elif trouble != connections.host.trouble:
                connections.record(trouble, trouble=trouble)

    async def close(self) -> None:
        if self._server:
            await self._server.stop()
        if self._listener:
            self._listener.close()
