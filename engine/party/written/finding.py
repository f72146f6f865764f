"""Finding the characters in a text, and refusing a text that is something else."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.lookup import listed, normalized
from engine.magic.spells import OwnSpells, spells_meant
from engine.party.typed_line import SCORES
from engine.party.written import foundry
from engine.party.written.class_words import class_in
from engine.party.written.labels import LISTS, label_for, plain, value_for
from engine.party.written.layout import without_layout
from engine.party.written.notes import Note, read_note
from engine.party.written.turned import turned_text
from engine.refusal import Refusal, quoted
from engine.statlines.structured.documents import Mapping, json_tree, yaml_tree
from engine.statlines.structured.parts import parts_of
from engine.statlines.structured.records import as_row, rows_in
from engine.statlines.structured.table import Cell, RawRow
from engine.weapons.weapon import Weapon

MOST_NOTE = 200_000
_SESSION = re.compile(r"(?i)\bsessions?[ _#-]*(?:[0-9]|notes?|log|report|recap)|\b(?:recap|play report)\b")
_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(.*?)\n---[ \t]*(?:\n|$)", re.DOTALL)
_NOT_A_PC = re.compile(r"(?im)^(?:type|tags?|category|role|kind):[\s\[\"'#-]{0,12}(?:npc|monster|villain|spell)s?\b")
_OF_A_SPELL = re.compile(r"(?i)range|duration|school|components|casting.time|area.of.effect")
_FOR_ALL = re.compile(r"(?i)(?:totals?|averages?|party|group|shared|treasury)\b")
_GONE = re.compile(r"(?i)(?:dead|deceased|killed|rip|retired)\b")
_COPY_THEM = "To import characters from it, copy them to a file of their own."
_NONE = "It has no header row with columns such as name, class and level, and no character's sheet or line."


class NoParty(Refusal):
    """A file is not a party. The message says why."""


def characters_in(
    text: str, suffix: str, title: str, armory: Sequence[Weapon], own: OwnSpells
) -> tuple[list[RawRow], list[str]]:
    """A row for each character in a file's text, and a sentence on anything that was passed over."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if (suffix == ".json" or re.match(r'[\s\[]*+\{\s*+"', text)) and (
        actors := list(foundry.actors_in(json_tree(text)))
    ):
        others = [foundry.actor_name(actor) for actor in actors if not foundry.is_character(actor)]
        if len(others) == len(actors):
            raise NoParty(f"Foundry does not have {listed(others, 'or', 3)} as a character.")
        remarks = passed_over("These are not characters", others)
        return [foundry.actor_row(actor) for actor in actors if foundry.is_character(actor)], remarks
    if suffix in (".json", ".yaml", ".yml"):
        return checked(rows_in((json_tree if suffix == ".json" else yaml_tree)(text), "party")), []
    if suffix not in (".csv", ".tsv") and len(text) <= MOST_NOTE:
        text = without_layout(text)
    if suffix != ".md" and (rows := turned_text(text)):
        return checked(rows), []
    rows, missed = _in_note(text, suffix, title, armory, own)
    rows, remarks = members_among(rows)
    return checked(rows), remarks + passed_over("These lines are not whole characters", map(str, sorted(missed)))


def members_among(rows: list[RawRow]) -> tuple[list[RawRow], list[str]]:
    """The rows that are of members, and a sentence on any others."""
    others = passed_over("These are not members", map(name_in, filter(_is_no_member, rows)))
    return [row for row in rows if not _is_no_member(row)], others


def _is_no_member(row: RawRow) -> bool:
    """Whether a table's row is for the whole party, as its totals are, or for someone who is dead or has left it."""
    is_gone = any(normalized(cell.heading) == "status" and _GONE.match(cell.text) for cell in row.cells)
    return is_gone or ("class" not in _columns(row) and bool(_FOR_ALL.match(name_in(row))))


def passed_over(why: str, names: Iterable[str]) -> list[str]:
    return [f"{why}, and were passed over: {words}."] if (words := listed(names, "and")) else []


def checked(rows: list[RawRow]) -> list[RawRow]:
    """The rows, unless they are plainly not of characters."""
    if not any("class" in _columns(row) for row in rows):
        raise _fault(rows) if _has_fault(rows) else NoParty("Nothing in it has a name with a class." if rows else _NONE)
    if not any(_columns(row) & {"hp", "max_hp", "ac", "ascending", *SCORES} for row in rows):
        names = [cell.text for row in rows[:50] for cell in row.cells if label_for(cell.heading) == "name"]
        spells = sum(normalized(name) in map(normalized, spells_meant(name[:60])) for name in names)
        if 2 * spells > len(names) or any(_OF_A_SPELL.fullmatch(cell.heading) for cell in rows[0].cells):
            raise NoParty("It is a list of spells.")
    return rows


def _has_fault(rows: list[RawRow]) -> bool:
    return any(row.fault for row in rows)


def _fault(rows: list[RawRow]) -> Refusal:
    row = next(row for row in rows if row.fault)
    return Refusal(f"{row.place} {row.line}: {row.fault}")


def _columns(row: RawRow) -> set[str]:
    return {label_for(cell.heading) for cell in row.cells if cell.text}


def _in_note(
    text: str, suffix: str, title: str, armory: Sequence[Weapon], own: OwnSpells
) -> tuple[list[RawRow], list[int]]:
    """The characters in front matter, a table, sheets or a list, and the lines that may be more of them."""
    roster, front, body = _front_matter(text)
    if roster:
        return roster, []
    table, fault = _table_rows(body, suffix, title)
    is_sheet = suffix in (".csv", ".tsv")
    if fault and is_sheet:
        raise fault
    is_a_note = suffix == ".md" or (not is_sheet and text.lstrip().startswith(("---", "#", "|")))
    # With no header and no labels, nothing says which of a row's numbers is which.
    if (table and not is_a_note) or (is_sheet and not re.search(r"(?i)\b(?:ac|hp)[ :]*[0-9]", text)):
        return table, []
    if len(body) > MOST_NOTE:
        if table:
            return table, []
        raise NoParty(f"It has no table of characters, and sheets and lists are read up to {MOST_NOTE:,} letters.")
    note = read_note(body.split("\n"), front, title, armory, own)
    if (note.rooms and note.monsters) or (note.rooms > 1 and not table and not front):
        raise NoParty("It has numbered rooms, as an adventure does.")
    # A table of one row may be a part of a sheet.
    is_part = len(table) == 1 and (len(note.rows) > 1 or any(_columns(row) > _columns(table[0]) for row in note.rows))
    if table and not is_part:
        return [_with_more(row, note) for row in table], []
    is_listed = note.listed > 2 * note.prose or not note.prose
    rows = [row for row in note.rows if _is_a_character(row, is_listed=is_listed)]
    if note.monsters > len(rows):
        raise NoParty("It has the stat lines of monsters.")
    heading = re.search(r"\w.*", body)
    if not front and (_SESSION.search(title) or (heading and _SESSION.search(heading[0]))):
        raise NoParty(f"It is the notes of a session. {_COPY_THEM if rows else ''}".strip())
    if not rows:
        if fault:
            raise NoParty(str(fault)) if "no name column" in str(fault) else fault
        return table, []
    if note.listed and not front and note.prose > 4 * note.listed + 2 and all(len(row.cells) < 8 for row in rows):
        raise NoParty(f"It is mostly prose. {_COPY_THEM}")
    # One that lacks its numbers among those that have them is a character too.
    rows = [_with_more(row, note) for row in note.rows if _is_a_character(row, is_listed=True)]
    missed = [row.line for row in note.rows if not _is_a_character(row, is_listed=True)]
    return rows, missed + (note.missed if note.listed else [])


def _with_more(row: RawRow, note: Note) -> RawRow:
    """The row with what it lacks and another table has under its name, as a table of abilities does."""
    has = {label_for(cell.heading) for cell in row.cells}
    more = [cell for cell in note.by_name.get(name_in(row).lower(), ()) if cell.heading not in has]
    return replace(row, cells=[*row.cells, *more])


def name_in(row: RawRow) -> str:
    return next((cell.text for cell in row.cells if label_for(cell.heading) == "name"), "")


def _front_matter(text: str) -> tuple[list[RawRow], list[Cell], str]:
    """The characters that a note's front matter lists, or else its cells for one, and the text without it."""
    if not (matter := _FRONT_MATTER.match(text)):
        return [], [], text
    if kind := _NOT_A_PC.search(matter[1]):
        raise NoParty(f"Its front matter has {quoted(' '.join(kind[0].split()))}.")
    body = "\n" * matter[0].count("\n") + text[matter.end() :]
    if not re.search(r"(?i)\b(?:class|level|hp|ac)\b\"?:", matter[1]):
        return [], [], body
    tree = yaml_tree(matter[1], text.count("\n", 0, matter.start(1)) + 1)
    if not (isinstance(tree, list) and tree and isinstance(record := tree[0], Mapping)):
        return [], [], text
    rows = [_without_links(row) for row in rows_in(tree, "party")]
    if len(rows) > 1 or (rows and rows[0].line != record.line):
        return rows, [], body
    return [], _front_cells(record), body


def _table_rows(text: str, suffix: str, title: str) -> tuple[list[RawRow], Refusal | None]:
    """The rows under a header with a name and a class, or what is wrong with that header."""
    try:
        rows = [row for part in parts_of(text, "party", suffix, title) if isinstance(part, list) for row in part]
    except Refusal as refusal:
        return [], refusal if re.search(r"(?i)(?<!armor )(?<!armour )class", text) else None
    is_sheet = suffix in (".csv", ".tsv")
    if _has_fault(rows) and not any(row.cells for row in rows):
        return [], _fault(rows)
    return (rows if is_sheet or any("class" in _columns(row) for row in rows) else []), None


def _front_cells(record: Mapping) -> list[Cell]:
    cells = _without_links(as_row(record, "party")).cells
    kept = [cell for cell in cells if _OF_A_SPELL.fullmatch(cell.heading)]
    return kept + [Cell(*fact, cell.line) for cell in cells for fact in value_for(cell.heading, cell.text)]


def _without_links(row: RawRow) -> RawRow:
    return replace(row, cells=[cell._replace(text=plain(cell.text)) for cell in row.cells])


def _is_a_character(row: RawRow, *, is_listed: bool) -> bool:
    """Whether a row has enough of a character. In a file with little prose, a class and level are enough."""
    columns = _columns(row)
    words = next((cell.text for cell in row.cells if label_for(cell.heading) == "class"), "")
    numbers = len(columns & {"hp", "max_hp", "ac", "ascending", "xp", *SCORES})
    has_level = "level" in columns or bool(re.search("[0-9]|^normal", words))
    if not words or not name_in(row):
        return False
    is_known = bool(class_in(words))
    if is_listed and ((is_known and (has_level or columns & set(LISTS))) or (has_level and numbers)):
        return True
    return numbers + (has_level and is_known) >= 2
