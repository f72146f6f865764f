"""A controller is one person's screen as plain state. It takes keys in order and at once, and widgets draw it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from textual.content import Content

from engine.records import Record
from engine.refusal import Refusal
from engine.views.board import Board
from engine.views.whole_names import with_whole_names
from saves.home import Home
from tui.bar import MORE_KEYS, Bar, Hints
from tui.dialogs.dialog import Dialog
from tui.foe_grid import foe_grid
from tui.scene import Scene, names_on, party_and_foes, worded
from tui.selection import MOVING_KEYS, moved
from tui.styled_text import key_name, notice

C = TypeVar("C", bound="Controller")

LOCK_PATIENCE = 0.5  # In seconds. The screen stands still while it waits for another writer.
NUMBER_KEYS = tuple("123456789")


class KeyAction(Record, Generic[C]):
    """Something that a key does. `name` is what the settings file calls it. One with no key is in the palette only."""

    name: str
    key: str
    title: str
    run: Callable[[C], object]
    about: str = ""


class Controller:
    """What the DM's screen and a player's have in common: actions, open dialogs, a selection and a notice."""

    actions: dict[str, KeyAction[Any]]

    def __init__(self, home: Home) -> None:
        self.home = home
        self.dialogs: list[Dialog] = []
        self.selected: str | None = None
        self.notice, self.notice_tone = "", "warning"
        self.closed = False
        self.theme = ""
        self.wants_bell = self.is_ascii = False
        self.space_for_foes = (33, 11)
        """The width and height inside the foes' pane, which say where the arrow keys go."""
        self._keys_page: tuple[Dialog | None, int] = None, 0
        self.wake: Callable[[], None] = lambda: None
        """Asks for `refresh` and a new drawing. Any thread may call it."""

    def board(self) -> Board:
        raise NotImplementedError

    def scene(self, is_wide: bool) -> Scene | None:
        """What the widgets are to show of the fight.

        None while there is no fight to show.
        """
        raise NotImplementedError

    def bar(self) -> Bar:
        """Who acts or what is asked, and the keys for that while no dialog is open."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Take in what other processes have done."""

    def drawn_from(self) -> object:
        """A value that changes whenever `refresh` changes the screen, or None if there is no such value."""
        return None

    def on_paste(self, text: str) -> None:
        """Take pasted text that no dialog is open for."""

    def on_click(self, what: str, which: str) -> None:
        """Take a click that no dialog is open for."""

    def shut_down(self) -> None:
        """Stop whatever the controller has running."""

    def highlighted(self) -> str | None:
        return self.selected

    def select(self, who: str | None) -> None:
        """Select a combatant. None sends the selection back to where it is by default."""
        self.selected = who

    def run(self, action: KeyAction[Any]) -> None:
        action.run(self)

    def press(self, key: str) -> None:
        """Take one key. `key` is a printable character, "space", or Textual's name for the key."""
        self.notice = ""
        can_cancel = self.dialogs and not self.dialogs[-1].is_last_stop
        with self.refusals_shown():
            if key == "ctrl+q" or (key == "ctrl+c" and not can_cancel):
                self.close()
            elif self.dialogs and key == MORE_KEYS:
                self._keys_page = self.dialogs[-1], self._page_of(self.dialogs[-1]) + 1
            elif self.dialogs:
                self.dialogs[-1].press("escape" if key == "ctrl+c" else key)
            elif action := next((action for action in self.actions.values() if action.key == key), None):
                self.run(action)
            else:
                self._move_selection(key)

    def quits_on(self, key: str) -> bool:
        """Whether this key quits when no dialog is open."""
        return key in ("ctrl+c", "ctrl+q", self.actions["quit"].key)

    def paste(self, text: str) -> None:
        with self.refusals_shown():
            (self.dialogs[-1].paste if self.dialogs else self.on_paste)(text)

    def click(self, what: str, which: str) -> None:
        if what == "key":
            self.press(which)
            return
        with self.refusals_shown():
            if what != "group":
                (self.dialogs[-1].click if self.dialogs else self.on_click)(what, which)
            elif self.dialogs:
                self.dialogs[-1].click_group(which)
            else:
                self.on_click("who", which)

    def right_click(self, what: str, which: str) -> None:
        """Open the menu for a combatant, or the main menu. Over an open dialog, either button does the same."""
        is_combatant = what in ("who", "group")
        if self.dialogs:
            self.click(what, which)
            if self.dialogs or not is_combatant:
                return
        self.notice = ""
        with self.refusals_shown():
            if is_combatant:
                self.select(which)
            if action := self.actions.get("menu" if is_combatant else "main_menu"):
                self.run(action)

    def hints(self, labels: Iterable[tuple[str, str]]) -> Hints:
        """The key and the label of each of these actions that has a key."""
        return tuple((self.actions[name].key, label) for name, label in labels if self.actions[name].key)

    def key_for(self, action: str) -> str:
        """An action's key, as it is shown. An action with no key of its own is found in the palette."""
        return key_name(self.actions[action].key or self.actions["palette"].key)

    def shown_bar(self) -> Bar:
        """The bar as it is drawn. An open dialog's keys take the place of the usual ones."""
        if not self.dialogs:
            return self._named(self.bar())
        dialog = self.dialogs[-1]
        keys = tuple((key.names.split()[0], key.label) for key in dialog.keys_on_offer() if key.label)
        own, is_covered = dialog.bar(), any(one.fills_screen for one in self.dialogs)
        behind = Bar(dialog.title) if is_covered and not own else self._named(own or self.bar())
        leaving = tuple(hint for hint in keys if hint[0] == "escape")
        others = tuple(hint for hint in keys if hint not in leaving)
        # The dice of the usual attack would mislead under a spell or a turning.
        asked = behind.asked if own or behind.tone == "ask-chip" else ()
        return Bar(behind.chip, behind.tone, asked, others, leaving, self._page_of(dialog))

    def _named(self, bar: Bar) -> Bar:
        """The bar with characters' whole names in place of their ids."""
        names = names_on(self.board())
        chip, *asked = (with_whole_names(words, names) for words in (bar.chip, *bar.asked))
        return replace(bar, chip=chip, asked=tuple(asked))

    def worded(self, text: str) -> str:
        """Some of Barrow's own words as a screen has them, with characters' whole names in place of their ids."""
        return worded(text, self.board())

    def open(self, dialog: Dialog) -> None:
        dialog.reword(self.worded)
        self.dialogs.append(dialog)

    def close(self) -> None:
        self.closed = True

    def tell(self, notice: str, tone: str = "note") -> None:
        """Show a notice, which stands under the log until the next key."""
        self.notice, self.notice_tone = notice, tone

    def notice_lines(self, width: int) -> list[Content]:
        return notice(self.notice, width, self.notice_tone)

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        """Catch a refusal, and show it in the open dialog or else under the log.

        A refusal leaves the dialog open, with all that was typed in it.
        """
        try:
            yield
        except Refusal as refusal:
            if self.dialogs:
                self.dialogs[-1].error = self.worded(str(refusal))
            else:
                self.tell(self.worded(str(refusal)), "warning")
        self.dialogs = [dialog for dialog in self.dialogs if not dialog.closed]

    def _page_of(self, dialog: Dialog) -> int:
        paged, page = self._keys_page
        return page if paged is dialog else 0

    def _move_selection(self, key: str) -> None:
        party, foes = party_and_foes(self.board())
        if key == "escape":
            self.select(None)
        elif key in NUMBER_KEYS[: len(party)]:
            self.select(party[int(key) - 1].id)
        elif key in MOVING_KEYS:
            lines = [line.ids for line in foe_grid(foes, *self.space_for_foes).lines if line.ids]
            out = {row.id for row in foes if row.out}
            if who := moved(key, self.highlighted() or "", [row.id for row in party], lines, out):
                self.select(who)
