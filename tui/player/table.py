"""The table's fight as the players may know it, and their way to act in it."""

import math
from collections.abc import Iterator
from contextlib import suppress
from time import perf_counter

from msgspec.structs import replace

from engine.commands.permissions import WATCHING, Seen, Sender
from engine.fight.journal import Command, Journal
from engine.magic.spells import NO_OWN_SPELLS
from engine.refusal import OpenRefusal, Refusal
from engine.views.audience import Audience
from engine.views.log import Log, Passage
from engine.views.player_view import PlayerView, audience_of, player_view
from saves.guests import Guests
from saves.home import Home
from saves.hosting_state import HostingState, SavedHostingState
from saves.saved_fight import SavedFight

MOVED_ON = "The table has moved on, so nothing was done."
MOST_PASSAGES = 300
"""How far back a player can read in the log."""


class PlayersTable:
    """The fight on the table, for any number of guests, each of whom goes by a name.

    It follows the table, unless it is for `only` one fight. No refusal but an open one gets out, since the rest may
    name a file or a secret.
    """

    def __init__(self, home: Home, only: SavedFight | None = None) -> None:
        self.home = home
        self.has_fight = False
        self.journal = Journal()
        self.switches = Sender("", may_act=False)
        self._saved_table = None if only else SavedHostingState(home)
        self._saved, self._on_table = only, ("", "")
        self._refreshed = -math.inf
        self._audiences: dict[str, Audience] = {}
        self._views: dict[Audience, PlayerView] = {}
        self._logs: dict[Audience, Log] = {}

    def refresh(self, noticed: float = math.inf) -> None:
        """Take in what other processes have done.

        Given the `perf_counter` at which a change was `noticed`, it does nothing if it has been called since.
        """
        if self._refreshed > noticed:
            return
        switches, self._refreshed = self.switches, perf_counter()
        try:
            if self._saved_table:
                self._follow(self._saved_table, self._saved_table.read())
            elif self._saved:
                self._saved.refresh()
        except Refusal:
            self._show(None)
        else:
            self._show(self._saved)
        if self.switches != switches:
            self._views = {}

    def view(self, name: str) -> PlayerView:
        """What a guest is shown. It is the same object until something changes."""
        if (audience := self._audience(name)) not in self._views:
            fight, saved = self.journal.fight, self._saved if self.has_fight else None
            own_spells = saved.library.spells(fight.rules.edition) if saved else NO_OWN_SPELLS
            self._views[audience] = player_view(fight, replace(self.switches, player=audience.character), own_spells)
        return self._views[audience]

    def passages(self, name: str) -> Iterator[Passage]:
        """A guest's log, from the newest back."""
        audience = self._audience(name)
        return self._logs.setdefault(audience, Log(audience)).backwards(self.journal)

    def actions_taken(self, name: str) -> int:
        """The number of entries in this fight that a guest's character has made."""
        character = self._audience(name).character
        return sum(entry.by == character for entry in self.journal.entries) if character else 0

    def do(self, name: str, command: Command, seen: Seen) -> None:
        """Act for a guest, on the fight as it was `seen`. The switches are read under the lock."""
        meant_for = self.journal.fight_id
        try:
            with self.home.locked():
                self.refresh()
                if not (self._saved and self.has_fight) or self.journal.fight_id != meant_for:
                    raise OpenRefusal(MOVED_ON)
                if not (player := self._audience(name).character):
                    raise OpenRefusal(WATCHING)
                self._saved.do(command, replace(self.switches, player=player, seen=seen, passes_turn=True))
        except OpenRefusal:
            raise
        except Refusal:
            raise OpenRefusal("That could not be saved, so nothing was done. Tell the DM.") from None
        self._show(self._saved)

    def _audience(self, name: str) -> Audience:
        if name not in self._audiences:
            fight, player = self.journal.fight, name
            with suppress(Refusal):
                player = name and Guests(self.home).player_name(name, fight)
            self._audiences[name] = audience_of(fight, player)
        return self._audiences[name]

    def _follow(self, saved_table: SavedHostingState, table: HostingState) -> None:
        self.switches = Sender("", table.actions, table.typed_dice)
        if self._saved and self._on_table == (table.fight, table.fight_id):
            with suppress(Refusal):
                self._saved.refresh()
                if self._saved.journal.fight_id == table.fight_id:
                    return
        self._saved, self._on_table = saved_table.open_fight(table), (table.fight, table.fight_id)

    def _show(self, saved: SavedFight | None) -> None:
        journal = saved.journal if saved else Journal() if self.has_fight else self.journal
        if journal is not self.journal:
            self._audiences, self._views = {}, {}
        if journal.fight_id != self.journal.fight_id:
            self._logs = {}
        self.has_fight, self.journal = saved is not None, journal
