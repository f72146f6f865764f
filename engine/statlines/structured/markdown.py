"""The creatures in a Markdown text: its tables, its `statblock` fences and its front matter."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from engine.refusal import MAX_COMMAND, Refusal
from engine.statlines.structured.columns import Kind, column_for
from engine.statlines.structured.documents import Mapping, Node, json_tree, yaml_tree
from engine.statlines.structured.records import as_row, rows_in
from engine.statlines.structured.table import Cell, RawRow, columns_of, is_header, rows_below

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(?=[\w-]+:)(.*?)\n---[ \t]*(?:\n|$)", re.DOTALL)
_FENCE = re.compile(r"(?i)(?:```|~~~) ?(?:statblock|ya?ml|json)")
_NUMBERS: dict[Kind, set[str]] = {"monsters": {"ac", "ascending", "hd"}, "party": {"class"}}


class _Found(NamedTuple):
    """Rows that take up the lines from `start` to before `end`, counted from 0."""

    start: int
    end: int
    rows: list[RawRow]


def markdown_parts(text: str, kind: Kind, title: str = "") -> list[str | list[RawRow]]:
    """The text in order, as rows where it has them and as it is elsewhere. A note's `title` names its creature."""
    lines = text.split("\n")
    found = []
    if front := _FRONT_MATTER.match(text):
        found.append(_front_matter(front, kind, title))
    body = [""] * found[0].end + lines[found[0].end :] if found else lines
    if _FENCE.search(text) or any("|" in line and _has_columns(line[:1_000].split("|"), kind) for line in body):
        fenced = list(_fences_and_tables(body, kind, _name_in(found) or title)) or list(_bare_tables(body, kind))
        found = [part._replace(rows=[]) for part in found if fenced] + fenced or found
    if not any(part.rows for part in found):
        return [text]
    parts: list[str | list[RawRow]] = []
    done = 0
    for start, end, rows in found:
        parts += ["\n".join(lines[done:start]), rows]
        done = end
    return _with_description([part for part in (*parts, "\n".join(lines[done:])) if part])


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table").disable(["inline", "html_block", "code"])


@cache
def _cell_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


def _front_matter(front: re.Match[str], kind: Kind, title: str) -> _Found:
    """The rows in a note's front matter. Only front matter that has a creature's keys is held to be YAML."""
    keys = re.findall(r"(?m)^[ \t]{0,8}([\w -]{1,40}):", front[1])
    rows = []
    if {column_for(key, kind) for key in keys} & _NUMBERS[kind]:
        first_line = front.string.count("\n", 0, front.start(1)) + 1
        rows = [as_row(record, kind, title) for record in _mappings(yaml_tree(front[1], first_line))]
    return _Found(0, front[0].rstrip().count("\n") + 1, rows)


def _fences_and_tables(lines: list[str], kind: Kind, title: str) -> Iterator[_Found]:
    tokens = _parser().parse("\n".join(lines))
    heading = ""
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = _plain(tokens[at + 1].content)
        elif token.type == "inline" and token.map and _is_broken_table(token.content, kind):
            fault = "The table's header and the row of dashes below it have different numbers of cells."
            yield _Found(token.map[0], token.map[1], [RawRow(token.map[0] + 1, fault=fault)])
        elif token.type == "fence" and token.map:
            if rows := _fence(token, token.map[0] + 2, kind, title or heading):
                yield _Found(token.map[0], token.map[1], rows)
        elif token.type == "table_open" and token.map:
            grid = _grid(tokens, at, lines)
            if rows := _table(grid, kind, heading or title):
                yield _Found(token.map[0], token.map[1], rows)


def _bare_tables(lines: list[str], kind: Kind) -> Iterator[_Found]:
    """The tables with no dashes under their headers, as a module's text has them. Blank lines may part the rows."""
    filled = [(at, line) for at, line in enumerate(lines, 1) if line.strip()]
    for is_table, rows in groupby(filled, lambda row: row[1].startswith("| ") and row[1].endswith(" |")):
        grid = [(at, [cell.strip() for cell in line[1:-1].split("|")]) for at, line in rows if is_table]
        if grid and (read := _table(grid, kind, "")):
            yield _Found(grid[0][0] - 1, grid[-1][0], read)


def _fence(token: "Token", first_line: int, kind: Kind, name: str) -> list[RawRow]:
    language = token.info.strip().lower()
    if language not in ("statblock", "yaml", "yml", "json"):
        return []
    try:
        tree = (json_tree if language == "json" else yaml_tree)(token.content, first_line)
    except Refusal as refusal:
        if language != "statblock" and not re.search(r"(?i)\b(?:ac|hd|armou?r.?class|hit.?dice)\b", token.content):
            return []
        line, _, cause = str(refusal).removeprefix("Line ").partition(": ")
        return [RawRow(int(line), fault=cause) if line.isdigit() else RawRow(first_line, fault=str(refusal))]
    if language == "statblock":
        return [as_row(record, kind, name) for record in _mappings(tree)]
    return rows_in(tree, kind)


def _grid(tokens: list["Token"], start: int, lines: list[str]) -> list[tuple[int, list[str]]]:
    """A table's rows with their lines. The parser drops cells beyond the header's, so one is put back to show them."""
    grid: list[tuple[int, list[str]]] = []
    for at in range(start, len(tokens)):
        token = tokens[at]
        if token.type == "table_close":
            break
        if token.type == "tr_open" and token.map:
            grid.append((token.map[0] + 1, []))
        elif token.type == "inline":
            grid[-1][1].append(token.content)
    for line, cells in grid[1:]:
        written = re.split(r"(?<!\\)\|", lines[line - 1].lstrip("> \t").removeprefix("|"))
        cells += [extra.strip() for extra in written[len(cells) :]]
    return grid


def _table(grid: list[tuple[int, list[str]]], kind: Kind, name: str) -> list[RawRow]:
    """The rows of a Markdown table; none if its columns are not a creature's.

    A table of one row may have its name in the heading above it.
    """
    (line, headings), *records = grid
    headings = list(map(_plain, headings))
    if not _has_columns(headings, kind) or not records:
        return []
    records = [(at, list(map(_plain, cells))) for at, cells in records]
    if not any(column_for(heading, kind) == "name" for heading in headings):
        if not headings[0]:
            headings[0] = "name"
        elif len(records) == 1 and name:
            headings, records = ["name", *headings], [(records[0][0], [name, *records[0][1]])]
    try:
        return rows_below((line, headings), records, kind)
    except Refusal as refusal:
        return [RawRow(line, fault=str(refusal))]


def _is_broken_table(paragraph: str, kind: Kind) -> bool:
    header, dashes, *_ = f"{paragraph}\n".split("\n", 2)
    return "-" in dashes and not dashes.strip("|:- ") and _has_columns(header[:1_000].split("|"), kind)


def _has_columns(headings: list[str], kind: Kind) -> bool:
    headings = [heading.strip() for heading in headings]
    return is_header(headings, kind) and any(column_for(heading, kind) in _NUMBERS[kind] for heading in headings)


def _plain(cell: str) -> str:
    """A cell without its emphasis and links. The stars of "3**" follow a number, and stay."""
    if len(cell) > MAX_COMMAND or not re.search(r"[*_`\[<&\\]", cell):
        return cell
    cell = re.sub(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]", r"\1", cell)
    cell = re.sub(r"(?<=[0-9])\*(?=[0-9a-z])", r"\\*", cell)  # In "2*1d4, 1*1d8" the stars multiply.
    cell = re.sub(r"(?<=[0-9])<su[pb]>(?=[0-9])", "^", cell)  # A footnote's number is no further digit.
    words = []
    for piece in _cell_parser().parseInline(cell)[0].children or ():
        if piece.type != "html_inline":
            words.append(piece.content)
        elif piece.content.startswith("<br"):
            words.append(" " if "".join(words).rstrip().endswith((",", " or")) else ", ")
    return "".join(words).strip()


def _mappings(tree: Node) -> list[Mapping]:
    if isinstance(tree, list):
        return [mapping for item in tree for mapping in _mappings(item)]
    return [tree] if isinstance(tree, Mapping) else []


def _name_in(found: list[_Found]) -> str:
    return next((cell.text for part in found for row in part.rows for cell in row.cells if cell.heading == "name"), "")


def _with_description(parts: list[str | list[RawRow]]) -> list[str | list[RawRow]]:
    """The parts, with the prose below a note's only creature as its description."""
    rows = [row for part in parts if isinstance(part, list) for row in part]
    if len(rows) != 1 or rows[0].is_typed or not isinstance(parts[-1], str) or "class" in columns_of(rows[0], "party"):
        return parts
    described = replace(rows[0], cells=[*rows[0].cells, Cell("description", parts[-1].strip(), rows[0].line)])
    return [[described] if isinstance(part, list) else part for part in parts]
