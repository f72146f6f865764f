"""A link between a browser and the host that can go silent, as a phone's does."""

import socket
from contextlib import suppress
from threading import Event, Thread


class Relay:
    def __init__(self, port):
        self._listener, self._port = socket.create_server(("127.0.0.1", 0)), port
        self.port, self._is_up = self._listener.getsockname()[1], Event()
        self._is_up.set()
        self._pairs, self._deaf = [], set()
        Thread(target=self._accept, daemon=True).start()

    def go_silent(self, towards_host):
        """Lose all that the host sends on the open connections, and maybe all that it is sent. New ones wait."""
        self._is_up.clear()
        for browser, host in self._pairs:
            self._deaf |= {browser, host} if towards_host else {browser}

    def come_back(self):
        self._is_up.set()

    def close(self):
        self._is_up.set()
        for end in (self._listener, *(end for pair in self._pairs for end in pair)):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self):
        with suppress(OSError):
            while browser := self._listener.accept()[0]:
                self._is_up.wait()
                self._pairs.append(pair := (browser, socket.create_connection(("127.0.0.1", self._port))))
                for ends in (pair, pair[::-1]):
                    Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, destination):
        with suppress(OSError):
            while data := source.recv(65536):
                if destination not in self._deaf:
                    destination.sendall(data)
            destination.shutdown(socket.SHUT_RDWR)
