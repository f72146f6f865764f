"""How sums of money and prices are written, for all that reads them: a typed hoard and a module's prose alike."""

import re

from engine.creatures.purse import METALS, THOUSANDS_POINT
from engine.number_words import NUMBER_WORDS, number_in

DICE = r"[0-9]{0,3}d[0-9]{1,3}(?: ?[-+x*] ?[0-9]{1,6}){0,3}|[0-9]{1,8}-[0-9]{1,8}"
COIN = "[csegp]p"
WORTH = r"(?:worth|valued?:?(?: at| of)?)(?: a total of)?(?: about| around| roughly| approximately| at least| up to)?"
EACH = r"each\b|ea\b\.?|apiece"
IN_ALL = "in all|total|in total|together|altogether|for the (?:lot|set|pair)"

_METAL = "|".join(METALS)
_COIN_NAMES = "piece|coin|crescent|mark|pennie|shilling|ducat|florin|noble|royal|sovereign"
_SORT = "(?!and |for |per |the |each |worth |value|plus )[a-z]{2,12}[a-rt-z]"  # As in 300 ancient gold coins.
_WORD = "|".join([*NUMBER_WORDS, "seventy", "eighty", "ninety"])
_TENS = {"seventy": 70, "eighty": 80, "ninety": 90}
_IN_WORDS = re.compile(
    rf"(?i)\b(?:an? (?=hundred|thousand)|(?:{_WORD})[- ]|[0-9]{{1,3}} (?=hundred|thousand))"
    rf"(?:(?:{_WORD}|hundred|thousand|(?<=(?:red|and) )and)[- ]){{0,8}}(?={COIN}\b|(?:{_METAL}) (?:piece|coin)"
    rf"|(?<=(?:red|and) )(?:{_METAL})\b)"
)
_IN_THOUSANDS = re.compile(rf"(?i)(?<![0-9])([0-9]{{1,8}})(?:\.([0-9]{{1,3}}))?k(?= ?{COIN}\b)")  # 2k gp, 1.5k gp.
# These count things, not money: "5 gold pieces of jewelry", "3 gold coins worth 50 gp each", "2 gold or silver cups".
_AS_A_THING = rf" of jewel| \(?(?:each {WORTH}|{WORTH} [0-9]{{1,8}} ?{COIN} (?:{EACH}))"
_OF_TWO_METALS = rf" (?:and|or) (?:{_METAL}) (?!{_COIN_NAMES})[a-z]{{3,20}}s\b"
_SPELLED_COIN = re.compile(
    rf"(?i)(?<=[0-9]) ?(?:(?:{_SORT} )?({_METAL}) (?:{_COIN_NAMES})s?\b(?!{_AS_A_THING})|{_SORT} ([csegp])p\b"
    rf"|(?:in |pieces of )?({_METAL})s?(?!{_OF_TWO_METALS})"
    r"(?= ?(?:[,.;:)(]|$)| (?:and|or|in|on|to|if|for|from|of|among|each|apiece|total|worth|value|is|are|hidden)\b)"
    r"|(g)\b|([csegp])ps?\b)"
)


def with_plain_sums(text: str) -> str:
    """A text with each sum of money in figures and a coin's two letters: "two hundred gold pieces" is "200 gp"."""
    text = re.sub(r"(?i)(?<![a-z.])([csegp])\. ?p\b\.?", r"\1p", text)
    text = re.sub(rf"(?<=[0-9]),(?=[0-9]{{3}}(?![0-9]))|{THOUSANDS_POINT}(?=[0-9]{{3}} ?{COIN})", "", text)
    text = _IN_WORDS.sub(lambda words: f"{_in_figures(words[0])} ", text)
    text = _IN_THOUSANDS.sub(lambda said: str(int(said[1] + (said[2] or "").ljust(3, "0"))), text)
    text = _SPELLED_COIN.sub(lambda coin: f" {coin[coin.lastindex or 0][0].lower()}p", text)
    return re.sub(rf"(?<![0-9d#-])([0-9]{{1,3}}) (?=000 {COIN}\b)", r"\1", text)


def _in_figures(words: str) -> int:
    thousands = rest = 0
    for word in re.split("[- ]", words.lower()):
        if word == "thousand":
            thousands, rest = (rest or 1) * 1000, 0
        elif word in ("hundred", "dozen"):
            rest = (rest or 1) * (100 if word == "hundred" else 12)
        else:
            rest += _TENS.get(word) or number_in(word)
    return thousands + rest
