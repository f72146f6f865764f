"""Finding the rooms of a document that does not number them."""

import re
from collections import Counter, defaultdict

from saves.modules.rooms.lines import STATS, Line, sentences_of
from saves.modules.rooms.sections import DETAIL, LIST, MATTER, PLACE, ROOM_WORD, is_division, label
from saves.modules.rooms.starts import Place, Start, Style
from saves.modules.rooms.titles import Title, is_title_case, split_title

_OCCUPANTS = re.compile(r"(?i)[-.: ]+(?:[0-9][-+0-9d]*|an?|the|one|two|three|four|five|six) [a-z]{3}")
_MENTIONED = re.compile(
    r"(?i)\b(?:the|an?) ((?:[a-z'-]+ ){0,2}[a-z'-]*[^\Ws]) [(\[](?:area |room |#)?([0-9]{1,2})[)\]]"
)


def unnumbered_starts(lines: list[Line]) -> list[Start]:
    """The headings or lead-ins of the one style that reads most like a key."""
    styles: dict[Style, list[Start]] = defaultdict(list)
    keyed: set[Start] = set()
    floors: list[Start] = []
    section, depth = "", 0
    for at, line in enumerate(lines):
        if not line.text or 0 < line.heading <= (depth or 99):
            section, depth = "", 0
        if is_division(lines, at) or (line.heading and LIST.match(line.words)):
            if line.heading or line.words.strip(":. ") == label(line):
                section, depth = label(line), line.heading
            if re.search(r"(?i)\b(?:floor|level)\b", label(line)) and (start := unnumbered_start(lines, at)):
                floors.append(start)
        elif (start := unnumbered_start(lines, at)) and (PLACE.match(section) or not _is_shut(section, depth, start)):
            styles[start.style].append(start)
            if PLACE.match(section):
                keyed.add(start)

    def weight(starts: list[Start]) -> float:
        times = Counter(one.title.words for one in starts)
        rooms = [one for one in starts if times[one.title.words] <= 2]
        points = sum(1 + 2 * names_a_room(one) + (one in keyed) for one in rooms)
        style = starts[0].style
        return points * (2 - style.heading / 100 if style.heading else 1 if style.is_bold else 0.7) * min(len(rooms), 2)

    best = max(styles.values(), key=weight, default=[])
    under_key = [one for one in best if one in keyed]
    best = [one for one in best if one.at >= under_key[0].at] if len(under_key) > 1 else best
    if len(best) < 2 and not any(map(names_a_room, best)):
        return []
    places = {one.at for one in best}  # A floor is a room if it has text of its own.
    floors = [one for one in floors if one.style == best[0].style and (one.title.rest or one.at + 1 not in places)]
    return sorted([*best, *floors], key=lambda one: one.at)


def floor_starts(lines: list[Line]) -> list[Start]:
    """The headings, of a document that describes whole floors or levels and no rooms within them."""
    starts = [
        Start(at, "", split_title(line.text, bool(line.heading)), style=Style(line.heading, line.text.startswith("**")))
        for at, line in enumerate(lines)
        if line.heading or line.text.startswith("**") or is_division(lines, at)
    ]
    depth = Counter(one.style for one in starts if PLACE.match(one.title.words)).most_common(1)
    starts = [one for one in starts if depth and one.style == depth[0][0] and not MATTER.match(one.title.words)]
    return [one for one in starts if one.title.words] if len(starts) > 1 else []


def mentioned_starts(lines: list[Line]) -> list[Start]:
    """The paragraphs of a tour in prose, each of which names the next place: "A ladder leads to the loft (3)"."""
    starts: list[Start] = []
    begin = 0
    for at, line in enumerate(lines):
        begin = at if line.is_fresh else begin
        for found in _MENTIONED.finditer(line.text.replace("**", "")):
            if (number := int(found[2])) == len(starts) + 1:
                if starts and starts[-1].at == begin:
                    return []
                title = Title(found[1].capitalize(), lines[begin].text, "mark")
                starts.append(
                    Start(begin, str(number), title, title.rest, Style(mark="last"), Place("", number, number))
                )
    return starts if len(starts) > 2 else []


def names_a_room(start: Start) -> bool:
    return bool(ROOM_WORD.search(start.title.words))


def _is_shut(section: str, depth: int, start: Start) -> bool:
    """Whether a start lies within an appendix or the like. An introduction may have the rooms under it."""
    if not section or re.search("(?i)intro|background|overview|summary|synopsis", section):
        return False
    return bool(depth) or not (start.style.heading or names_a_room(start))


def unnumbered_start(lines: list[Line], at: int) -> Start | None:
    """The start that a line's heading or lead-in would make, unless that names a monster or a part of a room."""
    line = lines[at]
    text = re.sub(r"^[-*+] ", "", line.text)
    if line.cells:
        return _row(lines, at)
    title = split_title(text, bool(line.heading))
    below = lines[at + 1].words if at + 1 < len(lines) else ""
    if not title.words or DETAIL.match(title.words) or MATTER.match(title.words):
        return None
    is_repeated = title.rest.lower().startswith(title.words.lower())
    is_monster = is_repeated and STATS.search(title.rest[:80]) and not _OCCUPANTS.match(title.rest, len(title.words))
    if is_monster or (not title.rest and STATS.match(below.lstrip("("))):
        return None
    if line.heading:
        return Start(at, "", title, text, Style(line.heading))
    is_bold, is_alone = text.startswith("**"), not title.rest
    if is_bold and title.rest[:1].islower() and not re.match(r"\*\*[^*]*(?:[:.]\*\*|\*\*(?::| -))", text):
        return None
    is_plain_title = is_title_case(title.words) and (title.setting == "mark" or (is_alone and line.is_fresh))
    if not (is_bold or is_plain_title or (title.is_capitals and line.gap != " ")):
        return None
    mark = "alone" * is_alone + "item" * (text != line.text) + "capitals" * (title.is_capitals and not is_bold)
    return Start(at, "", title, text, Style(is_bold=is_bold, mark=mark))


def _row(lines: list[Line], at: int) -> Start | None:
    """The start in a row of a table whose first column is headed Room or the like."""
    top = next((one for one in range(at, max(0, at - 200), -1) if not lines[one - 1].cells), 0)
    if top == at or not re.fullmatch(r"(?i)\W*(?:room|area|location|place)s?\W*", lines[top].cells[0]):
        return None
    name, *cells = lines[at].cells
    title = split_title(name, is_heading=True)._replace(rest=sentences_of(cells))
    return Start(at, "", title, style=Style(is_bold=True, mark="|")) if title.words else None


def paragraph_starts(lines: list[Line]) -> list[Start]:
    """A start for each paragraph, named by its first words, for a document with no key at all."""
    starts = []
    for at, line in enumerate(lines):
        if line.gap == "\n\n" and not (at and lines[at - 1].heading) and not STATS.search(line.text[:40]):
            words = " ".join(line.words.split()[:5])[:40].strip(" .,:;|")
            starts.append(Start(at, "", Title(words or "Text", line.text), line.text))
    return starts
