"""Commands that draw. Textual is imported only for these."""

import click

from tui.cli.root import main


@main.command()
@click.argument("fight")
def play(fight: str) -> None:
    """Open a fight."""
    from tui.launch import run_dm

    run_dm(fight)


@main.command()
@click.argument("fight")
def watch(fight: str) -> None:
    """Show the players' screen in this terminal."""
    from tui.launch import run_watcher

    run_watcher(fight)
