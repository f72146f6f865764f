"""What a note's headings say of the lines below them."""

import re
from dataclasses import dataclass

from engine.party.written.labels import label_for

# Headings under which the numbers are not the character's own, or not today's.
ASIDE = re.compile(
    r"(?i)\b(?:sav(?:es|ing)|notes?|history|background|backstory|log|journal|sessions?|mounts?|animals?|pets?|familiar"
    r"|advancement|progression|skills|languages|description|appearance|personality|features|special)\b"
)
PART = re.compile(
    r"(?i)\b(?:info\w*|details|basics?|stat(?:s|istics)|abilit\w+|attributes|scores|combat|overview|summary|identity"
    r"|vitals|profile|core|sheet|party|roster|characters|pcs|retainers|henchmen|hirelings)\b"
)
_OTHERS = re.compile(
    r"(?i)\b(?:npcs?|villains?|enemies|foes|rivals?|monsters|bestiary|encounters?|non-player|graveyard|fallen|deceased"
    r"|(?:party|group|shared) (?:loot|treasure|gold|funds?|inventory|equipment|gear))\b"
)
_HENCHMEN = re.compile(r"(?i)(?:retainers|henchmen|hirelings)\b")
DEEPEST = 7  # A line that stands alone as a title is below every heading.


@dataclass
class Section:
    """The heading that is in force.

    Attributes:
        kind: A label, such as "weapons"; "aside"; "others", for what is no member's; or empty.
        henchmen_depth: The depth of a heading above that says these are henchmen, or 0.
    """

    kind: str = ""
    depth: int = 0
    henchmen_depth: int = 0

    def enter(self, title: str, depth: int, *, is_a_character: bool) -> None:
        """Take in a heading. One that is deeper than this, and is no label or character, is a part of it."""
        if _HENCHMEN.match(title):
            self.henchmen_depth = depth
        elif depth <= self.henchmen_depth and not label_for(title):
            self.henchmen_depth = 0
        if depth <= self.depth or not self.kind or (self.kind != "others" and (label_for(title) or is_a_character)):
            self.kind, self.depth = "" if is_a_character else _kind(title), depth

    def end_run(self) -> None:
        """End a section that has only a plain line for its title."""
        if self.depth == DEEPEST and self.kind != "others":
            self.kind = ""


def is_bare_title(line: str) -> bool:
    """Whether a line with no mark of a heading is one all the same, as `Retainers` or `The Fallen` is."""
    words = re.sub("(?i)^(?:the|our) ", "", line)
    return bool(label_for(line) or _OTHERS.fullmatch(words) or _HENCHMEN.fullmatch(words))


def _kind(title: str) -> str:
    if _OTHERS.search(title):
        return "others"
    return label_for(title) or ("aside" if ASIDE.search(title) and not re.search(r"(?i)\bparty\b", title) else "")
