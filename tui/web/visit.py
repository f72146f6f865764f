"""One open page's WebSocket."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import suppress
from time import perf_counter

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from saves.guests import Guest
from tui.hosting.connections import REVOKED, Connections
from tui.web.limits import Rates
from tui.web.page import Page, Wish

# Why a socket is closed. The page tries again after any code but UNINVITED.
BUSY, UNINVITED, OUTDATED = 4429, 4403, 4409
_STALL_SECONDS = 60


class Visit:
    """A `Connection` that sends a page what has changed, and takes its wishes in order.

    A page that is slow to read is sent only the latest state, so nothing piles up for it.
    """

    def __init__(self, socket: WebSocket, cookie: str, page: Page, worker: Executor, rates: Rates) -> None:
        self._socket, self._cookie, self._page, self._worker, self._rates = socket, cookie, page, worker, rates
        self._wishes: list[Wish] = []
        self._has_news, self._noticed = asyncio.Event(), perf_counter()
        self._ending: tuple[int, str] | None = None

    def is_invited(self, guests: Sequence[Guest]) -> bool:
        return any(guest.owns(self._cookie) for guest in guests)

    def dismiss(self, reason: str) -> None:
        self._ending = self._ending or (UNINVITED if reason == REVOKED else BUSY, reason)
        self._has_news.set()

    def notify_of_change(self) -> None:
        self._noticed = perf_counter()
        self._has_news.set()

    async def run(self, connections: Connections) -> None:
        connections.enter(self, self._page.name)
        listening = asyncio.create_task(self._listen(connections))
        try:
            with suppress(WebSocketDisconnect, TimeoutError):
                await self._answer()
        finally:
            listening.cancel()
            connections.leave(self)

    async def _answer(self) -> None:
        while not self._ending:
            self._has_news.clear()
            wish = self._wishes.pop(0) if self._wishes else None
            update = await asyncio.wrap_future(self._worker.submit(self._page.update, wish, self._noticed))
            if update and not self._ending:
                async with asyncio.timeout(_STALL_SECONDS):
                    await self._socket.send_text(msgspec.json.encode(update).decode())
            if not self._wishes:
                await self._has_news.wait()
        if self._socket.client_state is WebSocketState.CONNECTED:
            await self._socket.close(*self._ending)

    async def _listen(self, connections: Connections) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            if not self._rates.allow(f"messages from {self._page.name}"):
                self.dismiss("This page has sent too much at once.")
                return
            try:
                wish = msgspec.json.decode(message.get("text") or "", type=Wish)
            except msgspec.DecodeError:
                break
            if wish.taking:  # The watcher of files may be a moment behind a revocation.
                connections.check_invitations()
            self._wishes.append(wish)
            self._has_news.set()
        self.dismiss("The host did not understand this page.")
