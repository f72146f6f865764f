"""The DM's bar: what this moment calls for, and the keys for it."""

from msgspec.structs import replace

from engine.creatures.casters import has_magic, is_caster
from engine.creatures.classes import hit_die
from engine.creatures.levels import levels_earned
from engine.fight.events import Ended, Surprised
from engine.fight.open_room import left_behind, room_waits
from engine.fight.state import PARTY, Fight, Prompt
from engine.lookup import listed
from engine.procedures.experience import all_overcome
from engine.views.prompts import prompt_text
from engine.views.sentences import in_runs
from tui.bar import Bar
from tui.dm.controller import DmController

_ASKED = {"save": "Save", "morale": "Morale", "drain": "Drain", "spell": "Spell", "attack": "Free attack"}
_STEADY = (("menu", "More"), ("undo", "Undo"), ("help", "Help"))


def dm_bar(dm: DmController, is_in_camp: bool) -> Bar:
    bar = _in_camp(dm) if is_in_camp else _with_what_presses(dm, _for_the_moment(dm))
    return replace(bar, asked=tuple(filter(None, bar.asked)), steady=dm.hints(_STEADY))


def _bar(dm: DmController, chip: str, tone: str, *asked: str, **labels: str) -> Bar:
    """A bar whose keys are those of the actions named in `labels`. One with an empty label is left out."""
    return Bar(chip, tone, asked, dm.hints((name, label) for name, label in labels.items() if label))


def _for_the_moment(dm: DmController) -> Bar:
    fight = dm.fight
    if prompt := dm.prompt:
        return _asking(dm, prompt)
    if fight.offer:
        return _bar(dm, "Encounter", "ask-chip", f"Coming: {fight.offer.what}", wander="Begin, change or decline")
    if dm.saved and dm.saved.room.is_empty and fight.characters and not (fight.foes or fight.aside or fight.round):
        return _in_an_empty_room(dm)
    if fight.ended and not any(foe.in_reach for foe in fight.foes_since_end):
        return _afterwards(dm)
    if not fight.characters and not fight.round:
        asked = "Who is in the party?"
        return _bar(dm, "Set up", "ask-chip", asked, character="Characters", load_party="Saved party", add="Add foes")
    if not fight.foes and all(c.side == PARTY for c in fight.combatants.values()):
        asked = "Whom does the party meet?"
        others = _in_a_room(dm) or {"wait": "Explore", "camp": "Camp"}
        return _bar(dm, "Set up", "ask-chip", asked, add="Add foes", bestiary="Bestiary", **others)
    if all_overcome(fight):
        return _victory(dm)
    if fight.current:
        from tui.dm.turn_bar import turn_bar

        return turn_bar(dm)
    return _between_rounds(dm)


def _with_what_presses(dm: DmController, bar: Bar) -> Bar:
    """The bar with what cannot wait, beside its own keys: bleeding, a step to the front, a way out."""
    fight, asked, labels = dm.fight, bar.asked, {}
    if bleeding := [c.id for c in fight.characters if c.bleeding]:
        warning = f"{listed(bleeding, 'and', most=2)} {'are' if bleeding[1:] else 'is'} bleeding"
        asked = (*asked, warning) if fight.prompts else (f"{warning} · {asked[0]}", *asked[1:])
        labels["bind"] = f"Bind {bleeding[0]}" if len(bleeding) == 1 else "Bind wounds"
    if stepper := dm.just_stepped_up:
        labels["step"] = f"{stepper.id} stays back"
    keys = (*bar.keys[:1], *dm.hints(labels.items()), *bar.keys[1:])
    if just_caught(dm):
        keys = (*keys[:1], *dm.hints([("retreat", "Get away")]), *keys[1:])
    elif _calls_for_retreat(fight):
        keys += dm.hints([("retreat", "Retreat")])
    return replace(bar, asked=asked, keys=keys)


def _calls_for_retreat(fight: Fight) -> bool:
    """Whether a character has fallen in a fight that is still going on, in a round or between two."""
    is_fought = fight.current or (fight.round and not fight.ended and any(c.can_act for c in fight.characters))
    return bool(is_fought) and not (fight.prompts or all_overcome(fight)) and any(c.hp <= 0 for c in fight.characters)


def just_caught(dm: DmController) -> int | None:
    """The number of the newest entry, if that is a retreat in which some of the party were caught."""
    last, fight = dm.journal.entries[-1:], dm.fight
    is_retreat = last and last[0].command.verb == "flee" and last[0].command.fields.get("who") == "party"
    return last[0].id if is_retreat and not fight.ended and any(c.can_act for c in fight.characters) else None


def _asking(dm: DmController, prompt: Prompt) -> Bar:
    text, count = prompt_text(dm.fight, prompt), len(dm.fight.prompts)
    call, more = f"{text.who} {text.demand}", f"1 of {count}" if count > 1 else ""
    if not text.die:
        return _bar(dm, _ASKED[prompt.kind], "ask-chip", call, more, save="Aim", skip="Skip")
    if prompt.kind == "morale":  # Its reason comes last, as that may be long.
        call, more = f"{text.who} must check morale", " · ".join(filter(None, (more, prompt.cause)))
    dice = text.hint if prompt.kind == "attack" else f"{text.die}, {text.hint}"
    return _bar(dm, _ASKED[prompt.kind], "ask-chip", f"{call}: {dice}", more, save="Roll", skip="Skip")


def _victory(dm: DmController) -> Bar:
    fight = dm.fight
    if falling := [who for who in fight.falling if who in fight.waiting and not fight.combatants[who].sheet.is_played]:
        asked = f"{in_runs(falling)} fell in a tie, and still strike{'s' * (len(falling) == 1)}"
        return _bar(dm, "Last blow", "foe-chip", asked, volley="Roll it", end="End and share XP")
    said = "No foe is left in the fight", _treasure_here(dm)
    return _bar(dm, "Victory", "chip", *said, end="End and share XP", treasure="Treasure", heal="Heal")


def _between_rounds(dm: DmController) -> Bar:
    from engine.views.dice_needed import initiative_needs, surprise_needs

    fight = dm.fight
    if fight.round and fight.characters and not any(c.status == "up" for c in fight.characters):
        asked = "No character is left in the fight"
        return _bar(dm, "Defeat", "chip", asked, end="End the fight", initiative="Another round")
    declare = "Declare" if any(is_caster(c.sheet) and c.can_act for c in fight.characters) else ""
    dice = initiative_needs(fight)
    if fight.round and not fight.ended:
        asked = f"Round {fight.round} is over · {dice}"
        return _bar(dm, "Initiative", "ask-chip", asked, initiative="Next round", declare=declare, move="Move")
    surprise = "" if _is_surprise_rolled(dm) else f"surprise: d6, {surprise_needs(fight)}"
    labels = {"initiative": "Initiative", "surprise": surprise and "Surprise"}
    if room := _in_a_room(dm):  # Until it meets the room's foes, the party may still be on its way there.
        labels |= {"notes": "", "wait": "Explore" * all(foe.unseen for foe in fight.foes)} | room
    labels |= {"declare": declare, "add": "Add foes", "move": "Move", "forecast": "Forecast"}
    return _bar(dm, "Initiative", "ask-chip", dice, surprise, **labels)


def _is_surprise_rolled(dm: DmController) -> bool:
    """Whether surprise has been rolled for this encounter. Foes who come after an end are a new one."""
    if not (dm.fight.ended and dm.fight.had_surprise):
        return dm.fight.had_surprise
    events = (event for entry in reversed(dm.journal.entries) for event in reversed(dm.journal.events_of(entry)))
    return isinstance(next(event for event in events if isinstance(event, Ended | Surprised)), Surprised)


def _in_an_empty_room(dm: DmController) -> Bar:
    labels = {"notes": "Room text", "wait": "Search", "treasure": "Treasure", "go_on": "Go on", "next_fight": "Room"}
    return _bar(dm, "Exploring", "chip", "No monsters here", _treasure_here(dm), _level_earned(dm), **labels)


def _treasure_here(dm: DmController) -> str:
    lying = dm.fight.in_room
    if lying and all(find.is_unfound for find in lying):
        return "its treasure has not been found"
    return "treasure lies in the room" if lying else ""


def _in_a_room(dm: DmController) -> dict[str, str]:
    """The labels for a room of an adventure that has not been played."""
    is_unplayed = dm.saved and dm.saved.room.adventure and not (dm.fight.round or dm.fight.aside)
    return {"notes": "Room text", "go_on": "Pass it by"} if is_unplayed else {}


def _afterwards(dm: DmController) -> Bar:
    fight, selected = dm.fight, dm.fight.combatants.get(dm.selected or "")
    cast = ""
    if selected and selected.can_act and has_magic(selected.sheet):
        cast = "Cast" if is_caster(selected.sheet) else "Use item"
    if room_waits(fight):
        return _bar(
            dm, "Outside", "chip", "The room is still waiting", go_on="Back to the room", camp="Camp", cast=cast
        )
    if left_behind(fight):
        asked = "The party is outside. The room stays open"
        return _bar(dm, "Outside", "chip", asked, initiative="Go back in", go_on="Go on", camp="Camp", cast=cast)
    level, unfound = _level_earned(dm), "Treasure still lies in the room" if fight.in_room else ""
    labels = {"level": level and "Gain a level", "treasure": unfound and "Treasure", "go_on": "Go on"}
    labels = {name: label for name, label in labels.items() if label} | {"treasure": "Treasure", "camp": "Camp"}
    asked = level or unfound or "Go on to the next fight, or camp here"
    tone = "ask-chip" if level or unfound else "chip"
    return _bar(dm, "Fight over", tone, asked, level and unfound, **labels, cast=cast, next_fight="Choose a fight")


def _in_camp(dm: DmController) -> Bar:
    if dm.fight.prompts or dm.fight.offer:
        return _for_the_moment(dm)
    level = _level_earned(dm)
    labels = {"level": level and "Level", "camp": "Camp", "edit": "Edit", "next_fight": "Fight", "fights": "Back"}
    return _bar(dm, "Camp", "chip", level or "Rest, memorize spells and share things out between fights", **labels)


def _level_earned(dm: DmController) -> str:
    edition = dm.fight.rules.edition
    for one in dm.fight.characters:
        if one.status != "dead" and (classes := levels_earned(one, edition)):
            return f"{one.id} has earned a level: {hit_die(next(iter(classes)), edition)} for hit points"
    return ""
