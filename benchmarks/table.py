"""A table of players on real OpenSSH clients, for the benchmark."""

import re
import select
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Protocol

from benchmarks.terminal import BARROW, Terminal
from saves import Fights
from saves.guests import Guests

_OPTIONS = ("IdentityAgent=none", "IdentitiesOnly=yes", "StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null")


class Screen(Protocol):
    @property
    def fd(self) -> int: ...

    def has_changed(self) -> bool:
        """Read what is waiting, and say whether it changes the screen."""


def guest_names(fight: str, count: int) -> list[str]:
    characters = Fights().open(fight).journal.fight.characters
    return [*(c.id for c in characters), *(f"Friend{n}" for n in range(count))][:count]


@contextmanager
def seated(fight: str, count: int) -> Iterator[list[Terminal]]:
    """Host a fight on this machine. Each character has a player, and the rest watch."""
    key = Guests().home.root / "bench_key"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "", "-f", key], check=True)
    names = guest_names(fight, count)
    for name in names:
        Guests().invite(name, [key.with_suffix(".pub").read_text().strip()])
    with ExitStack() as stack:
        host = stack.enter_context(Terminal((*BARROW, "host", fight, "--port", "0", "--web-port", "0")))
        host.expect("Fingerprint")
        (port,) = set(re.findall(r"-p (\d+)", host.text))
        ssh = ("ssh", "-F", "/dev/null", "-i", str(key), *(f"-o{option}" for option in _OPTIONS), "-p", port)
        players = [stack.enter_context(Terminal((*ssh, f"{name}@127.0.0.1"))) for name in names]
        for player in players:
            player.expect("Foes")
        yield players


def spread(dm: Terminal, key: str, players: Sequence[Screen], quiet: float = 0.25) -> tuple[float, float]:
    """Seconds from the DM's key until output stops: on the DM's own screen, and on the last player's."""
    screens: dict[int, Screen] = {dm.fd: dm} | {player.fd: player for player in players}
    last: dict[int, float] = {}
    start = time.perf_counter()
    dm.type(key)
    while ready := select.select(list(screens), [], [], quiet if len(last) == len(screens) else 10)[0]:
        for fd in ready:
            if screens[fd].has_changed():
                last[fd] = time.perf_counter() - start
    return last[dm.fd], max(last[player.fd] for player in players)
