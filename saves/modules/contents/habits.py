"""What the whole module does, by which each of its rooms is read."""

import re
from collections import Counter

from engine.statlines.reading import Reading
from saves.modules.contents.cues import those_found
from saves.modules.contents.kinds import Kinds
from saves.modules.contents.prose import sentences
from saves.modules.contents.room_cues import add_cues_of_lists, sightings
from saves.modules.contents.sightings import SURE, Sighting
from saves.modules.contents.words import stems
from saves.modules.stages import Area, Key

_MOST_SENTENCES = 200


def add_cues_of_the_module(seen: list[list[Sighting]], read: list[list[Reading]], key: Key, kinds: Kinds) -> None:
    """Tell each sighting what the rest of the module says of its name, and whether the module gives stat lines."""
    sure = [{one.mention.noun for one in room if one.mention.count and one.chance > SURE} for room in seen]
    without = sum(bool(nouns) and not readings for nouns, readings in zip(sure, read, strict=True))
    gives_stat_lines = sum(map(bool, read)) >= max(4, 2 * without)
    for nouns, readings in zip(sure, read, strict=True):
        nouns.update(stem for one in readings for stem in stems(one.sheet.name))
    met = Counter(noun for nouns in sure for noun in nouns)
    tables = sightings(Area("", "", "\n\n".join(line for table in key.wandering for line in table.lines)), kinds)
    wandering = {one.mention.noun for one in tables if "begins" in one.cues and one.mention.count}
    unique = {stem for readings in read for one in readings if one.count == 1 for stem in stems(one.sheet.name)}
    cast = _cast([one for room in seen for one in room], key, kinds)
    for room, nouns in zip(seen, sure, strict=True):
        for one in room:
            mention = one.mention
            is_met = one.is_met = met[mention.noun] > (mention.noun in nouns)
            is_given = bool(kinds.in_module(mention.name))
            is_unique = mention.noun in unique and not (mention.is_plural or mention.count)
            found = {
                "met elsewhere": is_met and not mention.count and (mention.is_plural or mention.is_definite),
                "counted elsewhere": (is_met or mention.noun in wandering) and mention.count,
                "has its stat line elsewhere" if is_unique else "has numbers elsewhere": is_given,
                "lacks the usual stat line": gives_stat_lines and not is_given,
                "is somebody": mention.sort == "name" and mention.noun in cast,
            }
            one.cues |= those_found(found)
        add_cues_of_lists(room)


def _cast(seen: list[Sighting], key: Key, kinds: Kinds) -> set[str]:
    """The proper names that the module somewhere shows to be those of people or creatures."""
    names = {one.mention.name.split()[-1] for one in seen if one.mention.sort == "name"}
    told = [text for text in sentences(key.outside) if names & set(re.findall(r"\w+", text))] if names else []
    outside = sightings(Area("", "", "\n\n".join(told[:_MOST_SENTENCES])), kinds)
    shown = {"acts", "does a deed", "is explained", "then he or she", "owns the room"}
    owners = " ".join(word for area in key.areas for word in re.findall(r"(\w+)'s?(?!\w)", area.title))
    return {stem for one in (*seen, *outside) if one.cues & shown for stem in one.stems} | stems(owners)
