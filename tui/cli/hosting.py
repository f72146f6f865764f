"""Commands for hosting the players. asyncssh is imported only to host and to read a key."""

import shutil
import sys
import time
from contextlib import suppress
from itertools import groupby

import click
from msgspec.structs import replace

from engine.refusal import Refusal
from saves import Fights
from saves.guests import Guest, Guests
from saves.hosting_state import (
    DEFAULT_PORT,
    DEFAULT_WEB_PORT,
    EVERY_NETWORK,
    THIS_MACHINE,
    Host,
    HostingState,
    SavedHostingState,
)
from saves.settings import read_settings
from tui.cli.root import main, say
from tui.hosting.links import checked_tunnel, code_rows, link_to
from tui.hosting.listening import HAS_SSH, address_to_type
from tui.hosting.wording import NO_SSH, is_this_machine, line_to_type, page_address, part, serving_page, table_facts
from tui.launch import lacks_unicode

_ON_OR_OFF = click.Choice(("on", "off"), case_sensitive=False)
_PORT = click.IntRange(0, 65535)
_PAGE_SECONDS = 15
_BLACK, _WHITE = 16, 231  # Of the 256 colors, which no terminal's theme changes.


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
        page = serving_page(hosting.address, hosting.web_port)
        lines.append(page or "For a phone, make a link: barrow invite NAME --link")
        if is_this_machine(hosting.address):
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
@click.option("--link", is_flag=True, help="Print a link and a QR code for their phone, in place of any earlier links.")
@click.option("--url", metavar="https://NAME", help="With --link: a tunnel's address, in place of this machine's.")
def invite(name: str, key: str | None, is_dm: bool, link: bool, url: str | None) -> None:
    """Let someone join as NAME: from a phone with --link, or else over SSH.

    They play the character of that name, or else watch. For SSH without --key they get a passphrase, shown once.
    """
    if link and is_dm:
        raise Refusal("A link never gives the DM's powers. Leave out --dm, or leave out --link to invite over SSH.")
    if link and key is not None:
        raise Refusal("A key is for SSH, and a link needs none. For both, invite once with --key and once with --link.")
    if url is not None and not link:
        raise Refusal("--url is the address for a link. Add --link.")
    if link:
        _invite_by_link(name, "" if url is None else checked_tunnel(url))
    else:
        _invite_over_ssh(name, key, is_dm)


def _invite_by_link(name: str, tunnel: str) -> None:
    guests, table = Guests(), SavedHostingState().read()
    earlier, host, tunnel = guests.called(name), table.host, tunnel or table.tunnel
    secret = guests.link(name)
    say(
        f"{name} has a new link. The earlier ones no longer work."
        if earlier and earlier.links
        else f"{name} is invited."
    )
    _say_part(name, table)
    if host and not (host := _once_page_is_served(host)).web_port:
        raise Refusal(f"{host.trouble or 'The host has not opened the page.'} Then make the link again.")
    port = host.web_port if host else table.web_port
    link = link_to(tunnel or page_address(host.address if host else address_to_type(EVERY_NETWORK), port), secret)
    _print_code(link)
    say(f"Link: {link}\nIt is shown only this once. Whoever opens it joins as {name}.")
    if tunnel:
        say(f"The tunnel has to lead to {page_address(host.address if host else THIS_MACHINE, port)}.")
    elif host and is_this_machine(host.address):
        say("Phones cannot reach it: only this machine can connect.")
        say(f"To let them in, host with --listen {EVERY_NETWORK}, and make the link again.")
    if not host:
        options = [] if tunnel else [f"--listen {EVERY_NETWORK}"]
        options += [] if port == DEFAULT_WEB_PORT else [f"--web-port {port}"]
        say(f"To try it on this machine: {link_to(page_address(THIS_MACHINE, port), secret)}")
        say(" ".join(("Nothing is hosted yet. Press O in the app, or: barrow host FIGHT", *options)))


def _once_page_is_served(host: Host) -> Host:
    """The host's record when it has opened the page, which it does on finding the first link, or has failed to."""
    deadline = time.monotonic() + _PAGE_SECONDS
    while not (host.web_port or host.trouble) and time.monotonic() < deadline:
        time.sleep(0.05)
        host = SavedHostingState().read().host or replace(host, trouble="Hosting has stopped. Host again.")
    return host


def _print_code(link: str) -> None:
    """Print a link's QR code, unless the terminal lacks its characters or would wrap it."""
    rows = code_rows(link)
    is_too_wide = sys.stdout.isatty() and len(rows[0]) > shutil.get_terminal_size().columns
    if not (read_settings().ascii or lacks_unicode() or is_too_wide):
        for row in rows:
            runs = ("".join(run) for _, run in groupby(row, "█".__eq__))
            click.echo("".join(click.style(run, _WHITE, _WHITE if "█" in run else _BLACK) for run in runs))


def _say_part(name: str, table: HostingState) -> None:
    with suppress(Refusal):
        saved = SavedHostingState().open_fight(table)
        guest = replace(Guests().called(name) or Guest(name), is_dm=False)
        say(f"In {saved.name}, {name} {part(guest, saved.journal.fight)}.")


def _invite_over_ssh(name: str, key: str | None, is_dm: bool) -> None:
    keys: list[str] = []
    if key is not None:
        from tui.hosting.keys import fingerprint, public_keys

        keys = public_keys(key)
    guests = Guests()
    earlier, on_table = guests.called(name), SavedHostingState().read()
    passphrase = guests.invite(name, keys, is_dm)
    invited = f"{name} is invited as a DM" if is_dm else f"{name} is invited"
    say(f"{invited}, in place of the earlier invitation." if earlier and earlier.has_ssh else f"{invited}.")
    if not is_dm:
        _say_part(name, on_table)
    for line in keys:
        say(f"Key: {fingerprint(line)}")
    if passphrase:
        say(f"Passphrase: {passphrase}\nIt is shown only this once. They type it when ssh asks for a password.")
    if not HAS_SSH:
        say(f"{NO_SSH} For that, add --link.")
    elif on_table.host:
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
