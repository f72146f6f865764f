"""The records of a fight's file, apart from its log."""

import msgspec

from engine.fight.journal import Entry, Journal
from engine.records import Record
from engine.rules import PRESETS, Rules
from saves.formats import REPLAY_ERRORS
from saves.sittings import Sitting
from saves.storage import SaveFile


class Progress(Record):
    """Where a fight has got to, stored so that a list of fights need not replay each one."""

    rules: str = ""
    round: int = 0
    ended: bool = False
    party: int = 0
    foes: int = 0
    description: str = ""
    """That of the rules."""
    left_open: bool = False
    """It has ended, but the party has something to go back for."""
    party_name: str = ""
    foe_kinds: tuple[str, ...] = ()
    """Such as "6 goblins"."""
    had_surprise: bool = False
    is_spare: bool = False
    """It has no name and no foes, and holds nothing but what its party has too."""

    @property
    def moment(self) -> str:
        """Where a fight that has not ended has got to."""
        return f"round {self.round}" if self.round else "before round 1" if self.had_surprise else "not begun"

    @property
    def is_done(self) -> bool:
        return self.ended and not self.left_open

    @property
    def rules_in_words(self) -> str:
        """The game and its house rules. A file of format 1 or 2 has only the name of its preset to tell them by."""
        return PRESETS[self.rules].description if self.rules in PRESETS else self.description


class Room(Record):
    """The area of a module that a fight was prepared from. With no `adventure`, it was prepared from none.

    Attributes:
        name: The area's number and title, whatever the fight has been renamed to.
        place: Where the area comes in the module.
        digest: It changes when the area would be prepared differently.
        entries: How many of the log's entries the import made.
        near: For a fight that is no room, the adventure that the party was in, and `after` the room that it came from.
        area: The area's id in the adventure's own file. See `saves.modules.kept`.
        is_empty: The area has no monsters, and has a fight only because the party has gone there.
        level: The dungeon level that the module puts the area on, or 0.
    """

    adventure: str = ""
    number: str = ""
    name: str = ""
    place: int = 0
    digest: str = ""
    entries: int = 0
    near: str = ""
    after: str = ""
    area: str = ""
    is_empty: bool = False
    level: int = 0

    @property
    def within(self) -> str:
        """The adventure that the fight is a room of, or is fought between the rooms of."""
        return self.adventure or self.near


class Header(Record):
    name: str
    fight_id: str
    seed: int
    rules: Rules
    revision: int
    progress: Progress = msgspec.field(name="standing")
    room: Room = Room()
    camp: str = ""
    sittings: tuple[Sitting, ...] = ()
    chosen_settings: tuple[str, ...] = ()
    is_unnamed: bool = False


class Report(Record):
    """A fight's record of what it has for one party.

    Each change in its results gets a random stamp, which is saved with the fight and then with the party. A party takes
    a report only if it has the last stamp that the party took, so no older or forked file can overrule a newer one.

    Attributes:
        stamps: The newest last.
        party_id: The party's permanent id, as another may take its name. Empty if it was never learned.
        times: When each result first counted, by its part.
        first: For `saves.older`.
    """

    party: str
    stamps: tuple[str, ...] = ()
    party_id: str = ""
    times: dict[str, int] = msgspec.field(default_factory=dict)
    first: str = ""


def header_of(file: SaveFile) -> Header:
    """The header of a fight's file, as last loaded."""
    headers = file.records("fight", Header)
    if len(headers) != 1 or not {"log", "undone"} <= set(file.tables):
        raise file.damaged()
    return headers[0]


def replayed(file: SaveFile) -> Journal:
    """The log of a fight's file as last loaded, with nothing to redo."""
    header = header_of(file)
    try:
        return Journal(
            header.rules,
            header.seed,
            header.fight_id,
            file.records("log", Entry),
            chosen_settings=header.chosen_settings,
        )
    except REPLAY_ERRORS:
        raise file.damaged("is damaged (its log does not add up)") from None
