"""What an attack would do, before it is made. Nothing here rolls a die."""

from random import Random

from engine.attack.matchup import build_matchup
from engine.attack.odds import AttackOdds, attack_odds
from engine.commands.running import run_verb
from engine.commands.unmarked_targets import with_targets_read
from engine.commands.verbs.attacks import choose_option, circumstances
from engine.dice import Dice, DiceRoller
from engine.fight import events as ev
from engine.fight.attack_options import is_busy_holding
from engine.fight.draft import Draft
from engine.fight.journal import Command
from engine.fight.state import Fight
from engine.fight.supply_options import number_left
from engine.library import Library
from engine.procedures.fleeing import at_the_fleeing
from engine.procedures.reach import why_out_of_reach, with_position
from engine.records import Record
from engine.refusal import Refusal
from engine.views.dm_log import tell_dm
from engine.views.sentences import Line


class WeaponPreview(Record):
    """One weapon or routine against one target. `needs` is the lowest d20 that hits, and `dice` is for damage."""

    name: str
    kind: str = ""
    needs: str = ""
    chance: str = ""
    result: str = ""
    dice: str = ""
    harms: bool = False

    def in_short(self, target: str) -> str:
        """The attack as "mace on S1: d20, needs 12, then 1d6"."""
        if not (self.needs and self.harms):
            return f"{self.name} on {target}: {self.result}"
        needs = {"any": "cannot miss", "none": "cannot hit"}.get(self.needs, f"needs {self.needs.rstrip('+')}")
        name = f"{self.dice.count('/') + 1} attacks" if "/" in self.dice else self.name
        return f"{name} on {target}: d20, {needs}" + (f", then {self.dice}" if self.dice else "")


def preview_weapon(fight: Fight, who: str, target: str, fields: dict[str, str], library: Library) -> WeaponPreview:
    """What one weapon or routine would do to a target.

    `fields` are an attack command's: its weapon, grip, situations and modifiers.
    """
    attacker = fight.combatants[who]
    if attacker.has("grappled"):
        return WeaponPreview("break free", "hold", result="a save against paralysis, in place of an attack", harms=True)
    if attacker.has("grappling"):
        return WeaponPreview("keep hold", "hold", result="no attack while the hold lasts", harms=True)
    if is_busy_holding(attacker) and (hold := attacker.holds[0].hold):
        dice = Dice.parse(hold.dice or "0")
        result = f"{dice.lowest}-{dice.highest} damage to {attacker.holds[0].source}, with no roll"
        return WeaponPreview(hold.cause, "hold", result=result, dice=hold.dice, harms=True)
    try:
        option = choose_option(fight, attacker, fields, library)
        name = f"{option.name} (both hands)" if option.parts[0].both_hands else option.name
        left = number_left(attacker, option)
        name += "" if left is None else f" ({left})"
        if target not in fight.combatants:
            return WeaponPreview(name, option.parts[0].kind)
        given = with_position(fight, who, option.parts[0], target, circumstances(fields))
        is_thrown = "thrown" in given.situations
        out_of_reach = why_out_of_reach(fight, attacker, option.parts[0], fight.combatants[target], is_thrown)
        if fight.combatants[target].status == "fled" and any(
            p.kind == "attack" and p.who == who for p in fight.prompts
        ):
            given, out_of_reach = at_the_fleeing(option, circumstances(fields)), ""
        parts = [build_matchup(attacker, part, fight.combatants[target], fight.rules, given) for part in option.parts]
    except Refusal as refusal:
        return WeaponPreview(fields.get("with", ""), result=str(refusal))
    first, *others = all_odds = [attack_odds(part) for part in parts]
    kind: str = "flask" if option.is_flask else option.parts[0].kind
    result = first.result
    if others:
        kind, result = (
            "pair" if option.parts[0].hand else "routine",
            " / ".join(f"{p.least}-{p.most}" if p.most else "0" for p in all_odds) + " damage",
        )
    if out_of_reach:
        result = f"out of reach; {result}"
    shown = (
        "" if fight.rules.damage == "rollover" or parts[0].deals_maximum else "/".join(str(part.dice) for part in parts)
    )
    return WeaponPreview(name, kind, _needs(first), f"{first.chance:.0%}", result, shown, any(p.most for p in all_odds))


def _needs(odds: AttackOdds) -> str:
    if odds.chance == 1:
        return "any"
    return f"{odds.face}+" if odds.face else "none"


class _Unthrown(Exception):
    pass


class _NoDice(Random):
    def random(self) -> float:
        raise _Unthrown


def preview_command(fight: Fight, command: Command, library: Library) -> tuple[Line, ...]:
    """What a command would log, up to the first die that nobody has typed. Raises what the command would."""
    draft = Draft(fight, DiceRoller(_NoDice()), library)
    complete = True
    try:
        run_verb(draft, with_targets_read(fight, command, library))
    except _Unthrown:
        complete = False
    # Told alone, taking aim would read as all that the attack does.
    has_news = any(complete or not isinstance(event, ev.Targeted | ev.Wielded | ev.Acted) for event in draft.events)
    return tell_dm(fight, draft.events) if has_news else ()
