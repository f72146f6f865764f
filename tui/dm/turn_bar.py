"""The DM's bar during a round: whose turn it is, what they have to roll, and their keys."""

from engine.creatures.casters import has_magic, is_caster
from engine.creatures.combatant import Combatant
from engine.fight.attack_rates import attacks_every_other_round, attacks_left
from engine.fight.events import Moved, RoundBegan, Surprised
from engine.fight.order import has_acted, moved_on
from engine.fight.state import FOES, PARTY
from engine.procedures.movement import feet_a_charge, feet_a_round
from engine.procedures.tactics import offered_target, why_cannot_attack
from engine.views.dice_needed import attack_needs, turning_needs
from engine.views.prompts import spell_due
from engine.views.sentences import in_runs
from tui.bar import Bar
from tui.dm.controller import DmController

_ROOM_FOR_BOTH = 66  # What an attack and turning have of 80 columns, with the cleric's name.
_Labels = dict[str, str]
"""The names of actions, each with its label."""


def turn_bar(dm: DmController) -> Bar:
    """The bar for a turn. Its first key always moves the round on, unless the DM has selected someone else."""
    fight = dm.fight
    current = fight.combatants[moved_on(fight).current or fight.waiting[0]]
    tone, surprise = side_chip(current), "surprise round" if fight.surprise else ""
    if spell := spell_due(fight, current.id) if current.id == fight.current else "":
        asked = f"{current.id}'s {spell} is due", surprise
        return Bar(f"{current.id}'s turn", tone, asked, dm.hints([("next", f"Cast {spell}")]))
    if current.sheet.is_played:
        phrases, labels = _for_a_character(dm, current)
        return Bar(f"{current.id}'s turn", tone, (*phrases, surprise), dm.hints(labels.items()))
    phrases, labels = _for_monsters(dm, current)
    side = {FOES: "Foes'", PARTY: "Allies'"}.get(current.side, f"{current.side}:")
    return Bar(f"{side} turn", tone, (*phrases, surprise), dm.hints(labels.items()))


def side_chip(one: Combatant) -> str:
    return "party-chip" if one.side == PARTY else "foe-chip"


def _for_a_character(dm: DmController, current: Combatant) -> tuple[list[str], _Labels]:
    fight, actor = dm.fight, dm.actor if dm.moved else current
    attack, can_attack = _attack(dm, actor, "" if actor is current else actor.id)
    labels = {"attack": "Attack again" if has_acted(fight, actor.id) else "Attack"} if can_attack else {}
    moves = _moves(dm, actor.side) if actor.side == current.side else {}
    labels = labels or dict(moves)
    if turning := turning_needs(fight, actor) if actor.can_act else "":
        labels["turn"] = "Turn undead"
    if has_magic(actor.sheet) and actor.can_act:
        labels["cast"] = "Cast" if is_caster(actor.sheet) else "Use item"
    passing = {
        "next": "Pass" if actor is current and current.id == fight.current else dm.worded(f"Pass {fight.current}")
    }
    labels = (labels | passing if can_attack or moves else passing | labels) | moves
    left = attacks_left(fight, actor.id) if can_attack else 0
    is_more = left > 1 or (left and fight.spent.get(actor.id))
    more = f"{left} attack{'s' * (left > 1)} left" if is_more else ""
    lost = f"{actor.declared.what} is lost" if actor.declared and actor.declared.lost else ""
    if len(current.id + attack + turning) > _ROOM_FOR_BOTH:
        attack = attack.partition(", then")[0]
    return [attack, turning, more, lost], labels


def _for_monsters(dm: DmController, current: Combatant) -> tuple[list[str], _Labels]:
    fight, actor = dm.fight, dm.actor if dm.moved else current
    if current.hidden and actor is current:
        keys = {"volley": "Keep still", "hide": "Come out", "attack": "Attack unseen"}
        is_alone = (slot := fight.slot_in_sight) is None or fight.combatants[slot.who].side != current.side
        if is_alone:
            return [f"{current.id} is hidden from the players"], keys
    phase = (fight.next_slot_of(current.id) or fight.queue[0]).phase
    alike = (fight.combatants[slot.who] for slot in fight.queue if slot.phase == phase and fight.gets_turn(slot.who))
    acting = [c.id for c in alike if c.side == current.side and not (c.sheet.is_played or c.hidden)]
    attack, can_attack = _attack(dm, actor, actor.id)
    labels = {"volley": "Roll for all" if len(acting) > 1 else f"Roll for {current.id}"}
    if can_attack:
        labels["attack"] = "Your own dice" if acting == [actor.id] else f"{actor.id} alone"
    elif moves := _moves(dm, actor.side):
        labels = {"volley": "Close in or shoot"} | ({"charge": "Charge"} if "charge" in moves else {})
    if has_magic(actor.sheet) and actor.can_act:
        labels["cast"] = "Spell, power"
    return [attack, f"{in_runs(acting)} to act" if len(acting) > 1 else ""], labels


def _moves(dm: DmController, side: str) -> _Labels:
    """The ways in which a side can move up, while the lines are apart and it has not moved in this round."""
    fight, journal = dm.fight, dm.journal
    if not (fight.distance and feet_a_round(fight, side)):
        return {}
    for event in (event for entry in reversed(journal.entries) for event in reversed(journal.events_of(entry))):
        if isinstance(event, Moved) and event.side == side:
            return {}
        if isinstance(event, RoundBegan | Surprised):
            break
    can_charge = feet_a_charge(fight, side) >= fight.distance
    return {"close": "Close in"} | ({"charge": "Charge"} if can_charge else {})


def _attack(dm: DmController, actor: Combatant, subject: str) -> tuple[str, bool]:
    """What the attack key would do, or what stands in its way; and whether it is worth offering."""
    fight = dm.fight
    if why := why_cannot_attack(fight, actor.id):
        return why.partition(".")[0], False
    target = fight.combatants.get(offered_target(fight, actor, dm.aimed_at))
    if target is None:
        if (foes := [one for one in fight.foes if one.status == "up"]) and all(one.hidden for one in foes):
            return "the foes are hidden until you reveal them", False
        return f"the lines are {fight.distance} feet apart" if fight.distance else "nobody is in reach", False
    if actor.id in fight.waiting and not (attacks_left(fight, actor.id) or fight.spent.get(actor.id)):
        return f"{actor.id} has no attack this round" + " (reloading)" * attacks_every_other_round(fight, actor), False
    if actor.id in fight.falling:
        subject = f"{actor.id}'s last blow"
    elif has_acted(fight, actor.id):
        subject = f"{actor.id} has acted. Again"
    return attack_needs(fight, actor, target, subject), True
