"""One TinyDB file, replaced whole or not at all, with its backups."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Raw

from engine.refusal import Refusal
from saves.backups import Backups
from saves.disk import explained, mode_of, read_file, replace_file
from saves.formats import Tables, TooNew, Unreadable, pack, unpack
from saves.history import History, Version, version_of
from saves.home import Home

T = TypeVar("T")


class DamagedFile(Refusal):
    """A save that cannot be read. It is left as it is."""

    def __init__(self, message: str, has_copy: bool = False) -> None:
        super().__init__(message)
        self.has_copy = has_copy


class Backup(NamedTuple):
    """A backup that can be read."""

    path: Path
    content: bytes
    tables: Tables
    version: Version


class SaveFile:
    """A file of one `kind`. A file that does not exist has no tables."""

    def __init__(self, home: Home, path: Path, kind: str) -> None:
        self.path, self.kind = path, kind
        self.tables: Tables = {}
        """As last read or written. It is the same object for as long as the file is the same."""
        self.backups = Backups(home, path)
        self.remedy = f"Its last good copy is {self.backup}; put that in its place."
        self.version = version_of(kind, {})
        self.is_converted = False
        """The file is in an older format."""
        self._kept: Path | None = None
        self._content: bytes | None = None
        self._holds_backups = self._is_backed_up = False
        self._writer = "new", 0

    @property
    def backup(self) -> Path:
        return self.backups.latest

    def load(self) -> Tables:
        """The tables as the file now has them. Bytes are compared, as two writes can share a time and a size."""
        with explained(f"{self.path} cannot be read"):
            try:
                content = read_file(self.path)
            except FileNotFoundError:
                content = None
        if content != self._content:
            try:
                self._take(content, *(({}, False) if content is None else unpack(self.kind, content)))
            except TooNew as why:
                raise Refusal(f"{self.path} {why}. Upgrade Barrow to open it.") from None
            except Unreadable as why:
                raise self.damaged(str(why)) from None
        return self.tables

    def damaged(self, why: str = "is damaged") -> DamagedFile:
        has_copy = self.last_good_backup() is not None
        remedy = self.remedy if has_copy else "There is no copy of it."
        return DamagedFile(f"{self.path} {why}, and has been left as it is. {remedy}", has_copy)

    def last_good_backup(self, kept_too: bool = False) -> Backup | None:
        paths = [*self.backups.generations, self.backups.local, *(self.backups.kept() if kept_too else [])]
        return next(filter(None, map(self.backup_at, paths)), None)

    def backup_at(self, path: Path) -> Backup | None:
        with suppress(OSError, Unreadable):
            content = path.read_bytes()
            tables = self.tables if content == self._content else unpack(self.kind, content)[0]
            return Backup(path, content, tables, version_of(self.kind, tables))
        return None

    def lost_backups(self) -> list[Backup]:
        """The backups that hold something which the file, as last loaded, lacks."""
        if self._holds_backups:
            return []
        found = {one.content: one for one in (self.last_good_backup(), self.backup_at(self.backups.local)) if one}
        lost = [one for one in found.values() if not (self.tables and self.version.holds(one.version))]
        self._holds_backups = not lost and bool(self.tables)
        self._is_backed_up = list(found) == [self._content] and self.backups.local.exists()
        with suppress(OSError):
            if lost and self.tables and self.path.read_bytes() != self._content:
                return []  # Without the lock, both may have been written since the file was loaded.
        return lost

    def newer_backup(self) -> Backup | None:
        """The backup that the file, as last loaded, is an older copy of."""
        newer = (one for one in self.lost_backups() if self.tables and one.version.holds(self.version))
        return max(newer, key=lambda one: sum(one.version.writes.values()), default=None)

    def set_aside_backups(self) -> None:
        """Keep for good any backup that has something that the file, as last loaded, lacks. Hold the lock."""
        for backup in self.lost_backups():
            with explained(f"Nothing was saved: {backup.path} cannot be kept"):
                self._kept = self.backups.keep(backup.content, mode_of(backup.path))

    def take_kept(self) -> Path | None:
        """Where a backup has been set aside, if one has since the last call."""
        kept, self._kept = self._kept, None
        return kept

    def retire_backups(self) -> None:
        """Clear the generations, but for anything that the file as last loaded lacks. Hold the lock."""
        self.set_aside_backups()
        with explained(f"{self.backup} cannot be removed"):
            self.backups.clear()

    def set_aside_itself(self) -> None:
        with explained(f"Nothing was saved: {self.path} cannot be kept"), suppress(FileNotFoundError):
            self.backups.keep(self.path.read_bytes(), mode_of(self.path))

    def restore(self, backup: Backup) -> None:
        """Put a backup in the file's place. Hold the lock."""
        self.set_aside_itself()
        with explained(f"Nothing was saved: {self.path} cannot be written"):
            replace_file(self.path, backup.content, mode=mode_of(backup.path))

    def decode(self, documents: Iterable[Raw], kind: type[T]) -> list[T]:
        decoder = msgspec.json.Decoder(kind)
        try:
            return [decoder.decode(document) for document in documents]
        except (msgspec.DecodeError, UnicodeError) as error:
            raise self.damaged(f"is damaged ({error})") from None

    def records(self, table: str, kind: type[T]) -> list[T]:
        """A table as last loaded."""
        return self.decode(self.tables.get(table, {}).values(), kind)

    def store(
        self, kept: Mapping[str, int] | None = None, holding: Iterable[Backup] = (), /, **tables: Iterable[object]
    ) -> None:
        """Give these tables new records, after as many old ones as are `kept`. Hold the lock, and `load` first.

        `holding` has the backups whose contents have been taken into the new records.
        """
        from saves.transaction import commit

        writes = Counter(self.version.writes)
        for backup in holding:
            writes |= Counter(backup.version.writes)
        if writes.get(self._writer[0]) != self._writer[1]:
            self._writer = os.urandom(4).hex(), 0
        writer, count = self._writer
        commit(self.tables, {**tables, "history": [History({**writes, writer: count + 1})]}, kept or {}, self._write)
        self._writer = writer, count + 1

    def _write(self, tables: Tables) -> None:
        content = pack(self.kind, tables)
        self.set_aside_backups()
        with explained(f"Nothing was saved: {self.path} cannot be written"):
            replace_file(self.path, content)
        self._take(content, tables, is_converted=False)
        self._back_up()

    def mend_backup(self) -> None:
        """Back up a file that has no backup yet: its write was killed, or a sync has brought it. Hold the lock."""
        if not (self.lost_backups() or self._is_backed_up):
            self._back_up()

    def _back_up(self) -> None:
        # The action is safe by now, so a disk with no room for the backup must not be reported as having lost it.
        with suppress(OSError):
            if self._content:
                self.backups.add(self._content, mode_of(self.path))
                self._holds_backups = self._is_backed_up = True

    def _take(self, content: bytes | None, tables: Tables, is_converted: bool) -> None:
        self._content, self.tables, self.is_converted = content, tables, is_converted
        self.version = version_of(self.kind, tables)
        self._holds_backups = self._is_backed_up = False
