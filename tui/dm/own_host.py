"""The host that the app runs: starting it, stopping it, and starting it again the next time."""

from contextlib import suppress

from engine.party.tie import has_begun
from engine.refusal import Refusal
from saves.guests import Guests
from saves.hosting_state import THIS_MACHINE, HostingState, SavedHostingState
from saves.saved_fight import SavedFight
from tui.dm.controller import DmController
from tui.hosting.host_process import HostProcess
from tui.hosting.listening import address_to_type


def is_hosting(dm: DmController) -> bool:
    return bool(dm.host and dm.host.running)


def check_no_other_host(dm: DmController) -> None:
    if not is_hosting(dm) and SavedHostingState(dm.home).read().host:
        raise Refusal("Another Barrow is hosting. Stop it where it was started.")


def start_hosting(dm: DmController, listen: str) -> None:
    """Host the open fight, in place of any host that the app has running, and remember the choice."""
    check_no_other_host(dm)
    saved = dm.saved_fight()
    table = SavedHostingState(dm.home).change(listen=listen, resume_at=address_to_type(listen))
    if dm.host:
        dm.host.stop()
    _start(dm, saved, table, is_resumed=False)


def stop_hosting(dm: DmController) -> None:
    check_no_other_host(dm)
    if dm.host:
        dm.host.stop()
    SavedHostingState(dm.home).change(resume_at="")


def change_of_address(table: HostingState) -> str:
    """What to tell the DM if the phones know this machine by an address that it no longer has."""
    if not table.resume_at or table.resume_at == (now := address_to_type(table.listen)):
        return ""
    return f"This computer's address has changed from {table.resume_at} to {now}, so the phones need new codes."


def resume_hosting(dm: DmController, table: HostingState) -> None:
    """Host as the app did when it quit, if anyone has a link. At another address the network may be a stranger's."""
    key = dm.key_for("table")
    if not any(guest.links for guest in Guests(dm.home).everyone()):
        SavedHostingState(dm.home).change(resume_at="")
    elif change := change_of_address(table):
        _add_notice(dm, f"Not hosting. {change} Press {key}.", "warning")
    else:
        _start(dm, _fight_to_resume(dm, table), table, is_resumed=True)
        who = "this computer only" if table.listen == THIS_MACHINE else "the phones on this network"
        _add_notice(dm, f"Hosting again, for {who}. {key} shows the codes, and then h stops.", "note")


def _fight_to_resume(dm: DmController, table: HostingState) -> SavedFight:
    """The open fight, unless it is a room that the DM is only looking at while its party is in another."""
    if dm.fight.party and not has_begun(dm.journal):
        with suppress(Refusal):
            if (shown := SavedHostingState(dm.home).open_fight(table)).journal.fight.party == dm.fight.party:
                return shown
    return dm.saved_fight()


def _start(dm: DmController, saved: SavedFight, table: HostingState, is_resumed: bool) -> None:
    def ended(trouble: str, is_refused: bool) -> None:
        if trouble:
            dm.tell(trouble, "warning")
        if is_refused and not is_resumed:
            with suppress(Refusal):
                SavedHostingState(dm.home).change(resume_at="")
        dm.wake()

    dm.host = HostProcess(saved, table.listen, table.port, table.web_port, ended)


def _add_notice(dm: DmController, news: str, tone: str) -> None:
    is_warned = dm.notice and dm.notice_tone == "warning"
    dm.tell(f"{dm.notice}\n{news}".strip(), "warning" if is_warned else tone)
