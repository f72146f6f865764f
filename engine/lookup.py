"""Finding a name the way people type it: any case, plurals, aliases, beginnings."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from engine.refusal import OpenRefusal, plain_punctuation, quoted

T = TypeVar("T")
S = TypeVar("S", bound=str)

_PLURALS = (("ies", "y"), ("ves", "f"), ("ves", "fe"), ("ves", "ff"), ("men", "man"), ("es", ""), ("s", ""))


@lru_cache(maxsize=4096)
def normalized(name: str) -> str:
    """A name with case, hyphens, commas and apostrophes ironed out."""
    return " ".join(re.sub(r"[-_,]", " ", plain_punctuation(name).casefold().replace("'", "")).split())


def singulars(key: str) -> list[str]:
    """What a normalized name might be the plural of."""
    return [key.removesuffix(end) + stem for end, stem in _PLURALS if key.endswith(end) and len(key) > len(end) + 1]


class NameIndex(dict[str, T]):
    """Names with their meanings, normalized once for quick lookups. Do not change it after it is made.

    The `preferred` names win a beginning that they share with others: "vamp" is a vampire.
    """

    def __init__(self, names: Mapping[str, T], preferred: Iterable[str] = ()) -> None:
        super().__init__(names)
        self.by_key = {normalized(name): name for name in names}
        self.preferred = set(map(normalized, preferred))


def matches(typed: str, names: Mapping[str, T]) -> dict[str, T]:
    """The entries that `typed` could mean: one if it is settled, several if it is ambiguous."""
    key = normalized(typed)
    if not key:
        return {}
    index = names if isinstance(names, NameIndex) else NameIndex(names)
    for whole in (key, *singulars(key)):
        if whole in index.by_key:
            return {index.by_key[whole]: index[index.by_key[whole]]}
    begun = sorted((known for known in index.by_key if known.startswith(key)), key=len)
    if len(begun) > 1:
        preferred = _narrowed([known for known in begun if known in index.preferred], index)
        is_settled = len({id(index[index.by_key[known]]) for known in preferred}) == 1
        begun = preferred if is_settled else _narrowed(begun, index)
    return {index.by_key[known]: index[index.by_key[known]] for known in begun}


def _narrowed(begun: list[str], index: NameIndex[T]) -> list[str]:
    """The shortest alone, if it begins all the others: "skel" is a skeleton, and no skeleton warrior.

    An alias ("skeletal warrior") does not spoil that.
    """
    meanings = {known: index[index.by_key[known]] for known in begun}
    under_shortest = [meaning for known, meaning in meanings.items() if known.startswith(begun[0])]
    return begun[:1] if all(meaning in under_shortest for meaning in meanings.values()) else begun


def find(typed: str, names: Mapping[str, T], what: str) -> T:
    """The one entry that `typed` means. An unknown or ambiguous name is refused with the candidates."""
    found = matches(typed, names)
    if len(found) == 1:
        return next(iter(found.values()))
    if found:
        raise OpenRefusal(f"Which {what} is {quoted(typed)}: {listed(_without_aliases(found, names))}?")
    raise OpenRefusal(f"No {what} is called {quoted(typed)}.{advice_on(typed, names)}")


def choose(typed: str, words: Iterable[S], what: str) -> S:
    """The one of `words` that `typed` means."""
    return find(typed, {word: word for word in words}, what)


def listed(words: Iterable[str], last: str = "or", most: int = 12) -> str:
    """The words as a list in prose, such as "a, b or c". Semicolons part those that have commas of their own."""
    items = list(words)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    between, before_last = ("; ", ";") if len(items) > 2 and any(", " in item for item in items) else (", ", "")
    return f"{between.join(items[:-1])}{before_last} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def _without_aliases(found: Mapping[str, T], names: Mapping[str, T]) -> list[str]:
    """One name for each thing found: the first that `names` has for it. A name that stands for None is no alias."""
    firsts: dict[int | str, str] = {}
    for name in names:
        if name in found:
            firsts.setdefault(name if found[name] is None else id(found[name]), name)
    return list(firsts.values())


def advice_on(typed: str, names: Mapping[str, T]) -> str:
    from difflib import get_close_matches

    key = normalized(typed)
    keyed = {normalized(name): name for name in names}
    near = [k for k in keyed if key and key in k] + get_close_matches(key[:60], keyed, n=4)
    if near:
        return f" Did you mean {listed(dict.fromkeys(keyed[k] for k in near), most=6)}?"
    return f" Choose from {listed(_without_aliases(names, names))}." if names else ""


def plural(name: str) -> str:
    if re.search("(?i)[b-df-hj-np-tv-z]y$", name):
        return f"{name[:-1]}ies"
    for end, plural_end in (
        ("lf", "lves"),
        ("rf", "rves"),
        ("thief", "thieves"),
        ("man", "men"),
        ("wife", "wives"),
        ("ch", "ches"),
    ):
        if name.lower().endswith(end) and not name.lower().endswith(("human", "shaman", "caiman")):
            return name[: len(name) - len(end) + 1] + plural_end[1:]
    return name if name.lower().endswith(("s", "men", "folk")) else f"{name}s"
