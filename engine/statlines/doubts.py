"""A doubt about a stat line, which knows what it is about."""

from collections.abc import Iterable
from typing import Literal, Self, TypeAlias

from engine.refusal import printable

# "stand-in" is for damage that the text does not give, but for a "plain weapon" or the bestiary's "usual attacks".
# "kin" is for what is taken from the bestiary, or could not be. "specials" has spells and the weapon needed to hit.
DoubtKind: TypeAlias = Literal[
    "name",
    "count",
    "ac",
    "ascending",
    "hd",
    "hp",
    "attacks",
    "stand-in",
    "plain weapon",
    "usual attacks",
    "kin",
    "specials",
    "other",
]


class Doubt(str):
    """A sentence for the DM, with the `kind` of thing that it is about."""

    kind: DoubtKind

    def __new__(cls, sentence: str, kind: DoubtKind = "other") -> Self:
        doubt = super().__new__(cls, printable(sentence))
        doubt.kind = kind
        return doubt


def distinct(doubts: Iterable[str]) -> tuple[Doubt, ...]:
    """Each doubt once, in order. A plain sentence is of the kind "other"."""
    return tuple(dict.fromkeys(doubt if isinstance(doubt, Doubt) else Doubt(doubt) for doubt in doubts))
