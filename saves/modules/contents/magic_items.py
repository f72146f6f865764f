"""The magic items that a sentence of a room names."""

import re
from functools import cache

from engine.number_words import number_in
from engine.tables import entries
from saves.modules.contents.words import any_of, is_grammar, is_verb

_ARMS = (
    r"(?:(?:long|short|broad|bastard|two-handed|battle|hand|war|great|light|heavy)[- ]?)?(?:sling stones?|sword"
    r"|axe|mace|dagger|spear"
    r"|hammer|flail|bow|crossbow|staff|scimitar|halberd|club|sling|arrows?|bolts?|shield|morning ?star|trident"
    r"|javelin|lance|knife|blade|pike|whip|pole ?arm)"
    r"|(?:chain|plate|scale|ring|splint|banded) ?(?:mail|armou?r)|(?:studded )?leather(?: armou?r)?|armou?r|plate"
)
_OF = r"(?!(?:the|an?|his|her|its|their|and|or|in|on|is|are|with|that|which|worth|to|for|at|under|from)\b)[a-z][a-z'-]*"
_WORN = (
    "ring|staff|rod|cloak|boots|bag|amulet|gauntlets|gloves|girdle|belt|helm|rope|bracers|robe|horn|necklace|medallion"
    "|scarab|brooch|periapt|talisman|mirror|carpet|broom|tome|manual|deck|dust|oil|crown|circlet|mask|orb|lantern|hat"
)
_PLUS = r"(?:\+|(?<= )-)[1-5]\b(?! (?:to|damage|dmg|for|due|on|bonus|or better)\b)"
_POWER = rf"(?:stone to flesh|protection from {_OF}|{_OF}(?: {_OF}){{0,2}})"
_ITEM = (
    rf"(?<![\w)/])[-+][1-5] (?:(?!or |to |and |with |on |for |vs|if )[a-z-]+ )?(?:{_ARMS}|ring|cloak)s?\b(?: of {_OF})?"
    rf"|\b(?:{_ARMS})(?: of [a-z]+)?,? \(?{_PLUS}"
    rf"|\bpotions of {_POWER}(?:, {_POWER}){{0,5}},? and (?-i:(?=[A-Z]))(?!scroll|wand|ring){_POWER}"
    rf"|\b(?:potion|scroll|wand|elixir|phil(?:tre|ter))s?(?: of|:) {_POWER}"
    rf"|\b(?:{_WORN}|{_ARMS}) of (?P<power>{_OF}(?: {_OF})?)(?:,? \(?{_PLUS})?"
    r"|\b(?:healing|invisibility) potions?|\b(?:spell ?book|treasure map)s?\b"
    rf"|\b(?:magic(?:al)?|enchanted|cursed) (?:(?!or |and |the |an? |to |in |on |of )[a-z]+ )??(?:{_ARMS}|{_WORN}"
    r"|wand|potion)s?\b(?! of|,? \(?\+)"
    r"|\bsilver (?:daggers?|arrows?)\b(?![^.,]{0,30}[0-9] ?gp)"
    r"|\b(?:magic(?:al)?|arcane|spell|cursed|cleric(?:al)?|healing) scrolls?\b(?! of)"
    r"|\b(?:vials?|flasks?) of (?:holy water|oil)\b|\btreasure type:? [A-Z]\b"
)
_COUNT = (
    r"(?:\b(?P<count>[0-9]{0,2}d[0-9]{1,2}|[0-9]{1,2}|two|three|four|five|six|seven|eight|ten|twelve)(?: ?x)? "
    r"(?:intact )?)?"
)
_CHARGES = r"(?:,? (?:\(|with )(?P<charges>[0-9d+]{1,7}) charges?)?"
_POWERS = any_of(
    r"protection invisibility holding devouring elvenkind healing striking power speed levitation regeneration climbing"
    r" displacement ogre giant fire water spell telekinesis wishes weakness commanding cancellation defense telepathy"
    r" snakes? withering wizardry traveling animal plant human djinni x-ray feather free warmth"
)
_NOT_HERE = re.compile(
    r"(?i)\b(?:(?:hit|harmed|hurt|damaged|wounded|struck) (?:only )?(?:by|with)|(?:immune|vulnerable"
    r"|resistant) to|non|requires?|needs?"
    r"|offering|rewards?"
    r"|used to be|no|sells?|for sale|as (?:if|per)|like|(?<!acts )(?<!functions )as an?)\b[^,;]{0,30}$"
)
_SIGN = re.compile(
    r"(?i)(?:(?<!empty )\b(?:potions?|elixirs?|wands?|scrolls?(?= (?:with|containing|\())|[0-9]+ charges"
    r"|magic(?:al)? (?:items?|weapons?|treasures?)|(?:is|are) (?:likely |also )?(?:magical|enchanted))"
    r"|\(magic(?:al)?(?=[,)!]))(?!\w)"
)


@cache
def _pattern() -> re.Pattern[str]:
    names = {name for edition in ("adnd", "bx") for name in entries("treasure")[edition]["miscellaneous"]}
    known = "|".join(re.escape(name) for name in sorted(names) if " " in name and " of " not in name)
    return re.compile(rf"(?i){_COUNT}(?P<what>{_ITEM}|\b(?:{known})\b)(?: ?\(?x ?(?P<times>[0-9]{{1,2}})\b)?{_CHARGES}")


def items_in(sentence: str) -> tuple[list[str], list[re.Match[str]]]:
    """The items that a sentence names, as the `treasure` command reads them, and its other signs of magic items."""
    items, rest = [], sentence
    for found in _pattern().finditer(sentence):
        power = found["power"]
        is_a_title = power and found["what"][0].isupper() and power[0].isupper() and sentence.strip(".:") != found[0]
        is_magic = not power or _POWERS.match(power) or "+" in found["what"] or (is_a_title and found.start())
        if is_magic and _is_here(found):
            items.append(_written(found))
            rest = rest.replace(found[0], ",")
    return items, list(filter(_is_here, _SIGN.finditer(rest)))


def _is_here(found: re.Match[str]) -> bool:
    return not _NOT_HERE.search(found.string[max(0, found.start() - 60) : found.start()])


def _written(found: re.Match[str]) -> str:
    if several := re.fullmatch(r"(?i)potions of (.+ and .+)", found["what"]):
        return f"potions ({several[1].lower()})"
    words = re.sub(r"(?i)[,(]|(?<=[0-9] )magic(?:al)? ", "", found["what"]).replace(":", " of").split()
    while len(words) > 3 and words[-1].islower() and words[-2] not in ("from", "to"):
        if not (words[2].istitle() or is_verb(words[-1], "verbs") or is_grammar(words[-1]) or words[-1] == "hidden"):
            break
        words.pop()
    said = found["count"] or found["times"] or "1"
    count = str(number_in(said) or said)
    charges = [f"({found['charges']} charges)"] if found["charges"] else []
    return " ".join([count] * (count != "1") + words + charges).lower()
