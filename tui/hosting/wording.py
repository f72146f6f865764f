"""The state of the table in words, for the command line and the DM's screen alike."""

from collections import Counter
from collections.abc import Sequence

from engine.fight.state import Fight
from saves.guests import Guest, login_name
from saves.hosting_state import Host, HostingState

NO_SSH = "Windows has no Unix terminals, so nobody can join over SSH. Players use the page."


def is_key(typed: str) -> bool:
    """Whether the text is a key itself, and not the name of its file."""
    return " AAAA" in typed or "PRIVATE KEY" in typed


def part(guest: Guest, fight: Fight) -> str:
    """What a guest does in this fight, so that a misspelt name shows before its owner connects."""
    if guest.is_dm:
        return "is a DM"
    character = guest.character_in(fight)
    return f"plays {character.name}" if character else "only watches (no character has that name)"


def line_to_type(host: Host, name: str = "NAME") -> str:
    return f"ssh -p {host.port} {login_name(name)}@{host.address}"


def is_this_machine(address: str) -> bool:
    """Whether only this machine can connect to an address that a host has."""
    return address.startswith("127.") or address == "::1"


def page_address(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def serving_page(address: str, port: int) -> str:
    """Where the page is served; empty while it has no port."""
    return f"The players' page is at {page_address(address, port)}, for those who have a link." if port else ""


def connected(host: Host) -> str:
    names = (f"{name} ({count})" if count > 1 else name for name, count in Counter(host.connected).items())
    return ", ".join(names) or "nobody"


def invited(guests: Sequence[Guest]) -> str:
    return ", ".join(f"{guest.name} (DM)" if guest.is_dm else guest.name for guest in guests) or "nobody"


def table_facts(table: HostingState, guests: Sequence[Guest]) -> list[tuple[str, str]]:
    hosting = [("Hosting", "no")]
    if host := table.host:
        hosting = [("Players type", line_to_type(host)), ("Fingerprint", host.fingerprint)] if host.port else []
        if host.web_port or host.trouble or not host.port:
            page = page_address(host.address, host.web_port) if host.web_port else "once anyone has a link"
            hosting += [("Players' page", host.trouble or page)]
        hosting += [("Connected", connected(host))]
    return [
        ("On the table", table.fight or "no fight"),
        *hosting,
        *([("Tunnel", table.tunnel)] if table.tunnel else []),
        ("Invited", invited(guests)),
        ("Player actions", "on" if table.actions else "off"),
        ("Typed dice", "on" if table.typed_dice else "off"),
    ]
