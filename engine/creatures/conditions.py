"""Conditions, and the effects that they carry."""

from engine.lookup import matches
from engine.records import Record
from engine.tables import named


class Condition(Record):
    """A state that a creature is in. Its effects are copied from the table when it is put on.

    Attributes:
        ac: Added to descending armor class, so a plus is worse.
        exposed: Attacked as a prone target is.
        helpless: Hit in melee without a roll.
        burns: Fire damage that it does as it ends.
        ends: The round at whose end it lifts; None for until cleared.
    """

    name: str
    hit: int = 0
    ac: int = 0
    damage: int = 0
    save: int = 0
    morale: int = 0
    exposed: bool = False
    no_turn: bool = False
    helpless: bool = False
    strength: int = 0
    dexterity: int = 0
    burns: int = 0
    ends: int | None = None


MODIFIERS = ("hit", "ac", "damage", "save", "morale")


def condition_names(typed: str) -> list[str]:
    """The known conditions that `typed` could mean."""
    return list(matches(typed, {name: row["name"] for name, row in named("conditions").items()}).values())


def condition_named(name: str) -> Condition:
    """A known condition with its effects. Any other name is the DM's own, and has none."""
    if (row := named("conditions").get(name)) is None:
        return Condition(name)
    hit, ac, damage, save, morale = (int(row[column]) for column in MODIFIERS)
    exposed, no_turn, helpless = (row[column] == "1" for column in ("exposed", "no_turn", "helpless"))
    return Condition(row["name"], hit, ac, damage, save, morale, exposed, no_turn, helpless)


def immunity_against(name: str) -> str:
    """The immunity that normally stops a condition, if there is one."""
    return named("conditions").get(name, {}).get("stops", "")
