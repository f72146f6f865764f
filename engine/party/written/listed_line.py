"""A character in one line of a list, with the punctuation that lists have."""

import re
from collections.abc import Sequence

from engine.creatures.purse import money_in
from engine.creatures.races import known_race
from engine.magic.spells import OwnSpells
from engine.party.typed_line import apart_from_spells, read_line
from engine.party.written.class_words import class_in
from engine.party.written.labels import label_for, labelled, numbers_in, value_for
from engine.statlines.structured.columns import column_for
from engine.weapons.weapon import Weapon

_ALIGNMENT = re.compile(
    r"(?i)(?:AL )?((?:lawful|neutral|chaotic)(?: (?:good|neutral|evil))?|(?-i:[LC][GNE]|N[GE]?|(?<=AL )[LC]))"
)
_PARTS = re.compile(r"[;|\u00b7\u2022:]|,(?![0-9]{3}\b)| - |(?<!\b(?:St|Mr|Dr|Fr|Br|Sr))\.(?: |$)")
_OF_A_THING = re.compile(r"(?i)\((?:[0-9]*d[0-9][^()]{0,30}|[0-9]-[0-9]+|[-+][0-9] ac)\)")
_COUNT = re.compile(r"([0-9]{1,3}) (?!like )([A-Za-z].*)")
_ANY_CLASS = re.compile(r"(?i)(?!hd |ml |mv |att|move|save|morale)[a-z][a-z /-]{2,30} [0-9]{1,2}(?: like [a-z/-]+)?")
_HENCHMAN = re.compile("(?i)henchman|retainer|hireling")
_HAVING = re.compile(r"(?i)^(?:carries|carrying|wields|wielding|wears|wearing|has|armed with|knows|casts) (?:an? )?")
_SEX = re.compile("(?i)[mf]|male|female")
_PLAYER = re.compile(r"(?i)(?:played|run) by (.+)")
OTHER_NAME = "Also called"
_JOINING = ("the", "of", "de", "von", "van", "du", "la", "le", "ap", "son", "and")


def is_a_name(words: str) -> bool:
    """Whether some words could be a character's name, and are no sentence or label."""
    parts = words.replace('"', "").split()
    is_titled = all(not word[0].islower() or word in _JOINING or "'" in word for word in parts)
    is_a_label = label_for(words) or column_for(words, "monsters") in ("save_as", "turn_as", "hd")
    return 0 < len(parts) <= 6 and parts[0][0].isalpha() and (is_titled or len(parts) == 1) and not is_a_label


def _column_between(part: str, bracketed: list[str]) -> str:
    """The column for what stands between a name and its class. A second name may be the character's own."""
    if known_race(part):
        return "race"
    is_a_second_name = (
        part[0].isupper()
        and is_a_name(part)
        and not re.search("[0-9]", part)
        and not any(part in aside for aside in bracketed)
    )
    return OTHER_NAME if is_a_second_name and not (_ALIGNMENT.fullmatch(part) or _SEX.fullmatch(part)) else "notes"


def listed_character(line: str, armory: Sequence[Weapon], own: OwnSpells) -> list[tuple[str, str]]:
    """The columns of a line such as `Brann (Sam) - dwarf fighter 2, AC 4, 13 hp, sword`; none if it is no character.

    A line that begins with its class, as under a heading, gives no name.
    """
    cells: list[tuple[str, str]] = []
    head, labels = labelled(line)
    for label, text in labels:
        if label_for(label) in ("spells", "spell book", "gold", "player", "items", "alignment", "race"):
            cells += value_for(label, text.rstrip(". "))
        elif not head and label_for(label):
            return []
        else:
            head += f", {text}" if label_for(label) in ("class", "weapons", "wears", "equipment") else f"{label}:{text}"
    # What is in brackets after a weapon or armor is its own.
    head = re.sub(r"(?i)((?:mail|plate|leather|armou?r|shield) ?)\(ac[^()]*+\)", r"\1", _OF_A_THING.sub("", head))
    numbers, head = numbers_in(head)
    head = re.sub(r"\(([0-9]+)\)", r"x\1", head)
    bracketed = re.findall(r"\(([^()]*+)\)", head)
    parts = [part.strip() for part in _PARTS.split(re.sub("[()]", ",", head)) if re.search(r"\w", part)]
    if not parts:
        return []
    name, _, kind = parts[0].rpartition(" the ")
    if name and class_in(kind) and not any(map(class_in, parts[1:4])):
        parts[:1] = name, kind
    at = next((at for at, part in enumerate(parts[:4]) if class_in(part)), None)
    if at is not None and at + 1 < len(parts) and known_race(parts[at]) and class_in(parts[at + 1]):
        parts[at : at + 2] = [" ".join(parts[at : at + 2])] if class_in(" ".join(parts[at : at + 2])) else [parts[at]]
    if at is None:
        first = read_line(parts[0], armory, own).cells
        if not class_in(first["class"]) and " like " not in first["class"]:
            if len(parts) < 2 or not _ANY_CLASS.fullmatch(parts[1]) or not {"ac", "hp"} <= dict(numbers).keys():
                return []
            first, parts = {"name": parts[0], "class": parts[1]}, ["X fighter 1", *parts[2:]]
        name, between, rest = first["name"], [], parts[1:]
        start, words = parts[0], first["class"]
    else:
        name, between, rest = parts[0] if at else "", parts[1:at], parts[at + 1 :]
        words = class_in(parts[at])
        start = "X fighter 1" if re.search("[0-9]", words) or "level" in dict(numbers) else "X fighter"
    has_both = {"ac", "hp"} <= dict(numbers).keys()
    if name and not is_a_name(name.title() if has_both and name.islower() else name):
        return []
    if has_both and rest and rest[0].isdigit() and not re.search("[0-9]", words):
        cells.append(("level", rest.pop(0)))
    rest += [part for part in between if _HENCHMAN.fullmatch(part)]
    cells += [(_column_between(part, bracketed), part) for part in between if part not in rest]
    things = []
    for part in rest:
        if alignment := _ALIGNMENT.fullmatch(part):
            cells.append(("alignment", alignment[1]))
        elif player := _PLAYER.fullmatch(part):
            cells.append(("player", player[1]))
        elif part in bracketed and part.istitle() and part == rest[0]:
            cells.append(("notes", part))
        elif part[-1].isalpha() and money_in(part, "bx") is not None:
            cells.append(("gold", part))
        elif re.fullmatch("(?i)(?:s?he|they)/[a-z]+", part):
            cells.append(("notes", part))
        elif _HENCHMAN.fullmatch(part):
            cells.append(("role", "henchman"))
        else:  # A count is no armor class.
            thing = _HAVING.sub("", part)
            thing = thing if thing == part else thing.replace(" and ", ", ")
            things.append(f"{counted[2]} x{counted[1]}" if (counted := _COUNT.fullmatch(thing)) else thing)
    typed = read_line(", ".join((start, *things)), armory, own).cells
    if not re.search("[0-9]", words):
        words += typed["class"].removeprefix("fighter") if start == "X fighter" else ""
    words = class_in(words) or words
    cells += [(column, typed[column]) for column in ("ac", "hp") if column in typed and column not in dict(numbers)]
    gear, spells = apart_from_spells(typed["weapons"], words, armory, own)
    cells += [("equipment", gear), ("spells", ", ".join(filter(None, (spells, typed["spells"]))))]
    return [(column, text) for column, text in (("name", name), ("class", words), *numbers, *cells) if text]
