"""An entry as the DM reads it, with all its working."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.creatures.classes import describe_classes
from engine.creatures.combatant import Combatant
from engine.fight import events as ev
from engine.fight.state import PARTY, Fight
from engine.procedures.turning import AUTOMATIC, IMPOSSIBLE
from engine.views.beats import Beat, beats, lifted, tell_fate, tell_spell, tell_time
from engine.views.blows import how_it_looks, verdict, working
from engine.views.matchups import warning_about
from engine.views.prose import Line, Prose, counted, in_runs
from engine.views.questions import question


def tell_dm(before: Fight, events: Sequence[ev.Event]) -> tuple[Line, ...]:
    prose, told = Prose(), beats(before, events)
    blows = [event for event in events if isinstance(event, ev.Struck)]
    is_volley = len({blow.who for blow in blows}) > 1
    for aimed in (event for event in events if isinstance(event, ev.Aimed) and not blows):
        prose.say(aimed.who, f"is set on {aimed.target}")
    if is_volley:
        _tell_volley(prose, told[:-1], blows)
    for beat in told[-1:] if is_volley else told:
        _tell_beat(prose, beat, is_routine=len(blows) > 1)
    lines = prose.lines()
    if all(isinstance(event, ev.Passed) for event in events) and len(lines) == 1 and len(lines[0].parts) == 1:
        up_next = told[-1].after.current
        prose.add(f"Next: {up_next}." if up_next else "The round is over.", "quiet")
        return (replace(prose.lines()[0], minor=lines[0].parts[0].tone == "quiet"),)
    return lines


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
            prose.add(_tally(told[-1].after.combatants[victim]), "tally")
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


def _tell_beat(prose: Prose, beat: Beat, is_routine: bool = False) -> None:
    event = beat.event
    if beat.passes_time:
        if any(beat.changed()):
            prose.line()
        _tell_changes(prose, beat)
    if isinstance(event, ev.Struck):
        _tell_blow(prose, beat, event, is_routine)
    elif isinstance(event, ev.Personal):
        _tell_personal(prose, beat, event)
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
            prose.say(new.id, "acts at the same instant, and keeps that action", "warning")


def _blow(blow: ev.Struck, is_routine: bool) -> str:
    part = f" ({blow.weapon})" if is_routine or blow.element else ""
    return f"{blow.who}{part} {verdict(blow.outcome, blow.target)}: {working(blow.outcome)}."


def _tell_blow(prose: Prose, beat: Beat, blow: ev.Struck, is_routine: bool) -> None:
    target = beat.after.combatants[blow.target]
    prose.line(_blow(blow, is_routine), "plain" if blow.outcome.hit else "quiet")
    if blow.outcome.damage and target.status == "up":
        prose.add(_tally(target), "tally")
    _tell_changes(prose, beat)
    words = how_it_looks(blow, None if target.alias else target.sheet)
    if words and target.side != PARTY and target.status == "up":
        prose.line(f'For the players: "{words}."', "quiet")


def _tally(combatant: Combatant) -> str:
    return f"({combatant.hp}/{combatant.max_hp})"


def _tell_general(prose: Prose, beat: Beat, event: ev.Event) -> None:
    fight = beat.after
    match event:
        case ev.RoundBegan(dice):
            prose.line(f"Round {fight.round}: {_dice(dice)}.", "round")
            if slot := fight.slot:
                first = slot.who if slot.who in dice else fight.combatants[slot.who].side.capitalize()
                prose.add("A tie: both act at once." if slot.tied else f"{first} first.", "round")
        case ev.Surprised(dice, lost):
            prose.line(f"Surprise: {_dice(dice)}.", "round")
            unit = "segment" if fight.rules.edition == "adnd" else "round"
            caught = ", ".join(f"{side} for {counted(time, unit)}" for side, time in lost.items())
            prose.add(f"Surprised: {caught}." if lost else "Nobody is surprised.", "round")
        case ev.Joined():
            _tell_arrival(prose, fight, [fight.combatants[who] for who, _, _ in event.members])
        case ev.Asked(prompt) if prompt.who in fight.combatants:
            asked = question(fight, prompt)
            for who in prompt.group or (prompt.who,):
                prose.say(who, asked.demand, "ask")
        case ev.Answered(key, skipped=True):
            for prompt in (prompt for prompt in beat.before.prompts if prompt.key == key):
                prose.say(prompt.who, f"is let off the {'hit die' if prompt.kind == 'drain' else prompt.kind} roll")
        case ev.RulesChanged(settings):
            prose.line(f"Rules changed: {', '.join(f'{name} {value}' for name, value in settings.items())}.")
        case ev.Noted(text, who):
            prose.line(f"Note on {who}: {text}" if who else f"Note: {text}", "note")
        case ev.Enlisted(party, _, founded):
            tie = f"The party is saved as {party}." if founded else f"This is the party {party}."
            prose.line(tie if party else "This fight is no longer tied to a saved party.")
        case ev.Ended(earned, awards):
            sources = ", ".join(f"{name} x{number} {xp:,}" for name, number, xp in earned) or "nothing defeated"
            prose.line(f"The fight ends: {sum(xp for _, _, xp in earned):,} XP ({sources}).", "round")
            prose.line()
            for who, xp in awards.items():
                prose.say(who, f"earns {xp:,} XP", "good")


def _dice(dice: dict[str, int]) -> str:
    return ", ".join(f"{who} {die}" for who, die in dice.items())


def _tell_arrival(prose: Prose, fight: Fight, newcomers: list[Combatant]) -> None:
    first, sheet = newcomers[0], newcomers[0].sheet
    what = describe_classes(sheet.classes) if sheet.is_character else first.name
    hp = ", ".join(str(c.hp) for c in newcomers[:20]) + "..." * (len(newcomers) > 20)
    secrets = ", hidden" * first.hidden + f", as {first.alias}" * bool(first.alias)
    prose.line(f"Added {in_runs(c.id for c in newcomers)}: {what}, AC {sheet.ac}, hp {hp}{secrets}.")
    if sheet.reminder:
        prose.line(f"Remember: {sheet.reminder}", "quiet")
    if warning := warning_about(fight, first):
        prose.line(warning, "warning")


def _tell_personal(prose: Prose, beat: Beat, event: ev.Personal) -> None:
    who, old = event.who, beat.before.combatants[event.who]
    new = beat.after.combatants.get(who, old)
    match event:
        case ev.Harmed(_, amount, element):
            prose.say(who, f"takes {amount} {element or 'damage'}")
            prose.add(_tally(new) if new.status == "up" else "", "tally")
        case ev.Healed():
            prose.say(who, f"regains {new.hp - old.hp}", "good")
            prose.add(_tally(new), "tally")
        case ev.Passed() if old.declared and not new.declared and old.declared.segments is not None:
            prose.say(who, "has lost the spell, and is done" if old.declared.lost else f"casts {old.declared.what}")
        case ev.Passed():
            prose.say(who, "is done", "quiet")
        case ev.Checked():
            _tell_check(prose, event)
        case ev.Afflicted(_, condition, rounds):
            sapped = (
                f" ({condition.strength or condition.dexterity})" if condition.strength or condition.dexterity else ""
            )
            prose.say(who, f"is {condition.name}{sapped}{_for_rounds(rounds)}", "warning")
        case ev.Spared(_, what, "overruled"):
            prose.say(who, f"is normally never {what}", "quiet")
        case ev.Spared(_, what, why):
            prose.say(who, f"is untouched by {what}: {why}", "good")
        case ev.Declared(_, what, segments):
            time = f" (spell, {counted(segments, 'segment')})" if segments is not None else ""
            prose.say(who, f"declares {what}{time}" if what else "takes back the declaration")
        case ev.Drained():
            left = describe_classes(new.sheet.classes) or f"{new.sheet.hd} HD"
            prose.say(who, f"is drained of a level, to {left}", "harm")
        case ev.Sapped():
            prose.say(who, f"loses {old.max_hp - new.max_hp} hit points for good: {new.hp}/{new.max_hp}", "harm")
        case ev.Restored():
            prose.say(who, f"regains a level: {describe_classes(new.sheet.classes) or new.sheet.hd}", "good")
        case ev.Edited(_, changes, words):
            said = ", ".join(f"{name} {value or 'none'}" for name, value in words.items()) or ", ".join(changes)
            prose.say(who, f"is edited: {said}")
        case ev.Adjusted(xp=xp):
            prose.say(who, f"is set to {new.hp}/{new.max_hp} hp" + f" and {new.xp:,} XP" * bool(xp))
        case _ if predicate := _plain_predicate(event):
            prose.say(who, predicate)


def _plain_predicate(event: ev.Personal) -> str:
    match event:
        case ev.Wielded(_, name, weapon):
            return f"takes up the {name}" + " in both hands" * bool(weapon and weapon.both_hands)
        case ev.Removed():
            return "is removed"
        case ev.Hid(_, hidden):
            return "is hidden" if hidden else "is revealed"
        case ev.Disguised(_, alias):
            return f"is taken for {alias}" if alias else "is unmasked"
        case ev.Sided(_, side):
            return f"joins the {side}"
        case ev.Slain(_, how) if how:
            return f"falls to {how}"
        case ev.Bound():
            return "is bound, and stops bleeding"
        case ev.Aged(_, years):
            return f"ages {counted(years, 'year')}"
    return ""


def _tell_check(prose: Prose, check: ev.Checked) -> None:
    roll = f"{check.roll}{check.modifier:+}" if check.modifier else str(check.roll)
    sums = "ruled" if check.ruled else f"{roll} vs {check.needed}"
    match check.kind:
        case "save":
            outcome = "saves" if check.passed else "fails to save"
            prose.line(f"{check.who} {outcome} against {check.against}: {sums}.", "good" if check.passed else "plain")
        case "morale":
            prose.line(f"{check.who}'s morale {'holds' if check.passed else 'breaks'}: {sums} or less.")
        case "turning":
            sums = {AUTOMATIC: "no roll needed", IMPOSSIBLE: "beyond this level"}.get(check.needed, sums)
            prose.say(check.who, f"{'turns' if check.passed else 'fails to turn'} {check.against.lower()}: {sums}")
        case "chance":
            prose.add(
                f"{check.against.capitalize()}, {check.needed}%: {check.roll}, {'yes' if check.passed else 'no'}."
            )


def _for_rounds(rounds: int | None) -> str:
    return "" if rounds is None else f" for {counted(rounds, 'round')}" if rounds else " for this round"
