"""One run: the rest of a fight, played by the engine's own events and procedures."""

from random import Random

from engine.attack.matchup import Matchup
from engine.attack.resolve import Called, throw
from engine.commands.attacking import unable
from engine.commands.checks import answer
from engine.commands.rounds import rollers
from engine.creatures.conditions import condition_named
from engine.dice import D6, D100, Cup
from engine.fight import events as ev
from engine.fight.arms import attacks_left
from engine.fight.draft import Draft
from engine.fight.fold import fold, settle
from engine.fight.state import Fight
from engine.forecast import tactics
from engine.forecast.ending import Ending, Verdict, decided, ending_of
from engine.forecast.sizing import Plan, Sizer
from engine.library import Library
from engine.procedures import powers
from engine.procedures.morale import call_for_checks
from engine.procedures.turning import turn_undead, turnable

MAX_ROUNDS = 100

_ROLLED = Called()


def in_the_open(fight: Fight) -> Fight:
    """Where every run starts: the hidden have stepped out, and declared spells are given up."""
    everyone = fight.combatants.values()
    events: list[ev.Event] = [ev.Hid(c.id, False) for c in everyone if c.hidden]
    events += [ev.Declared(c.id, "") for c in everyone if c.declared]
    return fold(fight, events)


class Playout:
    """Plays a fight that is `in_the_open` to its end, once."""

    def __init__(self, start: Fight, sizer: Sizer, source: Random) -> None:
        self.start = start
        self.sizer = sizer
        self.source = source
        self.draft = Draft(start, Cup(source), Library())
        self.to_turn = set(tactics.clerics_to_turn(start))

    def play(self) -> Ending:
        verdict = self._play()
        return ending_of(self.start, self.draft.fight, verdict)

    def _play(self) -> Verdict:
        draft = self.draft
        self._follow_up(self.start)
        while not (verdict := decided(draft.fight)):
            if who := draft.fight.current:
                self._take_turn(who)
                draft.emit(ev.Passed(who))
                continue
            draft.fight = settle(draft.fight)
            if verdict := decided(draft.fight):
                break
            if draft.fight.round >= self.start.round + MAX_ROUNDS or self._at_a_standstill():
                return "stalemate"
            draft.emit(ev.RoundBegan({who: draft.cup.shown(D6, "initiative", who) for who in rollers(draft.fight)}))
        return verdict

    def _at_a_standstill(self) -> bool:
        """Nobody can do anything to anybody, and waiting will not change that."""
        fight = self.draft.fight
        for one in fight.combatants.values():
            if one.status != "up":
                continue
            if any(condition.ends is not None for condition in one.conditions):
                return False
            if not unable(fight, one.id) and (tactics.can_harm_anyone(fight, one, self.sizer) or self._turns(one.id)):
                return False
        return True

    def _turns(self, who: str) -> bool:
        return who in self.to_turn and tactics.worth_turning(self.draft.fight, self.draft[who])

    def _take_turn(self, who: str) -> None:
        draft, before = self.draft, self.draft.fight
        if unable(before, who):
            return
        if before.spent.get(who):
            self._attack(who)
        elif patient := tactics.choose_patient(before, draft[who], idle=False):
            draft.emit(ev.Acted(who, wholly=True), ev.Bound(patient))
        elif self._turns(who):
            self.to_turn.remove(who)
            turn_undead(draft, who, turnable(before, draft[who]))
            self._follow_up(before)
        elif not self._attack(who) and (patient := tactics.choose_patient(before, draft[who], idle=True)):
            draft.emit(ev.Acted(who, wholly=True), ev.Bound(patient))

    def _attack(self, who: str) -> bool:
        """Make all the attacks that it has in this slot. False if it found nobody to attack."""
        draft = self.draft
        found = False
        while choice := tactics.choose_target(draft.fight, draft[who], self.sizer, self.source):
            found, (target, plan) = True, choice
            if draft[who].target != target:
                draft.emit(ev.Aimed(who, target))
            if draft[who].weapon != plan.arm.name:
                draft.emit(ev.Wielded(who, plan.arm.name))
            left = attacks_left(draft.fight, who)
            if left:
                before = draft.fight
                draft.emit(ev.Acted(who, shot="/" in plan.arm.parts[0].rate_of_fire))
                self.routine(who, target, plan)
                self._follow_up(before)
            if left <= 1 or unable(draft.fight, who):
                break
        return found

    def routine(self, who: str, target: str, plan: Plan) -> None:
        for matchup in plan.matchups:
            if self.draft[target].status != "dead":
                self._strike(who, target, matchup)

    def _strike(self, who: str, target: str, matchup: Matchup) -> None:
        draft, weapon = self.draft, matchup.weapon
        outcome = throw(matchup, draft.cup, _ROLLED, who)
        draft.emit(ev.Struck(who, target, weapon.name, weapon.kind, outcome))
        if outcome.hit and draft[target].status != "dead":
            if outcome.effect == "entangled":
                draft.emit(ev.Afflicted(target, condition_named("entangled")))
            if outcome.destroys and draft.cup.shown(D100, "destruction", target) <= outcome.destroys:
                draft.emit(ev.Slain(target))
            if not matchup.ranged:
                powers.after_hit(draft, who, target, weapon.name)
        if not matchup.ranged:
            powers.on_meeting(draft, who, target)

    def _follow_up(self, before: Fight) -> None:
        """Roll every save, drain and morale check that is owed, and those that they lead to."""
        draft = self.draft
        call_for_checks(draft, before)
        while draft.fight.prompts:
            before = draft.fight = settle(draft.fight)
            if before.prompts:
                answer.run(draft, {})
                call_for_checks(draft, before)
