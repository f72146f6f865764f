"""Finding a document's tables of wandering monsters."""

import re
from dataclasses import dataclass, field
from statistics import median

from engine.number_words import NUMBER_WORDS
from saves.modules.rooms.lines import STATS, Line, joined
from saves.modules.rooms.sections import MATTER, PLACE, label
from saves.modules.rooms.wandering_checks import checks_in
from saves.modules.rooms.wandering_rows import Roll, rolled, row_of_cells, run_in_rows
from saves.modules.stages import WanderingList

_DICE = r"\b[0-9]?d(?:[0-9]{1,3}\b|%)(?: ?\+ ?[0-9]?d[0-9]{1,2})?"
_HEADING = re.compile(
    r"(?i)\b(?:(?:wandering|random|roaming) (?:\w+ )?(?:monster|encounter|creature|denizen)s?\b|wanderers\b"
    rf"|encounters? (?:table|chart)|encounters\W{{1,3}}(?:roll )?(?:an? )?{_DICE}|{_DICE} (?:\w+ )?encounters\b"
    r"|(?P<weak>^(?:\w+ ){0,2}encounters:?$))"
)
_MONSTER_COLUMN = re.compile(
    rf"(?i)\|\W*(?:{_DICE}|roll|die)[^|]*\|\W*(?:wandering )?(?:monster|encounter|creature)s?\W"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_LEVEL = re.compile(rf"(?i)\blevel (?P<after>\w+)|\b(?P<before>[0-9]{{1,2}}(?=\w\w )|{'|'.join(_ORDINALS)})\w* level")
_HOW_MANY = re.compile(r"(?:\*\*)?(?:[A-Za-z,-]+ ){0,3}\(?(?:[0-9]?[dD][0-9]|[0-9]{1,2}-[0-9])")
_ROOM = re.compile(r"(?:\*\*)?(?:[A-Z][A-Z' ]{3,}[.:]|[A-Z][A-Za-z' ]+(?:[:.]\*\*|\*\*:|:))(?:\*\*)? (?!\(|AC|HD)")
_SEVERAL_DICE = re.compile(r"(?i)[23]d[0-9]|\+ ?[0-9]?d[0-9]")
_MOST_NOTES, _LONGEST_ROW = 8, 2_000


@dataclass
class Wandering:
    """What was found.

    Attributes:
        taken: The places of the lines that the tables have.
        headings: The places of the tables' headings, each of which ends a room.
    """

    lists: list[WanderingList] = field(default_factory=list)
    taken: set[int] = field(default_factory=set)
    headings: set[int] = field(default_factory=set)
    doubts: list[str] = field(default_factory=list)


def find_wandering(lines: list[Line]) -> Wandering:
    found, at, level = Wandering(), 0, 0
    is_level_stated, checks = False, list[str]()
    while at < len(lines):
        line, words = lines[at], label(lines[at])
        level = (level_in(words) or level) if PLACE.match(words) else level
        is_headed = _HEADING.search(line.words[:120]) and (words or ":" in line.words or len(line.text) < 120)
        is_headed = is_headed and not re.search(r"(?i)\bno (?:wander|random)", line.words)
        if not (is_headed or _MONSTER_COLUMN.match(line.text[:120])) or (rolled(line.words) and not line.heading):
            at += 1
            continue
        count, end = len(found.lists), _read_tables(lines, at, level, found)
        if len(found.lists) > count:
            notes = " ".join(lines[one].words for one in range(at, end) if one not in found.taken or one == at)
            is_level_stated = is_level_stated or bool(level_in(notes))
            checks = checks_in(notes, found.doubts) or checks
            found.lists[count:] = [WanderingList(one.level, (*checks, *one.lines)) for one in found.lists[count:]]
        at = max(end, at + 1)
    if len(found.lists) == 1 and not is_level_stated:
        found.lists = [WanderingList(0, found.lists[0].lines)]
    return found


def _read_tables(lines: list[Line], top: int, level: int, found: Wandering) -> int:
    """Take each table under one heading. Returns the place after the last."""
    level = level_in(label(lines[top]) or lines[top].words.split(":")[0]) or level
    if end := _read_run_in(lines, top, level, found):
        return end
    end, at = top, top + (not lines[top].cells)
    while at < min(len(lines), end + (_MOST_NOTES if end == top else 4)):
        words = label(lines[at])
        if MATTER.match(words) or (PLACE.match(words) and not level_in(words) and not lines[at].words.endswith("):")):
            break
        tables, stop = _rows(lines, at)
        if not tables:
            if lines[at].heading and lines[at].heading <= lines[top].heading:
                break
            level = level_in(words) or level
            at += 1
            continue
        is_sure = end == top and not any(label(line) and not line.cells for line in lines[top + 1 : at])
        is_sure = is_sure and not ((heading := _HEADING.search(lines[top].words)) and heading["weak"])
        over = " ".join(line.words for line in lines[end : at + bool(lines[at].cells)])
        if at == end > top or (
            tables[0][1][0].low > 1
            and not lines[at].cells
            and not _SEVERAL_DICE.search(over)
            and (at > top + 1 or not label(lines[top]))
        ):
            break
        if not _are_wanderers(tables[0][1], is_sure, is_next=at == top + 1 and not lines[top].text.endswith(".")):
            break
        found.lists += [WanderingList(own or level, _with_dice(rows, over)) for own, rows in tables]
        found.taken.update(range(at, stop))
        found.headings.update([top] * bool(label(lines[top]) or lines[top].gap == "\n\n"))
        at = end = stop
    return end


def _read_run_in(lines: list[Line], top: int, level: int, found: Wandering) -> int:
    """Take a table that is one sentence, after its heading's colon or on the next line. Returns 0 if there is none."""
    for first in range(top, min(top + 2, len(lines))):
        end = first + 1
        while end < len(lines) and end < first + 40 and _goes_on(lines[end - 1], lines[end]):
            end += 1
        text = " ".join(joined(lines[first:end])[:4_000].replace("**", "").split())
        if not lines[first].cells and (split := run_in_rows(text, is_headed=first == top)):
            lead, rows = split
            found.lists.append(
                WanderingList(level, _with_dice(rows, f"{lines[top].words[:80] * (first > top)} {lead}"))
            )
            found.taken.update(range(first, end))
            return end
    return 0


def _goes_on(above: Line, line: Line) -> bool:
    is_wrapped = line.gap == "\n" and len(above.text) > 40 and not above.text.endswith((".", ":", "*", ")"))
    return line.gap == " " or (is_wrapped and (not rolled(above.words) or above.gap == " "))


def _rows(lines: list[Line], top: int) -> tuple[list[tuple[int, list[Roll]]], int]:
    """The tables whose rows begin here, each with any level that its column names, and the place after them."""
    if lines[top].cells:
        return _grid(lines, top)
    rows, at = list[Roll](), top
    while (
        at < len(lines)
        and (rows or " | " in lines[at].text)
        and not (rows and lines[at].gap != "\n")
        and all(side := [rolled(one) for one in lines[at].text.split(" | ")])
    ):
        rows += filter(None, side)  # Rows that stand side by side.
        at += 1
    if rows:
        return [(0, sorted(rows))], at
    while at < len(lines) and not lines[at].heading:
        line, row = lines[at], rolled(lines[at].words and re.sub(r"^[-*+] ", "", lines[at].text))
        is_due = row and (row.low == rows[-1].high + 1 if rows else row.low <= 3)
        if row and is_due and not (rows and line.gap == "\n\n" and _is_a_room(row) and not _is_a_room(rows[-1])):
            rows.append(row)
        elif rows and len(rows[-1].what) < _LONGEST_ROW and _is_more_of(rows[-1], lines, at):
            rows[-1] = rows[-1]._replace(what=f"{rows[-1].what} {line.text}")
        else:
            break
        at += 1
    if not rows:
        while at < len(lines) and re.match(r"[-*+] ", lines[at].text):
            rows.append(Roll(len(rows) + 1, len(rows) + 1, lines[at].text[2:]))
            at += 1
        if sum(bool(_HOW_MANY.match(row.what) or row.what[0].isdigit()) for row in rows) * 2 < len(rows):
            rows = []
    return [(0, rows)] * bool(rows), at


def _is_a_room(row: Roll) -> bool:
    return bool(_ROOM.match(row.what)) and not _HOW_MANY.match(row.what) and not STATS.search(row.what[:50])


def _is_more_of(row: Roll, lines: list[Line], at: int) -> bool:
    """Whether a line goes on with a row: the row has a bracket open, or the next row is further below."""
    line = lines[at]
    if line.gap == " " or (line.gap == "\n" and row.what.count("(") > row.what.count(")")):
        return True
    if (own := rolled(line.words)) and own.low <= row.high and (own.is_marked or line.gap == "\n\n"):
        return False
    if (line.gap == "\n" and (line.text[0].islower() or row.what.endswith(","))) or re.match(
        r"\(?(?:AC|HD|HP)\b", line.words
    ):
        return True
    if line.gap == "\n\n" and not STATS.search(line.words[:60]):
        return False
    below = (rolled(one.words) for one in lines[at + 1 : at + 7] if "\u2610" not in one.text)
    following = next(filter(None, below), None)
    return bool(
        following and following.low == row.high + 1 and not _is_a_room(following) and not PLACE.match(label(line))
    )


def _grid(lines: list[Line], top: int) -> tuple[list[tuple[int, list[Roll]]], int]:
    has_header = not rolled(f"{lines[top].cells[0].strip('*')} x")
    header = [cell.strip("* ") for cell in lines[top].cells] if has_header else []
    levels = {at: level for at, cell in enumerate(header) if at and (level := level_in(cell))}
    tables: dict[int, list[Roll]] = {}
    at, highest = top + has_header, 0
    while at < len(lines) and (cells := lines[at].cells):
        if not (roll := rolled(f"{cells[0].strip('*')} x")) or roll.low <= highest:
            break
        columns = {level: cells[place] for place, level in levels.items() if place < len(cells)}
        for level, what in (columns or {0: row_of_cells(cells[1:], header[1:])}).items():
            tables.setdefault(level, []).append(roll._replace(what=what or "nothing"))
        at, highest = at + 1, roll.high
    return list(tables.items()), at


def _are_wanderers(rows: list[Roll], is_sure: bool, is_next: bool) -> bool:
    """Whether numbered rows are a table, and not the rooms that follow a mere remark about wandering monsters."""
    counted = sum(bool(_HOW_MANY.match(row.what)) or row.high > row.low for row in rows)
    if sum(map(_is_a_room, rows)) * 2 > len(rows) and not (is_next and len(rows) in (4, 6, 8, 10, 12, 20)):
        return False
    size = median(len(row.what) for row in rows)
    if is_sure and is_next:
        return size < 300 or counted * 2 >= len(rows)
    return counted * 3 >= len(rows) or (is_sure and size < 60 and len(rows) in (4, 6, 8, 10, 12, 20))


def _with_dice(rows: list[Roll], over: str) -> tuple[str, ...]:
    """A table's lines, led by the dice that are named over it if they are two kinds. The rolls imply any others."""
    dice = [found for found in re.findall(f"(?i){_DICE}", over) if "+" in found]
    return (*dice[:1], *map(str, rows))


def level_in(words: str) -> int:
    """The dungeon level that a heading names, or 0."""
    if not (found := _LEVEL.search(words)):
        return 0
    word = (found["after"] or found["before"]).lower()
    named = {
        **NUMBER_WORDS,
        **{name: n for names in (_ORDINALS, ("i", "ii", "iii", "iv", "v")) for n, name in enumerate(names, 1)},
    }
    return int(word) if re.fullmatch("[0-9]{1,2}", word) else named.get(word, 0)
