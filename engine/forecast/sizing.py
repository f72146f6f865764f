"""Remembering what the engine says about each pairing, which is the same in run after run."""

from collections.abc import Hashable

from msgspec.structs import replace

from engine.attack.matchup import Matchup, infirmity, size_up
from engine.attack.odds import prospect
from engine.creatures.combatant import Combatant
from engine.fight.arms import Arm, arms
from engine.fight.state import Fight
from engine.procedures.powers import immunity
from engine.records import Record
from engine.views.matchups import best_arm


class Plan(Record):
    """The best arm against one target, with a matchup for each of its parts."""

    arm: Arm
    matchups: tuple[Matchup, ...]


class Sizer:
    """The plans for one fight. Combatants who are alike in all that an attack depends on share theirs."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._kinds: dict[Hashable, int] = {}
        self._last_seen: dict[str, tuple[Combatant, int]] = {}
        self._plans: dict[tuple[int, int], Plan | None] = {}

    def plan(self, attacker: Combatant, target: Combatant) -> Plan | None:
        """How best to attack this target; None if nothing that the attacker has can harm it."""
        pairing = self._kind(attacker), self._kind(target)
        if pairing not in self._plans:
            arm = self._best(attacker, target)
            self._plans[pairing] = arm and Plan(arm, self.matchups(attacker, arm, target))
        return self._plans[pairing]

    def matchups(self, attacker: Combatant, arm: Arm, target: Combatant) -> tuple[Matchup, ...]:
        return tuple(size_up(attacker, part, target, self._fight.rules) for part in arm.parts)

    def _kind(self, one: Combatant) -> int:
        """A number for all that `size_up` reads of a combatant. A sheet is too slow to hash at every blow."""
        seen, kind = self._last_seen.get(one.id, (None, 0))
        if seen is not one:
            conditions = tuple(replace(condition, ends=None) for condition in one.conditions)
            bearing = (one.sheet, one.status == "down", conditions, infirmity(one, self._fight.rules))
            kind = self._kinds.setdefault(bearing, len(self._kinds))
            self._last_seen[one.id] = one, kind
        return kind

    def _best(self, attacker: Combatant, target: Combatant) -> Arm | None:
        if best := best_arm(self._fight, attacker, target):
            return next(arm for arm in arms(attacker) if arm.name == best.name)
        return next((arm for arm in arms(attacker) if self._harms_otherwise(attacker, arm, target)), None)

    def _harms_otherwise(self, attacker: Combatant, arm: Arm, target: Combatant) -> bool:
        """Whether an arm that does no damage is still worth using, as a B/X wight's touch is."""
        powers = (p for p in attacker.sheet.powers if p.trigger == "hit" and not target.has(p.inflicts))
        carriers = {power.attack for power in powers if not immunity(target, power)}
        return any(
            carriers & {"", matchup.weapon.name} and not matchup.ranged and prospect(matchup).chance
            for matchup in self.matchups(attacker, arm, target)
        )
