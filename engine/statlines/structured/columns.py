"""What the columns of a monster or party sheet may be called."""

import re
from functools import lru_cache
from typing import Literal

from engine.creatures.fields import FIELDS

Kind = Literal["monsters", "party"]

# Each column, with the other headings that people give it. Those that FIELDS lacks are read by the importers.
_EITHER = {
    "name": "",
    "ac": "armor class, armour class, armor, armour, descending ac, dac, ac aac",
    "hp": "hit points, hits, hit pts",
    "weapons": "weapon, arms",
    "move": "mv, movement, movement rate, speed",
    "morale": "ml, moral",
    "alignment": "al, align",
    "size": "sz",
    "armored": "armoured",
    "hit_bonus": "to hit bonus",
    "immunities": "immune, immune to",
    "magic_resistance": "mr",
    "spells": "spells memorized, spells memorised, memorized spells",
    "items": "magic items",
}
_ASCENDING = "aac, ascending ac, ascending armor class, ascending armour class, ac asc, ac ascending"
_HEADINGS: dict[Kind, dict[str, str]] = {
    "monsters": _EITHER
    | {
        "name": "monster, creature, monster name, creature name",
        "hd": "hit dice, hit die",
        "count": "no, number, qty, quantity",
        "ascending": _ASCENDING,
        "description": "desc, flavor, flavour",
        "attacks": "attack, at, att, atk, no of attacks, number of attacks, no attacks, num attacks, routine",
        "damage": "dmg, dam, d, damage attack, damage per attack",
        "undead": "undead class, undead type",
        "needs": "needs to hit, hit only by, harmed only by, weapon needed",
        "turn_as": "turned as, turns as",
        "save_as": "save, saves, sv, saves as, saving throw, saving throws",
        "xp": "experience, xp value, exp, level xp, cl xp, challenge level xp",
        "reminder": "notes, note, comments",
        "special": "special attacks, sa, special abilities, abilities",
        "defenses": "special defenses, special defences, sd",
    },
    "party": _EITHER
    | {
        "name": "character, character name, pc, pc name",
        "class": "classes, class level, class and level",
        "like": "class like, counts as, plays as",
        "level": "lvl, lv, levels",
        "rank": "marching order",
        "hp": "hit points, hits, hit pts, current hp, hp current, current hit points",
        "max_hp": "hp max, maximum hp, max hit points, maximum hit points, total hp, max",
        "str": "strength",
        "dex": "dexterity",
        "con": "constitution",
        "int": "intelligence",
        "wis": "wisdom",
        "cha": "charisma, chr",
        "ac": "armor class, armour class, descending ac, dac, ac aac",
        "ascending": _ASCENDING,
        "wears": "armor, armour, armor worn, armour worn, armor type, armour type",
        "proficient": "proficiencies, proficiency, weapon proficiencies, proficient in",
        "specialized": "specialised, specialization, specialisation, specialized in, specialty",
        "ammo": "ammunition",
        "race": "species, ancestry",
        "xp": "experience, experience points, exp",
        "gold": "gp, gold pieces, money, purse, coins, cash",
        "notes": "note, comments",
    },
}

# Several columns may feed these: "Comments" and "Notes" both go into the reminder.
FREE_TEXT = ("reminder", "special", "defenses", "notes", "description")

# What books and other programs keep with a monster, and a fight does not need.
_OF_NO_USE = re.compile(
    r"id|slug|layout|statblock|obsidian.*|source|page|tags|aliases|image|(?:sub)?type|stats|modifier|actions|jds|nbr"
    r"|thac[0o].*|attackbonus|treasure.*|tt|loot|hoard.*|na|no(?:app|enc).*|numberappearing|frequency|roll.*|.*roll"
)


def _letters(heading: str) -> str:
    return re.sub(r"\(.{0,40}\)|[\W_]", "", heading.casefold())


def _columns(kind: Kind, whose: str) -> dict[str, str]:
    headings = {name: "" for name, field in FIELDS.items() if field.whose in ("all", whose)} | _HEADINGS[kind]
    return {_letters(said): name for name, others in headings.items() for said in (name, *others.split(",")) if said}


_COLUMNS: dict[Kind, dict[str, str]] = {
    "monsters": _columns("monsters", "monster"),
    "party": _columns("party", "character"),
}


def is_of_no_use(heading: str) -> bool:
    return bool(_OF_NO_USE.fullmatch(_letters(heading[:80])))


@lru_cache(maxsize=1024)
def column_for(heading: str, kind: Kind) -> str:
    """The column that a heading means, whatever its case and punctuation; empty if there is none."""
    return _COLUMNS[kind].get(_letters(heading[:80]), "")
