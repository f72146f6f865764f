"""The coins and the things with a price in one sentence of a room."""

import re
from collections.abc import Iterator

from engine.lookup import plural
from engine.number_words import number_in
from engine.records import Record
from engine.treasure.prices import COIN, DICE, EACH, IN_ALL, WORTH
from saves.modules.contents.words import any_of, is_a, is_grammar, is_plural, is_thing, is_verb, singular, stems

AMOUNT = rf"(?:{DICE}|[0-9]{{1,8}})"
_SUM = re.compile(rf"(?i)(?<![\w+/])(?<![0-9][-.])({AMOUNT}) ({COIN})\b")
_SELLS_FOR = (
    r"(?:(?:can|could|will|would|may|might) )?(?:be sold|sells?|fetch(?:es)?)(?: [a-z ]{1,25}?)??(?: for)?(?: up to)?"
)
_IS_A_PRICE = re.compile(
    rf"(?i)(?:,? (?:(?:which|that|and) )?|,? ?\(|^)(?:is |are )?(?:each )?(?:is |are )?(?:{WORTH}|{_SELLS_FOR}) $"
    r"| ?[(@] ?$"
)
_ASKED = (
    r"rewards?|ransom|bounty|pays?|paid|paying|offers?|offering|costs?|charges?|fees?|tolls?|bribed?|donat\w+|buys?"
    r"|demands?|owes?|wages?|promises?|gives?|asks?|fined?|bets?|play for|for sale|(?<!be )sells"
)
_ASKED_BEFORE = re.compile(rf"(?i)(?<![0-9] )\b(?:{_ASKED})\b(?P<between>(?:(?! worth |\()[^;]){{0,60}})$")
_ASKED_AFTER = re.compile(r"(?i) (?:reward|ransom|bounty|fee|toll|bribe|fine|(?:per|an?) (?:day|night|week|month))\b")
_KEPT = any_of(r"holds? holding contains? containing has have carr(?:y|ies) keeps? kept hidden lies? inside")
_EACH_HAS = re.compile(
    r"(?i)(?<![csegp]p )\b(?:each|every)\b(?:(?! worth).){0,40}\b(?:has|have|carr(?:y|ies)|holds?|contains?|with"
    r"|wears?)\b"
)
_EACH_AFTER = re.compile(
    rf"(?i)(?: value)?\)?[ /]?(?:{EACH}|per [a-z])|(?:(?:,| and|, and) {AMOUNT} {COIN}){{1,4}} each"
)
_MEASURE = re.compile(r"(?i)\b[0-9]+(?:['\"]|[- ]?(?:lbs?|pounds?|foot|feet|ft|inch(?:es)?)\b\.?(?: of)?)")
_NOT_A_NAME = re.compile(r"(?i)(?:they|it|these|this|each|both|all)\b(?! ha[sv]| hold| contain| wear| carr)|$")
_OFFERED = re.compile(r"(?i)\b(?:offers?|(?:will|to) give|promises?|rewards?)\b(?P<between>[^;]{0,60})$")
_VALUABLE = any_of(
    r"gems? gemstones? jewel\w* rub(?:y|ies) pearls? diamonds? emeralds? sapphires? opals? rings? necklaces? bracelets?"
    r" amulets? chains? pendants?"
)


class Sum(Record):
    """One sum of money in a sentence.

    Attributes:
        words: The sum as the sentence has it.
        lot: It in words that the `treasure` command reads; empty if it is no treasure.
        doubt: What is unsure about it, as the end of a sentence that begins with `words`.
    """

    words: str
    lot: str = ""
    doubt: str = ""


def sums_in(sentence: str, earlier: str, counts: list[tuple[str, str]]) -> Iterator[Sum]:
    """Each sum in a sentence that has them in plain form. `earlier` is the one before, to which "it" may point."""
    since, asked = 0, None
    is_price_list = len(re.findall(rf"[a-z]{{3}}, [0-9]+ {COIN}", sentence)) > 1
    for found in _SUM.finditer(sentence):
        lead, after = sentence[: found.start()], sentence[found.end() :]
        before, is_first, since = lead[since:], not since, found.end()
        before = before if is_first else re.sub(rf"^(?: value)? ?(?:{EACH}|{IN_ALL})?\)?", "", before)
        amount, coin = found[1].lower().replace(" ", ""), found[2]
        price = _IS_A_PRICE.search(before[-70:])
        is_total = re.match(rf" (?:{IN_ALL}|value\))", after) and before.endswith("(")
        if not is_first and (is_total or re.search(r"(?i)(?<!worth a )\btotal(?: of|l?ing| value)?:? $", before)):
            continue
        if not is_first and re.search(r"(?i)\bor $|\b(?:but|only) (?:\w+ )?$", before):
            continue  # Another price for the same thing.
        if is_first or len(before) > len(", and "):
            asked = (_OFFERED if price else _ASKED_BEFORE).search(before[-80:])
        if _ASKED_AFTER.match(after) or (asked and (price or not _KEPT.search(asked["between"]))):
            is_plain = not asked or len(asked["between"].split()) <= 5
            yield Sum(found[0], doubt="" if is_plain else "was taken for a price or a reward, and left out")
            continue
        is_each = bool(_EACH_AFTER.match(after) or (price and "each" in price[0].lower()))
        is_carried = bool(_EACH_HAS.search(lead[-200:]))
        is_listed = is_price_list or is_each or re.fullmatch(r"\.?", after)
        if not (price or is_carried) and is_listed and not any(stems(name) & stems(before) for name, _ in counts):
            price = re.search(r"(?<=[a-z]{2})(?<![csegp]p)(?:,| -) $", before)
        if price and price[0].strip() == "(" and re.match(r",| and", after):
            price = None  # The brackets list what a purse holds.
        thing = re.match(rf"(?i)(?: worth of| of| in)? ((?:[a-z]+ )?{_VALUABLE.pattern[4:]})| worth of (\w+)", after)
        carriers = _carriers(lead, counts) if is_carried or (is_each and not price) else 1
        unsure = "" if carriers else "is for each, and was counted once"
        if thing and not price and not re.match(r" (?:and|or|plus)\b", after):
            name = thing[0].split()[-1].lower()
            several = re.search(rf"(?i)({AMOUNT}|[a-z]+)(?: ?x)? $", before)
            number = (
                several[1] if several and several[1][-1].isdigit() else str(number_in(several[1]) if several else 0)
            )
            number = number if is_plural(name) and number != "0" else str(carriers or 1)
            yield Sum(found[0], _lot(number, name, f"{amount} {coin}", is_each=True), unsure)
        elif price or re.match(r" value\b", after):
            number, name = _thing(before[: len(before) - len(price[0])] if price else before, earlier, is_each)
            if is_carried and number == "1":
                number, is_each = str(carriers or 1), True
                name = plural(name) if carriers > 1 else name
            elif number == "1" and (is_each or re.match("(?i)(?:each|every) ", sentence)):
                unsure = "is for each, and was counted once"
            yield Sum(found[0], _lot(number, name, f"{amount} {coin}", is_each), unsure)
        else:
            yield Sum(found[0], f"{_times(amount, carriers or 1)} {coin}", unsure)


def _lot(number: str, name: str, price: str, is_each: bool) -> str:
    if number == "1":
        return f"{name} worth {price}"
    return f"{number} {name} worth {price} {'each' if is_each else 'in all'}"


def _thing(before: str, earlier: str, is_each: bool) -> tuple[str, str]:
    """The number and name of what a price is for, which a pronoun or a bracket may have left further back."""
    if counted := re.search(rf"(?i)(?<=[a-z]) ?(?:\(x? ?({AMOUNT})| x ?([0-9]+)),?$", before[-30:]):
        return counted[1] or counted[2], _priced(before[: -len(counted[0])], False)[1] or "valuables"
    if _NOT_A_NAME.match(before.strip()):
        number, name = _priced(earlier.rstrip("."), is_each)
        if re.match(r"(?i)(?:each|this|these) (?!is |are |one\b)\w", before):
            named = _priced(before, is_each)[1] or name
            return number if stems(named) & stems(name) else "1", named or "valuables"
        return number if is_each else "1", name or "valuables"
    before = re.sub(r"\([^()]*\)|^[^(]*\)", "", before[-200:])
    number, name = _priced(before, is_each)
    return number, name or "valuables"


def _priced(before: str, is_each: bool) -> tuple[str, str]:
    """The number and name of the thing that some words end by describing. The name is empty if they have none."""
    before = _MEASURE.sub("", before[-200:])
    clause = re.split(r"[;:(]|, (?=an? |[0-9])| and (?=an? |[0-9])", before.rstrip(" ,("))[-1]
    phrases: list[tuple[str, list[str], str]] = []
    number, words, lead = "1", list[str](), ""
    for word in [*re.findall(r"[\w'-]+|,", clause.lower()), "."]:
        count = word if re.fullmatch(AMOUNT, word) else str(number_in(word) or "")
        is_action = is_verb(word, "verbs", "acts") or (bool(words) and word.endswith("ing"))
        is_action = is_action and not (is_thing(word) or _VALUABLE.match(word))
        if word == "of" and words:
            words.append(word)
        elif word == "," and words and not is_thing(words[-1]) and not is_plural(words[-1]) and number != "1":
            continue
        elif count or is_grammar(word) or is_action or word == "," or not word[0].isalpha():
            word = "of" if words[-1:] == ["of"] and not count else word
            if words := words[:-1] if words[-1:] == ["of"] else words:
                phrases.append((number, words, lead))
                lead = ""
            number, words, lead = count or "1", [], lead if count or word in ("a", "an", "the") else word
        else:
            words.append(word)
    several = [phrase for phrase in phrases if phrase[0] != "1"]
    if is_each and several:
        phrases = several[-1:]
    while len(phrases) > 1 and singular(phrases[-1][1][-1]) in ("neck", "shoulder", "wrist", "finger", "head", "belt"):
        phrases = [phrase for phrase in phrases[:-1] if _VALUABLE.search(phrase[1][-1])] or phrases[:1]
    while phrases and phrases[-1][1][-1].endswith("ed") and len(phrases) > 1:
        phrases.pop()
    while len(phrases) > 1 and phrases[-1][2] in ("of", "with", "in", "on", "for", "from", "around"):
        if phrases[-1][2] == "with" and is_a(phrases[-2][1][-1], "containers"):
            break
        phrases.pop()
    if len(phrases) > 1 and phrases[-1][1] in (["inlaid"], ["set"], ["studded"], ["encrusted"]):
        phrases.pop()
    number, words, _ = phrases[-1] if phrases else ("1", [], "")
    name = " ".join(
        word for word in words[-5 if "of" in words else -3 :] if not word.endswith("ed") or word != words[-1]
    ).removeprefix("of ")
    return number if any(map(is_plural, words)) else "1", name


def _carriers(before: str, counts: list[tuple[str, str]]) -> int:
    """How many "each" stands for: those that the sentence counts or names, or else the largest group. 0 if unknown."""
    if (said := re.search(r"(?i)(?:^the|\beach of the|^) ?(\w+) [a-z]", before)) and (number := number_in(said[1])):
        return number
    numbers = [(name, int(count) if count.isdigit() else 0) for name, count in counts]
    for counted in reversed(list(re.finditer(r"\b(\w+) (?=(\w+))", before[-200:]))):
        is_named = any(stems(name) & stems(counted[2]) for name, _ in numbers) or is_a(counted[2], "containers")
        if is_named and number_in(counted[1]) > 1:
            return number_in(counted[1])
    named = [count for name, count in numbers if stems(name) & stems(before)]
    if not named and (holder := re.search(r"(?i)\b(?:each|every) (\w+)", before)) and is_thing(holder[1]):
        return 0
    return sum(named) if named else max((count for _, count in numbers), default=0)


def _times(amount: str, times: int) -> str:
    if amount.isdigit():
        return str(int(amount) * times)
    if dice := re.fullmatch(r"([0-9]*)(d[0-9]+)(?:\+([0-9]+)|(.*))", amount):
        return f"{int(dice[1] or 1) * times}{dice[2]}{f'+{int(dice[3]) * times}' if dice[3] else dice[4]}"
    least, most = map(int, amount.split("-"))
    return f"{least * times}d{most // least}" if least and most % least == 0 else f"{least * times}-{most * times}"
