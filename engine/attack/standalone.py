"""One attack on a bestiary creature, outside any fight."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from engine.attack.matchup import build_matchup
from engine.attack.profile import Circumstances
from engine.attack.resolve import AttackInput, roll_attack
from engine.attack.situations import parse_situations
from engine.attack.steps import Outcome, Step
from engine.creatures.abilities import parse_strength
from engine.creatures.ascending import ArmorClassRead, read_armor_class
from engine.creatures.bestiary import find_creature
from engine.creatures.classes import parse_classes
from engine.creatures.combatant import Combatant
from engine.creatures.sheet import Sheet
from engine.dice import DiceRoller
from engine.records import Record
from engine.rules import Rules
from engine.weapons.armory import parse_weapon
from engine.weapons.weapon import Weapon


class SingleAttack(Record):
    weapon: Weapon
    target: Sheet
    outcome: Outcome
    how_ac_was_read: str = ""

    @property
    def steps(self) -> tuple[Step, ...]:
        """The working, which for a miss ends with the reason, and for a hit with any chance to slay outright."""
        outcome = self.outcome
        if not outcome.hit and outcome.total < outcome.needed:
            return (*outcome.steps, Step("falls-short", outcome.total, outcome.needed))
        if outcome.destroys:
            return (*outcome.steps, Step("slays" if outcome.destroys >= 100 else "may-destroy", outcome.destroys))
        return outcome.steps

    def as_json(self) -> dict[str, Any]:
        return {
            "hit": self.outcome.hit,
            "needed": self.outcome.needed,
            "total": self.outcome.total,
            "damage": self.outcome.damage,
            "effect": self.outcome.effect,
            "steps": [{"why": step.why, "source": step.source} for step in self.steps],
        }


def single_attack(
    weapon: str,
    target: str,
    rules: Rules,
    roller: DiceRoller,
    *,
    roll: str = "",
    damage_roll: str = "",
    attacker: str = "fighter 1",
    strength: str = "10",
    hit_bonus: int = 0,
    damage_bonus: int = 0,
    two_handed: bool = False,
    ac: int | str | None = None,
    situations: Iterable[str] = (),
    own: Iterable[Sheet] = (),
    armory: Iterable[Weapon] = (),
) -> SingleAttack:
    """Resolve a character's attack, with everything named as a person would type it. A blank die is rolled.

    Args:
        ac: In place of the target's armor class. One over 10 is ascending.
        own: The DM's own creatures, and `armory` their own weapons.
    """
    wielded = parse_weapon(weapon, armory)
    if two_handed:
        wielded = replace(wielded, both_hands=True)
    foe = find_creature(target, rules.edition, own)
    read = ArmorClassRead(foe.ac) if ac is None else read_armor_class(str(ac), rules.edition, rules.ascending_ac)
    foe = replace(foe, ac=read.ac)
    score, percentile = parse_strength(strength)
    character = Sheet("Attacker", "pc", classes=parse_classes(attacker), strength=score, percentile=percentile)
    given = Circumstances(parse_situations(situations), hit_bonus, damage_bonus)
    matchup = build_matchup(Combatant("attacker", character), wielded, Combatant("target", foe), rules, given)
    return SingleAttack(wielded, foe, roll_attack(matchup, roller, AttackInput(roll, damage_roll)), read.how)
