"""One TinyDB file, replaced whole or not at all, with a spare copy."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Raw
from tinydb import Storage, TinyDB
from tinydb.middlewares import CachingMiddleware

from engine.refusal import Refusal
from saves.disk import explained, replace_file
from saves.formats import Tables, TooNew, Unreadable, pack, unpack
from saves.home import Home

T = TypeVar("T")


class DamagedFile(Refusal):
    """A save that cannot be read. It is left as it is."""

    def __init__(self, message: str, has_copy: bool = False) -> None:
        super().__init__(message)
        self.has_copy = has_copy


class SaveFile(Storage):
    """TinyDB's storage for a file of one `kind`. A file that does not exist has no tables."""

    def __init__(self, home: Home, path: Path, kind: str) -> None:
        self.home, self.path, self.kind = home, path, kind
        self.tables: Tables = {}
        """As last read or written. It is the same object for as long as the file is the same."""
        self.remedy = f"Its last good copy is {self.backup}; put that in its place."
        self._content: bytes | None = None

    @property
    def backup(self) -> Path:
        return self.home.backups / self.path.relative_to(self.home.root)

    def load(self) -> Tables:
        """The tables as the file now has them. Bytes are compared, as two writes can share a time and a size."""
        with explained(f"{self.path} cannot be read"):
            try:
                content = self.path.read_bytes()
            except FileNotFoundError:
                content = None
        if content != self._content:
            try:
                self.tables = {} if content is None else unpack(self.kind, content)
            except TooNew as why:
                raise Refusal(f"{self.path} {why}. Upgrade Barrow to open it.") from None
            except Unreadable as why:
                raise self.damaged(str(why)) from None
            self._content = content
        return self.tables

    def damaged(self, why: str = "is damaged") -> DamagedFile:
        remedy = self.remedy if self.backup.exists() else "There is no copy of it."
        return DamagedFile(f"{self.path} {why}, and has been left as it is. {remedy}", self.backup.exists())

    def decode(self, documents: Iterable[Raw], kind: type[T]) -> list[T]:
        decoder = msgspec.json.Decoder(kind)
        try:
            return [decoder.decode(document) for document in documents]
        except (msgspec.DecodeError, UnicodeError) as error:
            raise self.damaged(f"is damaged ({error})") from None

    def records(self, table: str, kind: type[T]) -> list[T]:
        """A table as last loaded."""
        return self.decode(self.tables.get(table, {}).values(), kind)

    @contextmanager
    def transaction(self) -> Iterator[TinyDB]:
        """Everything done to the database is written at the end, in one piece. Hold the lock, and `load` first.

        The database is a fresh one each time, since TinyDB's tables remember ids that another process may have used.
        """
        database = TinyDB(storage=CachingMiddleware(lambda: self))  # type: ignore[no-untyped-call]
        yield database
        database.close()

    def store(self, **tables: Iterable[object]) -> None:
        """Give these tables new records. Hold the lock, and `load` first."""
        with self.transaction() as database:
            for name, records in tables.items():
                refill(database, name, records)

    def read(self) -> dict[str, dict[str, Any]]:
        return dict(self.tables)

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        tables = {
            name: {key: doc if isinstance(doc, Raw) else Raw(msgspec.json.encode(doc)) for key, doc in table.items()}
            for name, table in data.items()
        }
        content = pack(self.kind, tables)
        with explained(f"Nothing was saved: {self.path} cannot be written"):
            replace_file(self.path, content)
        self.tables, self._content = tables, content
        # The action is safe by now, so a disk with no room for the spare must not be reported as having lost it.
        with suppress(OSError):
            replace_file(self.backup, content, durable=False)


def refill(database: TinyDB, table: str, records: Iterable[object]) -> None:
    database.table(table).truncate()
    database.table(table).insert_multiple(map(msgspec.to_builtins, records))
