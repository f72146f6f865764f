"""The Textual app. It only wires: keys go to the desk in the order they were typed, and its frames go to the canvas."""

import asyncio
import gc
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual import events
from textual.app import App, ComposeResult

from tui.desk import Desk
from tui.screen.canvas import Canvas
from tui.screen.framing import screen_lines
from tui.screen.keys import keep_escapes, name_of
from tui.screen.look import DARK, TERMINAL, Look
from tui.screen.watching import Watcher


class Barrow(App[None], inherit_bindings=False):
    TITLE = "Barrow"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, desk: Desk, ascii_only: bool = False, few_colors: bool = False, is_hosted: bool = False) -> None:
        super().__init__(ansi_color=True)
        keep_escapes()
        self.desk = desk
        self.failure: Exception | None = None
        """What stopped the app, if a fault did. Textual would print it with its locals, which may hold secrets."""
        self._usual_theme = TERMINAL.name if few_colors or self.no_color else DARK.name
        self.canvas = Canvas(Look(self._usual_theme, ascii_only), self._click)
        self._draw_is_due = False
        self._is_hosted = is_hosted
        """The host watches the files for all its guests' screens, and signals each change."""
        self._watcher = Watcher(desk.folders(), lambda: desk.wake())

    def compose(self) -> ComposeResult:
        self._guarded(self._draw)
        yield self.canvas

    def on_ready(self) -> None:
        loop = asyncio.get_running_loop()
        if not gc.isenabled():
            gc.freeze()
            gc.enable()

        def wake() -> None:
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(self._take_in_changes)

        self.desk.wake = wake
        if hasattr(signal, "SIGHUP") and not self.is_headless:
            for ending in (signal.SIGHUP, signal.SIGTERM):
                loop.add_signal_handler(ending, self.exit)
        if self._is_hosted:
            loop.add_signal_handler(signal.SIGURG, self._take_in_changes)
            wake()
        elif self.desk.folders():
            self._watcher.start()

    def on_unmount(self) -> None:
        self._watcher.stop()
        self.desk.shut_down()

    def on_resize(self) -> None:
        self._hand_over(lambda: None)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self._hand_over(partial(self.desk.press, name_of(event)))
        elif isinstance(event, events.Paste):
            self._hand_over(partial(self.desk.paste, event.text))
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            self._hand_over(partial(self.desk.press, "down" if isinstance(event, events.MouseScrollDown) else "up"))
        elif not isinstance(event, events.MouseMove):
            await super().on_event(event)

    def _click(self, token: str) -> None:
        self._hand_over(partial(self.desk.click, token))

    def _take_in_changes(self) -> None:
        if self.is_running:
            self._hand_over(self._refresh_desk)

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
        look, (width, height) = self.canvas.look, self.size
        theme = self._usual_theme if self.no_color else self.desk.theme or self._usual_theme
        lines = screen_lines(self.desk.frame(width, height), width, height)
        self.canvas.show(lines, look if theme == look.theme else Look(theme, look.ascii_only))
