"""Several labelled values, filled in together."""

from collections.abc import Callable, Sequence

from tui.dialogs.dialog import Dialog
from tui.dialogs.field import Field
from tui.ink import Ink, Span, fit, fitted, paragraph, widest, window

YES_OR_NO = ("no", "yes")


class Blank:
    """One value. With `choices`, left and right go through them and a letter picks the next that begins with it."""

    def __init__(self, name: str, label: str, text: str = "", about: str = "", choices: Sequence[str] = ()) -> None:
        self.name, self.label, self.about, self.choices = name, label, about, tuple(choices)
        self.original = text
        self.field = Field(text)

    def press(self, key: str) -> None:
        if not self.choices:
            self.field.press(key)
            return
        at = self.choices.index(self.field.text) if self.field.text in self.choices else -1
        following = [*self.choices[at + 1 :], *self.choices[: at + 1]]
        if key in ("right", "space", "left"):
            self.field.set(self.choices[max(at, 0) - 1] if key == "left" else following[0])
        elif len(key) == 1:
            self.field.set(next((word for word in following if word.lower().startswith(key.lower())), self.field.text))

    def drawn(self, width: int, focused: bool, click: str) -> Ink:
        if not self.choices:
            return self.field.drawn(width, focused, click)
        return fitted([Span(f"◂ {self.field.text} ▸", "caret" * focused)], width, "field", click)


class Form(Dialog):
    """`filled` gets the form on Enter, and `preview` gets it with the width, for lines to show under it."""

    def __init__(
        self,
        title: str,
        blanks: Sequence[Blank],
        filled: Callable[["Form"], object],
        preview: Callable[["Form", int], list[Ink]] = lambda form, width: [],
    ) -> None:
        super().__init__(title)
        self.blanks, self.filled, self.preview = list(blanks), filled, preview
        self.focus = 0

    @property
    def values(self) -> dict[str, str]:
        return {blank.name: blank.field.text.strip() for blank in self.blanks}

    @property
    def changes(self) -> dict[str, str]:
        return {blank.name: blank.field.text.strip() for blank in self.blanks if blank.field.text != blank.original}

    def hints(self) -> list[tuple[str, str]]:
        choosing = [("right", "Change")] * bool(self.blanks[self.focus].choices)
        return [("enter", "Done"), ("tab", "Next"), ("up", "Back"), *choosing, ("escape", "Cancel")]

    def submit(self) -> None:
        self.filled(self)

    def on_key(self, key: str) -> None:
        step = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1, "pagedown": 10, "pageup": -10}.get(key)
        if step:
            self.focus = (self.focus + step) % len(self.blanks)
        else:
            self.blanks[self.focus].press(key)

    def paste(self, text: str) -> None:
        if not self.blanks[self.focus].choices:
            self.blanks[self.focus].field.insert(text.strip())

    def click(self, what: str, which: str) -> None:
        if what == "blank" and int(which) < len(self.blanks):
            self.focus = int(which)
            self.blanks[self.focus].press("right")

    def lines(self, width: int, height: int) -> list[Ink]:
        about = paragraph(self.blanks[self.focus].about, width, "quiet")[:1] * any(b.about for b in self.blanks)
        below = [*about, *self.preview(self, width)][: height // 2]
        labels = widest((blank.label for blank in self.blanks), width // 2) + 1
        shown = window(len(self.blanks), height - len(below), self.focus)
        lines = []
        for at in shown:
            blank, focused, click = self.blanks[at], at == self.focus, f"blank:{at}"
            more = "↑" if at == shown[0] > 0 else "↓" if at == shown[-1] < len(self.blanks) - 1 else " "
            label = Span(f"{'▶' if focused else ' '} {fit(blank.label, labels)}", "strong" * focused, click)
            lines.append((label, *blank.drawn(min(60, width - labels - 4), focused, click), Span(f" {more}", "quiet")))
        return [*lines, *below]
