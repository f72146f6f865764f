"""Commands for hosting the players. asyncssh is imported only to host and to read a key."""

from contextlib import suppress

import click

from engine.refusal import Refusal
from saves import Fights
from saves.guests import Guest, Guests
from saves.hosting_state import DEFAULT_PORT, DEFAULT_WEB_PORT, EVERY_NETWORK, THIS_MACHINE, Host, SavedHostingState
from tui.cli.root import main, say
from tui.hosting.wording import NO_SSH, line_to_type, part, serving_page, table_facts

_ON_OR_OFF = click.Choice(("on", "off"), case_sensitive=False)
_PORT = click.IntRange(0, 65535)


@main.command()
@click.argument("fight")
@click.option("--listen", default=THIS_MACHINE, metavar="ADDRESS", help=f"{EVERY_NETWORK} lets other machines in.")
@click.option("--port", default=DEFAULT_PORT, type=_PORT, metavar="N", help="For SSH: 2222, or 0 for any free one.")
@click.option("--web-port", default=DEFAULT_WEB_PORT, type=_PORT, metavar="N", help="For the page: 8222, or 0 for any.")
def host(fight: str, listen: str, port: int, web_port: int) -> None:
    """Serve a fight to invited players, on their phones and over SSH, until Ctrl+C."""
    import asyncio

    from tui.hosting.server import serve

    saved, guests = Fights().open(fight), Guests().everyone()

    def ready(hosting: Host) -> None:
        lines = [f"Hosting {saved.name}. Ctrl+C stops.", NO_SSH]
        if hosting.port:
            own = {line_to_type(hosting, one.name): part(one, saved.journal.fight) for one in guests if one.has_ssh}
            column = max(map(len, own), default=0)
            lines = [
                f"Hosting {saved.name} on port {hosting.port}. Ctrl+C stops.",
                f"Players type: {line_to_type(hosting)}",
                *(f"  {line:{column}}  # {does}" for line, does in own.items()),
                f"Fingerprint:  {hosting.fingerprint}",
            ]
        if not guests and hosting.port:
            lines.append("Nobody is invited yet. In another terminal: barrow invite NAME")
        lines.append(serving_page(hosting) or "For a phone, make a link: barrow invite NAME --link")
        if hosting.address == THIS_MACHINE:
            lines.append(f"Only this machine can connect. For others: --listen {EVERY_NETWORK}")
        _report("\n".join(lines))

    asyncio.run(serve(saved, listen, port, web_port, ready, _report))


def _report(news: str) -> None:
    """Print some news of the table. The table goes on when nobody is reading this any more."""
    with suppress(OSError):
        say(news)


@main.command()
@click.argument("name")
@click.option("--key", metavar="FILE", help="Their public key, or - to read it from standard input.")
@click.option("--dm", "is_dm", is_flag=True, help="Give them the DM's whole screen, secrets and all.")
def invite(name: str, key: str | None, is_dm: bool) -> None:
    """Let someone join over SSH as user NAME.

    They play the character of that name, or else watch. Without --key they get a passphrase, which is shown once.
    """
    keys: list[str] = []
    if key is not None:
        from tui.hosting.keys import fingerprint, public_keys

        keys = public_keys(key)
    guests = Guests()
    earlier, on_table = guests.called(name), SavedHostingState().read()
    passphrase = guests.invite(name, keys, is_dm)
    invited = f"{name} is invited as a DM" if is_dm else f"{name} is invited"
    say(f"{invited}, in place of the earlier invitation." if earlier else f"{invited}.")
    if not is_dm:
        with suppress(Refusal):
            saved = SavedHostingState().open_fight(on_table)
            say(f"In {saved.name}, {name} {part(guests.called(name) or Guest(name), saved.journal.fight)}.")
    for line in keys:
        say(f"Key: {fingerprint(line)}")
    if passphrase:
        say(f"Passphrase: {passphrase}\nIt is shown only this once. They type it when ssh asks for a password.")
    if on_table.host:
        say(f"They type: {line_to_type(on_table.host, name)}")


@main.command()
@click.argument("name")
def revoke(name: str) -> None:
    """Take back an invitation, and end any connection made with it."""
    say(f"{Guests().revoke(name).name} is no longer invited.")


@main.command()
@click.argument("fight", required=False)
@click.option("--actions", type=_ON_OR_OFF, help="Whether players may act, or only watch.")
@click.option("--typed-dice", type=_ON_OR_OFF, help="Whether players may type what their own dice show.")
def table(fight: str | None, actions: str | None, typed_dice: str | None) -> None:
    """Show the table, move it to another fight, or change what players may do."""
    saved_table = SavedHostingState()
    if fight is not None:
        saved_table.put(Fights().open(fight))
    if switches := {name: word == "on" for name, word in (("actions", actions), ("typed_dice", typed_dice)) if word}:
        saved_table.change(**switches)
    for label, fact in table_facts(saved_table.read(), Guests().everyone()):
        say(f"{label + ':':16}{fact}")
