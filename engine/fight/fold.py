"""How each event changes a fight. Nothing here rolls or refuses: replaying a log always gives the same fight."""

from collections.abc import Iterable
from typing import assert_never

import msgspec
from msgspec.structs import replace

from engine.creatures.combatant import Combatant, Declaration
from engine.creatures.immunity import has_suffered
from engine.creatures.looks import keeping_secrets, with_fewer_unidentified
from engine.creatures.sheet import Sheet
from engine.creatures.supplies import one_fewer
from engine.fight import events as ev
from engine.fight import order, wounds
from engine.fight.belongings import after_belongings
from engine.fight.clock import after_time
from engine.fight.formation import with_formation_updated
from engine.fight.handover import after_import, after_rules_change, enlisted, handed_over
from engine.fight.holds import with_holds_checked
from engine.fight.initiative import surprise_slots
from engine.fight.labels import kind_of, update_seen
from engine.fight.open_room import after_retreat, after_return
from engine.fight.rewards import after_end, after_find, after_settling, after_sharing
from engine.fight.room_aside import after_leaving, after_returning
from engine.fight.sight import arrives_unseen, with_foes_shown
from engine.fight.state import PARTY, Fight, Prompt

# The commonest events. None of them changes who stands where, or who is in sight.
_MOVE_NOBODY = {ev.Acted, ev.Passed, ev.Targeted, ev.Answered, ev.Declared, ev.Remarked, ev.Spared}


def fold(fight: Fight, events: Iterable[ev.Event]) -> Fight:
    """The fight after one entry's events."""
    for event in events:
        fight = apply(fight, event)
    return settle(fight)


def settle(fight: Fight) -> Fight:
    """What follows once an entry is complete: the order moves on, and prompts that no longer matter lapse."""
    fight = with_formation_updated(fight, order.settled(fight))
    if fight.kept_up:
        fight = with_formation_updated(fight, with_holds_checked(fight))
    if fight.prompts:
        fight = replace(fight, prompts=tuple(prompt for prompt in fight.prompts if _matters(fight, prompt)))
    return fight


def apply(fight: Fight, event: ev.Event) -> Fight:
    if type(event) in _MOVE_NOBODY:
        return _applied(fight, event)
    after = _applied(with_foes_shown(fight, event), event)
    return with_formation_updated(fight, after, event) if fight.rules.abreast or after.rules.abreast else after


def _applied(fight: Fight, event: ev.Event) -> Fight:
    if isinstance(event, ev.Attacked):
        return _apply_attack(fight, event)
    if isinstance(event, ev.CombatantEvent):
        return (
            _apply_to_combatant(fight, fight.combatants[event.who], event) if event.who in fight.combatants else fight
        )
    match event:
        case ev.RoundBegan(dice, bonuses):
            dice = dice | {who: dice[who] + added for who, (_, added) in bonuses.items()}
            return order.begin_round(handed_over(fight), dice)
        case ev.Moved(feet, side, how, chargers, first):
            withdrawn = side if how == "withdraw" and (not fight.distance or fight.withdrawn) else ""
            return order.interrupted(replace(fight, distance=feet, chargers=chargers, withdrawn=withdrawn), first)
        case ev.Retreated():
            return after_retreat(fight, event)
        case ev.Returned():
            return after_return(fight)
        case ev.Asked(prompt):
            asked = (*fight.asked, prompt.key) if prompt.kind == "morale" else fight.asked
            return replace(fight, prompts=(*fight.prompts, prompt), asked=asked)
        case ev.Answered(key):
            return replace(fight, prompts=tuple(prompt for prompt in fight.prompts if prompt.key != key))
        case ev.Joined(like, members):
            like = replace(like, unseen=arrives_unseen(fight, like))
            return _join(fight, [replace(like, id=who, hp=hp, max_hp=most) for who, hp, most in members])
        case ev.Reserved(ids):
            return replace(fight, issued=ids | fight.issued)
        case ev.RulesChanged():
            return after_rules_change(fight, event)
        case ev.Surprised(_, lost):
            fight = order.end_round(fight)
            return replace(fight, queue=surprise_slots(fight, lost), surprise=True, had_surprise=True)
        case ev.Noted(text, who):
            noted = fight.combatants.get(who)
            return fight.having(replace(noted, notes=(*noted.notes, text))) if noted else fight
        case ev.Enlisted():
            return enlisted(fight, event)
        case ev.Imported():
            return after_import(fight, event)
        case ev.LaidOut(finds):
            return replace(fight, in_room=(*fight.in_room, *finds))
        case ev.Ended():
            return after_end(fight, event)
        case ev.TimePassed():
            return after_time(fight, event)
        case ev.Found():
            return after_find(fight, event)
        case ev.Shared():
            return after_sharing(fight, event)
        case ev.Offered(offer):
            return replace(fight, offer=offer)
        case ev.RoomLeft(ahead):
            return after_leaving(fight, ahead)
        case ev.RoomEntered():
            return after_returning(fight)
        case ev.Settled():
            return after_settling(fight, event)
        case ev.Rolled():
            return fight  # It is only told.
        case _:
            assert_never(event)


def _apply_to_combatant(fight: Fight, one: Combatant, event: ev.AnyCombatantEvent) -> Fight:
    match event:
        case ev.Passed():
            return order.passed(fight, one.id)
        case ev.Acted():
            fight = fight.having(replace(one, shot_in=fight.round)) if event.shot else fight
            return order.acted(fight, one.id, event.wholly, event.out_of)
        case ev.Targeted():
            return fight.having(replace(one, target=event.target))
        case ev.Harmed(_, amount, element):
            return _wound(fight, one, amount, element)
        case ev.Slain():
            return _after_damage(fight, one, wounds.slain(one))
        case ev.Afflicted(_, condition, rounds):
            timed = replace(condition, ends=None if rounds is None else fight.round + rounds)
            if rounds and (fight.timed_round == fight.round or (fight.ended and not fight.round)):
                timed = replace(timed, carried=rounds)
            after = wounds.afflicted(one, timed, fight.tables.conditions_stack)
            if condition.kept_up and one.id not in fight.kept_up:
                fight = replace(fight, kept_up=(*fight.kept_up, one.id))
            return fight.having(_without_spell(fight, after) if condition.no_turn else after)
        case ev.Checked(kind="save", passed=False) if fight.edition_tables.failed_save_spoils_spell:
            return fight.having(_without_spell(fight, one))
        case ev.Checked() | ev.Spared() | ev.Remarked() | ev.Struggled():
            return fight  # They are only told.
        case ev.Spoiled():
            return fight.having(_without_spell(fight, one))
        case ev.Cast():
            is_for_later = one.declared is not None and one.declared.round > fight.round and bool(fight.queue)
            return fight if is_for_later or not one.declared else fight.having(replace(one, declared=None))
        case ev.Declared(who, what, segments, targets, dice, slot):
            this_round = not fight.surprise and any(slot.who == who for slot in fight.queue)
            when = fight.round if this_round else fight.round + 1
            declared = Declaration(what, segments, when, False, targets, dice, slot) if what else None
            return order.redeclared(fight.having(replace(one, declared=declared)), who)
        case ev.Paid() | ev.Gave() | ev.Wore() | ev.Identified():
            return after_belongings(fight, one, event)
        case ev.Removed(who):
            if one.key:
                fight = replace(fight, departed=fight.departed | {who: one})
            return replace(
                order.without(fight, who), combatants={i: c for i, c in fight.combatants.items() if i != who}
            )
        case ev.VisibilityChanged() | ev.Disguised() | ev.Edited():
            after = _changed(fight, one, event)
            return update_seen(fight.having(after), after)
    return fight.having(_changed(fight, one, event))


def _changed(fight: Fight, one: Combatant, event: ev.Change) -> Combatant:
    """The combatant after an event that touches nobody else."""
    match event:
        case ev.Healed(_, amount):
            return wounds.healed(one, amount, fight.edition_tables)
        case ev.Cleared(_, name, source):
            return wounds.cleared(one, name, source)
        case ev.HeldOn(_, victim, name, amount):
            return wounds.held_on(one, victim, name, amount, fight.round)
        case ev.Wielded(_, name, weapon):
            carried = {(held.name, held.hand): held for held in (*one.sheet.weapons, weapon) if held}
            weapons = tuple(carried.values())
            # A sheet is the key of many caches, which find the same object much sooner than an equal one.
            sheet = one.sheet if weapons == one.sheet.weapons else replace(one.sheet, weapons=weapons)
            return replace(one, weapon=name, sheet=sheet)
        case ev.AuraMet(_, aura):
            return replace(one, auras_met=(*one.auras_met, aura))
        case ev.Adjusted(_, hp, max_hp, xp, hp_word):
            one = replace(
                one,
                max_hp=max(1, one.max_hp + max_hp),
                xp=one.xp + xp,
                hp_word=one.hp_word if hp_word is None else hp_word,
            )
            if fight.tables.caps_hit_points:
                hp = min(hp, one.max_hp - one.hp)
            return wounds.with_hit_points(one, one.hp + hp, fight.edition_tables) if hp else one
        case ev.Edited(_, changes) | ev.Corroded(_, changes):
            edited = msgspec.convert(msgspec.to_builtins(one.sheet) | changes, Sheet)
            return replace(one, sheet=keeping_secrets(one.sheet, edited))
        case ev.VisibilityChanged(_, hidden):
            return replace(one, hidden=hidden, unseen=one.unseen and hidden)
        case ev.Disguised(_, alias):
            return replace(one, alias=alias)
        case ev.SideChanged(_, side):
            return replace(one, side=side, unseen=one.unseen and side != PARTY, came_with=_came_with(fight, one, side))
        case ev.Fled(_, fled):
            if one.hp <= 0 or one.status == "dead":
                return one
            return replace(one, status="fled" if fled else "up")
        case ev.Bound():
            return replace(one, bound=one.status == "down")
        case ev.Drained(_, name, xp, spells):
            return wounds.drained(one, name, xp, spells)
        case ev.LevelHpLost(_, amount):
            return wounds.without_level_hp(one, amount)
        case ev.Restored(_, name, xp):
            return wounds.restored(one, name, xp)
        case ev.Placed(_, rank, behind, holds_back):
            changes = {"rank": rank, "behind": behind, "holds_back": holds_back}
            return replace(one, **{name: value for name, value in changes.items() if value is not None})
        case ev.Swapped():
            return one  # It changes the formation alone.
        case ev.Spent():
            return _after_spending(one, event)
        case ev.Refreshed(_, powers):
            return replace(one, spent_spells=(), spent_powers=() if powers else one.spent_powers)
        case ev.Diminished(_, name, by):
            return wounds.diminished(one, name, by)
        case ev.Leveled(_, name, hp):
            one, gained = wounds.without_lost_level(one, name), hp if one.hp > 0 else 0
            return replace(one, sheet=wounds.shifted(one.sheet, name, 1), hp=one.hp + gained, max_hp=one.max_hp + hp)
        case ev.Recruited(_, key):
            return replace(one, key=key, is_ally=True)
        case ev.Dismissed():
            return replace(one, dismissed=True)
        case ev.Aged(_, years):
            return replace(one, aged=one.aged + years)
        case _:
            assert_never(event)


def _came_with(fight: Fight, one: Combatant, side: str) -> str:
    """The side to remember for one who goes over to the party or from it.

    To move a creature before anything has happened to it only puts a slip right, so nothing is remembered then.
    """
    if one.came_with or not fight.tables.remembers_sides or PARTY not in (one.side, side):
        return one.came_with
    is_a_member = one.side == PARTY and (one.sheet.is_played or one.is_ally)
    return one.side if is_a_member or fight.round or one.met or one.conditions else ""


def _after_spending(one: Combatant, spent: ev.Spent) -> Combatant:
    match spent.kind:
        case "ammo":
            sheet = replace(one.sheet, ammo=one_fewer(one.sheet.ammo, spent.what))
            return replace(one, sheet=with_fewer_unidentified(sheet, spent.what, 0))
        case "item":
            sheet = replace(one.sheet, items=one_fewer(one.sheet.items, spent.what))
            return replace(one, sheet=with_fewer_unidentified(sheet, spent.what, spent.is_unidentified))
        case "spell":
            return replace(one, spent_spells=(*one.spent_spells, spent.what)) if spent.what in one.spells_left else one
        case "power":
            return replace(one, spent_powers=(*one.spent_powers, spent.what))
        case _:
            assert_never(spent.kind)


def _join(fight: Fight, newcomers: list[Combatant]) -> Fight:
    edition = fight.edition_tables
    newcomers = [c if c.hp > 0 or c.status == "dead" else wounds.with_hit_points(c, c.hp, edition) for c in newcomers]
    fight = replace(
        fight,
        combatants=fight.combatants | {c.id: c for c in newcomers},
        issued=fight.issued | {c.id: kind_of(c) for c in newcomers},
    )
    return order.joined(update_seen(fight, *newcomers), newcomers)


def _apply_attack(fight: Fight, attack: ev.Attacked) -> Fight:
    for who in (attack.who, attack.target):
        if (one := fight.combatants.get(who)) and not (one.met or one.hidden):
            fight = fight.having(replace(one, met=True))
    target = fight.combatants.get(attack.target)
    return _wound(fight, target, attack.outcome.damage, attack.element) if target else fight


def _wound(fight: Fight, one: Combatant, amount: int, element: str) -> Fight:
    if not amount:
        return fight
    return _after_damage(fight, one, wounds.wounded(one, amount, element, fight.edition_tables, fight.round))


def _after_damage(fight: Fight, before: Combatant, after: Combatant) -> Fight:
    """Put a hurt combatant back. It loses a spell, unless it acts at this same instant; then it acts even if felled."""
    at_once = order.acts_at_once(fight, before.id)
    if at_once and before.can_act and after.status != "up" and not order.is_spent(fight, before.id):
        fight = replace(fight, falling=(*fight.falling, before.id))
    if not at_once:
        after = _without_spell(fight, after)
    return fight.having(after)


def _without_spell(fight: Fight, caster: Combatant) -> Combatant:
    declared = caster.declared
    if declared is None or declared.segments is None or declared.lost or (declared.round > fight.round and fight.queue):
        return caster
    caster = _after_spending(caster, ev.Spent(caster.id, declared.slot, "spell"))
    return replace(caster, declared=replace(declared, lost=True))


def _matters(fight: Fight, prompt: Prompt) -> bool:
    if prompt.kind == "morale":
        group = (fight.combatants[who] for who in prompt.group if who in fight.combatants)
        gone = fight.edition_tables.leaves_melee
        return not fight.ended and any(c.status == "up" and not (c.has(*gone) or c.is_noncombatant) for c in group)
    if prompt.kind in ("spell", "attack") and (fight.ended or fight.round > prompt.round):
        return False
    if prompt.kind == "attack":
        target = fight.combatants.get(prompt.source)
        return prompt.who in fight.combatants and target is not None and target.status != "dead" and target.hp > 0
    one = fight.combatants.get(prompt.who)
    return one is not None and one.status != "dead" and not (prompt.power and has_suffered(one, prompt.power))
