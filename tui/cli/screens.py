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
@click.argument("fight", required=False)
def watch(fight: str | None) -> None:
    """Show the players' screen in this terminal. With no FIGHT, it follows the table."""
    from saves import Fights
    from tui.launch import run
    from tui.player.screen import PlayerScreen

    run(PlayerScreen(only=None if fight is None else Fights().open(fight)))
