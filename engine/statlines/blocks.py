"""Cutting a text into one block for each creature: its heading, its labelled values and the prose after it."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from engine.refusal import MAX_COMBATANTS, OpenRefusal
from engine.statlines.doubts import Doubt, DoubtKind
from engine.statlines.labels import Label, find_labels
from engine.statlines.tidy import unwrapped

# How far a value, and the prose on either side of a block, is followed.
_VALUE_REACH = 4_000
_PROSE_REACH = 1_500

_ANCHORS = ("ac", "ascending", "hd", "hp")
_STOPS = re.compile(r"[()\[\]]|\n\n?|(?<!\bft)(?<!\bvs)(?<!\blbs)(?<!\b[Nn]o)(?<!\.[a-z])\.(?=\s[A-Z0-9]|\n)")
_RUNS_ON = re.compile(r"(?:[,/+&x-]|\b(?:or|and|by|to|of))$")
_BEFORE_RUN_ON_NAME = re.compile(
    r"[;,] (?=[^;,]*$)(?=.*[A-Za-z]{3})|(?<=[0-9)'\"A-Z]) (?=(?:[0-9]+ )?[A-Z][A-Za-z]{2})"
)
_WHOLE_STAT_LINE = re.compile(r"(?i)\b(?:ac|hd|hp)[\s:]*-?[0-9].*\b(?:ac|hd|hp)[\s:]*-?[0-9]", re.DOTALL)
_UNLABELLED_ATTACK = re.compile(
    r"[,;] ((?:[0-9] ?x? )?[A-Za-z]{3,15}(?:[ /][a-z]{3,15})?(?:/[a-z]{3,15}){0,4} \(?(?:[0-9]?d[0-9]|[0-9]-[0-9]).*)"
)
_ROLL = r"(?:[0-9]{1,2}d[0-9]{1,3}|[0-9]{1,2}-[0-9]{1,2}(?= ?/)|(?<=/)[0-9]{1,2}-[0-9]{1,2})(?:[-+][0-9]{1,2})?"
_UNLABELLED_DAMAGE = re.compile(rf"(?:(?<=[0-9)\]*'\"])[,;]?|[,;]) ({_ROLL}(?: ?/ ?{_ROLL}){{0,20}})(?! ?h)(?=$|[ ,;])")
_DAMAGE_BY = re.compile(r"[,;] ([0-9]{1,2}-[0-9]{1,2})/([a-z]{3,15})\b")  # "1-6/sword"
_BARE_DIE = re.compile(r"(?<=[,;] )d(?=(?:4|6|8|10|12)\b)")
_UNLABELLED_SAVE = re.compile(r"(?: (0))? ([FCTMDEH][0-9]{1,2}|N[MH])$")
HOW_MANY = re.compile(r"There\s(?:are|is)\s([0-9]{1,6})(?:\sof\sthem)?\s(?:in\sthis|here|present)")


@dataclass
class Block:
    """One creature's share of the text. Its readers add to `doubts` as they go.

    Attributes:
        text: All of it from the first label on.
        ascending_ac: Its armor class as written, once that has been taken for an ascending one.
        parts_doubted: For each doubt about one part of its attacks, that part.
        span: Where its labels and values are in the tidied text. The heading ends where they begin.
        bold: The phrases that were in bold in its heading.
    """

    heading: str
    values: dict[str, str]
    after: str
    doubts: list[str] = field(default_factory=list)
    text: str = ""
    ascending_ac: int | None = None
    parts_doubted: dict[str, str] = field(default_factory=dict)
    span: tuple[int, int] = (0, 0)
    bold: tuple[str, ...] = ()

    def __getitem__(self, key: str) -> str:
        return self.values.get(key, "")

    def doubt(self, kind: DoubtKind, *sentences: str) -> None:
        self.doubts += [Doubt(sentence, kind) for sentence in sentences]

    def doubt_part(self, part: str, doubt: str) -> None:
        self.doubt("attacks", doubt)
        self.parts_doubted[self.doubts[-1]] = part

    def settle(self, is_understood: Callable[[str], bool]) -> None:
        """Withdraws the doubts about those parts of its attacks that have turned out to be specials."""
        settled = {doubt for doubt, part in self.parts_doubted.items() if is_understood(part)}
        self.doubts[:] = [doubt for doubt in self.doubts if doubt not in settled]


@dataclass
class _Entry:
    """A label and the text up to the next: its value, then a `tail` that is prose or the next creature's name."""

    label: Label
    value: str
    tail: str

    @property
    def key(self) -> str:
        return self.label.key

    @property
    def has_tail(self) -> bool:
        return bool(re.search(r"[^\W_]", self.tail))

    @property
    def ends_in_name(self) -> bool:
        """Whether the entry ends as "Orcs (" or "Orcs:" does."""
        text = (self.tail if self.has_tail else self.value).rstrip()
        named = text.endswith((":", "(", "[")) and re.search(r"[^\W\d]{3}", text[-80:])
        return bool(named) and not HOW_MANY.search(self.tail)


def find_blocks(text: str) -> list[Block]:
    """The blocks of a tidied text. Each has an armor class, hit dice or hit points; not all are creatures."""
    entries = _entries(text)
    groups = _anchor_groups(entries)
    floors = [0, *(last + 1 for _, last in groups)]
    starts = [_first_entry(entries, first, floor) for (first, _), floor in zip(groups, floors, strict=False)]
    blocks, done = [], 0
    for (start, following), (_, anchor) in zip(pairwise([*starts, len(entries)]), groups, strict=True):
        end = next((at for at in range(anchor, following) if _ends_block(entries[at])), following - 1)
        last, begins = entries[end], entries[start].label.start
        if end + 1 == following < len(entries) and not last.has_tail:
            _give_back_name(last)
        heading = text[max(done, begins - _PROSE_REACH) : begins]
        done = last.label.end + len(last.value)
        reach = entries[following].label.start if following < len(entries) else len(text)
        prose = [entry.tail for entry in entries[start:end] if entry.has_tail]
        after = "\n".join([*prose, text[done : min(reach, done + _PROSE_REACH)]])
        whole = text[begins : min(reach, begins + _VALUE_REACH)]
        span = begins, last.label.end + len(last.value.rstrip()) + last.tail.startswith((")", "]"))
        values = _values(entries[start : end + 1])
        blocks.append(Block(heading, values, after[-2 * _PROSE_REACH :], text=whole, span=span))
    return blocks


def _entries(text: str) -> list[_Entry]:
    labels: list[Label] = []
    for label in find_labels(text):
        if not labels or not _is_bracketed(text, labels[-1], label):
            labels.append(label)
    entries = []
    for label, following in pairwise([*labels, Label("", len(text), len(text))]):
        gap = text[label.end : following.start]
        cut = _value_length(gap[:_VALUE_REACH])
        entries.append(_Entry(label, gap[:cut], gap[cut:][-_PROSE_REACH:]))
    return entries


def _is_bracketed(text: str, last: Label, label: Label) -> bool:
    """Whether a label only stands in brackets in the last one's value, as in "AC 4 (AC 6 from behind)"."""
    if label.start - last.end > 200:
        return False
    before = text[last.end : label.start]
    opened = before.rfind("(")
    closed = text.find(")", label.start, label.start + 200)
    if opened <= before.rfind(")") or closed < 0 or _value_length(before + ")") < len(before):
        return False
    return not _WHOLE_STAT_LINE.search(text, last.end + opened, closed)


def _value_length(gap: str) -> int:
    """Where a value ends: at a bracket that it did not open, a full stop, or a line that does not carry it on."""
    depth = 0
    for stop in _STOPS.finditer(gap):
        if stop[0] in "([":
            depth += 1
        elif stop[0] in ")]" and depth:
            depth -= 1
        elif stop[0] == "\n\n" or not (depth or (stop[0] == "\n" and _carries_on(gap, stop.start()))):
            return stop.start()
    return len(gap)


def _carries_on(gap: str, at: int) -> bool:
    line, more, _ = gap[at + 1 : at + 1_000].partition("\n")
    line = line.rstrip()
    if line.endswith((":", "(", "[")):
        return False
    if not more and re.fullmatch("[0-9 ]+", line):
        return True
    if re.fullmatch("[0-9]+(?: [0-9]+)+", line) and re.fullmatch("[0-9\\s]+", gap[:at]):
        return True  # Hit points in rows.
    if gap[at - 1 : at].isdigit() and re.fullmatch("[A-Z][a-z]{2}[^;]*,", line):
        return False
    if not more and line.endswith((";", ",")):
        return not re.search(r"[:(]", line) or line.count("(") == line.count(")") > 0
    joined = bool(_RUNS_ON.search(gap[max(0, at - 4) : at]))
    return line[:1].islower() or line.startswith(("(", "[", "+", "/", ",", "&")) or (joined and not line[:1].isupper())


def _anchor_groups(entries: list[_Entry]) -> list[tuple[int, int]]:
    """The first and last entry of each creature's armor class, hit dice and hit points."""
    groups: list[list[int]] = []
    seen: set[str] = set()
    last_tail = -1
    for at, entry in enumerate(entries):
        if entry.key in _ANCHORS:
            listed_again = entry.key == entries[at - 1].key == "hp" and not entries[at - 1].has_tail
            if not seen:
                groups.append([])
            elif entry.key in seen and not listed_again:
                # A repeat shows that another creature has begun. What came since its name is its own.
                cut = bisect_right(groups[-1], last_tail) or len(groups[-1])
                groups[-1:] = groups[-1][:cut], groups[-1][cut:]
                seen = {entries[moved].key for moved in groups[-1]}
            groups[-1].append(at)
            seen.add(entry.key)
        if entry.has_tail:
            last_tail = at
        if entry.ends_in_name or (_ends_block(entry) and not HOW_MANY.search(entry.tail)):
            seen = set()
    if len(groups) > 3 * MAX_COMBATANTS:
        raise OpenRefusal(f"This has too many stat lines. Give at most {MAX_COMBATANTS:,} creatures at a time.")
    return [(group[0], group[-1]) for group in groups]


def _ends_block(entry: _Entry) -> bool:
    """Whether an entry's bracket closes or prose follows it, so that later labels are not this creature's."""
    return entry.has_tail and (entry.tail[0] in ")]" or len(entry.tail.split()) > 12 or entry.ends_in_name)


def _first_entry(entries: list[_Entry], anchor: int, floor: int) -> int:
    """Where a block starts: labels such as Frequency or AL may stand between its name and its armor class."""
    floor = max(floor, anchor - 20)
    at = anchor
    while at > floor and not entries[at - 1].has_tail and not entries[at - 1].ends_in_name:
        at -= 1
    if at and entries[at - 1].ends_in_name:
        return at
    openings = [n for n in range(floor, anchor) if entries[n].key == "opening"]
    if openings and entries[anchor].label.start - entries[openings[0]].label.start < _PROSE_REACH:
        return openings[0] if openings[0] < at or (at and not entries[at - 1].has_tail) else at
    # With no name on a line of its own to be found, the labels on the way belong to the creature before.
    return at if at == 0 or entries[at - 1].has_tail else anchor


def _give_back_name(last: _Entry) -> None:
    """Cut the next creature's name off an entry's value.

    Where line breaks are lost, the next creature's name is at the end of this one's last value.
    """
    if cut := _BEFORE_RUN_ON_NAME.search(last.value[:300]):
        last.value = last.value[: cut.start()]


def _values(entries: list[_Entry]) -> dict[str, str]:
    """Each field's value on one line. Lists and notes add up; of any other label the first counts."""
    values: dict[str, str] = {}
    for entry in entries[:200]:
        value = unwrapped(" ".join(entry.value.split()).strip(" ;,."))
        if entry.key in ("notes", "spells"):
            values["special"] = f"{values['special']}; {value}"[:_VALUE_REACH] if "special" in values else value
        if entry.key in values and entry.key in ("hp", "special", "defenses", "notes"):
            values[entry.key] = f"{values[entry.key]}, {value}"[:_VALUE_REACH]
        elif entry.key == "damage" and values.get("damage", "").isdigit() and not values.keys() & {"hd", "level"}:
            values |= {"level": values["damage"], "damage": value}  # The first D of "D5; hp 24; D 1-6" is a druid.
        elif entry.key == "level" and value.isdigit() and values.get("level", "").isalpha():
            values["level"] += f" {value}"  # "Class: FTR, Level: 4".
        values.setdefault(entry.key, value)
    if re.match("- ?[0-9]", values.get("hd", "")):  # No hit dice are negative, so a dash follows every label.
        values = {key: value.removeprefix("-").lstrip() for key, value in values.items()}
    return _with_unlabelled(values)


def _with_unlabelled(values: dict[str, str]) -> dict[str, str]:
    """The values with the attacks and the save that have no label: "AC 5, bite 1-6", "AC 5 1d3/1d3 F2"."""
    if values.get("damage", "").isdigit() and "save" not in values and _UNLABELLED_DAMAGE.search(values.get("ac", "")):
        values["save"] = f"D{values.pop('damage')}"  # The D2 of "AC 4 1d8 D2" is a dwarf's save.
    if "save" not in values and (found := _UNLABELLED_SAVE.search(values.get("ac", ""))):
        values = ({"damage": "0"} if found[1] else {}) | values | {"ac": values["ac"][: found.start()]}
        values["save" if "hd" in values else "level"] = found[2]
    if not values.keys() & {"attacks", "damage"} and (found := _DAMAGE_BY.search(values.get("ac", ""))):
        values |= {"ac": values["ac"][: found.start()], "attacks": f"{found[2]} {found[1]}"}
    for key in ("ac", "hd", "hp", "move", "morale"):
        if not values.keys() & {"attacks", "damage"} and (found := _UNLABELLED_ATTACK.search(values.get(key, ""))):
            values |= {key: values[key][: found.start()], "attacks": found[1]}
    for key in ("ac", "hp", "move", "morale", "save", "hd"):
        found = _UNLABELLED_DAMAGE.search(_BARE_DIE.sub("1d", values.get(key, "")))
        if found and not values.keys() & {"attacks", "damage"} and (key != "hd" or "/" in found[1]):
            values |= {key: values[key][: found.start()], "damage": found[1]}
    return values
