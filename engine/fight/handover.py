"""Folding a fight's tie to a saved party: who came from it, and what has been handed back."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from engine.creatures.combatant import Combatant
from engine.creatures.conditions import Condition
from engine.fight.events import Enlisted, Imported, RulesChanged
from engine.fight.merge import merged
from engine.fight.state import Fight, Handover


def key_of(character: Combatant) -> str:
    return character.key or character.id


def handed_over(fight: Fight, arriving: Collection[str] = ()) -> Fight:
    """The fight with all that has happened so far handed over, if it is tied and ended. Until it is played on or its
    tie changes, that includes whatever follows the end, such as a rest. `arriving` are on their way from the party."""
    if not (fight.party and fight.ended):
        return fight
    came = {key_of(c) for c in fight.enlisted}
    newcomers = {c.id for c in fight.members}.difference(arriving)
    return _with_handover(fight, (c for c in fight.everyone if key_of(c) in came or c.id in newcomers))


def enlisted(fight: Fight, event: Enlisted) -> Fight:
    if not event.afresh or event.party != fight.party:
        fight = handed_over(fight, event.members)
    if event.afresh:
        fight = replace(fight, handovers=tuple(old for old in fight.handovers if old.party != event.party))
    changes = {key_of(was): (was, now) for was, now in event.changes}

    def updated(one: Combatant) -> Combatant:
        return merged(one, *changes[key_of(one)], fight.rules.edition) if key_of(one) in changes else one

    members = tuple(fight.combatants[who] for who in event.members if who in fight.combatants)
    kept = tuple(updated(c) for c in event.inherited or fight.enlisted if key_of(c) in event.kept)
    fight = replace(
        fight,
        party=event.party,
        party_settings=event.settings if event.party else None,
        tied_at=event.entry,
        tied_afresh=event.afresh,
        replacing=event.replacing,
        combatants={who: updated(c) for who, c in fight.combatants.items()},
        departed={who: updated(c) for who, c in fight.departed.items() if key_of(c) in event.kept},
        enlisted=kept if event.founded else (*kept, *members),
        inherited=None if event.party else fight.inherited,
    )
    if not event.founded:
        return fight
    away = (c for c in fight.everyone if key_of(c) in event.kept and c.id not in event.members)
    return _with_handover(fight, (*members, *away))


def after_import(fight: Fight, event: Imported) -> Fight:
    """The fight after a file of characters is imported.

    An import goes straight to the party, as some whom it changes may not be here. `Enlisted` then brings it in.
    """
    if not fight.party:
        return fight
    fight = handed_over(fight)
    came, left = tuple(was for was, _ in event.changes), (*(now for _, now in event.changes), *event.newcomers)
    handover = Handover(fight.party, f"import {event.entry}", None, came, left, ())
    return replace(fight, handovers=(*fight.handovers, handover))


def after_rules_change(fight: Fight, event: RulesChanged) -> Fight:
    """The fight with other settings. Those that come from its party are not handed back to it."""
    known = fight.party_settings
    if event.chosen:
        chosen = tuple(dict.fromkeys((*fight.chosen_settings, *event.settings)))
        fight = replace(fight, chosen_settings=chosen, party_settings=known or ({} if fight.party else None))
    elif event.party and known is not None:
        fight = replace(fight, party_settings=known | event.settings)
    return replace(fight, rules=fight.rules.changed(event.settings))


def settings_to_hand_over(fight: Fight) -> dict[str, str]:
    """The settings in which a fight differs from its party, as it last knew the party."""
    if (known := fight.party_settings) is None:
        return {}
    return {name: word for name, word in fight.rules.for_a_party().items() if known.get(name) != word}


def on_the_road(fight: Fight, one: Combatant) -> Combatant:
    """A member with only those conditions that go on into the next fight, and with any bow put away."""

    def travels(held: Condition) -> bool:
        passing = fight.tables.melee_conditions
        has_no_end = passing is not None and held.ends is None and held.name not in passing
        return not held.kept_up and (has_no_end or bool(held.carried) or held.name in fight.tables.lasting)

    if fight.tables.puts_bows_away and any(w.is_missile and w.name == one.weapon for w in one.sheet.weapons):
        one = replace(one, weapon="")
    kept = tuple(replace(held, ends=held.carried or None) for held in one.conditions if travels(held))
    return one if kept == one.conditions else replace(one, conditions=kept)


def _with_handover(fight: Fight, leaving: Iterable[Combatant]) -> Fight:
    left = tuple(on_the_road(fight, one) for one in leaving)
    part = f"{fight.tied_at}.{len(fight.handovers)}"
    replacing = tuple(map(key_of, left)) if fight.tied_afresh else fight.replacing
    settings = settings_to_hand_over(fight)
    handover = Handover(fight.party, part, fight.rules.edition, fight.enlisted, left, replacing, (*settings.items(),))
    if settings:
        fight = replace(fight, party_settings=(fight.party_settings or {}) | settings)
    return replace(fight, handovers=(*fight.handovers, handover), enlisted=left, replacing=())
