"""The Textual app. It only wires: keys go to the desk in the order they were typed, and its frames go to the panes."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App, ComposeResult
from textual.strip import Strip

from engine.refusal import printable
from tui.desk import Desk
from tui.ink import Ink
from tui.screen.look import DARK, LIGHT, TERMINAL, in_ascii, tone_styles
from tui.screen.pane import Pane
from tui.screen.watching import Watcher

_PANES = ("header", "order", "party", "foes", "log", "details", "footer", "dialog")


class Barrow(App[None], inherit_bindings=False):
    TITLE = "Barrow"
    ENABLE_COMMAND_PALETTE = False
    CSS = """
    Screen { layers: panes dialog; overflow: hidden; }
    Pane { position: absolute; layer: panes; background: $background; border-title-color: $foreground; }
    #order, #party, #foes, #details, #dialog { border: round $foreground 35%; border-title-style: bold; }
    #party.lit, #foes.lit, #dialog.lit { border: round $primary; border-title-color: $primary; }
    #dialog { layer: dialog; padding: 0 1; }
    App.ascii { #order, #party, #foes, #details, #dialog { border: ascii $foreground; } }
    """

    def __init__(self, desk: Desk, ascii_only: bool = False, few_colors: bool = False) -> None:
        super().__init__()
        self.desk, self.ascii_only = desk, ascii_only
        self.failure: Exception | None = None
        """What stopped the app, if a fault did. Textual would print it with its locals, which may hold secrets."""
        self._usual_theme = TERMINAL if few_colors or self.no_color else DARK.name
        self._panes = {name: Pane(name, self._paint, self._click) for name in _PANES}
        self._tones: dict[str, Style] = {}
        self._styles: dict[str, Style] = {}
        self._draw_is_due = False
        self._watcher = Watcher(desk.folders(), lambda: desk.wake())
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self._take_theme()
        self.set_class(ascii_only, "ascii")

    def compose(self) -> ComposeResult:
        self._draw()
        yield from self._panes.values()

    def on_ready(self) -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self.call_later, self._hand_over, self._refresh_desk)

        self.desk.wake = wake
        if hasattr(signal, "SIGHUP") and not self.is_headless:
            for ending in (signal.SIGHUP, signal.SIGTERM):
                loop.add_signal_handler(ending, self.exit)
        if self.desk.folders():
            self._watcher.start()

    def on_unmount(self) -> None:
        self._watcher.stop()
        self.desk.shut_down()

    def on_resize(self) -> None:
        self._hand_over(lambda: None)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            for key in _keys(event):
                self._hand_over(partial(self.desk.press, key))
        elif isinstance(event, events.Paste):
            self._hand_over(partial(self.desk.paste, event.text))
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            self._hand_over(partial(self.desk.press, "down" if isinstance(event, events.MouseScrollDown) else "up"))
        elif not isinstance(event, events.MouseMove):
            await super().on_event(event)

    def _click(self, token: str) -> None:
        self._hand_over(partial(self.desk.click, token))

    def _refresh_desk(self) -> None:
        with self.desk.refusals_shown():
            self.desk.refresh()

    def _hand_over(self, step: Callable[[], None]) -> None:
        """Let the desk take one step now. A burst of keys gets one frame, at its end."""
        if not self.desk.closed:
            self._guarded(step)
        if self.desk.closed:
            self.exit()
        elif not self._draw_is_due:
            self._draw_is_due = True
            self.call_later(self._guarded, self._draw)

    def _guarded(self, step: Callable[[], None]) -> None:
        try:
            step()
        except Exception as fault:
            self.failure, self.desk.closed = fault, True
            self.exit(return_code=1)

    def _draw(self) -> None:
        self._draw_is_due = False
        self._take_theme()
        frame = self.desk.frame(*self.size)
        for name, pane in self._panes.items():
            pane.show(frame.get(name))

    def _take_theme(self) -> None:
        wanted = self._usual_theme if self.no_color else self.desk.theme or self._usual_theme
        if wanted != self.theme or not self._tones:
            self.theme = wanted
            self._tones, self._styles = tone_styles(self.current_theme), {}

    def _paint(self, ink: Ink, width: int) -> Strip:
        texts = (in_ascii(printable(span.text)) if self.ascii_only else printable(span.text) for span in ink)
        segments = [Segment(text, self._style(span.tone)) for text, span in zip(texts, ink, strict=True) if text]
        return Strip(segments).adjust_cell_length(width, self._style("")).simplify()

    def _style(self, tone: str) -> Style:
        if tone not in self._styles:
            self._styles[tone] = Style.combine(self._tones.get(word, Style()) for word in ("", *tone.split()))
        return self._styles[tone]


def _keys(event: events.Key) -> list[str]:
    """A terminal cannot tell Alt with a letter from Escape typed just before it, and Barrow has no use for Alt."""
    character = event.character if event.is_printable and event.character else ""
    key = "space" if character == " " else character or {"ctrl+j": "enter"}.get(event.key, event.key)
    return ["escape", key] if event.key.startswith("alt+") else [key]
