"""The rooms that the order of their numbers cannot show: those set just as the others are, and the parts of rooms."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from saves.modules.rooms.lines import STATS, Line, joined
from saves.modules.rooms.runs import Run, find_runs, is_compass, step
from saves.modules.rooms.sections import is_a_place, is_division
from saves.modules.rooms.starts import Start
from saves.modules.rooms.unnumbered import names_a_room, unnumbered_start

_NEARBY = 20  # In rooms.


def with_like_rooms(lines: list[Line], rooms: list[Start], ends: list[int], others: list[Start]) -> list[Start]:
    """The rooms, with those that look like them. `others` are the starts that were not chosen."""
    found = {room.at: room for room in rooms}
    places = [one.at for one in others]
    times = Counter(one.number for one in others if not (one.is_faint or one.number.isdigit()))
    for at, (room, end) in enumerate(zip(rooms, ends, strict=True)):
        inside = others[bisect_left(places, room.at) : bisect_left(places, end)]
        near = rooms[max(0, at - _NEARBY) : at + _NEARBY]
        for run in find_runs([one for one in inside if not one.is_run_in]):
            if _are_parts(run, room, lines, end):
                number = room.number if room.style.counting == "1" and run[0].style.counting == "A" else ""
                found |= {one.at: replace(one, number=number + one.number) for one in run}
            elif not _is_a_list(run):
                found |= {one.at: one for one in run if times[one.number] < 3 and _is_like(one, room, near, lines)}
    found = {one.at: one for one in _unnumbered(lines, rooms, ends) if one.at not in places} | found
    return [found[at] for at in sorted(found)]


def _is_a_list(run: Run) -> bool:
    is_from_one = run[0].place.first <= 1 and not run[0].place.series
    return (is_from_one and len(run) > 1 and step(run[0], run[1]) == 1) or run[0].is_led_into


def _is_like(start: Start, room: Start, near: list[Start], lines: list[Line]) -> bool:
    """Whether a start is set as a room is, with a number or a letter that no room nearby has."""
    if start.style[:-1] != room.style[:-1] or start.style.counting == "a" or not start.whole:
        return False
    is_set_off = start.prominence or lines[start.at].is_fresh
    if start.is_bare or not is_set_off or (room.title.is_capitals and not start.title.is_capitals):
        return False
    if is_compass(start) and not (start.title.is_capitals or (start.prominence and start.title.setting == "mark")):
        return False
    if start.style.counting != "1" or start.place.series:
        return all(one.number != start.number for one in near)
    is_taken = any(one.place[:2] <= start.place[:2] <= (one.place.series, one.place.last) for one in near)
    return not is_taken and 0 < start.place.first <= max(one.place.last for one in near) + 1


def _are_parts(run: Run, room: Start, lines: list[Line], end: int) -> bool:
    """Whether lettered paragraphs are places with creatures of their own, and not a room's furniture or its roster."""
    if run[0].style.counting not in "Aa" or run[0].place.first != 1 or len(run) < 2 or run[0].is_led_into:
        return False
    if any(one.whole[:1].isdigit() or STATS.search(one.whole[:25]) for one in run):
        return False
    cuts = pairwise([room.at, *(one.at for one in run), end])
    are_places = all(is_a_place(one.title.words) for one in run)
    return sum(bool(STATS.search(joined(lines[one:other]))) for one, other in cuts) > (0 if are_places else 1)


def _unnumbered(lines: list[Line], rooms: list[Start], ends: list[int]) -> Iterator[Start]:
    """The places with no number whose titles are set as the next room's is: in capitals, or as a heading as deep."""
    for before, begin, room in zip([None, *rooms], [0, *ends], rooms, strict=False):
        is_amid = before is not None and before.style == room.style and step(before, room) == 1
        if not room.number:
            continue
        if room.style.heading and before and is_amid:
            places = [at for at in range(before.at + 1, begin) if lines[at].heading == room.style.heading]
        else:
            places = list(range(begin, room.at)) if room.title.is_capitals and room.title.rest else []
        for at in places:
            start = unnumbered_start(lines, at)
            if not start or is_division(lines, at) or not names_a_room(start):
                continue
            if room.style.heading:
                if is_a_place(start.title.words):
                    yield start
            elif start.title.is_capitals and start.title.rest and (before or len(start.title.words.split()) < 3):
                yield start
