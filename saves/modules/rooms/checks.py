"""Checking the rooms that were found against their own numbers and lengths."""

import re
from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise
from statistics import median

from engine.lookup import listed
from engine.refusal import quoted
from saves.modules.rooms.lines import STATS, Line
from saves.modules.rooms.lost_breaks import is_called_for
from saves.modules.rooms.runs import step
from saves.modules.rooms.sections import DETAIL, ROOM_WORD
from saves.modules.rooms.starts import Start
from saves.modules.rooms.titles import is_title_case, split_title

_PEOPLED = re.compile(
    rf"{STATS.pattern}|(?i:\b(?:[0-9]{{1,2}}(?:d[0-9]+)?|two|three|four|five|six|eight|ten) (?:giant )?"
    r"(?!(?:turn|round|day|hour|door|coin|gem|chest|barrel|bed|point|inche)s\b)[a-z]{3,20}(?:s|men)\b)"
)
_LONG, _FAR_LONGER = 2, 4  # Times the median length of a room.


def check_rooms(
    lines: list[Line], rooms: list[Start], ends: list[int], texts: list[str], others: list[Start]
) -> tuple[dict[Start, list[str]], list[str]]:
    """The doubts about each room, and those about the whole key. `others` are the starts that were not chosen."""
    doubts: dict[Start, list[str]] = defaultdict(list)
    usual, places = median(map(len, texts)), [one.at for one in others]
    numbered = [room for room in rooms if room.number and room.style.counting == "1"]
    next_of = dict(pairwise(numbered))
    gaps = {} if all(len(room.number) > 3 for room in numbered) else _gaps(numbered)
    untold = []
    for room, end, text, below in zip(rooms, ends, texts, [*rooms[1:], None], strict=True):
        following, missing = next_of.get(room), gaps.get(room, [])
        inside = others[bisect_left(places, room.at) : bisect_left(places, end)]
        is_long = len(text) > _LONG * usual and len(gaps) * 3 <= len(rooms)
        if following and missing and (is_long or any(_shows(number, text) for number in missing)):
            doubt = f"The next room is {following.number}, and there is no room {missing[0]}."
            doubts[room].append(f"{doubt} See if this text runs into it.")
        elif words := (
            _stray_start(room, following, inside, lines, is_far_longer=len(text) > _FAR_LONGER * usual)
            or _number_due(room, following, text, inside)
            or _titled_place(text)
        ):
            doubts[room].append(f"Another room may begin at {quoted(words)}. If so, split this one there.")
        if missing and room not in doubts and below and below.at == end:
            untold.append(str(missing[0]) if len(missing) == 1 else f"{missing[0]} to {missing[-1]}")
        if following and _is_repeat(room, following):
            doubts[following].append(f"The room before this is also numbered {room.number}. See if they are one room.")
    skips = f"The room numbers skip {listed(untold, 'and', 6)}. See if the file has rooms that were not found."
    return doubts, [skips] * bool(untold)


def _is_repeat(one: Start, other: Start) -> bool:
    """Whether two rooms have one number, and no titles to show that they are two places."""
    first, second = one.title.words.lower(), other.title.words.lower()
    are_two = first and second and not second.startswith(first)
    return one.place == other.place and one.style == other.style and not are_two


def _shows(number: int, text: str) -> bool:
    """Whether a number stands in a text as a room's might: with a stop after it, or at the start of a line."""
    marked = rf"(?<![\w,/+-])(?<!area )(?<!room ){number}[.:)]\W{{1,4}}[A-Z]"
    return bool(re.search(rf"(?m){marked}|^\W*(?:[A-Z][a-z]+ )?{number}\W+[A-Z]", text))


def _stray_start(
    room: Start, following: Start | None, inside: list[Start], lines: list[Line], is_far_longer: bool
) -> str:
    """The first words of a numbered line in a room that has the next number, or a title and a fight of its own."""
    is_last = room.place.first > 1 and not (following and step(room, following) > 0)
    for one in inside:
        if one.is_faint or one.is_run_in:
            continue
        is_next = is_last and one.style == room.style and step(room, one) == 1
        is_titled = one.title.setting == "mark" and not one.is_bare and not STATS.search(one.title.rest[:12])
        signs = _PEOPLED if ROOM_WORD.search(one.title.words) else STATS
        is_peopled = is_titled and signs.search(one.title.rest)
        if is_next or is_peopled or (is_far_longer and is_titled and one.style.counting == "1" and one.place.first > 6):
            return " ".join(lines[one.at].words.split()[:4])
    return ""


def _number_due(room: Start, following: Start | None, text: str, inside: list[Start]) -> str:
    """The words at which the next number stands within a line, if no room has it."""
    if not room.number or room.style.counting != "1" or (following and step(room, following) == 1):
        return ""
    if any(one.place.first == room.place.last and not one.is_bare for one in inside):
        return ""  # It goes on with a list.
    due = room.place.last + 1
    marked = rf"(?<![0-9,/+(#-])(?<!, ){due}(?:[.:)]| -) \W{{0,2}}[A-Z][a-z]*|[A-Z][a-z]+ \({due}\)(?=[:.]?\n|:)"
    for found in re.finditer(marked, text):
        if not is_called_for(text[max(0, found.start() - 80) : found.start()]):
            return " ".join(text[found.start() : found.start() + 60].split()[:4])
    return ""


def _titled_place(text: str) -> str:
    """The title of a paragraph that names a place and has creatures."""
    for before, paragraph in pairwise(text.split("\n\n")):
        first, _, below = paragraph.partition("\n")
        title = split_title(first)
        is_marked = title.setting in ("mark", "line") and (is_title_case(title.words) or first.startswith("**"))
        is_a_room = ROOM_WORD.fullmatch(title.words.rpartition(" ")[2]) and not DETAIL.match(title.words)
        is_peopled = (title.is_capitals or is_marked) and is_a_room and _PEOPLED.search(f"{title.rest} {below}")
        if is_peopled and not before.endswith(":"):
            return title.words
    return ""


def _gaps(rooms: list[Start]) -> dict[Start, list[int]]:
    """The first few numbers that are missing after each room, but for those that come out of order nearby."""
    gaps = {}
    for at, (one, other) in enumerate(pairwise(rooms)):
        is_new_hundred = other.place.first > 100 and other.place.first % 100 <= 1 and step(one, other) > 10
        is_misprint = at and rooms[at - 1].place == one.place and step(one, other) == 2  # 5, 5, 7.
        if step(one, other) < 2 or one.place.series != other.place.series or is_new_hundred or is_misprint:
            continue
        near = rooms[max(0, at - 4) : at + 8]
        between = range(one.place.last + 1, min(other.place.first, one.place.last + 30))
        if missing := [n for n in between if not any(room.place.first <= n <= room.place.last for room in near)]:
            gaps[one] = missing
    return gaps
