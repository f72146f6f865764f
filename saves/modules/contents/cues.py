"""What a sentence says for and against a mention being a creature that is there to be fought.

Each cue is a name. What it counts for is in the `[cues]` table of engine/data/module-words.toml.
"""

import re
from collections.abc import Iterator, Mapping

from saves.modules.contents.english import uses
from saves.modules.contents.mentions import Mention
from saves.modules.contents.phrases import NOTHING, Phrase
from saves.modules.contents.tagging import FINITE, VERBS
from saves.modules.contents.words import ROLES, any_of, is_a, singular, verb_forms

_CLAUSE_BREAK = re.compile(r"(?i);|,? \b(?:but|while|now|where|otherwise)\b|, and\b")
_HAS_NUMBERS = re.compile(
    r"(?i),? ?(?:\([^()]{0,30}?|[:,-] ?(?:[0-9+]{1,4} )?)(?:\b(?:hp|hd|hits)\b|[0-9](?:hp|hd)\b|\b(?:hp|hd)[0-9])"
)
_LISTS_CREATURES = re.compile(
    r"(?i)\b(?:monster|encounter|creature|occupant|inhabitant|enemie|enemy|foe|denizen|npc|leader|guardian)s?"
    r"(?:\(s\))?(?::| -) (?![^:]*:)"
)
_IS_A_LIKENESS = re.compile(
    r"(?i)\b(?:statue|idol|carving|painting|figurine) is (?:of )?$"
    r"|\b(?:statue|carving|painting|picture|image|mural|drawing)s of [\w ]{1,30}[(:][\w ,]{0,80}$"
)
_LIKENESS = any_of(
    r"depict\w* portray\w* illustrat\w+ represent\w* shaped emblazoned embroidered engraved etched shows showing"
    r" (?:carved|painted|decorated|adorned)_(?:with|in|into|to|as) (?:arms|crest|emblem)_of heads(?=_\()"
    r" (?:statue|carving|painting|picture|image|mural|fresco|tapestry|tapestrie|mosaic|relief|scene)e?s?_of"
)
_HEARSAY = any_of(
    r"describ\w+ mention\w* tells? told says? said speaks?_of spoke writes? wrote written reads warn\w* claims?"
    r" explains? boasts? believes? thinks? dreams? dreamt remembers? recalls? recounts? rumou?r\w* legends? tales?"
    r" knows? stor(?:y|ies)_of songs? sings?_of ballads? poems? accounts?_of fears? afraid_of terrified_of hates?"
    r" avoids? (?:talks?|asks?|information)_about named_(?:for|after) dressed_as mistaken_for illusion_of enough"
    r" alert(?:s|ing)? attract(?:s|ing)? wandering(?=_$) hears?:? heard sounds?_of"
)
_NOT_YET = re.compile(
    r"(?i)(?:\b(?:can|may|could) (?:summon|raise|call|create|conjure|animate)(?: up)?(?: [^.]{1,30} or)?"
    r"|\bleads? (?:\w+ )?to [^.]{1,50} where) $"
)
_SO_OFTEN = re.compile(r"(?i) (?:once|twice|per|each|every|a|[0-9]/) ?(?:a |per )?(?:day|week|month|round|turn)")
_ELSEWHERE = re.compile(
    r"(?i)(?: [a-z]+){0,2} \(?(?:from|in|at|of|see) (?:the )?(?:(?:area|room|location|cave|level|chamber)s? #?"
    r"(?:[A-Z]?[0-9]|(?-i:[A-Z])\b)|#[0-9]|\(?(?:[0-9]{1,2}[a-z]?|(?-i:[A-Z]))(?:[).,]| will)"
    r"|(?:next|adjacent|adjoining|other|previous|nearby) (?:room|chamber|cave|area))| (?:above|below|elsewhere)[.,]"
)
_GONE = re.compile(
    r"(?i) (?:is|are) (?:said|rumou?red|described|mentioned|painted|carved|drawn|shown|depicted|pictured|engraved"
    r"|embroidered|woven|gone|away|out|not here|no longer)\b|,? \(?(?:(?:is|are|lies?|lay|now|long|all|both|here),? )*"
    r"(?:dead|slain)\b(?! [a-z]+s\b)|[- ](?:sized?\b|like\b|made (?:of|from) (?:wood|stone|straw|clay|wax))\b"
)
_PAST = any_of(
    r"was were had once(?!_(?:a|per|every|each|the)\b) formerly used_to ago long_since no_longer originally previously"
)
_CAPTIVE = any_of(
    r"tied bound imprisoned unconscious captives? prisoners? shackled chained manacled caged captured kidnapped"
    r" (?:is|are|being)_(?:held|kept) locked_(?:in|up) rescued? freed cages? cells?"
)
_HARMLESS = any_of(
    r"harmless non-?(?:combatants?|attacking|fighting|hostile) friendly terrified peaceful helpful grateful"
    r" (?:not|never|won't|cannot)_(?:fight|attack)"
)
_REALLY = re.compile(
    r"(?i)(?:\breally|actually|in fact|in truth|(?: is| are|,) now|treat\w* (?:\w+ )?as|\(as) $|\(as $"
)
_SUPPOSED = re.compile(r"(?i)\b(?:if|unless|should|whether|when|after|once) (?:the |any |more than |.{0,20}\bnot )?$")
FIGHTS = any_of(
    r"attack(?:s|ing)? fights? hostile ambush\w* morale surprises? animates? (?:comes?|springs?)_(?:to_life|alive)"
    r" armed_with intruders to_the_death bites?"
)
PERHAPS = re.compile(
    r"(?i)\b(?:if present|if \w+ is (?:here|present)|chance|(?:may|might) be|(?:at|by|during the) (?:night|day)|^(?:if"
    r"|should) .{0,120}\b(?:comes?|arrives?)|sometimes|occasionally|visits?|only \w+ (?:is|are)|[1-5][- ]in[- ]6"
    r"|either)\b|%"
)


def cues_of(mention: Mention) -> set[str]:
    """The cues in a mention's own sentence."""
    phrase = mention.phrase
    cues = {_number(mention), _lead(phrase), *_doing(phrase), *_noun(mention), *_setting(mention)} - {""}
    if cues >= {"past", "lives in it"}:
        cues ^= {"lives in it", "did it"}
    is_told_of = "begins" in cues and cues.isdisjoint(("no verb", "was", "did", "notices"))
    return cues | {"one subject"} if is_told_of and not (mention.is_plural or mention.count) else cues


def those_found(cues: Mapping[str, object]) -> set[str]:
    return {cue for cue, is_there in cues.items() if is_there}


def is_person(mention: Mention) -> bool:
    return mention.sort in ("role", "name") or mention.has("races", "bystanders", *ROLES)


def _noun(mention: Mention) -> Iterator[str]:
    *modifiers, head = (word.text for word in mention.phrase.words)
    is_everyday = is_a(head, "everyday") and not mention.has("changes") and singular(mention.kind) == singular(head)
    is_everyday = is_everyday and not (is_a(head, "oozes") and " " in mention.name)
    yield "everyday word" if is_everyday and mention.sort in ("known", "near") else mention.sort
    if mention.sort == "thing" and not uses(singular(head)).isdisjoint(("person?", "animal?")):
        yield "may be alive"
    if mention.sort == "thing" and not uses(singular(head)).isdisjoint(("monster?", "compound")):
        yield "may be a monster"
    for word_class in ("bystanders", "captives", "livestock", "races", *["small fry"] * (not mention.count)):
        if is_a(head.split()[-1], word_class) and not (word_class != "captives" and mention.has("changes")):
            yield word_class
    is_bones = (
        head.lower() == "skeleton" and not mention.is_several and (" " not in mention.name or mention.has("races"))
    )
    if is_bones or singular(head) == "statue":
        yield "remains"
    if mention.sort == "vague" and " " not in mention.name and not mention.is_several:
        yield "could be anything"
    if mention.is_named_for_a_kind:
        yield "named for a kind"
    if mention.has_rank:
        yield "has a rank"
    if mention.sort == "role" and mention.has("followers", "people") and not mention.has("bystanders", "races"):
        yield "bears arms"
    if any(is_a(word, "changes", "tempers") and word.lower() != "giant" for word in modifiers):
        yield "described as alive"
    own = [word for word in modifiers if word not in mention.kind.split()]
    if any(is_a(word, "lifeless") for word in own) and not is_a(head, "made"):
        yield "lifeless"
    if any(is_a(word, "dead") for word in own):
        yield "gone"
    if head.istitle() and mention.phrase.words[-1].start > 0 and mention.sort != "name":
        yield "capital"
    if mention.has_stat_line:
        yield "stat line"
    if mention.classed or mention.hit_points or mention.hd or _HAS_NUMBERS.match(mention.after):
        yield "has numbers"


def _number(mention: Mention) -> str:
    determiner = mention.phrase.determiner
    if determiner == "no":
        return "none or any"
    if mention.is_several:
        return "the several" if mention.is_definite else "several" if mention.count.isdigit() else "dice"
    if mention.count:
        return "a" if re.match("(?i)an? ", mention.words) else "one"
    if determiner == "some" or mention.sort == "name":
        return determiner and "some"
    return f"{determiner or 'bare'} {'plural' if mention.is_plural else 'singular'}"


def _lead(phrase: Phrase) -> str:
    """The cue of the word that governs a phrase."""
    lead, behind = phrase.lead, phrase.behind_lead
    verb = next((verb for verb, form in verb_forms(behind.plain) if form != "do"), behind.plain)
    if lead.plain == "as" and is_a(verb, "returns"):
        return "is held"
    if lead.tag in ("start", "and", "who"):
        return "in brackets" if lead.text == "(" else "begins"
    if lead.plain in ("like", "as", "than", "into", "vs", "versus", "against", "not", "resemble"):
        return "compared"
    if lead.tag == "be":
        return "there is"
    if lead.tag in VERBS or lead.tag == "have":
        if is_a(lead.plain, "holds", "brings"):
            return "is held" if is_a(lead.plain, "holds") else "is brought"
        is_placed = is_a(lead.plain, "postures") or (is_a(lead.plain, "dwells") and lead.tag in FINITE)
        if is_a(lead.plain, "deeds done"):
            return "did it"
        return (
            "there is"
            if is_placed and (phrase.count or phrase.words[-1].text.istitle())
            else "is had"
            if lead.tag == "have"
            else "object"
        )
    if (is_a(behind.plain, "homes") and lead.plain in ("of", "to", "for")) or (
        is_a(verb, "keeps") and lead.plain in ("by", "with")
    ):
        return "lives in it"
    if lead.plain == "of":
        return "likeness of" if is_a(behind.plain, "likenesses") else "of"
    if lead.plain == "by" and is_a(verb, "deeds done"):
        return "did it"
    return lead.plain if lead.plain in ("by", "with") else "after a preposition"


def _doing(phrase: Phrase) -> Iterator[str]:
    """The cues of what it does."""
    verb, helpers = phrase.verb, set(phrase.helpers)
    if helpers & {"can", "could", "may", "might", "must", "should", "would"}:
        yield "is" if "can" in helpers and phrase.determiner else "can or may"
    elif helpers & {"was", "were", "had", "did"}:
        yield "was"
    elif verb is NOTHING or verb.tag == "adjective":
        yield "has" if helpers & {"has", "have"} else "is" if helpers else "no verb"
    elif verb.tag == "done":
        is_placed = is_a(verb.plain, "postures", "placed")
        is_placed = is_placed or (is_a(verb.plain, "dwells") and bool(helpers))
        yield "stands" if is_placed else "is" if helpers else "did"
    elif is_a(verb.plain, "senses"):
        yield "notices"
    elif is_a(verb.plain, "acts", "dwells"):
        yield "acts"
    else:
        yield "stands" if is_a(verb.plain, "postures") else "does a deed" if "deed" in uses(verb.plain) else "does"


def _setting(mention: Mention) -> set[str]:
    before, after = mention.before, mention.after
    is_own_clause = mention.phrase.lead.tag == "and" and mention.phrase.verb.tag in FINITE
    clause = "" if is_own_clause else _CLAUSE_BREAK.split(before)[-1]
    rest = _CLAUSE_BREAK.split(after)[0]
    is_quoted = re.sub(r'[0-9]"', "", before).count('"') % 2 and not mention.sentence.startswith('"')
    found = {
        "listed as a monster": _LISTS_CREATURES.search(before),
        "pictured": _LIKENESS.search(clause) or _IS_A_LIKENESS.search(before),
        "hearsay": is_quoted
        or re.search(r"(?i)\bvs\. $|\b(?:protection|safe) from $", before)
        or _HEARSAY.search(clause),
        "on call": _NOT_YET.search(before) or _SO_OFTEN.match(after),
        "elsewhere": _ELSEWHERE.match(after),
        "gone": _GONE.match(after),
        "past": _PAST.search(clause.rpartition(",")[2]) or _PAST.match(after.lstrip()) or "ago" in rest.split(),
        "held captive" if is_person(mention) else "confined": _CAPTIVE.search(
            f"{clause[-40:]} {mention.words} {rest[:50]}"
        ),
        "harmless": _HARMLESS.search(f"{mention.words} {after}"),
        "is really": _REALLY.search(before),
        "supposed": _SUPPOSED.search(before),
        "in a condition": re.match(r"(?i)(?:if|should|unless) [^,]*$", before),
        "here": re.search(r"(?i)\b(?:here|this (?:room|chamber|cave|area))\b", f"{clause} {rest}"),
        "fights": FIGHTS.search(after),
    }
    return those_found(found)
