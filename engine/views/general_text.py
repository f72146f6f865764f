"""The events that concern the whole fight, and no one combatant, in words for the DM."""

from collections.abc import Mapping
from typing import assert_never

from engine.creatures.armor import usual_armor_class
from engine.creatures.ascending import armor_class_text
from engine.creatures.classes import describe_classes
from engine.creatures.combatant import Combatant
from engine.fight import events as ev
from engine.fight.initiative import time_lost
from engine.fight.state import Fight, Slot
from engine.lookup import listed
from engine.views.belongings_text import tell_armor_class
from engine.views.between_fights import (
    roll_text,
    tell_found,
    tell_in_room,
    tell_levels_earned,
    tell_restated,
    tell_share,
    tell_wait,
)
from engine.views.event_steps import (
    EventStep,
    distance_text,
    lifted,
    tell_fate,
)
from engine.views.party_text import tell_handover, tell_import, tell_tie
from engine.views.prompts import prompt_text
from engine.views.rows import dotted
from engine.views.sentences import Sentences, counted, in_runs, no_longer_under, row
from engine.views.setting_words import settings_text
from engine.views.wandering_text import tell_offer, tell_room_aside

_ROLLS = {
    "save": "save",
    "drain": "hit die",
    "morale": "morale check",
    "spell": "spell's effect",
    "attack": "free attack",
}


def tell_general_event(sentences: Sentences, step: EventStep, event: ev.FightEvent) -> None:
    fight = step.after
    match event:
        case ev.RoundBegan(dice, bonuses):
            rolls = dice | {who: f"{dice[who]}{added:+} {word}" for who, (word, added) in bonuses.items()}
            sentences.line(f"Round {fight.round}: {_dice(rolls)}.", "round", shown=False)
            order = ""
            if slot := fight.slot:
                first = slot.who if slot.who in dice else fight.combatants[slot.who].side.capitalize()
                tie = "A tie: both act at once." if len(dice) == 2 else "A tie: they act at once."
                order = tie if slot.tied else f"{first} first."
            sentences.add(order, "round", shown=False)
            sentences.show(row("", dotted(f"Round {fight.round}", order.removesuffix(".")), "round", _dice(rolls)))
        case ev.Surprised(dice, lost, reasons):
            rolled, gain = _dice(dice) or "your ruling", _advantage(fight, lost) if lost else "Nobody is surprised."
            sentences.line(f"Surprise: {rolled}.", "round", shown=False)
            sentences.add(gain, "round", row("", dotted("Surprise", gain.removesuffix(".")), "round", rolled))
            sentences.add(_who_is_surprised(fight, lost))
            for reason in reasons:
                sentences.line(reason, "quiet")
        case ev.Moved(first=first):
            sentences.line(distance_text(event))
            for who in first:
                sentences.say(who, "strikes first, with the longer weapon", "ask")
        case ev.Retreated(staying):
            sentences.line("The party gets away.", "round")
            if here := [who for who in staying if who in fight.combatants]:
                sentences.add(f"Still in the room: {in_runs(here)}.")
                sentences.add("To go back in: return party", "command")
        case ev.Returned():
            sentences.line("The party goes back in.", "round")
        case ev.Joined():
            tell_arrival(sentences, fight, [fight.combatants[who] for who, _, _ in event.members])
        case ev.Asked(prompt) if prompt.who in fight.combatants:
            demand = "must name its targets" if prompt.kind == "spell" else prompt_text(fight, prompt).demand
            for who in prompt.group or (prompt.who,):
                sentences.say(who, demand, "ask")
        case ev.Answered(key, skipped=True):
            for prompt in (prompt for prompt in step.before.prompts if prompt.key == key):
                sentences.say(prompt.who, f"skips the {_ROLLS[prompt.kind]}")
        case ev.RulesChanged(settings, _, party):
            changes = settings_text(settings)
            told = f"{party} brings its rules. {changes}" if party else f"The rules change. {changes}"
            sentences.line(told, shown=not party or bool(fight.round))
        case ev.Noted(text, who):
            sentences.line(f"Note on {who}: {text}" if who else f"Note: {text}", "note")
        case ev.Enlisted():
            tell_tie(sentences, step.before, event)
        case ev.Ended(earned, awards):
            kinds = (f"{name} x{number} {xp:,}" if number > 1 else f"{name} {xp:,}" for name, number, xp in earned)
            sources = ", ".join(kinds) or "nothing defeated"
            total = sum(xp for _, _, xp in earned)
            shown = row("", dotted("The fight ends", f"{total:,} XP" if total else ""), "round", sources)
            sentences.line(f"The fight ends: {total:,} XP ({sources}).", "round", shown=shown)
            sentences.line()
            for who in awards:
                tell_share(sentences, fight, event, who, who)
            tell_restated(sentences, step.before, event)
            tell_in_room(sentences, fight, fight.in_room, "Left in the room", "To hand it over: loot")
            tell_room_aside(sentences, fight)
            tell_handover(sentences, step.before, fight, event)
            tell_levels_earned(sentences, fight, for_dm=True)
        case ev.TimePassed():
            tell_wait(sentences, fight, event, for_dm=True)
            for old, new in step.changed():
                for condition in lifted(old, new):
                    sentences.say(new.id, no_longer_under(condition), "good")
                tell_fate(sentences, new.id, old, new, in_full=True)
        case ev.Offered():
            tell_offer(sentences, step.before, event)
        case ev.RoomLeft():
            tell_room_aside(sentences, fight)
        case ev.RoomEntered():
            sentences.line("Back at the room, which is as it was left.", "round")
        case ev.Imported():
            tell_import(sentences, event)
        case ev.LaidOut(finds=()):
            sentences.line("The dice give no treasure.")
        case ev.LaidOut(finds) if finds[0].is_unfound:
            tell_in_room(sentences, fight, finds, "Not yet found", "When the party finds it: loot")
        case ev.LaidOut(finds):
            tell_in_room(sentences, fight, finds, "In the room", "The party gets it at the end, or with: loot")
        case ev.Found():
            tell_found(sentences, fight, event)
            tell_armor_class(sentences, step)
        case ev.Shared(awards):
            sentences.line()
            for who in awards:
                tell_share(sentences, fight, event, who, who)
            tell_levels_earned(sentences, fight, for_dm=True)
        case ev.Settled() if step.before.last_end and any(step.before.last_end.awards.values()):
            sentences.line("The XP and gold of the earlier end stand.", "quiet")
        case ev.Rolled(by=by):
            sentences.line(roll_text(event, by or "The DM"))
        case ev.Asked() | ev.Answered() | ev.Reserved() | ev.Settled():
            pass  # What comes of an answer is told, and the rest is bookkeeping.
        case _:
            assert_never(event)


def _advantage(fight: Fight, lost: Mapping[str, int]) -> str:
    """What a surprise comes to, once Dexterity and the other side's own surprise are counted."""
    if not fight.queue:
        return "Neither side gains by it."
    own, able = time_lost(fight, lost), [one for one in fight.combatants.values() if one.can_act]

    def gain(slot: Slot) -> tuple[int, int, int]:
        side = fight.combatants[slot.who].side
        slowest = max((own[one.id] for one in able if one.side == side), default=0)
        return -slowest, slot.rounds, -lost.get(side, 0)

    longest = max(fight.queue, key=gain)
    time = counted(longest.rounds, "free segment") if fight.rules.book.surprise_in_segments else "a free round"
    return f"{time.capitalize()} for the {fight.combatants[longest.who].side}."


def _who_is_surprised(fight: Fight, lost: Mapping[str, int]) -> str:
    """The surprised by name, where Dexterity has made some of a side quicker or slower than the rest."""
    groups: dict[int, list[str]] = {}
    own = {who: time for who, time in time_lost(fight, lost).items() if fight.combatants[who].can_act}
    for who, segments in own.items():
        groups.setdefault(segments, []).append(who)
    if all(segments == lost.get(fight.combatants[who].side, 0) for who, segments in own.items()):
        return ""
    parts = [f"{listed(ids, 'and', most=8)} for {counted(n, 'segment')}" for n, ids in sorted(groups.items()) if n]
    return f"Surprised: {'; '.join(parts) or 'nobody, thanks to Dexterity'}."


def _dice(dice: Mapping[str, object]) -> str:
    return ", ".join(f"{who} {die}" for who, die in dice.items())


def tell_arrival(sentences: Sentences, fight: Fight, newcomers: list[Combatant], is_shown: bool = True) -> None:
    first, sheet = newcomers[0], newcomers[0].sheet
    what = describe_classes(sheet.classes) if sheet.is_character else first.name
    hp = ", ".join(str(c.hp) if c.hp == c.max_hp else f"{c.hp}/{c.max_hp}" for c in newcomers[:20])
    facts = [
        what,
        armor_class_text(usual_armor_class(sheet, fight.rules.edition), fight.rules),
        f"hp {hp}..." if len(newcomers) > 20 else f"hp {hp}",
    ]
    if first.hidden:
        facts.append("hidden")
    if first.alias:
        facts.append(f"as {first.alias}")
    ids = in_runs(c.id for c in newcomers)
    least, most = min(c.hp for c in newcomers), max(c.hp for c in newcomers)
    points = facts[2] if len(newcomers) <= 8 else f"hp {least} to {most}" if least < most else f"hp {most}"
    shown = row(ids, "join" if len(newcomers) > 1 else "joins", working=dotted(*facts[:2], points, *facts[3:]))
    sentences.line(f"Added {ids}: {', '.join(facts)}.", shown=is_shown and shown)
    if sheet.reminder:
        sentences.line(f"Remember: {sheet.reminder}", "quiet", shown=is_shown)
    from engine.views.matchups import warning_about  # It loads the attack rules, which a launch can do without.

    if warning := warning_about(fight, first):
        sentences.line(warning, "ask")
