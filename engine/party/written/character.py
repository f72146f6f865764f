"""A character from a row of cells."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from msgspec.structs import replace as with_changes

from engine.creatures.abilities import average_hit_points
from engine.creatures.ascending import ArmorClassRead, armor_class_words, read_armor_class
from engine.creatures.classes import split_like
from engine.creatures.combatant import Combatant
from engine.creatures.field_types import NOTHING, Known
from engine.creatures.fields import new_character
from engine.creatures.levels import least_xp
from engine.creatures.purse import THOUSANDS_POINT, money_in, with_money
from engine.creatures.races import known_race
from engine.creatures.sheet import Sheet
from engine.editions import EditionName
from engine.lookup import listed, normalized
from engine.party.written.belongings import Belongings
from engine.party.written.class_words import class_in, model_for
from engine.party.written.labels import LISTS, label_for, value_for
from engine.party.written.listed_line import OTHER_NAME
from engine.refusal import MAX_COMMAND, Refusal, checked_text, quoted, whole_number
from engine.statlines.blocks import Block
from engine.statlines.spell_list import spells_named
from engine.statlines.structured.book_cells import with_armor_cell
from engine.statlines.structured.cells import checked_cell
from engine.statlines.structured.columns import column_for, is_of_no_use
from engine.statlines.structured.table import Cell, RawRow, Row
from engine.statlines.tidy import tidy_cell

_MOST_XP = 99_999_999
_LEVEL_WORDS = re.compile(r"(?i)(?<=[0-9])(?:st|nd|rd|th)\b-?|\b(?:level|lvl|lv)(?![a-z])\.?|[:()]")
_BESIDE_A_NUMBER = re.compile(r"(?i)(?<=[0-9]) ?(?:\((?:[-+][0-9]|0)\)|hp|xp)$")
_THOUSANDS = re.compile(rf"(?:{THOUSANDS_POINT}|(?<=[0-9])\s)(?=[0-9]{{3}}\b)")
_BOTH_WAYS = re.compile(r"-?[0-9] ?[\[(] ?[12][0-9] ?[\])]")
_GEAR = ("weapons", "wears", "ammo", "items")
# A file that was not typed for Barrow may have anything under these.
_MINOR = ("alignment", "shield", "role", "proficient", "specialized", "size", "morale", "traits", "immunities")


class CharacterRead(NamedTuple):
    """A character, with its name for an id and no key yet, and what the DM should check."""

    one: Combatant
    doubts: list[str]


def with_lists_joined(raw: RawRow) -> RawRow:
    """The row with one cell for each list, such as its weapons, and a sheet's labels as a table's headings."""
    cells: list[Cell] = []
    places: dict[str, int] = {}
    taken = {column_for(cell.heading, "party") for cell in raw.cells}
    for cell in raw.cells:
        column = label_for(cell.heading)
        if column in LISTS:
            is_own = column_for(cell.heading, "party")
            if not (text := cell.text if is_own else dict(value_for(cell.heading, cell.text)).get(column, "")):
                cells.append(cell)
            elif column in places:
                before = cells[places[column]]
                cells[places[column]] = before._replace(text=f"{before.text}; {text}"[:MAX_COMMAND])
            else:
                places[column] = len(cells)
                cells.append(Cell(column, text, cell.line))
        else:
            cells.append(cell._replace(heading=column) if column not in (*taken, "", "player") else cell)
    return replace(raw, cells=cells)


def read_character(row: Row, known: Known, ascends: bool) -> CharacterRead:
    """Read a row. What Barrow has no field for is kept in the character's notes, as "Player: Sam"."""
    row = _plainly(row, known.edition, ascends)
    fields = dict(row.cells)
    hp, _, most = fields.pop("hp", "").partition("/")
    most = fields.pop("max_hp", most) or hp
    rank, xp = fields.pop("rank", "0"), fields.pop("xp", "")
    notes = [fields.pop("notes", "")]
    _settle_class(fields, row)
    things = _sort_gear(fields, row, known)
    if other := row.unknown.get(OTHER_NAME):
        row.doubts.append(f"{quoted(other)} may be the character's name. Put a player's name in brackets after it.")
    notes += (f"{heading}: {cell}" for heading, cell in row.unknown.items())
    notes += [] if rank.isdigit() else [f"Rank: {rank}"]  # A title, such as Sergeant.
    notes += [f"Equipment: {', '.join(things.equipment)}"[:MAX_COMMAND]] if things.equipment else []
    gold = _THOUSANDS.sub("", fields.pop("gold", "").strip("- "))
    notes += [f"Gold: {gold}"] if gold and money_in(gold, known.edition) is None else []
    sheet = _sheet(fields, row, known, notes)
    max_hp = whole_number(most, "Hit points", 1) if most else average_hit_points(sheet, known.edition)
    if not most:
        row.doubts.append("The sheet gave no hit points, so these are the average.")
    if not row.is_typed and re.fullmatch("-?[0-9]{1,4}", hp) and not 1 <= int(hp) <= max_hp:
        was, hp = hp, str(max(1, min(int(hp), max_hp)))
        row.doubts.append(f"The sheet has {was} of {max_hp} hit points, which came in as {hp}.")
    one = Combatant(
        sheet.name,
        sheet,
        side="party",
        hp=whole_number(hp, "Current hit points", 1, max_hp) if hp else max_hp,
        max_hp=max_hp,
        xp=_experience(xp, len(sheet.classes)) if xp else least_xp(sheet.classes, known.edition),
        rank=whole_number(rank, "The rank", 0, 99) if rank.isdigit() else 0,
        notes=tuple(checked_text(note, "A note", MAX_COMMAND) for note in (*notes, *row.doubts) if note),
    )
    money = (money_in(gold, known.edition) or 0) + things.copper
    return CharacterRead(with_money(one, money, known.edition), row.doubts)


def _experience(cell: str, classes: int) -> int:
    """A character's XP. Between slashes may be each class's share, which are much alike, or the next level's."""
    parts = [whole_number(checked_cell(part.strip(), "xp"), "XP", 0, _MOST_XP) for part in cell.split("/")]
    are_shares = len(parts) == classes and max(parts) <= min(parts) * 1.2
    return min(sum(parts), _MOST_XP) if are_shares else parts[0]


def _settle_class(fields: dict[str, str], row: Row) -> None:
    """Make one field of the class and the level, with the class that it is like. Only a table has to say which."""
    if not fields.get("class"):
        raise Refusal(f"{quoted(fields['name'])} has no class.")
    own, like = split_like(fields["class"])
    level = fields.pop("level", "")
    if not (row.is_typed or level or re.search("(?i)[0-9]|^normal|^man-at-arms", own)):
        level = "1"
        row.doubts.append("The sheet gave no level, so it is 1.")
    fields["class"] = _class_and_level(own, level)
    fields["like"] = like or fields.get("like") or ("" if row.is_typed else model_for(own))


def _sort_gear(fields: dict[str, str], row: Row, known: Known) -> Belongings:
    """Put each thing that the character has in its field. A table's cell that is right as it stands is left alone."""
    things = Belongings()
    for column in (*_GEAR[:-1], "gold") if not row.is_typed else _GEAR[:-1]:
        if column in fields and not (row.is_typed and _reads(fields, column, known)):
            things.add(column, fields.pop(column), known)
    if not row.is_typed and "items" in fields:
        things.add("items", fields.pop("items"), known)
    things.add("equipment", row.unknown.pop("equipment", ""), known)
    for column, found in (("weapons", things.weapons), ("wears", things.wears), ("items", things.items)):
        had = fields.get(column, "")
        found = [name for name in found if normalized(name) not in normalized(had)]
        if column == "wears" and had:
            found = [name for name in found if "shield" in name.lower()]
        if found:
            fields[column] = ("; " if column == "weapons" else ", ").join(filter(None, (had, *found)))
    if things.equipment and not (row.is_typed or things.unknown or fields.get("weapons")):
        row.doubts.append("No weapon was found among the equipment, which is in the notes.")
    if things.unknown:
        names = listed(map(quoted, things.unknown), "and")
        row.doubts.append(f"Barrow knows no weapon or armor called {names}, so that is only a note.")
    return things


def _reads(fields: dict[str, str], column: str, known: Known) -> bool:
    tried = {key: fields[key] for key in ("weapons", column) if key in fields and (key == column or column == "ammo")}
    with suppress(Refusal):
        return bool(new_character("A", {"class": "fighter 1", **tried}, known.weapons, known.edition, known.spells))
    return False


def _sheet(fields: dict[str, str], row: Row, known: Known, notes: list[str]) -> Sheet:
    """The sheet, without any spell that Barrow does not know. Any other field that is left out joins the `notes`."""
    while True:
        try:
            return new_character(fields["name"], fields, known.weapons, known.edition, known.spells)
        except Refusal as refusal:
            if refusal.field not in fields:
                raise
            if refusal.field == "spells":
                return _with_known_spells(fields.pop("spells"), _sheet(fields, row, known, notes), row, known)
            if refusal.field in _GEAR:
                row.doubts.append(f"{quoted(fields[refusal.field])} is only a note. {refusal}")
            elif row.is_typed or refusal.field not in _MINOR:
                raise
            notes.append(f"{refusal.field.capitalize()}: {fields.pop(refusal.field)}"[:MAX_COMMAND])


def _with_known_spells(text: str, sheet: Sheet, row: Row, known: Known) -> Sheet:
    text = re.sub(r"(?i)\((?:l|lvl|level|[1-9](?:st|nd|rd|th))[ 1-9a-z]{0,6}\)", "", text)  # A spell's level.
    names, unknown = spells_named(text, sheet, known.edition, known.spells)
    if unknown := [name for name in unknown if name.strip("'") not in NOTHING]:
        row.doubts.append(f"These spells are not known, and were left out: {listed(unknown, 'and')}.")
    return with_changes(sheet, spells=tuple(names))


def _plainly(row: Row, edition: EditionName, ascends: bool) -> Row:
    """The row in Barrow's own words, where it is in a book's. What that leaves out joins its doubts."""
    cells, doubts = dict(row.cells), list(row.doubts)
    if (ascending := cells.pop("ascending", "")) and not cells.get("ac"):
        cells["ac"] = f"[{ascending.strip('[]')}]"
    is_number = re.fullmatch(r"-?[0-9]+(?: ?\[[0-9]+\])?", cells.get("wears", ""))  # Under a heading of Armor.
    if is_number and cells.setdefault("ac", cells["wears"]) != cells.pop("wears"):
        raise Refusal("Its armor and its armor class are different numbers. Name the armor, as in chain mail.")
    if "ac" in cells:
        cells["ac"] = _armor_class(tidy_cell(cells["ac"]), edition, ascends, doubts)
    for column in cells.keys() & {"str", "int", "wis", "dex", "con", "cha", "hp", "max_hp", "xp", "morale"}:
        cells[column] = _BESIDE_A_NUMBER.sub("", cells[column])
        if column == "morale" and (first := re.fullmatch(r"([0-9]{1,2}) ?\([0-9]{1,2}\)", cells[column])):
            doubts.append(f"Morale {cells[column]}")
            cells[column] = first[1]
    for column in cells.keys() & {"class", "level"}:
        cells[column] = " ".join(_LEVEL_WORDS.sub(" ", cells[column]).split())
    if not row.is_typed and "class" in cells and " like " not in cells["class"]:
        # "Fighter (Veteran)" and "Thief, Neutral" have more than a class.
        said = row.cells["class"]
        cells["class"] = class_in(cells["class"]) or class_in(re.split("[(,;]| - ", said)[0]) or cells["class"]
    first_word, _, rest = cells.get("class", "").lstrip("0123456789/ ").partition(" ")
    if split_like(rest)[0][:1].isalpha() and (known_race(first_word) or first_word.lower() == "human"):
        cells.setdefault("race", first_word)
        cells["class"] = cells["class"].replace(f"{first_word} ", "", 1)
    unknown = {heading: text for heading, text in row.unknown.items() if row.is_typed or not is_of_no_use(heading)}
    return Row(cells, unknown, row.is_typed, doubts)


def _armor_class(cell: str, edition: EditionName, ascends: bool, doubts: list[str]) -> str:
    """A cell's armor class in Barrow's own words. How it was read joins the doubts."""
    if not re.search("[0-9]", cell):
        return cell.strip("-")  # Words are left for the field to refuse, and a dash for it to work out.
    try:
        read = read_armor_class(cell, edition, ascends)
    except Refusal:
        if cell.lstrip("-").isdigit():
            raise
        # It has more in it, as "4 (5 without shield)" has.
        block = Block("", {"ac": cell}, "", doubts)
        ac = with_armor_cell(Sheet(""), block, edition, ascends=False).ac
        read = ArmorClassRead(ac) if block.ascending_ac is None else read_armor_class(str(block.ascending_ac), edition)
    doubts += [read.how] if read.how and not _BOTH_WAYS.fullmatch(cell) else []
    return armor_class_words(read.ac)


def _class_and_level(name: str, level: str) -> str:
    """One field from the two columns. The level may stand in either, or in both if they agree."""
    levels = re.findall("[0-9]+", name)
    if level and not re.fullmatch(r"[0-9]+(?: ?/ ?[0-9]+)*", level):
        raise Refusal(f"{quoted(level)} is not a level. Write 5, or 2/3 for two classes.")
    if levels and level and levels != re.findall("[0-9]+", level):
        raise Refusal(f"The class {quoted(name)} and the level {quoted(level)} disagree.")
    if not levels and not level and not re.match("(?i)normal|man-at-arms", name):
        raise Refusal(f"The class {quoted(name)} has no level. Write {name[:40]} 1, or fill a level column.")
    return name if levels else f"{name} {level}".strip()
