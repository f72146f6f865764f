"""The `barrow` command."""

from tui.cli import fights, hosting, library, screens, tools
from tui.cli.root import main

__all__ = ["main"]

# Each of these puts its commands on `main` as it is imported.
_COMMANDS = (screens, fights, tools, library, hosting)
