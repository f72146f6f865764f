"""An entry as the DM reads it, with all its working."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from engine.fight import events as ev
from engine.fight.attack_rates import attacks_left
from engine.fight.state import PARTY, Fight
from engine.procedures.turning import AUTOMATIC, IMPOSSIBLE
from engine.views.attack_text import attack_row, how_it_looks, plain_working, result_of, verdict, working
from engine.views.combatant_text import tell_combatant_event
from engine.views.event_steps import (
    EventStep,
    event_steps,
    lifted,
    stepped_up,
    tell_fate,
    tell_spell,
    tell_time,
)
from engine.views.general_text import tell_arrival, tell_general_event
from engine.views.rows import dotted, with_rows
from engine.views.sentences import Line, Row, Sentences, Weight, counted, hp_left, in_runs, no_longer_under, row


def tell_dm(before: Fight, events: Sequence[ev.Event], worst_first: bool = False) -> tuple[Line, ...]:
    """The lines that tell the DM of an entry's events.

    `worst_first` tells many attacks by what they cost each victim, and not in the order that they came.
    """
    sentences, told = Sentences(), event_steps(before, events)
    after, events = told[-1].after, [step.event for step in told if step.event]
    told = [step for step, then in zip(told, [*events[1:], None, None], strict=False) if not _drained_again(step, then)]
    attacks = [event for event in events if isinstance(event, ev.Attacked)]
    turning = [event for event in events if isinstance(event, ev.Checked) and event.kind == "turning"]
    if attacks or turning or any(isinstance(event, ev.Moved) for event in events):
        told = [step for step in told if not _only_ends_a_turn(step)]
    if any(isinstance(event, ev.Ended) for event in events):  # The end says what has become of the room.
        told = [step for step in told if not isinstance(step.event, ev.RoomLeft)]
    comes_as_party = any(isinstance(event, ev.Enlisted) and event.members for event in events)
    is_volley = len({attack.who for attack in attacks}) > 1
    if events and all(isinstance(event, ev.Targeted) for event in events):
        sentences.line(minor=True)  # The attacks that follow say it again.
    for aimed in (event for event in events if isinstance(event, ev.Targeted) and not attacks):
        sentences.say(aimed.who, f"is set on {aimed.target}")
    _tell_turning(sentences, before, turning)
    if is_volley:
        _tell_volley(sentences, told[:-1], attacks, worst_first)
    for step in told[-1:] if is_volley else told:
        if isinstance(step.event, ev.Joined):
            newcomers = [step.after.combatants[who] for who, _, _ in step.event.members]
            tell_arrival(sentences, step.after, newcomers, is_shown=not comes_as_party)
        else:
            _tell_step(sentences, step, attacks)
    steppers = stepped_up(before, after, events)
    for one in steppers:
        sentences.say(one.id, "steps up")
    for one in (one for one in steppers if one.sheet.role == "pc"):
        sentences.add(f"To decline: stay {one.id}", "command")
    for cast in (event for event in events if isinstance(event, ev.Cast) and event.left_out):
        sentences.line(f"Left to the DM: {cast.left_out}.", "note")
    only_passes = bool(events) and all(isinstance(event, ev.Passed) for event in events)
    if only_passes and after.current:
        sentences.add(f"Next: {after.current}.", "quiet", shown=False)
    elif before.queue and not after.queue and not any(isinstance(e, ev.Surprised | ev.Ended) for e in events):
        sentences.add("The round is over.", "quiet", shown=False)
    everyone = before.combatants | after.combatants
    lines = with_rows(sentences, {who: one.side == PARTY for who, one in everyone.items()})
    if only_passes and all(part.tone == "quiet" for line in lines for part in line.parts):
        return tuple(replace(line, minor=True) for line in lines)
    return lines


def _only_ends_a_turn(step: EventStep) -> bool:
    """Whether a step does nothing but end a turn.

    After a side's attacks or its move, that they are done goes without saying.
    """
    return isinstance(step.event, ev.Passed) and not step.before.combatants[step.event.who].has_declared_a_spell


def _drained_again(step: EventStep, then: ev.Event | None) -> bool:
    """Whether a step drains a level, and the next drains another from the same victim.

    Of several levels lost at once, only the last is worth telling.
    """
    first = step.event
    return isinstance(first, ev.Drained) and isinstance(then, ev.Drained) and first.who == then.who and not first.spells


def _tell_turning(sentences: Sentences, fight: Fight, attempts: list[ev.Checked]) -> None:
    """Tell the one roll to turn, against what each kind of undead needed, and the roll for how many."""
    if not attempts:
        return
    cells = {AUTOMATIC: "no roll", IMPOSSIBLE: "a higher level"}
    needs = [f"{check.against.lower()} needs {cells.get(check.needed, check.needed)}" for check in attempts]
    needs = needs if attempts[0].against else ["no foe here can be turned"]
    if number := attempts[0].number_turned:
        needs.append(f"up to {number}" if fight.rules.book.turning_counts == "creatures" else f"{number} hit dice")
    who, roll, has_turned = attempts[0].who, attempts[0].roll, any(check.passed for check in attempts)
    shown = row(who, "turns undead" if has_turned else "fails to turn", working=dotted(f"rolled {roll}", *needs))
    sentences.line(f"{who} rolls {roll} to turn: {', '.join(needs)}.", shown=shown)
    sentences.add("" if has_turned else "None is turned.", shown=False)


def _tell_volley(sentences: Sentences, told: list[EventStep], attacks: list[ev.Attacked], worst_first: bool) -> None:
    """Every roll as a minor line, then a line for each victim with all that befell it."""
    first = next(at for at, step in enumerate(told) if isinstance(step.event, ev.Attacked))
    if any(isinstance(step.event, ev.Cast) for step in told[:first]):  # A breath comes before the blows.
        for step in told[:first]:
            _tell_step(sentences, step)
        told = told[first:]
    attackers = in_runs(dict.fromkeys(attack.who for attack in attacks))
    sentences.line(f"{attackers} attack: {counted(len(attacks), 'roll')}.", shown=False)
    for attack in attacks:
        sentences.line(_attack_text(attack, is_routine=True), "quiet", minor=True, shown=False)
    last = max(at for at, step in enumerate(told) if isinstance(step.event, ev.Attacked))
    # A remark after the last blow, such as how a retreat goes, is no part of what befell one victim.
    whom = [
        "" if at > last and isinstance(step.event, ev.Remarked) else _concerns(step.event)
        for at, step in enumerate(told)
    ]
    victims = list(dict.fromkeys(attack.target for attack in attacks))
    missed, made = [], Counter(attack.who for attack in attacks)
    if worst_first:
        costs = {victim: _cost(victim, told) for victim in victims}
        victims.sort(key=costs.__getitem__, reverse=True)
        missed = [victim for victim in victims if not any(costs[victim])]
    for victim in (victim for victim in victims if victim not in missed):
        taken = [attack for attack in attacks if attack.target == victim]
        hits = [attack for attack in taken if attack.outcome.hit]
        damage = sum(attack.outcome.damage for attack in hits)
        by = f" for {damage}, from {in_runs(dict.fromkeys(attack.who for attack in hits))}" if hits else ""
        sentences.line(f"{victim}: {len(hits)} of {len(taken)} hit{by}.", "plain" if hits else "quiet", shown=False)
        after = told[-1].after.combatants.get(victim)
        if damage and after:
            sentences.add(hp_left(after), "tally", shown=False)
        for step in (step for step, who in zip(told, whom, strict=True) if who == victim):
            if isinstance(step.event, ev.Attacked):
                sentences.show(_attack_row(step, step.event, made[step.event.who] > 1))
                _tell_changes(sentences, step)
            else:
                _tell_step(sentences, step)
        if damage and len(hits) > 1 and after and after.status == "up":
            sums = f"{len(hits)} of {len(taken)} attacks hit · {after.hp} left"
            total = row(victim, f"takes {damage} in all", "harm" if after.side == PARTY else "plain", sums)
            sentences.show(replace(total, weight=Weight.TOTAL))
    sentences.line()
    for step in (step for step, who in zip(told, whom, strict=True) if who not in victims):
        if not isinstance(step.event, ev.Attacked):
            _tell_step(sentences, step)
    if missed:
        sentences.line(f"No hit on {in_runs(missed)}.", "quiet", shown=False)
    for step in told:
        if isinstance(step.event, ev.Attacked) and step.event.target in missed:
            sentences.show(_attack_row(step, step.event, made[step.event.who] > 1))


def _cost(victim: str, told: list[EventStep]) -> tuple[bool, bool, int, bool]:
    """What a volley cost one victim, as a key to sort by.

    It says whether the victim fell, whether it faces worse than wounds, its wounds, and whether there is anything to
    tell.
    """
    events = [step.event for step in told if _concerns(step.event) == victim]
    blows = [event.outcome for event in events if isinstance(event, ev.Attacked)]
    before, after = told[0].before.combatants.get(victim), told[-1].after.combatants.get(victim)
    has_fallen = bool(before and after and before.status != after.status)
    is_threatened = any(isinstance(event, ev.Asked | ev.Afflicted | ev.Drained) for event in events)
    is_touched = len(events) > len(blows) or any(blow.hit for blow in blows)
    return has_fallen, is_threatened, sum(blow.damage for blow in blows), is_touched


def _concerns(event: ev.Event | None) -> str:
    return event.prompt.who if isinstance(event, ev.Asked) else ev.subject_of(event)


def _tell_step(sentences: Sentences, step: EventStep, attacks: Sequence[ev.Attacked] = ()) -> None:
    event = step.event
    if step.passes_time:
        if any(old.hp != new.hp or lifted(old, new) for old, new in step.changed()):
            sentences.line()
        _tell_changes(sentences, step)
    if isinstance(event, ev.Attacked):
        _tell_attack(sentences, step, event, attacks)
    elif isinstance(event, ev.CombatantEvent):
        tell_combatant_event(sentences, step, event)
        _tell_changes(sentences, step)
    elif event:
        tell_general_event(sentences, step, event)


def _tell_changes(sentences: Sentences, step: EventStep) -> None:
    for old, new in step.changed():
        if step.passes_time:
            tell_time(sentences, new.id, old, new)
        for condition in lifted(old, new):
            sentences.say(new.id, no_longer_under(condition), "good")
        tell_spell(sentences, new.id, old, new)
        tell_fate(sentences, new.id, old, new, in_full=True)
        if new.id in step.after.falling and new.id not in step.before.falling:
            sentences.say(new.id, "gets a last blow, for the tie", "ask")


def _weapon_named(attack: ev.Attacked, is_routine: bool) -> str:
    is_named = (is_routine or attack.element or attack.weapon == "grapple") and attack.weapon != "weapon"
    return attack.weapon if is_named else ""


def _attack_row(step: EventStep, attack: ev.Attacked, is_routine: bool) -> Row:
    target, outcome = step.after.combatants[attack.target], attack.outcome
    left = f"{target.hp} left" if outcome.damage and target.status == "up" else ""
    sums = dotted(plain_working(outcome), _weapon_named(attack, is_routine), left)
    return attack_row(attack.who, attack.target, result_of(outcome), sums, target.side == PARTY and outcome.damage > 0)


def _attack_text(attack: ev.Attacked, is_routine: bool) -> str:
    part = f" ({weapon})" if (weapon := _weapon_named(attack, is_routine)) else ""
    return f"{attack.who}{part} {verdict(attack.outcome, attack.target)}: {working(attack.outcome)}."


def _tell_attack(sentences: Sentences, step: EventStep, attack: ev.Attacked, attacks: Sequence[ev.Attacked]) -> None:
    target = step.after.combatants[attack.target]
    outshone = not attack.outcome.hit and any(other.outcome.hit for other in attacks)
    attacker = step.before.combatants.get(attack.who)
    has_a_choice = len(attacks) > 1 or bool(attacker and attacker.sheet.routines)
    shown = _attack_row(step, attack, has_a_choice)
    sentences.line(_attack_text(attack, has_a_choice), "plain" if attack.outcome.hit else "quiet", outshone, shown)
    if attack.outcome.damage and target.status == "up":
        sentences.add(hp_left(target), "tally", shown=False)
    _tell_changes(sentences, step)
    if attack is attacks[-1] and attack.who == step.after.current and (left := attacks_left(step.after, attack.who)):
        sentences.say(attack.who, f"has {counted(left, 'attack')} left", "quiet")
    words = how_it_looks(attack, None if target.alias else target.sheet)
    if words and target.side != PARTY and target.status == "up":
        sentences.line(f'For the players: "{words}."', "quiet")
