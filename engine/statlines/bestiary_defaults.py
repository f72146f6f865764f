"""What a pasted creature takes from the bestiary entry of the same name."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from engine.creatures.bestiary import creature_names
from engine.creatures.carriers import NAMELESS, named_like, with_attacks
from engine.creatures.sheet import Attack, Sheet
from engine.editions import EditionName
from engine.lookup import normalized, singulars
from engine.refusal import quoted
from engine.statlines.blocks import Block
from engine.statlines.gear import named_weapons
from engine.tables import entries

_UNDEAD_SIGNS = re.compile(
    r"(?i)(?<!turn )(?<!turns )(?<!vs. )(?<!against )undead|(?:energy|level) drain|drains? (?:[0-9] |one |a )?level"
    r"|\bturn(?:ed|s)? as|holy water"
)
# Books file these under the group's name: "Lycanthrope, Werewolf".
_GROUPS = ("lycanthrope", "dinosaur", "demon", "devil", "cat", "men", "human", "undead")
_CALLING = re.compile(r"(?i)(.+) (?:(?:guard|warrior|archer|soldier|raider|scout|lookout|worker)s?|sentr(?:y|ies))")


class KnownCreatures:
    """The bestiary by whole names: a beginning is not enough, as a "Ghoulish priest" is no ghoul."""

    def __init__(self, edition: EditionName, own: Iterable[Sheet]) -> None:
        self._names = creature_names(edition, own)

    def named(self, name: str) -> Sheet | None:
        """The creature of exactly this name, plural or alias; "Rat, Giant" is a giant rat."""
        plain, _, other_name = name.partition("(")
        noun, _, kind = plain.partition(",")
        forms = [name, plain, f"{kind} {noun}"]
        if normalized(noun) in _GROUPS:
            forms.append(kind)
        if " " in other_name:  # "Jelly, Black (Black Pudding)", but not "Orc (Wolf)".
            forms.append(other_name.rstrip(")"))
        keys = [key for words in map(normalized, forms) for key in (words, *singulars(words))]
        return next((self._names[self._names.by_key[key]] for key in keys if key in self._names.by_key), None)

    def by_calling(self, name: str) -> Sheet | None:
        """The creature of a name that only adds what it is doing there, as "orc guards" does."""
        found = _CALLING.fullmatch(name)
        return self.named(found[1]) if found else None

    def match(self, name: str, block: Block) -> Sheet | None:
        """The creature that the name or its head noun means. A head noun that brings powers with it is a doubt."""
        if whole := self.named(name):
            return whole
        if not block["hd"] and (people := self.by_calling(name)):
            return people
        for at, part in enumerate(name.partition("(")[0].split(",")):
            words = normalized(part).partition(" of ")[0].split()
            for start in range(len(words)):
                head = self._head(" ".join(words[start:]))
                if head and _has_powers(head) and (not at or head.is_undead):
                    block.doubt("kin", f"It was taken for a kind of {head.name.lower()}, and has that entry's powers.")
                    return head
                if head and not at:  # After a comma it only describes: a "Beetle, Tiger" is no tiger.
                    self.doubt_if_undead(name, block)
                    return replace(head, xp=None, xp_per_hp=0)
        self.doubt_if_undead(name, block)
        return None

    def _head(self, noun: str) -> Sheet | None:
        """The creature that a longer name is a kind of, unless its name is also an everyday word.

        An animal's bare name says too little to bring its way of fighting: a "Night Cat" need not rake.
        """
        sheet = self.named(noun)
        if sheet and " " not in noun and "animal" in sheet.kinds:
            with_a_save = tuple(power for power in sheet.powers if power.save)
            sheet = replace(sheet, powers=with_a_save, modifiers=(), routines=(), dies_at=0)
        return None if sheet and normalized(sheet.name) in entries("loose-names")["names"] else sheet

    def doubt_if_undead(self, name: str, block: Block) -> None:
        relatives = filter(None, map(self.named, normalized(name).split()))
        text = " ".join((name, *block.values.values(), block.after[:300]))
        if any(relative.is_undead for relative in relatives) or _UNDEAD_SIGNS.search(text):
            block.doubt("kin", "It may be undead, but the bestiary does not know it: choose its undead class.")


def _has_powers(sheet: Sheet) -> bool:
    defenses = (sheet.needs_plus, sheet.regeneration, sheet.immunities, sheet.halves, sheet.ignores, sheet.resists)
    effects = any(power.effects for power in sheet.powers)
    return any((sheet.is_undead, effects, sheet.spells, sheet.magic_resistance, *defenses))


def with_routine(sheet: Sheet, routine: tuple[Attack, ...], block: Block) -> Sheet:
    """The sheet with a pasted routine. Bare damage takes the bestiary's names, which its powers are tied to."""
    sheet, doubts = with_attacks(sheet, named_like(routine, sheet.attacks))
    block.doubt("specials", *doubts)
    return replace(sheet, weapons=())


def with_stand_in(sheet: Sheet, block: Block) -> Sheet:
    """The sheet of a creature whose text gives no damage: the weapons it names, the bestiary's routine, or 1d6."""
    said = f"{block['attacks']} {block['damage']}".lower()
    if weapons := named_weapons(block):
        if re.match(r"[2-9]|[0-9]/[0-9]", block["attacks"]):
            block.doubt(
                "stand-in", f"Its attacks are given as {quoted(block['attacks'])}; it has its weapon's usual rate."
            )
        if "+" in said and not any(weapon.plus for weapon in weapons):
            block.doubt("plain weapon", f"It was given a plain {weapons[0].name}, with no bonus.")
        return replace(with_routine(sheet, (), block), weapons=weapons)
    if sheet.attacks or sheet.weapons:
        block.doubt("usual attacks", "No damage is given, so it attacks as in the bestiary.")
        return sheet
    block.doubt("stand-in", "No damage is given; one attack for 1d6 stands in.")
    return replace(sheet, attacks=(Attack("weapon" if "weapon" in said else NAMELESS, "1d6"),))
