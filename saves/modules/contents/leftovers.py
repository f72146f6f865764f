"""A last check of a room: the signs of creatures in its text that nothing in its fight accounts for.

It uses none of the reading's phrases, so that what the reading overlooks is still noticed.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from engine.number_words import number_in
from engine.refusal import quoted
from engine.statlines.counts import SEVERAL
from saves.modules.contents.kinds import Kinds
from saves.modules.contents.words import is_a, is_grammar, is_thing, is_verb, stems

_LABELS = (
    re.compile(r"(?i)\b(?:AC|Armou?r Class)\W{0,3}[0-9]"),
    re.compile(r"(?i)\b(?:HD|Hit Dice|hps?|hit points)[ :*=]{0,4}[0-9]"),
    re.compile(r"\b(?:THAC[0O]|ML|#ATT?)\W{0,3}[0-9]"),
)
_ONLY_SO_MANY = re.compile(
    rf"(?i)(?:\bonly {SEVERAL}|\b([0-9]?d[0-9]{{1,2}}))"
    r"(?: of (?:them|these|which))? (?:are|will|still|animate|attack)\b"
)
_FURTHER = re.compile(
    rf"(?i)(?:{SEVERAL} (?:more|others)|\banother {SEVERAL}|\b(?:an?|the) (?:second|third|fourth)|\banother)\b ?(\w*)"
)
_BY_CHANCE = re.compile(r"(?i)(?:\bchance (?:that|of)|^perhaps)((?: [^\s,;(]+){1,5})")


def empty_home(title: str, kinds: Kinds) -> list[str]:
    """A doubt for a room with no creatures, if its title is that of their home: "Ghoul lair"."""
    homes = (name for name, place in pairwise(re.sub("'s?", "", title).split()) if is_a(place, "homes"))
    return [f"No creature was found, but the title is {quoted(title)}."] if any(map(kinds.knows, homes)) else []


def unused_numbers(text: str, kinds_added: int) -> list[str]:
    """A doubt if a room has more sets of a creature's numbers than it has kinds of creature."""
    found = [list(label.finditer(text)) for label in _LABELS]
    spare = [labels[kinds_added] for labels in found if len(labels) > kinds_added]
    if len(spare) < (2 if kinds_added else 1):  # One creature may have a second armor class.
        return []
    return [f"The numbers at {quoted(' '.join(text[spare[0].start() :].split()))} may be those of a missing creature."]


def by_chance(prose: Sequence[str], called: list[str]) -> list[str]:
    """A doubt about creatures that the text leaves to the dice: "a 50% chance that 3 orcs are here"."""
    names = {stem for name in called for stem in stems(name)}
    for found in filter(None, map(_BY_CHANCE.search, prose)):
        if names & stems(found[1]) and re.search(rf"(?i){SEVERAL}|[0-9]|\ban?\b", found[1]):
            return [f"These may not always be here: the text has {quoted(found.string)}."]
    return []


def other_counts(prose: Sequence[str], counts: list[str]) -> list[str]:
    """A doubt about a number that says how many are really there: "a dozen live here, but only 2d4 are at home"."""
    found = (one for sentence in prose for one in _ONLY_SO_MANY.finditer(sentence)) if counts else iter(())
    for one in found:
        said = (one[1] or one[2]).lower()
        if not {said, f"1{said}", str(number_in(said))} & set(counts):
            return [f"The text has {quoted(one.string[one.start() :])}, so the number here may be another."]
    return []


def further_counts(prose: Sequence[str], called: list[str]) -> list[str]:
    """A doubt about a count that leaves its creatures to be understood: "five kobolds, and three more"."""
    names = {stem for name in called for stem in stems(name)}
    for earlier, sentence in pairwise(["", *prose] if called else ()):
        for found in _FURTHER.finditer(sentence):
            following = found[3]
            is_bare = not following or is_grammar(following) or is_verb(following, "acts", "verbs")
            if is_bare and not is_thing(following) and names & stems(f"{earlier} {sentence[: found.start()]}"):
                return [f"The text has {quoted(sentence[found.start() :])}, and these were not counted."]
    return []
