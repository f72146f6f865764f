"""A party from a file or a folder."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from engine.creatures.combatant import Combatant
from engine.creatures.field_types import Known
from engine.editions import EditionName
from engine.lookup import listed, normalized
from engine.magic.spells import NO_OWN_SPELLS, OwnSpells
from engine.party.written.character import read_character, with_lists_joined
from engine.party.written.finding import NoParty, characters_in, checked, members_among, name_in, passed_over
from engine.party.written.turned import turned_rows
from engine.refusal import MAX_COMBATANTS, Refusal, printable, quoted
from engine.statlines.structured.book_cells import armor_ascends
from engine.statlines.structured.table import RawRow, columns_of, read_rows
from engine.weapons.weapon import Weapon
from saves.importing.sources import WORKBOOKS, files_in
from saves.importing.text_file import read_bytes, read_text_file
from saves.importing.workbook import workbook_grids, workbook_rows
from saves.modules.files.document import as_markdown, is_document, read_document

_OF_OTHERS = ("npc", "npcs", "monsters", "bestiary", "villains", "sessions", "templates")


class PartyRead(NamedTuple):
    """The characters of a file, each with its name for an id and no key yet.

    Attributes:
        remarks: What holds for the whole file.
        doubts: What the DM should check, each said once, after the names that it concerns.
    """

    characters: tuple[Combatant, ...]
    remarks: list[str]
    doubts: list[str]


def read_party(
    path: Path, armory: Iterable[Weapon], edition: EditionName = "adnd", spells: OwnSpells = NO_OWN_SPELLS
) -> PartyRead:
    """Read a file or a folder. A bad row refuses the whole of it, and so does a file that is no party."""
    known = Known(edition, tuple(armory), spells)
    try:
        found, remarks = _folder(path, known) if path.is_dir() else _file(path, known)
        if len(found) > MAX_COMBATANTS:
            raise Refusal(f"A party can have at most {MAX_COMBATANTS:,} members.")
        rows = list(map(with_lists_joined, found))
        ascends = armor_ascends(rows, "party")
        read = read_rows(rows, "party", lambda row: read_character(row, known, ascends))
    except NoParty as refusal:
        raise Refusal(f"Nothing was imported. {path.name} is not a party. {refusal}") from None
    except Refusal as refusal:
        raise Refusal(f"Nothing was imported. {refusal}") from None
    whose: dict[str, list[str]] = {}
    for one, own in read:
        for doubt in own:
            whose.setdefault(doubt, []).append(one.name)
    doubts = [f"{listed(names, 'and')}: {doubt}" for doubt, names in whose.items()]
    return PartyRead(tuple(one for one, _ in read), list(map(printable, remarks)), doubts)


def _file(path: Path, known: Known) -> tuple[list[RawRow], list[str]]:
    suffix = path.suffix.lower()
    if suffix in WORKBOOKS:
        read_bytes(path)
        sheets = workbook_grids(path).items()
        turned = [row for title, grid in sheets for row in turned_rows(grid, f"Sheet {quoted(title)}, column")]
        listed_rows, _ = workbook_rows(path, "party")
        rows = [row for row in listed_rows if not turned or "class" in columns_of(row, "party")]
        names = set(map(name_in, rows))  # A roster may have a sheet for each character behind it.
        rows, remarks = members_among(rows + [row for row in turned if name_in(row) not in names])
        return checked(rows), remarks
    if is_document(path):
        document = read_document(path)
        rows, remarks = characters_in(as_markdown(document), ".md", path.stem, known.weapons, known.spells)
        return rows, [*document.doubts, *remarks]
    return characters_in(read_text_file(path), suffix, path.stem, known.weapons, known.spells)


def _folder(folder: Path, known: Known) -> tuple[list[RawRow], list[str]]:
    """The characters of a folder's notes and actors. Of two notes on one character, the fuller is read."""
    rows: dict[str, RawRow] = {}
    others: list[str] = []
    remarks: list[str] = []
    for path in files_in(folder, (".md", ".txt", ".json")):
        name = path.relative_to(folder)
        try:
            is_of_others = any(part.lower() in _OF_OTHERS for part in name.parts[:-1])
            found, said = ([], []) if is_of_others else _file(path, known)
        except Refusal as refusal:
            if not isinstance(refusal, NoParty) and b"class" in read_bytes(path).lower():
                raise Refusal(f"In {name}: {refusal}") from None
            found, said = [], []
        others += [] if found else [str(name)]
        remarks += (f"In {name}: {remark}" for remark in said)
        for number, row in enumerate(found):
            row = replace(row, place=f"{name}, line")
            who = name_in(row)
            key = normalized(who)
            if not key or (key in rows and rows[key].place == row.place):
                key = f"{name} {number}"  # It is refused by its line.
            if first := rows.get(key):
                row, other = sorted((first, row), key=lambda one: -sum(bool(cell.text) for cell in one.cells))
                notes = (one.place.removesuffix(", line") for one in (row, other))
                remarks.append(f"{who} was read from {next(notes)}, which says no less than {next(notes)}.")
            rows[key] = row
        if len(rows) > MAX_COMBATANTS:
            break
    if not rows:
        raise NoParty("It is a folder, and none of its .md, .txt or .json files has a character.")
    return list(rows.values()), remarks + passed_over("These have no character of the party", others)
