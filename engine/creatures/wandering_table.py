"""A table of wandering monsters, and reading one from lines such as `1-2 1d6 stirges`."""

import re
from collections.abc import Iterable
from itertools import pairwise

from engine.dice import Dice
from engine.records import Record
from engine.refusal import MAX_COMMAND, Refusal, checked_text, plain_punctuation, quoted, whole_number
from engine.rules import Rules, wandering_chance

MAX_ROWS = 100
_ROW = re.compile(r"(?P<low>[0-9]{1,3})(?: ?- ?(?P<high>[0-9]{1,3}))?(?:[.:)] ?| -+ |[,;] ?| )(?P<what>\S.*)")
_DICE = re.compile(r"(?i)(?:roll )?([0-9]*d(?:[0-9]+|%)(?: ?\+ ?[0-9]*d[0-9]+)?)[.:]?")
_COLUMNS = re.compile(r"(?i)(?:[0-9]*d[0-9%]+|roll|die|dice)\b.*\b(?:monster|encounter|creature|result|what)s?\b.*")
_CHECKS = re.compile(
    r"(?i)check(?: (?P<chance>(?!every).+?),?)??(?: every (?:(?P<turns>[0-9]+) )?(?P<unit>turn)s?)?\.?"
)
_USUAL_CHANCE = "1 in 6"
_EXAMPLE = "as in 1-2 1d6 stirges"


class Row(Record):
    """What comes on a roll from `low` to `high`, in words such as "1d6 stirges"."""

    low: int
    high: int
    what: str

    def __str__(self) -> str:
        return f"{self.low}{f'-{self.high}' if self.high > self.low else ''} {self.what}"


class Checks(Record, frozen=True):
    """The chance of wandering monsters, such as "2 in 6" or "off", and the turns between checks, if given."""

    chance: str = ""
    turns: int = 0

    @property
    def odds(self) -> tuple[int, int]:
        """The highest roll that brings wandering monsters, and the faces of the die. The first is 0 if they are off."""
        most, _, faces = self.chance.partition(" in ")
        return (int(most), int(faces)) if faces else (0, 6)

    @property
    def words(self) -> str:
        often = {0: "", 1: "every turn"}.get(self.turns, f"every {self.turns} turns")
        return f"{self.chance} {often}".strip()

    def lines(self) -> list[str]:
        """The line of a table that says this, if it says anything."""
        return [f"check {self.words}"] if self.words else []


class WanderingTable(Record):
    """One of the DM's own tables.

    Attributes:
        adventure: Whose it is; empty for the fights that belong to no adventure.
        level: The dungeon level that it is for; 0 for every level that has no table of its own.
        is_imported: It came from the adventure's file, so importing that again may replace it.
    """

    dice: str
    rows: tuple[Row, ...]
    adventure: str = ""
    level: int = 0
    is_imported: bool = False
    checks: Checks = Checks()

    @property
    def title(self) -> str:
        whose = f"The table of {self.adventure}" if self.adventure else "Your own table"
        return f"{whose} for level {self.level}" if self.level else whose

    def lines(self) -> list[str]:
        """The table as `read_table` takes it. Its dice are named only if the rolls do not imply them."""
        return [*self.checks.lines(), *[self.dice] * (self.dice != _dice_for(self.rows)), *map(str, self.rows)]


def table_for(tables: Iterable[WanderingTable], level: int) -> WanderingTable | None:
    by_level = {table.level: table for table in tables}
    return by_level.get(level) or by_level.get(0)


def usual_checks(tables: Iterable[WanderingTable], rules: Rules) -> Checks:
    """The checks that the dungeon level's own table asks for, with the edition's for what it does not say."""
    table = table_for(tables, rules.dungeon_level)
    own = table.checks if table else Checks()
    return Checks(own.chance or _USUAL_CHANCE, own.turns or rules.book.turns_between_checks)


def checks_in_force(tables: Iterable[WanderingTable], rules: Rules) -> Checks:
    """The checks that the DM has set, with the usual ones for the rest."""
    usual = usual_checks(tables, rules)
    return Checks(usual.chance if rules.wandering == "usual" else rules.wandering, rules.wandering_turns or usual.turns)


def plain_line(line: str) -> str:
    """A line without the marks of a Markdown list or table, and with single spaces."""
    line = re.sub(r"^\s*[-*+\u2022]\s|[|`]|\*\*|__|\\(?=[.)])", " ", plain_punctuation(line))
    return " ".join(line.split()) if re.search(r"[^-:=\s]", line) else ""


def read_table(lines: Iterable[str]) -> WanderingTable:
    """A table from its rows. Each begins with its rolls or, if none does, all are equally likely.

    A line of dice alone, such as `d8+d12`, says what to roll. Otherwise the lowest and highest rolls do. A line such as
    `check 2 in 6 every 3 turns` says how likely wandering monsters are.

    Raises:
        Refusal: If a roll has no row, or two.
    """
    plain = (checked_text(plain_line(line), "A row", MAX_COMMAND // 4) for line in lines)
    texts = [text for text in plain if text and not _COLUMNS.fullmatch(text)]
    named = [found[1] for text in texts if (found := _DICE.fullmatch(text))]
    checks = next((_checks(found) for text in texts if (found := _CHECKS.fullmatch(text))), Checks())
    texts = [text for text in texts if not (_DICE.fullmatch(text) or _CHECKS.fullmatch(text))]
    if not 0 < len(texts) <= MAX_ROWS:
        raise Refusal(f"A table has from 1 to {MAX_ROWS} rows, {_EXAMPLE}.")
    if any(map(_ROW.fullmatch, texts)):
        rows = tuple(sorted(map(read_row, texts), key=lambda row: row.low))
    else:
        rows = tuple(Row(at, at, text) for at, text in enumerate(texts, 1))
    for first, second in pairwise(rows):
        if second.low <= first.high:
            raise Refusal(f"A roll of {second.low} has two rows: {quoted(str(first))} and {quoted(str(second))}.")
        if second.low > first.high + 1:
            raise Refusal(f"A roll of {first.high + 1} has no row. Begin each row with its rolls, {_EXAMPLE}.")
    dice = Dice.parse(named[0] if named else _dice_for(rows))
    if (dice.lowest, dice.highest) != (rows[0].low, rows[-1].high):
        raise Refusal(f"{dice} rolls {dice.lowest}-{dice.highest}, but the rows are for {rows[0].low}-{rows[-1].high}.")
    return WanderingTable(str(dice), rows, checks=checks)


def _checks(line: re.Match[str]) -> Checks:
    chance = wandering_chance(line["chance"] or "usual")
    turns = whole_number(line["turns"] or "1", "The turns between checks", 1, 99) if line["unit"] else 0
    return Checks(chance.removeprefix("usual"), turns)


def read_row(text: str) -> Row:
    if not (found := _ROW.fullmatch(text)):
        raise Refusal(f"{quoted(text)} has no roll before it, and other rows have. Write each {_EXAMPLE}.")
    low, high = (100 if roll == "00" else int(roll) for roll in (found["low"], found["high"] or found["low"]))
    if high < low:
        raise Refusal(f"The rolls of {quoted(text)} run backwards. Put the lower number first.")
    return Row(low, high, found["what"])


def _dice_for(rows: tuple[Row, ...]) -> str:
    low, high = rows[0].low, rows[-1].high
    return f"1d{high}" if low == 1 else str(Dice.parse(f"{low}-{high}"))
