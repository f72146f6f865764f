"""`python -m tui` is `barrow`."""

from tui.cli import main

main(prog_name="barrow")
