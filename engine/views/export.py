"""A fight for scripts, as JSON, and the few words that sum up a fight or a combatant."""

from typing import Any

from engine.creatures.armor import armor_class_now
from engine.creatures.levels import levels_earned
from engine.fight.clock import TURN, party_clock
from engine.fight.open_room import LEFT_BEHIND, left_behind
from engine.fight.state import PARTY, Fight
from engine.views.audience import THE_DM, Audience
from engine.views.between_fights import found_text
from engine.views.board import Board, CombatantRow, board
from engine.views.wandering_text import offer_as_json


def as_json(fight: Fight, audience: Audience = THE_DM) -> dict[str, Any]:
    """What `barrow show --json` prints."""
    view = board(fight, audience)
    keys = ("id", "name", "side", "hp", "max_hp", "status", "health")
    combatants = [
        {key: getattr(row, key) for key in keys} | {"conditions": list(row.conditions), "rank": row.rank or None}
        for row in view.rows
    ]
    for entry, row in zip(combatants, view.rows, strict=True) if fight.ended and left_behind(fight) else ():
        if row.side == PARTY and row.status == "up" and LEFT_BEHIND not in row.conditions:
            entry["status"] = "fled"
    shown: dict[str, Any] = {"round": view.round, "current": view.current, "waiting": list(view.waiting)}
    shown |= {"ended": view.ended, "combatants": combatants, "distance": view.distance}
    shown["turns"] = party_clock(fight).total // TURN
    shown["prompts"] = [{"who": asked.who, "text": asked.demand, "die": asked.die} for asked in view.questions]
    if not audience.players:
        shown["rules"] = fight.rules.words()
        shown["wandering"] = offer_as_json(fight.offer)
        shown["house_rules"] = fight.rules.house_rules
        shown["treasure"] = [found_text(fight, find) for find in fight.in_room]
        for entry, row, c in zip(combatants, view.rows, fight.combatants.values(), strict=True):
            entry |= {"ac": armor_class_now(c, fight.rules), "level": c.sheet.level, "xp": c.xp, "notes": list(c.notes)}
            entry["ammo"] = {supply.name: supply.count for supply in c.sheet.ammo}
            entry |= {"spells": c.spells_left, "items": {item.name: item.count for item in c.sheet.items}}
            entry |= {"gold": c.gold, "can_level": bool(levels_earned(c, fight.rules.edition))}
            entry |= {"copper": c.copper, "spares": {spare.name: spare.count for spare in c.sheet.spares}}
            entry["unidentified"] = {thing.name: thing.looks for thing in c.sheet.unidentified if thing.count}
            entry["magic_resistance"] = c.sheet.magic_resistance
            entry |= {"hidden": c.hidden, "alias": c.alias or None, "label": None if c.hidden else row.label or c.id}
            entry["unseen"] = row.unseen
    return shown


def moment(view: Board) -> str:
    """Where the fight has got to, in a word or two."""
    if view.ended:
        return "ended"
    if view.surprise:
        return "surprise"
    return f"round {view.round}" if view.round else "before round 1" if view.had_surprise else "not begun"


def state_text(row: CombatantRow) -> str:
    health = row.health if row.hp is None else f"{row.hp}/{row.max_hp}"
    status = [row.status] if row.status in ("dead", "fled") and row.hp is not None else []
    rank = [f"rank {row.rank} from behind" if row.behind else f"rank {row.rank}"] if row.rank else []
    return ", ".join([health, *status, *rank, *row.remarks])
