"""Telling a class and level among other words."""

import re

from engine.creatures.races import known_race
from engine.lookup import normalized
from engine.tables import named

# Classes of the books that Barrow has no tables for, with the class whose attacks and saves are nearest.
_LIKE = {
    "fighter": ("barbarian", "cavalier", "knight", "warrior"),
    "thief": ("acrobat", "bard", "rogue", "scout"),
    "cleric": ("priest", "priestess", "shaman"),
    "magic-user": ("necromancer", "sorcerer", "sorceress", "warlock", "witch"),
}
_MODELS = {name: model for model, names in _LIKE.items() for name in names}
_NORMAL_MAN = re.compile(r"^NM$|^(?:0(?:th)?[- ]level|[Ll]evel 0)(?: human| man)?$")
_FILLERS = re.compile(
    r"(?i)\b(?:level|lvl|lv|male|female|an?)(?![a-z'-])\.?|(?<=[0-9])(?:st|nd|rd|th)\b-?|\bl(?=[0-9])"
)


def model_for(class_words: str) -> str:
    """The classes whose tables suit those that Barrow lacks, as `like` takes them; empty if it lacks none."""
    return "/".join(_MODELS[word] for word in re.findall("[a-z]+", class_words.lower()) if word in _MODELS)


def class_in(text: str) -> str:
    """The race, class and level, if that is all that the words say: `2nd level dwarf fighter`, `F2`, `elf F/MU`."""
    text = " ".join(_FILLERS.sub(" ", _NORMAL_MAN.sub("normal man", text[:80])).split())
    joined = re.sub(r"(?i)\b(magic|half|fighting|wood|high|hill|mountain|gr[ae]y|normal) (?=[a-z])", r"\1-", text)
    words = re.findall(r"[^\s/0-9]+", joined)
    classes = [word for word in words if _is_class(word, is_marked=bool(re.search("[0-9/]", text)))]
    if not classes or not all(word in classes or known_race(word) for word in words) or re.search("[0-9]{3}", text):
        return ""
    if "/" not in text and sum(not known_race(word) for word in classes) > 1:
        return ""
    level = re.match("[0-9/ ]*", joined)
    return f"{joined[level.end() :]} {level[0]}".strip() if level else joined


def _is_class(word: str, *, is_marked: bool) -> bool:
    key = normalized(word)
    is_known = key in _MODELS or key in ("normal man", "normal human", "man at arms")
    return is_known or (key in map(normalized, named("classes")) and (len(key) > 1 or is_marked))
