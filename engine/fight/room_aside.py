"""Folding an encounter outside the room: the room's foes and treasure are set aside, and later put back."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.creatures.combatant import Combatant
from engine.fight.handover import handed_over, on_the_road
from engine.fight.labels import update_seen
from engine.fight.open_room import ABANDONED, LEFT_BEHIND, in_room_aside, left_behind
from engine.fight.order import between_rounds
from engine.fight.state import PARTY, Fight, RoomAside


def is_between_encounters(fight: Fight) -> bool:
    """Whether the last fight has ended, or the party has yet to meet anyone here."""
    if fight.queue:
        return False
    in_sight = (c for c in fight.combatants.values() if c.side != PARTY and not (c.hidden or c.unseen))
    return fight.ended or (not fight.round and all(map(_stays_with_party, in_sight)))


def after_leaving(fight: Fight, ahead: Iterable[str]) -> Fight:
    """The fight with only the party in it. `ahead` are the foes who were prepared after its last end."""
    foes, prepared = _foes(fight), set(ahead)
    unmet = [replace(c, hidden=True) for c in foes if c.unseen]  # They must take up no label of the players'.
    if aside := fight.aside:  # These were wanderers too.
        later = tuple(c for c in foes if c.id in prepared)
        aside = replace(aside, foes=(*aside.foes, *later), is_played=aside.is_played and not later)
        bygone = tuple(c for c in foes if c.id not in prepared)
    else:
        is_played = not prepared if fight.ended else not (foes or fight.in_room)
        comrades = tuple(c.id for c in left_behind(fight) if _stays_with_party(c))
        aside, bygone = RoomAside(foes, fight.in_room, fight.distance, fight.asked, is_played, comrades), ()
    return replace(update_seen(_afresh(fight, bygone), *unmet), aside=aside)


def after_returning(fight: Fight) -> Fight:
    """The fight with its room as it was left, and without the wanderers."""
    if not (aside := fight.aside):
        return fight
    after = _afresh(fight, _foes(fight))
    after = replace(
        after,
        combatants=after.combatants | {c.id: c for c in aside.foes},
        in_room=aside.in_room,
        distance=aside.distance,
        asked=aside.asked,
        ended=aside.is_played,
        aside=None,
    )
    return update_seen(after, *aside.foes)


def _stays_with_party(one: Combatant) -> bool:
    return one.side == PARTY or one.sheet.is_played or one.is_ally


def _foes(fight: Fight) -> tuple[Combatant, ...]:
    return tuple(_at_round_0(c, fight.round) for c in fight.combatants.values() if not _stays_with_party(c))


def _afresh(fight: Fight, bygone: tuple[Combatant, ...]) -> Fight:
    """The fight as a new one with the same party would begin."""
    fight = between_rounds(handed_over(fight))

    def moved(one: Combatant) -> Combatant:
        if fight.aside and not in_room_aside(fight, one):  # Wanderers have no room to go back to.
            gone = (replace(held, name=ABANDONED) if held.name == LEFT_BEHIND else held for held in one.conditions)
            one = replace(one, conditions=tuple(gone))
        if not fight.ended or one.side != PARTY or one.stays_behind:
            return _at_round_0(one, fight.round)
        one = replace(_at_round_0(one, fight.round), conditions=on_the_road(fight, one).conditions)
        return replace(one, status="up") if one.status == "fled" and one.hp > 0 else one

    return replace(
        fight,
        combatants={who: moved(c) for who, c in fight.combatants.items() if _stays_with_party(c)},
        bygone=(*fight.bygone, *bygone),
        earlier_rounds=fight.earlier_rounds + fight.round,
        round=0,
        timed_round=0,
        had_surprise=False,
        ended=False,
        asked=(),
        in_room=(),
        distance=0,
        withdrawn="",
    )


def _at_round_0(one: Combatant, now: int) -> Combatant:
    """A combatant as it is in round `now`, for a count of rounds that starts again."""
    conditions = tuple(held if held.ends is None else replace(held, ends=held.ends - now) for held in one.conditions)
    one = replace(one, conditions=conditions)
    return replace(one, shot_in=None, hurt_in=None, last_hurt_in=None, declared=None) if now else one
