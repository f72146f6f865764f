"""When the host serves the players' page: from the first link on, and never before."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from engine.refusal import Refusal
from saves.hosting_state import HostingState, SavedHostingState
from tui.hosting.connections import Connections
from tui.hosting.listening import listening_on
from tui.hosting.wording import serving_page

if TYPE_CHECKING:
    from tui.web.server import PageServer


_LOOK_SECONDS = 0.25


class HostsTable(SavedHostingState):
    """The table as its host writes it. Whoever records the host, the record says how the page is doing."""

    web_port, trouble = 0, ""

    def change(self, **changes: Any) -> HostingState:
        with self.home.locked():
            if host := changes.get("host"):
                changes["host"] = replace(host, web_port=self.web_port, trouble=self.trouble)
            return super().change(**changes)

    def record_page(self) -> HostingState:
        with self.home.locked():
            return self.change(host=self.read().host)


class Page:
    def __init__(self, table: HostsTable, connections: Connections, address: str, port: int) -> None:
        self._table, self._connections, self._address, self._port = table, connections, address, port
        self._listener: socket.socket | None = None
        self._server: PageServer | None = None

    def listen_if_linked(self) -> None:
        """Take the port if anyone has a link. A port that cannot be had is refused."""
        if any(guest.links for guest in self._connections.guests.everyone()):
            self._listener = listening_on(self._address, self._port, "--web-port")

    async def start(self) -> None:
        """Serve the page, if its port has been taken."""
        if not self._listener:
            return
        from tui.web.server import PageServer

        server = PageServer(self._connections)
        await server.start(self._listener)
        self._server, self._table.web_port = server, self._listener.getsockname()[1]
        if self._port:
            with suppress(Refusal):
                await asyncio.to_thread(self._table.change, web_port=self._port)

    async def start_at_first_link(self, report: Callable[[str], None]) -> None:
        """Wait for a link and a free port, and then serve the page. Those on SSH play on meanwhile."""
        while not self._server:
            await asyncio.sleep(_LOOK_SECONDS)
            before, self._table.trouble = self._table.trouble, await self._try_to_start()
            if self._server or self._table.trouble != before:
                try:
                    host = (await asyncio.to_thread(self._table.record_page)).host
                except Refusal as refusal:
                    report(str(refusal))
                    continue
                if host and (news := host.trouble or serving_page(host)):
                    report(news)

    async def stop(self) -> None:
        if self._server:
            await self._server.stop()
        if self._listener:
            self._listener.close()

    async def _try_to_start(self) -> str:
        """Start if anyone has a link, and return what stood in the way."""
        try:
            self.listen_if_linked()
        except Refusal as refusal:
            return f"The players' page is not served. {refusal}"
        await self.start()
        return ""
