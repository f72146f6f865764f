"""A creature's facts sorted into the parts of a sheet, for the terminal and the web page alike."""

from collections.abc import Iterable, Sequence

from engine.records import Record

Facts = Sequence[tuple[str, str]]

_IN_THE_STRIP = ("THAC0", "Attack bonus", "Morale")
_FOR_A_FIGHT = ("Under", "Declared", "Attacks", "Or", "Bonuses", "Powers", "Spells", "Mind", "Remember", "Note")
_FOR_A_FIGHT_TOO = ("Nature", "Immune", "Resists", "Takes half", "Heals", "Save bonus", "Ammo", "Shield", "Spent")
_SET_APART = ("Is", "Health", "Saves", "Hits", *_IN_THE_STRIP)
_SHORT = {"paralysis": "para.", "petrification": "petri."}
_LABELS = {"Bonuses": "Weapons", "Mind": "Special", "Or": "Or else", "Under": "Now"}


class SheetParts(Record):
    """The parts of a sheet, as labels with their texts. A text with no label belongs to the label before it.

    Attributes:
        strip: The few numbers that stand beside the hit points.
        hits: Each armor class, with the roll that hits it.
    """

    what: str
    health: str
    strip: Facts
    saves: Facts
    hits: Facts
    fighting: Facts
    rest: Facts


def sheet_parts(facts: Facts) -> SheetParts:
    known, first = dict(facts), (*_FOR_A_FIGHT, *_FOR_A_FIGHT_TOO)
    fighting = sorted((fact for fact in facts if fact[0] in first), key=lambda fact: first.index(fact[0]))
    # A typed armor class that includes no gear says no more than the armor class does.
    rest = (fact for fact in facts if fact[0] not in (*first, *_SET_APART) and not fact[1].endswith(" is final"))
    return SheetParts(
        known.get("Is", ""),
        known.get("Health", ""),
        tuple((label, known[label]) for label in _IN_THE_STRIP if label in known),
        save_numbers(facts),
        tuple(roll.removeprefix("AC ").partition(" on ")[::2] for roll in known.get("Hits", "").split(", ") if roll),
        _relabelled(fighting),
        _relabelled(rest),
    )


def save_numbers(facts: Facts) -> Facts:
    """Each save's short name and its number."""
    pairs = (save.split(" ") for save in dict(facts).get("Saves", "").split(", ") if save)
    return tuple((_SHORT.get(kind, kind), number) for kind, number in pairs)


def _relabelled(facts: Iterable[tuple[str, str]]) -> Facts:
    """The facts under the labels that a sheet has for them. Each weapon has a line of its own."""
    return tuple(
        ("" if at else _LABELS.get(label, label), part)
        for label, text in facts
        for at, part in enumerate(text.split("; ") if label == "Bonuses" else [text])
    )
