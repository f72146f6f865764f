"""What every dialog does."""

from engine.refusal import Refusal
from tui.ink import Ink, paragraph


class Dialog:
    """It is drawn over the foot of the screen, or over all of it if it `is_page`."""

    is_page = False
    is_last_stop = False
    """There is nothing behind it to go back to."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.error = ""
        self.closed = False

    def lines(self, width: int, height: int) -> list[Ink]:
        raise NotImplementedError

    def hints(self) -> list[tuple[str, str]]:
        return [("enter", "OK"), ("escape", "Cancel")]

    def submit(self) -> None:
        """Enter. The dialog closes afterwards, unless this raises a refusal."""

    def on_key(self, key: str) -> None:
        """Any key but Enter and Escape."""

    def paste(self, text: str) -> None:
        """Pasted text. It is never taken for keys."""

    def click(self, what: str, which: str) -> None:
        """A click on one of its own spans, or on something behind it."""

    def press(self, key: str) -> None:
        self.error = ""
        if key == "enter":
            self.submit()
        elif key != "escape":
            self.on_key(key)
            return
        self.closed = not self.is_last_stop

    def drawn(self, width: int, height: int) -> list[Ink]:
        """Its lines, with any error under them."""
        error = paragraph(self.error, width, "warning")[: height // 2] if self.error else []
        try:
            lines = self.lines(width, height - len(error))[: height - len(error)]
        except Refusal as refusal:
            lines = paragraph(str(refusal), width, "warning")[: height - len(error)]
        spare = next((at for at, line in enumerate(reversed(lines)) if line), len(lines))
        return [*lines[: len(lines) - min(spare, len(error))], *error]


def exactly(lines: list[Ink], count: int) -> list[Ink]:
    """So many lines, so that a dialog keeps its size while someone types."""
    return [*lines, *[()] * count][:count]
