"""Real programs on a pseudo-terminal, read as a person would read them, and the processes behind them."""

import os
import re
import shutil
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path
from threading import Lock, Thread

import pyte
import pytest

BARROW = [sys.executable, "-P", "-m", "tui"]
PATIENCE = 12


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    missing += ["/proc"] * (not Path("/proc/self/stat").exists())
    return pytest.mark.skipif(bool(missing), reason=f"this machine has no {' or '.join(missing)}")


def until(condition, complaint=lambda: "it never happened"):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, complaint()
        time.sleep(0.01)
    return found


def environment(home, **more):
    """Nothing of the developer's: no agent, no colors, no settings."""
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "LD_LIBRARY_PATH") if name in os.environ}
    usual = {"HOME": str(home.parent), "BARROW_HOME": str(home), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
    return kept | usual | more


def colors(raw):
    """The numbers in all its styles, with each extended color as one "38" or "48"."""
    styles = (
        re.sub(rb"([34]8);(5;\d+|2;\d+;\d+;\d+)", rb"\1", style) for style in re.findall(rb"\x1b\[([\d;]*)m", raw)
    )
    return {int(number) for style in styles for number in style.split(b";") if number} & {
        *range(30, 39),
        *range(40, 49),
        *range(90, 108),
    }


def _stat(pid):
    with suppress(OSError):
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
        return state, int(parent)
    return "Z", 0


def is_running(pid):
    return _stat(pid)[0] != "Z"


def descendants(pid):
    parents = {int(path.name): _stat(path.name)[1] for path in Path("/proc").glob("[0-9]*")}
    found = [pid]
    for ancestor in found:
        found += [child for child, parent in parents.items() if parent == ancestor]
    return set(found[1:])


def until_gone(pids):
    assert pids
    until(lambda: not any(map(is_running, pids)), lambda: f"still running: {list(filter(is_running, pids))}")


class Terminal:
    """`raw` is every byte that the program has written."""

    def __init__(self, command, env, size=(80, 24)):
        self.raw = b""
        self.screen = pyte.Screen(*size)
        self._stream, self._lock = pyte.ByteStream(self.screen), Lock()
        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, size[::-1])
        self.process = subprocess.Popen(
            command, env=env, stdin=slave, stdout=slave, stderr=slave, start_new_session=True
        )
        os.close(slave)
        self._reader = Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def text(self):
        with self._lock:
            return "\n".join(self.screen.display)

    def shows(self, *texts):
        until(lambda: all(map(self.text.__contains__, texts)), lambda: f"{texts} is not on:\n{self.text}")
        return self

    def drops(self, text):
        until(lambda: text not in self.text, lambda: f"{text!r} is still on:\n{self.text}")

    def type(self, keys):
        os.write(self._master, keys if isinstance(keys, bytes) else keys.encode())
        return self

    def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.shows(text).text.split("\n"), 1) if text in line)
        x = line.index(text) + 1
        return self.type(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")

    def resize(self, width, height):
        with self._lock:
            self.screen.resize(height, width)
        termios.tcsetwinsize(self._master, (height, width))
        self.process.send_signal(signal.SIGWINCH)
        return self

    def ended(self):
        status = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        return status

    def close(self):
        self.process.kill()
        self.ended()
        os.close(self._master)

    def _read(self):
        with suppress(OSError):
            while output := os.read(self._master, 65536):
                # pyte stumbles on a sequence that a dropped link has cut short.
                with self._lock, suppress(TypeError):
                    self.raw += output
                    self._stream.feed(output)
