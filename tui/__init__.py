"""Barrow's front ends: the screen, the command line and hosting. Its public API is the `barrow` command."""

import gc

gc.disable()  # Importing makes no garbage, and searching it for some slows every launch.
import tui.cli  # noqa: E402, F401

gc.freeze()
gc.enable()
