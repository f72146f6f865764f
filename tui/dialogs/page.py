"""Something to read."""

from collections.abc import Callable

from tui.dialogs.dialog import Dialog
from tui.ink import Ink, plain


class Page(Dialog):
    """`text` gives its lines for a width. They scroll if they must."""

    def __init__(self, title: str, text: Callable[[int], list[Ink]], is_page: bool = False) -> None:
        super().__init__(title)
        self.text, self.is_page = text, is_page
        self.top = 0

    def hints(self) -> list[tuple[str, str]]:
        return [("escape", "Close"), ("down", "Down"), ("up", "Up"), ("space", "Page")]

    def on_key(self, key: str) -> None:
        steps = {"down": 1, "j": 1, "up": -1, "k": -1, "space": 15, "pagedown": 15, "pageup": -15, "home": -self.top}
        self.top = max(0, self.top + steps.get(key, 0))
        self.closed = key in ("q", "?")

    def lines(self, width: int, height: int) -> list[Ink]:
        text = self.text(width)
        self.top = max(0, min(self.top, len(text) - height))
        if self.top + height < len(text):
            return [*text[self.top : self.top + height - 1], plain("↓ more", "quiet")]
        return text[self.top :]
