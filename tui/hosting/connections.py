"""Who is connected: the limits on that, and keeping the table's file in step with it."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol

from msgspec.structs import replace

from engine.refusal import Refusal
from saves.guests import Guest, Guests
from saves.hosting_state import Host, SavedHostingState
from tui.hosting.throttle import Throttle

MOST_CONNECTIONS = 32
MOST_FOR_A_GUEST = 16
REVOKED = "The DM has revoked or changed your invitation."


class Connection(Protocol):
    def is_invited(self, guests: Sequence[Guest]) -> bool: ...
    def dismiss(self, reason: str) -> None: ...
    def notify_of_change(self) -> None: ...


class Connections:
    def __init__(self, table: SavedHostingState, host: Host, report: Callable[[str], None]) -> None:
        self.home, self.guests = table.home, Guests(table.home)
        self._table, self.host, self._report = table, host, report
        self._present: dict[Connection, str] = {}
        self._throttle = Throttle()
        self._hashing = asyncio.Lock()
        # One thread, so that writes keep their order and a wait for the lock freezes nobody's screen.
        self._writer = ThreadPoolExecutor(1, "table")

    def invitation(self, name: str) -> Guest:
        """The invitation for a name or, if it has none, one that no key or passphrase fits."""
        with suppress(Refusal):
            return (self.guests.called(name) or Guest(name)).invitation
        return Guest(name)

    async def check_passphrase(self, guest: Guest, passphrase: str, address: str) -> bool | None:
        """Whether a passphrase is right; None if there have been too many wrong ones for it to be looked at."""
        async with self._hashing:
            if not self._throttle.allows(address, guest.name):
                return None
            if is_right := await asyncio.to_thread(guest.knows, passphrase):
                self._throttle.forgiven(address, guest.name)
            return is_right

    def enter(self, connection: Connection, name: str) -> None:
        present = list(self._present.values())
        if len(present) >= MOST_CONNECTIONS:
            connection.dismiss(
                f"The table is full: it takes {MOST_CONNECTIONS} connections. Try when someone has left."
            )
        elif present.count(name) >= MOST_FOR_A_GUEST:
            connection.dismiss(f"Too many connections: one name can have {MOST_FOR_A_GUEST}. Close one of yours.")
        else:
            self._present[connection] = name
            self._changed(f"{name} has joined.")
            self.check_invitations()

    def leave(self, connection: Connection) -> None:
        if name := self._present.pop(connection, None):
            self._changed(f"{name} has left.")

    def files_changed(self) -> None:
        self.check_invitations()
        for connection in self._present:
            connection.notify_of_change()

    def check_invitations(self) -> None:
        """Send away anyone whose invitation has been revoked, or replaced by another."""
        with suppress(Refusal):
            guests = self.guests.everyone()
            for connection in [connection for connection in self._present if not connection.is_invited(guests)]:
                self._send_away(connection, REVOKED)

    def record(self, news: str, **changes: object) -> "Future[None]":
        """Change the host's record in the table's file, and report any news once it is there."""
        self.host = replace(self.host, **changes)
        return self._writer.submit(self._write, self.host, news)

    def close(self) -> None:
        for connection in list(self._present):
            self._send_away(connection, "The DM has stopped hosting. Everything is saved.")
        self._writer.shutdown()

    def _send_away(self, connection: Connection, reason: str) -> None:
        connection.dismiss(reason)
        self.leave(connection)

    def _changed(self, news: str) -> None:
        self.record(news, connected=tuple(self._present.values()))

    def _write(self, host: Host, news: str) -> None:
        try:
            self._table.change(host=host)
        except Refusal as refusal:
            news = f"{news} {refusal}"
        if news:
            self._report(news)
