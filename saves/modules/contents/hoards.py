"""A room's treasure, in words that the `treasure` command reads, with a doubt about what may be missing from it."""

import re

from engine.lookup import listed
from engine.refusal import Refusal, quoted
from engine.treasure.prices import WORTH, with_plain_sums
from engine.treasure.reader import read_hoard
from saves.modules.contents.magic_items import items_in
from saves.modules.contents.prose import STATS, sentences
from saves.modules.contents.sums import AMOUNT, sums_in
from saves.modules.contents.words import singular

_LOTS_IN_A_HOARD = 20
_MOST_DOUBTS = 3
_STAT_LABEL = re.compile(r"(?i)\b(?:AC|HD|Armou?r Class|Hit Dice)\b")
_MAY_BE_TREASURE = re.compile(
    "(?i)[0-9]| of |potion|elixir|scroll|wand|book|treasure|magic|enchanted|cursed|silver|elven|crystal|displacer"
)
# Money that names no coin, or no number.
_LOOSE_SUM = re.compile(
    rf"(?i)\b(?:{WORTH} {AMOUNT}\b(?![-+*x ]*(?:[0-9]|[csegp]p|xp|exp))|(?<!weighs )(?<!weighing ){AMOUNT} "
    r"(?:[a-z]+ )?coins\b(?! of weight)"
    rf"|{AMOUNT} (?:worth )?in (?:treasure|gems|jewel\w+)|(?:hundreds|thousands) of (?:[a-z]+ )?(?:coins"
    r"|gold pieces|gp)"
    rf"|[a-z]+ gp\b"
    rf"|{AMOUNT} (?:(?![csegp]p)[a-z]+ )?(?:gems|gemstones|jewels|pieces of jewel\w+)\b(?!.*[0-9] [csegp]p))"
)


def room_treasure(title: str, text: str, counts: list[tuple[str, str]]) -> tuple[tuple[str, ...], list[str]]:
    """A room's hoards, and the doubts about them. `counts` has the name and number of each kind of creature there."""
    prose = [*sentences(title), *sentences(text)]
    without_stat_lines = " ".join(prose)
    if STATS in without_stat_lines:  # What a creature carries often ends its stat line.
        prose = [*sentences(title), *sentences(_STAT_LABEL.sub("stat", text))]
    clauses = [with_plain_sums(clause) for sentence in prose for clause in re.split(r"; (?![^(]{0,80}\))", sentence)]
    lots, doubts, signs = list[str](), list[str](), dict[str, str]()
    for earlier, clause in zip(["", *clauses], clauses, strict=False):
        if not _MAY_BE_TREASURE.search(clause):
            continue
        for one in sums_in(clause, earlier, counts):
            lots += [one.lot] * bool(one.lot)
            doubts += [f"{quoted(one.words)} {one.doubt}."] * bool(one.doubt)
        items, others = items_in(clause)
        for item in items:
            is_attack_bonus = "+" in item and " of " not in item and not _has_words(without_stat_lines, item)
            lots += [] if is_attack_bonus or _is_listed(item, lots) else [item]
        signs |= {found[0]: "" for found in _LOOSE_SUM.finditer(clause)}
        signs |= {_in_its_phrase(sign): singular(sign[0].lstrip("(")) for sign in others}
    readable = [lot for lot in lots if _is_readable(lot)]
    hoard = " ".join(readable)
    missing = [sign for sign, stem in signs.items() if not _is_accounted_for(stem, readable, hoard)]
    missing += [lot for lot in lots if not _is_readable(lot)]
    if missing:
        doubts.insert(0, f"Not in the treasure, though the text has it: {listed(map(quoted, missing), 'and', 4)}.")
    hoards = ("; ".join(readable[at : at + _LOTS_IN_A_HOARD]) for at in range(0, len(readable), _LOTS_IN_A_HOARD))
    return tuple(hoards), list(dict.fromkeys(doubts))[:_MOST_DOUBTS]


def _in_its_phrase(found: re.Match[str]) -> str:
    """Some words with the few on either side of them, by which the DM can find them."""
    before = re.split("[,.;:]", found.string[: found.start()][-60:])[-1].split(" ")[-4:]
    after = re.split("[,.;:]", found.string[found.end() :][:60])[0].split(" ")[:4]
    return f"{' '.join(before)}{found[0]}{' '.join(after)}".strip().removeprefix("and ")


def _has_words(text: str, item: str) -> bool:
    return all(word in text.lower() for word in item.split() if not word.isdigit())


def _is_listed(item: str, lots: list[str]) -> bool:
    """Whether an item has come before, as "the magic sword" has after "a sword +1"."""
    words = re.sub(r"^(?:magic(?:al)?|enchanted|cursed) ", "", item)
    return any(_has_words(other, words) for other in lots[-40:])


def _is_accounted_for(stem: str, lots: list[str], hoard: str) -> bool:
    """Whether a sign of a magic item can be a second mention of one that was listed."""
    if " " in stem or stem.startswith("magic"):
        return any(not re.search("[0-9] [csegp]p", lot) for lot in lots)
    return bool(stem) and stem in hoard


def _is_readable(lot: str) -> bool:
    try:
        return bool(read_hoard(lot))
    except Refusal:
        return False
