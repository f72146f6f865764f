"""What is in each keyed area: its creatures, as the commands that add them, and its treasure."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from engine.creatures.sheet import Sheet
from engine.editions import EditionName
from engine.fight.journal import Command
from engine.lookup import listed
from engine.refusal import MAX_COMMAND, printable, quoted
from engine.statlines.doubts import DoubtKind
from engine.statlines.heading import UNNAMED
from engine.statlines.reading import Reading
from saves.modules.contents.groups import groups, left_out
from saves.modules.contents.habits import add_cues_of_the_module
from saves.modules.contents.hiding import hidden_among
from saves.modules.contents.hoards import room_treasure
from saves.modules.contents.kinds import Kinds, tidy_name
from saves.modules.contents.leftovers import by_chance, empty_home, further_counts, other_counts, unused_numbers
from saves.modules.contents.prose import STATS, paragraphs, sentences
from saves.modules.contents.room_cues import MOST_SIGHTINGS, sightings
from saves.modules.contents.sightings import Sighting
from saves.modules.contents.stat_lines import area_stat_lines, checked, stat_lines_in
from saves.modules.contents.stat_names import is_a_creatures_name, with_their_owners
from saves.modules.contents.words import is_a, stems
from saves.modules.stages import Area, Encounter, Key, Module, Progress

# The kinds of a stat line's doubts that hold for the whole file, and how each is said once.
_FOR_THE_WHOLE_FILE: dict[DoubtKind, str] = {
    "ascending": "Armor classes were taken as ascending.",
    "usual attacks": "A creature that is given no damage attacks as in the bestiary.",
    "plain weapon": "A creature that is given a weapon in place of damage has a plain one, with no bonus.",
}
_SIGNS_OF_A_FIGHT = re.compile(
    r"(?i)\b(?:(?:will|they|it|he|she|to) (?:attacks?|fights?)|and attacks? (?:the|with|when)"
    r"|attacks? (?:any\w*|if|on sight|the party|intruders)"
    r"|hostile|prey|last stand|fiend folio|monster manual|morale|h[pd]:? ?[0-9]+|[0-9]+[- ]?(?:hd|hit dice)"
    r"|fights? as|surprises? on|comes? to life|animates?)\b"
)
_SIGNS_OF_A_SHAM = re.compile(
    r"(?i)\b(?:is|are) (?:(?:actually|really|only|just) (?:[\w-]+ ){0,3}(?:corpse|dumm|statue|dead|illus)"
    r"|(?:an )?illus)"
)


def text_notes(area: Area) -> list[Command]:
    """An area's text, a paragraph to a note."""
    pieces = (piece for text in paragraphs(area.text) for piece in textwrap.wrap(text, MAX_COMMAND // 2))
    return [Command("note", {"text": piece}) for piece in pieces]


def read_contents(
    key: Key, edition: EditionName, own: Sequence[Sheet] = (), progress: Progress | None = None
) -> Module:
    """What is in each keyed area."""

    def areas(doing: str) -> Iterator[Area]:
        for done, area in enumerate(key.areas):
            if progress:
                progress(doing, done, len(key.areas))
            yield area

    outside, doubts = stat_lines_in(key.outside, edition, own)
    read = [area_stat_lines(area, edition, own) for area in areas("Reading stat lines")]
    trusted = (one for readings, _, text in read for one in readings if is_a_creatures_name(one, text))
    kinds = Kinds(edition, own, [*(one for one in outside if one.sheet.name != UNNAMED), *trusted], key.outside)
    seen = [sightings(area, kinds) for area in areas("Reading rooms")]
    lines = [
        with_their_owners(readings, text, room, edition, own) if text is area.text else readings
        for (readings, _, text), room, area in zip(read, seen, key.areas, strict=True)
    ]
    kinds.learn(one for readings in lines for one in readings if one.sheet.name != UNNAMED)
    add_cues_of_the_module(seen, lines, key, kinds)
    encounters = [
        _encounter(area, readings, unread, room, kinds)
        for area, readings, (_, unread, _), room in zip(key.areas, lines, read, seen, strict=True)
    ]
    if unused := [tidy_name(one.sheet.name) for one in outside if one.sheet.name not in kinds.used]:
        doubts.append(f"Outside the keyed areas, and so in no fight: {listed(dict.fromkeys(unused), 'and', 40)}.")
    raised = {doubt.kind for readings in lines for one in readings for doubt in one.doubts}
    doubts += [doubt for kind, doubt in _FOR_THE_WHOLE_FILE.items() if kind in raised]
    doubts += _said_once(encounters, kinds)
    return Module(tuple(encounters), (*key.doubts, *map(printable, doubts)), key.wandering)


def _said_once(encounters: list[Encounter], kinds: Kinds) -> Iterator[str]:
    if any(not add.fields["count"].isdigit() for one in encounters for add in one.adds):
        yield "Where the number of creatures is given in dice, it was rolled."
    if kinds.stand_ins:
        yield f"These have stand-in numbers wherever they come: {listed(kinds.stand_ins, 'and', 40)}."
    if kinds.borrowed:
        pairs = (f"{name.lower()} as {like.lower()}" for name, like in kinds.borrowed.items())
        yield f"These have no numbers in the module, and were taken from the bestiary: {listed(pairs, 'and', 40)}."


def _encounter(area: Area, readings: list[Reading], doubts: list[str], seen: list[Sighting], kinds: Kinds) -> Encounter:
    lines, rest = checked(readings, seen, doubts)
    adds = [kinds.add_read(line.reading, line.count) for line in lines]
    for line in lines:
        doubts += [f"{tidy_name(line.name)}: {one}" for one in line.doubts if one.kind not in _FOR_THE_WHOLE_FILE]
    doubts += [
        f"{quoted(tidy_name(line.name))} was added as a foe, but may be a captive or a friend."
        for line in lines
        if is_a(line.name, "bystanders", "captives")
    ]
    found = groups(rest, kinds, doubts)
    adds += [kinds.add_named(one.mention, one.count, doubts) for one in found]
    called = [add.fields["what"] for add in adds]
    doubts += left_out(rest, frozenset().union(*map(stems, called), *(one.stems for one in found)))
    prose = [*sentences(area.title), *sentences(area.text)]
    if len(seen) == MOST_SIGHTINGS:
        doubts.append("This room's text is so long that only its first part was searched for creatures.")
    if adds and not lines and (sham := next(filter(_SIGNS_OF_A_SHAM.search, prose), None)):
        doubts.append(f"Not all of these may be real: the text has {quoted(sham)}.")
    if not (doubts or adds) and (sign := next(filter(_SIGNS_OF_A_FIGHT.search, prose), None)):
        doubts.append(f"No creature was found, but the text has {quoted(sign)}.")
    doubts += [] if doubts or adds else empty_home(area.title, kinds)
    doubts += [] if doubts else by_chance(prose, called)
    doubts += further_counts([text for text in prose if text.count(STATS) < 2], called)
    doubts += other_counts(prose, [add.fields["count"] for add in adds])
    doubts += [] if doubts else unused_numbers(f"{area.title} {area.text}", len(adds))
    hidden = hidden_among(called, prose)
    adds = [Command("add", {**add.fields, "hidden": "yes"}) if add.fields["what"] in hidden else add for add in adds]
    counts = [(add.fields["what"], add.fields["count"]) for add in adds]
    treasure, treasure_doubts = room_treasure(area.title, area.text, counts)
    said = tuple(dict.fromkeys(map(printable, (*area.doubts, *doubts, *treasure_doubts))))
    return Encounter(area, tuple(sorted(adds, key=_place_in_line)), said, treasure)


def _place_in_line(add: Command) -> int:
    """A key that sorts creatures from the front rank back.

    Ranks fill in the order of adding: the troops first, then whoever leads them, then those who cast spells.
    """
    words = add.fields["what"].split()
    return max(2 if is_a(word, "casters") else int(is_a(word, "leaders")) for word in words)
