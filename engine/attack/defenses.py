"""What a target's nature does to a hit: silver and magic, class against class, and its modifiers."""

from typing import Literal

from msgspec.structs import replace

from engine.attack.magic import WeaponMagic, magic_of
from engine.attack.profile import AttackProfile
from engine.attack.steps import Step
from engine.creatures.defense import damage_tags, defended, defenses_against
from engine.creatures.immunity import why_immune
from engine.creatures.kinds import kinds_of
from engine.creatures.sheet import Sheet
from engine.dice import Dice
from engine.modifier import Modifier, has_any
from engine.power import Damage
from engine.records import Record
from engine.rules import Rules
from engine.weapons.weapon import Weapon

Treatment = Literal["full", "half", "fixed", "entangles", "nothing"]

# Dragon #126: each undead class against stabbing, cleaving and crushing weapons.
_CLASS_TABLE = {
    "skeletal": {"stabbing": "one-point", "cleaving": "half", "crushing": "full"},
    "corporeal": {"stabbing": "one-plus", "cleaving": "full", "crushing": "half"},
    "noncorporeal": {"stabbing": "one-point", "cleaving": "one-plus", "crushing": "half"},
}
_CLASS_CODES = {code for row in _CLASS_TABLE.values() for code in row.values()}
_BY_ENTRY = {"stabbing", "cleaving", "crushing", "silver+not magic"}


class Defense(Record):
    """What becomes of full damage, and why. `amount` is the damage of a "fixed" treatment.

    Attributes:
        modifiers: The target's that then change the damage, which was rolled on so many `dice`.
        element: The kind of damage that gets through, if it is any in particular.
    """

    treatment: Treatment
    code: str = ""
    word: str = ""
    amount: int = 0
    passed_by: str = ""
    modifiers: tuple[Modifier, ...] = ()
    dice: int = 1
    element: str = ""

    def applied(self, full: int) -> tuple[int, list[Step]]:
        damage = {"full": full, "half": full // 2, "fixed": self.amount}.get(self.treatment, 0)
        steps = [Step(self.passed_by)] if self.passed_by else []
        if not full and self.code in _CLASS_CODES:
            return 0, steps  # A touch with no dice gains no point from the class table.
        if self.code:
            steps.append(Step(self.code, damage, full, self.word))
        damage, changes = defended(damage, self.modifiers, self.dice) if self.modifiers else (damage, [])
        for one, before, after in changes:
            code = "absorbed" if one.absorbs else {50: "halved", 200: "doubled"}.get(one.takes or 0, "changed")
            steps.append(Step(code, after, before, one.name))
        return damage, steps


def tags_of_damage(attack: AttackProfile) -> frozenset[str]:
    """What kind of damage an attack does. A flame counts only where the target is not proof against fire."""
    weapon, target = attack.weapon, attack.target
    if weapon.power:
        elements = (effect.element for effect in weapon.power.effects if isinstance(effect, Damage))
        return damage_tags(next(elements, ""), weapon.power)
    magic = magic_of(attack)
    wards = (one for one in defenses_against(target.modifiers, {"fire"}) if not one.is_a_weakness)
    is_fireproof = any("fire" in one.only for one in wards) or any("fire" in one.immune for one in attack.of_target)
    facts = {"magic": magic.counts_as, "fire": magic.is_flaming and not is_fireproof}
    facts["plain missile"] = attack.is_ranged and not magic.counts_as and bool(weapon.base)
    return frozenset(("weapon", weapon.kind, weapon.material, *filter(facts.get, facts)))


def requirement(target: Sheet, rules: Rules) -> str:
    """What it takes to harm a creature, in words; empty if any weapon will do."""
    if not target.needs_plus:
        return ""
    magic = "magic" if target.needs_plus == 1 else f"+{target.needs_plus} magic"
    return f"silver or {magic}" if _silver_suffices(target, rules) else magic


def defense(attack: AttackProfile, strength_and_magic: int) -> Defense:
    """What the target's nature does to full damage, which is steps 5 to 7 of an attack.

    `strength_and_magic` is the sum of those two bonuses to damage.
    """
    weapon, attacker, target, rules = attack.weapon, attack.attacker.sheet, attack.target.sheet, attack.rules
    tags, magic = tags_of_damage(attack), magic_of(attack)
    if weapon.power and why_immune(target, weapon.power, rules.edition):
        return Defense("nothing", "immune", weapon.name)
    by_class = rules.undead_classes and target.undead in _CLASS_TABLE and not weapon.power
    own = defenses_against(attack.target.modifiers, tags | attack.tags, kinds_of(attacker))
    if by_class:  # The table takes the place of what its entry says of classes of weapon, and of any halving.
        own = tuple(one for one in own if one.takes != 50 and _BY_ENTRY.isdisjoint(one.only))
    if own and own[0].takes == 0:
        return Defense("nothing", "immune", own[0].name.removeprefix("all "))
    element = "fire" if "fire" in tags else ""
    if weapon.power:
        return Defense("full", modifiers=own, dice=Dice.parse(weapon.adnd).bare.lowest)
    if "demilich" in target.traits:
        return _against_demilich(weapon, magic, attacker)
    silvered = weapon.material == "silver" and _silver_suffices(target, rules)
    passed_by = ""
    if magic.counts_as < target.needs_plus:
        if any(has_any(tags, one.harmed_by) for one in attack.of_target):
            return Defense("full", modifiers=own, element=element)
        if not silvered and _natural_plus(attacker, rules) < target.needs_plus:
            return Defense("nothing", "needs", requirement(target, rules))
        passed_by = "silver" if silvered else "strikes-as"

    if "haunt" in target.traits:
        found, own = Defense("fixed", "haunt", amount=1 + max(0, magic.plus)), ()
    elif not by_class:
        found = Defense("full")
    elif magic.bane and (rules.bane_vs_noncorporeal or target.undead != "noncorporeal"):
        found = Defense("full", "bane")
    elif rules.silver_and_magic_full and (magic.counts_as or silvered):
        found = Defense("full", "freed", "magic" if magic.counts_as else "silver")
    else:
        found = _by_class(weapon, strength_and_magic, target)
    return replace(found, passed_by=passed_by, modifiers=own, element=element)


def _silver_suffices(target: Sheet, rules: Rules) -> bool:
    return "silver" in target.traits or (rules.silver_harms_spirits and target.undead == "noncorporeal")


def _natural_plus(attacker: Sheet, rules: Rules) -> int:
    """The magic weapon that a monster's own attack counts as."""
    if attacker.is_character or attacker.classes:
        return 0
    book = rules.book
    by_size = [counts_as for dice, plus, counts_as in book.strikes_as_magic if attacker.hit_dice.rank >= (dice, plus)]
    return max([*by_size, book.magic_creatures_strike_as if attacker.needs_plus else 0])


def _by_class(weapon: Weapon, bonus: int, target: Sheet) -> Defense:
    if weapon.kind == "special":
        holds = target.undead == "corporeal" or (target.undead == "skeletal" and "needs-flesh" not in weapon.traits)
        if holds:
            return Defense("entangles", "entangles")
    code = _CLASS_TABLE[target.undead].get(weapon.kind)
    if code is None:
        return Defense("nothing", "nothing", f"a {weapon.base or weapon.name}")
    pair = f"{weapon.kind} {target.undead}"
    if code in ("one-point", "one-plus"):
        return Defense("fixed", code, pair, 1 if code == "one-point" else max(1, 1 + bonus))
    return Defense("half" if code == "half" else "full", code, pair)


def _against_demilich(weapon: Weapon, magic: WeaponMagic, attacker: Sheet) -> Defense:
    vorpal = weapon.enchantment == "vorpal"
    keen_sword = "sword" in weapon.traits and (weapon.enchantment == "of sharpness" or magic.plus >= 5)
    by_fighter = attacker.level_in("fighter", "ranger") and (vorpal or keen_sword)
    if by_fighter or (attacker.level_in("paladin") and (vorpal or magic.plus >= 4)):
        return Defense("full", "demilich-full")
    if magic.plus >= 4 or weapon.enchantment == "of disruption":
        return Defense("fixed", "demilich-one", amount=1)
    return Defense("nothing", "needs", "+4 magic or a mace of disruption")
