"""A sentence's noun phrases, each with what leads to it and what it does."""

from collections.abc import Iterator
from dataclasses import dataclass

from saves.modules.contents.prose import STATS
from saves.modules.contents.tagging import DETERMINERS, FINITE, HELPERS, NOUNS, VERBS, Word
from saves.modules.contents.words import is_a

NOTHING = Word("", 0, 0, "start", "")
_NEW_CLAUSE = Word("", 0, 0, "and", "")
_FURTHEST_VERB = 40
_ROUGHLY = (["up", "to"], ["at", "least"], ["at", "most"], ["more", "than"], ["as", "many", "as"], ["total", "of"])


@dataclass
class Phrase:
    """A noun with the words before it.

    Attributes:
        words: Its modifiers and its noun.
        start: Where it begins in the sentence, with its count.
        determiner: "the", "this", "his", "some" or "no", each for all words of its sort, or empty.
        lead: The word that governs it, or the first in a list that it is in: "of" in "statues of orcs and goblins".
        behind_lead: The word before that: "statues".
        follows: The phrase before it in a list.
        verb: What it does, with the `helpers` before that verb: "will be" and "sleeping".
    """

    words: list[Word]
    start: int
    count: str
    determiner: str
    lead: Word = NOTHING
    behind_lead: Word = NOTHING
    follows: "Phrase | None" = None
    verb: Word = NOTHING
    helpers: tuple[str, ...] = ()


def phrases(words: list[Word]) -> Iterator[Phrase]:
    """Each noun phrase of a tagged sentence."""
    ended: dict[int, Phrase] = {}
    for at, word in enumerate(words):
        if word.tag not in NOUNS:
            continue
        first = at
        while first and (words[first - 1].tag == "modifier" or _is_between_modifiers(words, first - 1)):
            first -= 1
        phrase = Phrase([one for one in words[first : at + 1] if one.tag != "adverb"], words[first].start, "", "")
        begins = _with_determiners(phrase, words, first)
        _find_lead(phrase, words, begins, ended)
        is_subject = phrase.lead.tag in ("start", "and", "who")
        phrase.verb, phrase.helpers = _verb_after(words, at + 1, is_subject)
        # It is a subject after all in "if the door opens the zombie attacks".
        is_apart = phrase.follows or phrase.lead.tag not in ("preposition", "to", *VERBS, *HELPERS)
        if is_apart and not is_subject and _begins_a_clause(words, at + 1):
            phrase.lead, phrase.behind_lead, phrase.follows = _NEW_CLAUSE, NOTHING, None
            phrase.verb, phrase.helpers = _verb_after(words, at + 1, True)
        ended[at] = phrase
        yield phrase


def _is_between_modifiers(words: list[Word], at: int) -> bool:
    return words[at].tag == "adverb" and at > 0 and words[at - 1].tag in ("modifier", *DETERMINERS)


def _with_determiners(phrase: Phrase, words: list[Word], at: int) -> int:
    """Give a phrase its count and determiner, and return the place of its very first word."""
    is_outer = False  # Past an "of", as in "a pack of wolves" or "two of the orcs".
    while at:
        word, earlier = words[at - 1], words[at - 2] if at > 1 else NOTHING
        is_band = is_a(earlier.plain, "bands") and not (is_a(earlier.plain, "homes") and phrase.count == "1")
        roughly = next((one for one in _ROUGHLY if [w.plain for w in words[max(0, at - len(one)) : at]] == one), None)
        if word.count and not (phrase.count or phrase.determiner or is_outer):
            phrase.count, phrase.start = word.count, word.start
        elif word.tag in DETERMINERS and not (word.count and phrase.count and not is_outer):
            if word.tag == "a" and not is_outer and (earlier.text[:1].isdigit() or phrase.count):
                break
            kind = _determiner(word)
            phrase.determiner = phrase.determiner if word.count else kind
            phrase.start = word.start if kind == "some" or word.count else phrase.start
        elif word.plain == "of" and (earlier.tag in ("a", "several") or is_band):
            if is_band:
                phrase.determiner, phrase.start, at = phrase.determiner or "some", earlier.start, at - 1
            elif earlier.count and not phrase.count:
                phrase.count = earlier.count
            is_outer = True
        elif roughly or (phrase.count and word.plain in ("about", "around", "some")):
            at -= len(roughly or " ") - 1
        elif not ((word.tag == "modifier" and (is_outer or phrase.determiner)) or word.plain == "other"):
            break
        at -= 1
    return at


def _determiner(word: Word) -> str:
    if word.tag == "owner" or word.plain in ("his", "her", "its", "their"):
        return "his"
    if word.plain in ("no", "any", "each", "every"):
        return "no"
    return "some" if is_a(word.plain, "some") else "this" if word.plain in ("this", "these") else "the"


def _find_lead(phrase: Phrase, words: list[Word], at: int, ended: dict[int, Phrase]) -> None:
    place = _before(words, at)
    if place < 0:
        return
    phrase.lead = words[place]
    if words[place].tag == "and":
        while place >= 0 and words[place].tag == "and":
            place = _before(words, place)
        if earlier := ended.get(place):
            phrase.follows = earlier
            is_fronted = words[at - 1].text == "," and earlier.lead.tag == "preposition" and earlier.lead.start == 0
            if not is_fronted:
                phrase.lead, phrase.behind_lead = earlier.lead, earlier.behind_lead
    elif (place := _before(words, place)) >= 0:
        phrase.behind_lead = words[place - (place > 0 and words[place].plain == "over")]


def _before(words: list[Word], at: int) -> int:
    """The place of the word before this one, passing over adverbs and what is in brackets; -1 if there is none."""
    at -= 1
    while at >= 0 and (words[at].tag == "adverb" or words[at].text in (")", STATS)):
        opened = (place for place in range(at, max(-1, at - _FURTHEST_VERB), -1) if words[place].text == "(")
        at = (next(opened, at) if words[at].text == ")" else at) - 1
    return at


def _outside_brackets(words: list[Word], at: int) -> Iterator[Word]:
    depth = 0
    for word in words[at : at + _FURTHEST_VERB]:
        depth += (word.text == "(") - (word.text == ")")
        if depth < 0:
            return
        if not depth and word.text not in (")", STATS) and word.tag != "adverb":
            yield word


def _begins_a_clause(words: list[Word], at: int) -> bool:
    return next(_outside_brackets(words, at), NOTHING).tag in (*FINITE, *HELPERS)


def _verb_after(words: list[Word], at: int, is_subject: bool) -> tuple[Word, tuple[str, ...]]:
    """The verb of the noun before this place. Only a subject's may stand apart from it."""
    helpers: list[str] = []
    participle, last = NOTHING, NOTHING
    for word in _outside_brackets(words, at):
        is_next = last is NOTHING or last.tag == "who" or last.text == ","
        if word.tag in HELPERS and (is_subject or helpers or last.tag == "who"):
            helpers.append(word.plain)
        elif helpers:
            return word if word.tag in (*VERBS, "adjective") else NOTHING, tuple(helpers)
        elif word.tag in FINITE and last.tag != "to" and (is_subject or last.tag == "who"):
            return word, ()
        elif word.tag in ("doing", "done") and is_next and participle is NOTHING:
            participle = word
        elif word.tag in ("start", "pronoun") or not (
            is_subject or (is_next and word.tag == "who") or word.text == ","
        ):
            break
        last = word
    return participle, tuple(helpers)
