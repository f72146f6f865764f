"""Writing a file so that a crash leaves the old one or the new one, and saying why a disk said no."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from engine.refusal import Refusal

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


def replace_file(path: Path, content: bytes, durable: bool = True, mode: int = 0o666) -> None:
    """Put this content in place of the file's. Hold the home's lock: the temporary name is fixed, so that what a
    killed writer left is cleared by the next. A `durable` write outlasts a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(".writing")
    try:
        temporary.unlink(missing_ok=True)
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    if durable:
        # The new file is in place by now, and Windows cannot sync a folder.
        with suppress(OSError):
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
