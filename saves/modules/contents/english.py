"""What an English word can be, from a word list that is loaded at first use."""

import re
from functools import cache, lru_cache

from engine.tables import entries

_BY_ENDING = {
    "adverb": re.compile(r"...ly$"),
    "adjective": re.compile(r"...(?:ous|ic|al|ive|less|[ai]ble|ful|ish|like|ed|esque|some|[^aeiou]y)$"),
    "noun": re.compile(r"...(?:ness|ity|ism|[st]ion|ment|ogy|[^l]ing|ure|ware)$"),
}
_SHORTEST_PART = 3


@cache
def _listed() -> dict[str, frozenset[str]]:
    """Each word's uses. What the words of modules say of a word outranks the general list."""
    found: dict[str, frozenset[str]] = {}
    for table in ("english", "module-words"):
        for key, words in entries(table)["uses"].items():
            found |= dict.fromkeys(words.split(), frozenset(key.split()))
    return found


@cache
def irregular(forms: str) -> dict[str, str]:
    """The plain word for each of the "plurals" or "pasts" that no rule of endings gives."""
    pairs = f"{entries('english')[forms]} {entries('module-words')[forms]}".split()
    return {form: word for form, _, word in (pair.partition("=") for pair in pairs)}


@lru_cache(maxsize=32768)
def uses(word: str) -> frozenset[str]:
    """What a word in lower case and with no ending can be: "noun", "verb?", "animal". A rare use has the mark.

    A word that is not listed is what its ending or its last part is. Failing those it is an "invented" noun.
    """
    listed = _listed()
    if word in listed:
        return listed[word]
    if "-" in word.strip("-"):
        last = uses(word.strip("-").rpartition("-")[2]) - {"verb", "verb?", "deed", "adverb"}
        return last if "noun" in last or "noun?" in last else frozenset({"adjective"})
    if part := next((part for part, ending in _BY_ENDING.items() if ending.search(word)), None):
        return frozenset({part} if part == "noun" else {part, "noun?", "invented"})
    for cut in range(_SHORTEST_PART, min(len(word) - _SHORTEST_PART + 1, 20)):
        if word[cut:] != "ling" and word[:cut] in listed and "noun" in (last := listed.get(word[cut:], frozenset())):
            return last - {"verb", "verb?", "deed", "adverb"} | {"compound"}
    return frozenset({"noun", "invented"} if len(word) > 3 and re.search("[aeiouy]", word) else {"noun"})


def is_listed(word: str) -> bool:
    return word in _listed()


def is_listed_as(word: str, use: str) -> bool:
    """Whether the word list gives a word this use, even if rarely."""
    return not _listed().get(word, frozenset()).isdisjoint((use, f"{use}?"))
