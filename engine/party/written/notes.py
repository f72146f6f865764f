"""The characters in a note: sheets with labels and small tables, rosters, and lists with a line each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from engine.lookup import normalized
from engine.magic.spells import OwnSpells
from engine.party.typed_line import SCORES
from engine.party.written.class_words import class_in
from engine.party.written.labels import LISTS, label_for, labelled, numbers_in, plain, value_for
from engine.party.written.listed_line import is_a_name, listed_character
from engine.party.written.sections import ASIDE, DEEPEST, PART, Section, is_bare_title
from engine.party.written.tables import table_facts
from engine.party.written.turned import turned_rows
from engine.statlines.structured.table import Cell, RawRow
from engine.tables import named
from engine.weapons.armory import base_weapons
from engine.weapons.weapon import Weapon

_ROOM = re.compile(r"(?i)(?:(?:room|area) [a-z]?[0-9]{1,3}\b|[a-z]?[0-9]{1,3}[a-z]?[.):] )")
_MONSTER = re.compile(r"(?i)\b(?:hd|hit dice)\b[ :]{0,3}[0-9]++(?!d[0-9])")
_OTHER_NUMBERS = re.compile(r"(?i)\b(?:hd|thac[0o]|mv|move|ab|init)[ :]{0,2}[-+]?[0-9][-+0-9d'\"]{0,6}")
_ONE_VALUE = (*SCORES, "name", "class", "level", "hp", "max_hp", "ac", "xp", "race", "alignment", "player")


class _Line(NamedTuple):
    """What one line or table says. A `title` may be a name, and `depth` is that of its heading."""

    number: int
    facts: list[tuple[str, str]]
    title: str = ""
    depth: int = 0


@dataclass
class Note:
    """A note's characters, with the signs that it is something else.

    Attributes:
        listed: The lines that begin a character with its name and class.
        by_name: What the tables that have a row for each name say, by that name in lower case.
        missed: The numbers of the lines that have someone's hit points or armor class, and were not read.
        prose: The lines that say nothing of any character, titles apart.
    """

    rows: list[RawRow] = field(default_factory=list)
    monsters: int = 0
    rooms: int = 0
    listed: int = 0
    prose: int = 0
    by_name: dict[str, list[Cell]] = field(default_factory=dict)
    missed: list[int] = field(default_factory=list)


def read_note(
    lines: Sequence[str], front: Sequence[Cell], title: str, armory: Sequence[Weapon], own: OwnSpells
) -> Note:
    """Read a note's lines. `front` is what its front matter says of one character, and `title` is its file's name."""
    note = Note()
    said = list(_lines(lines, note, armory, own))
    has_class = any(label_for(cell.heading) == "class" for cell in front)
    anchors = [at for at, line in enumerate(said) if "class" in dict(line.facts)]
    names = {name.lower() for line in said if (name := dict(line.facts).get("name"))}
    if (has_class and len(names) <= 1) or (len(anchors) == 1 and not note.listed):
        end = next((at for at in anchors[1:] if _opens(said, at, anchors[0])), len(said))
        starts = [0, *_starts(said, [at for at in anchors if at >= end], anchors[0] if anchors else -1)]
    else:
        starts = _starts(said, anchors, -1)
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(said)], strict=False)):
        is_first = number == 0 and (has_class or len(starts) == 1)
        note.rows.append(_row(said[start:end], front if is_first else (), title if number == 0 else ""))
    return note


def _opens(said: list[_Line], at: int, last: int) -> bool:
    """Whether the class at `at` is another character's than the one at `last`."""
    return "name" in dict(said[at].facts) or any(line.title for line in said[last + 1 : at])


def _starts(said: list[_Line], anchors: list[int], last: int) -> list[int]:
    """Where each character begins: at its name, which is on the line of its class or the nearest above it."""
    repeated = Counter(line.title for line in said)
    starts: list[int] = []
    name = ""
    for at in anchors:
        above = range(at, last, -1)
        labelled_name = next((one for one in above if "name" in dict(said[one].facts)), None)
        titled = [one for one in above if said[one].title and repeated[said[one].title] == 1]
        titled.sort(key=lambda one: said[one].depth == DEEPEST and len(anchors) == 1)
        start = labelled_name if labelled_name is not None else next(iter(titled), None if starts else 0)
        now = dict(said[start].facts).get("name", said[start].title) if start is not None and said else name
        if start is not None and (not starts or now != name or said[start].depth == said[starts[-1]].depth):
            starts.append(start)
        last, name = at, now
    return starts


def _row(said: list[_Line], front: Sequence[Cell], title: str) -> RawRow:
    """One character's cells. A number that is given again is kept only if it differs, to be doubted."""
    cells = list(front)
    firsts = {label_for(cell.heading): cell.text for cell in reversed(front) if cell.text}
    titles = [line for line in said if line.title]
    anchor = next((line.number for line in said if "class" in dict(line.facts)), None)
    for line in said:
        is_after = titles and line.title and line is not titles[0] and line.depth <= titles[0].depth < DEEPEST
        if is_after and {"class", "hp"} <= firsts.keys():
            break
        for column, text in line.facts:
            differs = column in ("hp", "ac", "level") and _number(firsts.get(column, text)) != _number(text)
            if column not in firsts or differs or (column in (*LISTS, "notes") and not _is_in(front, column)):
                cells.append(Cell(column, text, line.number))
            firsts.setdefault(column, text)
    first = said[0].number if said else 1
    if "name" not in firsts:
        # A name stands above its class. Under front matter, only the note's own heading is one.
        above = [line for line in titles if (line.depth == 1 if front else anchor is None or line.number <= anchor)]
        cells.append(Cell("name", min(above, key=lambda line: line.depth).title if above else title, first))
    return RawRow(first, cells, is_typed=False)


def _is_in(front: Sequence[Cell], column: str) -> bool:
    return any(label_for(cell.heading) == column and cell.text for cell in front)


def _number(text: str) -> list[str]:
    return re.findall("[0-9]+", text)[:1]


def _lines(lines: Sequence[str], note: Note, armory: Sequence[Weapon], own: OwnSpells) -> Iterator[_Line]:
    """Each line that says something, read as the heading above it directs."""
    under = Section()
    for is_table, run in groupby(enumerate(lines, 1), key=lambda one: one[1].lstrip("> \t").startswith("|")):
        if is_table:
            said = list(_table(list(run), under.kind, note)) if under.kind != "others" else []
            yield from (_in_role(line, under) for line in said)
        else:
            for number, raw in run:
                yield from (_in_role(line, under) for line in _line(number, raw, under, note, armory, own))


def _in_role(line: _Line, under: Section) -> _Line:
    is_hired = under.henchmen_depth and "class" in dict(line.facts)
    return line._replace(facts=[*line.facts, ("role", "henchman")]) if is_hired else line


def _line(
    number: int, raw: str, under: Section, note: Note, armory: Sequence[Weapon], own: OwnSpells
) -> Iterator[_Line]:
    marks = re.match(r"[\s>]*+(#{1,6}) ", raw)
    line = plain(raw[marks.end() :] if marks else raw).strip("#= ")
    if not re.search(r"\w", line):
        return
    is_bullet = bool(re.match(r"[\s>]*+(?:[-*+\u2022]|[0-9]+[.)])\s", raw))
    is_title = bool(marks) or (line.endswith(":") and len(line) < 40) or (not is_bullet and is_bare_title(line))
    depth = len(marks[1]) if marks else DEEPEST
    listed = listed_character(line, armory, own)
    is_whole = {"name", "class"} <= dict(listed).keys()
    start = raw.lstrip("#*_> \t")
    is_room = _ROOM.match(start) and (marks or len(line) > 60 or line.isupper() or start[0].isalpha())
    note.rooms += bool(is_room and not (is_whole or label_for(line) or PART.search(line) or under.kind in LISTS))
    note.monsters += bool(re.match(r"(?i)(?:no\.?|number) appearing", line))
    if _MONSTER.search(line) and re.search(r"(?i)\bac\b|armou?r class", line) and not listed:
        note.monsters += 1
        note.missed += [] if under.kind else [number]
        return
    if is_title:
        under.enter(line, depth, is_a_character=is_whole)
    elif is_whole or (not is_bullet and ":" in line and under.kind in (*LISTS, "aside")):
        under.end_run()
    if under.kind == "others":
        return
    if is_whole and (under.kind not in (*LISTS, "aside") or {"hp", "ac"} <= dict(listed).keys()):
        note.listed += not marks
        yield _Line(number, listed, dict(listed)["name"], depth)
    elif is_title and not (marks and labelled(line)[1] and any(_facts(line, "", []))):
        yield from [_Line(number, [], name, depth)] if not under.kind and (name := _name(line)) else []
    elif facts := list(_facts(line, under.kind, listed)):
        yield _Line(number, facts)
        if under.kind in _ONE_VALUE:
            under.end_run()
    elif not (under.kind or is_bullet or re.search("[0-9]", line)) and (name := _name(line)):
        yield _Line(number, [], name, depth)
    else:
        note.prose += 1
        note.missed += [number] if not under.kind and {"hp", "ac"} & dict(numbers_in(line)[0]).keys() else []


def _name(title: str) -> str:
    """The name in a title such as `Character Sheet: Brann (Sam)`; empty if it is a section's."""
    title = re.sub(r"(?i)\b(?:character(?: sheet)?|pc)\b ?[:-]|(?:'s|[:-])? character sheet|\([^()]*+\)", "", title)
    title = re.split(" - |[,:]", title.strip(" :-"))[0]
    name = re.sub(r"^\W+|[^\w\"'.]+$", "", title) if '"' not in title else title.strip()
    return name if is_a_name(name) and not PART.search(name) and not class_in(name) else ""


def _facts(line: str, section: str, listed: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    head, labels = labelled(re.sub(r"^(Spells|Weapons|Equipment) (?=[A-Z][a-z]+[ a-z]*,)", r"\1: ", line))
    first = label_for(labels[0][0]) if labels and not head else ""
    if section == "aside":
        yield from value_for(*labels[0]) if first in ("gold", "equipment", "weapons") else ()
    elif section in LISTS and (not first or (first == "level" and section.startswith("spell"))):
        yield from [] if re.match("(?i)(?:qty|item|weapon) (?:item|weight|att|damage)", line) else [(section, line)]
    elif section in _ONE_VALUE and not labels and (facts := list(value_for(section, line))):
        yield from facts
    elif listed and "name" not in dict(listed):
        yield from listed
    elif not (section or first or labels[1:]) and (gear := _gear(labels[0][1] if labels and not head else line)):
        yield "equipment", gear
    elif first or not (labels and not head and ASIDE.search(labels[0][0])):
        yield from _bare_numbers(head)
        for label, text in labels:
            value, *more = re.split("[|\u00b7\u2022]", text)
            if label_for(label) in LISTS:
                yield from value_for(label, ", ".join((value, *more)))
                continue
            if label_for(label) == "class":
                numbers, value = numbers_in(value)
                yield from numbers
            yield from value_for(label, value)
            if label_for(label) or PART.search(label):
                yield from _bare_numbers(text if label_for(label) != "class" else ",".join(more), is_sure=True)


def _gear(line: str) -> str:
    """A list that has no known label, if much of it is weapons and armor. A weapon's line loses its numbers."""
    line = line if "," in line else re.sub(r"(?: [-+]?[0-9][-+0-9d/]{0,9}){2,4}$", "", line[:80])
    things = [normalized(re.sub(r"[-+][0-9]|\barmou?r\b", "", thing)) for thing in line.split(",")]
    names = {"shield", *map(normalized, (*base_weapons(), *named("armor")))} - {"none"}
    is_gear = 3 * sum(thing in names for thing in things) >= len(things) and not numbers_in(line)[0]
    return line.strip() if is_gear else ""


def _bare_numbers(text: str, *, is_sure: bool = False) -> list[tuple[str, str]]:
    """The numbers with no colon, unless they are in a sentence or a remark in brackets."""
    numbers, rest = numbers_in(_OTHER_NUMBERS.sub("", re.sub(r"\((?![-+0-9]{1,3}%?\))[^()]*+\)", "", text)))
    if numbers and numbers[0][0] in SCORES and re.match(", *[-+][0-9]", rest):  # A score, and what it gives.
        return [(column, number) for column, number in numbers if column in SCORES]
    words = len(re.findall("[A-Za-z]{2,}", re.split("[,|;]", rest)[0] if len(numbers) > 1 or is_sure else rest))
    return numbers if words <= is_sure else []


def _table(table: list[tuple[int, str]], section: str, note: Note) -> Iterator[_Line]:
    """What a table says: of the character above it or, with a character to a row or column, of each of them."""
    grid = []
    for number, raw in table:
        cells = re.split(r"(?<!\\)\|(?![^\[\]]{0,200}\]\])", raw.strip("> \t\r")[1:].removesuffix("|"))
        if not all(re.fullmatch(r" *:?-+:? *", cell) for cell in cells):
            grid.append((number, [plain(cell).rstrip(":") for cell in cells]))
    if not grid:
        return
    if len(turned := turned_rows(grid)) > 1 or (turned and not grid[0][1][0] and grid[0][1][-1]):
        note.listed += len(turned)
        for row in turned:
            yield _Line(row.line, [fact for cell in row.cells for fact in _cell(cell)], depth=DEEPEST)
    elif len(grid) > 2 and label_for(grid[0][1][0]) == "name" and any(map(label_for, grid[0][1][1:])):
        for number, (name, *values) in grid[1:]:
            facts = (fact for pair in zip(grid[0][1][1:], values, strict=False) for fact in value_for(*pair))
            note.by_name.setdefault(name.lower(), []).extend(Cell(*fact, number) for fact in facts)
    elif section != "aside" and not any(re.fullmatch("(?i)hd", cell) for cell in grid[0][1][:3] if len(grid) > 2):
        yield _Line(grid[0][0], list(table_facts([cells for _, cells in grid], section)))


def _cell(cell: Cell) -> list[tuple[str, str]]:
    return (
        list(value_for(cell.heading, cell.text))
        if label_for(cell.heading)
        else [("notes", f"{cell.heading}: {cell.text}")]
    )
