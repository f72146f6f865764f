"""Taking away what only sets a text out: boxes, rows of dots, a chat's time stamps and columns of spaces."""

import re
from itertools import pairwise

from engine.party.written.class_words import class_in
from engine.party.written.labels import label_for

_LONGEST = 400
_BORDER = re.compile(r"\s*+[+\u250c-\u256c][-=+\u2500-\u256c]{4,}\s*+")
_BARS = re.compile(r"[|\u2502\u2551]")
_STAMP = re.compile(r"\[[0-9/., -]{0,14}[0-9]{1,2}:[0-9]{2}[0-9: APMapm]{0,7}\] ?[^:]{1,32}: ")
_LEADER = re.compile(r"([A-Za-z][A-Za-z ]{0,24}?) ?(?:[._]{2,}+ ?:?|(?<![<>=]) *+=(?!=)) *+")
_BOXED_NUMBER = re.compile(r"(?<=[A-Za-z:]) ?\[ *+(-?[0-9][0-9,/]*+) *+\]")
_BULLET = re.compile(r"(\s*+)[-*+\u2022] ++(.*)")
_INITIALS = re.compile(r"S\tI\tW\tD\tCo?\tC[hH]?(?=\t|$)")


def without_layout(text: str) -> str:
    """A text with plain labels, and tabs between its columns. Each line keeps its place."""
    lines = text.split("\n")
    if any(map(_BORDER.fullmatch, lines)):
        lines = list(map(_unboxed, lines))
    lines = [line if len(line) > _LONGEST else _with_plain_labels(line) for line in _with_tabs(lines)]
    return "\n".join(_as_a_title(line, below) for line, below in pairwise([*lines, ""]))


def _unboxed(line: str) -> str:
    if _BORDER.fullmatch(line):
        return ""
    cells = _BARS.split(line.strip())
    return "\t".join(cell.strip() for cell in cells[1:-1]) if len(cells) > 2 and not cells[0] + cells[-1] else line


def _with_plain_labels(line: str) -> str:
    if stamp := _STAMP.match(line):
        line = line[stamp.end() :]
    line = _LEADER.sub(lambda found: f"{found[1]}: " if label_for(found[1]) else found[0], line)
    # Alone, `AC [15]` is an ascending armor class.
    is_a_form = any(not line[: box.start()].upper().rstrip(":").endswith("AC") for box in _BOXED_NUMBER.finditer(line))
    return _BOXED_NUMBER.sub(r" \1", line) if is_a_form else line


def _as_a_title(line: str, below: str) -> str:
    """An outline's item without its bullet, if the first thing under it is a class."""
    item, under = _BULLET.fullmatch(line), _BULLET.fullmatch(below)
    is_a_name = item and under and len(under[1]) > len(item[1]) and class_in(under[2].split(",")[0])
    return item[2] if item and is_a_name else line


def _with_tabs(lines: list[str]) -> list[str]:
    """The lines, with tabs in those of any table whose columns are lined up with spaces."""
    tabbed, starts, at_class = list(lines), list[int](), 0
    for at, line in enumerate(lines):
        if len(line) > _LONGEST or re.search(r"[\t|]", line):
            continue
        headings = _headings(line)
        columns = [label_for(heading) for heading in headings.values()]
        name = dict(zip(columns, headings.values(), strict=True)).get("name", "")
        if "class" in columns and name and not re.search("[:,;]", name):
            starts, at_class, top = list(headings), columns.index("class"), at
        elif starts and not re.search(r"\w", line):
            tabbed[at] = ""
        elif starts and class_in((cells := _cells(line, starts))[at_class]):
            header = "\t".join(_headings(lines[top]).values())
            tabbed[top], tabbed[at] = _INITIALS.sub("Str\tInt\tWis\tDex\tCon\tCha", header), "\t".join(cells)
    return tabbed


def _headings(line: str) -> dict[int, str]:
    """A header's headings by where each begins. Two words are one heading if together they are a label."""
    headings: dict[int, str] = {}
    last = 0
    for word in re.finditer(r"\S+", line):
        if headings and label_for(both := line[last : word.end()]) and "  " not in both:
            headings[last] = both
        else:
            headings[last := word.start()] = word[0]
    return headings


def _cells(line: str, starts: list[int]) -> list[str]:
    """A row's cells: its words, if there is one for each heading, and otherwise those that stand under each.

    They are all blank if the row does not line up with the header.
    """
    for gap in (r" {2,}", " +"):
        if len(cells := re.split(gap, line.strip())) == len(starts) and (gap != " +" or "  " not in line):
            return cells
    under: list[list[re.Match[str]]] = [[] for _ in starts]
    for word in re.finditer(r"\S+", line):
        under[max(0, sum(start < word.end() for start in starts) - 1)].append(word)
    cells = [line[words[0].start() : words[-1].end()] if words else "" for words in under]
    return [""] * len(starts) if any("  " in cell for cell in cells) else cells
