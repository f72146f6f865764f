"""Putting a screen on this terminal."""

import gc
import locale
import os
import sys
import threading
from typing import TYPE_CHECKING

from engine.refusal import Refusal
from saves.settings import read_settings

if TYPE_CHECKING:
    from tui.controller import Controller

# Textual reads these as it is imported, so import this module first: paint at once, and ask for plain keys only.
os.environ.setdefault("TEXTUAL_FPS", "500")
os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"


def run_dm(fight: str | None = None) -> None:
    """The DM's screen, on this fight or on the start screen."""
    gc.disable()  # Starting up makes no garbage. The app turns collection on once it has painted.
    from tui.dm.screen import DmScreen

    controller = DmScreen(fight)
    run(controller, controller.settings.ascii)


def run(controller: "Controller", ascii_only: bool | None = None, is_hosted: bool = False) -> None:
    """Show a screen until it closes. If it `is_hosted`, the host signals each change of a file."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise Refusal("Barrow's screen needs a terminal. Over SSH, use ssh -t. In a script, use barrow do and show.")
    for name in ("COLUMNS", "LINES"):  # Where a shell exports these, Python takes them for the terminal's size.
        os.environ.pop(name, None)
    gc.disable()
    from tui.screen.app import Barrow

    if ascii_only is None:
        ascii_only = read_settings().ascii
    app = Barrow(controller, ascii_only or lacks_unicode(), _lacks_colors(), is_hosted)
    threading.excepthook = lambda thread: app.call_later(app.stop_on, thread.exc_value)
    app.run()
    if app.failure:
        from tui.faults import report_fault

        raise Refusal(report_fault(app.failure))
    if app.return_code:
        raise Refusal("Barrow was stopped from outside. Every action is saved.")


def lacks_unicode() -> bool:
    if asked := os.environ.get("BARROW_ASCII"):
        return asked != "0"
    return os.name == "posix" and "utf" not in locale.getencoding().lower()


def _lacks_colors() -> bool:
    from rich.console import Console

    return Console().color_system in (None, "standard")
