"""Choosing the runs of numbers that are rooms, and not lists, tables or chapters."""

from bisect import bisect_left, insort
from dataclasses import replace
from itertools import pairwise

from saves.modules.rooms.lines import Line
from saves.modules.rooms.lists import TERSE, is_list, is_too_slight
from saves.modules.rooms.outline import Outline
from saves.modules.rooms.runs import Run, find_runs, step
from saves.modules.rooms.sections import MATTER, PLACE, ROOM_WORD, label
from saves.modules.rooms.starts import Start

_DICE = (8, 10, 12, 20, 30, 100)


class Choice:
    """The starts that begin rooms, those that begin sites or chapters, and the `others` that are in no list.

    The most prominent runs are weighed first. A later one is a list if it lies within a room, unless it has most of
    the text.
    """

    def __init__(self, lines: list[Line], starts: list[Start]) -> None:
        self.rooms: list[Start] = []
        self.sites: list[Start] = []
        self._lines = lines
        self._outline = Outline(lines, starts)
        runs = find_runs(starts)
        self._run_of = {start: run for run in runs for start in run}
        self._listed = {start for run in runs if is_list(run, self._outline) for start in run}
        runs = [run for run in runs if run[0] not in self._listed and not is_too_slight(run, len(runs), lines)]
        runs.sort(key=lambda run: (-_prominence(run), -len(run) if len(run) < 3 else -3, -self._outline.size(run)))
        self._weigh(runs)
        self._drop_strays()
        self._set_sites_apart()
        self._fill_gaps(starts)
        self._place_groups(starts)
        taken = {*self.rooms, *self.sites, *self._listed}
        self.others = [one for one in starts if one not in taken]

    def _weigh(self, runs: list[Run]) -> None:
        for at, run in enumerate(runs):
            if not self.rooms or self._is_key(run, runs[at : at + 50]):
                for start in run:
                    insort(self.rooms, start, key=_at)
        # A few chapters or remarks may have outweighed the key itself, which is far longer than they are.
        longest = max(runs, key=len, default=[])
        is_a_die = len(longest) in _DICE and not _is_titled(longest)
        if len(longest) > max(6, 2 * len(self.rooms)) and not (is_a_die or longest[0].is_led_into):
            self.rooms = sorted([*self.rooms, *longest], key=_at)

    def _before(self, at: int) -> Start | None:
        place = bisect_left(self.rooms, at, key=_at)
        return self.rooms[place - 1] if place else None

    def _after(self, at: int) -> Start | None:
        place = bisect_left(self.rooms, at + 1, key=_at)
        return self.rooms[place] if place < len(self.rooms) else None

    def _is_key(self, run: Run, rivals: list[Run]) -> bool:
        """Whether a run is more rooms, given those that have been chosen."""
        first = run[0]
        before, after = self._before(first.at), self._after(first.at)
        nearest = self._run_of[before or self.rooms[0]]
        is_alike = first.style == nearest[0].style and _prominence(run) == _prominence(nearest)
        if first.style.mark == "last" and not is_alike and _numbers(run) <= _numbers(nearest):
            return False  # "The Cells (Rooms 1-4)" speaks of rooms that are keyed elsewhere.
        if after and after.at < run[-1].at:  # It runs across rooms.
            place = bisect_left(run, after.at, key=_at)
            if step(run[place - 1], after) == 1 and step(after, run[place]) > 0 and not first.is_led_into:
                return bool(first.style.mark or first.whole)  # It is the same key, with some rooms set another way.
            return (is_alike and _is_titled(run) and _is_titled(nearest)) or self._is_another_tier(run)
        is_inside = before is not None and self._outline.break_after(before.at, before.style.heading or 99) > first.at
        is_resumed = bool(before and after and self._run_of[after] is nearest)
        goes_on = bool(before and step(before, first) == 1 and not (after and 0 < step(before, after) <= len(run)))
        leads_on = bool(after and step(run[-1], after) == 1 and after.at == run[-1].at + 1 and not is_inside)
        if (goes_on or leads_on) and len(run) > 1 and not first.is_bare and not first.is_led_into:
            return True  # It is the same key, set another way.
        is_led_into, over = first.is_led_into, label(self._outline.heading_over(first))
        is_site = bool(PLACE.match(over) or ROOM_WORD.search(over))
        if before and not is_inside and MATTER.match(over) and not is_site and step(before, first) < 1:
            return first.prominence > 0 and is_alike
        if not before and is_led_into and not is_site and not any(ROOM_WORD.search(one.title.words) for one in run):
            return False
        if is_alike and (first.prominence or (_is_titled(run) and _is_titled(nearest))):
            is_new = not {one.number for one in run} & {one.number for one in nearest}
            is_long = self._outline.usual_size(run) * 3 >= self._outline.usual_size(nearest) or not before
            is_copy = self._outline.usual_size(run) < TERSE and _titles(run) <= {one.title.words for one in self.rooms}
            if is_copy and not is_new and len(run) > 1 and run[-1].at - first.at == len(run) - 1:
                return any(one.title.rest for one in run)  # A map's legend has only the titles.
            return is_new or first.style.heading > 0 or not is_inside or (is_long and not is_led_into)
        if before is None or not is_inside:
            if len(run) > 1 and not any(one.title.rest for one in run) and run[-1].at - first.at == len(run) - 1:
                return False
            if is_alike and len(run) > 1 and (before or self._outline.heading_over(first).text):
                return is_site or self._outline.usual_size(run) * (4 if before else 2) >= self._outline.usual_size(
                    nearest
                )
            if len(run) == 1 and not (self._is_under_a_place(first) and first.place.first == 1):
                return False
            is_roomy = self._outline.usual_size(run) >= TERSE
            is_big = self._outline.size(run) * 2 >= self._outline.size(nearest)
            return (is_roomy and (is_big or _is_titled(run) or bool(before))) or self._is_under_a_place(first)
        if first.style.counting in "Aa":
            is_marked = first.style.has_word or (first.prominence > 0 and first.style.counting == "A")
            is_own_key = first.style.counting == "A" and len(run) > 1 and not (is_resumed or is_led_into)
            is_terse = is_resumed and len(run) > 2 and self._outline.usual_size(run) < TERSE / 2
            return (is_marked or is_own_key or first.style.heading > 0) and _is_titled(run) and not is_terse
        if len(run) == 1:
            return before.style.counting != "1" and first.prominence > 0 and not first.is_bare
        if is_alike:
            return not (is_resumed or is_led_into or first.is_run_in) and self._outline.usual_size(run) * 2 >= min(
                self._outline.usual_size(nearest), 2 * TERSE
            )
        if before.style.counting != "1" and (_is_titled(run) or self._outline.usual_size(run) >= TERSE):
            return True
        fellows = [one for one in rivals if one[0].style == first.style and nearest[0].at < one[0].at]
        held = sum(map(self._outline.size, fellows)) + sum(
            self._outline.size([one]) for one in self.rooms[:200] if one.style == first.style and len(nearest) < 20
        )
        is_roomy = self._outline.usual_size(run) >= TERSE or (first.prominence > 0 and _is_titled(run))
        is_most = held * 2 >= sum(self._outline.item_sizes(nearest))
        return is_roomy and is_most and not (is_led_into and len(run) < 5 and not _is_titled(run))

    def _is_another_tier(self, run: Run) -> bool:
        """Whether a run that crosses those chosen is their rooms, or their sites."""
        first = run[0]
        if first.style.counting != "1":
            return first.prominence > 0 and _is_titled(run)
        crossed = self.rooms[bisect_left(self.rooms, first.at, key=_at) : bisect_left(self.rooms, run[-1].at, key=_at)]
        if first.is_bare and not any(one.whole for one in run):
            return False  # The numbers of pages.
        if any(one.style.counting == "1" and one.place.first in _numbers(run) for one in crossed[:1]):
            is_fewer = len(crossed) * 2 <= len(run)
        else:
            is_fewer = len(crossed) < len(run)
        return is_fewer and (_is_titled(run) or self._outline.usual_size(run) >= TERSE)

    def _is_under_a_place(self, start: Start) -> bool:
        return bool(PLACE.match(label(self._outline.heading_over(start))))

    def _fill_gaps(self, starts: list[Start]) -> None:
        """Take the starts, in whatever style, whose numbers are the ones that the rooms around them lack."""
        chosen, barred = set(self.rooms), set(self.sites)
        for start in sorted([*starts, *reversed(starts)], key=lambda one: -one.prominence):
            if start not in chosen and start not in barred and self._fits(start, chosen):
                insort(self.rooms, start, key=_at)
                chosen.add(start)

    def _place_groups(self, starts: list[Start]) -> None:
        """Take what stands over a range of rooms: as a room if it says something of them all, or else as a site."""
        chosen = set(self.rooms)
        for start, first in pairwise(starts):
            if start.is_group and first in chosen and start not in chosen:
                insort(self.rooms if start.title.rest or first.at > start.at + 1 else self.sites, start, key=_at)

    def _fits(self, start: Start, chosen: set[Start]) -> bool:
        before, after = self._before(start.at), self._after(start.at)
        if self._adjoins(start, before, after):
            return True
        if after and start.whole[:1].islower() and start.place.first == after.place.first:
            return False
        run = self._run_of.get(start, [start])
        place = bisect_left(run, start.at, key=_at)
        item = run[place - 1] if place else None
        if item and item not in chosen and (not before or item.at > before.at):
            # It goes on with a list, unless that happened to end at the room's own number.
            is_apart = self._outline.usual_size(run[:place]) < min(TERSE, self._outline.usual_size(run[place:]) / 2)
            if not (before and is_apart and start.style == before.style and step(before, start) == 1):
                return False
        elif start in self._listed and not item:
            return False
        is_clear = not start.is_faint and not (start.is_bare and not start.style.heading) and start.style.mark != "last"
        if before and after and step(before, after) > 0:
            if step(before, start) < 1:
                return False
            is_snug = step(before, start) == 1 == step(start, after)
            is_like = start.style == before.style and start.is_bare and not start.whole[:1].islower()
            if start.place.letter:
                return is_clear and step(start, after) > 0
            is_weak = start.is_bare and not start.style.heading and not start.title.is_capitals and not is_like
            return step(start, after) > 0 and not is_weak and (is_snug or is_clear or is_like)
        if before and start.style.has_word and before.style.has_word and step(before, start) == 1:
            return self._lines[start.at].is_fresh or is_clear
        is_set_off = is_clear and bool(start.prominence or start.title.setting == "mark" or start.place.letter)
        if before and step(before, start) == 1 and is_clear:
            return is_set_off or (start.place.first > 2 and not start.is_run_in) or not before.prominence
        if after and step(start, after) == 1 and is_clear:
            return is_set_off or (after.place.first == 2 and not after.style.heading)
        return False

    def _adjoins(self, start: Start, before: Start | None, after: Start | None) -> bool:
        """Whether a start is the line just above or below a key that has one line to a room, and counts on with it."""
        if after and not before:
            line = [start, *self.rooms[:3]]
        elif before and not after:
            line = [*self.rooms[-3:], start]
        else:
            return False
        return len(line) == 4 and all(
            other.at == one.at + 1 and other.style == one.style and 0 < step(one, other) <= 3
            for one, other in pairwise(line)
        )

    def _drop_strays(self) -> None:
        """Give up a lone number, such as `Room 7: see below`, that comes between two rooms in a row."""
        strays = {
            one
            for before, one, after in zip(self.rooms, self.rooms[1:], self.rooms[2:], strict=False)
            if len(self._run_of[one]) == 1
            and step(before, after) == 1
            and one.style not in (before.style, after.style)
            and one.style.counting == "1"
            and not (one.place.letter or one.style.heading)
        }
        self.rooms = [one for one in self.rooms if one not in strays]

    def _set_sites_apart(self) -> None:
        """Move the starts that have rooms under them to `sites`, and drop chapters such as `1. Introduction`."""
        parents = {
            one
            for one, other in pairwise(self.rooms)
            if self._run_of.get(one) is not self._run_of.get(other)
            and not other.place.letter
            and other.style.counting not in "Aa"
            and (one.style.counting != other.style.counting or step(one, other) < 1)
            and (one.prominence > other.prominence or (one.style.counting != "1" == other.style.counting))
            and self._outline.break_after(one.at, one.style.heading or 99) > other.at
        }
        chapters = {one.style for one in self.rooms if MATTER.match(one.title.words) and one.prominence}
        lettered = {
            one.style
            for one, other in pairwise(self.rooms)
            if one in parents and one.style.counting != "1" and self._run_of.get(other, [other])[0] is other
        }

        for style in list(lettered):  # If most have no rooms under them, they are rooms themselves.
            if sum(one.style == style for one in parents) * 2 < sum(one.style == style for one in self.rooms):
                lettered.remove(style)

        def is_site(one: Start) -> bool:
            is_set_off = one.prominence or one.title.setting == "line"
            is_matter = bool(is_set_off and MATTER.match(one.title.words)) and len(self.rooms) > 1
            is_chapter = one in parents and (one.style in chapters or bool(PLACE.match(one.title.words)))
            return is_matter or is_chapter or (one in parents and one.style in lettered)

        self.sites = [one for one in self.rooms if is_site(one)]
        self.rooms = [one for one in self.rooms if not is_site(one)]


def last_resort(starts: list[Start]) -> Run:
    """The longest run from 1 in any style, for a document in which nothing else is a room."""
    runs = find_runs([replace(start, is_faint=False) for start in starts if start.whole])
    return max((run for run in runs if len(run) > 2 and run[0].place.first == 1), key=len, default=[])


def _at(start: Start) -> int:
    return start.at


def _prominence(run: Run) -> int:
    return sorted(one.prominence for one in run)[len(run) // 2]


def _is_titled(run: Run) -> bool:
    return sum(one.title.setting == "mark" or bool(one.prominence and one.title.words) for one in run) * 2 > len(run)


def _numbers(run: Run) -> set[int]:
    return {one.place.first for one in run}


def _titles(run: Run) -> set[str]:
    return {one.title.words for one in run}
