"""Checking the rooms that were found against their own numbers and lengths."""

import re
from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise
from statistics import median

from engine.lookup import listed
from engine.refusal import quoted
from saves.modules.rooms.lines import STATS, Line, joined
from saves.modules.rooms.lost_breaks import is_called_for
from saves.modules.rooms.runs import step
from saves.modules.rooms.sections import DETAIL, is_a_place
from saves.modules.rooms.starts import Start
from saves.modules.rooms.titles import Title, is_title_case, split_title

_PEOPLED = re.compile(
    rf"{STATS.pattern}|(?i:\b(?:[0-9]{{1,2}}(?:d[0-9]+)?|two|three|four|five|six|eight|ten) (?:giant )?"
    r"(?!(?:turn|round|day|hour|door|coin|gem|chest|barrel|bed|point|inche)s\b)[a-z]{3,20}(?:s|men)\b)"
)
# Whatever a key's own way of numbering, its labels are short, and have a figure or are a letter or two.
_LABEL = re.compile(
    r"(?!(?i:round|turn|day|level|hp|hd|ac|xp|ml)\b)"
    r"(?:(?:[A-Za-z]+ )?[(#\[]?[A-Za-z.]{0,3}[0-9][\w.,/& -]{0,8}?|\(?(?:[A-Za-z]|[ivx]{2,4}))(?:[.:)\]]+| -) (?=[A-Z])"
)
_NEAR, _LEAST_PROSE = 40, 120  # In lines; in letters.
_LONG, _FAR_LONGER = 2, 4  # Times the median length of a room.


def check_rooms(
    lines: list[Line], rooms: list[Start], ends: list[int], texts: list[str], others: list[Start]
) -> tuple[dict[Start, list[str]], list[str]]:
    """The doubts about each room, and those about the whole key. `others` are the starts that were not chosen."""
    doubts: dict[Start, list[str]] = defaultdict(list)
    usual, places = median(map(len, texts)), [one.at for one in others]
    numbered = [room for room in rooms if room.number and room.style.counting == "1"]
    next_of = dict(pairwise(numbered))
    gaps = _gaps([room for room in numbered if not re.match("[0-9]{4}|[0-9]{2},[0-9]", room.number)])  # Hexes skip.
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
            or _another_place(lines, room.at + 1, end)
            or (not (below and step(room, below) > 0) and room.number and _after_the_key(lines[room.at + 1 : end]))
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
    """The first words of a numbered line in a room that has the next number, or a title and a high one."""
    is_last = room.place.first > 1 and not (following and step(room, following) > 0)
    for one in inside:
        if one.is_faint or one.is_run_in:
            continue
        is_next = is_last and one.style == room.style and step(room, one) == 1
        is_titled = one.title.setting == "mark" and not one.is_bare and not STATS.search(one.title.rest[:12])
        if is_next or (is_far_longer and is_titled and one.style.counting == "1" and one.place.first > 6):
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


def _another_place(lines: list[Line], begin: int, end: int) -> str:
    """The first words of a paragraph with creatures that opens with a label, or with the title of a place."""
    cuts = [at for at in range(begin, end) if lines[at].is_fresh or lines[at].heading]
    for at, cut, below in zip(cuts, [*cuts[1:], end], [*cuts[2:], end, end], strict=False):
        line, labelled = lines[at], _LABEL.match(lines[at].words)
        title = split_title(line.words[labelled.end() :] if labelled else line.text)
        is_marked = title.setting in ("mark", "line") and (is_title_case(title.words) or line.text.startswith("**"))
        is_named = is_a_place(title.words) and not DETAIL.match(title.words)
        if line.is_fresh and _has_own_numbers(title, lines, begin, at, end):
            return title.words
        if not (labelled or (is_named and (title.is_capitals or is_marked))) or lines[at - 1].words.endswith(":"):
            continue
        text = joined(lines[at : cut if title.rest else below])
        is_roster = STATS.search(text[:40]) and not (is_named or re.search(r"[a-z]{2}[.:]\W+\w+ [a-z]", text[:40]))
        if not is_roster and (_PEOPLED if is_named and not line.text.startswith("- ") else STATS).search(text):
            return " ".join(line.words.split()[:4]) if labelled else title.words
    return ""


def _has_own_numbers(title: Title, lines: list[Line], begin: int, at: int, end: int) -> bool:
    """Whether a title in capitals opens prose between one stat line and another, as an unnumbered room's would."""
    if not (title.is_capitals and title.setting == "mark" and " " in title.words) or DETAIL.match(title.words):
        return False
    below = joined(lines[at : min(end, at + _NEAR)])
    has_one_above = any(STATS.search(line.text) for line in lines[max(begin, at - 3 * _NEAR) : at])
    return has_one_above and (first := STATS.search(below)) is not None and first.start() > _LEAST_PROSE


def _after_the_key(lines: list[Line]) -> str:
    """A title on a line of its own in a key's last room, if others than it names have a stat line under it."""
    for line, below in pairwise(lines):
        title = split_title(line.text, bool(line.heading))
        is_alone = line.is_fresh and title.words and not title.rest and is_title_case(title.words)
        is_theirs = DETAIL.match(title.words) or title.words.rpartition(" ")[2][:4].lower() in below.text.lower()
        if is_alone and not is_theirs and re.search(rf"[a-z] \((?:{STATS.pattern})", below.text):
            return title.words
    return ""


def _has(room: Start, number: int) -> bool:
    return room.place.first <= number <= room.place.last


def _gaps(rooms: list[Start]) -> dict[Start, list[int]]:
    """The first few numbers that are missing after each room, but for those that come out of order nearby."""
    gaps = {}
    for at, (one, other) in enumerate(pairwise(rooms)):
        is_new_hundred = other.place.first > 100 and other.place.first % 100 <= 1 and step(one, other) > 10
        is_misprint = at and rooms[at - 1].place == one.place and step(one, other) == 2  # 5, 5, 7.
        if step(one, other) < 2 or one.place.series != other.place.series or is_new_hundred or is_misprint:
            continue
        near = [room for room in rooms[max(0, at - 8) : at + 8] if room.place.series == one.place.series]
        between = range(one.place.last + 1, min(other.place.first, one.place.last + 30))
        named = {int(digits) for room in near for digits in re.findall("[0-9]+", room.number) if not room.place.series}
        if missing := [n for n in between if n not in named and not any(_has(room, n) for room in near)]:
            gaps[one] = missing
    return gaps
