"""Every line that could begin a numbered room, with the style in which it is set."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from engine.number_words import NUMBER_WORDS
from saves.modules.rooms.lines import STATS, Line, sentences_of
from saves.modules.rooms.sections import ROOM_WORD, label
from saves.modules.rooms.titles import Title, is_title_case, split_title

_WORD = r"(?i:room|area|location|encounter|cave|cavern|chamber|hex|site|zone|building|scene|no\.|rm\.?)s?"
_SERIES = r"[A-Z]{1,2}-?|[A-Z]\.|[A-Z] (?=[0-9]{1,2}\. \W*[A-Z])|(?:Sub|SUB)[- ]?"
_ONE = rf"(?:{_SERIES})?" + r"[0-9]{1,4}(?:[-./][0-9]{1,3})?(?:[a-zA-Z](?:-[a-z])?\b|-[A-H](?=[ .:]))?"
_AND = r", ?|\., |\.?,? (?:&|and|AND|to|TO|through|thru) |&|(?<=[a-z])/|(?: - |\.-)(?=[0-9]{1,3}[.:)])"
# Initials, as in "GH" or "G.R.", unless they label something in a room's text.
_INITIALS = r"(?!(?:AC|AL|AT|CL|DM|GM|HD|ML|MR|MV|NB|PC|PS|SA|SD|SV|SZ|TT|.P)(?!\. [A-Z]{3}))[A-Z]\.?[A-Z]"
_NUMBER = rf"{_ONE}(?:(?:{_AND}){_ONE}){{0,11}}"
_BOLD = r"(?:\*\*|__)"
_START = re.compile(
    rf"(?P<bullet>[-*+] )?(?P<bold>{_BOLD})?(?P<word>{_WORD} ?(?=[0-9#])|{_WORD} )?(?P<open>[#(\[] ?)?"
    rf"(?P<number>{_NUMBER}"
    rf"|(?:[IVX]{{2,6}}|[ivx]{{2,4}}|{_INITIALS}|[A-Za-z\u2605\u2606])(?=[.):\]]| -|\*\*)|(?<=[a-z] )[A-Z](?= |$))"
    rf"(?P<shut>{_BOLD})?"
    r"(?P<mark>\\?[.:)\]]{1,2}(?![0-9])| ?--?(?: |(?=\*\*))| [|=] |--|-(?=[A-Z][a-z])|(?= )|$)"
)
_NUMBER_LAST = re.compile(
    rf"(?P<bullet>[-*+] )?(?P<bold>{_BOLD})?(?P<title>[A-Z][^*:.(\[#]{{2,50}}?)(?:\*\*)? (?:- |(?P<open>[(\[#]))"
    rf"(?P<word>{_WORD} )?#?(?P<number>{_ONE})[)\]]?(?P<mark>[*:.]{{1,4}}|$| -|(?<=\)) )"
)
# What may stand before a room's number: a sign, its map, or the level or day that it was written for.
_LEAD = re.compile(
    r"^(?:[\u00a7\u00bb\u2190-\u21ff\u25a0-\u27bf](?![:.]) ?)?(\*\*)?(?:(?i:map) [A-Z]{1,2},? (?=[0-9])"
    rf"|[A-Z][a-z]{{2,8}} [0-9]{{1,3}}(?:[,:]| -) (?={_WORD} #?[0-9]{{1,3}}[a-z]?(?:[.:)*]| -|$)))?"
)
# A place's own noun numbers a series of its own, as in "Tomb 2".
_NOUN = re.compile(
    r"(?i:(tomb|crypt|mound|barrow|house|hut|tower|cell|vault|hall|lair|island|tent|shop)) #?"
    r"(?=[0-9]{1,3}[a-z]?(?:[.:)]|\*\*| -|$))"
)
_RESPELLINGS = [
    (re.compile(rf"^(\*\*)?{pattern}"), rf"\g<1>{replacement}")
    for pattern, replacement in (
        (r"(?i:\[b\]([^\[]{1,80})\[/b\])", r"**\2**"),  # A forum's bold.
        (r"[-{<]([0-9]{1,3}[a-z]?)[-}>] ", r"(\2) "),
        (r"([0-9]{1,3}) (?=[A-H]?[.:)] \W*[A-Z])", r"\2"),
        # These are what text recognition makes of a number before a title in capitals.
        (r"([0-9]{1,3}),(?= [A-Z]{3}[A-Z' ]*[.:])", r"\2."),
        (r"l(?=[0-9lO]?\. [A-Z]{3})", "1"),
        (r"([0-9])l(?=\. [A-Z]{3})", r"\g<2>1"),
        (r"([0-9])O(?=\. [A-Z]{3})", r"\g<2>0"),
    )
]
_SPELLED = re.compile(rf"^((?:\*\*)?{_WORD} )([A-Za-z]+)(?=[.:*]| -|$)")
_PARTS = re.compile(
    r"(?P<series>[A-Za-z]*)[-. ]?(?P<first>[0-9]+)(?:(?P<join>[-./])(?P<second>[0-9]+))?-?(?P<letter>[A-Za-z]?)"
)
_LEADS_TO_A_PAGE = re.compile(r"(?:\.{4}|(?:\. ){4}|\u2026{2})[ .\u2026]{0,200}[0-9]{1,3}$")
_BROKEN_SENTENCE = re.compile(
    r"(?:[0-9],|\b(?:areas?|rooms?|Area|Room|hp|see|page|level|to|in|of|and|or|at|on a|ML|AC|HD))$"
)
_OF_A_BLOG = re.compile(
    r"(?i)[0-9]+ (?:comments|responses|(?:jan|feb|ma|apr|ju|aug|sep|oct|nov|dec)[a-z]{0,6},? [0-9]{4})"
)
_SIZE = re.compile(r"[0-9]{1,3}' ?[x\u00d7] ?[0-9]")
_COUNTED = re.compile(r"[0-9]{1,3} (?:[\w-]+ ){0,2}\w+(?:s|men)")
_NO_ORDER = -99
_ROMAN = [
    tens + ones
    for tens in ("", "X", "XX", "XXX")
    for ones in ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
]


class Style(NamedTuple):
    """How a number is set. `counting` is "1", "A", "a" or "I". `mark` is "|" in a table, "last" after a title."""

    heading: int = 0
    is_bold: bool = False
    has_word: bool = False
    mark: str = ""
    counting: str = "1"


class Place(NamedTuple):
    """Where a number comes in order. `B3a` is in series B, from 3 to 3, with the letter a."""

    series: str
    first: int
    last: int
    letter: str = ""


@dataclass(eq=False)
class Start:
    """A line that may begin a room.

    Attributes:
        at: Its place among the lines.
        whole: All that follows the number, for when the first words turn out to be no title.
        is_faint: It reads more like something else, so it is a room only where a run of rooms lacks its number.
        is_led_into: A sentence with a colon comes just before it.
        is_group: It stands over the rooms in its range, as "Rooms 4-9" does over room 4.
        noun: What it calls its place before the number, if that is "Tomb" or the like.
    """

    at: int
    number: str
    title: Title
    whole: str = ""
    style: Style = Style()  # noqa: RUF009
    place: Place = Place("", 0, 0)  # noqa: RUF009
    is_run_in: bool = False
    is_faint: bool = False
    is_led_into: bool = False
    is_group: bool = False
    noun: str = ""

    @property
    def prominence(self) -> int:
        """How far it is set off from the text. The item of a plain list has 0."""
        if self.style.heading:
            return 10 - min(self.style.heading, 6)
        return 2 * self.style.has_word or int(self.style.is_bold or self.title.is_capitals)

    @property
    def is_bare(self) -> bool:
        """Whether only a space follows its number, as in "3 Goblins"."""
        return not (self.style.mark or self.style.has_word or self.place.series)


def find_starts(lines: list[Line]) -> list[Start]:
    starts = [start for at in range(len(lines)) if (start := _start(lines, at))]
    for start in starts:
        above = lines[start.at - 1] if start.at else Line("")
        start.is_led_into = above.words.endswith(":") and not label(above)
    _count_on(starts)
    _place(starts)
    for start, first in pairwise(starts):
        is_over = start.place[:2] == first.place[:2] and first.place.last < start.place.last and not first.is_led_into
        if is_over and start.prominence and not first.is_faint:
            start.is_group = start.is_faint = True
    return starts


def _start(lines: list[Line], at: int) -> Start | None:
    line = lines[at]
    if _LEADS_TO_A_PAGE.search(line.text[-200:]) or _OF_A_BLOG.match(line.text):
        return None
    if line.cells:
        return _row(line, at)
    text = _SPELLED.sub(lambda one: f"{one[1]}{_in_figures(one[2])}", _LEAD.sub(r"\1", line.text))
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    if noun := _NOUN.match(text, len(text) - len(text.lstrip("-* "))):
        text = text[: noun.start()] + text[noun.end() :]
    if not (found := _START.match(text)):
        return _number_last(line, at)
    after = text[found.end() :]
    is_in_bold = bool(found["bold"]) and not found["shut"]
    if is_in_bold and after.startswith(("**", "__")):
        after, is_in_bold = after[2:], False
    after = f"**{after.lstrip()}" if is_in_bold else after.strip()
    title = split_title(after, bool(line.heading))
    is_bold = bool(found["bold"]) or (after.startswith("**") and title.setting == "mark")
    mark = (found["open"] or "").strip() + found["mark"].strip(" \\")[:1].replace("|", "-")
    style = Style(line.heading, is_bold and not line.heading, bool(found["word"]), mark)
    number = re.sub(r"\.(?=[-, ])", "", found["number"])
    start = Start(at, number, title, after, style, is_run_in=line.gap == " ", noun=noun[1].title() if noun else "")
    is_in_a_sentence = found["word"] and (found["word"].islower() or not found["mark"])
    if (
        is_in_a_sentence
        and not (line.heading or found["bold"])
        and not re.match(r"[A-Z]|\([^)]*\)(?:[:.]| -)|$", after)
    ):
        start.title, start.whole, start.is_faint = Title("", line.text), line.text, True  # "Room 4 is flooded."
        return start if line.is_fresh and not found["bullet"] and found["word"][0].isupper() else None
    start.is_faint = _is_faint(start, lines, bool(found["shut"]))
    return start


def _in_figures(word: str) -> str:
    return str(NUMBER_WORDS.get(word.lower(), word)) if len(word) > 2 else word


def _is_faint(start: Start, lines: list[Line], is_bold_alone: bool) -> bool:
    line, words = lines[start.at], start.whole.lstrip("*")
    above = lines[start.at - 1].text if start.at and line.gap != " " and not lines[start.at - 1].heading else ""
    is_set_off = line.heading or start.style.is_bold or start.title.is_capitals
    if start.style.has_word and line.text[0].islower() and line.gap == "\n" and above[-1:] not in ".!?":
        return True
    is_titled = start.title.setting == "mark" and start.title.rest and is_title_case(start.title.words)
    if len(above) > 20 and not (is_set_off or is_titled) and _BROKEN_SENTENCE.search(above[-12:]):
        return True
    is_open = above[-1:] in "-+/,:" or above.rfind("(") > above.rfind(")")
    if not (line.is_fresh or line.heading) and is_open and STATS.search(above):
        return True  # A stat line broke here.
    is_wrapped = line.gap == "\n" and len(above) > 30 and above[-1].islower()
    if is_wrapped and not start.prominence and (not words or (words[0].islower() and not above[0].isdigit())):
        return True
    if not re.search("[0-9]", start.number):
        return words[:1].islower() or not words
    if not start.is_bare or is_bold_alone or start.number[0].isalpha() or _SIZE.match(words):
        return words[:1] == ","
    below = lines[start.at + 1].words if start.at + 1 < len(lines) else ""
    if not line.heading and _COUNTED.fullmatch(line.words) and any(map(_COUNTED.fullmatch, (above, below))):
        return True  # A list of monsters.
    if _COUNTED.fullmatch(line.words) and not ROOM_WORD.search(line.words) and _is_over_stats(lines, start.at):
        return True
    if re.match(r"[0-9]{1,3}(?:d[0-9]{1,2})? [A-Za-z]{3}", words):
        return False  # The second number is the count.
    first_sentence = re.split(r"[.!?] ", words[:80])[0]
    if STATS.search(first_sentence) or (STATS.match(below.lstrip("(")) and not start.title.rest.count(".")):
        return True
    return bool(words) and not re.match(r"[\"'(]?[^\W\da-z]", words)


def _is_over_stats(lines: list[Line], at: int) -> bool:
    """Whether a line is the only name that a stat line a little below it has."""
    for line in lines[at + 1 : at + 8]:
        if line.heading or STATS.search(line.words) or _COUNTED.fullmatch(line.words):
            return bool(STATS.match(line.words))
    return False


def _row(line: Line, at: int) -> Start | None:
    first, *cells = line.cells
    first += "." * bool(re.fullmatch("[A-Z]", first))
    found = _START.match(first)
    if not found:
        return None
    cells = [cell for cell in (first[found.end() :].strip("*_ "), *cells) if cell.strip("-")]
    name = cells[0].strip("*_ ") if cells else ""
    is_named = len(cells) > 1 and name.lower() != "none" and name[:1].isupper() and name[2:] and len(name.split()) < 6
    whole = sentences_of(cells)
    title = split_title(name, is_heading=True)._replace(rest=sentences_of(cells[1:])) if is_named else Title("", whole)
    if is_named and (re.search("[0-9]", name) or not title.words):
        title = title._replace(rest=whole)
    start = Start(at, found["number"], title, whole, Style(has_word=bool(found["word"]), mark="|"))
    is_count = bool(first[found.end() :].strip("* ")) and not (found["mark"] or found["word"])
    start.is_faint = is_count or not re.search("[A-Za-z]{3}", line.text)
    return start


def _number_last(line: Line, at: int) -> Start | None:
    """The start in `Guard Room (3)`."""
    found = _NUMBER_LAST.match(line.text)
    if not found:
        return None
    is_short = found["open"] == "(" and line.gap == "\n\n" and len(found["title"].split()) <= 3
    if not (line.heading or found["bold"] or is_short or is_title_case(found["title"])):
        return None
    rest = line.text[found.end() :].strip()
    if STATS.search(rest[:8]):
        return None
    title = split_title(found["title"], is_heading=True)._replace(rest=rest)
    style = Style(line.heading, bool(found["bold"]) and not line.heading, mark="last")
    return Start(at, found["number"], title, line.text, style)


def _count_on(starts: list[Start]) -> None:
    """Number a Markdown list whose every item is written `1.` as it would be shown."""
    for (number, style), group in groupby(starts, key=lambda start: (start.number, start.style)):
        if number == "1" and style.mark == "." and not style.heading and len(items := list(group)) > 2:
            for at, item in enumerate(items, 1):
                item.number = str(at)


def _place(starts: list[Start]) -> None:
    """Give each start its place. The document shows whether `1-3` is a room of level 1, and whether `I` is a letter."""
    hyphened = [found for one in starts if (found := _PARTS.match(one.number)) and found["join"] in ("-", "/")]
    levels = {found["first"] for found in hyphened if 0 < int(found["second"]) <= int(found["first"])}
    levels |= {a["first"] for a, b in pairwise(hyphened) if a["first"] == b["first"] and _is_next(a, b)}
    has_roman = any(one.number.upper() == "II" for one in starts)
    last_letter = ""
    for start in starts:
        number = start.number
        if found := _PARTS.match(number):
            series, first, last = start.noun or found["series"], int(found["first"]), _last_in_a_row(number)
            if found["join"] == "." or (found["join"] and (found["first"] in levels or series)):
                is_range = series and found["first"] not in levels and found["join"] == "-"
                series, first = (series, first) if is_range else (f"{series}{first}-", int(found["second"]))
            start.place = Place(series, first, max(first, last), found["letter"].lower())
            continue
        if number.upper() in _ROMAN and (len(number) > 1 or (has_roman and last_letter != chr(ord(number) - 1))):
            counting, value = "I", _ROMAN.index(number.upper())
        elif len(number) > 1 or not number.isalpha():
            counting, value = "A", _NO_ORDER
        else:
            counting, value, last_letter = "A" if number.isupper() else "a", ord(number[0].lower()) - 96, number
        start.style, start.place = start.style._replace(counting=counting), Place("", value, value)


def _last_in_a_row(number: str) -> int:
    """The end of a range. In "4, 5 & 9" it is 5, as rooms 6 to 8 may come next."""
    values = [int(digits) for digits in re.findall("[0-9]+", number)]
    is_list = re.search("(?i)[,&]|and", number) and not re.search("(?i)-|to|thr", number)
    return next((one for one, other in pairwise(values) if is_list and other > one + 1), values[-1])


def _is_next(one: re.Match[str], other: re.Match[str]) -> bool:
    return int(other["second"]) == int(one["second"]) + 1
