"""Cutting a document into its keyed areas."""

import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise

from engine.refusal import Refusal
from saves.modules.rooms.checks import check_rooms
from saves.modules.rooms.choice import Choice, last_resort
from saves.modules.rooms.ends import room_ends
from saves.modules.rooms.left_over import check_coverage, left_over
from saves.modules.rooms.likeness import with_like_rooms
from saves.modules.rooms.lines import Line, joined, lines_of
from saves.modules.rooms.runs import step
from saves.modules.rooms.sections import LIST, PLACE, label
from saves.modules.rooms.starts import Start, find_starts
from saves.modules.rooms.titles import Title, capitalized, is_title_case
from saves.modules.rooms.unnumbered import (
    floor_starts,
    mentioned_starts,
    names_a_room,
    paragraph_starts,
    unnumbered_starts,
)
from saves.modules.rooms.wandering_search import Wandering, find_wandering, level_in
from saves.modules.stages import Area, Document, Key

MAX_AREAS = 1_000
_MAX_STARTS = 10 * MAX_AREAS
_FEWEST_WORDS = 40
_HOW = "Begin each on a line of its own, as in: 3. GUARD ROOM: Six goblins..."


def find_key(document: Document) -> Key:
    """Every keyed area, with or without monsters. Refuses a scrap of text that has none."""
    lines = lines_of(document)
    wandering = find_wandering(lines)
    if wandering.taken:
        with suppress(Refusal):  # If no rooms are left, what looked like a table was the key.
            return _key(document, lines, wandering)
    return _key(document, lines, Wandering())


def _key(document: Document, every_line: list[Line], wandering: Wandering) -> Key:
    lines, stops = _without_tables(every_line, wandering)
    starts = find_starts(lines)
    if len(starts) > _MAX_STARTS:
        raise Refusal(
            f"An adventure can have at most {MAX_AREAS:,} areas, and this has {len(starts):,} numbered lines."
        )
    choice = Choice(lines, starts)
    rooms, sites, doubts = _rooms(lines, starts, choice)
    if doubts and wandering.taken and Choice(every_line, find_starts(every_line)).rooms:
        raise Refusal(f"No keyed area was found. {_HOW}")
    if rooms is choice.rooms:
        rooms = with_like_rooms(lines, rooms, room_ends(lines, rooms, stops | sites), choice.others)
    if len(rooms) > MAX_AREAS:
        raise Refusal(f"An adventure can have at most {MAX_AREAS:,} areas, and this has {len(rooms):,}.")
    ends = room_ends(lines, rooms, stops | sites)
    titles = _titles(rooms, lines)
    texts = [
        joined([Line(title.rest), *lines[room.at + 1 : end]])
        for room, title, end in zip(rooms, titles, ends, strict=True)
    ]
    chosen = {room.at for room in rooms}
    own, shared = check_rooms(lines, rooms, ends, texts, [start for start in starts if start.at not in chosen])
    names = _names(rooms, titles, _sites(lines, rooms, ends))
    areas = tuple(
        Area(number, title, text, tuple(own.get(room, ())), site, level)
        for room, (number, title, site), text, level in zip(
            rooms, names, texts, _levels(lines, rooms, ends), strict=True
        )
    )
    spans = list(zip([0, *ends], [*(room.at for room in rooms), len(lines)], strict=True))
    outside = "\n\n".join(filter(None, (joined(lines[begin:end]) for begin, end in spans)))
    rest = left_over(lines, spans, areas)
    doubts = [*document.doubts, *doubts, *shared, *check_coverage(areas, rest), *wandering.doubts]
    return Key(areas, outside, tuple(wandering.lists), tuple(doubts), rest)


def _without_tables(lines: list[Line], wandering: Wandering) -> tuple[list[Line], set[int]]:
    """The lines that are in no table, and the places among them of the tables' headings.

    A line stands where each table was, so that what follows is not taken to be under the table's heading.
    """
    kept, stops = list[Line](), set[int]()
    for at, line in enumerate(lines):
        if at in wandering.headings:
            stops.add(len(kept))
        if at not in wandering.taken:
            kept.append(line)
        elif at + 1 not in wandering.taken:
            kept.append(Line("", gap=""))
    return kept, stops


def _rooms(lines: list[Line], starts: list[Start], choice: Choice) -> tuple[list[Start], set[int], list[str]]:
    """The starts of the rooms, the places of the sites' headings, and any doubt about how they were found."""
    unnumbered = unnumbered_starts(lines)
    if choice.rooms and not _outweighs(unnumbered, choice.rooms, lines):
        return choice.rooms, {site.at for site in choice.sites}, []
    if len(unnumbered) < 2 and (run := mentioned_starts(lines)):
        return run, set(), []
    if len(unnumbered) < 2 and (run := last_resort(starts)):
        return run, set(), ["The only numbered lines look like a list or a table. See if they are really the rooms."]
    if unnumbered := unnumbered or floor_starts(lines):
        return unnumbered, set(), []
    if len(joined(lines).split(maxsplit=_FEWEST_WORDS)) <= _FEWEST_WORDS or not (rooms := paragraph_starts(lines)):
        raise Refusal(f"No keyed area was found. {_HOW}")
    return rooms, set(), [f"No room numbers or headings were found, so each paragraph was taken as a room. {_HOW}"]


def _outweighs(unnumbered: list[Start], numbered: list[Start], lines: list[Line]) -> bool:
    """Whether the numbers are only a list or two within a key of headings."""
    if len(unnumbered) < 2 or sum(one.prominence > 0 and not one.is_bare for one in numbered) > 1:
        return False
    named = sum(map(names_a_room, unnumbered))
    size = sum(len(lines[one.at].text) for one in numbered)
    is_slight = size * 4 < sum(len(line.text) for line in lines) and len(numbered) <= 2 * len(unnumbered)
    is_packed = sum(other.at - one.at > 1 for one, other in pairwise(numbered)) * 2 < len(numbered)
    return named >= 2 and is_slight and is_packed and named > sum(map(names_a_room, numbered))


def _titles(rooms: list[Start], lines: list[Line]) -> list[Title]:
    """Each room's title. Where most rooms have none, a short first sentence or line stays in the text."""
    is_usual = sum(bool(room.title.words) for room in rooms) * 3 > len(rooms) * 2
    titles = []
    for room in rooms:
        title = room.title
        below = lines[room.at + 1] if room.at + 1 < len(lines) else Line("")
        is_set_off = (
            room.style.heading or (is_usual and title.is_capitals) or (room.prominence and title.setting == "mark")
        )
        is_plain = room.number and not is_set_off and room.style.mark not in ("|", "last")
        is_broken = title.setting == "line" and below.gap == "\n" and below.text[:1].islower()
        if is_plain and title.words and (is_broken or not is_usual or (not title.rest and title.setting == "sentence")):
            is_lead_in = title.setting == "mark" and bool(title.rest)
            is_title = not is_broken and (
                is_usual or is_title_case(title.words) or is_lead_in or title.setting == "sentence"
            )
            title = Title(title.words if is_title else "", room.whole)
        titles.append(title if title.words else title._replace(words=room.noun))
    return titles


def _names(rooms: list[Start], titles: list[Title], sites: list[str]) -> list[tuple[str, str, str]]:
    """Each room's number and title, and its site if an earlier room has those. `a` under room 6 is `6a`."""
    names, parent = [], ""
    seen: Counter[tuple[str, ...]] = Counter()
    for room, title, site in zip(rooms, titles, sites, strict=True):
        parent = room.number if room.number.isdigit() else parent
        number = parent + room.number if room.style.counting == "a" else room.number
        name = number.lower(), title.words.lower()
        seen.update([name, (*name, site.lower())])
        is_told = site and seen[(*name, site.lower())] == 1 and not site.isdigit()
        names.append((number, title.words, "" if seen[name] == 1 else site if is_told else str(seen[name])))
    return names


def _levels(lines: list[Line], rooms: list[Start], ends: list[int]) -> list[int]:
    """Each room's dungeon level: the last that a heading between the rooms has named, or 0."""
    levels, level = [], 0
    for begin, room in zip([0, *ends], rooms, strict=False):
        for words in map(label, lines[begin : room.at]):
            if (
                PLACE.match(words)
                and not LIST.search(words)
                and not re.search(r"(?i)\b(?:for|characters?|adventure|module)\b", words)
            ):
                level = level_in(words) or level
        levels.append(level)
    return levels


def _sites(lines: list[Line], rooms: list[Start], ends: list[int]) -> list[str]:
    """The name of the level or site that each room is in: the last heading between rooms, or a room with rooms."""
    sites, site = [], ""
    for before, begin, room in zip([None, *rooms], [0, *ends], rooms, strict=False):
        headings = [words for line in lines[begin : room.at] if (words := label(line))]
        named = [words for words in headings if not (LIST.search(words) or re.search("(?i)key|rooms|areas", words))]
        if named:
            site = next((words for words in reversed(named) if PLACE.match(words)), named[0])
        elif before and before.prominence > room.prominence and step(before, room) < 1:
            site = before.title.words
        sites.append((capitalized(site) if site.isupper() else site)[:40])
    return sites
