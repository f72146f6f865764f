"""Noticing that another process has changed a file."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

_STEP_MS = 10


class Watcher(Thread):
    """Calls `changed` once it is watching, so that nothing before then is missed, and after every change."""

    def __init__(self, folders: Sequence[Path], changed: Callable[[], None]) -> None:
        super().__init__(name="watcher")
        self._folders, self._changed = folders, changed
        self._stopping = Event()

    def run(self) -> None:
        while not self._stopping.is_set():
            # A folder may not exist yet, or the system may have no watch to spare. Looking twice a second does then.
            with suppress(OSError, RuntimeError):
                self._watch()
            if not self._stopping.wait(0.5):
                self._changed()

    def stop(self) -> None:
        self._stopping.set()
        if self.is_alive():
            self.join()

    def _watch(self) -> None:
        from watchfiles import watch

        batches = watch(
            *self._folders,
            watch_filter=lambda _, path: not Path(path).name.startswith("."),
            recursive=False,
            step=_STEP_MS,
            debounce=5 * _STEP_MS,
            stop_event=self._stopping,
            rust_timeout=250,
            yield_on_timeout=True,
        )
        for count, changes in enumerate(batches):
            if changes or not count:
                self._changed()
