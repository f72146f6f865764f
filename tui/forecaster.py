"""A forecast in a process of its own, so that the DM's keys do not wait on it."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Thread

from engine.fight.state import Fight
from engine.forecast import Forecast, forecasts

RUNS = 1000


class Forecaster:
    """Plays each of the fights `RUNS` times. `results` fills in as it goes, and `progressed` is called each time."""

    def __init__(self, fights: Sequence[Fight], progressed: Callable[[], None]) -> None:
        for fight in fights:
            forecasts(fight, RUNS)  # This refuses, here and at once, a fight that cannot be forecast.
        self.fights, self._progressed = tuple(fights), progressed
        self.results: tuple[Forecast, ...] = ()
        self.running = True
        pipe = subprocess.PIPE
        command = [sys.executable, "-P", "-m", __name__]
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self._reader = Thread(target=self._read, name="forecast")
        self._reader.start()

    @property
    def runs(self) -> int:
        return self.results[0].runs if self.results else 0

    def status(self) -> str:
        return f"forecast {self.runs / RUNS:.0%}" if self.running else ""

    def stop(self) -> None:
        self._process.kill()
        self._reader.join()

    def _read(self) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError), self._process as process:
            assert process.stdin
            assert process.stdout
            pickle.dump(self.fights, process.stdin)
            process.stdin.flush()
            while True:
                self.results = pickle.load(process.stdout)
                self._progressed()
        self.running = False
        self._progressed()


def _work() -> None:
    """It ends with its parent, at the first write to the broken pipe."""
    if hasattr(os, "nice"):
        os.nice(5)
    for results in zip(*(forecasts(fight, RUNS) for fight in pickle.load(sys.stdin.buffer)), strict=True):
        pickle.dump(results, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _work()
