"""How prose says how many: "three (3) ghouls", "three cells, each with 2 zombies"."""

import re

from engine.number_words import NUMBER_WORDS, number_in
from engine.refusal import quoted

_WORD = "|".join(NUMBER_WORDS)
_SPELLED = rf"(?:(?:twen|thir|for|fif|six)ty[- ])?(?:{_WORD})"
SEVERAL = rf"(?<!#)(?<![Rr]oom )(?<![Aa]rea )\b([0-9]{{1,3}}|{_SPELLED})"

_TWICE = re.compile(rf"(?i)\b(?:{_SPELLED}|an?) \(([0-9]{{1,4}})\)(?= [a-z])|\b([0-9]{{1,4}}) \({_SPELLED}\)")
_HUNDREDS = re.compile(rf"(?i)\b(a|{_WORD}) hundred(?: and)? ({_SPELLED})\b")
_EITHER = re.compile(rf"(?i){SEVERAL} (?:to|or) {SEVERAL}(?= [a-z])")
_EACH = re.compile(
    r"(?i)(?<![0-9] )(?<![0-9] [hgscep]p )(?<![0-9][hgscep]p )(?<!for )\b(?:each|every)(?= )"
    r"(?! (?:other|round|turn|hour|day|night|morning|time)\b|.*(?:[;)]|, and ))"
)
_EACH_BEHIND = re.compile(
    r"(?i)(?: [a-z]+){0,2} (?:(?:in|on|at|behind|under|inside|from|to) each|per)\b(?! (?:other|round|turn|hour|day))"
)
_PLACES = re.compile(rf"(?i){SEVERAL}(?: [a-z-]+){{0,2}}? [a-z]+(?:s|men|gi)\b")
_GROUPS = re.compile(rf"(?i){SEVERAL} (?:pairs|groups|packs|bands|squads|rows|ranks|patrols) of $")


def with_plain_counts(text: str) -> str:
    """The text with its counts in digits.

    It has "3" for "three (3)", "2-3" for "two or three", and "120" for "a hundred and twenty".
    """

    def as_range(found: re.Match[str]) -> str:
        least, most = number_in(found[1]), number_in(found[2])
        return f"{least}-{most}" if 0 < least < most else found[0]

    lower = text.lower()
    if "(" in text:
        text = _TWICE.sub(lambda found: found[1] or found[2], text)
    if "hundred" in lower:
        text = _HUNDREDS.sub(lambda found: str(100 * (number_in(found[1]) or 1) + number_in(found[2])), text)
    if "score" in lower:
        text = re.sub(r"(?i)\ba score of\b", "20", text)
    return _EITHER.sub(as_range, text) if " to " in lower or " or " in lower else text


def places_for(earlier: str, before: str, after: str) -> int:
    """How many cells or groups each have the count that stands between `before` and `after`; 0 if it is not said.

    They may be numbered in the `earlier` sentence.
    """
    before = before[-200:]
    if places := _GROUPS.search(before):
        return number_in(places[1])
    if not (each := _EACH_BEHIND.match(after) or _EACH.search(before)):
        return 1
    places = _PLACES.match(re.sub("^ of (?:the |these )?", "", each.string[each.end() :]))
    named = [
        *_PLACES.finditer(earlier[-200:]),
        *_PLACES.finditer(before[: each.start()] if each.re is _EACH else before),
    ]
    places = places or next(reversed(named), None)
    return number_in(places[1]) if places else 0


def doubt_about_places(words: str, places: int) -> str:
    if places:
        return f"{quoted(words)} was counted {places} times, once for each place or group."
    return f"{quoted(words)} seems to be the number in each of several places, and was counted once."
