"""The working of an attack. A step is saved as a reason code and its numbers, and put into words here."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

from engine.records import Record

_DRAGON = "Dragon #126"
_JB = "JB, Revisiting Variable Weapon Damage"
_BOOK = "the rulebook"
_ENTRY = "the monster's entry"
_ITEM = "the weapon's description"
_DM = "the DM"
_RULING = "Barrow's ruling"
# The rulings that have steps of their own are those that fill out the articles.
_HOUSE_RULES = (_DRAGON, _JB, _RULING)


class Wording(NamedTuple):
    """The words for one kind of step, and its source.

    In `brief` and `full`, {v} is the step's value, {of} the number it started from, and {w} its word.

    `role` is its place in the one-line working: "added" to the d20, a "remark" after that, a "figure" of the damage,
    a "reason" that the damage changed, or "silent".
    """

    role: Literal["added", "remark", "figure", "reason", "silent"]
    brief: str
    full: str
    source: str


_WORDING = {
    "piercing-max": Wording("silent", "max {v}", "armor piercing: the maximum is {v}, not {of}", _JB),
    "piercing": Wording("added", "{v:+} vs armor", "a true two-hander against worn armor: {v:+} to hit", _JB),
    "cramped": Wording("added", "{v:+} cramped", "a true two-hander is cramped in a dungeon: {v:+} to hit", _JB),
    "cramped-max": Wording("silent", "max {v}", "cramped: the maximum falls from {of} to {v}", _JB),
    "attack-bonus": Wording("added", "{v:+} attack", "the attack bonus for level or hit dice: {v:+} to hit", _BOOK),
    "table-repeats": Wording("added", "{v:+} table", "the attack table repeats its number here: {v:+} to hit", _BOOK),
    "strength-hit": Wording("added", "{v:+} Str", "Strength: {v:+} to hit", _BOOK),
    "dexterity-hit": Wording("added", "{v:+} Dex", "Dexterity: {v:+} to hit", _BOOK),
    "magic-hit": Wording("added", "{v:+} magic", "magic weapon: {v:+} to hit", _ITEM),
    "own-hit": Wording("added", "{v:+} {w}", "{w}: {v:+} to hit", _DM),
    "feature-hit": Wording("added", "{v:+} {w}", "{w}: {v:+} to hit", _BOOK),
    "targets-feature": Wording("added", "{v:+} {w}", "{w}, on the target's part: {v:+} to hit", _BOOK),
    "armor-type": Wording("added", "{v:+} on {w}", "this weapon against {w}: {v:+} to hit", _BOOK),
    "frail": Wording("added", "{v:+} frail", "frail or badly wounded: {v:+} to hit", _JB),
    "situation": Wording("added", "{v:+} {w}", "{w}: {v:+} to hit", _BOOK),
    "modifier": Wording("added", "{v:+}", "modifier: {v:+} to hit", _DM),
    "armor": Wording("remark", "AC {v:+} {w}", "{w}: armor class {v:+}", _BOOK),
    "hit-total": Wording("silent", "", "{v} is the player's own total, so none of their bonuses is added again", _DM),
    "falls-short": Wording("silent", "", "{v} is less than the {of} needed: a miss", _BOOK),
    "natural-20": Wording("remark", "natural 20", "a natural 20 always hits", _BOOK),
    "natural-1": Wording("remark", "natural 1", "a natural 1 always misses", _BOOK),
    "automatic": Wording("remark", "{w}", "{w}: no roll is needed", _BOOK),
    "foiled": Wording("remark", "displaced", "the first attack at one who is displaced always misses", _BOOK),
    "ruled": Wording("remark", "ruled a {w}", "the DM rules it a {w}", _DM),
    "dice": Wording("figure", "{v}", "{w} gives {v}", _BOOK),
    "named-dice": Wording("figure", "{w} {v}", "{w} gives {v}", _BOOK),
    "capped": Wording("figure", " capped at {v}", "{of} is over the maximum, so {v}", _JB),
    "margin": Wording("figure", "{v} over", "roll-over damage: {v} over the number needed", _JB),
    "bare-hit": Wording("figure", "bare hit, {v}", "roll-over damage: a hit does at least {v}", _RULING),
    "raised-max": Wording("silent", "", "Strength and magic move the maximum from {of} to {v}", _RULING),
    "unused": Wording("figure", "{v} unused", "roll-over damage has no damage roll, so the {v} is not used", _JB),
    "damage-total": Wording(
        "figure", "{v} in all", "{v} is the player's own total, so none of their bonuses is added again", _DM
    ),
    "strength": Wording("figure", "{v:+} Str", "Strength: {v:+} damage", _BOOK),
    "strength-twice": Wording("figure", "{v:+} Str twice", "Strength counts twice in both hands: {v:+} damage", _JB),
    "magic": Wording("figure", "{v:+} magic", "magic weapon: {v:+} damage", _ITEM),
    "feature-damage": Wording("figure", "{v:+} {w}", "{w}: {v:+} damage", _BOOK),
    "maximum": Wording("figure", "{v} at its maximum", "the helpless take the most that {w} can give: {v}", _BOOK),
    "bonus": Wording("figure", "{v:+}", "{w}: {v:+} damage", _DM),
    "least": Wording("reason", "at least 1", "a hit does at least 1", _BOOK),
    "multiplied": Wording("reason", "x{v} {w}", "{w}: {of} times {v}", _BOOK),
    "scaled": Wording("reason", "{v}% {w}", "{w}: {v}% of {of}", _BOOK),
    "to-subdue": Wording("remark", "to subdue", "it is struck to subdue, and cannot kill", _DM),
    "cannot-subdue": Wording("remark", "it cannot be subdued", "it never yields, so the blow is for real", _DM),
    "pulled": Wording("reason", "pulled", "a blow to subdue leaves 1 hit point: {v} in place of {of}", _DM),
    "image": Wording("remark", "but it is a mirror image", "it finds a mirror image, which vanishes", _BOOK),
    "needs": Wording("reason", "needs {w}", "it takes {w} to harm this creature: no damage", _ENTRY),
    "strikes-as": Wording("silent", "", "a monster of these hit dice strikes as a magic weapon", _BOOK),
    "silver": Wording("silent", "", "silver is enough to harm it", _ENTRY),
    "immune": Wording("reason", "{w} cannot harm it", "{w} cannot harm this creature", _ENTRY),
    "one-point": Wording("reason", "only 1 for {w}", "{class}: 1 point", _DRAGON),
    "one-plus": Wording("reason", "{w}: 1 + Str + magic", "{class}: 1 + Strength + magic, so {v}", _DRAGON),
    "half": Wording("reason", "half for {w}", "{class}: half of {of}", _DRAGON),
    "full": Wording("silent", "", "{class}: full damage", _DRAGON),
    "entangles": Wording("reason", "entangles", "it entangles, and does no damage", _ITEM),
    "nothing": Wording("reason", "useless against it", "{w} does nothing to these undead", _DRAGON),
    "bane": Wording("reason", "bane weapon", "a bane weapon does its full damage to undead", _DRAGON),
    "freed": Wording("reason", "{w} does it all", "{w} weapons do full damage to undead under these rules", _DRAGON),
    "halved": Wording("reason", "half from {w}", "it takes half from {w}: half of {of}", _ENTRY),
    "doubled": Wording("reason", "doubled by {w}", "{w} doubles {of}", _ENTRY),
    "changed": Wording("reason", "{v} for {w}", "{w}: {v} in place of {of}", _ENTRY),
    "absorbed": Wording("reason", "{v} past {w}", "{w} absorbs all but {v} of {of}", _BOOK),
    "haunt": Wording("reason", "a haunt takes 1 + magic", "a haunt takes 1 plus the magic bonus: {v}", _ENTRY),
    "demilich-one": Wording("reason", "a demilich takes 1", "a demilich takes 1 point from this weapon", _ENTRY),
    "demilich-full": Wording("silent", "", "this class and weapon together do a demilich full damage", _ENTRY),
    "cold-iron": Wording("reason", "doubled by cold iron", "cold iron doubles {of}", _ENTRY),
    "slays": Wording("silent", "", "the weapon's magic slays it outright", _ITEM),
    "may-destroy": Wording("silent", "", "the weapon's magic destroys it on a d100 of {v} or less", _ITEM),
    "overruled": Wording("reason", "ruled", "the DM rules {v} damage in place of {of}", _DM),
}

_EDGE = {"stabbing": "point", "cleaving": "blade", "crushing": "blunt"}
_BODY = {"skeletal": "bone", "corporeal": "corpse", "noncorporeal": "spirit"}

AttackResult = Literal["miss", "entangled", "none", "damage"]


class Step(Record, array_like=True):
    """One thing that changed an attack. In a step of the class table, `word` is "cleaving skeletal" or the like."""

    code: str
    value: int = 0
    of: int = 0
    word: str = ""

    @property
    def role(self) -> str:
        return _WORDING[self.code].role

    @property
    def in_short(self) -> str:
        return self._worded(_WORDING[self.code].brief)

    @property
    def brief(self) -> str:
        """The step's `in_short`, with the punctuation that joins it to the one-line working."""
        if self.code == "unused":
            return f"{self.in_short}, "
        return f", {self.in_short}" if self.role == "reason" else self.in_short

    @property
    def why(self) -> str:
        return self._worded(_WORDING[self.code].full)

    @property
    def source(self) -> str:
        return _WORDING[self.code].source

    @property
    def is_house_rule(self) -> bool:
        return self.source in _HOUSE_RULES

    @property
    def in_full(self) -> str:
        """The step as a line of the long working, with its source."""
        return f"{self.why} ({'house rule: ' if self.is_house_rule else ''}{self.source})"

    def _worded(self, template: str) -> str:
        words = {"w": self.word}
        kind, _, body = self.word.partition(" ")
        if kind in _EDGE and body in _BODY:
            words = {"w": f"{_EDGE[kind]} on {_BODY[body]}", "class": f"{kind} weapon against {body} undead"}
        return template.format(v=self.value, of=self.of, **words)


class Outcome(Record):
    """How one attack came out.

    Attributes:
        needed: The table's number.
        roll: The d20, or the total that a player called.
        total: The d20 with all modifiers.
        aim: The steps up to the hit or miss.
        harm: The steps from there to the damage.
        destroys: The percent chance that this hit destroys the target outright, a separate result.
    """

    needed: int
    roll: int
    total: int
    effect: AttackResult
    damage: int = 0
    aim: tuple[Step, ...] = ()
    harm: tuple[Step, ...] = ()
    destroys: int = 0

    @property
    def hit(self) -> bool:
        return self.effect != "miss"

    @property
    def is_touch(self) -> bool:
        """A hit that never had damage to do, such as a ghost's."""
        return self.effect == "none" and not self.harm

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.aim + self.harm

    def in_brief(self, with_damage: bool = True) -> str:
        """The working on one line: "14-2 cramped* vs 9; 7+1 Str, x2 backstab: 16"."""
        remarks = [step.brief for step in self.aim if step.role == "remark"]
        added = joined(step for step in self.aim if step.role == "added")
        if self.roll or not remarks:
            remarks.insert(0, f"{self.roll}{added} vs {self.needed}")
        aim = ", ".join(remarks)
        harm = joined(self.harm).removeprefix(", ")
        is_bare = harm == str(self.damage)
        if not self.hit or not harm or (is_bare and not with_damage):
            return aim
        if is_bare or self.effect == "entangled" or not with_damage:
            return f"{aim}; {harm}"
        return f"{aim}; {harm}: {self.damage}"


def joined(steps: Iterable[Step]) -> str:
    """The steps in brief, with an asterisk after each run of house rules."""
    runs = groupby((step for step in steps if step.role != "silent"), key=lambda step: step.is_house_rule)
    return "".join("".join(step.brief for step in run) + ("*" if is_house else "") for is_house, run in runs)
