"""The actions of passing time between fights."""

from math import ceil
from typing import Literal

from engine.creatures.conditions import condition_entry
from engine.creatures.wandering_table import Checks, checks_in_force
from engine.dice import Dice
from engine.fight import events as ev
from engine.fight.clock import TURN, party_clock
from engine.fight.draft import Draft
from engine.fight.wanderers import WaitKind, WaitLeft
from engine.records import Record
from engine.refusal import Refusal

_TURNS_AN_HOUR = 6


def count_the_fight(draft: Draft) -> None:
    """Put the rounds fought on the party's clock. With catching breath and binding wounds, they take whole turns."""
    fight, turn = draft.fight, draft.fight.rules.book.rounds_a_turn
    fought = fight.round - (fight.timed_round or 0)
    if fought <= 0:
        is_unsettled = any(held.ends and not held.carried for one in fight.members for held in one.conditions)
        if is_unsettled and not (fight.round or fight.ended):
            # No time has passed, but this settles which spells and lights go on with the party.
            draft.emit(ev.TimePassed(0, "fight"))
        return
    draft.emit(ev.TimePassed(ceil(fought / turn) * turn, "fight"))
    for one in draft.fight.characters:
        lights = (held for held in one.conditions if held.ends and condition_entry(held.name).burns_for_turns)
        draft.emit(*(ev.Cleared(one.id, held.name) for held in lights if not held.carried))


class Wait(Record):
    """Let some rounds of game time pass, up to the turn in which wandering monsters come.

    `rolls` has the dice that were typed for their checks. If it `is_safe`, there are no checks.
    """

    rounds: int
    kind: WaitKind = "wait"
    rolls: tuple[str, ...] = ()
    is_safe: bool = False

    def passes_quietly(self, draft: Draft) -> bool:
        """Pass the time, and say whether nothing came."""
        if draft.fight.queue:
            raise Refusal("A round is under way. End the fight, or the round, before waiting.")
        count_the_fight(draft)
        draft.emit(*(ev.Bound(c.id) for c in draft.fight.characters if c.bleeding))
        rules = draft.fight.rules
        due = checks_in_force(draft.library.wandering_tables(), rules)
        checks = self._checks(draft, due)
        comes = bool(checks) and checks[-1][1] <= due.odds[0]
        rounds = checks[-1][0] * rules.book.rounds_a_turn if comes else self.rounds
        left = WaitLeft(self.rounds - rounds, self.kind) if rounds < self.rounds else None
        spent: Literal["waiting", "resting"] = "waiting" if self.kind == "wait" else "resting"
        draft.emit(ev.TimePassed(rounds, spent, checks, due.odds, left))
        if self.kind == "sleep" and not left:
            awake = (c for c in draft.fight.members if c.status == "up" and not (c.is_helpless or c.stays_behind))
            draft.emit(*(ev.Refreshed(c.id) for c in awake if c.spent_spells or c.spent_powers))
        return not comes

    def _checks(self, draft: Draft, due: Checks) -> tuple[tuple[int, int], ...]:
        """Each check's turn and die, up to the first that brings something. Sleepers are checked for once an hour."""
        rules, typed, checks = draft.fight.rules, iter(self.rolls), []
        most, faces = due.odds
        if self.is_safe or not most or draft.library.is_in_town():
            return ()
        every = max(due.turns, _TURNS_AN_HOUR) if self.kind == "sleep" else due.turns
        first = max(1, every - party_clock(draft.fight).since_check // TURN)
        for turn in range(first, self.rounds // rules.book.rounds_a_turn + 1, every):
            die = draft.roller.total(Dice(((1, faces),)), "wandering monster", typed=next(typed, ""))
            checks.append((turn, die))
            if die <= most:
                break
        return tuple(checks)
