"""Joining a mention to an earlier one that it only explains: "hermits (brigands)", "Grak, a bugbear"."""

import re

from msgspec.structs import replace

from saves.modules.contents.cues import is_person
from saves.modules.contents.mentions import Mention
from saves.modules.contents.prose import STATS
from saves.modules.contents.sightings import LIKELY, Sighting
from saves.modules.contents.words import is_a, stems

_GLOSS = re.compile(
    r"(?i),? ?\((?:[a-z ]{0,12}\b(?:as|use|like|really|actually|per|now) )?(?:an? |the )?|,? as (?:an? )?"
)
_APPOSITION = re.compile(r"(?:,| -|:) (?:the |(?:the )?\w+'s |their |his |her )?| the |,? (?:named|called) ")
_IS = re.compile(r"(?i) (?:is|are)(?: really| actually| in fact| now| all| both)?(?: the)? ")
_IT_IS = re.compile(
    r"(?i)(?:\b(?:he|she|they|it|these|this|each)(?: is| are)(?: really| actually| in fact)?"
    r"|\b(?:them|fights?|treat\w*(?: \w+)?|stats|rises?|animates?) as|\(as|\b(?:all|both) of them) $"
)
_TELLS_MOST = ("thing", "vague", "name", "role", "invented", "animal", "near", "known")
_OF_THE_NOUN = {
    *_TELLS_MOST,
    "everyday word",
    "may be alive",
    "may be a monster",
    "bystanders",
    "has a rank",
    "bears arms",
    "remains",
}
_OF_BOTH = {
    "stat line",
    "is really",
    "has numbers",
    "fights",
    "then fights",
    "bold",
    "harmless",
    "captives",
    "acts",
    "named for a kind",
}


def explained_by(one: Sighting, earlier: list[Sighting]) -> Sighting | None:
    """The earlier sighting that this one is only another name for, if there is one."""
    is_thing = one.mention.sort == "thing" and one.cues.isdisjoint(("stat line", "is really", "named for a kind"))
    if not earlier or is_thing or not one.cues.isdisjoint(("likeness of", "gone")):
        return None
    if earlier[-1].place == one.place and _explains_the_last(one, earlier[-1]):
        return earlier[-1]
    mention = one.mention
    is_said_of = mention.count and mention.phrase.behind_lead.tag == "who" and "there is" in one.cues
    return _meant_by_a_pronoun(one, earlier) if is_said_of or _IT_IS.search(mention.before) else None


def _explains_the_last(one: Sighting, last: Sighting) -> bool:
    first, second = last.mention, one.mention
    gap = re.sub(rf"^ ?(?:\([^()]*\)|{STATS})", "", second.sentence[last.stop : second.start])
    if gap == " of ":  # The ghost of King Oss.
        return bool(first.kind) and not (first.has("leaders") or second.is_several or "remains" in last.cues)
    if _GLOSS.fullmatch(gap):
        return not second.is_several and (first.sort != "thing" or bool(second.kind))
    if first.is_plural != second.is_plural or second.count not in ("", "1", first.count):
        return False
    if _IS.fullmatch(gap):
        return "begins" in last.cues and (second.sort != "thing" or first.sort == "thing")
    return gap in ("/", ", now ") or (bool(_APPOSITION.fullmatch(gap)) and _is_in_apposition(one, last, gap))


def _is_in_apposition(one: Sighting, last: Sighting, gap: str) -> bool:
    """Whether the two on either side of a comma are one, and not a list."""
    first, second = last.mention, one.mention
    if first.sort == "thing" or first.sort == second.sort == "name" or (first.kind and second.kind):
        return False
    has_a_name = _is_a_proper_name(first) or _is_a_proper_name(second) or gap.endswith(("named ", "called "))
    has_one_verb = first.is_definite and second.count == "1" and second.phrase.verb is first.phrase.verb
    is_told_again = first.is_several and not second.count and second.sort == "role"
    is_a_rank = first.sort == "role" and bool(first.phrase.determiner) and second.count == "1" and gap == ", "
    is_a_rank = is_a_rank and bool(second.classed or second.kind)
    is_more_of_it = "begins" in last.cues and (has_one_verb or "is explained" in last.cues)
    return has_a_name or is_told_again or is_a_rank or is_more_of_it


def _meant_by_a_pronoun(one: Sighting, earlier: list[Sighting]) -> Sighting | None:
    """Those that "they are gargoyles" or "treat her as a wraith" speaks of."""
    mention = one.mention
    near = [
        other
        for other in reversed(earlier[-6:])
        if other.place >= one.place - 3
        and (other.mention.is_plural == mention.is_plural or (other.is_alive > LIKELY and "compared" in one.cues))
    ]
    meant = max(near, key=lambda other: (other.is_alive > LIKELY, other.chance > LIKELY), default=None)
    if meant is None or (mention.is_several and meant.mention.kind):
        return None
    return meant if meant.is_alive > LIKELY or mention.is_plural or "is really" in one.cues else None


def _is_a_proper_name(mention: Mention) -> bool:
    is_bare = not (mention.count or mention.phrase.determiner or mention.is_plural or mention.kind)
    return mention.sort == "name" or (
        is_bare and mention.words.istitle() and (mention.start > 0 or " " in mention.words)
    )


def join(first: Sighting, second: Sighting) -> None:
    """Make the first stand for both, as the sort of creature that tells most."""
    ours, theirs = first.mention, second.mention
    first.called |= first.stems | second.stems
    if second.mention.phrase.lead.plain == "of" and ours.kind:
        return
    first.cues |= {"is explained", *second.cues & _OF_BOTH}
    first.stop = second.stop + theirs.after.startswith(")") if first.place == second.place else first.stop
    mention = replace(ours, count=ours.count or theirs.count, classed=ours.classed or theirs.classed)
    is_vague = "there is" in second.cues or not first.cues.isdisjoint(("everyday word", "lifeless"))
    is_vague = is_vague and theirs.sort == "known" and not second.stems <= stems(ours.name)
    if is_vague or _TELLS_MOST.index(theirs.sort) > _TELLS_MOST.index(ours.sort):
        name = _name_by_kind(ours, theirs, is_gloss=not second.cues.isdisjoint(("in brackets", "compared")))
        first.mention = replace(mention, name=name, kind=theirs.kind, sort=theirs.sort)
        first.cues = first.cues - _OF_THE_NOUN - {"lifeless"} | second.cues & _OF_THE_NOUN
    else:
        first.mention = replace(mention, name=_fuller_name(ours, theirs))


def _name_by_kind(ours: Mention, theirs: Mention, *, is_gloss: bool) -> str:
    """The name of one whose kind is told: "priest Tyber", "brigand hermit", or a "tautara" that is a lizard."""
    if ours.sort == "name" and (not theirs.kind or is_person(theirs)):
        if not (theirs.kind or theirs.has_rank or theirs.classed):
            return ours.name
        return f"{theirs.name} {ours.name}"
    if not is_gloss or _is_a_proper_name(ours) or ours.sort in ("thing", "vague", "known"):
        return theirs.name
    return f"{theirs.name} {ours.noun}".lower() if ours.sort == "role" else ours.name


def _fuller_name(ours: Mention, theirs: Mention) -> str:
    is_rank = bool(ours.kind) and is_a(theirs.name, "leaders") and not ours.has("leaders")
    if is_rank or (_is_a_proper_name(theirs) and not ours.kind):
        return f"{ours.name} {theirs.name}"
    return (
        theirs.name if ours.sort == "thing" or (theirs.classed and not ours.kind and ours.name.islower()) else ours.name
    )
