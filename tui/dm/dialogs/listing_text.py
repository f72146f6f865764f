"""Saved fights and parties in plain words, for lists of them."""

import time
from collections.abc import Iterable
from functools import lru_cache

from textual.content import Content

from engine.creatures.classes import describe_classes
from engine.creatures.combatant import Combatant
from engine.fight.events import Noted
from engine.fight.general_events import DOUBT
from engine.fight.journal import Journal
from engine.lookup import listed
from engine.refusal import Refusal
from engine.views.sentences import counted
from saves.fights import Fights, Listing
from tui.styled_text import paragraph, table_lines


def standing(listing: Listing) -> str:
    now = listing.progress
    if listing.problem:
        return "Cannot be opened"
    if now.ended:
        return "Left open" if now.left_open else "Over"
    return now.moment.capitalize()


def who_fights(listing: Listing, most: int = 2) -> str:
    """The foes, such as "6 goblins and 2 wolves". A file of format 1 or 2 has only their number."""
    now = listing.progress
    kinds = [*now.foe_kinds[:most], "others"] if len(now.foe_kinds) > most else now.foe_kinds
    return listed(kinds, "and", most + 1) or (counted(now.foes, "foe") if now.foes else "no foes")


def last_changed(listing: Listing) -> str:
    then = time.localtime(listing.changed)
    if then[:3] == time.localtime()[:3]:
        return time.strftime("today %H:%M", then)
    return f"{then.tm_mday} {time.strftime('%b %Y', then)}"


def listing_facts(listing: Listing) -> list[tuple[str, str]]:
    now = listing.progress
    members = counted(now.party, "member") if now.party else "nobody yet"
    return [
        ("Foes", who_fights(listing, most=12)),
        ("Party", f"{now.party_name}, {members}" if now.party_name else members),
        ("Rules", now.rules_in_words or now.rules),
        ("Saved", last_changed(listing)),
    ]


def party_table(party: str, members: Iterable[Combatant], width: int) -> list[Content]:
    rows = [
        (
            Content.styled(one.name, "party"),
            describe_classes(one.sheet.classes),
            Content.styled("dead", "harm") if one.status == "dead" else f"{one.hp}/{one.max_hp}",
            f"{one.xp:,}",
            f"{one.gold:,} gp",
        )
        for one in members
    ]
    return table_lines((party, "Class", "Hit points", "XP", "Gold"), rows, width)


def notes_in(journal: Journal) -> list[str]:
    """The DM's notes in a fight, which begin with a prepared room's text."""
    entries = (entry for entry in journal.entries if entry.command.verb == "note")
    return [event.text for entry in entries for event in journal.events_of(entry) if isinstance(event, Noted)]


def note_lines(notes: Iterable[str], width: int) -> list[Content]:
    lines = []
    for note in notes:
        lines += paragraph(note, width, "ask", 2) if note.startswith(DOUBT) else [*paragraph(note, width), Content()]
    return lines[:-1] if lines and not lines[-1] else lines


@lru_cache(maxsize=32)
def room_text(fights: Fights, listing: Listing, width: int) -> list[Content]:
    """The text of a room that has not begun, under a blank line. Any other fight may be too long to open at once."""
    if not listing.room.adventure or listing.progress.round:
        return []
    try:
        return [Content(), *note_lines(notes_in(fights.open(listing.name).journal), width)]
    except Refusal:
        return []
