"""The folder where Barrow keeps everything, and the lock on it."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from engine.refusal import Refusal, checked_text, printable
from saves.disk import explained

if TYPE_CHECKING:
    from filelock import BaseFileLock

_LOCK_SECONDS = 10
_LONGEST_STEM = 200  # In bytes. File systems allow 255, and a suffix or two has to fit.
_UNSAFE = re.compile(r'[<>:"/\\|?*%]|^\.|\.$|^(?=(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?:\.|$)).', re.IGNORECASE)


class Home:
    """`root` is `BARROW_HOME` if that is set, or else the platform's folder for a user's data."""

    def __init__(self, root: Path | None = None) -> None:
        self.root = (root or Path(os.environ.get("BARROW_HOME") or _user_folder())).expanduser().absolute()
        self.fights = self.root / "fights"
        self.parties = self.root / "parties"
        self.library = self.root / "library.json"
        self.settings = self.root / "settings.toml"
        self.backups = self.root / "backups"
        self.deleted = self.root / "deleted"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out. The system drops the lock when its process ends, however that happens."""
        with explained(f"Nothing was saved: Barrow cannot write in {self.root}"):
            self.root.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire(timeout=_LOCK_SECONDS, poll_interval=0.002)
            except TimeoutError:
                raise Refusal("Nothing was saved: another Barrow holds the lock. Close it, or try again.") from None
        try:
            yield
        finally:
            self._lock.release()

    @cached_property
    def _lock(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self.root / ".lock")


def _user_folder() -> str:
    from platformdirs import user_data_dir

    return user_data_dir("barrow", appauthor=False)


def checked_name(name: str, what: str) -> str:
    if name := checked_text(name, f"A {what}'s name"):
        return name
    raise Refusal(f"A {what} needs a name.")


def file_for(folder: Path, name: str) -> Path:
    """The file for a name, whatever its letter case."""
    wanted = folder / file_name(name)
    same = [path for path in files_in(folder) if name.casefold() == unquote(path.stem).casefold()]
    return wanted if wanted in same or not same else same[0]


def name_for(path: Path, stored: str = "") -> str:
    """What a file goes by: the name stored in it, unless someone has renamed the file."""
    return stored if stored and file_name(stored) == path.name else printable(unquote(path.stem))


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.json") if not path.name.startswith("."))


def file_name(name: str) -> str:
    """What is unsafe in a file name is written as in a URL, and a long name ends in its hash."""
    stem = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", name)
    if len(stem.encode()) > _LONGEST_STEM:
        stem = f"{stem[:40]}~{hashlib.sha256(name.encode()).hexdigest()[:16]}"
    return f"{stem}.json"
