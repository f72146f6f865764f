"""What a forecast cannot play that may change how the fight goes."""

import re
from collections.abc import Iterable, Iterator
from textwrap import shorten

from engine.creatures.bestiary import creature_names
from engine.creatures.casters import spell_for, spell_slots
from engine.creatures.combatant import Combatant
from engine.creatures.sheet import Sheet
from engine.editions import EditionName
from engine.fight.state import PARTY, Fight
from engine.lookup import normalized
from engine.modifier import has_any
from engine.power import Power
from engine.records import Record
from engine.refusal import Refusal

NO_SPELL_LIST = "spells (no list)"
_LONGEST_QUOTE = 60


class Omission(Record):
    """Something that is left out. `who` is a played character's id, or anyone else's name."""

    who: str
    what: str
    side: str


def left_out(fight: Fight) -> tuple[Omission, ...]:
    """The foes' omissions, and then the party's."""
    kinds = {(c.sheet, c.side): c for c in fight.combatants.values() if c.status == "up"}
    here = sorted(kinds.values(), key=lambda c: c.side == PARTY)
    found = (
        Omission(one.id if one.sheet.is_played else one.sheet.name, what, one.side)
        for one in here
        for what in _unplayed(fight, one)
    )
    return tuple(dict.fromkeys(found))


def in_words(omissions: Iterable[Omission]) -> str:
    """Omissions as text, with those who lack the same things together: "Ode, Maud: spells (no list)"."""
    things: dict[str, list[str]] = {}
    for omission in omissions:
        things.setdefault(omission.who, []).append(omission.what)
    owners: dict[str, list[str]] = {}
    for who, whats in things.items():
        owners.setdefault(", ".join(whats), []).append(who)
    return "; ".join(f"{', '.join(whos)}: {whats}" for whats, whos in owners.items())


def _unplayed(fight: Fight, one: Combatant) -> Iterator[str]:
    sheet, edition = one.sheet, fight.rules.edition
    for power in sheet.powers:
        if not power.effects and _may_go_off(fight, one, power):
            yield _quoted(power.says) if power.name == "note" else power.name
    if has_no_list := not sheet.spells and (sheet.caster_level or spell_slots(sheet, edition)):
        yield NO_SPELL_LIST
    if one.side != PARTY:  # A party's list has its spells for exploring too.
        yield from (name for name in one.spells_left if not _is_automated(one, name, edition))
        if sheet.reminder and (words := _own_reminder(sheet, edition, not (sheet.spells or has_no_list))):
            yield _quoted(words)


def _may_go_off(fight: Fight, owner: Combatant, power: Power) -> bool:
    """Whether a run could come to a power's occasion. None has surprise, or a spell that nobody carries."""
    if power.trigger != "spell":
        return power.trigger != "surprise"
    spells = {name for other in fight.combatants.values() if other.side != owner.side for name in other.spells_left}
    return has_any(spells, power.by) if power.by else bool(spells)


def _own_reminder(sheet: Sheet, edition: EditionName, with_spells: bool) -> str:
    """What a stat line, the DM or an older bestiary says of a creature, and none of its powers stands for.

    Today's bestiary has its specials as powers, and only background in its reminders. Of that, `with_spells` keeps
    what is said of spells, such as that some dragons know them.
    """
    known = creature_names(edition).by_key.get(normalized(sheet.name))
    background = creature_names(edition)[known].reminder if known else ""
    background = re.sub(r"[^.]*\bspells?\b[^.]*", "", background) if with_spells else background
    sentences = re.split(r"(?<=[.;]) ", sheet.reminder)
    played = [power.name for power in sheet.powers]
    return " ".join(s for s in sentences if s not in background and not any(name in s.lower() for name in played))


def _quoted(words: str) -> str:
    return f'"{shorten(words.rstrip(".;"), _LONGEST_QUOTE, placeholder="...")}"'


def _is_automated(one: Combatant, name: str, edition: EditionName) -> bool:
    try:
        return spell_for(one.sheet, name, edition).is_automated
    except Refusal:  # One of the DM's own.
        return False
