"""What the DM's screen has another Barrow do, so that it never has to load asyncssh itself."""

import os
import subprocess
from collections.abc import Callable
from threading import Thread

from engine.refusal import Refusal
from saves.home import Home
from saves.saved_fight import SavedFight
from tui.hosting import child_process
from tui.hosting.wording import is_key

_STOP_SECONDS = 5


class HostProcess:
    """A `barrow host` that runs for as long as this process lasts.

    Another thread gives `ended` what went wrong, if anything, and whether the host itself refused to run.
    """

    def __init__(
        self, saved: SavedFight, address: str, port: int, web_port: int, ended: Callable[[str, bool], None]
    ) -> None:
        self.running, self._stopping, self._ended = True, False, ended
        self.trouble = ""
        # Windows has no signal that asks a process to stop, so closing this pipe does.
        line, held = os.pipe()
        self._lifeline = os.fdopen(held, "wb")
        self._process = child_process.start(
            *("tui", "host", f"--listen={address}", f"--port={port}", f"--web-port={web_port}", "--", saved.name),
            line=line,
            environment=_environment(saved.home),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        os.close(line)
        self._waiter = Thread(target=self._wait, name="host", daemon=True)
        self._waiter.start()

    def stop(self) -> None:
        self._stopping = True
        self._lifeline.close()
        self._waiter.join(_STOP_SECONDS)
        self._process.kill()
        self._waiter.join()

    def _wait(self) -> None:
        _, complaint = self._process.communicate()
        self._lifeline.close()
        self.trouble = "" if self._stopping else f"Hosting has stopped. {_last_line(complaint)}"
        self.running = False
        self._ended(self.trouble, bool(self.trouble and complaint))


def invite_by_key(home: Home, name: str, key: str, is_dm: bool) -> None:
    """Invite a guest who has an SSH key, by running `barrow invite`.

    `key` is a public key itself, or the path of a file with one.
    """
    role = ["--dm"] if is_dm else []
    done = subprocess.run(
        child_process.command("tui", "invite", f"--key={'-' if is_key(key) else key}", *role, "--", name),
        input=key.encode(),
        env=_environment(home),
        capture_output=True,
    )
    if done.returncode:
        raise Refusal(_last_line(done.stderr))


def _environment(home: Home) -> dict[str, str]:
    return {**os.environ, "BARROW_HOME": str(home.root), "PYTHONUTF8": "1"}


def _last_line(complaint: bytes) -> str:
    return complaint.decode(errors="replace").strip().rpartition("\n")[2]
