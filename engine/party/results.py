"""What a fight has done to its party."""

from functools import lru_cache
from typing import TypeVar

from msgspec import field
from msgspec.structs import asdict, replace

from engine.creatures.combatant import Combatant
from engine.creatures.sheet import Sheet
from engine.editions import EditionName
from engine.fight.handover import handed_over, key_of
from engine.fight.merge import merged
from engine.fight.state import PARTY, Fight, Handover
from engine.records import Record

T = TypeVar("T", Combatant, Sheet)

# The fields of `Combatant` that belong to one melee. Every other one travels with the party.
MELEE_ONLY = (
    *("hp_word", "hidden", "alias", "shot_in", "target", "declared", "burned", "hurt_in", "met", "auras_met"),
    *("behind", "holds_back", "unseen", "last_hurt_in", "came_with"),
)
# An ally that is not what it seems keeps its secret.
_KEPT_BY_ALLIES = ("hidden", "alias")
# What a merge reads even where it has not changed.
_ALWAYS_STORED = ("id", "key", "sheet", "hp", "max_hp", "status", "lost_levels", "name", "classes", "hd")


class Result(Record):
    """What one stretch of a fight, or one import, did to a party.

    Attributes:
        recruits: Those who joined.
        changes: Members as they came into it and as they left it.
        part: Which of its fight's results it is.
        replaces: By a recruit's key, the key of the member whose place it takes. The ledger fills that in.
        withdrawn: It does not count, but keeps its place in case it is redone.
        time: When it first counted, in milliseconds since 1970. It orders results that were played on two machines.
        settings: The settings that the party has from now on, where they have changed.
    """

    fight_id: str
    recruits: tuple[Combatant, ...] = ()
    changes: tuple[tuple[Combatant, Combatant], ...] = ()
    part: str = ""
    edition: EditionName | None = None
    replaces: dict[str, str] = field(default_factory=dict)
    withdrawn: bool = False
    time: int = 0
    settings: dict[str, str] = field(default_factory=dict)


def results_of(fight: Fight, fight_id: str) -> dict[str, tuple[Result, ...]]:
    """All that a fight has to report, by the party's name. They follow from its log alone."""
    results: dict[str, tuple[Result, ...]] = {}
    for handover in handed_over(fight).handovers:
        result = result_of(handover, fight_id)
        if result.recruits or result.changes or result.settings:
            name = next((name for name in results if name.casefold() == handover.party.casefold()), handover.party)
            results[name] = (*results.get(name, ()), result)
    return results


@lru_cache(maxsize=1024)
def result_of(handover: Handover, fight_id: str = "") -> Result:
    came = {c.key: c for c in map(between_fights, handover.came)}
    left = list(map(between_fights, handover.left))
    recruits = tuple(c for c in left if c.key not in came)
    changes = tuple((came[c.key], c) for c in left if c.key in came and c != came[c.key])
    replaces = {c.key: "" for c in recruits if c.key in handover.replacing}
    settings = dict(handover.settings)
    return Result(fight_id, recruits, changes, handover.part, handover.edition, replaces, settings=settings)


def between_fights(one: Combatant) -> Combatant:
    """A member as the party keeps it: bound if it was down, and rid of all that belongs to one melee."""
    blank = Combatant(one.id, one.sheet)
    return replace(
        one,
        **{name: getattr(blank, name) for name in MELEE_ONLY if not (one.is_ally and name in _KEPT_BY_ALLIES)},
        side=PARTY,
        key=key_of(one),
        status="up" if one.status == "fled" else one.status,
        bound=one.status == "down",
        dismissed=one.dismissed or (one.is_ally and one.side != PARTY),
    )


def trimmed(result: Result) -> Result:
    """A result without what it left unchanged, which is most of each sheet. It counts the same."""

    def differences(before: T, after: T) -> tuple[T, T]:
        was, now = asdict(before), asdict(after)
        kept = [name for name in was if name in _ALWAYS_STORED or was[name] != now[name]]
        return type(before)(**{name: was[name] for name in kept}), type(after)(**{name: now[name] for name in kept})

    def change(before: Combatant, after: Combatant) -> tuple[Combatant, Combatant]:
        was, now = differences(before.sheet, after.sheet)
        short = differences(replace(before, sheet=was), replace(after, sheet=now))
        return short if between_fights(merged(before, *short, result.edition or "adnd")) == after else (before, after)

    return replace(result, changes=tuple(change(*pair) for pair in result.changes))
