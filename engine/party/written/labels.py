"""The labels of a character sheet, and the values that follow them in a line."""

import html
import re
from collections.abc import Iterator

from engine.lookup import normalized
from engine.party.typed_line import SCORES
from engine.refusal import MAX_COMMAND, plain_punctuation
from engine.statlines.structured.columns import column_for

LISTS = ("weapons", "wears", "ammo", "items", "equipment", "spells", "spell book", "gold")
_WORDS = ("name", "class", "like", "race", "alignment", "shield", "role", "proficient", "specialized", "player")
_SCORE = r"(?:18 ?[/(] ?[0-9]{2,3}\b\)?|[12][0-9]|[3-9])(?![0-9d])"
_POINTS = r"-?[0-9]{1,3}(?![0-9d])(?: ?(?:/|of|out of|\(max(?:imum)?:?) ?[0-9]{1,3})?"
_XP = "(?:[0-9]{1,3}(?:[,. ][0-9]{3}(?![0-9]))+|[0-9]{1,8})"
_NUMBERS = dict.fromkeys(SCORES, _SCORE) | {
    "level": r"[0-9]{1,2}(?: ?/ ?[0-9]{1,2})*(?![0-9])",
    "hp": _POINTS,
    "max_hp": "[0-9]{1,3}(?![0-9d])",
    "ac": r"\[[0-9]{1,2}\]|-?[0-9]{1,2}(?![0-9])(?: ?\[[0-9]{1,2}\]| ?\([0-9]{1,2}\)| ?/ ?[0-9]{1,2}| \(?asc\w*\)?)?",
    "ascending": "[0-9]{1,2}(?![0-9])",
    "xp": rf"{_XP}(?: ?/ ?{_XP}){{0,2}}",
}
# What sheets say, besides a table's headings.
_OTHERS = {
    "equipment": r"(?:starting |other |adventuring )?(?:equipment|inventory|gear|possessions|belongings)(?: carried)?"
    r"|(?:weapons?|arms|armou?r|equipment|gear|inventory) (?:and|&) \w+|equipped|carried|carrying|carries"
    r"|backpack|pack",
    "spell book": r"spell ?book|(?:spells )?known(?: spells)?",
    "spells": r"spell|(?:prepared|memori[sz]ed)(?: spells)?|spells prepared",
    "weapons": (
        r"attacks?|(?:melee|missile|ranged|main|primary|secondary|backup|other) weapons?|weapon [1-9]|weapon "
        r"(?:and|&) damage"
    ),
    "gold": r"wealth|treasure|coin|currency|[csep]p",
    "class": r"(?:race|ancestry) ?(?:/|and|&) ?class|class ?(?:/|and|&) ?(?:race|level|lvl)|(?:character|char) class",
    "xp": r"(?:current|total) xp|xp ?/ ?next(?: level| lvl)?",
    "hp": r"health|hp ?\(?(?:current|cur) ?/ ?max\)?",
    "player": r"player(?: name)?|played by",
}
_OTHER = re.compile("|".join(f"({words})" for words in _OTHERS.values()))
_BEFORE_COLON = re.compile(r"(?:[A-Za-z][\w/&]{0,20} ){0,2}[A-Za-z][\w/&]{0,20}(?: \([^()]{0,20}\))? ?:")
_BARE_LABEL = (
    r"max(?:imum)? hp|hp|hit points|aac|ac|armou?r class|level|lvl|xp|exp|str(?:ength)?|int(?:elligence)?|wis(?:dom)?"
    r"|dex(?:terity)?|con(?:stitution)?|cha(?:risma)?|chr"
)
_BARE = re.compile(
    rf"(?i)(?<![\w+-])(?<!next )(?<!to hit )(?:(?P<label>{_BARE_LABEL})\.?[ :=]{{0,3}}(?=[-\[]?[0-9])"
    rf"|(?P<number>[0-9][0-9,/]{{0,9}}) ?(?P<unit>hp|hit points|xp)\b(?![ :=]*[0-9]))"
)
_MODIFIER = re.compile(r" ?\((?:[-+][0-9]{1,2}%?|0)\)|/[0-9][0-9,]{0,9}(?: ?\([-+][0-9]{1,2}%\))?")
_INITIALS = re.compile(
    r"\b" + r"[,; ]{1,2}".join(rf"{x}[: ]{{0,2}}({_SCORE})" for x in ("S", "I", "W", "D", "Co?", "C[hH]?"))
)
_QUALIFIED = re.compile(r"(?i)(?:next|bonus|minimum|maximum|know|spell|caster|dungeon|breath|vs) ")
_ASKING = re.compile(r"(?i)^(?:what|which)(?: is)?(?: your)?(?: character's)? (?!name)| (?:carried|worn|used)$")
_MOST_AND_NOW = re.compile(r"(?i)(max(?:imum)?|cur(?:rent|r)?|now)\W{1,3}([0-9]{1,3})\b")
_BOLD = re.compile(r"(?:\*\*|__)([^*_:]{1,30})(?:\*\*|__)(?= ++[^\s:|])")


def plain(line: str) -> str:
    """A line without its bullet, emphasis, links and tags. A label in bold gets a colon."""
    line = plain_punctuation(re.sub("[\u2013\u2014](?![0-9])| -- ", " - ", line[:MAX_COMMAND]))
    line = re.sub(r"^[\s>]*+(?:\[![\w-]+\][-+]? *)?(?:(?:[-*+\u2022]|[0-9]{1,3}[.)])\s++(?:\[[ x]\] )?)?", "", line)
    line = re.sub(r"(?i)\[/?(?:[biu]|size|color|spoiler|list|\*)(?:=[^\[\]]{0,30})?\]", "", line)  # A forum's tags.
    line = re.sub(r"!\[\[[^\[\]]*+\]\]|!\[[^\[\]]*+\]\([^()]*+\)", "", line)
    line = re.sub(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]|]*+)\]\]", r"\1", line)
    line = re.sub(r"\[([^\[\]]*+)\]\([^()]*+\)", r"\1", line)
    line = re.sub(r"<[^<>]*+>", "", re.sub(r"<br ?/?>", ", ", re.sub(r"~~[^~]*+~~", "", line)))
    line = _BOLD.sub(lambda bold: f"{bold[1]}:" if label_for(bold[1]) else bold[1], line)
    line = re.sub(r"[*`\\]|(?<![^\W_])_++|_++(?![^\W_])", "", line).replace("::", ":").replace("\t", " | ")
    return " ".join(html.unescape(line).split())


def label_for(words: str) -> str:
    """The column or list that a label means; empty if there is none."""
    said = normalized(re.sub(r"\([^()]*+\)|[^\w/&() -]", "", words[:60]))
    column = column_for(words, "party") or column_for(_ASKING.sub("", words[:60]), "party")
    if column in _NUMBERS or column in _WORDS or column in LISTS:
        return column
    other = _OTHER.fullmatch(said)
    return list(_OTHERS)[other.lastindex - 1] if other and other.lastindex else ""


def value_for(label: str, text: str) -> Iterator[tuple[str, str]]:
    """The column and value in the words that follow a label, if they have one."""
    column, text = label_for(label), re.sub("^- ", "", text.lstrip(" ,;|")).rstrip(" ,;|-")
    if column in ("hp", "ac") and (legend := re.match("[A-Za-z]++/[A-Za-z/ ]++", text)):  # As in "current/max 7/9".
        text = text[legend.end() :] if column == "hp" else text[legend.end() :].partition("/")[0]
    elif column == "hp" and (points := {word[0].lower() == "m": n for word, n in _MOST_AND_NOW.findall(text[:40])}):
        text = text if text[0].isdigit() else "/".join(points[is_most] for is_most in sorted(points))
    elif column == "level" and re.match(r"\w+ \([0-9]|[A-Za-z]{1,2}-?[0-9]", text):  # "Hero (4th)", "C4/R4"
        text = "/".join(re.findall("[0-9]+", text[:20]))
    if column == "wears" and (number := re.match(_NUMBERS["ac"], text)):
        yield "ac", number[0]
    elif column in _NUMBERS:
        rolled = re.match(r"[0-9]*d[0-9+]+ ?[(=] ?", text) if column == "hp" else None
        late = re.fullmatch(rf"[-+][0-9] ?\(({_SCORE})\)", text) if column in SCORES else None
        if number := re.match(_NUMBERS[column], late[1] if late else text[rolled.end() if rolled else 0 :]):
            yield column, _tidy(column, number[0])
    elif column == "gold" and re.fullmatch("(?i)[csep]p", label.strip()):
        yield from [(column, f"{text} {label.strip()}")] if text[:1].isdigit() else []
    elif column == "weapons" and label.lower().startswith("att") and not text[:1].isalpha():
        return  # How many attacks, or their bonus.
    elif column and re.search(r"\w", text):
        yield column, text


def _tidy(column: str, number: str) -> str:
    if column in ("hp", "str"):
        return "/".join(re.findall("-?[0-9]+", number))
    return re.sub("[^0-9/]", "", number) if column == "xp" else number


def numbers_in(text: str) -> tuple[list[tuple[str, str]], str]:
    """The numbers that need no colon, as in `AC 4, 13 hp`, and the text with a comma in place of each."""
    found: list[tuple[str, str]] = []
    if initials := _INITIALS.search(text):
        found += [(name, _tidy(name, score)) for name, score in zip(SCORES, initials.groups(), strict=True)]
        text = text.replace(initials[0], ",")
    rest, done = "", 0
    for mark in _BARE.finditer(text):
        if mark.start() < done:
            continue
        end = mark.end()
        if mark["unit"]:
            found += value_for(mark["unit"], mark["number"])
        elif number := re.compile(_NUMBERS[label_for(mark["label"])]).match(text, end):
            found += value_for(mark["label"], number[0])
            after = _MODIFIER.match(text, number.end())
            end = (after or number).end()
        else:
            continue
        rest, done = f"{rest}{text[done : mark.start()]},", end
    return found, rest + text[done:]


def labelled(line: str) -> tuple[str, list[tuple[str, str]]]:
    """The words before a line's first colon label, and each label with the words after it."""
    marks: list[tuple[int, int, str]] = []
    for mark in _BEFORE_COLON.finditer(line):
        if line.count("(", 0, mark.start()) > line.count(")", 0, mark.start()):
            continue
        words = mark[0].removesuffix(":").strip()
        endings = [words[start.start() :] for start in re.finditer(r"(?<![^ ])[A-Za-z]", words)]
        label = next((ending for ending in endings if label_for(ending) or _QUALIFIED.match(ending)), endings[-1])
        # "Next level:" and "Spell level:" are labels of their own, but "Class: Fighter Level:" has a value in it.
        before = line[: mark.start()].rstrip()
        label = words if not before or before[-1] in "|\u00b7\u2022" else label
        marks.append((mark.start() + len(words) - len(label), mark.end(), label))
    ends = [*(start for start, _, _ in marks), len(line)]
    return line[: ends[0]], [(label, line[at:end]) for (_, at, label), end in zip(marks, ends[1:], strict=True)]
