"""A player's ways to attack: with a weapon, with a flask, to subdue, and with bare hands to grapple."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from engine.attack.damage_dice import damage_dice
from engine.commands.player_limits import why_no_attack
from engine.commands.player_maneuvers import why_no_grapple
from engine.creatures.combatant import Combatant
from engine.fight.attack_options import AttackOption, option_in_use
from engine.fight.state import PARTY
from engine.fight.supply_options import all_options, number_left
from engine.procedures.grappling import GRAPPLED, GRAPPLING
from engine.procedures.reach import option_to_offer, why_out_of_reach
from engine.procedures.tactics import usual_target
from engine.rules import Rules
from engine.views.audience import Sight
from engine.views.board import Board
from engine.views.player_actions import ActionField, AttackAction, Carried, PlainAction, PlayerAction
from engine.weapons.armory import base_weapons
from engine.weapons.grip import needs_both_hands
from engine.weapons.weapon import Weapon

D20 = ActionField("roll", "d20", "die", "What your d20 shows. A blank is rolled.")
TO_HIT = (D20, ActionField("damage", "damage", "die", "What your damage dice show. A blank is rolled."))

_ATTACK = AttackAction((), "", {}, "", name="attack", title="Attack", about="Attack a foe with one of your weapons.")
_THROW = replace(_ATTACK, name="throw", title="Throw flask", about="Throw a flask at a foe, in place of an attack.")
_SUBDUE = replace(_ATTACK, name="subdue", title="Subdue", about="Attack in melee, but leave a foe that falls alive.")
_GRAPPLE = PlainAction(
    "grapple",
    name="grapple",
    title="Grapple",
    about="Roll to hit with bare hands, and hold a foe until it breaks free.",
)


def attack_actions(sight: Sight, own: Combatant, seen: Board, typed_dice: bool) -> Iterator[PlayerAction]:
    fight = sight.now
    weapons, in_hand = _carried(own, fight.rules)
    up, down = ([row.id for row in seen.rows if row.side != PARTY and row.status == now] for now in ("up", "down"))
    targets, usual = dict.fromkeys(up + down, in_hand), sight.label(fight.combatants.get(own.target))
    if fight.has_positions:
        for foe in (c for c in fight.combatants.values() if sight.label(c) in targets):
            reaching = option_to_offer(fight, own, foe)
            targets[sight.label(foe)] = reaching.name if reaching else ""
        usual = sight.label(fight.combatants.get(usual_target(fight, own)))
    fighting = [row.id for row in seen.rows if row.id in up and not row.out] or up
    usual = usual if usual in fighting else next(iter((*fighting, *down)), "")
    why_not, dice = (
        why_no_attack(fight, own) or ("" if targets else "No foe is in sight."),
        TO_HIT if typed_dice else (),
    )

    def attack(kind: AttackAction, weapons: tuple[Carried, ...], in_hand: str, targets: dict[str, str]) -> AttackAction:
        return aimed_attack(
            replace(kind, weapons=weapons, in_hand=in_hand, targets=targets, fields=dice, why_not=why_not), usual
        )

    yield attack(_ATTACK, weapons, in_hand, targets)
    if flasks := tuple(one for one in weapons if one.kind == "flask" and one.left != 0):
        yield attack(_THROW, flasks, flasks[0].name, dict.fromkeys(targets, flasks[0].name))
    if not own.has(GRAPPLED, GRAPPLING):
        if by_hand := _melee_weapons(own, fight.rules):
            held = in_hand if in_hand in by_hand else next(iter(by_hand))
            in_melee = _in_melee(sight, own, {held: by_hand[held]} | by_hand, targets)
            yield attack(_SUBDUE, tuple(one for one in weapons if one.name in by_hand), held, in_melee)
        yield _grapple(sight, own, up, usual, dice[:1], why_not or why_no_grapple(fight, own))


def _in_melee(sight: Sight, own: Combatant, weapons: dict[str, Weapon], foes: Iterable[str]) -> dict[str, str]:
    """Each foe with the first of these weapons that reaches it, or "" if none does."""
    fight, reaching = sight.now, dict.fromkeys(foes, next(iter(weapons)))
    for foe in fight.combatants.values() if fight.has_positions else ():
        if (label := sight.label(foe)) in reaching:
            reaching[label] = next((n for n, one in weapons.items() if not why_out_of_reach(fight, own, one, foe)), "")
    return reaching


def _grapple(
    sight: Sight, own: Combatant, foes: list[str], usual: str, dice: tuple[ActionField, ...], why_not: str
) -> PlainAction:
    fight = sight.now
    if fight.has_positions and not why_not:
        fist, by_label = base_weapons()["fist"], {sight.label(c): c for c in fight.combatants.values()}
        foes = [label for label in foes if not why_out_of_reach(fight, own, fist, by_label[label])]
    usual = usual if usual in foes else next(iter(foes), "")
    foe = ActionField("target", "Target", "target", "The foe to hold.", tuple(foes), usual)
    return replace(
        _GRAPPLE, hint="d20", fields=(foe, *dice), why_not=why_not or ("" if foes else "No foe is in reach.")
    )


def aimed_attack(attack: AttackAction, target: str) -> AttackAction:
    """An attack that offers this target, with the weapon for it and its dice as the hint."""
    weapon = next((one for one in attack.weapons if one.name == attack.targets.get(target)), None)
    hint = f"{weapon.name} on {target}: {weapon.dice}" if weapon else target and f"{target} is out of reach"
    return replace(attack, usual=target, hint=hint)


@lru_cache(maxsize=16)
def _carried(own: Combatant, rules: Rules) -> tuple[tuple[Carried, ...], str]:
    """A character's weapons, and the name of the one in hand."""

    def shown(option: AttackOption) -> Carried:
        weapon = option.parts[0]
        has_one_grip = weapon.is_missile or needs_both_hands(weapon, rules)
        kind, left = "flask" if option.is_flask else weapon.kind, number_left(own, option)
        return Carried(option.name, kind, weapon.both_hands, not has_one_grip, left, _dice(own, option, rules))

    in_hand = option_in_use(own)
    return tuple(map(shown, all_options(own, rules.edition))), in_hand.name if in_hand else ""


@lru_cache(maxsize=16)
def _melee_weapons(own: Combatant, rules: Rules) -> dict[str, Weapon]:
    options = all_options(own, rules.edition)
    return {one.name: one.parts[0] for one in options if not (one.is_flask or one.parts[0].is_missile)}


def _dice(own: Combatant, option: AttackOption, rules: Rules) -> str:
    """The dice of an attack, in words that are the same whatever the target is."""
    if len(option.parts) > 1:
        return "a d20 and damage for each"
    usual, large = (damage_dice(option.parts[0], own.sheet, is_large, rules).bare for is_large in (False, True))
    if not usual.groups:
        return "d20"
    return f"d20, then {usual}" if large == usual else f"d20, then {usual} ({large} if large)"
