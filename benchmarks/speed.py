"""`make bench`: Barrow against two baselines, in real terminals of 80x24. docs/developing/speed.md gives the method."""

import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.browsers import browsing
from benchmarks.fights import long_fight
from benchmarks.figures import Baseline, Figure, report
from benchmarks.growth import growth_figures
from benchmarks.module import module_figures
from benchmarks.table import Screen, seated, spread
from benchmarks.terminal import BARROW, Terminal
from saves import Fights
from saves.examples import examples

LAUNCHES, PRESSES = 21, 25
USUAL = "the usual fight"
EMPTY, PLAIN = ((sys.executable, "-m", f"benchmarks.{name}_app") for name in ("empty", "plain"))


class Press(NamedTuple):
    ms: float
    kb: float


def launches(programs: Sequence[tuple[Sequence[str], str]], times: int = LAUNCHES) -> list[float]:
    """The median milliseconds of each. They take turns, so that a busy spell falls on all alike."""
    seconds: list[list[float]] = [[] for _ in programs]
    for _ in range(times + 1):
        for (command, marker), taken in zip(programs, seconds, strict=True):
            with Terminal(command) as terminal:
                taken.append(terminal.first_sight(marker))
    return [1000 * median(taken[1:]) for taken in seconds]


def presses(terminal: Terminal, keys: Sequence[str], times: int = PRESSES, quiet: float = 0.12) -> list[Press]:
    """Go through the keys again and again. Each gets its median time and the most that it sent."""
    terminal.answer_to("", quiet=1)
    laps = [[terminal.answer_to(key, quiet) for key in keys] for _ in range(times)]
    by_key = zip(*laps, strict=True)
    return [Press(1000 * median(s for s, _ in each), max(sent for _, sent in each) / 1024) for each in by_key]


def playing(fight: str) -> Terminal:
    terminal = Terminal((*BARROW, "play", fight))
    terminal.first_sight("Help")
    return terminal


def figures() -> Iterator[Figure]:
    long_fight("usual", 20, 200)
    long_fight("tenfold", 200, 2000)
    ours = [((*BARROW, "play", name), "Help") for name in ("usual", "tenfold")]
    empty, usual, tenfold = launches([(EMPTY, "Ready"), *ours])
    yield Figure("Launch, to the usual fight on screen", usual, "ms", 1.5, Baseline("the empty app", empty))
    with Terminal(PLAIN) as plain:
        plain.first_sight("Ready")
        (cell,) = presses(plain, "n")
        modal, _ = presses(plain, "a\x1b", times=7, quiet=0.4)
    with Terminal(EMPTY) as terminal:
        terminal.first_sight("Ready")
        terminal.answer_to("", quiet=1)
        empty_memory = terminal.megabytes()
    one_cell, plain_modal = (
        Baseline("the plain app's one-cell update", cell.ms),
        Baseline("the plain app's modal", modal.ms),
    )
    with playing("usual") as terminal:
        turn, _, dialog, attack, undo = presses(terminal, "nua\ru")
        for name, press in (("Next turn", turn), ("Resolving an attack", attack), ("Undoing it", undo)):
            yield Figure(f"{name}, saved and repainted", press.ms, "ms", 0.75, one_cell)
        yield Figure("The most sent for one of those keys", max(turn.kb, attack.kb, undo.kb), "KB", 6)
        yield Figure("Opening the attack dialog", dialog.ms, "ms", 0.5, plain_modal)
        terminal.answer_to("5")  # A magic-user with no list, and so with every spell to offer.
        cast, _ = presses(terminal, "z\x03")
        yield Figure("Opening the cast dialog", cast.ms, "ms", 0.5, plain_modal)
        menu, _ = presses(terminal, "\x10\x03")
        yield Figure("Opening the palette", menu.ms, "ms", 0.5, plain_modal)
        before = terminal.cpu_seconds()
        yield Figure("Idle: sent", terminal.answer_to("", quiet=10)[1], "B", 0)
        yield Figure("Idle: share of a core", round((terminal.cpu_seconds() - before) * 10, 1), "%", 1)
        yield Figure("Memory", terminal.megabytes(), "MB", 1.7, Baseline("the empty app", empty_memory))
    yield Figure("Ten times the fight: launch", tenfold, "ms", 1.4, Baseline(USUAL, usual))
    yield from tenfold_figures()
    yield from log_figures()
    yield from growth_figures()
    yield from table_figures(turn.ms)
    yield from forecast_figures()
    yield from module_figures()
    yield from limit_figures()


def tenfold_figures() -> Iterator[Figure]:
    """The two fights take turns, so that a slow spell of the disk falls on both alike."""
    with playing("usual") as small, playing("tenfold") as large:
        large.answer_to("", quiet=1)
        laps = [[one.answer_to(key, 0.12)[0] for one in (small, large) for key in "nua\ru"] for _ in range(PRESSES)]
    turn, _, _, attack, _, large_turn, _, _, large_attack, _ = (1000 * median(key) for key in zip(*laps, strict=True))
    yield Figure("Ten times the fight: next turn", large_turn, "ms", 1.5, Baseline(USUAL, turn))
    yield Figure("Ten times the fight: resolving an attack", large_attack, "ms", 1.5, Baseline(USUAL, attack))


def log_figures() -> Iterator[Figure]:
    """Each is timed once after a launch, so that nothing is remembered from the time before."""
    laps: dict[str, list[tuple[float, float]]] = {"usual": [], "tenfold": []}
    for _ in range(7):
        for fight, lap in laps.items():
            with playing(fight) as terminal:
                opening, _, strike, _ = presses(terminal, ("l", "k" * 4, "x", "u"), times=1, quiet=0.3)
            lap.append((opening.ms, strike.ms))
    usual, tenfold = (map(median, zip(*lap, strict=True)) for lap in laps.values())
    for what, small, large in zip(("opening the log", "striking a recent entry"), usual, tenfold, strict=True):
        yield Figure(f"Ten times the fight: {what}", large, "ms", 2, Baseline(USUAL, small))


def table_figures(alone_ms: float) -> Iterator[Figure]:
    if shutil.which("ssh"):
        yield from _spread_figures(seated("usual", 12), "players over SSH", 4, alone_ms)
    else:
        print("There is no ssh here, so its players' rows are left out.", file=sys.stderr)
    yield from _spread_figures(browsing("usual", 12), "browsers", 3, alone_ms)


def _spread_figures(
    table: AbstractContextManager[Sequence[Screen]], who: str, target: float, alone_ms: float
) -> Iterator[Figure]:
    with playing("usual") as dm, table as players:
        dm.answer_to("", quiet=2)
        own, last = zip(*[spread(dm, key, players) for key in "nu" * 50][4:], strict=True)
    own_ms, last_ms = 1000 * median(own), 1000 * quantiles(last, n=20)[-1]
    yield Figure(f"The DM's key with 12 {who}", own_ms, "ms", 2, Baseline("with none", alone_ms))
    that_key = Baseline("that key", own_ms)
    yield Figure(f"A change reaching the last of those {who}, 95th percentile", last_ms, "ms", target, that_key)


def forecast_figures() -> Iterator[Figure]:
    examples()["crypt"].copy_to(Fights(), "crypt", seed=1)
    with playing("crypt") as terminal:
        terminal.answer_to("", quiet=1)
        terminal.started = time.perf_counter()
        terminal.type("F")
        yield Figure("Forecast of the crypt: first estimate", terminal.first_sight("Victory"), "s", 1)
        yield Figure("Forecast of the crypt: 1,000 runs", terminal.first_sight("1,000 runs"), "s", 10)
    with playing("usual") as terminal:
        calm, _ = presses(terminal, "nu", quiet=0.03)
        terminal.answer_to("F\r")
        busy, _ = presses(terminal, "nu", quiet=0.03)
        terminal.expect("forecast")
    yield Figure("Next turn while a forecast runs", busy.ms, "ms", 2, Baseline("with none", calm.ms))


def limit_figures() -> Iterator[Figure]:
    long_fight("limit", 1000, 19_990)
    (launch,) = launches([((*BARROW, "play", "limit"), "Help")], times=3)
    yield Figure("At the limits: launch", launch, "ms")
    with playing("limit") as terminal:
        yield Figure("At the limits: next turn", presses(terminal, "nu", times=5)[0].ms, "ms")


if __name__ == "__main__":
    sys.exit(report(figures()))
