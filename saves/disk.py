"""Writing a file so that a crash leaves the old one or the new one, and saying why a disk said no."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from engine.refusal import Refusal

T = TypeVar("T")

# On Windows, a file that a reader, a virus scanner or a sync tool has open cannot be replaced until it lets go.
_PAUSES = (0.005, 0.02, 0.05, 0.1, 0.2, 0.4)
# There, too, a file cannot be opened at the instant that it is being replaced.
_READ_PAUSES = _PAUSES if sys.platform == "win32" else ()

_WAYS_OUT = {
    errno.ENOSPC: "The disk is full. Free some space and try again.",
    errno.EDQUOT: "Your share of the disk is full. Free some space and try again.",
    errno.EFBIG: "The file would pass this system's size limit. Raise the limit and try again.",
    errno.EROFS: "The disk is read-only. Set BARROW_HOME to a folder that can be written.",
    errno.EACCES: "Permission is denied. Change that, or set BARROW_HOME to another folder.",
}


@contextmanager
def explained(what_failed: str) -> Iterator[None]:
    """Turn the system's error into a refusal."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{what_failed}. {_WAYS_OUT.get(error.errno or 0, f'{error.strerror}.')}") from None


def replace_file(path: Path, content: bytes, durable: bool = True, mode: int | None = None) -> None:
    """Put this content in place of the file's. Hold the home's lock: the temporary name is fixed, so that what a
    killed writer left is cleared by the next. A `durable` write outlasts a power cut.

    A link stays a link, and the file keeps its permissions unless a `mode` is given.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    path = path.resolve() if path.is_symlink() else path
    mode = mode_of(path) if mode is None else mode
    temporary = path.with_name(".writing")
    try:
        temporary.unlink(missing_ok=True)
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode or 0o666)) as file:
            file.write(content)
            if durable:
                file.flush()
                _flush(file.fileno())
        if mode and mode != mode_of(temporary):
            with suppress(OSError):  # Not every file system has permissions.
                temporary.chmod(mode)
        move_file(temporary, path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    if durable:
        # The new file is in place by now, and Windows cannot sync a folder.
        with suppress(OSError):
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                _flush(folder)
            finally:
                os.close(folder)


def move_file(source: Path, target: Path) -> None:
    """Move a file over another, waiting a moment for any other program that has either open."""
    _patiently(lambda: os.replace(source, target), _PAUSES)


def read_file(path: Path) -> bytes:
    """Read a file without the home's lock, waiting a moment for any other process that is replacing it."""
    return _patiently(path.read_bytes, _READ_PAUSES)


def _patiently(attempt: Callable[[], T], pauses: tuple[float, ...]) -> T:
    for pause in pauses:
        try:
            return attempt()
        except PermissionError:
            time.sleep(pause)
    return attempt()


def mode_of(path: Path) -> int | None:
    try:
        return stat.S_IMODE(path.stat().st_mode)
    except FileNotFoundError:
        return None


def _flush(descriptor: int) -> None:
    """Force a file's content onto the disk.

    On macOS, `fsync` stops at the drive's own cache. Network disks refuse the call that goes further.
    """
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
