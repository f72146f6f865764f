"""A row's monster. Its cells may be in Barrow's own words, or as the books write them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from engine.creatures.fields import parse_attacks, with_fields
from engine.creatures.hit_dice import HitDice
from engine.creatures.sheet import Attack, Sheet
from engine.dice import Dice
from engine.editions import EditionName
from engine.magic.spells import OwnSpells
from engine.refusal import MAX_COMMAND, Refusal, quoted
from engine.statlines.ac_and_hp import read_hit_points, with_hit_dice
from engine.statlines.bestiary_defaults import KnownCreatures, with_routine, with_stand_in
from engine.statlines.blocks import Block
from engine.statlines.doubts import distinct
from engine.statlines.other_fields import with_other_fields
from engine.statlines.reading import Reading
from engine.statlines.routine import read_routine
from engine.statlines.specials.reader import with_specials
from engine.statlines.spell_list import with_listed_spells
from engine.statlines.structured.book_cells import is_blank, is_remark, with_armor_cell
from engine.statlines.structured.table import Row
from engine.statlines.tidy import tidy_cell
from engine.weapons.weapon import Weapon

# A routine as Barrow itself writes it. Any other is read as a stat line's would be.
_OWN_WORDS = re.compile(r"(?:(?!.*\bor\b)[A-Za-z][A-Za-z' -]*+[0-9][-+0-9dx]*+(?:, ?|$))+")
# The columns that books write in their own way, and the stat line's label for each.
_LABELS = {
    "morale": "morale",
    "save_as": "save",
    "xp": "xp",
    "size": "size",
    "alignment": "alignment",
    "move": "move",
    "magic_resistance": "resistance",
}
# Morale in percent or out of 20, and saving throws as numbers.
_FOR_OTHER_RULES = {"morale": r"[0-9]+ ?%|[a-z ]+\([0-9]", "save": "[a-z]? ?[0-9]"}
_HEADING = re.compile(r"(?:^|(?<=[.;,]) )([A-Z][a-z]+(?: [A-Za-z]+){0,2}: )")
_NUMBERS = ("ac", "ascending", "hd", "hp", "attacks", "damage")


@dataclass(frozen=True)
class RowReader:
    """Reads the rows of one file as monsters. `ascends` is whether the file's lone armor classes are ascending."""

    bestiary: KnownCreatures
    edition: EditionName
    armory: Sequence[Weapon]
    spells: OwnSpells
    ascends: bool

    def read(self, row: Row) -> tuple[Reading, Block]:
        """Read one row as a monster.

        One that the bestiary has starts from that entry. Refuses a cell that is neither a value nor a remark.
        """
        fields = dict(row.cells)
        written = fields.pop("name")
        name = re.sub(r"[*\u2020\u2021]", "", written).strip()
        values = {column: tidy_cell(fields.pop(column, "")) for column in _NUMBERS}
        block = Block(written if written[0] != "*" else name, values, fields.pop("description", ""), list(row.doubts))
        texts = {column: fields.pop(column) for column in row.cells if column in ("reminder", "special", "defenses")}
        reminder = "; ".join(texts.values())
        kin = self.bestiary.named(name)
        sheet = replace(kin, name=name, source="") if kin else Sheet(name)

        _check_blanks(name, kin, block, has_weapons="weapons" in fields)
        sheet = _with_hit_dice(with_armor_cell(sheet, block, self.edition, ascends=self.ascends), block)
        sheet, count, hp = _with_hit_points(sheet, block, _count(fields.pop("count", ""), row, block))
        sheet = _with_attacks(sheet, block, row, is_armed=bool(kin) or "weapons" in fields)
        sheet = self._with_the_rest(sheet, fields, block, row, reminder)
        if "powers" not in row.cells:
            special, defenses, notes = (tidy_cell(texts.get(key, "")) for key in ("special", "defenses", "reminder"))
            if _HEADING.match(notes):  # A statblock's traits, which are a description.
                notes, block.after = "", _HEADING.sub(r"\n\1", notes) + f"\n\n{block.after}"
            block.values |= {"special": f"{special}; {notes}", "defenses": defenses, "notes": notes}
            sheet = with_specials(sheet, block)
        if not kin and "undead" not in row.cells:
            self.bestiary.doubt_if_undead(name, block)
        doubts = distinct(block.doubts)
        gives_damage = bool(re.search("[0-9][-d(]|[(d][0-9]", block["attacks"]) or re.search("[0-9]", block["damage"]))
        return Reading(sheet, count, hp, doubts, kin.name if kin else "", not gives_damage), block

    def _with_the_rest(self, sheet: Sheet, fields: dict[str, str], block: Block, row: Row, reminder: str) -> Sheet:
        """The sheet with a row's other cells.

        What Barrow's own words cannot read is left to the readers of a stat line. Its own words go last, and win.
        """
        for column, label in _LABELS.items():
            if column in fields and not self._accepts(column, fields[column]):
                block.values[label] = self._book_words(column, fields, block, row)
        if "spells" in fields and not self._accepts("spells", fields["spells"]):
            block.text = f"spells: {tidy_cell(fields.pop('spells'))}"
            reminder = f"{reminder} {block.text.capitalize()}".strip()
        block.values["special"] = reminder
        told = with_other_fields(replace(sheet, reminder=""), block)
        # The DM's own note is kept as it was typed.
        added = told.reminder.removeprefix(f"{reminder[:1].upper()}{reminder[1:]}.")
        told = replace(told, reminder=" ".join(f"{reminder} {added} {sheet.reminder}".split())[:MAX_COMMAND])
        told = with_listed_spells(told, block, self.edition, self.spells)
        return with_fields(told, {"name": sheet.name, **fields}, self.armory, self.edition, self.spells)

    def _accepts(self, column: str, text: str) -> bool:
        try:
            with_fields(Sheet(""), {column: text}, self.armory, self.edition, self.spells)
        except Refusal:
            return False
        return True

    def _book_words(self, column: str, fields: dict[str, str], block: Block, row: Row) -> str:
        """The cell, which is taken out of `fields` unless it is a slip in a sheet, for which they will refuse it."""
        words = tidy_cell(fields[column])
        is_read = _is_understood(_LABELS[column], words)
        if is_read or is_blank(words) or is_remark(words) or not row.is_typed:
            del fields[column]
        if not (is_read or is_blank(words)):
            block.doubt("other", f"Its {column.replace('_', ' ')} of {quoted(words)} was not read.")
        return "" if is_blank(words) else words


def _is_understood(label: str, words: str) -> bool:
    """Whether a stat line's reader makes something of the words, or they are a form that Barrow has no need of."""
    if re.match(_FOR_OTHER_RULES.get(label, "$"), words.lower()):
        return True
    block = Block("", {label: words}, "")
    blanks = (Sheet(""), Sheet("", size="L", alignment="CE"))
    return any(replace(with_other_fields(blank, block), reminder="") != blank for blank in blanks)


def _check_blanks(name: str, kin: Sheet | None, block: Block, *, has_weapons: bool) -> None:
    given = {"ac": block["ac"] or block["ascending"], "hd": block["hd"]}
    missing = [column for column, text in given.items() if not text]
    if missing and not kin:
        raise Refusal(f"{quoted(name)} has no {' and '.join(missing)}.")
    if kin and (missing or not (block["attacks"] or block["damage"] or has_weapons)):
        block.doubt("kin", f"What its row leaves blank comes from the bestiary's {kin.name.lower()}.")


def _with_hit_dice(sheet: Sheet, block: Block) -> Sheet:
    if not block["hd"]:
        return sheet
    read = with_hit_dice(sheet, block)
    if any(doubt.startswith("No hit dice") for doubt in block.doubts) and not is_remark(block["hd"]):
        HitDice.parse(block["hd"])
    return read


def _count(cell: str, row: Row, block: Block) -> int | None:
    """How many a row has. A number before the name is only the row's own."""
    columns = list(row.cells)
    if is_blank(cell) or columns.index("count") < columns.index("name"):
        return None
    if re.fullmatch("[1-9][0-9]{0,2}", cell):
        return int(cell)
    block.doubt("count", f"Their number is given as {cell[:20]}: roll it, and set the count.")
    return None


def _with_hit_points(sheet: Sheet, block: Block, count: int | None) -> tuple[Sheet, int, tuple[int, ...] | None]:
    """Read a row's hit points, and return the sheet, how many creatures there are, and each one's hit points.

    Dice are rolled for each creature, and one number is every creature's.
    """
    if is_blank(block["hp"]):
        block.values["hp"] = ""
    if re.fullmatch(r"[0-9]*d[-+0-9dx ]+|[0-9]+-[0-9]+", block["hp"].lower()):
        return replace(sheet, hp=str(Dice.parse(block["hp"]))), count or 1, None
    if worked_out := re.fullmatch(r"([0-9]+)(?: ?\([0-9]*d[-+0-9 ]+\)|/\1)", block["hp"]):
        block.values["hp"] = worked_out[1]
    count, hp = read_hit_points(block, sheet, count)
    if block["hp"] and not hp and not is_remark(block["hp"]):
        Dice.parse(block["hp"])
    return replace(sheet, hp=str(hp[0])) if hp and len(set(hp)) == 1 else sheet, count, hp


def _with_attacks(sheet: Sheet, block: Block, row: Row, *, is_armed: bool) -> Sheet:
    if block["attacks"] == "-" and not is_blank(block["damage"]):
        block.values["attacks"] = ""
    doubts_before = len(block.doubts)
    if not block["damage"] and _OWN_WORDS.fullmatch(block["attacks"][:400]):
        routine: tuple[Attack, ...] | None = parse_attacks(row.cells["attacks"])
    else:
        routine = read_routine(block)
    if routine is not None:
        return with_routine(sheet, routine, block)
    given = block["damage"] or block["attacks"].strip("0123456789")
    if row.is_typed and len(block.doubts) > doubts_before:
        raise Refusal(block.doubts[-1])
    if row.is_typed and not (is_blank(given) or is_remark(given) or "weapon" in given.lower()):
        raise Refusal(f"{quoted(given)} has no damage dice. Write 1d6, 2-8 or claw 1d3, bite 1d6.")
    return sheet if is_armed and (not given or "weapons" in row.cells) else with_stand_in(sheet, block)
