"""What stands between ssh and Barrow in a test, all on 127.0.0.1: a poor link, or an ordinary sshd."""

import socket
import subprocess
import time
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

SSHD = "/usr/sbin/sshd"


def _in_background(work, *arguments):
    Thread(target=work, args=arguments, daemon=True).start()


class _Listener:
    def __init__(self):
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.port = self._socket.getsockname()[1]
        _in_background(self._accept)

    def close(self):
        self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                self._serve(self._socket.accept()[0])


class Relay(_Listener):
    """It passes everything on to a port, until it is made `slow`, `silent` or is `cut`."""

    def __init__(self, port):
        self._to, self._ends = port, []
        self.slow = self.silent = False
        """Slow is a round trip of 200 ms at 64 kbit/s. Silent is a laptop with its lid shut."""
        super().__init__()

    def cut(self):
        while self._ends:
            with self._ends.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        super().close()
        self.cut()

    def _serve(self, near):
        far = socket.create_connection(("127.0.0.1", self._to))
        self._ends += [near, far]
        for source, sink in ((near, far), (far, near)):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            on_the_way = SimpleQueue()
            _in_background(self._take, source, on_the_way)
            _in_background(self._give, sink, on_the_way)

    def _take(self, source, on_the_way):
        with suppress(OSError):
            while data := source.recv(512):
                on_the_way.put((time.monotonic(), data))
        on_the_way.put(None)

    def _give(self, sink, on_the_way):
        with suppress(OSError):
            for sent, data in iter(on_the_way.get, None):
                if self.slow:
                    time.sleep(max(0, sent + 0.1 - time.monotonic()) + len(data) / 8000)
                if not self.silent:
                    sink.sendall(data)
            if not self.silent:
                sink.shutdown(socket.SHUT_WR)


class Sshd(_Listener):
    """OpenSSH's server, started for each connection as inetd would, so that no port has to be guessed."""

    def __init__(self, folder, host_key, public_key):
        self.processes = []
        self._config, self.log = folder / "sshd_config", folder / "sshd.log"
        self._config.write_text(
            f"HostKey {host_key}\nAuthorizedKeysFile {public_key}\nStrictModes no\nUsePAM no\nPidFile none\n"
            "PasswordAuthentication no\nKbdInteractiveAuthentication no\nPermitUserRC no\nDisableForwarding yes\n"
        )
        super().__init__()

    def close(self):
        super().close()
        for process in self.processes:
            process.kill()
            process.wait()

    def _serve(self, client):
        with client:
            command = [SSHD, "-i", "-f", self._config, "-E", self.log]
            self.processes.append(subprocess.Popen(command, stdin=client, stdout=client))
