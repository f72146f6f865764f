"""What a player's dialogs work on: their view of the table's fight, and a way to act in it."""

from collections.abc import Iterator, Mapping

from engine.commands.permissions import Seen
from engine.fight.journal import Command
from engine.views.board import Board
from engine.views.log import Passage
from engine.views.player_actions import PlayerAction
from engine.views.player_commands import command_for
from saves.home import Home
from saves.saved_fight import SavedFight
from tui.controller import LOCK_PATIENCE, Controller
from tui.player.table import PlayersTable


class PlayerController(Controller):
    """One player's view of a fight, and their way to act in it.

    It follows the table, unless it is for `only` one fight. With no `name`, it is for watching.
    """

    def __init__(self, name: str = "", only: SavedFight | None = None) -> None:
        super().__init__(only.home if only else Home(patience=LOCK_PATIENCE))
        self.name = name
        self._table = PlayersTable(self.home, only)
        self._fight_id, self.view = self._table.journal.fight_id, self._table.view(name)
        self.refresh()

    @property
    def has_fight(self) -> bool:
        return self._table.has_fight

    @property
    def seen(self) -> Seen:
        return Seen.of(self._table.journal)

    def board(self) -> Board:
        return self.view.board

    def passages(self) -> Iterator[Passage]:
        """The players' log, from the newest back."""
        return self._table.passages(self.name)

    def refresh(self) -> None:
        self._table.refresh()
        self._show()

    def drawn_from(self) -> object:
        return self._table.journal, self._table.switches

    def take(self, action: PlayerAction, choices: Mapping[str, str], seen: Seen | None = None) -> None:
        self.do(command_for(action, choices), seen)

    def do(self, command: Command, seen: Seen | None = None) -> None:
        """Act on the fight as it was `seen`, or as it is on the screen."""
        try:
            self._table.do(self.name, command, seen or self.seen)
        finally:
            self._show()

    def _show(self) -> None:
        was, self.view = self.view, self._table.view(self.name)
        if was.label and self.view.calls() - was.calls():
            self.wants_bell = True
        if self._fight_id != self._table.journal.fight_id:
            self._fight_id, self.dialogs, self.notice = self._table.journal.fight_id, [], ""
        if self.view.has_turn != was.has_turn:
            self.notice = ""
