"""An entry as the DM reads it, with all its working."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.creatures.classes import describe_classes
from engine.creatures.combatant import Combatant
from engine.fight import events as ev
from engine.fight.arms import attacks_left
from engine.fight.state import PARTY, Fight
from engine.procedures.turning import AUTOMATIC, IMPOSSIBLE
from engine.views.beats import Beat, beats, lifted, tell_fate, tell_spell, tell_time
from engine.views.befallen import tally, tell_personal
from engine.views.blows import how_it_looks, verdict, working
from engine.views.matchups import warning_about
from engine.views.prose import Line, Prose, counted, in_runs
from engine.views.questions import question

_ROLLS = {"save": "save", "drain": "hit die", "morale": "morale check"}


def tell_dm(before: Fight, events: Sequence[ev.Event]) -> tuple[Line, ...]:
    prose, told = Prose(), beats(before, events)
    after, events = told[-1].after, [beat.event for beat in told if beat.event]
    told = [beat for beat, then in zip(told, [*events[1:], None, None], strict=False) if not _drained_again(beat, then)]
    blows = [event for event in events if isinstance(event, ev.Struck)]
    is_volley = len({blow.who for blow in blows}) > 1
    for aimed in (event for event in events if isinstance(event, ev.Aimed) and not blows):
        prose.say(aimed.who, f"is set on {aimed.target}")
    _tell_turning(prose, [event for event in events if isinstance(event, ev.Checked) and event.kind == "turning"])
    if is_volley:
        _tell_volley(prose, told[:-1], blows)
    for beat in told[-1:] if is_volley else told:
        _tell_beat(prose, beat, blows)
    only_passes = bool(events) and all(isinstance(event, ev.Passed) for event in events)
    if only_passes and after.current:
        prose.add(f"Next: {after.current}.", "quiet")
    elif before.queue and not after.queue and not isinstance(told[0].event, ev.Surprised | ev.Ended):
        prose.add("The round is over.", "quiet")
    lines = prose.lines()
    if only_passes and all(part.tone == "quiet" for line in lines for part in line.parts):
        return tuple(replace(line, minor=True) for line in lines)
    return lines


def _drained_again(beat: Beat, then: ev.Event | None) -> bool:
    """Of several levels lost at once, only the last is worth telling."""
    return isinstance(beat.event, ev.Drained) and isinstance(then, ev.Drained) and beat.event.who == then.who


def _tell_turning(prose: Prose, attempts: list[ev.Checked]) -> None:
    """The one roll, against what each kind of undead needed."""
    if not attempts:
        return
    cells = {AUTOMATIC: "no roll", IMPOSSIBLE: "a higher level"}
    needs = ", ".join(f"{check.against.lower()} needs {cells.get(check.needed, check.needed)}" for check in attempts)
    prose.line(f"{attempts[0].who} rolls {attempts[0].roll} to turn: {needs}.")
    prose.add("" if any(check.passed for check in attempts) else "None is turned.")


def _tell_volley(prose: Prose, told: list[Beat], blows: list[ev.Struck]) -> None:
    """Every roll as a minor line, then a line for each victim with all that befell it."""
    prose.line(f"{in_runs(dict.fromkeys(blow.who for blow in blows))} attack: {counted(len(blows), 'roll')}.")
    for blow in blows:
        prose.line(_blow(blow, is_routine=True), "quiet", minor=True)
    victims = dict.fromkeys(blow.target for blow in blows)
    for victim in victims:
        taken = [blow for blow in blows if blow.target == victim]
        hits = [blow for blow in taken if blow.outcome.hit]
        damage = sum(blow.outcome.damage for blow in hits)
        by = f" for {damage}, from {in_runs(dict.fromkeys(blow.who for blow in hits))}" if hits else ""
        prose.line(f"{victim}: {len(hits)} of {len(taken)} hit{by}.", "plain" if hits else "quiet")
        if damage and victim in told[-1].after.combatants:
            prose.add(tally(told[-1].after.combatants[victim]), "tally")
        for beat in (beat for beat in told if _concerns(beat.event) == victim):
            if isinstance(beat.event, ev.Struck):
                _tell_changes(prose, beat)
            else:
                _tell_beat(prose, beat)
    prose.line()
    for beat in (beat for beat in told if _concerns(beat.event) not in victims):
        if not isinstance(beat.event, ev.Struck):
            _tell_beat(prose, beat)


def _concerns(event: ev.Event | None) -> str:
    if isinstance(event, ev.Asked):
        return event.prompt.who
    return event.target if isinstance(event, ev.Struck) else event.who if isinstance(event, ev.Personal) else ""


def _tell_beat(prose: Prose, beat: Beat, blows: Sequence[ev.Struck] = ()) -> None:
    event = beat.event
    if beat.passes_time:
        if any(old.hp != new.hp or lifted(old, new) for old, new in beat.changed()):
            prose.line()
        _tell_changes(prose, beat)
    if isinstance(event, ev.Struck):
        _tell_blow(prose, beat, event, blows)
    elif isinstance(event, ev.Personal):
        tell_personal(prose, beat, event)
        _tell_changes(prose, beat)
    elif event:
        _tell_general(prose, beat, event)


def _tell_changes(prose: Prose, beat: Beat) -> None:
    for old, new in beat.changed():
        if beat.passes_time:
            tell_time(prose, new.id, old, new)
        for name in lifted(old, new):
            prose.say(new.id, f"is no longer {name}", "good")
        tell_spell(prose, new.id, old, new)
        tell_fate(prose, new.id, old, new, in_full=True)
        if new.id in beat.after.falling and new.id not in beat.before.falling:
            prose.say(new.id, "gets a last action, for the tie", "warning")


def _blow(blow: ev.Struck, is_routine: bool) -> str:
    part = f" ({blow.weapon})" if is_routine or blow.element else ""
    return f"{blow.who}{part} {verdict(blow.outcome, blow.target)}: {working(blow.outcome)}."


def _tell_blow(prose: Prose, beat: Beat, blow: ev.Struck, blows: Sequence[ev.Struck]) -> None:
    target = beat.after.combatants[blow.target]
    outshone = not blow.outcome.hit and any(other.outcome.hit for other in blows)
    prose.line(_blow(blow, len(blows) > 1), "plain" if blow.outcome.hit else "quiet", minor=outshone)
    if blow.outcome.damage and target.status == "up":
        prose.add(tally(target), "tally")
    _tell_changes(prose, beat)
    if blow is blows[-1] and blow.who == beat.after.current and (left := attacks_left(beat.after, blow.who)):
        prose.say(blow.who, f"has {counted(left, 'attack')} left", "quiet")
    words = how_it_looks(blow, None if target.alias else target.sheet)
    if words and target.side != PARTY and target.status == "up":
        prose.line(f'For the players: "{words}."', "quiet")


def _tell_general(prose: Prose, beat: Beat, event: ev.Event) -> None:
    fight = beat.after
    match event:
        case ev.RoundBegan(dice):
            prose.line(f"Round {fight.round}: {_dice(dice)}.", "round")
            if slot := fight.slot:
                first = slot.who if slot.who in dice else fight.combatants[slot.who].side.capitalize()
                prose.add(
                    f"A tie: {'both' if len(dice) == 2 else 'they'} act at once." if slot.tied else f"{first} first.",
                    "round",
                )
        case ev.Surprised(dice, lost):
            prose.line(f"Surprise: {_dice(dice)}.", "round")
            prose.add(_advantage(fight) if lost else "Nobody is surprised.", "round")
        case ev.Joined():
            _tell_arrival(prose, fight, [fight.combatants[who] for who, _, _ in event.members])
        case ev.Asked(prompt) if prompt.who in fight.combatants:
            asked = question(fight, prompt)
            for who in prompt.group or (prompt.who,):
                prose.say(who, asked.demand, "ask")
        case ev.Answered(key, skipped=True):
            for prompt in (prompt for prompt in beat.before.prompts if prompt.key == key):
                prose.say(prompt.who, f"skips the {_ROLLS[prompt.kind]}")
        case ev.RulesChanged(settings):
            prose.line(f"Rules changed: {', '.join(f'{name} {value}' for name, value in settings.items())}.")
        case ev.Noted(text, who):
            prose.line(f"Note on {who}: {text}" if who else f"Note: {text}", "note")
        case ev.Enlisted(party, _, founded):
            tie = f"The party is saved as {party}." if founded else f"This is the party {party}."
            prose.line(tie if party else "This fight is no longer tied to a saved party.")
        case ev.Ended(earned, awards):
            kinds = (f"{name}{f' x{number}' * (number > 1)} {xp:,}" for name, number, xp in earned)
            sources = ", ".join(kinds) or "nothing defeated"
            prose.line(f"The fight ends: {sum(xp for _, _, xp in earned):,} XP ({sources}).", "round")
            prose.line()
            for who, xp in awards.items():
                prose.say(who, f"earns {xp:,} XP", "good")


def _advantage(fight: Fight) -> str:
    """What a surprise comes to, once Dexterity and the other side's own surprise are counted."""
    if not fight.queue:
        return "Neither side gains by it."
    longest = max(fight.queue, key=lambda slot: slot.rounds)
    time = counted(longest.rounds, "free segment") if fight.rules.edition == "adnd" else "a free round"
    return f"{time.capitalize()} for the {fight.combatants[longest.who].side}."


def _dice(dice: dict[str, int]) -> str:
    return ", ".join(f"{who} {die}" for who, die in dice.items())


def _tell_arrival(prose: Prose, fight: Fight, newcomers: list[Combatant]) -> None:
    first, sheet = newcomers[0], newcomers[0].sheet
    what = describe_classes(sheet.classes) if sheet.is_character else first.name
    hp = ", ".join(str(c.hp) + f"/{c.max_hp}" * (c.hp != c.max_hp) for c in newcomers[:20])
    hp += "..." * (len(newcomers) > 20)
    secrets = ", hidden" * first.hidden + f", as {first.alias}" * bool(first.alias)
    prose.line(f"Added {in_runs(c.id for c in newcomers)}: {what}, AC {sheet.ac}, hp {hp}{secrets}.")
    if sheet.reminder:
        prose.line(f"Remember: {sheet.reminder}", "quiet")
    if warning := warning_about(fight, first):
        prose.line(warning, "warning")
