"""A sentence's words, each with its part of speech.

Small words such as "the" and "of" have one tag each. Every run of other words between them gets the tags that cost
least, by how rare each use of a word is and how badly each tag follows the last. So "an ogre guards the door" has a
verb where "two ogre guards" has a noun.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from engine.number_words import NUMBER_WORDS, number_in
from saves.modules.contents.english import uses
from saves.modules.contents.words import (
    ROLES,
    grammar_of,
    is_a,
    is_alive,
    may_be_plural,
    nearest_kinds,
    singular,
    verb_forms,
)

DIGITS = r"[0-9]{0,2}[dD][0-9]{1,3}(?:[-+][0-9]{1,2})?|[0-9]{1,3}-[0-9]{1,3}|[0-9]{1,3}"
NOUNS, FINITE, HELPERS = ("noun", "nouns"), ("do", "does"), ("be", "have", "will")
VERBS, DETERMINERS = (*FINITE, "doing", "done"), ("a", "several", "the", "owner")

_SPELLED = "|".join(word for word in NUMBER_WORDS if word not in ("pair", "trio", "both", "dozen"))
_UNITS = r"foot|feet|ft\.?|inch(?:es)?|yards?|years?|pounds?|lbs?\.?|[csegp](?:p|\.p\.?)|hp|hd|headed|legged|eyed|armed"
_WORD = re.compile(
    rf"(?i)(?P<measure>(?:d?[0-9][-+0-9,/d]{{0,9}}|(?:{_SPELLED})(?=-| f[oe]))(?:['\"%](?!\w)|[- ]?(?:{_UNITS})(?!\w)))"
    rf"|(?P<number>(?:half[- ](?:a )?|(?:a|{_SPELLED}|[0-9]) )?(?:dozen|hundred)\b|(?:a )?(?:pair|couple|trio|quartet)"
    rf" of\b|(?:(?:twen|thir|for|fif|six)ty[- ](?=[otfsen]))?(?:{_SPELLED})(?![-\w'])"
    rf"|(?:{DIGITS})(?: ?x)?(?![-\w]|[,./][0-9]))"
    r"|(?P<other>x[0-9]+\b|[0-9]+(?:[,./][0-9]+)+)|[^\W_]+(?:['-]{1,2}[^\W_]+)*(?:(?<=s)')?|\S"
)
_COUNT_IN_BRACKETS = re.compile(rf"\((?!1\))(?:{DIGITS})\)")
_GROUPS = {"pair": 2, "couple": 2, "trio": 3, "quartet": 4, "dozen": 12, "hundred": 100}
_LONGEST_NAME, _LONGEST_RUN = 5, 12
_RARE, _UNLIKELY = 2.0, 7.0

# What it costs for a tag to follow another. "modifier" is any word before a noun, and "adjective" one that has no noun.
_AFTER_A_NOUN = {"doing": 1, "done": 1, "adjective": 2.5, "modifier": 5, "noun": 5, "nouns": 5}
_AFTER_A_VERB = {"modifier": 0, "noun": 1, "nouns": 0, "doing": 1.5, "done": 2, "adjective": 1.5, "do": 5, "does": 5}
_IN_A_NAME = {"modifier": 0.3, "noun": 0, "nouns": 0}
_AFTER: dict[str, dict[str, float]] = {
    "start": _IN_A_NAME | {"noun": 0.5, "do": 2.5, "does": 2, "doing": 1, "done": 1, "adjective": 1.5},
    "a": _IN_A_NAME | {"does": 2.5},
    "several": _IN_A_NAME | {"do": 3, "doing": 3, "done": 3},
    "the": _IN_A_NAME,
    "owner": _IN_A_NAME,
    "modifier": _IN_A_NAME,
    "noun": _AFTER_A_NOUN | {"does": 0, "do": 4, "doing": 1.3},
    "nouns": _AFTER_A_NOUN | {"do": 0, "does": 4},
    "preposition": _IN_A_NAME | {"noun": 0.5, "doing": 1, "adjective": 3, "done": 3},
    "to": _IN_A_NAME | {"noun": 1, "nouns": 0.5, "do": 0},
    "and": _IN_A_NAME | {"noun": 0.5, "do": 0.8, "does": 0.8, "doing": 0.8, "done": 0.8, "adjective": 1.5},
    "be": {"doing": 0, "done": 0, "adjective": 0, "modifier": 1, "noun": 2, "nouns": 1},
    "have": _IN_A_NAME | {"done": 0, "noun": 1},
    "will": {"do": 0},
    "pronoun": {"do": 0, "does": 0, "done": 0, "doing": 1, "adjective": 2, "modifier": 3, "noun": 3, "nouns": 3},
    "who": {"do": 0, "does": 0, "done": 0, "modifier": 2, "noun": 2, "nouns": 2},
    "doing": _AFTER_A_VERB | {"nouns": 1.2, "noun": 1.8},
    **dict.fromkeys((*FINITE, "done", "adjective"), _AFTER_A_VERB),
}


@dataclass(slots=True, eq=False)
class Word:
    """A word, a mark, or several words that are one name or number.

    Attributes:
        plain: In lower case, and for a verb without its ending.
        count: The number or dice that it gives, if it counts what follows.
    """

    text: str
    start: int
    stop: int
    tag: str
    plain: str
    count: str = ""


def tagged(sentence: str, is_known: Callable[[str], bool], may_begin: Callable[[str], bool]) -> list[Word]:
    """A sentence's words. A name that `is_known` is one word, and only those that `may_begin` one are tried."""
    words = _with_whole_names(_words(sentence), sentence, is_known, may_begin)
    has_cases = sum(word.text[0].islower() for word in words) > 1
    at, has_verb, opener = 0, False, "start"
    while at < len(words):
        if words[at].tag:
            has_verb = words[at].tag in HELPERS or (has_verb and words[at].tag not in ("start", "who", "and"))
            opener = opener if words[at].tag in DETERMINERS else words[at].tag
            at += 1
            continue
        end = _run_end(words, at)
        run, before = words[at:end], words[at - 1].tag if at else "start"
        options = tuple(
            _options(word.text, is_known(word.text), has_cases and word.start > 0 and word.text[0].isupper())
            for word in run
        )
        after = words[end] if end < len(words) else None
        ahead = "" if after is None else "of" if after.plain == "of" else after.tag
        ahead = "count" if after and _COUNT_IN_BRACKETS.match(sentence, after.start) else ahead
        is_object = opener in ("preposition", "to", "be", "have", *VERBS)
        cost_of_verb = 0 if before in ("will", "to", "who", "pronoun") else 2 if has_verb else 1.3 * is_object
        tags = _cheapest(options, before if before in _AFTER else "start", ahead, cost_of_verb, opener != "start")
        for word, tag in zip(run, tags, strict=True):
            word.tag = tag
            if tag in VERBS:
                word.plain = next((verb for verb, form in verb_forms(word.plain) if form == tag), word.plain)
        at, has_verb, opener = end, has_verb or not set(FINITE).isdisjoint(tags), tags[-1]
    return words


def _words(sentence: str) -> list[Word]:
    words: list[Word] = []
    for found in _WORD.finditer(sentence):
        text, plain, count = found[0], found[0].lower(), ""
        if found.lastgroup == "number":
            is_label = text[0].isdigit() and words and (is_a(words[-1].plain, "labels") or words[-1].text in "#/")
            is_label = is_label or sentence[max(0, found.start() - 1) : found.start()] in ("+", "-")
            is_label = is_label or bool(words and words[-1].text == "(" and sentence.startswith(")", found.end()))
            count = "" if is_label else _count(plain)
            tag = "a" if count == "1" else "several" if count else "label"
        elif found.lastgroup or not text[0].isalnum():
            tag = "" if found.lastgroup == "measure" else "label" if found.lastgroup else grammar_of(text) or "start"
        elif plain.endswith(("'s", "s'")):
            tag = "be" if grammar_of(plain[:-2]) else "owner"
        else:
            tag = "will" if plain.endswith("n't") else grammar_of(plain)
            count = "1" if plain in ("a", "an", "another") else ""
        words.append(Word(text, *found.span(), "" if tag == "adverb" else tag, plain, count))
    return words


def _count(said: str) -> str:
    if re.fullmatch(DIGITS, digits := said.rstrip(" x")):
        return re.sub("^d", "1d", digits) if digits.strip("0") else ""
    *first, last = re.split("[- ]", said.removesuffix(" of"))
    if last not in _GROUPS:
        return str(number_in(said))
    return str(_GROUPS[last] // 2 if "half" in first else _GROUPS[last] * (number_in(" ".join(first)) or 1))


def _with_whole_names(
    words: list[Word], sentence: str, is_known: Callable[[str], bool], may_begin: Callable[[str], bool]
) -> list[Word]:
    found, at = [], 0
    while at < len(words):
        first, last = words[at], at
        for end in range(min(len(words), at + _LONGEST_NAME) - 1, at, -1) if may_begin(first.text) else ():
            name = sentence[first.start : words[end].stop]
            is_one = words[end].tag in ("", "preposition") and not re.search(r"[,.;:()]", name) and is_known(name)
            if is_one and not is_a(words[end].plain, "acts", "postures"):  # A kobold may guard, or be a kobold guard.
                first, last = Word(name, first.start, words[end].stop, "", name.lower()), end
                break
        found.append(first)
        at = last + 1
    return found


def _run_end(words: list[Word], at: int) -> int:
    """Where a run of untagged words ends. It takes in a comma or an "and" between two adjectives."""
    end, only_describes = at, True
    while end < min(len(words), at + _LONGEST_RUN):
        word = words[end]
        if word.tag:
            is_counted = at > 0 and words[at - 1].tag in DETERMINERS
            goes_on = end + 2 < len(words) and not words[end + 1].tag and word.plain in (",", "and", "but", "+", "&")
            if not (only_describes and is_counted and goes_on):
                break
        else:
            only_describes = only_describes and _describes(word.plain)
        end += 1
    return end


def _describes(word: str) -> bool:
    is_participle = any(form in ("doing", "done") for _, form in verb_forms(word))
    is_adjective = word == "giant" or ("adjective" in uses(word) and not ("noun" in uses(word) and is_alive(word)))
    return is_adjective or is_participle or is_a(word, "moods") or word == "very" or word[0].isdigit()


@lru_cache(maxsize=32768)
def _options(text: str, is_known: bool, is_capital: bool) -> tuple[tuple[str, float], ...]:
    """The tags that a word may have, each with its cost."""
    word = text.lower()
    if grammar_of(word) or not word[0].isalnum():
        return (("adverb", 0),)
    head = word.partition(" of ")[0].rpartition(" ")[2]
    plain = singular(head)
    found, is_many = uses(plain), plain != head

    def cost(use: str, among: frozenset[str] = found) -> float:
        return 0 if use in among else _RARE if f"{use}?" in among else _UNLIKELY

    is_creature = is_known or is_a(head, *ROLES, "vague") or plain in nearest_kinds()
    is_creature = is_creature and not (is_a(word, "moods", "changes") and not is_many)
    is_name = text[0].isupper() and "invented" in found and not word.endswith(("ly", "ed"))
    noun = 0 if is_creature or is_name or word[0].isdigit() else min(cost("noun"), 2.5 if is_capital else _UNLIKELY)
    costs = {"nouns" if is_many else "noun": noun - 0.4 * is_creature}
    if not is_many and (is_creature or "invented" in found or may_be_plural(head)):
        costs["nouns"] = noun + (0 if may_be_plural(head) else 3.2)  # "5 heucuva", and "4 goblin" in a list.
    if is_many and is_known and "invented" in found:
        costs["noun"] = 1  # An erinyes is one.
    costs["modifier"] = noun + (1 if not is_many else 1.5 if head.endswith("men") else 5)
    if " " in word and not word[0].isdigit():
        return tuple(costs.items())
    adjective = (
        0 if word[0].isdigit() or (is_a(word, "moods", "changes") and not is_many) else cost("adjective", uses(word))
    )
    costs |= {"adjective": adjective, "modifier": min(adjective, costs["modifier"], _UNLIKELY if is_many else 3)}
    costs["adverb"] = cost("adverb", uses(word)) + 0.5
    for verb, form in verb_forms(word):
        price = 0 if is_a(verb, "acts", "dwells", "postures", "holds") else cost("verb", uses(verb))
        price += 1.5 * (form in FINITE and is_a(verb, "likenesses") and not is_a(verb, "holds"))
        costs[form] = min(costs.get(form, _UNLIKELY), (price if form in FINITE else price / 4) + 2 * is_capital)
        if form not in FINITE:
            costs["modifier"] = min(costs["modifier"], 0.7)
            costs["noun"] = costs.get("noun", _UNLIKELY) + (form == "doing" and not is_creature)
    return tuple((tag, price) for tag, price in costs.items() if price < _UNLIKELY) or (("noun", 0),)


@lru_cache(maxsize=16384)
def _cheapest(
    options: tuple[tuple[tuple[str, float], ...], ...], before: str, ahead: str, cost_of_verb: float, is_loose: bool
) -> tuple[str, ...]:
    """The tags of a run of words that cost least, between the tags `before` and `ahead`.

    If it `is_loose`, its noun may not be the subject, so a verb need not agree with it.
    """
    # By the last tag, and the determiner that its noun has yet to agree with.
    paths: dict[tuple[str, str], tuple[float, tuple[str, ...]]] = {(before, before): (0, ())}
    for choices in options:
        further: dict[tuple[str, str], tuple[float, tuple[str, ...]]] = {}
        for (last, determiner), (so_far, tags) in paths.items():
            for tag, price in choices:
                step = 0 if tag == "adverb" else _AFTER[last].get(tag, _UNLIKELY)
                if tag in FINITE:
                    step = (min(step, 1) if is_loose and last in NOUNS else step) + cost_of_verb
                    step += 3 * any(one in FINITE for one in tags)
                step += 4 * ((determiner, tag) in (("a", "nouns"), ("several", "noun")))
                state = (last, determiner) if tag == "adverb" else (tag, determiner if tag == "modifier" else "")
                if state not in further or so_far + price + step < further[state][0]:
                    further[state] = so_far + price + step, (*tags, tag)
        paths = further
    return min((so_far + _cost_of_ending(last, ahead), tags) for (last, _), (so_far, tags) in paths.items())[1]


def _cost_of_ending(last: str, ahead: str) -> float:
    if last == "modifier":
        return 0 if ahead == "owner" else 4.5
    if ahead == "count":
        return 0 if last == "nouns" else 3
    if ahead in (*DETERMINERS, "pronoun"):
        return 0 if last in VERBS else 2
    return 3 if ahead in (*HELPERS, "of", "who") and last in FINITE else 0
