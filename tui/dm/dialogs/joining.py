"""How players join from their phones: who may connect, and then each one's code in turn."""

from collections.abc import Callable
from functools import partial
from itertools import chain, count, zip_longest

from msgspec import Struct
from textual.content import Content

from engine.creatures.combatant import Combatant
from engine.fight.state import Fight
from engine.refusal import Refusal
from saves.guests import Guest, Guests, cookie_for
from saves.hosting_state import EVERY_NETWORK, THIS_MACHINE, Host, HostingState, SavedHostingState
from tui.bar import Bar
from tui.dialogs.dialog import CLOSE, Dialog, Key
from tui.dialogs.menu import Menu, MenuItem
from tui.dm.controller import DmController
from tui.dm.dialogs.hosting_dialog import HostingDialog, ask_for_ports
from tui.dm.own_host import change_of_address, check_no_other_host, is_hosting, start_hosting, stop_hosting
from tui.hosting.links import code_rows, link_to
from tui.hosting.wording import is_this_machine, page_address
from tui.styled_text import Lines, list_item, paragraph

_TELEVISION = "Television"
_GAP, _LEAST_WORDS, _WIDEST_LIST = 2, 24, 44
_LINK_CHIP = "Link"


def let_players_join(dm: DmController) -> None:
    """Show the codes. If nothing is hosted, ask who may connect first."""
    dm.saved_fight()
    try:
        is_hosted = is_hosting(dm) or SavedHostingState(dm.home).read().host
    except Refusal:
        dm.open(HostingDialog(dm))  # It says what is wrong with the file.
        return
    dm.open(Codes(dm) if is_hosted else WhoMayConnect(dm, lambda: dm.open(Codes(dm)), leads_to_table=True))


def _keys_to_table(dm: DmController, leaving: Dialog, others: str) -> list[Key]:
    """The key for the rest of hosting, and some `others` of that dialog's, which work from here too."""

    def go(key: str = "") -> None:
        leaving.close()
        dm.open(table := HostingDialog(dm))
        if key:
            table.press(key)

    return [Key("m", "More", go), *(Key(key, run=partial(go, key)) for key in others)]


class WhoMayConnect(Menu):
    """The question that starts hosting. `started` is called after the answer."""

    def __init__(self, dm: DmController, started: Callable[[], object], leads_to_table: bool = False) -> None:
        check_no_other_host(dm)

        def start(listen: str) -> None:
            start_hosting(dm, listen)
            started()

        alone = "To try it out in a browser here, or for a tunnel. Phones cannot connect."
        network = "Choose this on a network that you trust, such as your Wi-Fi at home. Only your guests get in."
        choices = [
            MenuItem("This computer only", partial(start, THIS_MACHINE), about=alone),
            MenuItem("Phones and computers on this network", partial(start, EVERY_NETWORK), about=network),
        ]
        super().__init__("Who may connect?", {"": choices})
        table = SavedHostingState(dm.home).read()
        self._change = change_of_address(table)
        self._more = _keys_to_table(dm, self, "iradpo") if leads_to_table else []
        # The last choice is offered again, but never on a network that the DM has not chosen.
        self.cursor = int(table.listen == EVERY_NETWORK and bool(table.resume_at) and not self._change)

    def bindings(self) -> list[Key]:
        return [*super().bindings(), *self._more]

    def heading(self, width: int) -> list[Content]:
        said = "Players join by pointing a phone at a code. Phones need the network."
        return [*paragraph(self._change, width, "warning"), *paragraph(said, width)]


class _Seat(Struct):
    """A guest's name, the name of the character that they play if any, and their link's secret once it is shown."""

    guest: str
    character: str = ""
    secret: str = ""


class Codes(Dialog):
    """Each character's code in turn, and last one for a television.

    A link is stored only as a hash, so a code that is shown is a new link. The guest's earlier ones go on working.
    """

    fills_screen = True

    def __init__(self, dm: DmController) -> None:
        super().__init__("Players join")
        self.dm, self.table, self.guests = dm, SavedHostingState(dm.home), Guests(dm.home)
        fight, everyone = dm.fight, self.guests.everyone()
        # The players are looking at this screen, so it names no henchman whom they do not know.
        known = (one for one in fight.characters if one.sheet.role == "pc" or not (one.hidden or one.alias))
        players = ((self._player_of(one, fight, everyone), one.name) for one in known)
        names = chain([_TELEVISION], (f"{_TELEVISION} {number}" for number in count(2)))
        watcher = next(name for name in names if not self._plays(name, fight))
        self.seats = [*(_Seat(guest, character) for guest, character in players if guest), _Seat(watcher)]
        self.at = 0
        self._link_for_bar = ""

    def bindings(self) -> list[Key]:
        table, is_last = self.table.read(), self.at == len(self.seats) - 1
        is_ours = is_hosting(self.dm) or not table.host
        is_stuck = is_ours and bool(self._trouble(table.host))
        is_shut = is_ours and bool(table.host and is_this_machine(table.host.address) and not table.tunnel)
        return [
            Key("enter", "Done" if is_last else "Next", self.close if is_last else partial(self._step, 1)),
            Key("right down space tab j", run=partial(self._step, 1)),
            Key("left up shift+tab backspace k", "Back" if self.at else "", partial(self._step, -1)),
            Key("o", "Other ports" if is_stuck else "", partial(ask_for_ports, self.dm)),
            Key("w", "Let phones in" if is_shut else "", lambda: self.dm.open(WhoMayConnect(self.dm, lambda: None))),
            Key("h", "Stop hosting" if is_hosting(self.dm) else "", self._stop),
            Key("p", run=lambda: self.table.put(self.dm.saved_fight())),
            *_keys_to_table(self.dm, self, "irad"),
            Key("q", run=self.close),
            CLOSE,
        ]

    def click(self, what: str, which: str) -> None:
        if what == "item" and int(which) < len(self.seats):
            self.at = int(which)

    def bar(self) -> Bar | None:
        return Bar(_LINK_CHIP, asked=(self._link_for_bar,)) if self._link_for_bar else None

    def body(self, width: int) -> Lines:
        self._link_for_bar = ""
        table, rows = self.table.read(), self.most_rows - len(paragraph(self.error, width))
        link, why_none = self._link(table, width)
        code = code_rows(link, rows) if link and not self.dm.is_ascii else []
        if not code or (beside := width - len(code[0]) - _GAP) < _LEAST_WORDS:
            too_small = "A larger terminal would show a code to scan." if link and not self.dm.is_ascii else ""
            words = [*paragraph(link, width, "key"), *why_none, *paragraph(too_small, width, "quiet")]
            return self._words(table, words, "Open this link" if link else "", width, rows)
        # The bar has the link in one piece, for copying, if it has the room.
        self._link_for_bar = link if len(link) <= width - len(_LINK_CHIP) else ""
        in_pieces = [] if self._link_for_bar else paragraph(link, beside, "key")
        words = self._words(table, in_pieces, "Scan the code, or open its link,", beside, rows)
        drawn = (Content.styled(row, "code").highlight_regex("█+", style="code-light") for row in code)
        blank = Content(" " * len(code[0]))
        return [(left or blank) + " " * _GAP + (right or "") for left, right in zip_longest(drawn, words)]

    def _link(self, table: HostingState, width: int) -> tuple[str, list[Content]]:
        """The link to show, which is made if need be, or else what to say in its place."""
        seat, host = self.seats[self.at], table.host
        if host and not seat.secret:
            seat.secret = self.guests.link(seat.guest, keeps_earlier=True)
        if trouble := self._trouble(host):
            return "", paragraph(trouble, width, "warning")
        if not (host and host.web_port):
            return "", paragraph("Starting…", width, "quiet")
        if not ((guest := self.guests.called(seat.guest)) and guest.owns(cookie_for(seat.secret))):
            return "", paragraph("This link has just been revoked or replaced.", width, "warning")
        return link_to(table.tunnel or page_address(host.address, host.web_port), seat.secret), []

    def _trouble(self, host: Host | None) -> str:
        if host or is_hosting(self.dm):
            return host.trouble if host else ""
        return (self.dm.host and self.dm.host.trouble) or "Hosting has stopped."

    def _words(self, table: HostingState, link: list[Content], how: str, width: int, rows: int) -> list[Content]:
        """Whose code it is and what to do with it, over as much of the list of guests as there is room for."""
        seat, host = self.seats[self.at], table.host
        aim = f"on a phone to play {seat.character}." if seat.character else "on any screen that only watches."
        lines = paragraph(f"{seat.character or seat.guest} ({self.at + 1} of {len(self.seats)})", width, "strong")
        lines += [*paragraph(how and f"{how} {aim}", width), *link]
        if host and how and not table.tunnel:
            if is_this_machine(host.address):
                remedy = "Press w to let them in." if is_hosting(self.dm) else f"Host with --listen {EVERY_NETWORK}."
                lines += paragraph(f"Phones cannot reach it: only this computer may connect. {remedy}", width, "ask")
            elif is_hosting(self.dm) and (change := change_of_address(table)):
                lines += paragraph(f"{change} Press w, and choose the network again.", width, "warning")
            else:
                lines += paragraph("It has to be on the same network as this computer.", width, "quiet")
        if host and table.fight_id != self.dm.journal.fight_id:
            lines += paragraph("The players see another fight. Press p for this one.", width, "ask")
        room = max(1, rows - len(lines) - 1)
        first = max(0, min(self.at - room // 2, len(self.seats) - room))
        listed = range(first, min(first + room, len(self.seats)))
        return [*lines, Content(), *(self._row(at, host, width) for at in listed)][:rows]

    def _row(self, at: int, host: Host | None, width: int) -> Content:
        seat, width = self.seats[at], min(width, _WIDEST_LIST)
        mark = Content.styled("  ✓ connected", "good") if host and seat.guest in host.connected else Content()
        name = Content(seat.character or seat.guest).truncate(width - 2 - mark.cell_length, ellipsis=True)
        return list_item(name + mark, width, at, at == self.at)

    def _step(self, step: int) -> None:
        self.at = max(0, min(self.at + step, len(self.seats) - 1))

    def _stop(self) -> None:
        stop_hosting(self.dm)
        self.close()
        self.dm.tell("Hosting has stopped. The links will work again when you next host.")

    def _player_of(self, character: Combatant, fight: Fight, everyone: list[Guest]) -> str:
        """The guest who plays a character, or else a name for one who would; empty if both its names are taken."""
        invited = sorted(everyone, key=lambda guest: (guest.is_dm, not guest.links))
        playing = (one.name for one in invited if one.character_in(fight) == character)
        new = (name for name in (character.name, character.id) if self._plays(name, fight) == character)
        return next(chain(playing, new), "")

    def _plays(self, name: str, fight: Fight) -> Combatant | None:
        return (self.guests.called(name) or Guest(name)).character_in(fight)
