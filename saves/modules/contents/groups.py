"""The creatures that a room's prose puts there, with each group counted once."""

import re

from msgspec.structs import replace

from engine.lookup import listed
from engine.refusal import quoted
from engine.statlines.counts import doubt_about_places
from saves.modules.contents.cues import PERHAPS
from saves.modules.contents.kinds import Kinds
from saves.modules.contents.sightings import LIKELY, POSSIBLE, SOME, SURE, Sighting
from saves.modules.contents.words import ROLES, any_of, is_a, stems

_NEWS = 0.03

_FURTHER = any_of("more another additional further second")
_DESCRIBES = re.compile(r" (?:has|have|wields?|carr(?:y|ies)|wears?|will|uses?|(?:is|are) armed|of (?:them|these))\b")
_JOINED = re.compile(r"(?i)(?:\b(?:and|with|by|plus|while)|[,&+]) (?:the |their |his |her |its )?$")


def groups(seen: list[Sighting], kinds: Kinds, doubts: list[str]) -> list[Sighting]:
    """The groups that a room's sightings come to. Those with a number are settled first."""
    found: list[Sighting] = []
    likely = [one for one in seen if one.chance > LIKELY]
    counted = {stem for one in likely if one.mention.is_plural for stem in one.stems}
    likely += [
        one for one in seen if one.mention.is_several and POSSIBLE < one.chance <= LIKELY and one.stems & counted
    ]
    for one in sorted(likely, key=_doubtfulness):
        if one.mention.count:
            _take_counted(one, found, kinds, doubts)
        elif not any(_is_among(one, other) for other in found):
            found.append(one)
    found.sort(key=lambda one: (one.place, one.mention.start))
    for one in found:
        doubts += _doubts_about(one, [one, *(other for other in seen if other.stems & one.stems)])
    _name_the_band(found, seen, kinds)
    return found


def _doubtfulness(one: Sighting) -> tuple[bool, ...]:
    return not one.mention.count, one.places == 0, one.mention.sort == "name", one.place == 0, one.mention.is_definite


def _take_counted(one: Sighting, found: list[Sighting], kinds: Kinds, doubts: list[str]) -> None:
    mention = one.mention
    if (found and mention.has("vague") and not mention.kind and " " not in mention.name) or any(
        _is_part_of(one, other) for other in found
    ):
        return
    earlier = next((other for other in reversed(found) if _may_be_among(one, other, kinds)), None)
    is_listed = earlier and earlier.place == one.place and _JOINED.search(mention.before) and not mention.is_definite
    is_listed = is_listed or mention.words.startswith("1 ")  # A list's entry, where prose would have "one".
    is_described = _DESCRIBES.match(mention.after) or mention.is_definite or one.place == 0
    if earlier is None or _FURTHER.search(mention.words) or (is_listed and not is_described):
        found.append(one)
    elif one.count.isdigit() and earlier.count.isdigit() and int(one.count) > int(earlier.count):
        found[found.index(earlier)] = one
        doubts.append(f"{quoted(earlier.mention.words)} was taken to be among {quoted(mention.words)}.")
    elif one.count == earlier.count and mention.kind and not earlier.mention.kind:
        found[found.index(earlier)] = one
    elif not is_described and one.count != earlier.count:
        doubts.append(f"{quoted(mention.words)} was taken to be among {quoted(earlier.mention.words)}.")


def _is_part_of(one: Sighting, whole: Sighting) -> bool:
    """Whether a count only breaks down another, as in "seven orcs: five warriors and two archers"."""
    is_within = whole.place == one.place and re.match(r":| \(| -|,? (?:including|of which)", whole.mention.after)
    is_role = one.mention.sort == "role" or bool(one.stems & whole.stems)
    gap = one.mention.sentence[whole.mention.stop : one.mention.start]
    is_fewer = one.count.isdigit() and whole.count.isdigit() and int(one.count) < int(whole.count)
    return bool(is_within and is_role and is_fewer and gap and ")" not in gap)


def _may_be_among(one: Sighting, other: Sighting, kinds: Kinds) -> bool:
    """Whether two counts may be of the same creatures.

    A chief is not among his goblins, nor a dire wolf among wolves.
    """
    ours, theirs = one.mention, other.mention
    if any(ours.has(rank) != theirs.has(rank) for rank in ("leaders", "casters")):
        return False
    if ours.sort == "role" and not ours.kind and ours.before.lower().endswith(("the ", "these ")):
        return True
    if _is_another_sort(one, other):
        return False
    if one.stems <= other.stems or other.stems <= one.stems:
        sheets = kinds.listed(ours.name), kinds.listed(theirs.name)
        return not (all(sheets) and sheets[0] != sheets[1] and len(ours.name) > len(theirs.name))
    return False


def _is_another_sort(one: Sighting, other: Sighting) -> bool:
    """Whether the later of two is brought in as new, with more to its name: "3 trolls", and then "a frost troll"."""
    first, later = (each.mention for each in sorted((one, other), key=lambda each: (each.place, each.mention.start)))
    if not (one.place and other.place) or later.is_definite or later.words.lower().startswith("one "):
        return False
    added = set(re.findall(r"\w+", later.name.lower())) - set(re.findall(r"\w+", first.name.lower()))
    is_told_again = one.count == other.count or re.search(r"(?:\b(?:is|are)|\(|:) ?$", later.before)
    is_among = is_told_again and re.search(r"(?i)\(|^(?:it|he|she|they|these|this|one|the)\b", later.before)
    is_both_kinds = bool(first.kind and later.kind) and one.count != other.count
    return is_both_kinds and not is_among and any(not is_a(word, *ROLES, "moods") for word in added)


def _is_among(one: Sighting, other: Sighting) -> bool:
    """Whether a name with no number is of a group that has been found. A chief is not among his goblins."""
    ours, theirs = one.mention, other.mention
    is_apart = one.place == other.place and bool(one.cues & {"listed with a creature", "with a creature"})
    if ours.has_rank and not theirs.has("leaders", "casters") and other.count != "1":
        return False
    if ours.has_rank and theirs.has_rank and not is_apart:
        return ours.has("casters") == theirs.has("casters") or bool(one.stems & other.stems - stems(ours.kind))
    if ours.sort == "name" and not ours.classed and other.count == "1" and not is_apart:
        return True
    is_named_for = ours.noun in theirs.name.lower().split()  # "The undead" are the undead archers.
    return bool(one.stems & other.stems) or is_named_for or (one.place == 0 and not ours.kind)


def _name_the_band(found: list[Sighting], seen: list[Sighting], kinds: Kinds) -> None:
    """Give a kind to those that have only a role: the chief of twelve goblins is a goblin chief."""
    bands = [one.mention.kind for one in (*found, *seen) if one.mention.sort == "known" and one.chance > POSSIBLE]
    for one in found:
        mention = one.mention
        if mention.sort != "role" or mention.classed or mention.has("people"):
            continue
        is_kin = is_a(mention.name, "kin")
        sheets = (kinds.listed(name) for kind in bands for name in (kind, kind.rpartition(" ")[0]))
        band = next((sheet for sheet in sheets if sheet and (is_kin or _has_ranks(sheet.name, kinds))), None)
        if band and is_a(mention.name.split()[-1], *ROLES):
            name = f"{band.name} {mention.name.lower()}"
            one.mention = replace(mention, name=name, kind=band.name, sort="known")


def _has_ranks(name: str, kinds: Kinds) -> bool:
    people = ("bandit", "brigand", "berserker", "pirate", "lizard man", "dwarf", "elf")
    return bool(kinds.listed(f"{name} chief")) or name.lower() in people


def _doubts_about(one: Sighting, same: list[Sighting]) -> list[str]:
    mention, said = one.mention, quoted(one.mention.words)
    doubts = [doubt_about_places(mention.words, one.places)] if one.places != 1 else []
    if mention.is_plural and not mention.count:
        doubts.append(f"The text gives no number for {said}, so {SOME} were rolled.")
    if one.count == "1" and re.search(r"\b(?:the other|the rest|others)\b(?! (?:hand|side|end))", mention.after):
        doubts.append(f"There may be more than {said}.")
    is_supposed = not mention.count and any("supposed" in other.cues and other.place < one.place for other in same)
    is_met_before = one.cues >= {"the several", "counted elsewhere"}
    if is_supposed or PERHAPS.search(mention.sentence):
        doubts.append(f"{said} may not always be here.")
    elif "lacks the usual stat line" in one.cues:
        doubts.append(f"{said} has no stat line, as others in the module have, but was added.")
    elif max(other.chance for other in same) < SURE or "has its stat line elsewhere" in one.cues or is_met_before:
        if one.cues & {"bystanders", "captives", "confined", "harmless"}:
            doubts.append(f"{said} was added as a foe, but may not fight.")
        else:
            doubts.append(f"{said} was added, but may be {'only spoken of' if one.is_alive > SURE else 'no creature'}.")
    return doubts


def _worth_a_doubt(one: Sighting) -> float:
    """The chance above which a sighting that is left out has a doubt. It is lower for a kind that is in no fight."""
    if "describes a stat line" in one.cues:
        return 2 * POSSIBLE
    is_a_kind = one.mention.kind or one.mention.is_several or one.cues >= {"invented", "capital"}
    return _NEWS if is_a_kind and one.is_alive > SURE and not (one.is_met or "gone" in one.cues) else POSSIBLE


def left_out(seen: list[Sighting], taken: frozenset[str]) -> list[str]:
    """A doubt about the creatures that may be in a room, where its fight has none with those words in its name."""
    left = [one for one in seen if one.chance > _worth_a_doubt(one) and not one.stems & taken]
    firsts: dict[frozenset[str], str] = {}
    for one in left:
        firsts.setdefault(one.stems, quoted(one.mention.words))
    words = listed(firsts.values(), "and", 4)
    return [f"The text names {words}, which the fight leaves out. Add any that are here to be fought."] if left else []
