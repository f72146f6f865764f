"""A character's money. Sums are in the edition's copper pieces, so that none is lost to rounding."""

import re
from fractions import Fraction

from msgspec.structs import replace

from engine.creatures.combatant import Combatant
from engine.editions import EditionName
from engine.refusal import Refusal, quoted

METALS = {"copper": "cp", "silver": "sp", "electrum": "ep", "gold": "gp", "platinum": "pp"}
THOUSANDS_POINT = r"(?<=[0-9])(?<!\b0)(?<![0-9]{4})\."  # As in 1.250, and never as in 0.125 or 1250.125.
# Saves hold sums in copper, so these can never change, and are not among the tables that can be mended.
_WORTH = {
    "adnd": {"cp": 1, "sp": 10, "ep": 100, "gp": 200, "pp": 1000},
    "bx": {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 500},
}
_SUM = rf"([0-9]{{1,9}}(?:\.[0-9]{{1,3}})?) ?(?:([csegp]p|{'|'.join(METALS)})s?(?: pieces?| coins?)?)"
_SUMS = re.compile(rf"(?:{_SUM}(?:,? and |, ?| |$))+|[0-9]{{1,9}}(?:\.[0-9]{{1,3}})?")


def in_copper(coin: str, edition: EditionName) -> int:
    return _WORTH[edition][coin]


def money_in(text: str, edition: EditionName) -> int | None:
    """The sum in `50`, `1,200 sp` or `12 gp 5 sp`; None if the words are anything else. A bare number is gold."""
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text.lower().strip())
    if not _SUMS.fullmatch(text):
        return None
    parts = re.findall(_SUM, text) or [(text, "gp")]
    return round(sum(Fraction(number) * in_copper(METALS.get(coin, coin), edition) for number, coin in parts))


def read_gold(text: str, edition: EditionName) -> int:
    """The sum that a `gold` field gives. A blank is nothing."""
    copper = money_in(text if text.strip("- ") else "0", edition)
    if copper is None:
        raise Refusal(f"{quoted(text)} is no sum of gold. Write 50, or 12 gp 5 sp.")
    return copper


def purse_of(one: Combatant, edition: EditionName) -> int:
    return one.gold * in_copper("gp", edition) + one.copper


def with_money(one: Combatant, more: int, edition: EditionName) -> Combatant:
    """The combatant with so much more, or less. Odd coins become gold pieces as they add up."""
    gold, copper = divmod(purse_of(one, edition) + more, in_copper("gp", edition))
    return replace(one, gold=gold, copper=copper)


def money_text(copper: int, edition: EditionName) -> str:
    """A sum as `1,200 gp 3 sp 5 cp`."""
    left, parts = abs(copper), []
    for coin in ("gp", "sp", "cp"):
        count, left = divmod(left, in_copper(coin, edition))
        parts += [f"{count:,} {coin}"] if count else []
    return ("-" if copper < 0 else "") + (" ".join(parts) or "0 gp")


def purse_text(one: Combatant, edition: EditionName) -> str:
    return money_text(purse_of(one, edition), edition)
