"""How a fight's characters have fallen behind their party."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.creatures.combatant import Combatant
from engine.creatures.supplies import count_of
from engine.fight.events import Cast, Event
from engine.fight.handover import handed_over, key_of
from engine.fight.open_room import is_left_open
from engine.fight.state import Fight
from engine.fight.wounds import with_hit_points
from engine.party.results import between_fights
from engine.records import Record
from engine.refusal import OpenRefusal


class Update(Record):
    """What it takes to bring a fight up to date.

    Attributes:
        changes: Members as the fight last knew them, and as they now are.
        joining: Members who are with the party and can fight, and whom the fight has never had.
        leaving: Those who are members no longer and, before the party has gone in, those who have died.
    """

    changes: tuple[tuple[Combatant, Combatant], ...] = ()
    joining: tuple[Combatant, ...] = ()
    leaving: tuple[Combatant, ...] = ()

    @property
    def stranded(self) -> set[str]:
        """The keys of those who have stayed behind in another room."""
        return {was.key for was, now in self.changes if now.stays_behind and not was.stays_behind}

    @property
    def rescued(self) -> set[str]:
        """The keys of those who had stayed behind, and are with the party again."""
        return {
            was.key for was, now in self.changes if was.stays_behind and not now.stays_behind and now.status != "dead"
        }


def update_for(fight: Fight, members: Sequence[Combatant], with_bodies: bool = False) -> Update:
    """What a fight lacks of its party. `with_bodies` has the dead join it too, if they were brought home."""
    known = list(map(between_fights, handed_over(fight).enlisted))
    by_key = {key: c for c in members for key in c.keys}
    slain = {key_of(c) for c in (fight.departed | fight.combatants).values() if c.status == "dead"}
    is_outside = not (fight.round or fight.ended) or is_left_open(fight)
    changes, leaving = [], []
    for was in known:
        now = by_key.get(was.key)
        if now and was.key in slain and was.status != "dead":
            continue  # Its death here is the last word, whatever becomes of the rest.
        if now is None:
            leaving += [] if was.dismissed else [was]
        elif is_outside and can_fight(fight, was) and not can_fight(fight, now):
            leaving.append(as_known(now, was))
        elif as_known(now, was) != was:
            changes.append((was, as_known(now, was)))
    keys = {c.key for c in known}
    at_hand = (c for c in members if keys.isdisjoint(c.keys) and not c.stays_behind)
    joining = tuple(c for c in at_hand if can_fight(fight, c) or (with_bodies and c.status == "dead" and not c.is_ally))
    return Update(tuple(changes), joining, tuple(leaving))


def check_supplies(stale: Fight, fresh: Fight, events: Iterable[Event]) -> None:
    """Refuse to use an item that someone had in the `stale` fight, and lacks now that it is up to date."""
    for use in (e for e in events if isinstance(e, Cast) and e.kind == "item" and e.who in stale.combatants):
        had, has = (count_of(fight.combatants[use.who].sheet.items, use.what) for fight in (stale, fresh))
        if had and not has:
            raise OpenRefusal(f"This fight is stale: {use.who} has no {use.what} left.")


def as_known(member: Combatant, here: Combatant) -> Combatant:
    """A member under the id and keys that one fight has for it."""
    return replace(member, id=here.id, key=here.key, other_keys=here.other_keys)


def can_fight(fight: Fight, member: Combatant) -> bool:
    """Whether a member is alive, and would be so under this fight's rules."""
    return "dead" not in (member.status, with_hit_points(member, member.hp, fight.edition_tables).status)
