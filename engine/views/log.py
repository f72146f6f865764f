"""A fight's log in words, for one audience."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.fight.journal import Entry, Journal
from engine.fight.labels import shown_name
from engine.fight.state import Fight
from engine.records import Record
from engine.views.audience import THE_DM, Audience, Sight
from engine.views.dm_log import tell_dm
from engine.views.player_log import tell_players
from engine.views.rows import dotted
from engine.views.sentences import Line, Part, Row
from engine.views.whole_names import WholeNames, whole_names, with_whole_names

_BATCH = 16
_SHORT_NAME = 7  # The columns always have room for this.
_OWN_WORDS = ("note", "roll", "treasure", "import")
_NOTHING = Line.of("Nothing comes of it.", "quiet")


class Passage(Record):
    """One entry in words. `entry` is its id, or 0 for the players, to whom a gap in the numbers would be a clue."""

    entry: int
    lines: tuple[Line, ...]


class Log:
    """Tells entries as they are asked for, and remembers what it has told for as long as that holds.

    A line can be of any length. Fitting it to a page is the caller's business.
    """

    def __init__(self, audience: Audience = THE_DM, *, is_for_reading: bool = False) -> None:
        """Sentences name characters by their ids, which commands take, unless the log `is_for_reading`."""
        self.audience, self._is_for_reading = audience, is_for_reading
        self._told: dict[int, Passage] = {}
        self._premises: object = None
        self._names: WholeNames = ()
        self._longest_name = 0
        self._corrections: dict[int, Entry] = {}

    def passages(self, journal: Journal, start: int = 0) -> list[Passage]:
        """The passages for the entries from this place on."""
        self._check_premises(journal)
        self._tell(journal, start, len(journal.entries))
        return [told for entry in journal.entries[start:] if (told := self._told[entry.id]).lines]

    def passage(self, journal: Journal, place: int) -> Passage:
        """The entry at this place. Its neighbours are told with it, as that takes one replay."""
        self._check_premises(journal)
        return self._told_at(journal, place)

    def backwards(self, journal: Journal) -> Iterator[Passage]:
        """The passages from the newest back. Only those that are taken cost anything."""
        self._check_premises(journal)
        for place in reversed(range(len(journal.entries))):
            if (told := self._told_at(journal, place)).lines:
                yield told

    def _told_at(self, journal: Journal, place: int) -> Passage:
        entry_id = journal.entries[place].id
        if entry_id not in self._told:
            start = place - place % _BATCH
            self._tell(journal, start, min(start + _BATCH, len(journal.entries)))
        return self._told[entry_id]

    def _check_premises(self, journal: Journal) -> None:
        """Forget what has been told, if it no longer holds.

        A correction rewrites what follows it, and a new secret rewrites the players' whole log.
        """
        fight = journal.fight
        secrets: object = None
        if self.audience.players:
            secrets = (
                fight.seen,
                [(c.id, c.hidden, c.unseen, c.alias, c.name, c.side) for c in fight.combatants.values()],
            )
        characters = [(one.id, one.name) for one in fight.characters if not one.alias]
        self._names = whole_names(characters, map(shown_name, fight.combatants.values()))
        whole = dict(self._names)
        shown = (who for who, _ in characters if not fight.combatants[who].hidden)
        self._longest_name = max((len(whole.get(who, who)) for who in shown), default=0)
        premises = journal.fight_id, secrets, self._names, self._longest_name
        if premises != self._premises:
            self._premises, self._told = premises, {}
        old, new = self._corrections, journal.corrections
        if old is not new and (changed := [at for at in old | new if old.get(at) != new.get(at)]):
            first = min(changed)
            self._told = {entry_id: told for entry_id, told in self._told.items() if entry_id < first}
        self._corrections = new

    def _tell(self, journal: Journal, start: int, stop: int) -> None:
        start = next((at for at in range(start, stop) if journal.entries[at].id not in self._told), stop)
        sight = Sight(journal.fight, self.audience.character)
        for _, (before, entry) in zip(range(start, stop), journal.history(start), strict=False):
            if self.audience.players:
                number, lines = 0, self._laid_out(tell_players(before, journal.events_of(entry), sight))
            else:
                number, lines = entry.id, self._for_dm(journal, before, entry)
            if self._names or self._longest_name > _SHORT_NAME:
                lines = _named(lines, self._names, self._longest_name, entry.command.verb in _OWN_WORDS)
            if self._is_for_reading and entry.command.verb not in _OWN_WORDS:
                lines = tuple(_with_names_in_sentences(line, self._names) for line in lines)
            self._told[entry.id] = Passage(number, lines)

    def _for_dm(self, journal: Journal, before: Fight, entry: Entry) -> tuple[Line, ...]:
        if entry.corrects:
            return self._correction(journal, entry)
        lines = self._laid_out(tell_dm(before, journal.events_of(entry), entry.command.verb == "act"))
        correction = journal.corrections.get(entry.id)
        if correction and correction.command.verb == "strike":
            return (Line.of("Struck out.", "quiet"),)
        if not lines:
            return (_NOTHING,)
        if not (correction or entry.by):
            return lines
        return _with_remark(lines, "corrected" if correction else f"by {entry.by}'s player")

    def _correction(self, journal: Journal, entry: Entry) -> tuple[Line, ...]:
        doubts = [Line.of(f"Check entry {later}: {why}.", "ask") for later, why in entry.doubts]
        if entry.command.verb == "strike":
            return (Line.of(f"Entry {entry.corrects} is struck out."), *doubts)
        place = journal.place_of(entry.corrects) or 0
        first, *others = self._laid_out(tell_dm(journal.before(place), entry.events)) or (_NOTHING,)
        heading = Line.of(f"Entry {entry.corrects} is now:", "note")
        return (Line(heading.parts + first.parts, rows=heading.rows + first.rows), *others, *doubts)

    def _laid_out(self, lines: tuple[Line, ...]) -> tuple[Line, ...]:
        """The lines as they are to be kept, which a subclass may break."""
        return lines


def _named(lines: tuple[Line, ...], names: WholeNames, longest: int, has_own_words: bool) -> tuple[Line, ...]:
    """The lines with whole names in their rows. In an entry that has the DM's own words, only who and whom change."""

    def named(row: Row) -> Row:
        who, whom = with_whole_names(row.who, names), with_whole_names(row.whom, names)
        if names and not has_own_words:
            result = tuple(replace(part, text=with_whole_names(part.text, names)) for part in row.result)
            row = replace(row, result=result, working=with_whole_names(row.working, names))
        return replace(row, who=who, whom=whom, longest_name=longest)

    return tuple(replace(line, rows=tuple(map(named, line.rows))) for line in lines)


def _with_names_in_sentences(line: Line, names: WholeNames) -> Line:
    return replace(line, parts=tuple(replace(part, text=with_whole_names(part.text, names)) for part in line.parts))


def _with_remark(lines: tuple[Line, ...], remark: str) -> tuple[Line, ...]:
    """The lines with a remark after the first of them, and in the working of the first row."""
    marked = [replace(lines[0], parts=(*lines[0].parts, Part(f"({remark})", "quiet"))), *lines[1:]]
    if (at := next((at for at, line in enumerate(lines) if line.rows), None)) is not None:
        first, *others = lines[at].rows
        marked[at] = replace(marked[at], rows=(replace(first, working=dotted(first.working, remark)), *others))
    return tuple(marked)
