"""The classes of words by which a room's prose is read."""

import re
from functools import cache, lru_cache

from engine.lookup import singulars
from engine.tables import entries
from saves.modules.contents.english import irregular, is_listed, is_listed_as, uses

ROLES = ("leaders", "casters", "followers", "people")
_UNCHANGING = ("folk", "kin", "fish", "undead", "young", "spawn", "drow", "sheep", "people", "vermin", "deer", "dead")


def any_of(words: str) -> re.Pattern[str]:
    """A pattern for any of some words, in which `_` stands for a space."""
    return re.compile(rf"(?i)\b(?:{'|'.join(words.split())})\b".replace("_", " "))


@cache
def _members(word_class: str) -> frozenset[str]:
    return frozenset(entries("module-words")[word_class].split())


@cache
def _by_word(table: str) -> dict[str, str]:
    return {word: key for key, words in entries("module-words")[table].items() for word in words.split()}


@cache
def nearest_kinds() -> dict[str, str]:
    """The bestiary's creature for each word that is another name for it, or near to it."""
    return _by_word("nearest") | _by_word("same")


def same_kind(word: str) -> str:
    """The bestiary's creature that a word is as good as a name for; empty if there is none."""
    return _by_word("same").get(singular(word), "")


def grammar_of(word: str) -> str:
    """The class of a small word such as "the" or "with"; empty for any other."""
    return _by_word("grammar").get(word.lower(), "")


def is_grammar(word: str) -> bool:
    return bool(grammar_of(word))


def respelled(name: str) -> str:
    """A name as the bestiary spells it."""
    return str(entries("module-words")["spellings"].get(name, name))


@lru_cache(maxsize=32768)
def singular(word: str) -> str:
    """A word in lower case, without the ending of a plural."""
    word = word.lower()
    if word in irregular("plurals"):
        return irregular("plurals")[word]
    first, hyphen, last = word.rpartition("-")
    if first and last:
        return first + hyphen + singular(last)
    if is_grammar(word) or word.endswith(("ss", "us", "'s")) or (word.endswith(("men", "is")) and is_listed(word)):
        return word
    forms = [form for form in singulars(word) if word != f"{form}es" or form.endswith(("s", "x", "z", "ch", "sh", "o"))]
    if known := [form for form in forms if is_listed(form)]:
        return max(known, key=lambda form: (is_listed_as(form, "noun"), word.startswith(form), len(form)))
    is_whole = not forms or is_listed(word)
    return word if is_whole else word[:-1] if re.search("[aeiou]ves$|oes$", word) else forms[0]


def is_plural(word: str) -> bool:
    return singular(word) != word.lower()


def may_be_plural(word: str) -> bool:
    return is_plural(word) or word.lower().endswith(_UNCHANGING)


@lru_cache(maxsize=32768)
def verb_forms(word: str) -> tuple[tuple[str, str], ...]:
    """The verbs that a word in lower case may be a form of, each with that form: "do", "does", "doing" or "done"."""
    found = [(word, "do"), *((plain, "does") for plain in singulars(word) if word.endswith("s"))]
    found += [(irregular("pasts")[word], "done")] if word in irregular("pasts") else []
    for ending, form in (("ing", "doing"), ("ed", "done")):
        if len(stem := word.removesuffix(ending)) > 1 and stem != word:
            plain = [f"{stem}e", stem, *([stem[:-1]] if stem[-1] == stem[-2] else [])]
            found += [(one, form) for one in (*plain, re.sub("y$", "ie", stem), re.sub("i$", "y", stem))]
    return tuple(dict.fromkeys(one for one in found if is_listed_as(one[0], "verb")))


@lru_cache(maxsize=32768)
def is_a(word: str, *word_classes: str) -> bool:
    """Whether a word, or its singular, is in any of these classes."""
    word = word.lower()
    return any(form in _members(name) for name in word_classes for form in (word, singular(word)))


@lru_cache(maxsize=16384)
def is_verb(word: str, *word_classes: str) -> bool:
    """Whether a word is a verb of these classes, bare or with -s or -ing."""
    return any(form != "done" and is_a(verb, *word_classes) for verb, form in verb_forms(word.lower()))


@lru_cache(maxsize=16384)
def is_alive(word: str) -> bool:
    """Whether a noun most often means a person, an animal or a monster."""
    return is_a(word, *ROLES, "vague") or not uses(singular(word)).isdisjoint(("person", "animal", "monster"))


def is_thing(word: str) -> bool:
    """Whether a word is most often a noun for something lifeless."""
    found = uses(singular(word))
    return "noun" in found and not ("invented" in found or is_alive(word) or is_grammar(word))


@lru_cache(maxsize=4096)
def stems(name: str) -> frozenset[str]:
    """The words of a name that could stand for it: a "Giant Rat King" is "the rat" or "the king"."""
    words = (word for word in re.findall(r"[^\W\d_]+", name) if not is_grammar(word) and len(word) > 1)
    found = frozenset(respelled(singular(word)) for word in words)
    return frozenset(word for word in found if not is_a(word, "moods", "changes")) or found
