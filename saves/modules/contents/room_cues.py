"""The sightings in one room, with the cues that each gets from the rest of the room."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from engine.number_words import number_in
from engine.statlines.counts import SEVERAL, places_for
from saves.modules.contents.cues import FIGHTS, cues_of, is_person, those_found
from saves.modules.contents.explaining import explained_by, join
from saves.modules.contents.kinds import Kinds
from saves.modules.contents.mentions import mentions
from saves.modules.contents.prose import bold_phrases, sentences
from saves.modules.contents.sightings import LIKELY, Sighting
from saves.modules.contents.words import any_of, is_plural, singular, stems
from saves.modules.stages import Area

MOST_SIGHTINGS = 300

_STIRS = any_of(r"animates? (?:comes?|springs?)_(?:to_life|alive) attacks? rises? awakens? undead animated hostile")
_PRISON = any_of("prisons? prisoners? jail gaol cells? cages? caged captives? captured slaves? ransom")
_WAKES = r"(?:animates?|(?:comes?|springs?) (?:to life|alive)|attacks?|awakens?)\b(?! as\b)"
_HOW_MANY = rf"(\b[0-9]?d[0-9]{{1,2}}(?:\+[0-9])?|{SEVERAL})"
_IN_ALL = re.compile(
    rf"(?i){_HOW_MANY} (?:in (?:all|number)|(?:in )?total|of (?:them|these|which|whom)|will|are|being|attack)\b"
    rf"|\bthere are {_HOW_MANY}(?:[.,;]| here)|\b(?:find|finding|be) {_HOW_MANY} (?:[a-z]+ing )?here"
)
_SO_MANY_ARE = re.compile(rf"(?i){SEVERAL}(?: of them| others)? (?:are|hold|contain) $")
_LONG = 700
_GOES_ON = re.compile(r"(?:They|It|He|She|These|Each|Both|If [^,]{1,80}, (?:they|it|he|she))\b")


def sightings(area: Area, kinds: Kinds) -> list[Sighting]:
    """Every phrase of a room that may name creatures, in order, up to `MOST_SIGHTINGS`."""
    found: list[Sighting] = []
    texts = [" ".join(sentences(area.title)), *sentences(area.text)]
    for one in islice(_each_mention(texts, bold_phrases(area.text), kinds), 4 * MOST_SIGHTINGS):
        if earlier := explained_by(one, found):
            join(earlier, one)
        else:
            found.append(one)
    del found[MOST_SIGHTINGS:]
    _take_counts_from_further_on(found, texts)
    _add_cues_of_the_room(found, texts)
    return found


def _each_mention(texts: list[str], bold: set[str], kinds: Kinds) -> Iterator[Sighting]:
    bold = {singular(phrase.split()[-1].strip(".,)")) for phrase in bold if phrase.strip()}
    for place, sentence in enumerate(texts):
        following = "".join(texts[place + 1 : place + 2])
        for mention in mentions(sentence, kinds.knows, kinds.may_begin):
            one = Sighting(mention, cues_of(mention), place, mention.stop)
            if mention.count:
                one.places = places_for(texts[place - 1] if place else "", mention.before, mention.after)
            is_entry = one.cues >= {"no verb", "begins"} and mention.after.strip()[:1] in ".,(-:;"
            is_whole = is_entry and len(mention.words) + len("The ") >= len(sentence)
            is_one = "begins" in one.cues and not mention.is_plural
            one.cues |= those_found(
                {
                    "the whole title" if is_whole else "title": place == 0,
                    "first sentence": place == 1,
                    "entry": is_entry and place > 0,
                    "bold": singular(mention.phrase.words[-1].text.split()[-1]) in bold,
                    "then fights": _GOES_ON.match(following) and FIGHTS.search(following),
                    "then he or she": is_one and following.startswith(("He ", "She ", "His ", "Her ")),
                }
            )
            yield one


def _add_cues_of_the_room(seen: list[Sighting], texts: list[str]) -> None:
    text = " ".join(texts)
    is_listing = any("listed as a monster" in one.cues for one in seen)
    stirs, is_prison = bool(_STIRS.search(text)), bool(_PRISON.search(text))
    owners = stems(" ".join(re.findall(r"(\w+)'s?(?!\w)", texts[0])))
    titled = {stem for one in seen if one.place == 0 for stem in one.stems}
    last_told = {one.mention.noun: one.place for one in seen if one.mention.is_definite or one.mention.sort == "name"}
    for at, one in enumerate(seen):
        mention = one.mention
        sure = [other for other in seen[max(0, at - 12) : at] if other.place and other.chance > LIKELY]
        just_before = [other for other in seen[max(0, at - 1) : at] if other.place == one.place]
        is_theirs = mention.phrase.determiner == "his" or not one.cues.isdisjoint(("with", "lives in it"))
        is_beside = is_theirs and any(other.place == one.place for other in sure)
        if mention.phrase.determiner == "his" and just_before and just_before[0].is_alive > LIKELY:
            is_beside = just_before[0] in sure
        leads = mention.has_rank and not any(other.mention.has_rank for other in sure)
        is_lifeless = not one.cues.isdisjoint(("remains", "thing"))
        one.cues |= those_found(
            {
                "with a creature": is_beside,
                "with one who is away": is_theirs
                and not is_beside
                and any(other.is_alive > LIKELY for other in just_before),
                "refers back": sure
                and mention.is_definite
                and not (mention.kind or mention.count or is_beside or leads),
                "their leader": sure and leads,
                "not in the list": is_listing and "listed as a monster" not in one.cues,
                "in the title too": one.place and mention.noun in titled,
                "owns the room": one.place and owners & one.stems,
                "told of again": 0 < one.place < last_told.get(mention.noun, 0),
                "stirs": stirs and one.cues & {"remains", "lifeless"},
                "comes to life": stirs and is_lifeless and _comes_to_life(one, seen[at + 1 : at + 12], texts),
                "in a prison": is_prison and is_person(mention),
                "in a long room": len(text) > _LONG and not mention.is_several,
            }
        )


def _comes_to_life(one: Sighting, rest: list[Sighting], texts: list[str]) -> bool:
    """Whether the text goes on to say that a thing moves by itself."""
    if one.cues >= {"remains", "begins", "does a deed", "fights"}:
        return True
    others = (other for other in rest if other.mention.noun != one.mention.noun)
    if any(other.place <= one.place + 2 and (other.is_alive > LIKELY or "remains" in other.cues) for other in others):
        return False
    later = " ".join([one.mention.after, *texts[one.place + 1 : one.place + 3]])
    pronoun = "they|them" if one.mention.is_plural else "it"
    subject = rf"(?:^(?:,? which| that| of \w+)?|\b(?:{re.escape(one.mention.noun)}s?|{pronoun})(?: \w+ \w+ and)?)"
    return bool(re.search(rf"(?i){subject}(?: (?:will|then|all|both))* {_WAKES}", later))


def add_cues_of_lists(seen: list[Sighting]) -> None:
    """Give a cue to those that are listed beside a creature, as the first is in "a cultist and 2 skeletons"."""
    by_phrase = {id(one.mention.phrase): one for one in seen}
    pairs = [(earlier, one) for one in seen if (earlier := by_phrase.get(id(one.mention.phrase.follows)))]
    for first, second in [*pairs, *((second, first) for first, second in reversed(pairs))]:
        if first.chance > LIKELY and not first.cues & {"captives", "held captive"}:
            second.cues.add("listed with a creature")
            if "begins" in first.cues & second.cues and second.mention.after.startswith(" and "):
                second.cues.add("shares a verb")
        if "stat line" in first.cues and second.mention.kind:
            second.cues.discard("lacks the usual stat line")


def _take_counts_from_further_on(seen: list[Sighting], texts: list[str]) -> None:
    """Count those whose number is given apart from them: "four in all", "each coffin" of three."""
    for at, one in enumerate(seen):
        mention = one.mention
        if one.places == 0:
            one.places = _places_in(" ".join(texts[max(0, one.place - 8) : one.place + 1]), mention.sentence)
        if mention.count or not mention.is_plural:
            continue
        if found := _SO_MANY_ARE.search(mention.before):
            one.mention = replace(mention, count=str(number_in(found[1])))
            continue
        near = (other for other in seen[max(0, at - 6) : at + 6] if one.place <= other.place <= one.place + 1)
        if any(x.mention.is_plural and x.is_alive > LIKELY and x.mention.noun != mention.noun for x in near):
            continue
        if "did" not in one.cues and (
            found := _IN_ALL.search(" ".join([mention.after, *texts[one.place + 1 : one.place + 2]]))
        ):
            said = next(filter(None, found.groups()))
            one.mention = replace(mention, count=str(number_in(said) or re.sub("^d", "1d", said.lower())))
            one.cues.add("counted further on")


def _places_in(text: str, sentence: str) -> int:
    """How many a text has of the place that a sentence has after "each"; 0 if it does not say."""
    if each := re.search(r"(?i)\b(?:each|every)(?: of the(?:se)?)? (\w+)", sentence):
        for found in re.finditer(rf"(?i){SEVERAL}(?=((?: [a-z-]+){{1,3}}))", text):
            if singular(each[1]) in map(singular, filter(is_plural, found[2].split())):
                return number_in(found[1])
    return 0
