"""One line of typed text. Textual's own Input takes its keys by message, which typing ahead can overtake."""

import re

from rich.cells import cell_len

from engine.refusal import MAX_COMMAND, UNPRINTABLE, Refusal
from tui.ink import Ink, Span, fitted


class Field:
    """Text that is there to begin with is selected, so that typing replaces it. `blank` is shown while it is empty."""

    def __init__(self, text: str = "", blank: str = "") -> None:
        self.text, self.blank = text, blank
        self.caret = len(text)
        self.selected = bool(text)

    def set(self, text: str) -> None:
        self.text, self.caret, self.selected = text, len(text), False

    def insert(self, text: str) -> None:
        text = UNPRINTABLE.sub("", re.sub(r"\s+", " ", text))
        before, after = ("", "") if self.selected else (self.text[: self.caret], self.text[self.caret :])
        if len(before + text + after) > MAX_COMMAND:
            raise Refusal(f"A line can have at most {MAX_COMMAND:,} characters.")
        self.text, self.caret, self.selected = before + text + after, len(before + text), False

    def press(self, key: str) -> None:
        before, after = self.text[: self.caret], self.text[self.caret :]
        moves = {"left": self.caret - 1, "right": self.caret + 1, "home": 0, "end": len(self.text)}
        cuts = {
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "ctrl+w": (before.rstrip().rpartition(" ")[0], after),
            "ctrl+u": ("", after),
            "ctrl+k": (before, ""),
        }
        if len(key) == 1 or key == "space":
            self.insert(" " if key == "space" else key)
        elif key in moves:
            self.caret, self.selected = max(0, min(len(self.text), moves[key])), False
        elif key in cuts:
            before, after = ("", "") if self.selected else cuts[key]
            self.text, self.caret, self.selected = before + after, len(before), False

    def drawn(self, width: int, focused: bool = True, click: str = "") -> Ink:
        tone = "" if self.text else "quiet"
        text = self.text or self.blank
        if not focused:
            return fitted([Span(text, tone)], width, "field", click)
        if self.selected:
            return fitted([Span(text, "caret")], width, "field", click)
        before = text[max(0, self.caret - width) : self.caret]
        while before and cell_len(before) >= width - 1:
            before = before[1:]
        at, after = text[self.caret : self.caret + 1] or " ", text[self.caret + 1 : self.caret + width]
        return fitted([Span(before), Span(at, "caret"), Span(after, tone)], width, "field", click)
