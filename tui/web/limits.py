"""The limits on what a browser may ask of the host."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterable
from typing import ClassVar

from uvicorn.protocols.http.h11_impl import H11Protocol

MOST_MESSAGE_BYTES = 8192
MOST_HEADER_BYTES = 16384
MOST_SOCKETS = 256
MOST_SOCKETS_FROM_AN_ADDRESS = 64
SOCKET_SECONDS = 30
A_SECOND, AT_ONCE = 10, 60
_MOST_REMEMBERED = 4096


def are_too_long(headers: Iterable[tuple[bytes, bytes]]) -> bool:
    """Whether a request's headers are past the limit. uvicorn refuses only those that are still arriving."""
    return sum(len(name) + len(value) for name, value in headers) > MOST_HEADER_BYTES


class Rates:
    """Lets each sender have `AT_ONCE` requests or messages, and after those `A_SECOND`."""

    def __init__(self) -> None:
        self._paid_up_at: dict[str, float] = {}

    def allow(self, sender: str) -> bool:
        now = time.monotonic()
        paid_up_at = max(now, self._paid_up_at.pop(sender, now))
        is_allowed = paid_up_at - now < AT_ONCE / A_SECOND
        self._paid_up_at[sender] = paid_up_at + is_allowed / A_SECOND
        if len(self._paid_up_at) > _MOST_REMEMBERED:
            del self._paid_up_at[next(iter(self._paid_up_at))]
        return is_allowed


class LimitedHttp(H11Protocol):
    """An HTTP connection that counts against the limits, and is closed in time, until it becomes a WebSocket.

    uvicorn by itself waits for ever for a first request, so that idle strangers could take every place.
    """

    _open: ClassVar[dict[asyncio.Transport, str]] = {}

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        for gone in [one for one in self._open if not _is_http(one)]:
            del self._open[gone]
        address = (transport.get_extra_info("peername") or ("",))[0]
        if len(self._open) >= MOST_SOCKETS or Counter(self._open.values())[address] >= MOST_SOCKETS_FROM_AN_ADDRESS:
            transport.abort()
            return
        self._open[transport] = address
        asyncio.get_running_loop().call_later(SOCKET_SECONDS, _end_if_http, transport)


def _is_http(transport: asyncio.Transport) -> bool:
    return not transport.is_closing() and isinstance(transport.get_protocol(), LimitedHttp)


def _end_if_http(transport: asyncio.Transport) -> None:
    if _is_http(transport):
        transport.close()
