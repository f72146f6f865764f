"""A program in a real pseudo-terminal, for the benchmark, the soak run and the tests."""

import os
import select
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import pyte

if sys.platform != "win32":  # Tests on Windows import this module, and skip what needs a terminal.
    import fcntl
    import termios

BARROW = (sys.executable, "-m", "tui")
_PATIENCE = 60


class Terminal:
    def __init__(self, command: Sequence[str], size: tuple[int, int] = (80, 24), **environment: str) -> None:
        self.fd, child = os.openpty()
        self.output = bytearray()
        self._screen = pyte.Screen(*size)
        self._stream, self._parsed = pyte.ByteStream(self._screen), 0
        self.resize(*size)
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=child,
            stdout=child,
            stderr=child,
            env=inherited | usual | environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(child)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.fd)

    def resize(self, width: int, height: int) -> None:
        self._screen.resize(height, width)
        termios.tcsetwinsize(self.fd, (height, width))

    def type(self, keys: str) -> None:
        os.write(self.fd, keys.encode())

    def read(self, seconds: float) -> int:
        """Take in what arrives within this time, and return its size as soon as anything does."""
        if not select.select([self.fd], [], [], seconds)[0]:
            return 0
        try:
            chunk = os.read(self.fd, 1 << 16)
        except OSError:
            return 0
        self.output += chunk
        return len(chunk)

    def has_changed(self) -> bool:
        """Take in output that is known to be waiting."""
        if not self.read(0):
            raise EOFError("A screen has closed.")
        return True

    @property
    def text(self) -> str:
        self._stream.feed(bytes(self.output[self._parsed :]))
        self._parsed = len(self.output)
        return "\n".join(self._screen.display)

    @property
    def before_cursor(self) -> str | None:
        """What is to the left of the cursor, or None while that is hidden."""
        lines, cursor = self.text.splitlines(), self._screen.cursor
        return None if cursor.hidden else lines[cursor.y][: cursor.x]

    def until(self, holds: Callable[[], object]) -> None:
        deadline = time.monotonic() + _PATIENCE
        while not holds():
            is_over = time.monotonic() > deadline or self.process.poll() is not None
            if not self.read(0.1 if is_over else 0.02) and is_over and not holds():
                raise TimeoutError(f"It never came to that. The screen:\n{self.text}")

    def expect(self, *texts: str) -> None:
        """Wait for these texts. The spaces between columns count as one."""
        self.until(lambda: all(" ".join(text.split()) in " ".join(self.text.split()) for text in texts))

    def first_sight(self, marker: str) -> float:
        """Seconds from the launch until this text is sent."""
        self.until(lambda: marker.encode() in self.output)
        return time.perf_counter() - self.started

    def answer_to(self, keys: str, quiet: float = 0.12) -> tuple[float, int]:
        """Seconds from typing until output stops, and the bytes sent."""
        before, start = len(self.output), time.perf_counter()
        self.type(keys)
        last = start
        while self.read(quiet if last > start or not keys else _PATIENCE):
            last = time.perf_counter()
        return last - start, len(self.output) - before

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20

    def status(self) -> str:
        return Path(f"/proc/{self.process.pid}/status").read_text()


def peak_megabytes(status: str) -> float:
    """The most memory that a process has held, from the text of its status file."""
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
