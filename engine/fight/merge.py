"""Applying what happened to a character in one place to the same character as it stands in another.

It goes by the types of `Combatant`'s fields, so a new field needs no code here. Where both places changed a field,
numbers add up and never fall below 0, collections take each other's gains and losses, and anything else, a list of
spells too, takes the later value.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.creatures.combatant import Combatant, LostLevel
from engine.creatures.purse import purse_of, with_money
from engine.creatures.sheet import ClassLevel
from engine.editions import EditionName
from engine.fight.wounds import restored, shifted

T = TypeVar("T")

# The fields of `Combatant` whose numbers are set and not counted, so that the later word stands. Even in
# these, a record with a `count`, such as a `Supply` on the sheet, is counted.
NOT_COUNTED = ("sheet", "max_hp", "conditions", "rank", "imported")


def merged(current: Combatant, before: Combatant, after: Combatant, edition: EditionName) -> Combatant:
    """The character as it is `current`, with the difference between `before` and `after` applied.

    The edition says how many coppers make a gold piece, as a purse is one sum and no two counts.
    """
    if current == before:
        return after
    if before == after:
        return current
    whole, was, now = map(_undrained, (current, before, after))
    fields = {
        name: merged_value(value, getattr(was, name), getattr(now, name), counted=name not in NOT_COUNTED)
        for name, value in asdict(whole).items()
    }
    classes, fields["max_hp"] = _levels_and_hit_points(whole, was, now)
    if was.sheet.spells not in (whole.sheet.spells, now.sheet.spells):
        fields["sheet"], fields["spent_spells"] = replace(fields["sheet"], spells=now.sheet.spells), now.spent_spells
    if any(level not in current.lost_levels + after.lost_levels for level in before.lost_levels):
        # The same level has come back in both places, and the XP that came with it counts once.
        twice = max(0, min(current.xp_restored, after.xp_restored) - before.xp_restored)
        fields["xp"], fields["xp_restored"] = max(0, fields["xp"] - twice), fields["xp_restored"] - twice
    names = [{held.name: held.called for held in c.sheet.classes} for c in (whole, was, now)]
    called = merged_value(names[0], names[1], names[2])
    classes = tuple(replace(held, called=called.get(held.name, held.called)) for held in classes)
    one = Combatant(**fields | {"sheet": replace(fields["sheet"], classes=classes)})
    if gained := purse_of(after, edition) - purse_of(before, edition):
        one = with_money(replace(one, gold=0, copper=0), max(0, purse_of(current, edition) + gained), edition)
    one = _drained(one, _merged_bag(current.lost_levels, before.lost_levels, after.lost_levels, counted=True))
    had, was_hurt, is_hurt = (c.max_hp - c.hp for c in (current, before, after))
    hp = one.max_hp - max(0, had + is_hurt - was_hurt)
    if _is_dead(current, before, after):
        return replace(one, hp=min(0, hp), status="dead", bound=False)
    # Wounds add up, but the two together never fell someone who stood after each.
    hp = max(hp, min(1, current.hp, after.hp))
    if hp <= 0:
        return replace(one, hp=hp, status="down")
    return replace(one, hp=hp, status="fled" if current.status == "fled" else "up", bound=False)


def _levels_and_hit_points(
    current: Combatant, before: Combatant, after: Combatant
) -> tuple[tuple[ClassLevel, ...], int]:
    """The merged classes and maximum hit points of a character.

    A level and its hit die add to whatever else has changed, but the same level taken in both places counts once.
    """
    have, had, has = ({held.name: held.level for held in c.sheet.classes} for c in (current, before, after))
    here, there = (sum(levels.values()) - sum(had.values()) for levels in (have, has))
    if have.keys() == had.keys() == has.keys() and (here > 0) != (there > 0):
        classes = tuple(
            replace(held, level=max(min(1, held.level), held.level + have[held.name] - had[held.name]))
            for held in after.sheet.classes
        )
        return classes, max(1, current.max_hp + after.max_hp - before.max_hp)
    if here > there > 0:
        return current.sheet.classes, current.max_hp
    return (current if had == has else after).sheet.classes, (
        current if before.max_hp == after.max_hp else after
    ).max_hp


def merged_value(current: T, before: T, after: T, counted: bool = True) -> T:
    """Merge any value that is made of records, tuples, dicts and plain values, as `merged` does a character."""
    if before == after:
        return current
    if current == before:
        return after
    both: T = _changed_in_both(current, before, after, counted)
    return both


def _changed_in_both(current: Any, before: Any, after: Any, counted: bool) -> Any:
    if not type(current) is type(before) is type(after):
        return after
    if type(after) is int and counted:
        return max(current + after - before, min(0, current, after))
    if isinstance(after, Struct):
        return type(after)(**_merged_entries(asdict(current), asdict(before), asdict(after), counted))
    if isinstance(after, dict):
        return _merged_entries(current, before, after, counted)
    if not isinstance(after, tuple):
        return after
    by_name = [{item.name: item for item in items if hasattr(item, "name")} for items in (current, before, after)]
    if list(map(len, by_name)) == [len(current), len(before), len(after)]:
        return tuple(_merged_entries(by_name[0], by_name[1], by_name[2], counted).values())
    return _merged_bag(current, before, after, counted)


def _merged_entries(
    current: Mapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any], counted: bool
) -> dict[str, Any]:
    """Merge the entries of a mapping, name by name.

    Where things are counted, to lack an entry is to have none of it.
    """
    entries = {}
    for name, example in {**current, **after}.items():
        adds_up = counted or (isinstance(example, Struct) and hasattr(example, "count"))
        nothing = _none_of(example) if adds_up else None
        value = merged_value(current.get(name, nothing), before.get(name, nothing), after.get(name, nothing), adds_up)
        if value != nothing or (name in current and name in after):
            entries[name] = value
    return entries


def _none_of(example: object) -> object:
    if type(example) is int:
        return 0
    if isinstance(example, Struct):
        counts = {name: 0 for name, value in asdict(example).items() if type(value) is int}
        return replace(example, **counts) if counts else None
    return None


def _merged_bag(current: tuple[T, ...], before: tuple[T, ...], after: tuple[T, ...], counted: bool) -> tuple[T, ...]:
    kept = list(current)
    for item in (Counter(before) - Counter(after)).elements():
        if item in kept:
            kept.remove(item)
    gained = (Counter(after) - Counter(before)).elements()
    return (*kept, *(item for item in gained if counted or item not in kept))


def _undrained(one: Combatant) -> Combatant:
    """The combatant with every drained level restored.

    Levels and hit points are merged as if none were lost, so that no level is restored twice.
    """
    while one.lost_levels:
        one = restored(one)
    return one


def _drained(one: Combatant, levels: tuple[LostLevel, ...]) -> Combatant:
    for level in levels:
        if (sheet := shifted(one.sheet, level.name, -1)) != one.sheet:
            taken = replace(level, hp=min(level.hp, one.max_hp - 1))
            one = replace(one, sheet=sheet, max_hp=one.max_hp - taken.hp, lost_levels=(*one.lost_levels, taken))
    return one


def _is_dead(current: Combatant, before: Combatant, after: Combatant) -> bool:
    """Whether the merged character is dead. The dead stay dead, unless raising them is the very difference."""
    if (before.status == "dead") != (after.status == "dead"):
        return after.status == "dead"
    return current.status == "dead"
