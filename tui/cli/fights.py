"""Commands that make, run and print saved fights."""

import time
from collections.abc import Iterator

import click

from engine.fight.events import Noted
from engine.fight.journal import Command
from engine.lookup import find, listed
from engine.plain_text.chronicle import Chronicle
from engine.plain_text.command_result import command_result
from engine.plain_text.markdown import as_markdown
from engine.refusal import NoChange, Refusal
from engine.rules import PRESETS
from engine.views import export as report
from engine.views.audience import Audience
from saves import Fights
from saves.examples import examples
from saves.home import Home
from tui.cli.root import (
    chosen_rules,
    json_option,
    main,
    players_option,
    rules_options,
    say,
    say_json,
    seed_option,
    settings_chosen,
    typed_input,
    warn,
)


@main.command()
@click.argument("fight")
@rules_options
@seed_option
@click.option("--party", metavar="NAME", help="Begin with a saved party, under its rules.")
@click.option("--example", metavar="NAME", help="Copy an example, with its own rules: crypt, warren, tomb or corridor.")
def new(
    fight: str,
    preset: str | None,
    changes: tuple[str, ...],
    space: str | None,
    seed: int | None,
    party: str | None,
    example: str | None,
) -> None:
    """Make a fight. It never overwrites one."""
    commands: list[Command | str] = [Command("party", {"action": "load", "name": party})] if party else []
    if example:
        chosen = find(example, examples(), "example")
        preset, commands = preset or chosen.rules, [*chosen.commands.splitlines(), *commands]
        changes = (f"abreast={chosen.abreast}", *changes)
    saved = Fights().create(
        fight, chosen_rules(preset, changes, space), seed, commands, chosen=settings_chosen(preset, changes)
    )
    rules = saved.journal.fight.rules
    say(f"Made {saved.name}: {rules.name}, {rules.space}.\n{rules.description}.")
    if rules.house_rules:
        say(f"The log marks their steps with *. For the book alone, use --rules {rules.edition}.")
    if party:
        notes = (event for event in saved.journal.entries[-1].events if isinstance(event, Noted))
        warn("\n".join(note.text for note in notes))
    warn(saved.warning)


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("fight")
@click.argument("commands", nargs=-1, metavar="[COMMAND]...")
def do(fight: str, commands: tuple[str, ...]) -> None:
    """Run fight commands, one per argument or per line of standard input.

    Each is saved before its result is printed. It stops at the first refusal.
    """
    saved, chronicle = Fights().open(fight), Chronicle()
    warn(saved.library.warning())
    warned = ""
    for where, command in [("", command) for command in commands] or _script():
        try:
            journal = saved.do(command)
        except NoChange as nothing:
            say(nothing)
            continue
        except Refusal as refusal:
            raise Refusal(f"{where}{refusal}") from None
        if saved.caught_up:
            say("\n".join(map(str, command_result(saved.caught_up, saved.before, chronicle))))
        say("\n".join(map(str, command_result(saved.before, journal, chronicle))))
        for line in saved.news:
            say(line)
        if saved.warning != warned:
            warn(warned := saved.warning)


def _script() -> Iterator[tuple[str, str]]:
    for number, line in enumerate(typed_input(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            yield f"Line {number}: ", line.strip()


@main.command()
@click.argument("fight")
@json_option
@players_option
def show(fight: str, as_json: bool, players: bool) -> None:
    """Print a fight as it stands."""
    saved, audience = Fights().open(fight), Audience(players)
    warning = "" if players else saved.warning
    if as_json:
        say_json(report.as_json(saved.journal.fight, audience) | ({"warning": warning} if warning else {}))
    else:
        from tui.cli.tables import as_text

        say(as_text(saved.shown_name(players), saved.journal.fight, audience))
        warn(warning)


@main.command()
@click.argument("fight")
@players_option
def export(fight: str, players: bool) -> None:
    """Print a fight's log as Markdown."""
    saved = Fights().open(fight)
    say(as_markdown(saved.shown_name(players), saved.journal, Audience(players)).rstrip("\n"))
    warn("" if players else saved.warning)


@main.command()
@click.argument("party")
@players_option
def recap(party: str, players: bool) -> None:
    """Print a party's last evening as one page of Markdown."""
    from saves.evening import recap_of

    _, page = recap_of(Fights(), party, Audience(players))
    say(page.rstrip())


@main.command("list")
def list_fights() -> None:
    """List the saved fights."""
    from tui.cli.tables import padded

    listings = [listing for listing in Fights().listings() if not listing.is_empty_room]
    for listing, name in zip(listings, padded([listing.name for listing in listings], most=40), strict=True):
        changed = time.strftime("%Y-%m-%d %H:%M", time.localtime(listing.changed))
        say(f"{name}  {changed}  {listing.problem or listing.gist}  {listing.room.adventure}".rstrip())
    legend: dict[tuple[str, str], list[str]] = {}
    for listing in listings:
        if listing.progress.rules_in_words:
            legend.setdefault((listing.progress.rules, listing.progress.rules_in_words), []).append(listing.name)
    if legend:
        say()
    for (name, description), fights in legend.items():
        say(f"{name if name in PRESETS else listed(fights, 'and')}: {description}.")
    if not listings:
        say("There are no fights yet. To make one: barrow new NAME")


@main.command()
@click.argument("fight", required=False)
@click.option("--party", metavar="NAME", help="Put a party's last good copy back.")
def recover(fight: str | None, party: str | None) -> None:
    """Bring back the last good copy of a file that is damaged, missing or older. A fight's becomes a new fight."""
    if (fight is None) == (party is None):
        raise click.UsageError("Name one fight, or one party with --party.")
    if fight is not None:
        saved = Fights().recover(fight)
        say(f'The last good copy is now the fight "{saved.name}". The old file is as it was.')
        warn(saved.warning)
    elif party is not None:
        say(f"{party} is back, from {Fights().recover_party(party)}.")


@main.command()
def locate() -> None:
    """Say where saves, library and settings are."""
    for name, path in Home().places().items():
        say(f"{name:10} {path}")
