"""The phrases of a sentence that may name creatures: "six hungry goblins", "Gnoll sentry", "Kobolds (2d4)"."""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from engine.lookup import plural
from engine.number_words import number_in
from engine.records import Record
from engine.statlines.counts import SEVERAL
from saves.modules.contents.english import uses
from saves.modules.contents.phrases import Phrase, phrases
from saves.modules.contents.prose import STATS
from saves.modules.contents.tagging import DIGITS, Word, tagged
from saves.modules.contents.words import (
    ROLES,
    is_a,
    is_alive,
    is_plural,
    nearest_kinds,
    same_kind,
    singular,
    verb_forms,
)

_COUNT_BEHIND = re.compile(
    rf"(?i) ?[(\[]x? ?({DIGITS})(?: ?x| total)?(?:[)\]]|[,;] (?![0-9]))|,? x ?({DIGITS})\b"
    rf"|: ({DIGITS})(?=[.,;]?$| \(|[,;] )"
    r"| ([0-9]{1,2}d[0-9]{1,2}(?:\+[0-9])?)(?=[.,;]?$| [0-9A-Z])(?! ?(?:h\.?p|hit|d[am]|[a-z]{1,2}\b|x\b))"
)
# "3 Ghouls- 9, 12, 7" and "2 ghouls (9, 12 h.p.)".
_HIT_POINT_LIST = re.compile(r"(?: ?[-:] | \()((?:[0-9]{1,3}, )*[0-9]{1,3})(?=[,.;)]|$| h\.?p| [a-z]{3})(?![,.][0-9])")
_CLASSES = "fighter|cleric|thief|thieves|magic[- ]user|mage|wizard|paladin|ranger|druid|illusionist|assassin|monk"
_CLASSES += "|dwarf|elf|halfling"
_LEVEL = r"([0-9]{1,2}|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)(?:st|nd|rd|th)?"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth"
_LEVEL_FIRST = re.compile(
    rf"(?i)\b(?:{_LEVEL}[- ](?:level|lvl)|(?:level|lvl)[- .]*{_LEVEL}) "
    rf"((?:[a-z-]+ ){{0,2}}?)({_CLASSES})(s?)\b(?! spell)"
)
CLASS_AND_LEVEL = rf"((?i:{_CLASSES})|F|C|T|MU|M-U|Ftr)(?:[- ]|,? (?i:level|lvl) )?([0-9]{{1,2}})s?\b"
_CLASS_BEHIND = re.compile(rf" ?\((?:[A-Za-z]+,? )?{CLASS_AND_LEVEL}")
_HIT_DICE = re.compile(r"([0-9]{1,2}(?:\+[0-9])?)[- ]?HD")
_INVERTED = re.compile(r"\b([A-Z][a-z]{2,20}), ([A-Za-z]{3,20})(?= ?\([0-9])")  # "Rats, Giant (4)"
_HEADS = re.compile(rf"(?i){SEVERAL}[- ]headed (hydra)|\b(hydra)(?:,| with| of)? \(?{SEVERAL} heads\b\)?")
_BAND_OF_A_KIND = re.compile(
    r"(?i)\b(\w{3,20}) (?:(?:hunting|raiding|war) ?)?(?:pack|patrol|gang|band|squad|party)(?=[,.]| \(|$)"
)
_MAY_BE_OUT_OF_ORDER = re.compile(r"\(|head|legged|eyed|level|lvl|male|pa[ictr]|gang|band|squad")
_OF_A_NAME = re.compile(r" of [A-Z][a-z]+\b")

Sort = Literal["known", "near", "role", "animal", "vague", "invented", "name", "thing"]


class Mention(Record):
    """One phrase that may name creatures.

    Attributes:
        start: Where its words begin in the `sentence`, and `stop` where they end.
        name: In the singular, without words such as "hungry".
        kind: The words of the name that the bestiary or the module has numbers for, or that are near to such a kind.
        sort: What its noun is. A "role" is a guard, a chief or any other person, and a "name" is one person's.
        count: A number or dice, or empty.
        classed: A class and level, such as "fighter 2".
        is_named_for_a_kind: It is a thing with a creature in its name, as a "vampire rose" is.
    """

    sentence: str
    start: int
    stop: int
    name: str
    kind: str
    sort: Sort
    count: str
    is_plural: bool
    phrase: Phrase
    classed: str = ""
    hd: str = ""
    is_named_for_a_kind: bool = False

    @property
    def is_definite(self) -> bool:
        """Whether it follows "the" or the like, so that it may have been counted already."""
        return self.phrase.determiner in ("the", "this")

    @property
    def is_several(self) -> bool:
        return self.count not in ("", "1")

    @property
    def has_rank(self) -> bool:
        """Whether it is one who leads others or casts spells."""
        return not self.is_plural and self.has("leaders", "casters")

    @property
    def noun(self) -> str:
        return singular(self.name.partition(" of ")[0].split()[-1])

    @property
    def words(self) -> str:
        return self.sentence[self.start : self.stop]

    @property
    def before(self) -> str:
        return self.sentence[max(0, self.start - 200) : self.start]

    @property
    def after(self) -> str:
        return self.sentence[self.stop : self.stop + 200]

    @property
    def has_stat_line(self) -> bool:
        return self.after.lstrip(" ,:").startswith(STATS)

    @property
    def hit_points(self) -> tuple[int, ...]:
        """The bare numbers behind it, if there is one for each creature."""
        return _hit_points(self.after, self.count)

    def has(self, *word_classes: str) -> bool:
        """Whether a word of its name is in one of these classes."""
        return any(is_a(word, *word_classes) for word in self.name.split())


def _hit_points(after: str, count: str) -> tuple[int, ...]:
    found = _HIT_POINT_LIST.match(after)
    numbers = tuple(map(int, found[1].split(", "))) if found else ()
    is_marked = count != "1" or after.startswith("- ")  # One number in brackets is more often a count or a room.
    return numbers if str(len(numbers)) == count and all(numbers) and is_marked else ()


def mentions(sentence: str, is_known: Callable[[str], bool], may_begin: Callable[[str], bool]) -> Iterator[Mention]:
    """Each phrase of a sentence that names a creature, or might."""
    sentence, stop = _in_plain_order(sentence, is_known), 0
    for phrase in phrases(tagged(sentence, is_known, may_begin)):
        if phrase.words[-1].start >= stop and (found := _mention(sentence, phrase, is_known)):
            stop = found.stop
            yield found


def _in_plain_order(sentence: str, is_known: Callable[[str], bool]) -> str:
    """The sentence with "Rats, Giant", "a hydra with nine heads" and "3rd level fighter" each put in one form."""

    def turned_round(found: re.Match[str]) -> str:
        return name if is_known(name := f"{found[2]} {found[1]}") else found[0]

    def by_heads(found: re.Match[str]) -> str:
        return f"{number_in(found[1] or found[4])}-headed {found[2] or found[3]}"

    def by_class(found: re.Match[str]) -> str:
        level = (found[1] or found[2]).lower()
        number = level if level.isdigit() else _ORDINALS.split().index(level) + 1
        return f"{found[3]}{found[4]}{found[5]} ({singular(found[4])} {number})"

    if not _MAY_BE_OUT_OF_ORDER.search(sentence.lower()):
        return sentence
    sentence = re.sub(rf"(?i){SEVERAL} (headed|legged|eyed)\b", r"\1-\2", sentence)
    sentence = _HEADS.sub(by_heads, _INVERTED.sub(turned_round, _LEVEL_FIRST.sub(by_class, sentence)))
    sentence = re.sub(r"(?i)\b((?:fe)?male) and (\w+ (?:fe)?male) ([a-z]+s)\b", r"\1 \3 and \2 \3", sentence)
    sentence = _BAND_OF_A_KIND.sub(lambda band: plural(band[1]) if is_known(band[1]) else band[0], sentence)
    return re.sub(r"(?i)\b(?<=pairs of )(?=[a-z]+s\b)", "2 ", sentence)


def _sort_of(word: str, is_known: Callable[[str], bool]) -> Sort:
    plain = singular(word)
    last, found = plain.rpartition("-")[2], uses(plain)
    if is_known(word):
        return "known"
    if is_a(word, *ROLES) or is_a(plain.removeprefix("arch"), *ROLES):
        return "role"
    if last in nearest_kinds() or (last != plain and is_known(last)):
        return "near"
    if is_a(word, "vague"):
        return "vague"
    if re.search(r"-man$|.{3}folk$|^were.{3}", plain) or ("compound" in found and is_alive(word)):
        return "animal"
    if is_alive(word) and (("noun" in found and "adjective" not in found) or plain != word.lower()):
        return "role" if "person" in found else "animal"
    return "invented" if "invented" in found and word[0].isalpha() else "thing"


def _kind_and_sort(phrase: Phrase, is_known: Callable[[str], bool]) -> tuple[str, Sort]:
    """What a phrase names. Its noun decides, but a "goblin cook" or a "goblin thrall" is of the kind before it."""
    *modifiers, head = (word.text for word in phrase.words)
    sort, last = _sort_of(head, is_known), modifiers[-1] if modifiers else ""
    if last and sort != "thing" and is_known(f"{last} {head}"):
        return f"{last} {head}", "known"
    if sort == "near" and same_kind(last):
        return last, sort
    found, is_proper = uses(singular(head)), head.istitle() and phrase.words[-1].tag == "noun"
    if sort == "thing" and "animal?" in found and any(is_a(word, "changes") for word in modifiers):
        return "", "animal"
    earlier = {
        _sort_of(word, is_known): word for word in modifiers if not is_a(word, "moods") and word.lower() != "giant"
    }
    may_be_alive = not (found.isdisjoint(("person?", "animal?", "monster?")) or is_a(head, "likenesses"))
    is_titled = is_proper and is_a(last, "leaders", "casters", "titles")
    is_a_word_for_it = is_a(head, "everyday") and "known" in earlier and not is_a(head, "likenesses")
    if is_a_word_for_it or (sort not in ("known", "near") and (sort != "thing" or may_be_alive or is_titled)):
        kinds: tuple[Sort, ...] = ("known", "near")
        if better := next((one for one in kinds if one in earlier), None):
            return earlier[better], better
        if is_titled or (sort == "invented" and is_proper and "role" in earlier):
            return "", "role"
        if sort == "thing" and earlier.keys() & {"invented", "role", "animal"}:
            return "", "invented"
    if sort in ("invented", "thing") and is_proper and not (phrase.count or phrase.determiner):
        is_full_name = last.istitle() and bool("invented" in earlier or (phrase.follows and phrase.verb.text))
        return "", "name" if sort == "invented" or is_full_name or phrase.lead.plain in ("name", "call") else sort
    return head if sort in ("known", "near") else "", sort


def _mention(sentence: str, phrase: Phrase, is_known: Callable[[str], bool]) -> Mention | None:
    head, count = phrase.words[-1], phrase.count
    kind, sort = _kind_and_sort(phrase, is_known)
    edge, is_many = head.stop, head.tag == "nouns"
    classed = _CLASS_BEHIND.match(sentence, edge)
    behind = _COUNT_BEHIND.match(sentence, edge)
    if behind and (is_many or "x" in behind[0] or behind[0].endswith("(1)") or (sort != "thing" and not count)):
        count, edge = re.sub("^d", "1d", (behind[1] or behind[2] or behind[3] or behind[4]).lower()), behind.end()
    elif count == "1" and is_many:
        count = ""
    is_named_for = sort == "thing" and not is_a(head.text, "likenesses", "homes", "units")
    is_named_for = is_named_for and any(
        is_known(one.text) and not is_a(one.text, "everyday", "races", "moods") and one.plain != "giant"
        for one in phrase.words[:-1]
    )
    if not (classed or _is_worth_weighing(sentence, phrase, sort, count) or (is_named_for and is_many)):
        return None
    own = [word.text for word in phrase.words[:-1] if _is_in_the_name(word, head, kind, sort)][-2:]
    first, of, rest = head.text.partition(" of ")
    *more, last = first.split()
    name = " ".join([*own, *more, singular(last) if is_many else last]) + of + rest
    if named := _OF_A_NAME.match(sentence, edge) if head.text.istitle() and count else None:
        name, edge = name + named[0], named.end()
    hd = next((found[1] for word in phrase.words if (found := _HIT_DICE.fullmatch(word.text))), "")
    level = f"{classed[1].lower()} {classed[2]}" if classed else ""
    edge = classed.end() + sentence.startswith(")", classed.end()) if classed else edge
    is_many = is_many and (is_plural(last) or count != "1")
    return Mention(sentence, phrase.start, edge, name, kind, sort, count, is_many, phrase, level, hd, is_named_for)


def _is_worth_weighing(sentence: str, phrase: Phrase, sort: Sort, count: str) -> bool:
    """Whether a phrase could name creatures at all. Most that name a thing could not."""
    *modifiers, head = phrase.words
    after = sentence[head.stop : head.stop + 4]
    if is_a(head.text, "units", "party") or (is_a(head.text, "bands") and after == " of "):
        return False
    if head.plain in ("guard", "watch", "sentry") and phrase.lead.plain in ("stand", "keep", "on"):
        return False
    if sort != "thing":
        return head.text[0].isalpha() or sort == "known"
    is_set_off = after.lstrip(" ,:").startswith(STATS) or any(is_a(word.text, "tempers") for word in modifiers)
    is_set_off = is_set_off or sentence.endswith(("actually ", "really "), 0, phrase.start)
    is_in_passing = count == "1" and phrase.lead.tag == "preposition" and phrase.lead.plain != "by"
    return head.text[0].isalpha() and (is_set_off or bool(count and (after.startswith(" (") or not is_in_passing)))


def _is_in_the_name(word: Word, head: Word, kind: str, sort: Sort) -> bool:
    """Whether a word before a noun says what it is, as "marsh" does, and not only how it is today, as "sleepy" does."""
    if is_a(word.text, "changes") or word.text.lower() in kind.lower().split():
        return True
    if is_a(word.text, "moods", "captives") or not word.text.replace("-", "").replace(" ", "").isalpha():
        return False
    if word.start and word.text[0].isupper() and head.text[0].isupper() and not word.text.isupper():
        return True
    if any(form in ("doing", "done") for _, form in verb_forms(word.plain)) or word.plain.endswith(("ed", "ing")):
        return sort in ("vague", "thing")
    return "noun" in uses(singular(word.text)) or (
        sort != "known" and not word.plain.endswith(("ous", "ful", "y", "ish"))
    )
