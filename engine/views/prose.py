"""Log lines, and the writing of sentences about one combatant or many."""

import re
from collections.abc import Iterable
from typing import Literal

from engine.records import Record

# "tally" is a figure that a narrow screen may drop.
Tone = Literal["plain", "round", "quiet", "tally", "harm", "good", "ask", "warning", "note"]

_PLURAL_VERBS = {"is": "are", "has": "have", "must": "must"}


class Part(Record):
    text: str
    tone: Tone = "plain"


class Line(Record):
    """One line of the log. A `minor` one is left out where room is short."""

    parts: tuple[Part, ...]
    minor: bool = False

    def __str__(self) -> str:
        return " ".join(part.text for part in self.parts)


class _Sentence(Record):
    """With subjects, `text` begins with a verb in the singular."""

    subjects: list[str]
    text: str
    tone: Tone


class Prose:
    """Collects an entry's sentences. The same thing said of several combatants becomes one sentence."""

    def __init__(self) -> None:
        self._lines: list[tuple[list[_Sentence], bool]] = []
        self._said: dict[str, _Sentence] = {}

    def line(self, text: str = "", tone: Tone = "plain", minor: bool = False) -> None:
        """Start a line."""
        self._lines.append(([], minor))
        self._said = {}
        self.add(text, tone)

    def add(self, text: str, tone: Tone = "plain") -> None:
        """Carry the line on."""
        if text:
            self._append(_Sentence([], text, tone))

    def say(self, who: str, predicate: str, tone: Tone = "plain") -> None:
        """Carry the line on with a sentence about someone. Nothing is said of nobody."""
        if not who:
            return
        if predicate not in self._said:
            sentence = _Sentence([], predicate, tone)
            self._append(sentence)
            self._said[predicate] = sentence
        self._said[predicate].subjects.append(who)

    def lines(self) -> tuple[Line, ...]:
        return tuple(Line(tuple(map(_written, line)), minor) for line, minor in self._lines if line)

    def _append(self, sentence: _Sentence) -> None:
        if not self._lines:
            self.line()
        self._lines[-1][0].append(sentence)


def _written(sentence: _Sentence) -> Part:
    subjects = list(dict.fromkeys(sentence.subjects))
    if not subjects:
        return Part(sentence.text, sentence.tone)
    verb, space, rest = sentence.text.partition(" ")
    if len(subjects) > 1:
        verb = _PLURAL_VERBS.get(verb, verb.removesuffix("s"))
    return Part(f"{in_runs(subjects)} {verb}{space}{rest}.", sentence.tone)


def in_runs(ids: Iterable[str], joint: str = ", ") -> str:
    """Ids with each run of three or more cut short: "S1-S3, S5"."""
    runs: list[list[str]] = []
    expected = None
    for who in ids:
        if who != expected:
            runs.append([])
        runs[-1].append(who)
        numbered = re.fullmatch(r"([^\W\d]+)([0-9]{1,9})", who)
        expected = numbered and f"{numbered[1]}{int(numbered[2]) + 1}"
    return joint.join(f"{run[0]}-{run[-1]}" if len(run) > 2 else joint.join(run) for run in runs)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
