"""Whose a stat line is, where it stands in a sentence: "a crazed imp lurks by the door (AC 2; HD 2)"."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.creatures.sheet import Sheet
from engine.editions import EditionName
from engine.refusal import Refusal, quoted
from engine.statlines.creatures_in import read_stat_lines
from engine.statlines.doubts import Doubt, DoubtKind
from engine.statlines.heading import UNNAMED
from engine.statlines.reading import Reading
from saves.modules.contents.english import uses
from saves.modules.contents.mentions import Mention
from saves.modules.contents.prose import STATS, sentences
from saves.modules.contents.sightings import Sighting
from saves.modules.contents.words import is_a, is_alive, is_grammar, singular, stems

_FIRST_LABEL = re.compile(
    r"(?i)(?:\([^()]{0,40}?)?\b(?:AC|HD|hp|AL|SZ|MV|Armou?r Class|Hit Dice|Hit Points)\b\W{0,5}[0-9A-Z]|\([^()]*$"
)
_OF_ITS_NUMBERS = frozenset({"stat line", "has numbers"})
_MOST_LINES, _FURTHEST_BACK = 20, 3
_TOO_CLOSE, _HARDLY_ALIVE = 0.15, 0.3


def _words(text: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[^\W\d_]+", text)]


def _numbers_begin(reading: Reading, text: str) -> int:
    found = _FIRST_LABEL.search(text, *reading.span)
    return found.start() if found else reading.span[0]


def _lead(reading: Reading, text: str) -> list[str]:
    """The words of a stat line's sentence that come before its numbers."""
    at = _numbers_begin(reading, text)
    lead = re.sub(r"\([^()]*\)|\*", "", text[max(0, at - 200) : at])
    return _words(re.split(r"[.!?] |\n", lead.rstrip(" \n:.-|"))[-1])


def _is_a_heading(reading: Reading, text: str) -> bool:
    """Whether a stat line's name stands alone before its numbers, and was not picked out of a sentence."""
    name, lead = _words(reading.sheet.name), _lead(reading, text)
    if reading.sheet.name == UNNAMED or not name or is_grammar(name[-1]) or not reading.sheet.name[0].isupper():
        return False
    if reading.sheet.classes and len(lead) < 6 and not any(map(is_grammar, lead)):
        return True
    others = [word for word in lead if word not in (*name, "a", "an", "the", "x")]
    return len(others) < 2 and not any(map(is_grammar, others)) and not is_grammar(name[0].removeprefix("the"))


def is_a_creatures_name(reading: Reading, text: str) -> bool:
    """Whether a stat line's name can be trusted before the prose has been read: it is not "he" or "the pillars"."""
    name = _words(reading.sheet.name)
    if reading.sheet.name == UNNAMED or not name:
        return False
    is_someone = (is_alive(name[-1]) and not is_a(name[-1], "vague")) or "invented" in uses(name[-1])
    is_plain = not any(map(is_grammar, name)) and (is_someone or name[-1] in _words(reading.known))
    return _is_a_heading(reading, text) or (is_plain and _lead(reading, text)[-1:] == name[-1:])


def with_their_owners(
    readings: list[Reading], text: str, seen: list[Sighting], edition: EditionName, own: Sequence[Sheet]
) -> list[Reading]:
    """The readings of a room's text, each under the name and count of the creatures that its sentence is about."""
    found: list[Reading] = []
    taken: list[Sighting] = []
    for reading in readings:
        if len(readings) > _MOST_LINES or _is_a_heading(reading, text):
            taken += [one for one in seen if one.stems & stems(reading.sheet.name)]
            found.append(reading)
            continue
        at, is_trusted = _numbers_begin(reading, text), is_a_creatures_name(reading, text)
        fits = _fits(reading, sentences(text[:at]), seen, taken)
        fits = [pair for pair in fits if not is_trusted or pair[1].stems & stems(reading.sheet.name)]
        if fits:
            (fit, owner), numbers = fits[0], text[at : reading.span[1]]
            name = reading.sheet.name if is_trusted or _is_called(owner, reading) else owner.mention.name
            reading = _as_owned(reading, numbers, name, "" if owner in taken else _count(reading, owner), edition, own)
            if not is_trusted and any(other > fit - _TOO_CLOSE and not one.stems & owner.stems for other, one in fits):
                reading = _with_doubt(reading, f"Its numbers were taken for those of {quoted(owner.mention.words)}.")
            elif not is_trusted and owner.without(_OF_ITS_NUMBERS)[0] < _HARDLY_ALIVE and not owner.mention.count:
                reading = _with_doubt(reading, f"The name {quoted(name)} may be no creature's.")
            owner.called |= stems(name)
            taken.append(owner)
        elif not (is_trusted or _has_doubt(reading, "name")):
            reading = _with_doubt(reading, f"The name {quoted(reading.sheet.name)} may be no creature's.")
        found.append(reading)
    return found


def _fits(
    reading: Reading, lead: tuple[str, ...], seen: list[Sighting], taken: list[Sighting]
) -> list[tuple[float, Sighting]]:
    """The sightings that may own the numbers behind the sentences in `lead`, the best fit first."""
    named, last, fits = stems(reading.sheet.name), lead[-1] if lead else "", []
    for one in seen:
        back, mention = len(lead) - one.place, one.mention
        if (back > _FURTHEST_BACK and one.place) or back < -1:
            continue
        is_later = back < 0 or (back == 0 and _is_past(mention, last))
        between = re.sub(r"\([^()]*\)", "", last[one.stop :])
        is_next_to_it = back == 0 and not is_later and not re.search(rf"[a-z]{{3}}|{STATS}", between)
        alive, chance = one.without(_OF_ITS_NUMBERS)
        is_picked = bool(named & one.stems) and not is_later
        if alive < _HARDLY_ALIVE and not (is_next_to_it or (is_picked and mention.count)):
            continue
        fit = chance + alive * (0.3 + 0.4 * is_next_to_it + 0.25 * is_picked) + 0.3 * is_next_to_it
        fit += 0.5 * (is_next_to_it and bool(mention.count) and alive > 0.5)
        fit += 0.3 * (len(reading.hp or ()) > 1 and one.count == str(len(reading.hp or ())))
        fit -= 0.15 * min(abs(back), _FURTHEST_BACK) + 0.5 * is_later + 0.6 * (one in taken)
        fits.append((fit - 0.7 * (mention.sort == "vague"), one))
    return sorted(fits, key=lambda pair: -pair[0])


def _is_past(mention: Mention, lead: str) -> bool:
    """Whether a mention comes after the beginning of its sentence that is in `lead`."""
    before = mention.sentence[: mention.start]
    return before.count(STATS) > lead.count(STATS) or len(before) > len(lead) + len(" (cleric 10)")


def _is_called(owner: Sighting, reading: Reading) -> bool:
    """Whether a stat line's name is made of its owner's words, and has the one that matters."""
    name = _words(reading.sheet.name)
    said = {*_words(" ".join(word.text for word in owner.mention.phrase.words)), *owner.called}
    return (
        bool(name)
        and "," not in reading.sheet.name
        and set(name) <= said
        and (stems(owner.mention.name) <= set(name) or reading.sheet.name.istitle())
    )


def _count(reading: Reading, owner: Sighting) -> str:
    """The owner's count, if the stat line has another and no list of hit points bears that out."""
    is_listed = len(set(reading.hp or ())) > 1 and not (_has_doubt(reading, "hp") or _has_doubt(reading, "count"))
    is_same = owner.count == str(reading.count) and not _has_doubt(reading, "count")
    return "" if is_listed or is_same or not owner.mention.count or owner.places != 1 else owner.count


def _as_owned(
    reading: Reading, numbers: str, name: str, count: str, edition: EditionName, own: Sequence[Sheet]
) -> Reading:
    """A reading made again under a name and any count, so that it has the powers of the right kind in the bestiary."""
    is_renamed = name != reading.sheet.name
    if count or is_renamed:
        kept = str(reading.count) if len(reading.hp or ()) > 1 and not _has_doubt(reading, "count") else ""
        heading = f"There are {count or kept} {name}" if count or kept else name
        with suppress(Refusal, ValueError):
            (again,) = read_stat_lines(f"{heading}{' ' if numbers.startswith('(') else ': '}{numbers}", edition, own)
            # Its level or its hit dice may have been among the words before its numbers.
            has_dice = again.sheet.hd == reading.sheet.hd or _has_doubt(reading, "hd")
            if has_dice and not reading.sheet.classes and not (_has_doubt(again, "ac") > _has_doubt(reading, "ac")):
                reading = replace(again, span=reading.span)
    doubts = tuple(one for one in reading.doubts if one.kind != "name")
    return replace(reading, sheet=replace(reading.sheet, name=name), doubts=doubts)


def _has_doubt(reading: Reading, kind: DoubtKind) -> bool:
    return any(one.kind == kind for one in reading.doubts)


def _with_doubt(reading: Reading, doubt: str) -> Reading:
    return replace(reading, doubts=(*reading.doubts, Doubt(doubt, "name")))
