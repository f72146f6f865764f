"""A desk is one person's screen as plain state: it takes keys in order, and gives panels to draw."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from engine.refusal import Refusal
from tui.dialogs.dialog import Dialog
from tui.ink import Ink, key_hints, paragraph

SMALLEST = (60, 16)


class Panel(NamedTuple):
    """What one pane shows, and where. A panel with a title has a border, which takes a cell from every edge."""

    x: int
    y: int
    width: int
    height: int
    lines: Sequence[Ink]
    title: str = ""
    lit: bool = False
    margin: int = 0


Frame = dict[str, Panel]


class Desk:
    """What the DM's desk and a player's have in common: the dialogs that are open, and a notice."""

    def __init__(self) -> None:
        self.dialogs: list[Dialog] = []
        self.notice = ""
        """Shown under the log until the next key."""
        self.notice_tone = "warning"
        self.closed = False
        self.theme = ""
        self.wake: Callable[[], None] = lambda: None
        """Asks for `refresh` and a new frame. Any thread may call it."""

    def folders(self) -> list[Path]:
        """Where a change is a reason to `refresh`."""
        return []

    def refresh(self) -> None:
        """Take in what other processes have done."""

    def on_key(self, key: str) -> None:
        """A key that no dialog is open for."""

    def on_paste(self, text: str) -> None:
        """Pasted text that no dialog is open for."""

    def on_click(self, what: str, which: str) -> None:
        """A click on something of the desk's own."""

    def panels(self, width: int, height: int) -> Frame:
        """All that is above the footer."""
        return {}

    def hints(self) -> list[tuple[str, str]]:
        return []

    def shut_down(self) -> None:
        """Stop whatever the desk has running."""

    def press(self, key: str) -> None:
        """`key` is a printable character, "space", or Textual's name for the key."""
        self.notice = ""
        if key in ("ctrl+q", "ctrl+c") and not (self.dialogs and key == "ctrl+c" and not self.dialogs[-1].is_last_stop):
            self.closed = True
            return
        with self.refusals_shown():
            if self.dialogs:
                self.dialogs[-1].press("escape" if key == "ctrl+c" else key)
            else:
                self.on_key(key)

    def paste(self, text: str) -> None:
        with self.refusals_shown():
            (self.dialogs[-1].paste if self.dialogs else self.on_paste)(text)

    def click(self, token: str) -> None:
        what, _, which = token.partition(":")
        if what == "key":
            self.press(which)
            return
        with self.refusals_shown():
            (self.dialogs[-1].click if self.dialogs else self.on_click)(what, which)

    def open(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)

    def tell(self, notice: str, tone: str = "note") -> None:
        self.notice, self.notice_tone = notice, tone

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        """A refusal leaves the dialog open, with all that was typed in it."""
        try:
            yield
        except Refusal as refusal:
            if self.dialogs:
                self.dialogs[-1].error = str(refusal)
            else:
                self.tell(str(refusal), "warning")
        self.dialogs = [dialog for dialog in self.dialogs if not dialog.closed]

    def frame(self, width: int, height: int) -> Frame:
        if width < SMALLEST[0] or height < SMALLEST[1]:
            plea = f"This terminal is too small: {width}x{height}. Barrow needs {SMALLEST[0]}x{SMALLEST[1]}"
            return {"log": Panel(0, 0, width, height, paragraph(f"{plea}, and is best from 80x24.", width))}
        dialog = self.dialogs[-1] if self.dialogs else None
        frame = {} if dialog and dialog.is_page else self._backdrop(width, height - 1)
        if dialog:
            lines = dialog.drawn(width - 4, height - 3)
            rows = height - 1 if dialog.is_page else len(lines) + 2
            frame["dialog"] = Panel(0, height - 1 - rows, width, rows, lines, dialog.title, lit=True, margin=1)
        hints = dialog.hints() if dialog else self.hints()
        return frame | {"footer": Panel(0, height - 1, width, 1, [key_hints(hints, width)])}

    def _backdrop(self, width: int, height: int) -> Frame:
        """The page that a dialog was opened from, where clicks do nothing; or else the desk's own panels."""
        page = next((dialog for dialog in reversed(self.dialogs) if dialog.is_page), None)
        if page is None:
            return self.panels(width, height)
        lines = [tuple(span._replace(click="") for span in line) for line in page.drawn(width - 4, height - 2)]
        return {"page": Panel(0, 0, width, height, lines, page.title, margin=1)}
