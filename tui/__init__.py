"""Barrow's front ends: the screen, the command line and SSH hosting. Its public API is the `barrow` command."""

from tui.cli import main

__all__ = ["main"]
