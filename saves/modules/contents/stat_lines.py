"""A room's stat lines, checked against its prose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from engine.creatures.sheet import Sheet
from engine.editions import EditionName
from engine.refusal import Refusal, quoted
from engine.statlines.creatures_in import read_stat_lines
from engine.statlines.doubts import Doubt, DoubtKind
from engine.statlines.heading import UNNAMED
from engine.statlines.reading import Reading
from saves.modules.contents.sightings import LIKELY, POSSIBLE, Sighting
from saves.modules.contents.words import any_of, is_a, singular, stems
from saves.modules.stages import Area

_HIT_DICE = re.compile(r"(?i)(?<![0-9] )(?<![0-9])\b(?:HD|Hit Dice)\b\W{0,5}[0-9]")
_NUMBERS = re.compile(r"(?i)\b(?:AC|HD|Armou?r Class|Hit Dice)\b\W{0,5}[0-9]")
_MAY_HAVE_NUMBERS = re.compile(r"(?i)(?<![a-z])(?:AC|HD|hp|hits?|armou?r|hit.?dice)(?![a-z])")
_FURTHER = any_of("more another additional further")
_OF_NO_STAT_LINE = frozenset({"lacks the usual stat line", "has its stat line elsewhere"})
_MOST_LINES = 50
_ROLLED = re.compile("Their number is given as ([^:]+):")


@dataclass
class StatLine:
    """A reading, with the count and the doubts that it has once the prose has been heard, and what `told` of it."""

    reading: Reading
    count: str
    doubts: list[Doubt]
    told: list[Sighting] = field(default_factory=list)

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


def area_stat_lines(area: Area, edition: EditionName, own: Sequence[Sheet]) -> tuple[list[Reading], list[str], str]:
    """An area's stat lines, their doubts, and the text that they were read in, which may begin with the title."""
    has_numbers = re.search(r"(?i)\b(?:AC|HD|hp)\W{0,2}[0-9]", area.title)
    readings, doubts = ([], []) if has_numbers else stat_lines_in(area.text, edition, own)
    is_unnamed = (
        readings and readings[0].sheet.name == UNNAMED and not re.search(r"[a-z]{3}", area.text[: readings[0].span[0]])
    )
    if area.title and (has_numbers or is_unnamed):
        return *stat_lines_in(text := f"{area.title}\n{area.text}", edition, own), text
    return readings, doubts, area.text


def checked(readings: list[Reading], seen: list[Sighting], doubts: list[str]) -> tuple[list[StatLine], list[Sighting]]:
    """The stat lines with their counts checked, and the sightings that are of none of them."""
    lines = [StatLine(reading, str(reading.count), list(reading.doubts)) for reading in _each_once(readings)]
    if not lines:
        return [], seen
    for line in lines:
        if rolled := next(filter(None, map(_ROLLED.search, line.doubts)), None):
            line.count = re.sub("^d", "1d", rolled[1].replace(" to ", "-").replace(" ", "").lower())
            line.settle("count")
    rest = []
    for one in seen:
        if same := sorted((line for line in lines if _is_of(one, line)), key=partial(_likeness, one), reverse=True):
            doubts += _check_count(one, same, lines, seen)
            same[0].told.append(one)
        elif "stat line" not in one.cues:
            rest.append(one)
    for line in lines:
        _count_by_description(line, rest)
    _mark_descriptions(rest, lines, seen)
    return lines, rest


def _each_once(readings: list[Reading]) -> list[Reading]:
    """The readings, without one that only gives the full numbers of those whose hit points are given in the prose."""

    def is_repeated(full: Reading, short: Reading) -> bool:
        is_same = stems(full.sheet.name) == stems(short.sheet.name) and full.count in (1, short.count)
        is_another = full.count == 1 == len(full.hp or ()) == short.count and full.hp != short.hp
        return is_same and short.stand_in_attacks and not (full.stand_in_attacks or is_another)

    short = [one for one in readings[:_MOST_LINES] if one.stand_in_attacks]
    return [one for one in readings if not any(is_repeated(one, other) for other in short)]


def _is_of(one: Sighting, line: StatLine) -> bool:
    """Whether a stat line is that of the creatures mentioned. A chief's is not that of the twelve goblins with him."""
    is_band = one.mention.is_several and not one.mention.has("leaders", "casters")
    if is_band and line.count == "1" and any(is_a(word, "leaders", "casters") for word in line.name.split()):
        return False
    ours, theirs = stems(one.mention.name), stems(line.name)
    if one.mention.count and one.mention.kind and ours - theirs and theirs - one.stems and "stat line" not in one.cues:
        return False  # A frost troll is not among the cave trolls.
    return bool(one.stems & (theirs | stems(line.reading.known)))


def _likeness(one: Sighting, line: StatLine) -> tuple[int, bool]:
    """How well a mention's words match a line's name: "3 trolls" are those of "Troll", and not of "Frost troll"."""
    ours, theirs = ({singular(word) for word in re.findall(r"[^\W\d_]+", x)} for x in (one.mention.words, line.name))
    return 2 * len(ours & theirs) - len(theirs - ours), line.count == one.count


def _check_count(one: Sighting, same: list[StatLine], lines: list[StatLine], seen: list[Sighting]) -> list[str]:
    """Take the prose's count for a stat line that has none, or give a doubt if the prose has more.

    `same` has the lines that the sighting may be of, the likest first.
    """
    line, mention, chance = same[0], one.mention, one.without(_OF_NO_STAT_LINE)[1]
    if not mention.count or one.count == line.count or not all(other.count.isdigit() for other in same):
        return []
    total, everyone = (sum(int(x.count) for x in among if x.count.isdigit()) for among in (same, lines))
    is_further = len(same) == 1 and _FURTHER.search(mention.words) and any(x.mention.count for x in line.told)
    owners = [x for x in seen if "stat line" in x.cues and x is not one and _is_of(x, line)]
    is_one = bool(owners) and all(x.count == "1" and (x.mention.count or x.mention.phrase.determiner) for x in owners)
    is_their_sum = len(same) > 1 and one.count == str(total) and all(_likeness(one, x)[0] > 0 for x in same)
    is_their_sum = is_their_sum or (one.count == str(total) and total > len(same))
    if line.count == "1" and chance > POSSIBLE and not (is_their_sum or is_one):
        line.count = str(1 + int(one.count)) if is_further and one.count.isdigit() else one.count
        worked_out = [f"Their number was worked out from {quoted(mention.words)}."]
        line.settle("count", *(worked_out if one.places != 1 or is_further else ()))
        return []
    is_among = one.count.isdigit() and (int(one.count) == everyone or int(one.count) <= total)
    is_more = chance > LIKELY and (is_further or not is_among)
    return [f"{line.name}: The text has {quoted(mention.words)}, and the fight has {total}."] if is_more else []


def _count_by_description(line: StatLine, rest: list[Sighting]) -> None:
    """Count a line of several that has no count by what describes them: "twelve tiny people", and then "Sprites"."""
    likely = [one for one in line.told if one.without(_OF_NO_STAT_LINE)[1] > POSSIBLE and "entry" not in one.cues]
    is_several = line.is_unsure_of("count") or (likely and all(one.mention.is_plural for one in likely))
    if line.count != "1" or not is_several:
        return
    loose = [one for one in rest if one.mention.is_several and not one.mention.kind and one.is_alive > LIKELY]
    if loose := [one for one in loose if one.without(_OF_NO_STAT_LINE)[1] > POSSIBLE and "captives" not in one.cues]:
        line.count = loose[0].count
        line.settle("count", f"Their number was taken from {quoted(loose[0].mention.words)}.")
        rest.remove(loose[0])
    elif not line.is_unsure_of("count"):
        line.settle("count", f"The text has {quoted(likely[0].mention.words)}, and the fight has 1.")


def _mark_descriptions(rest: list[Sighting], lines: list[StatLine], seen: list[Sighting]) -> None:
    """Give a cue to the sightings that may only describe a stat line's creatures, as "three men" do bandits."""
    headings = (one for one in seen if one.mention.has_stat_line and one.cues >= {"begins", "no verb"})
    told = {one for one in seen if one.mention.count} - set(headings)
    untold = [line for line in lines if not any(_is_of(one, line) for one in told)]
    for one in rest:
        mention = one.mention
        is_anyone = (
            mention.sort == "vague" or mention.has("races") or mention.noun in ("man", "woman", "people", "guard")
        )
        counts = [int(line.count) for line in (lines if is_anyone else untold) if line.count.isdigit()]
        if mention.has_rank:
            is_within = any(line.count == "1" for line in lines)
        else:
            is_within = not mention.count or (one.count.isdigit() and int(one.count) <= sum(counts))
        is_loose = mention.sort != "known" or bool(one.cues & {"races", "remains"})
        one.cues.add("describes a stat line" if is_loose and is_within else "beside stat lines")
