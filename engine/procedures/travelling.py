"""Bringing a saved party into a fight, and taking allies along from one."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.creatures.combatant import Combatant
from engine.fight import events as ev
from engine.fight.draft import Draft
from engine.fight.handover import handed_over, key_of, on_the_road
from engine.fight.labels import character_id, kind_of, monster_ids
from engine.fight.state import PARTY, Fight
from engine.lookup import matches, normalized
from engine.party.settings import settings_agreed, settings_to_adopt
from engine.party.update import Update, update_for
from engine.procedures.experience import counted_foes, fate, settle_last_end
from engine.procedures.joining import check_room, id_for_character


def recruit_allies(draft: Draft) -> None:
    """Give a permanent id to each living creature on the party's side that is no member yet."""
    for one in list(draft.fight.combatants.values()):
        if one.side == PARTY and not (one.sheet.is_played or one.is_ally or one.status == "dead"):
            draft.emit(ev.Recruited(one.id, one.key or f"{draft.fight_id}/{one.id}"))


def bring_in(draft: Draft, party: str, members: Sequence[Combatant], with_removed: bool = False) -> None:
    """Tie the fight to a party, or bring it up to date. It emits nothing if the fight is up to date already.

    The fight takes the party's rules. Those who are here keep their ids, and all that has happened to them here.
    """
    settings = draft.library.party_settings(party)
    if adopted := settings_to_adopt(draft.fight, settings):
        draft.emit(ev.RulesChanged(adopted, party=party))
    agreed, inherited = settings_agreed(draft.fight, settings), _inherited(draft.fight, members)
    fight = replace(draft.fight, enlisted=inherited) if inherited else draft.fight
    update, known = update_for(fight, members, draft.library.is_in_town()), handed_over(fight).enlisted
    leaving = set(map(key_of, update.leaving))
    kept = tuple(key for key in map(key_of, known) if key not in leaving)
    removed = [c for c in fight.departed.values() if key_of(c) in kept and c.id not in fight.combatants]
    rescued, stranded = update.rescued, update.stranded
    at_hand = {key_of(c) for c in removed if with_removed and c.status != "dead" and not c.stays_behind} - stranded
    returning = [c for c in removed if key_of(c) in at_hand | rescued and not c.dismissed]
    if fight.party and update == Update() and not returning and not adopted:
        return
    if inherited and fight.inherited:
        _disown(draft, fight.inherited, party)
    elif update != Update() and fight.last_end and any(fight.last_end.awards.values()):
        settle_last_end(draft)  # Other fights have built on it.
    if fight.party:
        draft.emit(*(ev.Removed(c.id) for c in update.leaving if c.id in fight.combatants))
    draft.emit(*(ev.Removed(c.id) for c in fight.combatants.values() if key_of(c) in stranded))
    draft.emit(*(ev.Noted(f"{c.name} is dead, and takes no part.") for c in update.leaving if c.status == "dead"))
    check_room(draft, len(update.joining) + len(returning))
    for one in returning:
        _join(draft, one, one.id)
    ids = tuple(_join(draft, member, _id_for(draft, member)) for member in update.joining)
    tie = ev.Enlisted(party, ids, entry=draft.entry_id, kept=kept, changes=update.changes, inherited=inherited)
    draft.emit(replace(tie, settings=agreed))


def rejoin(draft: Draft, name: str) -> bool:
    """Bring in the member of this name who stayed behind in another room or is dead, and say whether there was one."""
    fight = draft.fight
    members = draft.library.party(fight.party) if fight.party else ()
    found = list(matches(name, {c.name: c for c in members if c.stays_behind or c.status == "dead"}).values())
    if len(found) != 1:
        return False
    settle_last_end(draft)
    member, kept = found[0], tuple(map(key_of, handed_over(fight).enlisted))
    if known := next((c for c in fight.departed.values() if key_of(c) in member.keys), None):
        who = _join(draft, known, known.id)
    else:
        who = _join(draft, member, _id_for(draft, member))
        draft.emit(ev.Enlisted(fight.party, (who,), entry=draft.entry_id, kept=kept))
    draft.emit(*(ev.Cleared(who, held.name) for held in draft[who].conditions if held.stays_behind))
    return True


def _inherited(fight: Fight, members: Sequence[Combatant]) -> tuple[Combatant, ...]:
    """The party's members as a copied fight's original left them; none if the fight is no copy."""
    if not (original := fight.inherited):
        return ()
    keys = {key for member in members for key in member.keys}
    return tuple(on_the_road(original, one) for one in original.everyone if key_of(one) in keys)


def _disown(draft: Draft, original: Fight, party: str) -> None:
    """Leave to a copy's original whatever had been won there, so that the party cannot get it twice."""
    hit_dice = (prompt for prompt in draft.fight.prompts if prompt.kind == "drain" and prompt in original.prompts)
    draft.emit(*(ev.Answered(prompt.key, skipped=True) for prompt in hit_dice))
    beaten = {c.id for c in original.foes if fate(c) != "standing"}
    if original.round or original.ended or beaten or original.treasure:
        paid = counted_foes(draft.fight.last_end) if draft.fight.last_end else {}
        draft.emit(ev.Settled(tuple(sorted({*beaten, *paid})), original.treasure, original.in_room))
        draft.emit(ev.Noted(f"This is a copy. What was won and lost before it was made does not go to {party} again."))


def _id_for(draft: Draft, member: Combatant) -> str:
    """The id that a party's member gets in this fight.

    A namesake stops a first load, but not the bringing up to date of a fight that is tied already.
    """
    if kind := kind_of(member):
        return monster_ids(kind, 1, draft.fight.issued, draft.later_ids)[0]
    joined = (event.like for event in draft.events if isinstance(event, ev.Joined))
    if draft.fight.party or any(normalized(c.name) == normalized(member.name) for c in joined):
        return character_id(member.name, [*draft.fight.issued, *draft.later_ids])
    return id_for_character(draft, member.name)


def _join(draft: Draft, one: Combatant, who: str) -> str:
    draft.emit(ev.Joined(replace(one, id=""), ((who, one.hp, one.max_hp),)))
    return who
