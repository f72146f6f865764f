"""Morale: who checks, when, and what comes of it."""

from engine.creatures.combatant import Combatant
from engine.creatures.conditions import condition_named
from engine.dice import BLANKS, D100, TWO_D6
from engine.fight import events as ev
from engine.fight.draft import Draft
from engine.fight.state import Fight, Prompt
from engine.procedures.saving_throws import Ruling
from engine.rules import Edition

_USUAL_BX_MORALE = 7


def never_checks(combatant: Combatant, edition: Edition) -> str:
    """Why it never checks morale; empty if it does."""
    sheet = combatant.sheet
    if sheet.role == "pc":
        return "a player character decides for itself"
    if "fearless" in sheet.traits or (edition == "bx" and sheet.morale == 12):
        return "it is fearless"
    return "the undead never do" if sheet.is_undead and not (edition == "bx" and sheet.morale) else ""


def morale_score(combatant: Combatant, edition: Edition) -> int:
    """The highest roll on which it stands: on 2d6 under B/X, and on d100 under AD&D, where a point is worth 5."""
    bonus = sum(condition.morale for condition in combatant.conditions)
    if edition == "bx":
        return (combatant.sheet.morale or _USUAL_BX_MORALE) + bonus
    return 50 + 5 * (combatant.sheet.level + bonus)


def call_for_checks(draft: Draft, before: Fight) -> None:
    """Ask for a check from each side that this entry's losses have shaken, once for each cause."""
    fight = draft.fight
    was = before.combatants
    hurt = [c for who, c in fight.combatants.items() if c is not was.get(who, c) and _is_lost(c)]
    for side in dict.fromkeys(c.side for c in hurt):
        members = [c for c in fight.combatants.values() if c.side == side]
        earlier = _causes([before.combatants.get(c.id, c) for c in members], fight.rules.edition)
        new = [cause for cause in _causes(members, fight.rules.edition) if cause not in earlier]
        if not new:
            continue
        cause, modifier = new[-1]
        groups: dict[str, list[str]] = {}
        for c in members:
            if c.can_act and not never_checks(c, fight.rules.edition):
                groups.setdefault(c.id if c.sheet.is_character else c.name, []).append(c.id)
        for name, group in groups.items():
            if (key := f"morale/{side}/{name}/{cause}") not in fight.asked:
                draft.emit(
                    ev.Asked(Prompt(key, "morale", group[0], modifier=modifier, cause=cause, group=tuple(group)))
                )


def _is_lost(combatant: Combatant) -> bool:
    return combatant.status != "up" or any(condition.helpless for condition in combatant.conditions)


def _causes(members: list[Combatant], edition: Edition) -> list[tuple[str, int]]:
    """The causes for a check that hold for a side, the gravest last, each with what it adds to the roll."""
    lost = [c for c in members if _is_lost(c)]
    half = 2 * len(lost) >= len(members)
    leaders = [c for c in lost if "leader" in c.sheet.traits]
    if edition == "bx":
        causes = {("first death", 0): any(c.status == "dead" for c in lost), ("half lost", 0): half}
    else:
        causes = {
            ("a quarter lost", 5): 4 * len(lost) >= len(members),
            ("leader down", 10): bool(leaders),
            ("half lost", 15): half,
            ("leader gone", 30): any(c.status in ("dead", "fled") for c in leaders),
        }
    return [cause for cause, holds in causes.items() if holds]


def check_morale(draft: Draft, prompt: Prompt, typed: str = "", ruling: Ruling = "") -> None:
    """One roll for the group. A failure means flight or, under AD&D, withdrawal or surrender by its margin."""
    edition = draft.fight.rules.edition
    group = [c for c in map(draft.fight.combatants.get, prompt.group) if c and c.in_reach]
    first = group[0]
    score = morale_score(first, edition)
    unrolled = ruling and typed in BLANKS
    roll = 0 if unrolled else draft.cup.roll(TWO_D6 if edition == "bx" else D100, "morale", first.id, typed).value
    margin = roll + prompt.modifier - score
    stands = ruling == "pass" if ruling else margin <= 0
    ids = tuple(c.id for c in group)
    draft.emit(ev.Checked(first.id, "morale", prompt.cause, roll, score, stands, prompt.modifier, bool(ruling), ids))
    if stands:
        return
    for c in group:
        if edition == "bx" or ruling or 25 < margin <= 50:
            draft.emit(ev.Fled(c.id))
        else:
            draft.emit(ev.Afflicted(c.id, condition_named("withdrawing" if margin <= 25 else "surrendered")))
