"""A mention in its room, with the chance that it is of creatures that are there to be fought."""

import math
from dataclasses import dataclass
from functools import lru_cache

from engine.tables import entries
from saves.modules.contents.mentions import Mention
from saves.modules.contents.words import stems

# A sighting is added if its chance is above LIKELY. Between POSSIBLE and SURE it has a doubt, added or not.
POSSIBLE, LIKELY, SURE = 0.15, 0.5, 0.8
SOME = "1d6"


@dataclass(eq=False)
class Sighting:
    """A mention, with what its room says of it.

    Attributes:
        place: Its sentence's place in the room; the title is at 0.
        stop: Where it ends in its sentence, with the words that explain it.
        places: Its count is for each of so many cells or groups; 0 if the text does not say how many.
        called: The words of the other names that the text gives it.
        is_met: Another room surely has creatures of its name.
    """

    mention: Mention
    cues: set[str]
    place: int
    stop: int
    places: int = 1
    called: frozenset[str] = frozenset()
    is_met: bool = False

    @property
    def count(self) -> str:
        said = self.mention.count or (SOME if self.mention.is_plural else "1")
        return str(int(said) * self.places) if said.isdigit() and self.places else said

    @property
    def stems(self) -> frozenset[str]:
        return stems(self.mention.name) | stems(self.mention.kind) | self.called

    @property
    def is_alive(self) -> float:
        """The chance that it names a creature at all."""
        return _chances(frozenset(self.cues))[0]

    @property
    def chance(self) -> float:
        """The chance that it names a creature, and that this is there to be fought."""
        return math.prod(_chances(frozenset(self.cues)))

    def without(self, cues: frozenset[str]) -> tuple[float, float]:
        """Its `is_alive` and its `chance`, were it not for these cues."""
        alive, here = _chances(frozenset(self.cues) - cues)
        return alive, alive * here


@lru_cache(maxsize=16384)
def _chances(cues: frozenset[str]) -> tuple[float, ...]:
    """What some cues say of two questions: is it a creature, and is it there to be fought?"""
    points = entries("module-words")["cues"]
    return tuple(1 / (1 + math.exp(-sum(points[cue][question] for cue in cues) / 4)) for question in (0, 1))
