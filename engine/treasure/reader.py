"""Reading a hoard as a module prints it. Nothing here rolls, or knows the edition."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine.dice import Dice
from engine.number_words import NUMBER_WORDS
from engine.records import Record
from engine.refusal import Refusal, checked_text, plain_punctuation, quoted, whole_number
from engine.treasure.prices import COIN, DICE, EACH, IN_ALL, WORTH, with_plain_sums
from engine.weapons.weapon_lists import as_one_weapon

_ONE = Dice(plus=1)
_MOST, _MOST_THINGS, _MOST_ROLLS = 100_000_000, 9999, 100

_COIN = rf"(?P<coin>{COIN})"
_AMOUNT = rf"(?P<amount>{DICE}|[0-9]+)"
_WORD = "|".join(word for word in NUMBER_WORDS if word not in ("pair", "trio", "both"))
_NUMBER_NEXT = rf"(?=[-+]?[0-9]|d[0-9]|(?:an?|half|{_WORD}) )"
_IN_WORDS = re.compile(rf"(half )?(?:a )?((?:(?:{_WORD})[- ])*(?:{_WORD}))(?: |$)(?!handed)")

_COINS = re.compile(rf"{_AMOUNT} ?(?:{_COIN})?")
_EACH = rf"(?: (?:(?P<each>{EACH})|(?P<in_all>{IN_ALL})))?"
_WORTH = rf"(?P<what>.+?) (?:(?:which|that) (?:is|are) |and )?\(?(?P<all>each )?(?:{WORTH} %s){_AMOUNT}"
_ASIDES = r"(?: (?:value|for|from|to)\b[^()0-9]*)?\)?(?: \([^()0-9]*\))*(?: \([0-9]+ ?gp (?:total|in all|value)\))?"
_VALUABLES = (
    re.compile(rf"{_WORTH % '|(?:at |of |@ ?)?(?:about |around )?'} ?{_COIN}(?: value)?{_EACH}{_ASIDES}"),
    re.compile(rf"{_WORTH % ''}{_EACH}\)?"),
)
_PRICE_FIRST = re.compile(rf"(?:({DICE}|[0-9]+) (?:x )?|an? )?([0-9]+ ?[csegp]p) (?!in |of |each|worth)([^0-9]+)")
_HAS_A_PRICE = re.compile(r"\b(?:[0-9]*[csegp]p|worth|hundred|thousand)\b")

_HOLDER = "bag|sack|pouch|purse|chest|box|strongbox|coffer|casket|urn|jar|pot|vial|quiver|case"
_LEAD_IN = re.compile(
    r"(?P<lead>.*\b(?:is|are|lies?|contains?|containing|holds?|(?<!of )holding|includes?|has|wears|wields"
    rf"|carr(?:ies|ying)|(?:{_HOLDER}) (?:with|of)):?|treasure:|.* as follows:) (?:another |also )?{_NUMBER_NEXT}"
)
_WHERE = re.compile(r" (?:in (?:it|them|one|the other|coins?)|inside|on (?:his|her|their) person)$")
_RUNS_ON = (
    r"each\b|worth\b|value|ac:? ?[0-9]|(?:with )?[0-9d+-]+ charges?\b|1?[05]'? ?(?:ft\.? |foot )?radius"
    r"|[-+][0-9](?: vs\b|/| ?[,;]|$)"
)
_BETWEEN = re.compile(
    rf"(?:[,;](?! ?(?:{_RUNS_ON}))|(?<!\bvs)(?<!\bea)(?<!\bft)\. |\u2022|(?<=[0-9 ][csegp]p) (?=[0-9])"
    rf"| (?:and|plus|&) (?:{_NUMBER_NEXT}|(?=(?:potion|scroll|wand|ring|staff|shield|type)\b)))(?![^(]*\))"
)
_TYPE = re.compile(r"(?:(?:treasure )?types?:? |tt:? )?([a-z])(?: ?\(?[x*] ?([0-9]+)\)?)?")
_CHARGES = re.compile(rf" ?\(?(?:each )?(?:with |has )?{_AMOUNT} (?:charges?|uses?)\b[a-z ]*\)?")
_SCROLL = re.compile(r"[-a-z ]*?\bscroll (?:(?:of|with) (?:(\w+) )?(?:[-a-z]+ )?spells?:? ?)?(?:\((.+)\))?")
_LISTED_SPELLS = re.compile(rf"scroll (?:of|with) ([1-9]|{_WORD}) (?:[-a-z]+ )?spells?: ?")
_COUNT = re.compile(rf"(?P<amount>{DICE}|[0-9]+)(?: ?x)? (?P<what>.+)")
_COUNT_LAST = re.compile(r"(?P<what>.+?) (?:x ?|\()(?P<amount>[0-9]+)\)?")


class Lot(Record):
    """One thing that a hoard lists, before any die is rolled.

    Attributes:
        what: Its name; a coin's is "gp" or the like, and a treasure type's is its letter.
        number: How many. A treasure type is rolled that many times.
        price: Its worth in `coin`, for `each` or for all of them.
        charges: Those of each.
        spells: For a scroll whose spells are not named, how many to roll.
    """

    what: str
    number: Dice = _ONE
    price: Dice | None = None
    coin: str = "gp"
    each: bool = False
    charges: Dice | None = None
    spells: int = 0
    is_type: bool = False


def read_hoard(text: str) -> list[Lot]:
    """All that some words list as treasure. Raises a `Refusal` where a worth or a number is in doubt."""
    text = with_plain_sums(" ".join(plain_punctuation(text).lower().replace("\u00d7", "x").split())).rstrip(". ")
    text = re.sub(r"(?<=[0-9]) (?=[0-9]{3} ?[csegp]p(?:[,;]| and | each|$))", "", text)
    parts = [part.strip().removeprefix("and ") for part in _BETWEEN.split(_with_spells_bracketed(text))]
    lots = [
        lot for part in _rejoined(parts) if part for lot in _lots(_without_prose(checked_text(part, "Treasure", 240)))
    ]
    if not lots:
        raise Refusal("Name some treasure, as in 500 gp, potion of healing.")
    return lots


def _rejoined(parts: list[str]) -> list[str]:
    """The parts, with those that a comma has split off a name put back: `sword +1, flaming`, `shield -1, cursed`."""
    whole = parts[:1]
    for part in parts[1:]:
        if weapon := as_one_weapon(whole[-1], part):
            whole[-1] = weapon
        elif part == "cursed":
            whole[-1] += " (cursed)"
        else:
            whole.append(part)
    return whole


def _with_spells_bracketed(text: str) -> str:
    """The text with brackets round the list in `scroll of 2 spells: sleep, web`."""
    for found in reversed(list(_LISTED_SPELLS.finditer(text))):
        more = _amount(_in_figures(found[1])).plus - 1
        if spells := re.match(rf"[^,;(]+?(?:(?:,? and|,) [^,;]+?){{{more}}}(?=[,;]|$)", text[found.end() :]):
            text = f"{text[: found.end()]}({spells[0]}){text[found.end() + spells.end() :]}"
    return text


def _without_prose(text: str) -> str:
    """The words without those that only say where a thing lies, as `in the chest are` does."""
    lead = _LEAD_IN.match(text)
    if lead and not (_HAS_A_PRICE.search(lead["lead"]) or re.match(r"\S+ charges?\b", text[lead.end() :])):
        if re.search(r"\beach\b", lead["lead"]):
            raise Refusal(f"Say how much {quoted(text)} is for all of them, as in 5d6 sp.")
        text = text[lead.end() :]
    return _WHERE.sub("", re.sub(r"^(?:wears|wields|carries) ", "", text))


def _in_figures(text: str) -> str:
    if not (words := _IN_WORDS.match(text)):
        return text
    *parts, last = (NUMBER_WORDS[word] for word in re.split("[- ]", words[2]))
    number = (sum(parts) or 1) * last if words[2].endswith("dozen") else sum(parts) + last
    return f"{number // 2 if words[1] else number} {text[words.end() :]}".strip()


def _amount(text: str, most: int = _MOST) -> Dice:
    if text.isdigit():
        return Dice(plus=whole_number(text, "An amount", 1, most))
    span = re.fullmatch(r"([0-9]+?)(0{1,3})-([0-9]+)\2", text)  # 100-400 is 1d4 x 100.
    dice = replace(Dice.parse(f"{span[1]}-{span[3]}"), times=int(f"1{span[2]}")) if span else Dice.parse(text)
    whole_number(str(dice.highest), "An amount", 1, most)
    return dice


def _lots(text: str) -> Iterator[Lot]:
    if kind := _TYPE.fullmatch(text):
        yield Lot(kind[1].upper(), _amount(kind[2] or "1", _MOST_ROLLS), is_type=True)
    elif re.match(r"(?:treasure )?types?\b", text):
        raise Refusal("A treasure type is one letter, as in type C, or type C, Q x5.")
    elif coins := _COINS.fullmatch(text := _in_figures(text)):
        yield Lot(_coin(coins), _amount(coins["amount"]), _ONE, _coin(coins), each=True)
    elif valuable := _valuable(text.replace(",", "")):
        yield valuable
    else:
        yield from _things(text)


def _valuable(text: str) -> Lot | None:
    if first := _PRICE_FIRST.fullmatch(text):
        text = f"{first[1]} {first[3]} worth {first[2]} each" if first[1] else f"{first[3]} worth {first[2]}"
    if not (found := next(filter(None, (pattern.fullmatch(text) for pattern in _VALUABLES)), None)):
        return None
    lot = _counted(found["what"], text)
    is_each = bool(found["all"] or found["each"])
    if lot.number != _ONE and not (is_each or found["in_all"]):
        raise Refusal(f'Say whether {quoted(text)} is "each" or "in all".')
    if is_each and lot.number == _ONE and lot.what.endswith("s"):
        raise Refusal(f"Say how many {lot.what}, as in 3 gems worth 50 gp each.")
    return replace(lot, price=_amount(found["amount"]), coin=_coin(found), each=is_each)


def _things(text: str) -> Iterator[Lot]:
    charges = _CHARGES.search(text)
    lot = _counted(_CHARGES.sub("", text).strip(", "), text)
    name = re.sub(r"\b(potion|scroll|wand|ring|rod)s\b", r"\1", lot.what).replace("staves", "staff")
    scroll = _SCROLL.fullmatch(name)
    several = re.fullmatch(r"(potion|scroll)s (?:of (.+ and .+)|\((.+(?:,| and) .+)\))", lot.what)
    if several and lot.number.highest <= len(kinds := re.split(",(?: and)? | and ", several[2] or several[3])):
        yield from (Lot(f"{several[1]} of {kind}") for kind in kinds)
    elif scroll and scroll[2] and not re.search(r"curse|^[-+]?[0-9]+$", scroll[2]):
        for spell in re.split(r",(?! ?1[05]'? )(?: and)?| and ", scroll[2]):
            copies = _counted(_in_figures(spell.strip()), text)
            yield Lot(f"scroll of {copies.what}", copies.number if lot.number == _ONE else lot.number)
    elif scroll and scroll[1] and (spells := _in_figures(scroll[1])).isdigit():
        yield Lot("scroll", spells=_amount(spells, 20).plus * lot.number.highest)
    else:
        name = re.sub(r"(\+[0-9]), (?=\+[0-9] vs)", r"\1/", name).replace(",", "")
        yield Lot(checked_text(name, "Treasure"), lot.number, charges=charges and _amount(charges["amount"], 999))


def _counted(words: str, whole: str) -> Lot:
    """The name and number in `3 gems`, `1d4 gems` or `gems x3`."""
    words = re.sub(r"^(?:an?|the|another) ", "", words)
    if re.match(r"[0-9]+(?:'|[- ](?:foot|feet|ft)\b)", words) and not _HAS_A_PRICE.search(words):
        return Lot(words)
    found = _COUNT.fullmatch(words) or _COUNT_LAST.fullmatch(words)
    name = found["what"] if found else words
    if _HAS_A_PRICE.search(name) or not re.match(r"[-+][0-9] \w|[^\W\d]", name):
        raise Refusal(f"Barrow cannot tell what {quoted(whole)} is worth. Write it as 500 gp, or gem worth 50 gp.")
    return Lot(name, _amount(found["amount"], _MOST_THINGS) if found else _ONE)


def _coin(found: re.Match[str]) -> str:
    return found.groupdict().get("coin") or "gp"
