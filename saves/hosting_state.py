"""The table: which fight the players see, what they may do, and who is connected. None of it can be undone."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import msgspec
from msgspec.structs import replace

from engine.party.tie import has_begun
from engine.records import Record
from engine.refusal import Refusal
from saves.disk import explained, read_file, replace_file
from saves.fights import Fights
from saves.home import Home, files_in
from saves.saved_fight import SavedFight

T = TypeVar("T")

DEFAULT_PORT, DEFAULT_WEB_PORT = 2222, 8222
THIS_MACHINE = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"

_CLAIM_TRIES = 20
_CLAIM_BYTES = 2**30


class Host(Record):
    """A running `barrow host`.

    Attributes:
        address: What players connect to.
        port: The port for SSH, or 0 where that is not possible.
        connected: A name for each connection.
        web_port: The port of the players' page, or 0 while that is not served.
        trouble: Why the page is not served, although someone has a link.
    """

    address: str
    port: int = 0
    fingerprint: str = ""
    connected: tuple[str, ...] = ()
    web_port: int = 0
    trouble: str = ""


class HostingState(Record):
    """The table, and how it was last hosted.

    Attributes:
        listen: The address that the app last listened on. `port` and `web_port` are the ports that it is to use.
        resume_at: The address that players had for the app, unless the DM has stopped its hosting since.
        tunnel: What links begin with, in place of this machine's address.
    """

    fight: str = ""
    fight_id: str = ""
    actions: bool = True
    typed_dice: bool = False
    host: Host | None = None
    listen: str = THIS_MACHINE
    port: int = DEFAULT_PORT
    web_port: int = DEFAULT_WEB_PORT
    resume_at: str = ""
    tunnel: str = ""


class SavedHostingState:
    def __init__(self, home: Home | None = None) -> None:
        self.home = home or Home()
        self.path = self.home.root / "table.json"
        self._claim = self.home.root / ".host"

    def read(self) -> HostingState:
        """A host that was killed has left its record, but not its lock, so it does not count."""
        table = read_record(self.path, HostingState, HostingState(), "Delete it, and put the fight on the table again.")
        return replace(table, host=None) if table.host and not self._is_claimed() else table

    def change(self, **changes: Any) -> HostingState:
        with self.home.locked():
            table = replace(self.read(), **changes)
            write_record(self.path, table)
        return table

    def put(self, saved: SavedFight) -> HostingState:
        """Make this the fight that the players see."""
        saved.prepare_to_play()
        return self.change(fight=saved.name, fight_id=saved.journal.fight_id)

    def follow_party(self, saved: SavedFight) -> None:
        """Put a fight on the table, if the one there is of the same party and is not under way."""
        party = saved.journal.fight.party
        with suppress(Refusal):
            if party and (table := self.read()).fight_id not in ("", saved.journal.fight_id):
                shown = self.open_fight(table).journal
                if shown.fight.party == party and (shown.fight.ended or not has_begun(shown)):
                    self.put(saved)

    def open_fight(self, table: HostingState) -> SavedFight:
        """The fight on the table, even if it has been renamed since. Never another that has taken its name."""
        fights, nothing = Fights(self.home), Refusal("No fight is on the table. To put one there: barrow table FIGHT")
        if not table.fight:
            raise nothing
        try:
            if (saved := fights.open(table.fight)).journal.fight_id == table.fight_id:
                return saved
        except Refusal as refusal:
            nothing = refusal
        for path in files_in(self.home.fights):
            with suppress(Refusal):
                if (saved := SavedFight(self.home, path)).header().fight_id == table.fight_id:
                    return fights.open(saved.name)
        raise nothing

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Be this home's one host. The system ends the claim with the process, however that happens."""
        with self.home.locked(), explained(f"Barrow cannot write in {self.home.root}"):
            claim = self._claim.open("ab")
        with claim:
            self.change()  # This drops the record of a killed host, which our claim would bring back to life.
            self._take(claim)
            try:
                yield
            finally:
                with suppress(Refusal):
                    self.change(host=None)

    def _take(self, claim: BinaryIO) -> None:
        # A reader holds the lock for an instant, to see whether it is free.
        for _ in range(_CLAIM_TRIES):
            if _lock(claim, exclusive=True):
                return
            time.sleep(0.01)
        port = (host := self.read().host) and (host.port or host.web_port)
        where = f", and port {port} is in use for it" if port else ""
        raise Refusal(
            f"Another Barrow is already hosting this table{where}. Stop it, or change its fight: barrow table FIGHT"
        )

    def _is_claimed(self) -> bool:
        with suppress(OSError), self._claim.open("rb") as claim:
            return not _lock(claim, exclusive=False)
        return False


def _lock(file: BinaryIO, exclusive: bool) -> bool:
    """Try to lock a file without waiting, and say whether that worked.

    filelock has no shared lock, and two readers must not take each other for a host.
    """
    if sys.platform == "win32":
        import msvcrt

        # Nor has this. A host locks a long run of bytes, and each reader only a byte of its own among them.
        file.seek(0 if exclusive else threading.get_native_id() % _CLAIM_BYTES)
        with suppress(OSError):
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, _CLAIM_BYTES if exclusive else 1)
            return True
    else:
        import fcntl

        with suppress(BlockingIOError):
            fcntl.flock(file, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
            return True
    return False


def read_record(path: Path, kind: type[T], if_missing: T, remedy: str) -> T:
    with explained(f"{path} cannot be read"):
        try:
            return msgspec.json.decode(read_file(path), type=kind)
        except FileNotFoundError:
            return if_missing
        except (msgspec.DecodeError, UnicodeError):
            raise Refusal(f"{path} is damaged, or is from a newer Barrow. {remedy}") from None


def write_record(path: Path, record: object) -> None:
    """Write a record as a JSON file. Only its owner may read the file. Hold the home's lock."""
    with explained(f"Nothing was saved: {path} cannot be written"):
        replace_file(path, msgspec.json.format(msgspec.json.encode(record)) + b"\n", mode=0o600)
