"""Putting a heading together again where a line break or a stop has parted a name."""

import re
from collections.abc import Callable

from engine.number_words import NUMBER_WORDS
from engine.refusal import quoted
from engine.statlines.blocks import Block
from engine.statlines.labels import CLASS_WORDS

_PLACE = re.compile(
    r"(?i)^\W*[a-z]?[0-9]|\b(?:\w*room|chamber|hall|cave|cavern|lair|den|nest|crypt|tomb|cell|cellar|pit|pool|well|tower"
    r"|barracks|quarters|kitchen|chapel|shrine|temple|vault|corridor|passage|stair|bridge|gate|entrance|post|camp|area"
    r"|level|monster|creature|encounter|enemie|foe|npc|villain|stat|statistic|appendix|bestiary|roster|table)s?\b"
)
_CAPITALIZED = r"[A-Z][\w'-]*,?(?: (?:(?:of|the) )*[A-Z][\w'-]*,?){0,3}"
_NAME_THEN_CLASS = re.compile(
    rf"(?m)(?:^|(?<=[.:!?] ))({_CAPITALIZED})(?:[:.]\s|\n| is (?=an? ))(?:an? )?"
    rf"(?=(?i:[0-9]{{1,2}}(?:st|nd|rd|th)[- ]|level [0-9]|(?:[a-z-]+ )?(?:{CLASS_WORDS}),? (?:level )?[0-9]))"
    rf"((?i:[^\n.:]{{0,40}}\b(?:{CLASS_WORDS}|wizard)\b[^\n.:]{{0,30}})[\s.:]*)\Z"
)
# The start of a name ends one line, and its last words have the next to themselves.
_TWO_LINES = re.compile(
    r"(?m)^(.*[A-Za-z,-])\n((?!(?:The|An?) )[A-Z][A-Za-z'-]*(?: [A-Za-z'-]+){0,2})(?: ?\([0-9]+\))?[\s:;,.(\[-]*\Z"
)
_LEADS_ON = re.compile(
    r"(?i)(?:[a-z]-|\b(?:the|of|giant|great|greater|lesser|huge|large|young|dire|black|white|red|green|blue|gr[ae]y)"
    r"|[a-z,] (?:an?|the) [a-z-]+(?: [a-z-]+)?)$"
)


def is_place(title: str) -> bool:
    """Whether a title is that of a room or a list, and no creature's name."""
    return bool(_PLACE.search(title))


def with_whole_name(block: Block, is_known: Callable[[str], bool]) -> str:
    """The block's heading, with its name on one line. A line above that could be a name's or a title is a doubt."""
    heading = block.heading
    if (found := _NAME_THEN_CLASS.search(heading)) and not is_place(found[1]):
        return f"{heading[: found.start()]}{found[1]}, {found[2].replace(',', '')}"
    if not (found := _TWO_LINES.search(heading)):
        return heading
    above, below = found[1], found[2]
    words = above.split()
    if words[0].lower() in NUMBER_WORDS and len(words) < 3:
        return heading
    if words[0].strip(",").lower() == below.split()[0].lower() or above.isupper() != below.isupper():
        return heading
    is_title = bool(re.fullmatch(_CAPITALIZED, above))
    is_one_name = any(is_known(" ".join([*words[-last:], below])) for last in (1, 2, 3))
    if is_one_name or (_LEADS_ON.search(above) and not (is_title and is_known(above))):
        return f"{heading[: found.end(1)]}{'' if above.endswith('-') else ' '}{heading[found.start(2) :]}"
    if is_title and not above.endswith(",") and not is_place(above) and not is_known(below):
        block.doubt("name", f"{quoted(above)}, on the line above, may be the start of its name.")
    return heading
