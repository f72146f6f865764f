"""One connection, from proving who it is to leaving. asyncssh refuses every kind of forwarding unless told not to."""

import asyncio
from collections.abc import Sequence

import asyncssh

from saves.guests import Guest
from tui.hosting.connections import Connections
from tui.hosting.keys import key_line
from tui.hosting.session import Session

# How long someone who is sent away has to read why.
_GRACE_SECONDS = 3


class SshAuth(asyncssh.SSHServer):
    """Checks who is at the other end of one connection.

    Every name is offered both ways in, so that a stranger cannot tell who is invited.
    """

    _connection: asyncssh.SSHServerConnection

    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._invitations: dict[str, Guest] = {}
        self._guest = Guest("")
        self._session: Session | None = None
        self._refusal = ""

    def is_invited(self, guests: Sequence[Guest]) -> bool:
        return any(guest.invitation == self._guest for guest in guests)

    def dismiss(self, reason: str) -> None:
        self._refusal = reason
        if self._session:
            self._session.end(reason)
        asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._connection.abort)

    def notify_of_change(self) -> None:
        if self._session:
            self._session.notify_of_change()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.leave(self)

    def public_key_auth_supported(self) -> bool:
        return True

    def password_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        guest = self._connections.invitation(username)
        return self._noted(username, guest, key_line(key) in guest.keys)

    async def validate_password(self, username: str, password: str) -> bool:
        guest, address = self._connections.invitation(username), self._connection.get_extra_info("peername")[0]
        is_right = await self._connections.check_passphrase(guest, password, address)
        if is_right is None:
            self._connection.send_auth_banner("Too many wrong passphrases. Wait a minute, and try again.\n")
        return self._noted(username, guest, bool(is_right))

    def auth_completed(self) -> None:
        self._guest = self._invitations[self._connection.get_extra_info("username")]
        self._connections.enter(self, self._guest.name)

    def session_requested(self) -> Session | bool:
        """One to a connection, so that the limit on connections is a limit on screens."""
        if self._session:
            return False
        self._session = Session(self._connections.home, self._guest, self._refusal)
        return self._session

    def _noted(self, username: str, guest: Guest, fits: bool) -> bool:
        """Remember the invitation that a name has matched, and return `fits`.

        A client may try several names, and may ask about a key without proving that it has it.
        """
        if fits:
            self._invitations[username] = guest
        return fits
