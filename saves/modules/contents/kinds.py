"""The numbers that a name stands for: the module's own, the bestiary's, or a stand-in's."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from engine.commands.from_stat_line import add_command
from engine.creatures.bestiary import creature_names
from engine.creatures.classes import parse_classes
from engine.creatures.fields import with_fields
from engine.creatures.sheet import Attack, Sheet
from engine.editions import EditionName
from engine.fight.journal import Command
from engine.lookup import normalized, singulars
from engine.refusal import MAX_NAME, Refusal
from engine.statlines.reading import Reading
from saves.modules.contents.mentions import CLASS_AND_LEVEL, Mention
from saves.modules.contents.words import (
    ROLES,
    is_a,
    is_grammar,
    is_plural,
    nearest_kinds,
    respelled,
    same_kind,
    singular,
    stems,
)

_ROSTER = re.compile(rf"(?m)^[-* ]*([A-Z][A-Za-z' ]{{2,30}})[*:,( -]{{2,6}}[^\n]{{0,40}}?\b{CLASS_AND_LEVEL}")
_HIT_POINTS = re.compile(r"(?i) ?\([^()]{0,30}?(?:\bhp:? ?([0-9][0-9, ]*)|\b([0-9][0-9, ]*?) ?hp\b)")
_HIT_DICE = re.compile(r" ?\([^()]{0,30}?(?:\bHD:? ?([0-9]+(?:[-+][0-9])?)|(?<![-+0-9])([0-9]+(?:[-+][0-9])?)-HD)")
_PLAIN_ATTACK = (Attack("weapon", "1d6"),)


class Kinds:
    """The creatures that one module can name.

    Attributes:
        used: The names of the module's own creatures that a room has named.
        stand_ins: The names that neither the module nor the bestiary has numbers for.
        borrowed: For each name that is a sort of a known kind, as a marsh wight is, the bestiary's creature.
    """

    def __init__(self, edition: EditionName, own: Sequence[Sheet], readings: Iterable[Reading], outside: str) -> None:
        self.edition, self.own = edition, own
        self.used: set[str] = set()
        self.stand_ins: list[str] = []
        self.borrowed: dict[str, str] = {}
        self._bestiary = {normalized(name): sheet for name, sheet in creature_names(edition, own).items()}
        self._classed = {normalized(name): f"{held} {level}" for name, held, level in _ROSTER.findall(outside)}
        self._module: dict[str, Reading] = {}
        self._known: dict[str, bool] = {}
        self._first_words = {key.split()[0] for key in (*self._bestiary, *self._classed) if " " in key}
        self.learn(readings)

    def learn(self, readings: Iterable[Reading]) -> None:
        """Keep the numbers that the module gives for each name. The first that has its attacks serves."""
        for reading in readings:
            key = normalized(tidy_name(reading.sheet.name))
            if key not in self._module or self._module[key].stand_in_attacks > reading.stand_in_attacks:
                self._module[key] = reading
                self._first_words.update(key.split()[:-1][:1])
        self._known.clear()

    def may_begin(self, word: str) -> bool:
        """Whether some name of several words begins with this one."""
        return singular(word).partition("-")[0] in self._first_words or word.lower() in self._first_words

    def knows(self, name: str) -> bool:
        if name not in self._known:
            is_own = self.in_module(name) or normalized(name) in self._classed
            self._known[name] = bool(self.listed(name) or is_own)
        return self._known[name]

    def listed(self, name: str) -> Sheet | None:
        return next((self._bestiary[key] for key in _forms(name) if key in self._bestiary), None)

    def in_module(self, name: str) -> Reading | None:
        return next((self._module[key] for key in _forms(name) if key in self._module), None)

    def add_read(self, reading: Reading, count: str) -> Command:
        """The `add` for a stat line. One that gives only hit points has the numbers that the module gives elsewhere."""
        full, usual = self.in_module(reading.sheet.name), self.listed(reading.known)
        is_bare = reading.stand_in_attacks and usual and (usual.ac, usual.hd) == (reading.sheet.ac, reading.sheet.hd)
        source = full if full and is_bare and not full.stand_in_attacks else reading
        self.used.add(source.sheet.name)
        hp = reading.hp or ()
        hp = hp if count == str(len(hp)) else hp[:1] if len(set(hp)) == 1 else ()
        return self._add(source.sheet, reading.sheet.name, count, hp, source.known)

    def add_named(self, mention: Mention, count: str, doubts: list[str]) -> Command:
        """The `add` for creatures that have no stat line in their room."""
        name = tidy_name(mention.name, is_one=True)
        said = _HIT_POINTS.match(mention.after)
        hp = tuple(map(int, re.findall("[0-9]{1,3}", said[1] or said[2]))) if said else mention.hit_points
        hp = hp if all(hp) and (len(hp) == 1 or count == str(len(hp))) else ()
        if classed := mention.classed or self._classed.get(normalized(mention.kind)):
            with suppress(Refusal):
                classes = parse_classes(classed.lower().replace("m-u", "mu").replace("ftr", "f"))
                sheet = Sheet(name, role="npc", classes=classes, hd=str(max(1, classes[0].level)), ac=7)
                self._stand_in(name, "AC 7 and one attack for 1d6", doubts)
                return self._add(replace(sheet, attacks=_PLAIN_ATTACK), name, count, hp, "")
        if reading := self.in_module(name) or self._akin(mention):
            self.used.add(reading.sheet.name)
            return self._add(reading.sheet, name, count, hp, reading.known)
        like = self.listed(name) or self._nearest(mention, name, doubts)
        sheet = like or Sheet(name, ac=7, hd="1", attacks=_PLAIN_ATTACK)
        dice = _HIT_DICE.match(mention.after)
        if hd := mention.hd or (dice and (dice[1] or dice[2])):
            with suppress(Refusal):
                sheet = with_fields(sheet, {"hd": hd})
        if like is None:
            self._stand_in(name, f"AC 7, HD {sheet.hd} and one attack for 1d6", doubts)
        return self._add(sheet, name, count, hp, like.name if like else "")

    def _akin(self, mention: Mention) -> Reading | None:
        """The module's creature that a name is a sort of, or is short for: "the slug" is its one giant slug."""
        if self.listed(mention.name):
            return None
        if reading := self.in_module(mention.kind):
            return reading
        longer = [one for name, one in self._module.items() if name.endswith(f" {normalized(mention.name)}")]
        return longer[0] if len(longer) == 1 and mention.sort != "role" else None

    def _stand_in(self, name: str, numbers: str, doubts: list[str]) -> None:
        """Say which numbers stand in, in the first room that has the creature."""
        if name not in self.stand_ins:
            self.stand_ins.append(name)
            doubts.append(f"{name}: Its numbers are not given, so {numbers} stand in.")

    def _nearest(self, mention: Mention, name: str, doubts: list[str]) -> Sheet | None:
        """The bestiary's creature that lends its numbers. It is a doubt unless that is much the same creature."""
        word = singular(mention.kind).rpartition("-")[2]
        known = self.listed(mention.kind)
        near = known or self.listed(f"giant {word}") or self.listed(nearest_kinds().get(word, word))
        if not mention.kind and mention.sort == "role":
            usual = "medium" if mention.has("casters") else "veteran" if mention.has("leaders") else "bandit"
            near = self.listed(usual)
        if near is None or (mention.sort == "near" and mention.has("people")):  # A fungus man is no fungus.
            return None
        extra = [added for added in name.lower().split() if added not in mention.kind.lower()]
        ranks = ("chief", "leader") if mention.has("chiefs") else ("leader", "chief") if mention.has("leaders") else ()
        ranked = next(filter(None, (self.listed(f"{near.name} {rank}") for rank in ranks)), None)
        is_other = any(is_a(added, "changes", "casters") or (is_a(added, "leaders") and not ranked) for added in extra)
        is_common = not mention.kind and (mention.has("followers") or (mention.has("people") and mention.is_plural))
        is_alike = word in stems(near.name) and not is_a(word, "of many sizes")
        is_same = stems(name) == stems(near.name) and not mention.has("everyday") and set(extra) <= {"giant"}
        if not is_same and (is_other or not (known or same_kind(word) or is_common or is_alike)):
            self._stand_in(name, f"those of the bestiary's {near.name.lower()}", doubts)
        elif is_same or ranked or not known or any(not is_a(added, *ROLES) for added in extra):
            self.borrowed[name] = (ranked or near).name
        return ranked or near

    def _add(self, sheet: Sheet, name: str, count: str, hp: Sequence[int], known: str) -> Command:
        is_whole = normalized(name) in self._bestiary
        name = tidy_name(name, is_one=is_whole or (count == "1" and not self.listed(name)))
        if (same := self.listed(name)) and _is_spelled_alike(same.name, name):
            name = same.name
        command = add_command(replace(sheet, name=name), count, hp, known, self.edition, self.own)
        return Command("add", {**command.fields, "what": name})


def tidy_name(name: str, *, is_one: bool = False) -> str:
    """A name in the singular, and with a capital: "GIANT RATS" is a "Giant rat", but "Black Hild" stays as she is.

    If it `is_one` creature's, a last s may be part of it: "Silas".
    """
    head, mark, rest = ([*re.split(r"( of |,| \()", name[:MAX_NAME], maxsplit=1), "", ""])[:3]
    *first, last = head.split() or [name]
    is_kind = any(is_a(word, *ROLES) or singular(word) in nearest_kinds() for word in head.split()[-1:])
    if is_plural(last) and (is_kind or not is_one):
        last, is_kind = singular(last), True
    name = " ".join([*first, last]) + mark + rest
    if name.isupper() or (is_kind and not any(map(is_grammar, first))):
        name = name.lower()
    return name[:1].upper() + name[1:]


def _is_spelled_alike(first: str, second: str) -> bool:
    """Whether two names differ only as "Owl bear" and "Owlbear" do, or "Rat, giant" and "Giant rat"."""
    ours, theirs = normalized(first).split(), normalized(second).split()
    return sorted(ours) == sorted(theirs) or "".join(ours) == "".join(theirs)


def _forms(name: str) -> list[str]:
    key = normalized(name)
    first, _, rest = key.partition(" of ")
    return [
        respelled(form) for form in (key, *singulars(key), f"{singular(first)} of {rest}" if rest else singular(key))
    ]
