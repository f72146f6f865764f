"""Sorting the starts into runs, in each of which one style's numbers go in order."""

import re
from collections import defaultdict
from itertools import pairwise

from saves.modules.rooms.starts import Start, Style

Run = list[Start]
_WIDEST_GAP, _OPEN_RUNS, _LOOK_AHEAD = 10, 6, 8


def step(one: Start, other: Start) -> int:
    """How far the other's number comes after the one's: 1 if it is the very next, and 0 or less if it goes back."""
    a, b = one.place, other.place
    if one.style.counting != other.style.counting or min(a.first, b.first) < 0:
        return 0
    if a.series != b.series:
        if a.series and b.series and (len(b.series), b.series) > (len(a.series), a.series):
            return 1 if b.first in (0, 1, a.last + 1) else 2
        return 0
    if b.first == a.first and b.letter > a.letter:
        return 1
    return b.first - a.last


def find_runs(starts: list[Start]) -> list[Run]:
    by_style: dict[Style, list[Start]] = defaultdict(list)
    for start in starts:
        if not start.is_faint:
            by_style[start.style].append(start)
    return [run for alike in by_style.values() for run in ([alike] if are_initials(alike) else _runs(alike))]


def are_initials(starts: list[Start]) -> bool:
    """Whether places are keyed by letters in no order, such as T for the tower and W for the well."""
    if starts[0].style.counting != "A" or not 2 < len({one.number for one in starts}) == len(starts):
        return False
    in_order = sum(step(one, other) == 1 for one, other in pairwise(starts))
    are_titled = sum(bool(one.prominence or one.title.words) for one in starts) * 2 > len(starts)
    return in_order * 2 < len(starts) - 1 and are_titled and not all(map(is_compass, starts))


def is_compass(start: Start) -> bool:
    """Whether a start's letters may be the direction of an exit."""
    return bool(re.fullmatch("[NS]?[EW]?|[UD]", start.number))


def _runs(starts: list[Start]) -> list[Run]:
    runs: list[Run] = []
    recent: list[Run] = []  # The latest is first, and wins a tie.
    for at, start in enumerate(starts):
        ahead = starts[at + 1 : at + 1 + _LOOK_AHEAD]
        fitting = [run for run in recent if _may_join(run, start, ahead)]
        run = min(fitting, key=lambda run: _misfit(run, start), default=[])
        if not run:
            runs.append(run)
        run.append(start)
        recent = [run, *(other for other in recent if other is not run)][:_OPEN_RUNS]
    return runs


def _misfit(run: Run, start: Start) -> float:
    """How badly a start would go on with a run, by its number and by the look of its title."""
    fellows = run[-4:]
    unlike = sum(
        2 * (one.title.is_capitals != start.title.is_capitals) + (_is_set_off(one) != _is_set_off(start))
        for one in fellows
    )
    # A list ends where its items stop following each other line by line.
    is_apart, is_packed = start.at > run[-1].at + 1, len(run) > 1 and run[-1].at - run[0].at == len(run) - 1
    leaves_a_list = is_apart * (is_packed + run[0].is_led_into / 2) + (run[0].is_run_in and not start.is_run_in)
    return 1.5 * (step(run[-1], start) > 1) + unlike / len(fellows) + start.is_run_in / 4 + leaves_a_list / 2


def _is_set_off(start: Start) -> bool:
    return start.title.setting == "mark" or start.title.is_capitals


def _may_join(run: Run, start: Start, ahead: list[Start]) -> bool:
    gap = step(run[-1], start)
    if start.is_run_in:
        widest = 1
    elif start.is_bare and not (start.style.heading or start.title.is_capitals) and len(start.number) < 4:
        widest = 2
    else:
        widest = 10_000 if start.prominence or _is_set_off(start) or len(start.number) > 3 else _WIDEST_GAP
    if not 0 < gap <= widest:
        return False
    if len(run) > 1 and all(one.title.is_capitals for one in run[-4:]) and not start.title.words:
        return False
    for rival in ahead:  # A better claim to the same place may be about to come.
        if step(run[-1], rival) <= 0:
            break
        if step(run[-1], rival) <= gap and _misfit(run, rival) < _misfit(run, start):
            return False
    return True
