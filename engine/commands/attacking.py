"""Commands for attacks, by one combatant or by many."""

import re
from collections.abc import Iterator
from itertools import cycle
from typing import Literal

from msgspec.structs import replace

from engine.attack.matchup import Circumstances, infirmity
from engine.attack.resolve import Called, throw
from engine.attack.situations import parse_situations, situation_names
from engine.commands.language import Fields, flag, number, verb
from engine.commands.roster import Roster, all_of, living, one_of
from engine.creatures.combatant import Combatant
from engine.creatures.conditions import Condition, condition_named
from engine.dice import BLANKS, D100, Dice
from engine.fight import events as ev
from engine.fight.arms import Arm, arm_in_use, arms, attacks_a_round
from engine.fight.draft import Draft
from engine.fight.state import Fight
from engine.library import Library
from engine.lookup import find, folded, listed, matches
from engine.procedures import powers
from engine.procedures.flasks import FLASK_NAMES, FLASKS, flask_weapon, harms, size_up_any
from engine.refusal import MAX_NUMBER, OpenRefusal, Refusal, quoted
from engine.weapons.armory import parse_weapon
from engine.weapons.weapon import Weapon

_DIE = re.compile(r"[-=_?0-9,+ ]+")


def _shape_attack(words: list[str]) -> Fields:
    names = [word for word in words if not _DIE.fullmatch(word)]
    dice = [word for word in words if _DIE.fullmatch(word)]
    if len(names) > 2:
        raise OpenRefusal(f'{quoted(names[2])} is no die or situation. A weapon goes as with="silver dagger".')
    if len(dice) > 2:
        dice = [",".join(dice[::2]), ",".join([*dice[1::2], *"_" * (len(dice) % 2)])]
    return dict(zip(("who", "target"), names, strict=False)) | dict(zip(("roll", "damage"), dice, strict=False))


class _Calls:
    """Deals typed dice out to a command's attacks. If there are fewer damage dice than d20s, they go to the hits."""

    def __init__(self, fields: Fields) -> None:
        self.rolls, self.damages = (re.findall(r"[^,\s]+", fields.get(name, "")) for name in ("roll", "damage"))
        self.for_hits = 0 < len(self.damages) < len(self.rolls)
        if flag(fields, "hit") and flag(fields, "miss"):
            raise OpenRefusal("An attack cannot be ruled both a hit and a miss.")
        self.verdict: Literal["", "hit", "miss"] = (
            "hit" if flag(fields, "hit") else "miss" if flag(fields, "miss") else ""
        )
        self.deals = number(fields, "deals", 0, MAX_NUMBER) if fields.get("deals") else None

    def take(self) -> Called:
        roll = self.rolls.pop(0) if self.rolls else ""
        return Called(roll, self.damages.pop(0) if self.damages else "", self.verdict, self.deals)


def circumstances(fields: Fields) -> Circumstances:
    situations = parse_situations(name for name in situation_names() if flag(fields, name))
    return Circumstances(situations, number(fields, "mod"), number(fields, "bonus"))


def choose_arm(fight: Fight, attacker: Combatant, fields: Fields, library: Library) -> Arm:
    """What `with=` and `grip=` name: something carried, a flask, or else any weapon."""
    typed, carried = fields.get("with", ""), {arm.name: arm for arm in arms(attacker)}
    if flask := FLASK_NAMES.get(folded(typed)):
        return Arm(flask, (flask_weapon(flask, fight.rules.edition),))
    arm = arm_in_use(attacker)
    if typed:
        arm = _named_arm(typed, carried, library)
    if arm is None:
        raise Refusal(f'{attacker.id} has no attack. Give it one with edit {attacker.id} attacks="bite 1d6".')
    if fields.get("grip") and (arm.parts[0] in attacker.sheet.weapons or arm.name not in carried):
        both = find(fields["grip"], {"one": False, "1": False, "both": True, "two": True, "2": True}, "grip")
        arm = Arm(arm.name, (replace(arm.parts[0], both_hands=both),))
    return arm


def _named_arm(typed: str, carried: dict[str, Arm], library: Library) -> Arm:
    found = matches(typed, carried)
    found = found or {name: arm for name, arm in carried.items() if f" {folded(typed)}" in f" {folded(name)}"}
    if len(found) > 1:
        raise OpenRefusal(f"Which weapon is {quoted(typed)}: {listed(found)}?")
    if found:
        return next(iter(found.values()))
    weapon = parse_weapon(typed, library.weapons())
    return carried[weapon.name] if weapon.name in carried and not weapon.both_hands else Arm(weapon.name, (weapon,))


def unable(fight: Fight, who: str) -> str:
    """Why someone cannot attack or turn; empty if it can."""
    one = fight.combatants[who]
    if who in fight.falling:
        return ""
    if one.status != "up":
        return f"{who} {'has fled' if one.status == 'fled' else f'is {one.status}'}, and cannot act."
    if stopped := next((condition.name for condition in one.conditions if condition.no_turn), ""):
        return f"{who} is {stopped}, and cannot act. To overrule that: clear {who} {stopped}"
    return f"{who} is feeble, and can only crawl." if infirmity(one, fight.rules) == "feeble" else ""


@verb(
    "attack WHO [TARGET] [D20] [DAMAGE] [with=] [grip=] [mod=] [bonus=] [SITUATION] [hit|miss|deals=]",
    "who target? roll? damage?",
    options=("with", "grip", "mod", "bonus", "deals", "destroy"),
    flags=("hit", "miss", *situation_names()),
    aliases=("a",),
    shape=_shape_attack,
)
def attack(draft: Draft, fields: Fields) -> None:
    """Resolve an attack or a whole routine. A die left out, or `_`, is rolled, and `=17` is a player's own total.
    A routine takes its dice in pairs, or as two lists: `15,3,18 2,4`. A group (`G*`, `S4-S8`) attacks its
    remembered targets, or spreads over those named. `mod=` is to hit and `bonus=` to damage; `hit`, `miss` and
    `deals=` overrule the dice. `with=` also takes holy water and burning oil."""
    fight = draft.fight
    is_group = Roster.of_dm(fight).is_group(fields["who"]) or "," in fields["who"]
    attackers = all_of(fight, fields, with_dead=True)
    able = [who for who in attackers if not unable(fight, who) and (arms(draft[who]) or not is_group)]
    if not able:
        raise Refusal("None of them can attack now." if is_group else unable(fight, attackers[0]))
    fields["who"] = ",".join(able)
    calls, given = _Calls(fields), circumstances(fields)
    made = 0
    for who, target in _pairings(draft, able, fields, is_group):
        arm = choose_arm(draft.fight, draft[who], fields, draft.library)
        if not is_group:
            fields["with"], fields["target"] = arm.name, target
        _take_up(draft, who, arm)
        if draft[who].target != target:
            draft.emit(ev.Aimed(who, target))
        for turn in range(max(1, attacks_a_round(draft.fight, draft[who])) if is_group else 1):
            draft.emit(ev.Acted(who, shot="/" in arm.parts[0].rate_of_fire))
            for at, part in enumerate(arm.parts, turn * len(arm.parts)):
                made += 1
                if draft[target].status != "dead":
                    _strike(draft, who, target, part, given, calls, f" {at + 1}" if at else "", fields)
    typed = max(len(re.findall(r"[^,\s]+", fields.get(name, ""))) for name in ("roll", "damage"))
    if typed > made:
        raise OpenRefusal(f"That is dice for {typed} attacks, and this is {made}.")


def _pairings(draft: Draft, attackers: list[str], fields: Fields, is_group: bool) -> Iterator[tuple[str, str]]:
    """Each attacker with its target, chosen as its turn comes, so that a group wastes no blows on the fallen."""
    named = all_of(draft.fight, fields, "target") if fields.get("target") else []
    if not is_group:
        target = named[0] if named else draft[attackers[0]].target
        if len(named) > 1 or target not in draft.fight.combatants:
            raise OpenRefusal(f"Name one target, as in attack {attackers[0]} TARGET.")
        if target == attackers[0] or draft[target].status == "dead":
            raise Refusal(
                f"{target} {'cannot attack itself' if target == attackers[0] else 'is dead'}. Name another target."
            )
        yield attackers[0], target
        return
    spread = cycle(named)
    for at, who in enumerate(attackers):
        target = next((t for _, t in zip(named, spread, strict=False) if t != who and draft[t].status != "dead"), "")
        if not named:
            target = usual_target(draft.fight, draft[who])
        if target and not unable(draft.fight, who):
            yield who, target
        elif not at:
            raise Refusal("There is nobody left for them to attack.")


def usual_target(fight: Fight, attacker: Combatant) -> str:
    """Whom it was fighting, if they still stand; else the opponent with the fewest of its side on them."""
    held = fight.combatants.get(attacker.target)
    if held and held.in_reach and held.can_act and held.side != attacker.side:
        return held.id
    opponents = fight.opponents(attacker)
    beset = [c.target for c in fight.combatants.values() if c.side == attacker.side and c.can_act]
    return min(opponents, key=lambda c: (not c.can_act, beset.count(c.id))).id if opponents else ""


def _take_up(draft: Draft, who: str, arm: Arm) -> None:
    if arm.name not in FLASK_NAMES and arm != arm_in_use(draft[who]):
        draft.emit(ev.Wielded(who, arm.name, None if arm in arms(draft[who]) else arm.parts[0]))


def _strike(
    draft: Draft, who: str, target: str, weapon: Weapon, given: Circumstances, calls: _Calls, part: str, fields: Fields
) -> None:
    rules = draft.fight.rules
    matchup = size_up_any(draft[who], weapon, draft[target], rules, given)
    called = calls.take()
    if calls.for_hits and called.damage:
        # Ask first whether it hits; a miss leaves the typed damage for the next hit.
        if called.roll in BLANKS:
            raise OpenRefusal("With a d20 left to roll, give damage or _ for every attack.")
        if not throw(matchup, draft.cup.spare(), replace(called, damage=""), who, part).hit:
            calls.damages.insert(0, called.damage)
            called = replace(called, damage="")
    outcome = throw(matchup, draft.cup, called, who, part)
    flask = FLASKS[rules.edition].get(weapon.name)
    draft.emit(ev.Struck(who, target, weapon.name, weapon.kind, outcome, flask.element if flask else ""))
    if draft[target].status != "dead":
        if outcome.effect == "entangled":
            draft.emit(ev.Afflicted(target, condition_named("entangled")))
        if flask and flask.next_round and outcome.damage:
            burns = draft.cup.total(Dice.parse(flask.next_round), "burning", who)
            draft.emit(ev.Afflicted(target, Condition("burning", burns=burns), 1))
        if outcome.hit and outcome.destroys:
            _destroy(draft, target, outcome.destroys, fields.get("destroy", ""))
        if outcome.hit and not matchup.ranged:
            powers.after_hit(draft, who, target, weapon.name)
    if not matchup.ranged:
        powers.on_meeting(draft, who, target)


def _destroy(draft: Draft, target: str, chance: int, typed: str) -> None:
    roll = draft.cup.shown(D100, "destruction", target, typed) if chance < 100 else 0
    if roll:
        draft.emit(ev.Checked(target, "chance", "destruction", roll, chance, roll <= chance))
    if roll <= chance:
        draft.emit(ev.Slain(target, "the weapon's magic"))


@verb("target WHO TARGETS", "who target", aliases=("aim",))
def target(draft: Draft, fields: Fields) -> None:
    """Set whom a group will attack. Several targets are shared out in order."""
    attackers = living(draft.fight, fields, "and attacks nobody.")
    for who, victim in zip(attackers, cycle(all_of(draft.fight, fields, "target")), strict=False):
        if who == victim:
            raise Refusal(f"{who} cannot attack itself. Name another target.")
        draft.emit(ev.Aimed(who, victim))


@verb("wield WHO WEAPON [grip=one|both]", "who with...?", options=("grip",))
def wield(draft: Draft, fields: Fields) -> None:
    """Change weapon or grip without attacking."""
    who = one_of(draft.fight, fields)
    _take_up(draft, who, choose_arm(draft.fight, draft[who], fields, draft.library))


@verb("splash WHO holy water|oil [die=]", "who with...", options=("die",))
def splash(draft: Draft, fields: Fields) -> None:
    """A flask breaks beside someone. A direct hit is `attack` with `with=`."""
    edition = draft.fight.rules.edition
    name = find(fields["with"], FLASK_NAMES, "flask")
    flask = FLASKS[edition][name]
    for who in living(draft.fight, fields, "and takes no more harm."):
        if harms(flask, draft[who].sheet, edition):
            amount = draft.cup.total(Dice.parse(flask.splash), "splash", who, fields.get("die", ""))
            draft.emit(ev.Harmed(who, amount, flask.element))
        else:
            draft.emit(ev.Spared(who, name, "immune"))
