"""A table of players on the web page, for the benchmark. Each is a browser's WebSocket, with nothing drawn."""

import re
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import enable_client_permessage_deflate
from websockets.frames import Frame, Opcode
from websockets.typing import Origin
from websockets.uri import parse_uri

from benchmarks.table import guest_names
from benchmarks.terminal import BARROW, Terminal
from saves.guests import Guests, cookie_for


class Browser:
    def __init__(self, connection: socket.socket, secret: str) -> None:
        self._connection, self.fd = connection, connection.fileno()
        address = "{}:{}".format(*connection.getpeername())
        self._protocol = ClientProtocol(
            parse_uri(f"ws://{address}/live"),
            origin=Origin(f"http://{address}"),
            extensions=enable_client_permessage_deflate(None),
        )
        request = self._protocol.connect()
        request.headers["Cookie"] = f"barrow={cookie_for(secret)}"
        self._protocol.send_request(request)
        self._flush()
        while not self.has_changed():
            pass

    def has_changed(self) -> bool:
        """Read what the host has sent, and say whether it ends an update. A ping is answered, and does not count."""
        if not (data := self._connection.recv(1 << 16)):
            raise EOFError("A page has been closed.")
        self._protocol.receive_data(data)
        self._flush()
        return any(isinstance(one, Frame) and one.opcode is Opcode.TEXT for one in self._protocol.events_received())

    def _flush(self) -> None:
        self._connection.sendall(b"".join(self._protocol.data_to_send()))


@contextmanager
def browsing(fight: str, count: int) -> Iterator[list[Browser]]:
    """Host a fight on this machine. Each character has a player's page open, and the rest watch."""
    secrets = [Guests().link(name) for name in guest_names(fight, count)]
    with ExitStack() as stack:
        host = stack.enter_context(Terminal((*BARROW, "host", fight, "--port", "0", "--web-port", "0")))
        host.expect("Only this machine")
        address = "127.0.0.1", int(re.findall(r"http://127.0.0.1:(\d+)", host.text)[0])
        yield [Browser(stack.enter_context(socket.create_connection(address, 30)), secret) for secret in secrets]
