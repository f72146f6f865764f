"""A ruleset: independent settings, and the presets that bundle them."""

import re
from collections.abc import Mapping
from typing import Any, Literal, get_args

from msgspec.structs import replace

from engine.editions import Edition, EditionName, edition_named
from engine.lookup import NameIndex, choose, find, listed
from engine.records import Record
from engine.refusal import Refusal, quoted, whole_number, yes_or_no

Initiative = Literal["side", "individual", "segments"]

WANDERING = ("wandering", "wandering_turns", "dungeon_level")


class Rules(Record, omit_defaults=False):
    """The settings of a fight, and the space that it is fought in. The defaults are the `advanced` preset."""

    edition: EditionName = "adnd"
    weapon_table: Literal["adnd", "bx", "greyhawk", "revised", "d6", "class"] = "adnd"
    damage: Literal["rolled", "rollover"] = "rolled"
    undead_classes: bool = True
    silver_and_magic_full: bool = False
    silver_harms_spirits: bool = False
    bane_vs_noncorporeal: bool = True
    cramped_two_handers: bool = True
    armor_piercing: bool = False
    hit_points: Literal["rolled", "condition"] = "rolled"
    wound_penalties: bool = False
    initiative: Initiative = "side"
    space: Literal["dungeon", "open"] = "dungeon"
    weapon_vs_armor: bool = False
    coma: bool = False
    abreast: int = 0
    stray_missiles: bool = False
    weapon_space: bool = False
    ascending_ac: bool = False
    wandering: str = "usual"
    wandering_turns: int = 0
    dungeon_level: int = 1

    @staticmethod
    def preset(name: str) -> "Rules":
        return find(name, _PRESET_NAMES, "ruleset")

    def changed(self, settings: Mapping[str, str]) -> "Rules":
        """These rules with some settings changed, given in words: {"armor_piercing": "on"}."""
        changes: dict[str, Any] = {}
        for typed, value in settings.items():
            name = choose(typed, CHOICES, "setting")
            if name == "abreast":
                changes[name] = 0 if value.lower() in ("off", "none", "no") else whole_number(value, "abreast", 0, 99)
            elif name == "wandering":
                changes[name] = wandering_chance(value)
            elif name in WANDERING:
                is_usual = name == "wandering_turns" and value.lower() == "usual"
                changes[name] = 0 if is_usual else whole_number(value, name, 1, 99)
            elif isinstance(getattr(self, name), bool):
                changes[name] = yes_or_no(value, name)
            else:
                changes[name] = choose(value, CHOICES[name], name)
        return replace(self, **changes)

    def words(self) -> dict[str, str]:
        """Every setting as `changed` takes it."""
        values = {name: getattr(self, name) or "off" for name in CHOICES}
        values["wandering_turns"] = self.wandering_turns or "usual"
        return {name: "on" if value is True else str(value) for name, value in values.items()}

    def of_a_preset(self) -> list[str]:
        """The names of the settings that choosing a preset decides."""
        return [name for name in self.for_a_party() if name not in ("ascending_ac", *WANDERING)]

    def for_a_party(self) -> dict[str, str]:
        """The settings that go with a party from fight to fight, which are all but those of the place."""
        return {name: word for name, word in self.words().items() if name not in _OF_THE_PLACE}

    def in_place_of(self, old: "Rules") -> "Rules":
        """These rules, for a fight in the same place as the old ones', and shown the same way."""
        return replace(self, ascending_ac=old.ascending_ac, space=old.space, abreast=old.abreast)

    def wandering_as_in(self, other: "Rules") -> "Rules":
        """These rules, with the other ones' dungeon level and checks for wandering monsters."""
        return replace(self, **{name: getattr(other, name) for name in WANDERING})

    @property
    def book(self) -> Edition:
        """The rules of the edition."""
        return edition_named(self.edition)

    @property
    def name(self) -> str:
        """The preset that these rules amount to, or else their edition with "house rules" or "with options"."""
        same = (name for name, rules in PRESETS.items() if rules.in_place_of(self).wandering_as_in(self) == self)
        return next(same, f"{self.book.title} {'house rules' if self.house_rules else 'with options'}")

    @property
    def house_rules(self) -> list[str]:
        """The names of the rules in force that the edition's own books do not have, even as an option."""
        is_bx = self.edition == "bx"
        in_force = {
            "roll-over damage": self.damage == "rollover",
            "undead classes": self.undead_classes,
            "cramped two-handers": self.cramped_two_handers,
            "armor piercing": self.armor_piercing,
            "hit points by condition": self.hit_points == "condition",
            _WEAPON_TABLES[self.weapon_table]: self.weapon_table != self.edition,
            "wound penalties": self.wound_penalties,
            "silver against spirits": self.silver_harms_spirits,
            "silver and magic in full": self.undead_classes and self.silver_and_magic_full,
            "no bane against spirits": self.undead_classes and not self.bane_vs_noncorporeal,
            "individual initiative": not is_bx and self.initiative == "individual",
            "segments": is_bx and self.initiative == "segments",
            "weapon against armor": is_bx and self.weapon_vs_armor,
            "coma": is_bx and self.coma,
            "stray missiles": is_bx and self.stray_missiles,
            "weapon space": is_bx and self.weapon_space,
        }
        return [name for name, is_on in in_force.items() if is_on]

    @property
    def description(self) -> str:
        """The game and its house rules: "B/X by the book", or "AD&D with house rules: undead classes"."""
        if house_rules := self.house_rules:
            return f"{self.book.title} with house rules: {listed(house_rules, 'and', most=len(house_rules))}"
        return f"{self.book.title} by the book"

    def described_in(self, width: int) -> str:
        """A short `description`, which names as many house rules as fit, and counts the rest.

        Its asterisk explains those in the working of an attack.
        """
        title, names = self.book.title, self.house_rules
        if not names:
            return self.description
        brief = [_IN_BRIEF.get(name, name) for name in names]
        lists = [names, brief, *([*brief[:shown], f"+{len(names) - shown}"] for shown in range(len(names) - 1, 0, -1))]
        texts = (f"{title}, house*: {', '.join(shown)}" for shown in lists)
        return next((text for text in texts if len(text) <= width), f"{title}, {len(names)} house*")


def wandering_chance(text: str) -> str:
    """The chance of wandering monsters as it is kept: "usual", "off", or such as "2 in 6"."""
    word = text.lower().replace(" ", "")
    if word in ("on", "yes", "usual", "off", "no", "none", "0"):
        return "usual" if word in ("on", "yes", "usual") else "off"
    if found := re.fullmatch(r"([0-9]{1,3})(?:(?:in|/)([0-9]{1,3})|(%))?", word):
        most, faces = int(found[1]), 100 if found[3] else int(found[2] or 6)
        if 1 <= most <= faces:
            return f"{most} in {faces}"
    raise Refusal(f"{quoted(text)} is no chance of wandering monsters. Write 1in6, 15% or off.")


_WEAPON_TABLES = {
    "adnd": "AD&D weapon dice",
    "bx": "B/X weapon dice",
    "greyhawk": "Greyhawk weapon dice",
    "revised": "revised weapon dice",
    "d6": "d6 weapon dice",
    "class": "weapon dice by class",
}
_OF_THE_PLACE = ("space", "abreast")
_IN_BRIEF = {"roll-over damage": "roll-over", "undead classes": "undead", "cramped two-handers": "cramped"}

CHOICES: dict[str, tuple[str, ...]] = {
    name: get_args(kind) or ("on", "off") for name, kind in Rules.__annotations__.items()
} | {"abreast": ("off", "1", "2", "3", "4", "5", "6", "8", "10")}
CHOICES |= {
    "wandering": ("usual", "off", "1 in 12", "1 in 10", "1 in 8", "1 in 6", "2 in 6", "3 in 6"),
    "wandering_turns": ("usual", "1", "2", "3", "4", "6", "12"),
    "dungeon_level": tuple(map(str, range(1, 11))),
}

ABOUT = {
    "edition": "Whose attack matrix, saves, turning, death rule, XP and bestiary",
    "weapon_table": "Where weapons get their damage dice",
    "damage": "Roll damage, or take the attack's margin over the number needed",
    "undead_classes": "Weapon class against undead class, in place of each monster's own halving",
    "silver_and_magic_full": "Magic weapons, and silver where it counts, skip the class table",
    "silver_harms_spirits": "Silver is enough against all noncorporeal undead",
    "bane_vs_noncorporeal": "Under undead classes, bane weapons do full damage to noncorporeal undead too",
    "cramped_two_handers": "In a dungeon, true two-handers are -2 to hit and -2 to their maximum",
    "armor_piercing": "True two-handers are +2 to hit worn armor, with a maximum of 8",
    "hit_points": "Roll monsters' hit points, or set them by condition",
    "wound_penalties": "The living are -2 to hit at 2 hit points a die, and crawl at 1",
    "initiative": "A die for each side, a die for each combatant, or segments",
    "space": "A dungeon has short ranges, and is where two-handers can be cramped",
    "weapon_vs_armor": "Each weapon's adjustment to hit against the type of armor worn",
    "coma": "A character healed from 0 or less lies in a coma for 1d6 turns, and fights no more for a week",
    "abreast": "How many fight side by side: 1 in a door, 3 in a 10-foot corridor. Off is no ranks",
    "stray_missiles": "A shot into a melee goes at anyone in it, by lot",
    "weapon_space": "A weapon that needs 5 feet or more takes two places in the front rank",
    "ascending_ac": "Show armor classes as ascending, and attack bonuses in place of the table's numbers",
    "wandering": "The chance of wandering monsters at each check. The usual is the adventure's own, or 1 in 6",
    "wandering_turns": "The turns between checks. The usual is the adventure's own, or 3 under AD&D and 2 under B/X",
    "dungeon_level": "Which table wandering monsters come from",
}

PRESETS = {
    "advanced": Rules(),
    "basic": Rules(edition="bx", weapon_table="bx"),
    "rollover": Rules(
        edition="bx", weapon_table="revised", damage="rollover", armor_piercing=True, hit_points="condition"
    ),
    "adnd": Rules(undead_classes=False, cramped_two_handers=False),
    "bx": Rules(edition="bx", weapon_table="bx", undead_classes=False, cramped_two_handers=False),
}
_PRESET_NAMES = NameIndex(PRESETS | {"AD&D": PRESETS["adnd"], "B/X": PRESETS["bx"]}, preferred=("advanced", "basic"))
