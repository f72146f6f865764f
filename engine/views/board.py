"""The fight at a glance: who is here, in what state, and whose turn it is."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from msgspec.structs import replace

from engine.creatures.armor import armor_class_now
from engine.creatures.ascending import armor_class_text
from engine.creatures.classes import describe_classes
from engine.creatures.combatant import Combatant, Status
from engine.creatures.conditions import Condition, condition_entry, is_known_to_party, is_length_known
from engine.creatures.hands import weapons_in_hand
from engine.creatures.looks import as_seen
from engine.creatures.morale_score import morale_text
from engine.creatures.supplies import supply_for
from engine.fight.attack_rates import attacks_a_round
from engine.fight.labels import kind_of, labels
from engine.fight.open_room import LEFT_BEHIND
from engine.fight.state import PARTY, Fight, Slot
from engine.procedures.tactics import can_reach, held_target
from engine.records import Record
from engine.rules import Rules
from engine.views.audience import HEALTH, THE_DM, Audience, Sight, health_word
from engine.views.player_log import demand_in_sight, dice_in_sight
from engine.views.prompts import PromptText, prompt_text, prompts_in_order
from engine.views.sentences import MOST_ROUNDS_SHOWN, counted, in_runs
from engine.weapons.ammunition import in_plural

Turn = Literal["", "done", "current", "waiting"]

_STRIKES = "has a last blow"
_NAME, _NO_TURN = attrgetter("name"), attrgetter("no_turn")
# Any other class goes by its initial.
_CLASS_LETTERS = {"monk": "Mk", "druid": "Dr"}


class CombatantRow(Record):
    """One combatant. For the players, `id` is their label, and a foe has no `hp` or `max_hp`.

    Attributes:
        left: The share of its hit points that it has left; for the players, only as much as `health` says.
        remarks: Its conditions with the time that they have to run, and whatever else is worth a glance.
        label: For the DM, the players' label where that is not the id.
        rank: Where it stands, from 1; 0 if it is in no line. `behind` if that line has come from the rear.
        target: Whom it is fighting.
        unseen: For the DM, that the players cannot see it.
        ac: Its armor class as the rules show it. The players have only the party's, as far as they know it.
        classes: A character's classes and levels, and `brief` the same in a few letters.
        morale: For the DM, a monster's morale.
        arms: A monster's damage, or the weapon in a character's hand.
        out: Why it takes no part in the fight, if so: "dead", "fled", or a condition such as "asleep".
    """

    id: str
    name: str
    side: str
    status: Status
    health: str
    left: float
    hp: int | None = None
    max_hp: int | None = None
    conditions: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    is_character: bool = False
    label: str = ""
    rank: int = 0
    behind: bool = False
    target: str = ""
    unseen: bool = False
    ac: str = ""
    classes: str = ""
    brief: str = ""
    morale: str = ""
    arms: str = ""
    out: str = ""


class Stage(Record):
    """Those who act together: a side, a segment's share of one, or, with no title, those with one individual die."""

    title: str
    count: str
    turns: tuple[tuple[str, Turn], ...]
    side: str


class BattleLine(Record):
    """A side's ranks from the front back, each from left to right. One that is `behind` faces its opponents' rear."""

    side: str
    behind: bool
    ranks: tuple[tuple[str, ...], ...]


class Board(Record):
    """The fight at a glance, for one audience.

    `waiting` has the current one first. `at_once` says that the current one's opponents act at the same instant.
    """

    round: int
    rows: tuple[CombatantRow, ...]
    stages: tuple[Stage, ...]
    waiting: tuple[str, ...]
    questions: tuple[PromptText, ...]
    surprise: bool = False
    ended: bool = False
    at_once: bool = False
    lines: tuple[BattleLine, ...] = ()
    distance: int = 0
    had_surprise: bool = False

    @property
    def current(self) -> str | None:
        return self.waiting[0] if self.waiting else None


def board(fight: Fight, audience: Audience = THE_DM) -> Board:
    sight = Sight(fight, audience.character)
    if audience.players:
        fight = sight.now
    label, side_name = (sight.label, sight.side) if audience.players else (_own_id, str)
    view = _players_board(fight, sight) if audience.players else _dm_board(fight, sight)
    rows = view.rows
    if fight.has_positions:
        by_label = {label(c): c for c in fight.combatants.values()}
        rows = tuple(_placed(fight, row, by_label[row.id], label) for row in rows)
    lines = (
        BattleLine(
            side_name(side),
            behind,
            tuple(tuple(filter(None, (label(fight.combatants[who]) for who in rank))) for rank in ranks),
        )
        for (side, behind), ranks in fight.formation.lines.items()
    )
    is_secret = fight.distance and audience.players and not sight.knows_distance(fight)
    return replace(view, rows=rows, lines=tuple(lines), distance=0 if is_secret else fight.distance)


def _own_id(one: Combatant) -> str:
    return one.id


def _placed(fight: Fight, row: CombatantRow, one: Combatant, label: Callable[[Combatant], str]) -> CombatantRow:
    held = held_target(fight, one) if one.can_act else None
    target = label(held) if held and can_reach(fight, one, held) else ""
    return replace(row, rank=fight.formation.rank_of(one), behind=one.behind, target=target)


def _dm_board(fight: Fight, sight: Sight) -> Board:
    slot, to_come = fight.slot, labels(fight.seen)
    # While the players see no foe at all, the foes' heading says so once.
    marks_unseen = sight.now is not fight and any(c.side != PARTY and sight.label(c) for c in fight.combatants.values())
    targets = {c.id for c in fight.combatants.values() if c.in_reach}

    def row(c: Combatant) -> CombatantRow:
        label = to_come.get(c.id, "") if c.unseen else sight.label(c)
        target = c.target if c.target in targets and c.can_act and not fight.ended else ""
        return _row(c, fight.rules, label, marks_unseen, target, *_remarks(fight, c))

    rows = map(row, fight.combatants.values())
    return Board(
        fight.round,
        tuple(rows),
        _stages(fight, _own_id, str, fight.dice),
        tuple(fight.waiting),
        tuple(prompt_text(fight, prompt) for prompt in prompts_in_order(fight)),
        fight.surprise,
        fight.ended,
        bool(slot and slot.tied),
        had_surprise=fight.had_surprise,
    )


@lru_cache(maxsize=1024)
def _row(c: Combatant, rules: Rules, label: str, marks_unseen: bool, target: str, *remarks: str) -> CombatantRow:
    label = "" if label == c.id or c.hidden else label
    if c.hidden or label or c.alias:
        remarks = ("hidden" if c.hidden else f"as {label or c.alias}", *remarks)
    if marks_unseen and c.unseen and not c.hidden:
        remarks = ("unseen", *remarks)
    known = (c.id, c.name, c.side, c.status, health_word(c), min(1, max(0, c.hp / c.max_hp)), c.hp, c.max_hp)
    row = CombatantRow(
        *known, tuple(map(_NAME, c.conditions)), remarks, not kind_of(c), label, unseen=c.hidden or c.unseen
    )
    morale, out = morale_text(c, rules), "" if _STRIKES in remarks else _why_out(c, c.conditions)
    return replace(_with_numbers(row, c, rules), morale=morale and f"ML {morale}", target=target, out=out)


def _with_numbers(row: CombatantRow, c: Combatant, rules: Rules) -> CombatantRow:
    held = c.sheet.classes
    letters = (_CLASS_LETTERS.get(one.title) or one.title[:1].upper() for one in held)
    brief = "/".join(letters) + "/".join(dict.fromkeys(str(one.level) for one in held))
    arms = " and ".join(weapon.name for weapon in weapons_in_hand(c))
    arms = arms or "/".join(attack.damage for attack in c.sheet.attacks if attack.damage != "0")
    ac = armor_class_text(armor_class_now(c, rules), rules)
    return replace(row, ac=ac, classes=describe_classes(held), brief=brief, arms=arms)


def _why_out(c: Combatant, conditions: Iterable[Condition]) -> str:
    if c.status in ("dead", "fled"):
        return c.status
    reasons = (
        held for held in conditions if held.helpless or held.noncombatant or condition_entry(held.name).leaves_melee
    )
    return next((held.name for held in reasons if is_worth_saying(c, held)), "")


def is_worth_saying(one: Combatant, condition: Condition) -> bool:
    """Whether a condition is shown. A foe that the party has run from is in its own room, and not left behind."""
    return condition.name != LEFT_BEHIND or one.side == PARTY


def _remarks(fight: Fight, c: Combatant, for_dm: bool = True) -> list[str]:
    if c.status == "dead":
        return [_STRIKES] if c.id in fight.falling else []
    remarks = []
    if c.bleeding:
        remarks.append("bleeding")
    elif c.status == "down":
        remarks.append("bound" if c.bound else "down")
    for held in sorted(c.conditions, key=_NO_TURN, reverse=True) if c.conditions else ():
        if not is_worth_saying(c, held):
            continue
        if for_dm:
            others, left = _others_in(c, held), time_left(fight, held)
            remarks.append(f"{held.name}{others} {f'({left})' if others and left else left}".rstrip())
        elif is_known_to_party(held) or held.no_turn:
            remarks.append(as_players_know(fight, held) if is_known_to_party(held) else "cannot act")
    remarks = list(dict.fromkeys(remarks))
    if c.shot_in is not None and fight.queue and not attacks_a_round(fight, c):
        remarks.append("no attack" if c.has("slowed") else "reloading")
    if c.sheet.ammo:
        usual = (supply_for(c.sheet, weapon) for weapon in c.sheet.weapons)
        remarks += dict.fromkeys(f"no {in_plural(supply.name)}" for supply in usual if supply and not supply.count)
    if c.declared:
        remarks.append("spell lost" if c.declared.lost else f'"{c.declared.what}"')
    return [*remarks, f"drained {len(c.lost_levels)}"] if c.lost_levels else remarks


def _others_in(one: Combatant, held: Condition) -> str:
    """Whom a combatant holds, or is held by, in this way."""
    if held.kept_up != "as a hold":
        return ""
    others = in_runs(dict.fromkeys(other.source for other in one.conditions if other.name == held.name))
    return f" {others}" if held.hold else f" by {others}"


def time_left(fight: Fight, condition: Condition) -> str:
    """How long a condition has to run, in words."""
    if condition.ends is None:
        return ""
    rounds = condition.ends - fight.round
    if rounds > MOST_ROUNDS_SHOWN:
        return counted(rounds // fight.rules.book.rounds_a_turn, "turn")
    return counted(rounds, "round") if rounds > 0 else "this round"


def as_players_know(fight: Fight, condition: Condition) -> str:
    """A condition's name, with the time that it has left if the players can tell."""
    left = time_left(fight, condition) if is_length_known(condition) else ""
    return f"{condition.name} {left}".rstrip()


def _players_board(fight: Fight, sight: Sight) -> Board:
    # In the order that they were seen, so that a place in the list does not show who was here all along.
    order = {who: at for at, (who, _) in reversed(list(enumerate(fight.seen)))}
    seen = {who: label for who, c in fight.combatants.items() if (label := sight.label(c))}
    waiting = tuple([seen[who] for who in fight.waiting if who in seen])
    demands = ((fight.combatants.get(prompt.who), demand_in_sight(fight, prompt, sight)) for prompt in fight.prompts)
    questions = tuple(PromptText(sight.label(c), demand, "d20", "") for c, demand in demands if demand)
    stages = _stages(fight, sight.label, sight.side, dice_in_sight(fight, fight.dice, sight)) if waiting else ()
    in_order = sorted(seen, key=lambda who: order.get(who, -1))
    rows = tuple([_players_row(fight, fight.combatants[who], seen[who], sight) for who in in_order])
    is_surprise, has_met = fight.surprise and bool(waiting), fight.had_surprise and any(r.side != PARTY for r in rows)
    return Board(fight.round, rows, stages, waiting, questions, is_surprise, fight.ended, had_surprise=has_met)


def _players_row(fight: Fight, c: Combatant, label: str, sight: Sight) -> CombatantRow:
    conditions: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    noticed: list[Condition] = []
    if c.conditions:
        noticed = [held for held in c.conditions if sight.notices(c, held)]
        victims = [victim for grip in c.holds if (victim := sight.label(fight.combatants.get(grip.source)))]
        holding = [f"holding {', '.join(victims)}"] if victims else []
        conditions = (*map(_NAME, noticed), *holding)
        remarks = (*(as_players_know(fight, held) for held in noticed if is_worth_saying(c, held)), *holding)
    if is_known := sight.knows_numbers(c):
        remarks = tuple(_remarks(fight, as_seen(c), for_dm=False))
    rules = fight.rules if is_known else None
    out = _why_out(c, noticed) if noticed or c.status != "up" else ""
    return _seen_row(c, label, sight.name(c), sight.side(c.side), conditions, remarks, out, rules)


@lru_cache(maxsize=1024)
def _seen_row(
    c: Combatant,
    label: str,
    name: str,
    side: str,
    conditions: tuple[str, ...],
    remarks: tuple[str, ...],
    out: str,
    rules: Rules | None,
) -> CombatantRow:
    """A combatant's row as the players see it. It has numbers only if the `rules` for them are given."""
    health = health_word(c)
    known = (label, name, side, c.status, health)
    if rules is None:
        return CombatantRow(
            *known, HEALTH.get(health, 0), conditions=conditions, remarks=() if c.status == "dead" else remarks, out=out
        )
    if c.hidden:
        remarks = ("hidden", *remarks)
    left = min(1, max(0, c.hp / c.max_hp))
    row = CombatantRow(*known, left, c.hp, c.max_hp, conditions, remarks, c.sheet.is_character, out=out)
    return _with_numbers(row, replace(as_seen(c), conditions=tuple(filter(is_known_to_party, c.conditions))), rules)


def _stages(
    fight: Fight, label: Callable[[Combatant], str], side_name: Callable[[str], str], dice: dict[str, int]
) -> tuple[Stage, ...]:
    combatants, sides = fight.combatants, fight.sides
    places = dict(zip(combatants, range(len(combatants)), strict=True))
    done = sorted(fight.done, key=lambda slot: places[slot.who])
    waiting = [slot for slot in fight.queue if fight.gets_turn(slot.who)]
    current = next((slot for slot in waiting if label(combatants[slot.who])), None)
    # Within a stage the done come first, then the current one, then the rest as they will be called.
    groups: dict[tuple[int, int], tuple[Slot, list[tuple[str, Turn]]]] = {}
    kinds: tuple[tuple[Turn, list[Slot]], ...] = (("done", done), ("waiting", waiting))
    for turn, slots in kinds:
        for slot in slots:
            one = combatants[slot.who]
            if name := label(one):
                _, turns = groups.setdefault((slot.phase, sides.index(one.side)), (slot, []))
                turns.append((name, "current" if slot is current and turn == "waiting" else turn))
    stages = []
    for (_, side), (first, turns) in sorted(groups.items()):
        count = str(dice.get(side_name(sides[side]), dice.get(turns[0][0], "")) if PARTY in dice else first.count)
        if fight.rules.initiative == "segments":
            count = f"seg {first.count}" if first.count > 0 else "first"
        if first.late or fight.surprise:
            count = "last" if first.late else "free"
        title = "" if fight.rules.initiative == "individual" else side_name(sides[side]).capitalize()
        stages.append(Stage(title, count, tuple(turns), side_name(sides[side])))
    return tuple(stages)
