"""How likely wandering monsters are, and how often they are checked for, from the notes over a module's table."""

import re

from engine.creatures.wandering_table import Checks
from engine.number_words import NUMBER_WORDS
from engine.refusal import quoted

_SMALL = "[1-5]|one|two|three"
_CHANCE = re.compile(
    rf"(?i)\b(?:1(?:-| or | to ))?(?P<most>{_SMALL})(?:[- ](?:chance )?(?:in|on|out of)[- ](?:an? )?(?:1?d)?|[:/])"
    r"(?P<faces>4|6|8|10|12|20|four|six|eight|ten|twelve)\b|\b(?P<percent>[1-9][0-9]?) ?(?:%|percent)"
)
_ROLL_FIRST = re.compile(
    r"(?i)\b1?d(?P<faces>[0-9]{1,2})\b[^.]{0,60}?\b(?:on|roll of|result of) (?:an? )?(?:(?P<low>[0-9])(?:-| or | to ))?"
    r"(?P<roll>[0-9]{1,2})\b"
)
_ON_THE_TOP_FACE = re.compile(r"(?i)\b(6|8|10|12|20) on (?:an? )?1?d\1\b")
_HOW_OFTEN = re.compile(
    r"(?i)\b(?:every|each|per|once an?) (?:(?P<many>\w+)[- ](?:an )?)?(?:game )?(?P<unit>turn|hour|minute)s?\b"
    r"|\bhourly\b"
)
_BY_DAY_OR_DISTANCE = re.compile(
    r"(?i)\b(?:every|each|per|(?:once|twice|times) an?) (?:day|night|watch|hex|mile|room)\b"
)
_MANY = {**NUMBER_WORDS, "other": 2, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
_MINUTES = {"turn": 10, "hour": 60, "minute": 1}


def checks_in(notes: str, doubts: list[str]) -> list[str]:
    """The table's line for what some notes say of the checks, if they say anything that the clock can keep."""
    turns = _turns(notes)
    if not turns and (other := _BY_DAY_OR_DISTANCE.search(notes)):
        doubt = f"The file checks for wandering monsters {quoted(other[0])}, but Barrow checks by turns, as usual."
        doubts += [doubt] * (doubt not in doubts)
        return []
    most, faces = _odds(notes)
    return Checks(f"{most} in {faces}" if 0 < most < faces else "", turns).lines()


def _number(word: str) -> int:
    return int(digits[0]) if (digits := re.match("[0-9]{1,3}", word)) else _MANY.get(word.lower(), 0)


def _odds(notes: str) -> tuple[int, int]:
    if chance := _CHANCE.search(notes):
        return (
            (int(chance["percent"]), 100) if chance["percent"] else (_number(chance["most"]), _number(chance["faces"]))
        )
    if top := _ON_THE_TOP_FACE.search(notes):
        return 1, int(top[1])
    if roll := _ROLL_FIRST.search(notes):
        return int(roll["roll"]) - int(roll["low"] or roll["roll"]) + 1, int(roll["faces"])
    return 0, 0


def _turns(notes: str) -> int:
    if not (often := _HOW_OFTEN.search(notes)):
        return 0
    many, minutes = often["many"] or "1", _MINUTES[(often["unit"] or "hour").lower()]
    turns = (minutes // 2 if many.lower() == "half" else _number(many) * minutes) // _MINUTES["turn"]
    return turns if turns < 100 else 0
