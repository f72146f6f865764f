"""A room's stat lines, checked against its prose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from engine.creatures.sheet import Sheet
from engine.editions import EditionName
from engine.refusal import Refusal, quoted
from engine.statlines.creatures_in import read_stat_lines
from engine.statlines.doubts import Doubt, DoubtKind
from engine.statlines.heading import UNNAMED
from engine.statlines.reading import Reading
from saves.modules.contents.kinds import names_a_creature
from saves.modules.contents.prose import STATS, sentences
from saves.modules.contents.sightings import LIKELY, POSSIBLE, Sighting
from saves.modules.contents.words import any_of, stems
from saves.modules.stages import Area

_HIT_DICE = re.compile(r"(?i)(?<![0-9] )(?<![0-9])\b(?:HD|Hit Dice)\b\W{0,5}[0-9]")
_NUMBERS = re.compile(r"(?i)\b(?:AC|HD|Armou?r Class|Hit Dice)\b\W{0,5}[0-9]")
_MAY_HAVE_NUMBERS = re.compile(r"(?i)(?<![a-z])(?:AC|HD|hp|hits?|armou?r|hit.?dice)(?![a-z])")
_FURTHER = any_of("more another additional further")
_HARDLY = 0.03
_ROLLED = re.compile("Their number is given as ([^:]+):")


@dataclass
class StatLine:
    """A reading, with the count and the doubts that it has once the prose has been heard."""

    reading: Reading
    count: str
    doubts: list[Doubt]

    @property
    def name(self) -> str:
        return self.reading.sheet.name

    def is_unsure_of(self, kind: DoubtKind) -> bool:
        return any(one.kind == kind for one in self.doubts)

    def settle(self, kind: DoubtKind, *instead: str) -> None:
        """Take away its doubts of one kind, and put any others in their place."""
        self.doubts = [*(one for one in self.doubts if one.kind != kind), *(Doubt(one, kind) for one in instead)]


def stat_lines_in(text: str, edition: EditionName, own: Sequence[Sheet]) -> tuple[list[Reading], list[str]]:
    """A text's stat lines, and a doubt if it has numbers that none of them took."""
    if not _MAY_HAVE_NUMBERS.search(text):
        return [], []
    try:
        readings = read_stat_lines(text, edition, own)
    except Refusal:
        found = _NUMBERS.search(text := re.sub(r"\(HD:? ?[-+0-9]{1,5}\)", "", text))
        return [], [f"The numbers at {quoted(text[found.start() :])} were not read."] if found else []
    given = len(_HIT_DICE.findall(text))
    is_short = given > len(readings)
    return readings, [f"Hit dice are given {given} times, but only {len(readings)} were read."] if is_short else []


def area_stat_lines(area: Area, edition: EditionName, own: Sequence[Sheet]) -> tuple[list[Reading], list[str]]:
    """An area's stat lines. The first may have its name, or even its numbers, in the title."""
    readings, doubts = stat_lines_in(area.text, edition, own)
    is_unnamed = readings and readings[0].sheet.name == UNNAMED
    if area.title and (is_unnamed or re.search(r"(?i)\b(?:AC|HD|hp)\W{0,2}[0-9]", area.title)):
        return stat_lines_in(f"{area.title}\n{area.text}", edition, own)
    return readings, doubts


def checked(
    area: Area, readings: list[Reading], seen: list[Sighting], doubts: list[str]
) -> tuple[list[StatLine], list[Sighting]]:
    """The stat lines with their names and counts checked, and the sightings that are of none of them."""
    lines = [StatLine(reading, str(reading.count), list(reading.doubts)) for reading in readings]
    if not lines:
        return [], seen
    marks = [place for place, text in enumerate(sentences(area.text), 1) for _ in range(text.count(STATS))]
    for at, line in enumerate(lines):
        if rolled := next(filter(None, map(_ROLLED.search, line.doubts)), None):
            line.count = rolled[1].replace(" to ", "-").replace(" ", "").lower()
            line.settle("count")
        _check_name(line, seen, marks[at] if len(marks) == len(lines) else 0, lines)
    rest = []
    for one in seen:
        if same := [line for line in lines if _is_of(one, line)]:
            _check_count(one, same, sum(int(line.count) for line in lines if line.count.isdigit()), doubts)
        elif "stat line" not in one.cues:
            rest.append(one)
    _mark_descriptions(rest, lines, seen)
    return lines, rest


def _check_name(line: StatLine, seen: list[Sighting], place: int, lines: list[StatLine]) -> None:
    """Check the name of a stat line, which is in the sentence at `place` if that is known.

    One that was picked out of a sentence, or is no creature's, gives way to that of the creature that the prose last
    brought in.
    """
    is_named, is_picked = names_a_creature(line.reading), line.is_unsure_of("name")
    if is_named and (not is_picked or any(stems(one.mention.name) == stems(line.name) for one in seen)):
        line.settle("name")
        return
    others = [other for other in lines if other is not line]
    near = [one for one in seen if not place or one.place <= place + 1]
    near = [one for one in near if one.is_alive > LIKELY and one.chance > _HARDLY]
    near = [one for one in near if one.mention.sort not in ("vague", "thing")] or near
    free = [one for one in near if not any(_is_of(one, other) for other in others)] or near
    free = [one for one in free if one.stems & stems(line.name)] or free
    if not free:
        if not is_picked:
            line.settle("name", f"The name {quoted(line.name)} may be no creature's.")
        return

    def fit(one: Sighting) -> tuple[bool, ...]:
        is_before = not place or one.place <= place
        return "stat line" in one.cues and one.place == place, is_before, "bold" in one.cues, one.chance > LIKELY

    best = max(reversed(free), key=fit)
    line.reading = replace(line.reading, sheet=replace(line.reading.sheet, name=best.mention.name))
    line.settle("name")
    if len({one.mention.name.lower() for one in free}) > 1 and not best.cues & {"bold", "stat line"}:
        line.settle("name", f"Its numbers have no name, and were taken for those of {quoted(best.mention.words)}.")


def _is_of(one: Sighting, line: StatLine) -> bool:
    """Whether a stat line is that of the creatures mentioned. A chief's is not that of the twelve goblins with him."""
    is_band = one.mention.count not in ("", "1") and not one.mention.has("leaders", "casters")
    if is_band and line.count == "1" and replace(one.mention, name=line.name).has("leaders", "casters"):
        return False
    return bool(one.stems & stems(f"{line.name} {line.reading.known}"))


def _check_count(one: Sighting, same: list[StatLine], everyone: int, doubts: list[str]) -> None:
    """Take the prose's count for a stat line that has none, or add a doubt if the prose has more."""
    mention, first = one.mention, same[0]
    if (
        not mention.count
        or not (one.chance > (POSSIBLE if first.count == "1" else LIKELY) or mention.has_stat_line)
        or not all(line.count.isdigit() for line in same)
    ):
        return
    total = sum(int(line.count) for line in same if line.count.isdigit())
    if one.count == str(everyone) and all(line.count != "1" for line in same):  # Their leader has a name of his own.
        return
    is_further = bool(_FURTHER.search(mention.words)) and len(same) == 1 and not mention.has_stat_line
    if one.count.isdigit() and int(one.count) <= total and not is_further:
        return
    if uncounted := next((line for line in same if line.count == "1" and (total == 1 or mention.has_stat_line)), None):
        uncounted.count = str(total + int(one.count)) if is_further and one.count.isdigit() else one.count
        uncounted.settle("count")
        if one.places != 1 or is_further:
            uncounted.settle("count", f"Their number was worked out from {quoted(mention.words)}.")
    else:
        doubts.append(f"{first.name}: The text has {quoted(mention.words)}, and the fight has {total}.")


def _mark_descriptions(rest: list[Sighting], lines: list[StatLine], seen: list[Sighting]) -> None:
    """Give a cue to the sightings that may only describe a stat line's creatures, as "three men" do bandits."""
    told = [one for one in seen if one.mention.count and not one.mention.has_stat_line and one.mention.kind]
    untold = [line for line in lines if line.count == "1" or not any(_is_of(one, line) for one in told)]
    for one in rest:
        mention = one.mention
        is_anyone = (mention.sort in ("role", "vague") or mention.has("races")) and not mention.has(
            "leaders", "casters"
        )
        among = sum(int(line.count) for line in (lines if is_anyone else untold) if line.count.isdigit())
        is_loose = mention.sort != "known" or bool(one.cues & {"races", "remains"})
        is_within = not mention.count or (one.count.isdigit() and int(one.count) <= among)
        one.cues.add("describes a stat line" if is_loose and is_within else "beside stat lines")
