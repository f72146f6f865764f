"""A creature's facts set out as a sheet: the numbers for a fight first, in small tables, and then the rest."""

from collections.abc import Sequence

from textual.content import Content

from tui.sheet_parts import Facts, sheet_parts
from tui.styled_text import labelled, paragraph, side_by_side, widest

_TWO_COLUMNS = 110
ROOMY = 16
"""The least height at which a sheet has blank lines between its parts."""


def sheet_lines(facts: Facts, width: int, health: Content | None = None, height: int | None = None) -> list[Content]:
    """All of a creature's facts. `health` is a bar to stand before its hit points.

    It has blank lines between its parts only if it is given the `height` for them. With little, it leaves out what a
    fight does not need.
    """
    if width >= _TWO_COLUMNS:
        half = min(width // 2, 80)
        top, saves, hits, fighting, rest = _sections(facts, half - 3, health)
        return side_by_side([_spaced(top, hits, saves), _spaced(fighting, rest)], half)
    top, saves, hits, fighting, rest = _sections(facts, width, health)
    if height is None:
        return [*top, *fighting, *saves, *hits, *rest]
    if height >= ROOMY:
        return _spaced(top, fighting, saves, hits, rest)
    lines = [*top, *saves, *fighting]
    for section in (hits, rest):
        lines += section if len(lines) + len(section) <= height else []
    return lines


def _sections(facts: Facts, width: int, health: Content | None) -> tuple[list[Content], ...]:
    sheet = sheet_parts(facts)
    what = Content(sheet.what).highlight_regex(r"\bAC -?[0-9]+", style="strong")
    hurt = Content(sheet.health).highlight_regex("^-?[0-9]+/[0-9]+", style="strong")
    strip = [Content.assemble((f"{label} ", "quiet"), (number, "strong")) for label, number in sheet.strip]
    pieces = [piece for piece in (Content(" ").join(filter(None, (health, hurt))), *strip) if piece]
    top = [*paragraph(what, width), *_packed(pieces, width)]
    column = widest((label for label, _ in (*sheet.fighting, *sheet.rest)), 12) if width >= 50 else 7
    saves, hits = _table(("Save", "needs"), sheet.saves, width), _table(("Hit AC", "needs"), sheet.hits, width, 3)
    return top, saves, hits, _listed(sheet.fighting, column, width), _listed(sheet.rest, column, width)


def _listed(facts: Facts, column: int, width: int) -> list[Content]:
    return labelled([(label.ljust(column), text) for label, text in facts], width)


def _packed(pieces: Sequence[Content], width: int) -> list[Content]:
    lines: list[Content] = []
    for piece in pieces:
        if lines and lines[-1].cell_length + 3 + piece.cell_length <= width:
            lines[-1] += Content("   ") + piece
        else:
            lines += paragraph(piece, width)
    return lines


def _table(labels: tuple[str, str], columns: Facts, width: int, least: int = 0) -> list[Content]:
    """Headings over their numbers. A narrow table of words is split in two, and one of numbers loses columns."""
    if not columns:
        return []
    sizes = [max(least, len(heading) + 1) for heading, _ in columns]
    lead = 8 if least or sum(sizes) + 8 <= width + 1 else 0
    gap = " " * (sum(sizes) + len(sizes) + lead <= width)
    if sum(sizes) > width + 1 and not least and (half := len(columns) // 2):
        return [*_table(labels, columns[:half], width), *_table(labels, columns[half:], width)]
    while sizes and sum(sizes) + lead > width + 1:
        sizes.pop()
    rows = (
        gap.join(column[at].rjust(size - 1) + " " for column, size in zip(columns, sizes, strict=False))
        for at in (0, 1)
    )
    return [
        Content.assemble((label.ljust(lead) if lead else "", "quiet"), (row.rstrip(), tone))
        for label, row, tone in zip(labels, rows, ("quiet", ""), strict=True)
    ]


def _spaced(*sections: list[Content]) -> list[Content]:
    return [line for section in sections if section for line in (Content(), *section)][1:]
