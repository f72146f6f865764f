"""An entry as the players read it. Only the events named here are told at all."""

from collections.abc import Sequence

from engine.creatures.combatant import Combatant
from engine.fight import events as ev
from engine.fight.state import FOES, PARTY, Fight
from engine.views.audience import Sight
from engine.views.beats import Beat, beats, lifted, tell_fate, tell_spell, tell_time
from engine.views.blows import damage_shown, how_it_looks
from engine.views.prose import Line, Prose, counted, in_runs


def tell_players(before: Fight, events: Sequence[ev.Event], sight: Sight) -> tuple[Line, ...]:
    prose = Prose()
    any_hit = any(_is_seen_hit(before, event, sight) for event in events)
    for beat in beats(before, events):
        if beat.passes_time:
            _tell_changes(prose, beat, sight)
        if isinstance(beat.event, ev.Struck):
            _tell_blow(prose, beat, beat.event, sight, any_hit)
        elif isinstance(beat.event, ev.Personal):
            _tell_personal(prose, beat, beat.event, sight)
        elif beat.event:
            _tell_general(prose, beat.after, beat.event, sight)
        if not beat.passes_time:
            _tell_changes(prose, beat, sight)
    return prose.lines()


def _is_seen_hit(fight: Fight, event: ev.Event, sight: Sight) -> bool:
    return isinstance(event, ev.Struck) and event.outcome.hit and bool(sight.label(fight.combatants.get(event.target)))


def dice_in_sight(fight: Fight, dice: dict[str, int], sight: Sight) -> dict[str, int]:
    """Initiative or surprise dice, under the players' labels, without those of anyone unseen."""
    if PARTY in dice:
        sides = {PARTY, FOES, *(c.side for c in fight.combatants.values() if sight.label(c))}
        return {side: die for side, die in dice.items() if side in sides}
    return {label: die for who, die in dice.items() if (label := sight.label(fight.combatants.get(who)))}


def _tell_changes(prose: Prose, beat: Beat, sight: Sight) -> None:
    for old, new in beat.changed():
        who, in_full = sight.label(new), sight.knows_numbers(new)
        if in_full:
            tell_spell(prose, who, old, new)
        if in_full and beat.passes_time:
            tell_time(prose, who, old, new)
        for name in lifted(old, new):
            if sight.notices(new, name):
                prose.say(who, f"is no longer {name}", "good")
        tell_fate(prose, who, old, new, in_full)


def _tell_blow(prose: Prose, beat: Beat, blow: ev.Struck, sight: Sight, any_hit: bool) -> None:
    attacker, target, outcome = beat.before.combatants.get(blow.who), beat.before.combatants[blow.target], blow.outcome
    who, whom = sight.label(attacker), sight.label(target)
    if not whom:
        return
    if not (attacker and who):
        if outcome.damage:
            prose.line(f"{whom} takes {outcome.damage} damage." if sight.knows_numbers(target) else f"{whom} is hurt.")
        return
    rolled = ""
    if sight.knows_numbers(attacker) and outcome.roll:
        shown = damage_shown(outcome)
        rolled = f" (rolled {outcome.roll}{f', then {shown}' if shown else ''})"
    if not outcome.hit:
        prose.line(f"{who} misses {whom}{rolled}.", "quiet", minor=any_hit)
    elif sight.knows_numbers(target):
        prose.line(f"{who} hits {whom}{f' for {outcome.damage}' if outcome.damage else ''}{rolled}.")
    else:
        fell = beat.after.combatants[blow.target].status != "up"
        words = "" if fell else how_it_looks(blow, None if sight.is_disguised(target) else target.sheet)
        prose.line(f"{who} hits {whom}{rolled}{f': {words}' if words else ''}.")


def _tell_general(prose: Prose, fight: Fight, event: ev.Event, sight: Sight) -> None:
    match event:
        case ev.RoundBegan(dice):
            rolls = ", ".join(f"{who} {die}" for who, die in dice_in_sight(fight, dice, sight).items())
            prose.line(f"Round {fight.round}: {rolls}.", "round")
        case ev.Surprised(_, lost):
            prose.line(f"The party is {'' if PARTY in lost else 'not '}surprised.", "round")
        case ev.Joined(members=members):
            if seen := [c for c in (fight.combatants[who] for who, _, _ in members) if sight.label(c)]:
                _tell_arrival(prose, seen, sight)
        case ev.Asked(prompt) if prompt.kind == "save":
            one = fight.combatants.get(prompt.who)
            if one and sight.knows_numbers(one):
                prose.say(sight.label(one), f"must save vs {prompt.against}", "ask")
        case ev.Ended(_, awards):
            prose.line("The fight ends.", "round")
            for who, xp in awards.items():
                prose.say(sight.label(fight.combatants.get(who)), f"earns {xp:,} XP", "good")


def _tell_arrival(prose: Prose, newcomers: list[Combatant], sight: Sight) -> None:
    for name in dict.fromkeys(map(sight.name, newcomers)):
        ids = in_runs(sight.label(c) for c in newcomers if sight.name(c) == name)
        prose.line(f"{name} is here." if ids == name else f"In sight: {ids} ({name}).")


def _tell_personal(prose: Prose, beat: Beat, event: ev.Personal, sight: Sight) -> None:
    old = beat.before.combatants[event.who]
    new = beat.after.combatants.get(event.who, old)
    who = sight.label(new)
    if not who:
        return
    match event:
        case ev.Hid(hidden=False):
            _tell_arrival(prose, [new], sight)
        case ev.Disguised(alias="") if not sight.is_disguised(new):
            prose.say(who, f"is known for what it is: {sight.name(new)}", "warning")
        case ev.Removed():
            prose.say(who, "is gone")
        case ev.Afflicted(_, condition) if sight.notices(new, condition.name):
            prose.say(who, f"is {condition.name}", "warning")
        case ev.Harmed(_, amount) if amount and not sight.knows_numbers(new):
            prose.say(who, "is hurt")
        case _ if sight.knows_numbers(new):
            _tell_of_party(prose, who, event, old, new)


def _tell_of_party(prose: Prose, who: str, event: ev.Personal, old: Combatant, new: Combatant) -> None:
    match event:
        case ev.Harmed(_, amount):
            prose.say(who, f"takes {amount} damage")
        case ev.Healed():
            prose.say(who, f"regains {new.hp - old.hp}", "good")
        case ev.Wielded(_, name):
            prose.say(who, f"takes up the {name}")
        case ev.Declared(_, what) if what:
            prose.say(who, f"declares {what}")
        case ev.Passed() if old.declared and old.has_declared_a_spell and not new.declared:
            prose.say("" if old.declared.lost else who, f"casts {old.declared.what}")
        case ev.Checked(kind="save", roll=roll, passed=passed):
            prose.say(who, ("saves" if passed else "fails to save") + f" (rolled {roll})" * bool(roll))
        case ev.Checked(kind="turning", roll=roll):
            prose.say(who, f"raises a holy symbol (rolled {roll})")
        case ev.Bound():
            prose.say(who, "is bound, and stops bleeding", "good")
        case ev.Drained():
            prose.say(who, "is drained of a level", "harm")
        case ev.Sapped():
            prose.say(who, f"loses {old.max_hp - new.max_hp} hp with the level", "harm")
        case ev.Restored():
            prose.say(who, "regains a level", "good")
        case ev.Aged(_, years):
            prose.say(who, f"ages {counted(years, 'year')}", "harm")
