"""Finding where a line's break was lost before a room's number, by the numbers that come before and after it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

_NUMBER = re.compile(
    r"(?P<word>(?:Room|ROOM|Area|AREA) )?(?<![0-9])(?P<number>[0-9]{1,3})"
    r"(?P<mark>[.):]| -(?! (?i:room|area) ))(?= \S|$)"
)
_TAKES_A_NUMBER = re.compile(
    r"(?i)(?:[-+/#,x(\[]|[0-9][.d]|\b(?:rooms?|areas?|levels?|pages?|pp?\.|tables?|maps?|days?|see|to|in|of|and|or|at"
    r"|chapter|part|section|from|by|on|is|than|hp|hd|ac|ml|morale|mv|thac0|xp|d)\W{0,2}) ?$|\([^()]*$"
)
_TITLE = re.compile(r"(?!AC|HD|HP|XP)[A-Z][A-Z' ]{2,40}[.:] ")
_SHORTEST_CHAIN = 3


class _Number(NamedTuple):
    line: int
    column: int
    value: int


def lost_breaks(lines: Sequence[str]) -> dict[int, list[int]]:
    """For each line that has any, the columns of the numbers that count on from those before them."""
    styles: dict[tuple[bool, str, str], list[_Number]] = defaultdict(list)
    for at, line in enumerate(lines):
        for found in _NUMBER.finditer(line):
            before = line[max(0, found.start() - 80) : found.start()]
            is_first = not before.strip("*_-+ ")
            if is_first or _may_begin(found, before, line[found.end() : found.end() + 60].lstrip(" *")):
                number = _Number(at, 0 if is_first else found.start(), int(found["number"]))
                noun = re.fullmatch(r"\W*([A-Z][a-z]+) ", before)  # "Chest 1" goes on only to "Chest 2".
                styles[bool(found["word"]), found["mark"], noun[1] if noun else ""].append(number)
    breaks: dict[int, list[int]] = defaultdict(list)
    for numbers in styles.values():
        for chain in _chains(numbers):
            if len(chain) >= _SHORTEST_CHAIN and (chain[0].value == 1 or not chain[0].column):
                for one in chain:
                    breaks[one.line] += [one.column] * bool(one.column)
    return {line: sorted(columns) for line, columns in breaks.items()}


def is_called_for(before: str) -> bool:
    """Whether the words before a number make it part of their sentence, as "see room" or "hp" does."""
    return bool(_TAKES_A_NUMBER.search(before))


def _may_begin(found: re.Match[str], before: str, after: str) -> bool:
    if before.endswith(" ") and not before.endswith(("area ", "Area ", "room ", "Room ")) and _TITLE.match(after):
        return not re.search(r"(?i)\b(?:level|table|map) $", before)
    if re.fullmatch(r"\W*[A-Z] ", before):
        return False  # The letter is part of the number.
    if is_called_for(before) or before.endswith(("*", "[b]")) or (before[-1].isupper() and not found["word"]):
        return False
    return after[:1].isupper() or (found["mark"] == ")" and after[:1].isalnum())


def _chains(numbers: list[_Number]) -> list[list[_Number]]:
    """The numbers that count on by one. One that begins a line takes the place of the same number within a line."""
    chains: list[list[_Number]] = []
    ending: dict[int, list[_Number]] = {}
    for one in numbers:
        same = ending.get(one.value)
        if same and same[-1].column and not one.column and one.value - 1 not in ending:
            same[-1] = one
            continue
        if not (chain := ending.pop(one.value - 1, [])):
            if same and one.column and one.value > 1:
                continue
            chains.append(chain)
        chain.append(one)
        ending[one.value] = chain
    return chains
