"""One guest's page: what it has been sent so far, and the actions that it asks for."""

import math
import zlib
from collections.abc import Sequence

from engine.commands.permissions import WATCHING, Seen
from engine.records import Record
from engine.refusal import OpenRefusal
from engine.views.player_commands import command_for
from engine.views.player_view import PlayerView
from tui.player.table import MOST_PASSAGES, MOVED_ON, PlayersTable
from tui.scene import worded
from tui.web.drawing import parts_of, whole_page
from tui.web.forms import GONE, check_complete

_USUAL_PASSAGES = 20


class Stamp(Record):
    """How things stood on a page, in no more than its player knows.

    An action is refused if its character has `acted` since, so none is ever taken twice, even by a restarted host.
    """

    fight: int
    round: int
    acted: int


class Taking(Record):
    """An action to be taken: its name, and all that its form showed."""

    form: str
    choices: dict[str, str]
    stamp: Stamp


class Wish(Record):
    """All that a page says: what it has open, and any action that it is `taking`.

    Attributes:
        number: It counts the page's wishes, so that each answer can be matched to one.
        form: The name of an action, or "more" for the list of them.
        choices: What the player has chosen in the form.
    """

    number: int = 0
    form: str = ""
    choices: dict[str, str] = {}  # noqa: RUF012
    whole_log: bool = False
    taking: Taking | None = None


class Update(Record):
    """What a page is sent: the HTML of the `parts` that have changed, and the number of the wish that it `answers`."""

    answers: int
    stamp: Stamp
    parts: dict[str, str]
    refusal: str = ""


class Page:
    def __init__(self, table: PlayersTable, name: str) -> None:
        self._table, self.name = table, name
        self._wish = Wish()
        self._parts: dict[str, str] = {}
        self._stamp: Stamp | None = None

    def whole(self, other_names: Sequence[str]) -> str:
        """The page as it is first loaded. `other_names` are the other guests that this browser can be."""
        self._table.refresh()
        return whole_page(self.name, other_names, self._drawn())

    def update(self, wish: Wish | None, noticed: float = math.inf) -> Update | None:
        """Carry out a wish, and return what has changed. A change that the guest cannot see gives nothing at all."""
        self._table.refresh(math.inf if wish else noticed)
        self._wish, refusal = wish or self._wish, ""
        if wish and wish.taking:
            try:
                self._take(wish.taking)
                self._wish = Wish(wish.number, whole_log=wish.whole_log)
            except OpenRefusal as why:
                refusal = worded(str(why), self._view.board)
        before, self._parts = self._parts, self._drawn()
        changed = {name: str(html) for name, html in self._parts.items() if html != before.get(name)}
        was, self._stamp = self._stamp, self._stamp_now()
        has_news = wish or changed or was != self._stamp
        return Update(self._wish.number, self._stamp, changed, refusal) if has_news else None

    @property
    def _view(self) -> PlayerView:
        return self._table.view(self.name)

    def _drawn(self) -> dict[str, str]:
        wish, table = self._wish, self._table
        length = MOST_PASSAGES if wish.whole_log else _USUAL_PASSAGES
        return parts_of(self._view, table.has_fight, table.passages(self.name), length, wish.form, wish.choices)

    def _stamp_now(self) -> Stamp:
        fight = zlib.crc32(self._table.journal.fight_id.encode())
        return Stamp(fight, self._view.board.round, self._table.actions_taken(self.name))

    def _take(self, taking: Taking) -> None:
        stamp, now, view = taking.stamp, self._stamp_now(), self._view
        if stamp.fight != now.fight:
            raise OpenRefusal(MOVED_ON)
        if stamp.acted != now.acted:
            raise OpenRefusal("You have just acted, so that was not done. Look at the log.")
        if not (action := view.named(taking.form)):
            raise OpenRefusal(GONE if view.label else WATCHING)
        check_complete(action, taking.choices)
        self._table.do(self.name, command_for(action, taking.choices), Seen(-1, stamp.round, None, None))
