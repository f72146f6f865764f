"""Saving throws by class and level."""

from typing import Literal

from engine.creatures.classes import table_group
from engine.creatures.combatant import Combatant
from engine.creatures.sheet import ClassLevel, SaveKind, Sheet
from engine.dice import BLANKS, D20
from engine.fight.draft import Draft
from engine.fight.events import Checked
from engine.lookup import find
from engine.rules import Edition
from engine.tables import band

Ruling = Literal["", "pass", "fail"]

# The column of each edition's table.
_COLUMNS: dict[SaveKind, tuple[str, str]] = {
    "poison": ("paralysis_poison_death", "death_poison"),
    "death": ("paralysis_poison_death", "death_poison"),
    "paralysis": ("paralysis_poison_death", "paralysis_petrify"),
    "petrification": ("petrify_polymorph", "paralysis_petrify"),
    "wand": ("rod_staff_wand", "wands"),
    "rod": ("rod_staff_wand", "spells_rods_staves"),
    "breath": ("breath", "breath"),
    "spell": ("spell", "spells_rods_staves"),
}
SAVE_KINDS = tuple(_COLUMNS)
_OTHER_NAMES: dict[str, SaveKind] = {
    "paralyzation": "paralysis",
    "polymorph": "petrification",
    "stone": "petrification",
    "staff": "rod",
    "magic": "spell",
}


def parse_save(text: str) -> SaveKind:
    if text.lower().startswith("para"):
        return "paralysis"
    return find(text, {kind: kind for kind in SAVE_KINDS} | _OTHER_NAMES, "saving throw")


def save_needed(sheet: Sheet, against: SaveKind, edition: Edition) -> int:
    """The number to reach on a d20. A multi-class character uses its best class."""
    column = _COLUMNS[against][edition == "bx"]
    held = sheet.classes or ((sheet.save_as,) if sheet.save_as else ())
    hd = sheet.hit_dice
    if not held and edition == "bx":
        return int(band("bx-saves", hd.dice, "monster" if hd.dice else "normal-human")[column])
    # A 1st edition monster saves as a fighter of its hit dice, and a level more for each 4 points or part of plus.
    held = held or (ClassLevel("fighter", 0 if hd.under_one else hd.dice + (hd.plus + 3) // 4),)
    return min(int(band(f"{edition}-saves", c.level, table_group(c, edition))[column]) for c in held)


def save_modifier(combatant: Combatant, edition: Edition) -> int:
    paladin = 2 if edition == "adnd" and combatant.sheet.level_in("paladin") else 0
    return combatant.sheet.save_bonus + paladin + sum(condition.save for condition in combatant.conditions)


def make_save(
    draft: Draft, who: str, against: SaveKind, typed: str = "", modifier: int = 0, ruling: Ruling = ""
) -> bool:
    """Roll or take a saving throw, log it, and say whether it succeeded."""
    edition = draft.fight.rules.edition
    needed = save_needed(draft[who].sheet, against, edition)
    if ruling and typed in BLANKS:
        draft.emit(Checked(who, "save", against, 0, needed, ruling == "pass", ruled=True))
        return ruling == "pass"
    roll = draft.cup.roll(D20, "save", who, typed)
    modifier += 0 if roll.is_total else save_modifier(draft[who], edition)
    fumbled = edition == "adnd" and roll.value == 1 and not roll.is_total
    passed = ruling == "pass" if ruling else roll.value + modifier >= needed and not fumbled
    draft.emit(Checked(who, "save", against, roll.value, needed, passed, modifier, bool(ruling)))
    return passed
