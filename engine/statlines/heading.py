"""A creature's name, and how many there are, from the words before its numbers."""

import re
from collections.abc import Callable
from itertools import pairwise

from engine.number_words import NUMBER_WORDS
from engine.refusal import checked_text, quoted
from engine.statlines.blocks import HOW_MANY, Block
from engine.statlines.broken_names import is_place, with_whole_name
from engine.statlines.counts import doubt_about_places, places_for, with_plain_counts
from engine.statlines.labels import CLASS_WORDS
from engine.statlines.subject import is_no_creature, named_last, subject_of

UNNAMED = "Unnamed creature"

_WORD = "|".join(NUMBER_WORDS)
_ROLLED = r"[0-9]{0,3}d[0-9]{1,3}(?:\+[0-9]{1,3})?|[0-9]{1,3} ?(?:-|to) ?[0-9]{1,3}"
_COUNT = re.compile(
    rf"(?i)(?<![\w'/+#-])(?!(?<=\b(?:area|room|page) )[0-9])\(?({_ROLLED}|[0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,9}}"
    rf"|(?:half a |(?:{_WORD})[- ])?(?:{_WORD})|an?|the)"
    r"\)?(?: \([0-9]+\))?(?: ?x| of)? "
    r"(?!headed|eyed|armed\b(?! \w+s\b)|legged|horned|level|feet|foot|ft\b|hd\b|[gsc]p\b)"
    rf"(?=[^\W\d]|[\"']|[0-9]+(?:st|nd|rd|th|-[a-z]))"
)
_COUNT_BEHIND = re.compile(
    rf"(?i) ?(?:[(\[] ?x? ?({_ROLLED}|[0-9]{{1,9}}|{_WORD})(?: ?x| total)? ?(?:[)\]]|$)|(?: x ?|, )([0-9]{{1,9}})$)"
)
_TIMES_AFTER = re.compile(r"[)\]] ?x ?([0-9]{1,3})\b")
_ROOM = re.compile(
    r"(?i)^(?:(?:room|area) [a-z]?[0-9]+[a-z]?[.:) -]+|(?:[a-z]?[0-9]{1,3}(?:-[0-9]{1,3})?[a-z]?|[a-z])[.):] ?|name: ?)"
)
_SENTENCE_END = re.compile(r"(?<!\bSt)(?<!\b[DMF]r)(?<!\bMrs)(?<!\b[SC][gp]t)(?<!\bLt)[.!?;][\"')]? ")
_PLACING = "in|on|at|by|of|to|from|with|under|behind|near|inside|into|around|over|among|beside|upon"
_NAME_ENDS = re.compile(
    r" (?:armed|wielding|wearing|carrying|is|are|was|were|will|who|that|which|has|have|here|led|"
    r"(?:lurk|wait|hide|sleep|stand|sit|crouch|lie|live|dwell|attack|nest|lair|rise|feed)(?:s|ing)?|"
    r"guard(?:s|ing)?(?= (?:the|an?|this)\b)|"
    rf"(?!of\b)(?:{_PLACING}))\b"
)
_DESCRIPTION = re.compile(
    r"(?i)(?:,| -) (?=[^,]*\b(?:lawful|chaotic|neutral|(?:fe)?male(?= \w)"
    r"|(?:human|el(?:f|ven|vish)|dwar(?:f|ven|vish)|halfling|gnome|orc) (?:fe)?male|level|lvl"
    r"|[0-9]+(?:st|nd|rd|th)"
    r"|(?-i:[LNC][GNE]|[FCT][0-9]+))\b"
    rf"|[^,]*\b(?:{CLASS_WORDS}) ?[0-9])"
)
# What a table's row may have after the name: how many appear, and the size of the room.
_ROW_END = re.compile(
    r"(?i)(?: ([0-9]{1,2}d[0-9]{1,3}(?:\+[0-9]{1,2})?|[0-9]{1,2}-[0-9]{1,3}))?(?: [0-9]{1,3}'? ?x ?[0-9]{1,3}'?)?$"
)
# "Hydra, 5 Heads" and "Hellhound, 3 HD" name a sort, and count nothing.
_SORT = re.compile(
    rf"(?i)(?:,| -) (?:[0-9]{{1,2}}|{_WORD})[- ]?(?:hd|hit dic?e|head(?:s|ed)?|arm(?:s|ed)|leg(?:s|ged)|tail(?:s|ed)"
    r"|eye[sd]|horn(?:s|ed)|tentacles|segments|feet|foot|ft|years?|')(?: long| tall| old)?$"
)
# In brackets these tell it from its kin. Any other words there are a second name or a remark.
_VARIETY = re.compile(
    r"(?i) \((?:(?:fe)?male|adult|young|juvenile|old|ancient|tiny|small|medium|large|huge|giant|greater|lesser"
    r"|queen|king|worker|soldier|leader|chief|chieftain|[0-9]{1,2} heads"
    r"|heavy|light|elite|veteran|mounted|(?:un)?armou?red|wild|common|normal|archers?|[a-z]{3,12}men)\)$"
)
_PLURAL = re.compile(
    r"(?i)(?:s|men|folk|kin|people|children|dead|fish|deer|sheep|cattle|oxen|geese|[lm]ice|i|ae|im|ry|drow|spawn|young"
    r"|militia)\b"
)
_TITLE = re.compile(r"[^\W\da-z]|[0-9]{1,3}(?:d[0-9]{1,2})? [A-Z][\w' -]*(?i:s|men)$")
_NO_TITLE = re.compile(
    r"(?i)\(.*\)|[0-9 ]+|undead|(?:small|medium|large|huge) \w+, .*|combat|stats|statistics|.{1,30}: .+"
)


def read_heading(block: Block, is_known: Callable[[str], bool]) -> tuple[str, int | None]:
    """The name as written, and the number present if the text gives one."""
    phrase = with_plain_counts(" ".join(_phrase(with_whole_name(block, is_known)).split()[-40:]))
    phrase = _ROOM.sub("", phrase.strip(" :;,.([-")).strip(" -")
    said = ""
    if (behind := _COUNT_BEHIND.search(phrase)) and not re.match(r", [0-9]{1,3} [a-z]", phrase[behind.end() :]):
        said = behind[1] or behind[2]
        phrase = phrase[: behind.start()] or phrase[behind.end() :].strip()
    elif (row_end := _ROW_END.search(phrase)) and row_end[0]:
        said = row_end[1] or ""
        phrase = phrase[: row_end.start()]
        if said:  # The row says how many here, so a number before the name is its key.
            phrase = re.sub("^[0-9]{1,3} ", "", phrase)
    phrase, qualifier = _without_qualifier(re.sub(r"[*\u2020\u2021]", "", phrase))
    phrase = re.sub(r"(?<=.) ?[(\[][^()\[\]]*[)\]]", "", phrase)
    if described := _DESCRIPTION.search(phrase):
        phrase, qualifier = phrase[: described.start()], ""
    name, before = _name_in(phrase, block, is_known)
    if before.isdigit() and not said and _may_be_a_key(before, name, phrase, block):
        block.doubt("count", f"The {before} before its name was taken as how many, but may be the number of a room.")
    elif before.isdigit() and _is_key_by_hit_points(before, name, phrase, block):
        block.doubt("count", f"The {before} before its name was taken for the number of a room, not for how many.")
        before = ""
    words = f"{before} {name}"
    lead, is_counted, rest = phrase.rpartition(words)
    earlier = _SENTENCE_END.split(" ".join(block.heading.split()))[-2:-1]
    places = (
        places_for("".join(earlier), lead, rest or " ".join(block.after[:80].split()).lstrip(")"))
        if before and is_counted
        else 1
    )
    name = checked_text(name.strip(" :;,.()[]#-") + qualifier, "A name")
    name = re.sub(r"""^(["'])([^"]+?)[,.]?\1$""", r"\2", name)
    if not re.search(r"[^\W\d_]", name):
        block.doubt("name", "No name was found before its numbers.")
        name = UNNAMED
    elsewhere = (
        HOW_MANY.search(block.after) or _TIMES_AFTER.match(block.after) or re.match("([0-9]{1,9})$", block["count"])
    )
    count = _count(said or before or (elsewhere[1] if elsewhere else ""), block)
    if count and places != 1 and not said:
        block.doubt("count", doubt_about_places(words, places))
        count *= places or 1
    return name, count


def name_reach(heading: str, name: str) -> int:
    """How far from a heading's end its count and name begin; 0 if a sentence stands between them and the numbers."""
    near = heading[-200:]
    words = re.findall(r"\w+", name)
    found = list(re.finditer(rf"(?i)(?:\b(?:{_ROLLED}|[0-9]+|{_WORD})\s)?\b" + r"\W+".join(words[:3]), near))
    if not found or re.search(r"[.!?]\s+\w|\n[^\n]{30}", near[found[-1].end() :]):
        return 0
    return len(near) - found[-1].start()


def _without_qualifier(phrase: str) -> tuple[str, str]:
    """The phrase, and the end of it that belongs to the name whatever it holds."""
    found = _SORT.search(phrase) or _VARIETY.search(phrase)
    return (phrase[: found.start()], found[0]) if found else (phrase, "")


def _may_be_a_key(number: str, name: str, phrase: str, block: Block) -> bool:
    """Whether a number opens the line, and neither a plural nor the hit points bear it out as a count."""
    is_borne_out = _PLURAL.search(name) or re.search("each|[0-9],? [0-9]|[0-9],[0-9]", block["hp"])
    return int(number) > 1 and phrase.startswith(f"{number} {name}") and not is_borne_out


def _is_key_by_hit_points(number: str, name: str, phrase: str, block: Block) -> bool:
    """Whether a number before a singular is belied by a list of hit points."""
    listed = len(re.findall("[0-9]+", block["hp"])) if re.fullmatch("[0-9, ]+", block["hp"]) else 0
    return listed not in (0, 1, int(number)) and phrase.startswith(f"{number} {name}") and not _PLURAL.search(name)


def _phrase(heading: str) -> str:
    """The line or sentence that names the creature."""
    lines = [line.strip() for line in heading.lstrip(" )].;,").split("\n")]
    ends_paragraph = {line for line, below in pairwise(lines) if not below}
    on_own_line = not lines[-1].strip("([")
    bracketed = heading.rstrip().endswith(("(", "["))
    lines = [line for line in lines if re.search(r"\w", line)][-25:]
    if not lines:
        return ""
    if on_own_line and not bracketed and _is_description(lines[-1], heading):
        # Rulebooks put a description between the name and the numbers.
        titles = [line for line in lines if _is_title(line) and _TITLE.match(line) and not line.endswith(".")]
        clear = [line for line in titles if line in ends_paragraph or _is_capitalized(line)]
        if titles and not _COUNT_BEHIND.search(lines[-1]):
            return (clear or titles)[-1]
    text = lines.pop()
    while lines and _is_wrapped(lines[-1], text, is_parted=lines[-1] in ends_paragraph):
        text = f"{lines.pop()} {text}"
    text = _ROOM.sub("", text).rstrip(" .([")
    lead, colon, rest = text.partition(": ")
    if (
        colon
        and not bracketed
        and ":" not in rest
        and _is_title(lead)
        and not (rest.istitle() and (is_place(lead) or _COUNT_BEHIND.search(rest)))
        and not re.match(rf"(?i)[0-9]|(?:{_WORD}) ", rest)
    ):
        return lead
    return _SENTENCE_END.split(text)[-1].rstrip(": ").rpartition(": ")[2]


def _is_title(line: str) -> bool:
    words = len(line.split())
    return words <= (3 if line.endswith(".") else 7) and not line.endswith(",") and not _NO_TITLE.fullmatch(line)


def _is_description(line: str, heading: str) -> bool:
    """Whether a line describes the creature, and is not its name.

    A short sentence is one too, unless it counts the creatures or stands right above their numbers as a name.
    """
    if not _is_title(line):
        return not line.endswith(":")
    is_counted = re.match(rf"(?i)(?:[0-9]+|{_WORD}) ", line)
    return line.endswith(".") and not is_counted and (not _is_capitalized(line) or heading.endswith("\n\n"))


def _is_capitalized(line: str) -> bool:
    return not any(word.islower() and word[0].isalpha() and len(word) > 3 for word in line.split())


def _is_wrapped(above: str, line: str, *, is_parted: bool) -> bool:
    """Whether a line break fell in the middle of "six giant rats". They are parted if a blank line is between."""
    if above.endswith((".", ":", "!", "?", ")")) or re.match(rf"(?i)[0-9]|(?:{_WORD}|an?) ", line):
        return False
    counted = re.search(rf"(?:^[0-9]{{1,2}}|[a-z] [0-9]+|\b(?i:{_WORD})|\b(?:an?|the)|,)$", above)
    # "4 Giant" above "Rats", where the plural has no count of its own.
    if re.match(r"[A-Za-z -]+(?:s|men) ?[:(]?$", line) and not above.isupper():
        counted = counted or re.search(rf"(?:^|[a-z.,:] )(?:[0-9]{{1,2}}|(?i:{_WORD}))(?: [A-Za-z-]+){{1,2}}$", above)
    counted = counted or (re.search(r"[.:] [0-9]{1,2}$", above) if line[0].islower() else None)
    is_heading = above.isupper() or (_is_title(above) and (is_parted or (" " in above and above.istitle())))
    return bool(counted) or (line[0].islower() and not is_heading) or line[0] == "("


def _name_in(phrase: str, block: Block, is_known: Callable[[str], bool]) -> tuple[str, str]:
    """The name in "Seven shufflers" or "Behind the door wait four giant rats", and the word that counts it."""
    marks = list(_COUNT.finditer(phrase))
    numbers = [mark for mark in marks if mark[1].lower() not in ("a", "an", "the")]
    # "the" in "Grak the Bold" or "orcs in the hall" starts no name.
    articles = [
        mark
        for mark in marks
        if not re.search(rf"(?i)\b(?:{_PLACING}) $", phrase[: mark.start()])
        and not (mark[1].lower() == "the" and phrase[mark.end()].isupper())
    ]
    if (last := named_last(phrase, is_known)) and not _COUNT.match(last) and len(numbers) < 2:
        return last, numbers[0][1] if numbers and len(phrase[: numbers[0].start()].split()) < 2 else ""
    last_in_a_sentence = marks[-1:] if len(phrase.split()) > 6 else []
    mark = max([*numbers, *articles] or last_in_a_sentence, key=re.Match.start, default=None)
    if mark and numbers and _NAME_ENDS.search(phrase[numbers[0].start() : mark.end() + 1]):
        mark = numbers[0]  # "3 ghouls crouch over 2 corpses": the rest says what the first are doing.
    rest = re.sub(
        "^(?:(?:and|plus|more|other|additional|their|his|her|its) )+", "", phrase[mark.end() :] if mark else phrase
    )
    rest = re.sub(r"^[A-Z][a-z]+ing [a-z ]+ (?:is|sits|stands) (?=[A-Z])", "", rest)
    rest = re.sub(r"^(?:[Tt]heir |[Hh]is |[Hh]er )?[a-z ]+ (?:is|named|called) (?=[A-Z])", "", rest)
    words = _NAME_ENDS.split(rest)[0].split()
    name = " ".join(words if len(words) <= 6 else words[-2:])
    in_prose = len(numbers) > 1 or bool(mark and mark not in numbers and phrase[: mark.start()] not in ("", "and "))
    # "Kraken, 3 Beaks" may be one creature, where "Kitchen, 3 Cooks" is three.
    in_prose = in_prose or bool(mark and name[:1].isupper() and phrase[: mark.start()].endswith(", "))
    in_prose = in_prose or len(words) > 6 or (name != rest and mark not in numbers) or _reads_as_sentence(name)
    counted = mark[1] if mark and mark[1].lower() != "the" else ""
    is_sure = not in_prose or bool(mark and len(numbers) < 2 and name == rest and is_known(name))
    if in_prose and block.bold and phrase.endswith(f" {block.bold[-1]}"):
        return block.bold[-1], counted if rest.endswith(name) and len(rest.split()) <= 4 else ""
    is_sure = is_sure or (block.bold[-1:] == (name,) and bool(counted))
    is_astray = not is_known(name) and name not in block.bold and (in_prose or bool(mark and not counted))
    is_astray = is_astray or counted.lower() == "one"
    ending = re.search(r" an? ([a-z -]{3,30})$", phrase)
    if is_astray and name.islower() and ending and is_known(ending[1]):
        name, counted = ending[1], "a"
    elif is_astray and is_no_creature(name, phrase) and (subject := subject_of(block.heading, block.bold, is_known)):
        name, counted, is_sure = subject
    if not is_sure:
        block.doubt("name", f"The name {quoted(name)} was picked out of a sentence.{_left_out(phrase, numbers, mark)}")
    return name, counted


def _left_out(phrase: str, numbers: list[re.Match[str]], taken: re.Match[str] | None) -> str:
    """A sentence about the others in "five orcs and two goblins", where only the last are given the numbers."""
    others = phrase[numbers[0].start() : taken.start()] if numbers and taken else ""
    joined = re.fullmatch(r"(.+?)(?:,? (?:and|with|&)|,) ", others)
    return f" The numbers were not taken for {quoted(joined[1])}, who must be added apart." if joined else ""


def _reads_as_sentence(name: str) -> bool:
    return sum(word.islower() for word in name.split()) > 3 or bool(re.search(r"\b(?:and|or|[0-9]+) ", name))


def _count(said: str, block: Block) -> int | None:
    words = said.lower().replace(",", "")
    if words.isdigit():
        if not int(words):
            block.doubt("count", "A count of 0 was passed over.")
        return int(words) or None
    if re.fullmatch(_ROLLED, words):
        block.doubt("count", f"Their number is given as {said}: roll it, and set the count.")
        return None
    if words in ("a", "an"):
        return 1
    if words == "half a dozen":
        return 6
    parts = [NUMBER_WORDS[word] for word in re.split("[- ]", words) if word in NUMBER_WORDS]
    return parts[0] * 12 if len(parts) == 2 and words.endswith("dozen") else sum(parts) or None
