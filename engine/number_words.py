"""Numbers as prose spells them."""

import re

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
NUMBER_WORDS = (
    {word: number for number, word in enumerate([*_UNITS.split(), "eighteen", "nineteen"], 1)}
    | {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "dozen": 12}
    | {"pair": 2, "trio": 3, "both": 2}
)


def number_in(words: str) -> int:
    """The number that some digits or words give; 0 if there is none."""
    if words.isdecimal():
        return int(words)
    return sum(NUMBER_WORDS.get(word, 0) for word in re.split("[- ]", words.lower()))
