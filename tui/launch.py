"""Putting a desk on this terminal."""

import gc
import locale
import os
import sys
import traceback

from engine.refusal import Refusal, printable
from saves import read_settings
from tui.desk import Desk


def run_dm(fight: str | None = None) -> None:
    """The DM's screen, on this fight or on the start screen."""
    gc.disable()  # Starting up makes no garbage. The app turns collection on once it has painted.
    from tui.dm.screen import DmScreen

    desk = DmScreen(fight)
    run(desk, desk.settings.ascii)


def run(desk: Desk, ascii_only: bool | None = None, is_hosted: bool = False) -> None:
    """Show a desk until it closes. If it `is_hosted`, its guest is told of a fault only that there was one."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise Refusal("Barrow's screen needs a terminal. Over SSH, use ssh -t. In a script, use barrow do and show.")
    # Textual reads these as it is imported: paint at once after a key, and ask for plain keys only.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
    gc.disable()
    from tui.screen.app import Barrow

    if ascii_only is None:
        ascii_only = read_settings().ascii
    app = Barrow(desk, ascii_only or _lacks_unicode(), _lacks_colors(), is_hosted)
    app.run()
    if app.failure:
        if not is_hosted:
            print(
                "\n".join(map(printable, "".join(traceback.format_exception(app.failure)).split("\n"))), file=sys.stderr
            )
        raise Refusal("Barrow has stopped on a fault of its own. Every action before it is saved.")


def _lacks_unicode() -> bool:
    if asked := os.environ.get("BARROW_ASCII"):
        return asked != "0"
    return os.name == "posix" and "utf" not in locale.getencoding().lower()


def _lacks_colors() -> bool:
    from rich.console import Console

    return Console().color_system in (None, "standard")
