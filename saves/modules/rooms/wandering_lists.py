"""Keeping the tables of wandering monsters that an adventure's file has."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from engine.commands.wandering_rows import check_row
from engine.creatures.wandering_table import Row, read_row, read_table
from engine.editions import EditionName
from engine.library import Library
from engine.refusal import Refusal, quoted
from saves.home import Home
from saves.library import SavedLibrary
from saves.modules.contents.encounters import read_contents
from saves.modules.rooms.lines import STATS
from saves.modules.stages import Area, Key, WanderingList
from saves.wandering import keep_wandering_table

_LONGEST_ROW = 900


def import_wandering_lists(
    home: Home, lists: Iterable[WanderingList], adventure: str, edition: EditionName
) -> Iterator[tuple[str, bool]]:
    """Keep each list as a table of the adventure. Gives a sentence about each, and whether that is a doubt."""
    levels, library = set(), SavedLibrary(home, adventure)
    for one in lists:
        which = f"wandering monsters{f' for level {one.level}' if one.level else ''}"
        try:
            if one.level in levels:
                raise Refusal("It is the second. Name its level in its heading: Wandering monsters, level 2")
            lines, doubts = _understood(one.lines, edition, library)
            table = keep_wandering_table(adventure, lines, edition, one.level, home, is_imported=True)
        except Refusal as refusal:
            yield f"A table of {which} was not read. {refusal}", True
            continue
        levels.add(one.level)
        if table and table.is_imported:
            checks = f" The check is {table.checks.words}." * bool(table.checks.words)
            yield f"Read the table of {which}, on {table.dice}.{checks}", False
            yield from ((f"In the table of {which}, {doubt}", True) for doubt in doubts)
        else:
            yield f"Kept your own table of {which}, and not the file's.", False


def _understood(lines: tuple[str, ...], edition: EditionName, library: Library) -> tuple[list[str], list[str]]:
    """A table's lines as Barrow takes them, and the doubts about those that had to be changed."""
    dice = [line for line in lines if re.fullmatch(r"(?i)[0-9d+% ]+d[0-9]+", line)]
    checks = [line for line in lines if line.startswith("check ")]
    rows, loose, words = list[Row](), list[str](), list[str]()
    for row in (read_row(line[:_LONGEST_ROW]) for line in lines if line not in (*dice, *checks)):
        if rows and row.low > rows[-1].high + 1:
            rows.append(Row(rows[-1].high + 1, row.low - 1, "nothing"))
        what = row.what if _is_taken(row.what, edition, library) else ""
        if not what and (what := _creatures_named(row.what, edition, library)):
            loose.append(f"{quoted(row.what)} as {what}")
        if not what:
            what = '"{}"'.format(row.what.strip('"'))
            words.append(str(row).split()[0])
        rows.append(Row(row.low, row.high, what))
    doubts = [f"Barrow read {'; '.join(loose)}."] * bool(loose)
    doubts += [f"a roll of {', '.join(words)} only shows you the row's words. Add any creature yourself."] * bool(words)
    with suppress(Refusal):  # Dice that do not fit the rolls are left out.
        return read_table([*checks, *dice, *map(str, rows)]).lines(), doubts
    return [*checks, *map(str, rows)], doubts


def _is_taken(what: str, edition: EditionName, library: Library) -> bool:
    try:
        check_row(what, edition, library)
    except Refusal:
        return False
    return True


def _creatures_named(what: str, edition: EditionName, library: Library) -> str:
    """The creatures that a row's prose has, were it a room's; empty unless a table can bring them all."""
    text = re.sub(r"(?<![\w])d(?=[0-9])", "1d", what)
    (encounter,) = read_contents(Key((Area("1", "", text),)), edition, library.monsters(edition)).encounters
    named = " and ".join(f"{add.fields.get('count', 1)} {add.fields['what'].lower()}" for add in encounter.adds)
    return named if named and not STATS.search(what) and _is_taken(named, edition, library) else ""
