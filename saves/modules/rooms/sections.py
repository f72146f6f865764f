"""What a heading's words say about the text under it."""

import re

from saves.modules.rooms.lines import STATS, Line
from saves.modules.rooms.titles import LONGEST_TITLE, is_title_case

_ORDINAL = r"first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth"
_CLASSES = r"fighter|cleric|thief|magic.user|mage|wizard|elf|dwarf|halfling|ranger|paladin|druid|assassin|monk|water"
LIST = re.compile(
    r"(?i)\b(?:wandering|random|rumou?rs?|contents|legends?|hooks?|objectives?|goals?|timeline|events|index|clues"
    r"|pre-?gen\w*|spells?|encounter tables?|quests|names|factions|changelog|references|footnotes)\b"
)
"""Words over a numbered list that is no key."""
MATTER = re.compile(
    r"(?i)(?:the |an? )?(?:appendi(?:x|ces)\b|(?:new|unique) (?:monster|creature|magic|spell|item)|bestiary|conclu"
    r"|aftermath|epilogue|afterword|wrapping up|(?:further|continuing the|ending the) adventure|open game licen"
    r"|[0-9]+ (?:comments|responses|thoughts)\b|pre-?gen|non-?player characters|(?:player.?s? )?handouts?\b"
    r"|(?:notes )?for the (?:[gd]m|referee|(?:dungeon|game) master)$|glossary|quick reference|share this"
    r"|roster$|order of battle"
    r"|wandering (?:monster|encounter)|random (?:encounter|monster|event)|rumou?rs?\b(?! [a-z]{4})"
    r"|(?:table of )?contents$|(?:(?:adventure|player|character|plot) )?(?:introduction|background|hooks?|synopsis"
    r"|overview|summary)$|(?:credits?|licen[cs]e|legal|author|footer|acknowledge?ments|comments|about the author"
    r"|monster (?:stats|statistics|roster|list)|dramatis personae|(?:[gd]m|referee)(?:'s)? (?:introduction))$)"
)
"""The headings of what comes before and after a key."""
CATALOG = re.compile(
    r"(?i)(?:appendix(?: \w{1,3})?\W+)?(?:(?:new|unique) (?:monster|creature|magic|spell|item)|bestiary|pre-?gen)"
    r"|(?:[0-9]+ )?(?:comments|responses)\b|non-?player characters|(?:player.?s? )?handouts?\b|glossary"
    r"|(?:monster )?roster$|order of battle"
)
"""The headings over entries that may be numbered just as rooms are."""
PLACE = re.compile(
    rf"(?i)(?:the )?(?:(?:part|chapter|section) (?:[0-9ivx]+|[a-z]|one|two|three|four|five)\b|(?:map )?key(?: to\b|$)"
    rf"|(?!.*\b(?:{_CLASSES})\b)(?:\w+ ){{0,3}}(?:sub-?)?level"
    r"(?: (?:[0-9]+|[ivx]+|one|two|three|four|five|six)\b|$| ?[-:(])"
    rf"|(?:{_ORDINAL}|ground|upper|lower|top|[0-9]\w\w) floor\b|floor [0-9]"
    r"|(?:\w+ ){0,2}(?:map|room|dungeon|area|location|encounter|level|floor|adventure|caves?|caverns?) key$"
    r"|room legend$"
    r"|(?:(?:keyed|numbered|dungeon|encounter) )?(?:rooms|areas|locations)$|(?:room|area|location) descriptions?$)"
)
"""The headings of a key, or of one of its levels."""
DETAIL = re.compile(
    r"(?i).{0,40}\bspell|(?:the )?(?:treasures?|loot|tactics|traps?|developments?|monsters?|creatures?|exits?|doors?"
    r"|description|read[- ]aloud|sidebar|notes?|(?:[gd]m|referee)(?:'s)? notes?|occupants?|encounters?|secrets?"
    r"|features?|lighting|stats|rewards?|success|failure|title|symbols)(?:$|[:(]| \()"
)
"""The headings of a part of a room."""
ROOM_WORD = re.compile(
    r"(?i)\b(?:\w*room|hall(?:way)?|cave(?:rn)?|chamber|entr(?:ance|y)|corridor|passage|tunnel|crypt|tomb|cell(?:ar)?"
    r"|lair|den|nest|kitchen|library|shrine|temple|chapel|vault|stair(?:case|way|well)?|tower|gate(?:house)?|\w*yard"
    r"|barracks|quarters|pit|pool|bridge|loft|attic|stor(?:e|age)|armou?ry|office|study|garden|well|area|camp"
    r"|mine|dungeon|ruin|keep|castle|catacomb|sewer|basement|house|village|forest|grotto|warren"
    r"|deck|cabin|roof|hut|shed|stable|gallery|balcony|foyer|laboratory|workshop|pantry|larder|prison|jail|kennel"
    r"|forge|inn|tavern|clearing)s?\b"
)
_SPELL_LEVEL = re.compile(rf"(?i)(?:(?:{_ORDINAL}|[0-9]\w\w)[- ]level|level [0-9])\b")


def label(line: Line) -> str:
    """The words of a heading, or of what stands for one: a short line in title case, or a lead-in in bold."""
    if line.heading:
        return line.words.strip(":. ")
    if found := re.match(r"\*\*([^*]{2,90})\*\*|([A-Z]{3,20}(?: [A-Z]{2,20}){1,4}): ", line.text):
        return (found[1] or found[2]).strip(":. ")
    words = line.words.strip(":= ")
    if re.fullmatch(r"(?i)[0-9]+ (?:comments|thoughts on .*)", words):
        return words
    if line.gap == " " or len(words) > LONGEST_TITLE or words.endswith((".", ",")) or STATS.search(words):
        return ""
    is_alone = line.gap == "\n\n" and words[:1].isupper() and len(words.split()) <= 4 and not line.text.endswith(":")
    return words if not line.cells and (is_alone or is_title_case(words.split("(")[0])) else ""


def is_a_place(title: str) -> bool:
    """Whether a title's last word is a place's, as in "Goblin Cave" and not in "Cave Goblin"."""
    return bool(ROOM_WORD.fullmatch(title.rpartition(" ")[2]))


def is_division(lines: list[Line], at: int) -> bool:
    """Whether a line's words make it the heading of a level, an appendix or the like."""
    words = label(lines[at])
    if not words or DETAIL.match(words):
        return False
    if _SPELL_LEVEL.match(words) and not lines[at].heading:
        # The levels of a caster's spells come after the word, or after the caster's stat line.
        before = " ".join(line.text[-200:] for line in lines[max(0, at - 3) : at])
        is_lead_in = lines[at].words.strip(". ") != words
        if re.search(r"(?i)spells?\b[^.]{0,120}$", before) or (is_lead_in and STATS.search(before)):
            return False
    return bool(MATTER.match(words) or PLACE.match(words))


def is_sure_division(line: Line) -> bool:
    """Whether a division's words could not be those of something within a room, as "Key" or "Background" could."""
    return bool(re.search(r"(?i)\b(?:level|floor|part|chapter|section|appendi\w+|new|rooms|areas)\b", label(line)))


def is_subhead(line: Line) -> bool:
    """Whether a line is a heading, or stands alone in bold or capitals."""
    words = label(line)
    is_alone = words and words == line.words.strip(":. ") and line.is_fresh
    return bool(line.heading or (is_alone and (line.text.startswith("**") or words.isupper())))
