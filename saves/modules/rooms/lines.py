"""A document as lines, each of which could begin a room."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from engine.refusal import plain_punctuation
from saves.modules.rooms.lost_breaks import lost_breaks
from saves.modules.stages import Document

STATS = re.compile(r"\b(?:AC|HD|hp|HP|Armou?r Class|ARMOU?R CLASS|Hit Dice)\b\W{0,5}[0-9]|\b(?:AC|HD)[0-9]")
_CIRCLED = {
    one + at: f"({at + 1})"
    for one, many in ((0x2460, 20), (0x2776, 10), (0x2780, 10), (0x278A, 10))
    for at in range(many)
} | {0x24EB + at: f"({at + 11})" for at in range(10)}
_ENDED = re.compile(r"(?:[.!?]|(?:XP|HP|ML|Morale):? [0-9, ]+)[*_)\"']*$")
_SHORT_LINE = re.compile(r"[A-Z].{0,18}|[0-9]{1,3}")
_PART_OF_A_TITLE = re.compile(r"[0-9]{1,3}[a-z]?\.(?: [A-Z']+)?")
_RUN_IN = re.compile(
    r"(?:(?<=[.!?:;)\"])|(?<=[.!?:]\*\*)) (?=(?:\*\*)?(?:(?:Room|Area) )?[(#\[]?[0-9]{1,3}[a-z]?"
    r"(?:\*\*)?(?:[.):\]]| -)(?:\*\*)? (?:\*\*)?(?:[A-Z]|[0-9]{1,3}(?:d[0-9]{1,2})? [A-Za-z]))"
)


@dataclass(frozen=True)
class Line:
    """A line, or the part of one from a number that follows a sentence.

    Attributes:
        gap: What came before it: a blank line, a line break or a space.
        is_fresh: No sentence runs on into it from the line above.
    """

    text: str
    heading: int = 0
    gap: str = "\n"
    is_fresh: bool = True

    @property
    def words(self) -> str:
        """Its beginning, with no bold and no bullet."""
        return re.sub(r"^[-*+] |\*\*|__", "", self.text[:300]).strip(" *_")

    @property
    def cells(self) -> list[str]:
        """Its cells, if it is a table's row."""
        return [cell.strip() for cell in self.text.strip("|").split("|")] if self.text.startswith("|") else []


def lines_of(document: Document) -> list[Line]:
    lines = [line for one in document.paragraphs for line in _lines(one.text, one.heading)]
    lines = list(_with_whole_titles(lines))
    breaks = lost_breaks(["" if line.cells else line.text for line in lines])
    lines = [part for at, line in enumerate(lines) for part in _parts(line, [] if line.heading else breaks.get(at, []))]
    return lines[:1] + [_below(above, line) for above, line in pairwise(lines)]


def _below(above: Line, line: Line) -> Line:
    is_whole = _ENDED.search(above.text[-12:]) or _SHORT_LINE.fullmatch(above.text)
    is_ended = line.gap == "\n\n" or (line.gap == "\n" and is_whole)
    return line if is_ended else Line(line.text, line.heading, line.gap, is_fresh=False)


def _lines(text: str, heading: int) -> Iterator[Line]:
    text = plain_punctuation(text.replace("\u2014", " - ")).translate(_CIRCLED)
    gap = "\n\n"
    for raw in [text] if heading else text.splitlines():
        line = " ".join(raw.split())
        for at, part in enumerate([line] if heading or line.startswith("|") else _RUN_IN.split(line)):
            if part:
                yield Line(part, heading, " " if at else gap)
        gap = "\n" if line else "\n\n"


def _with_whole_titles(lines: list[Line]) -> Iterator[Line]:
    """The lines with each title put back beside its number, where text out of a PDF has a word to a line."""
    at = 0
    while at < len(lines):
        line, end = lines[at], at + 1
        if _PART_OF_A_TITLE.fullmatch(line.text) and not line.heading and line.gap != " ":
            below = [one.text for one in takewhile(lambda one: not one.heading, lines[end : end + 10])]
            words = len(list(takewhile(re.compile("[A-Z']+").fullmatch, below)))
            is_alone, last = line.text.endswith("."), "".join(below[words : words + 1])
            if (words or is_alone) and re.match(r"(?!AC|HD|HP)[A-Z']{2,}[:.](?: |$)", last):
                end += words + 1
            elif words > 1 or (words and is_alone):
                end += words
            elif is_alone and re.fullmatch(r"[A-Z][\w']*(?: (?:[A-Z][\w']*|of|the)){0,4}", last):
                end += 1
        yield line if end == at + 1 else Line(" ".join(one.text for one in lines[at:end]), gap=line.gap)
        at = end


def _parts(line: Line, breaks: list[int]) -> Iterator[Line]:
    """A line cut at these columns. Where not even a space was left of the break, it is given back."""
    for begin, end in pairwise([0, *breaks, len(line.text)]):
        gap = line.gap if not begin else " " if line.text[begin - 1] == " " else "\n\n"
        yield Line(line.text[begin:end].strip(), line.heading, gap)


def sentences_of(cells: list[str]) -> str:
    """A row's cells as one sentence after another."""
    return " ".join([cell if cell.endswith((".", "!", "?", ":")) else f"{cell}." for cell in cells[:-1]] + cells[-1:])


def joined(lines: Iterable[Line]) -> str:
    return "".join(line.gap + line.text for line in lines).strip()
