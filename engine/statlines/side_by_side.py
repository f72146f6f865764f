"""Rulebooks set related creatures side by side, one to a column. This makes a block of each column."""

import re

_ARMOR_ROW = re.compile(r"(?i)(?:armou?r\sclass|ac):?")
_ARMOR = re.compile(r"-?[0-9][^:]{0,40}")
_MOST_COLUMNS = 12


def unstacked(text: str) -> str:
    """The text with each such table rewritten. Its cells must be parted by tabs or bars, and its first row be names."""
    lines: list[str] = []
    table: list[str] = []
    for line in [*text.split("\n"), ""]:
        if "\t" in line or "|" in line:
            table.append(line)
        else:
            lines += [*(_blocks(table) or table), line] if table else [line]
            table = []
    return "\n".join(lines[:-1])


def _blocks(table: list[str]) -> list[str]:
    if not 3 <= len(table) <= 40 or not _ARMOR_ROW.search("".join(table)):
        return []
    names, *rows = (_cells(line) for line in table)
    armor = next((row[1:] for row in rows if row and _ARMOR_ROW.fullmatch(row[0])), [])
    if not 2 <= len(armor) <= min(_MOST_COLUMNS, len(names)) or not all(map(_ARMOR.fullmatch, armor)):
        return []
    names = names[-len(armor) :]
    # A row with one value has it for every column. Any other gap leaves it unclear whose a value is.
    rows = [row for row in rows if re.search("[A-Za-z]", "".join(row))]
    if any(len(row) not in (2, len(armor) + 1) for row in rows) or not all(name[0].isalpha() for name in names):
        return []
    lines = []
    for column, name in enumerate(names, 1):
        lines += ["", name, *(f"{row[0].rstrip(':')}: {row[min(column, len(row) - 1)]}" for row in rows)]
    return lines


def _cells(line: str) -> list[str]:
    cells = (" ".join(cell.split()).lstrip("*") for cell in re.split(r"[\t|]", line[:1_000]))
    return [cell.rstrip("*") if cell[0].isalpha() else cell for cell in cells if cell]
