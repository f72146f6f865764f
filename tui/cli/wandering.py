"""The command that shows and enters an adventure's tables of wandering monsters."""

import re
from pathlib import Path

import click

from engine.creatures.wandering_table import WanderingTable
from engine.refusal import Refusal
from engine.rules import Rules
from saves import Fights
from saves.adventures import Adventure, find_adventure
from saves.importing.text_file import read_text_file
from saves.library import SavedLibrary
from tui.cli.root import main, say


@main.command()
@click.argument("adventure")
@click.argument("rows", nargs=-1)
@click.option("--level", type=click.IntRange(1, 99), metavar="N", help="The table is for this dungeon level alone.")
@click.option("--file", type=click.Path(path_type=Path), help="Read the rows from a text file, one to a line.")
@click.option("--clear", is_flag=True, help="Take the table away.")
def wandering(adventure: str, rows: tuple[str, ...], level: int | None, file: Path | None, clear: bool) -> None:
    """Show an adventure's wandering monsters, or enter its table as rows such as "1-2 1d6 stirges"."""
    from saves.wandering import keep_wandering_table

    if sum(map(bool, (rows, file, clear))) > 1:
        raise click.UsageError("Give rows, or --file, or --clear.")
    fights = Fights()
    found = find_adventure(fights, adventure)
    if rows or file or clear:
        lines = [line for row in rows for line in re.split(r"\n|;(?![^(]*\))", row)]
        lines = read_text_file(file).splitlines() if file else lines
        if not (clear or any(map(str.strip, lines))):
            raise Refusal("There are no rows in that, so nothing was changed. To take the table away, use --clear.")
        edition = _rules_of(fights, found).edition
        keep_wandering_table(found.name, lines, edition, level or 0, fights.home)
    tables = [one for one in SavedLibrary(fights.home, found.name).wandering_tables() if level in (None, one.level)]
    where = f" for level {level}" if level else ""
    say("\n".join(map(_in_words, tables)) or f"{found.name} has no table of its own{where}.")


def _rules_of(fights: Fights, adventure: Adventure) -> Rules:
    """The rules of an adventure's first fight or, if no room has monsters, those that it was imported with."""
    from saves.modules.kept import kept_module

    if not adventure.rooms and (module := kept_module(fights.home, adventure.name)):
        return module.rules
    return fights.open((adventure.rooms or adventure.empty)[0].name).journal.fight.rules


def _in_words(table: WanderingTable) -> str:
    return "\n  ".join([f"{table.title}, on {table.dice}:", *table.checks.lines(), *map(str, table.rows)])
