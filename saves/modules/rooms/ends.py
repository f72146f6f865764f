"""Where each room's text ends, if that is before the next room."""

import re

from saves.modules.rooms.lines import STATS, Line
from saves.modules.rooms.runs import step
from saves.modules.rooms.sections import DETAIL, is_division, is_subhead, is_sure_division, label
from saves.modules.rooms.starts import Start


def room_ends(lines: list[Line], rooms: list[Start], stops: set[int]) -> list[int]:
    """The place after each room's last line. `stops` are lines that are known to end a room."""
    ends: list[int] = []
    over, read = 0, 0  # The level of the heading that the rooms stand under.
    has_subheads = False
    for room, following in zip(rooms, [*rooms[1:], None], strict=True):
        over = next((line.heading for line in reversed(lines[read : room.at]) if line.heading), over)
        limit = following.at if following else len(lines)
        goes_on = following is not None and _goes_on(room, following)
        level = room.style.heading - goes_on if room.style.heading else over or 2
        read = limit
        for at in range(room.at + 1, limit):
            heading = lines[at].heading
            if 0 < room.style.heading < heading and goes_on:
                continue
            if at in stops:
                is_end = True
            elif is_division(lines, at):
                is_end = bool(heading) or _divides(lines[at], goes_on)
            else:
                is_end = heading <= level if heading else not (goes_on or has_subheads or len(rooms) < 3)
                is_end = is_end and is_subhead(lines[at])
                is_end = is_end and not _belongs_to(room, lines, at, is_usual=goes_on or has_subheads)
            if is_end:
                read = at
                break
        has_subheads = has_subheads or any(map(is_subhead, lines[room.at + 1 : read]))
        ends.append(read)
    if len(rooms) > 3:
        ends[-1] = _before_the_roster(lines, rooms, ends[-1])
    return ends


def _goes_on(room: Start, following: Start) -> bool:
    """Whether two rooms are of one key. Letters need be in no order, unless they begin again."""
    are_lettered = room.style == following.style and room.style.counting == "A" and following.number != "A"
    return step(room, following) > 0 or not room.number or are_lettered


def _divides(line: Line, goes_on: bool) -> bool:
    """Whether a division's words end a room. Those that only lead into a paragraph may be about the room itself."""
    words = label(line)
    if line.words.strip(":.= ") != words and re.search(r"(?i)background|overview|summary|upper|lower|^key$", words):
        return False
    return not goes_on or is_sure_division(line)


def _belongs_to(room: Start, lines: list[Line], at: int, is_usual: bool) -> bool:
    """Whether a heading is that of a part of a room, such as its treasure or the stat line of one of its monsters.

    `is_usual` says that the key has such headings within it, so that this one need not be what follows the key.
    """
    words = label(lines[at])
    if re.fullmatch("(?i)monsters|creatures|traps|notes|stats", words):
        return is_usual and not lines[at].heading
    below = lines[at + 1].words if at + 1 < len(lines) else ""
    if not (STATS.search(words) or STATS.search(below[:12])):
        return bool(DETAIL.match(words))
    text = " ".join(line.text for line in lines[max(room.at, at - 50) : at]).lower()
    return is_usual or words[:1].isdigit() or any(word[:4] in text for word in re.findall("[a-z]{3,}", words.lower()))


def _before_the_roster(lines: list[Line], rooms: list[Start], end: int) -> int:
    """The end of the last room, where the stat lines of all the rooms' monsters follow it with no heading."""
    earlier = " ".join(line.text for line in lines[rooms[0].at : rooms[-1].at])
    if STATS.search(earlier):
        return end
    words = set(re.findall(r"[a-z]{3,}?(?=s?\b)", earlier.lower())) - {"level"}
    for at in range(rooms[-1].at + 1, end):
        if STATS.search(lines[at].words[:50]):
            name = re.findall(r"[a-z]{3,}?(?=s?\b)", STATS.split(lines[at].words)[0].lower())
            return at if name and name[-1] in words else end
    return end
