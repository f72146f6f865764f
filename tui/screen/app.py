"""The Textual app. It only wires: input goes to the controller in the order that it came, and the widgets follow."""

import asyncio
import gc
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from rich.control import Control
from textual import events
from textual.app import App, ComposeResult
from textual.errors import NoWidget
from textual.filter import LineFilter
from textual.reactive import Reactive
from textual.screen import Screen
from textual.scrollbar import ScrollBar
from textual.theme import Theme

from engine.refusal import Refusal
from saves.watching import Watcher
from tui.controller import Controller
from tui.dialogs.dialog import Dialog
from tui.frame import WIDE
from tui.screen.driver import TerminalDriver
from tui.screen.keys import KeysDropped, name_of
from tui.screen.output_filter import OutputFilter, SparingCodes
from tui.screen.textual_internals import CatchesFaults
from tui.styled_text import paragraph
from tui.theme import DARK, TERMINAL, THEMES
from tui.warm_up import warm_up
from tui.widgets.attack_dialog import AttackBox
from tui.widgets.bar import BarPane
from tui.widgets.dialog_box import DialogBox
from tui.widgets.fight_view import FightView
from tui.widgets.log import NewestEntry
from tui.widgets.pane import Pane

_RIGHT_BUTTON = 3
_TALL = 34
_TOO_SMALL = "This terminal is too small: {}x{}. Barrow needs 60x16, and is best from 80x24. Ctrl+C quits."
_FRAME_SECONDS = 0.02  # Long enough for the first frame, and any new layout that it brings, to be sent.
_OBJECTS_A_COLLECTION = 20_000  # With the usual 700, one frame sets off several searches for garbage.
_KEYS_DROPPED = "Escape and a key came together, as Alt does, so the keys after them were dropped. Ctrl+C also cancels."
_NO_FIGHT = "No fight is on the table. The next one will appear here."


class BareScreen(Screen[None], inherit_css=False):
    """A screen without Textual's styles, which Barrow never shows, so that it is quicker to launch."""

    BLANK = True


class Barrow(CatchesFaults, App[None], inherit_bindings=False, inherit_css=False):
    TITLE = "Barrow"
    CSS_PATH = "barrow.tcss"
    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False
    AUTO_FOCUS = None
    theme = Reactive(DARK.name, init=False)
    top_box: DialogBox | None = None
    write_to_terminal: Callable[[str], None] | None = None
    """The driver sets it, if there is a terminal."""

    def __init__(
        self, controller: Controller, ascii_only: bool = False, few_colors: bool = False, is_hosted: bool = False
    ) -> None:
        """Make the app for a controller. If it `is_hosted`, the host watches the files and signals each change."""
        super().__init__(TerminalDriver, ansi_color=True)
        self.controller, self._is_hosted = controller, is_hosted
        self.failure: BaseException | None = None
        self.animation_level = "none"
        self.ascii_only = controller.is_ascii = ascii_only
        self._output = {short: OutputFilter(ascii_only, short) for short in (False, True)}
        self._usual_theme = TERMINAL.name if few_colors or self.no_color else DARK.name
        self._draw_is_due = self._cursor_shows = False
        self._watcher = Watcher(controller.home, lambda: self._soon(self._files_changed))

    @property
    def available_themes(self) -> dict[str, Theme]:
        return THEMES

    def get_default_screen(self) -> Screen[None]:
        return BareScreen()

    def compose(self) -> ComposeResult:
        self.fight_view, self.message, self.bar = FightView(), Pane("message"), BarPane("bar")
        self.page, self.boxes = DialogBox("page"), [DialogBox("dialog"), AttackBox("attack")]
        self.newest_entry = NewestEntry("newest")
        yield from (self.fight_view, self.message, self.bar, self.page, self.newest_entry, *self.boxes)

    def get_line_filters(self) -> Sequence[LineFilter]:
        usual = super().get_line_filters()
        return [*(map(SparingCodes, usual) if self.no_color else usual), self._output[self.theme == DARK.name]]

    def on_mount(self) -> None:
        self._draw()

    def on_ready(self) -> None:
        self._event_loop = asyncio.get_running_loop()
        self.controller.wake = partial(self._soon, self._hand_over, self._refresh_controller)
        if self._is_hosted:
            self._event_loop.add_signal_handler(signal.SIGURG, self._files_changed)
            self.controller.wake()
        self.call_after_refresh(self.set_timer, _FRAME_SECONDS, self._after_first_frame)

    def _after_first_frame(self) -> None:
        warm_up()
        if not gc.isenabled():
            gc.collect()
            gc.freeze()
            gc.set_threshold(_OBJECTS_A_COLLECTION)
            gc.enable()
        if not self._is_hosted:
            self._watcher.start()

    def on_unmount(self) -> None:
        self._watcher.stop()
        self.controller.shut_down()

    def on_resize(self) -> None:
        self._hand_over(lambda: None)

    async def on_event(self, event: events.Event) -> None:
        """Hand keys, pastes and clicks to the controller.

        Only the wheel and the scrollbars are left to Textual, whose messages a later key can overtake.
        """
        if isinstance(event, events.Key | events.Paste | events.MouseDown) and not self._fits:
            if isinstance(event, events.Key) and self.controller.quits_on(name_of(event)):
                self._hand_over(self.controller.close)
        elif isinstance(event, events.Key):
            self._follow_cursors()
            self._hand_over(partial(self.controller.press, name_of(event)))
        elif isinstance(event, KeysDropped):
            self._hand_over(self._say_keys_were_dropped)
        elif isinstance(event, events.Paste):
            self._hand_over(partial(self.controller.paste, event.text))
        elif isinstance(event, events.MouseDown) and not event.is_forwarded:
            with suppress(NoWidget):
                await self._press_mouse(event)
        elif self.mouse_captured or not isinstance(event, events.MouseMove | events.MouseUp):
            await super().on_event(event)

    def _say_keys_were_dropped(self) -> None:
        with self.controller.refusals_shown():
            raise Refusal(_KEYS_DROPPED)

    def post_display_hook(self) -> None:
        """Show the terminal's own cursor at the caret, and nowhere else."""
        caret = self.top_box.caret() if self.top_box else None
        if self.write_to_terminal and (caret or self._cursor_shows):
            self.cursor_position, self._cursor_shows = caret or self.cursor_position, bool(caret)
            self.write_to_terminal(f"{Control.move_to(*self.cursor_position)}{Control.show_cursor(self._cursor_shows)}")

    def stop_on(self, fault: BaseException) -> None:
        self.failure, self.controller.closed = self.failure or fault, True
        self.exit(return_code=1)

    @property
    def _fits(self) -> bool:
        return self.size.width >= 60 and self.size.height >= 16

    async def _press_mouse(self, event: events.MouseDown) -> None:
        widget, _ = self.get_widget_at(*event.screen_offset)
        if isinstance(widget, ScrollBar):
            await super().on_event(event)
            return
        click = None if widget is self.page else self.screen.get_style_at(*event.screen_offset).meta.get("click")
        if click or widget not in (self.top_box, self.bar):
            what, which = click or ("outside", "")
            if what == "key":
                self._follow_cursors()
            take = self.controller.right_click if event.button == _RIGHT_BUTTON else self.controller.click
            self._hand_over(partial(take, what, which))

    def _follow_cursors(self) -> None:
        """Bring each pane back from wherever the wheel has taken it."""
        for pane in self.screen.walk_children(Pane):
            pane.viewport.is_moved_by_hand = False

    def _soon(self, step: Callable[..., None], *arguments: object) -> None:
        """Have the app's own thread call a function. Any thread may call this."""
        with suppress(RuntimeError):
            self._event_loop.call_soon_threadsafe(self.call_later, step, *arguments)

    def _files_changed(self) -> None:
        """Take in a change to the files, and draw only if the screen has changed.

        A write can be reported twice, or to the screen that made it, and drawing again would hold the players up.
        """
        if self.controller.closed:
            return
        drawn_from = self.controller.drawn_from()
        with self._stopping_on_fault():
            self._refresh_controller()
            if drawn_from is None or drawn_from != self.controller.drawn_from():
                self._draw()

    def _refresh_controller(self) -> None:
        with self.controller.refusals_shown():
            self.controller.refresh()

    def _hand_over(self, step: Callable[[], None]) -> None:
        """Let the controller take one step now. A burst of keys is drawn once, at its end."""
        with self._stopping_on_fault():
            if not self.controller.closed:
                step()
        if self.controller.closed:
            self.exit()
        elif not self._draw_is_due:
            self._draw_is_due = self.call_later(self._draw_soon)

    def _draw_soon(self) -> None:
        self._draw_is_due = False
        self._draw()

    @contextmanager
    def _stopping_on_fault(self) -> Iterator[None]:
        try:
            yield
        except Exception as fault:
            self.stop_on(fault)

    def _draw(self) -> None:
        self.theme = self._usual_theme if self.no_color else self.controller.theme or self._usual_theme
        controller, (width, height), fits = self.controller, self.size, self._fits
        if controller.wants_bell:
            controller.wants_bell = False
            self.bell()
        self._draw_dialogs(controller.dialogs if fits else [])
        rows_covered = self.top_box.rows_covered if self.top_box else 0
        scene = controller.scene(width >= WIDE) if fits else None
        self.fight_view.display, self.message.display, self.bar.display = bool(scene), not scene, fits
        is_page = any(dialog.fills_screen for dialog in controller.dialogs)
        log = self.fight_view.history
        log.rows_covered = 0 if is_page else rows_covered
        if scene:
            self.fight_view.show(scene)
            controller.space_for_foes = self.fight_view.foes.space
        else:
            self.message.show_lines(partial(paragraph, _NO_FIGHT if fits else _TOO_SMALL.format(width, height)))
        self.newest_entry.show(scene, log)
        self.bar.show(controller.shown_bar())

    def _draw_dialogs(self, dialogs: list[Dialog]) -> None:
        """Show the last dialog, over the page that it was opened from."""
        top = dialogs[-1] if dialogs else None
        for dialog in dialogs:
            if dialog.is_short:
                dialog.fills_screen = self.size.height < _TALL
        pages = (dialog for dialog in reversed(dialogs) if dialog.fills_screen)
        self.page.show(None if top and top.fills_screen else next(pages, None))
        self.top_box = next((box for box in self.boxes if top and top.box == box.id), None)
        for box in self.boxes:
            box.show(top if box is self.top_box else None)
