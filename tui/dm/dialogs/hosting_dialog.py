"""The table at a glance: hosting, its ports, invitations over SSH, and what the players may do."""

from pkgutil import resolve_name

from textual.content import Content

from engine.creatures.combatant import Combatant
from engine.refusal import Refusal, whole_number
from saves.guests import Guest, Guests
from saves.hosting_state import THIS_MACHINE, SavedHostingState
from tui.dialogs.dialog import CLOSE, Dialog, Key
from tui.dialogs.form import Form
from tui.dialogs.form_field import YES_OR_NO, FormField
from tui.dialogs.question import Question
from tui.dm.controller import DmController
from tui.dm.own_host import is_hosting, start_hosting, stop_hosting
from tui.hosting.host_process import invite_by_key
from tui.hosting.links import checked_tunnel
from tui.hosting.listening import HAS_SSH, listening_on
from tui.hosting.wording import NO_SSH, is_this_machine, line_to_type, part, table_facts
from tui.styled_text import Lines, fit, key_hints, paragraph

_LABELS = 16
_JOINING = "tui.dm.dialogs.joining"  # It imports this module.


def ask_for_ports(dm: DmController) -> None:
    """Ask for the ports that the app hosts on, and for any tunnel. Its host starts again if they concern it."""
    saved_table = SavedHostingState(dm.home)
    table = saved_table.read()

    def keep(form: Form) -> None:
        tunnel = form.values["tunnel"] and checked_tunnel(form.values["tunnel"])
        web_port = whole_number(form.values["web"], "The page's port", 0, 65535)
        port = whole_number(form.values.get("ssh", str(table.port)), "The SSH port", 0, 65535)
        if not web_port:  # Phones need the same one next week, so it is chosen now.
            with listening_on(THIS_MACHINE, 0) as free:
                web_port = free.getsockname()[1]
        saved_table.change(port=port, web_port=web_port, tunnel=tunnel)
        is_moved = is_hosting(dm) and (port, web_port) != (table.port, table.web_port)
        if is_moved or (dm.host and dm.host.trouble and not saved_table.read().host):
            start_hosting(dm, table.listen)

    fields = [
        FormField("web", "Page's port", str(table.web_port), "0 takes any free port. After a change, show new codes."),
        *([FormField("ssh", "SSH port", str(table.port), "0 takes any free port.")] if HAS_SSH else []),
        FormField("tunnel", "Tunnel", table.tunnel, "For play from afar: the https://NAME that codes are to lead to."),
    ]
    dm.open(Form("Ports and tunnel", fields, keep))


class HostingDialog(Dialog):
    def __init__(self, dm: DmController) -> None:
        super().__init__("The table")
        self.dm = dm
        self.table, self.guests = SavedHostingState(dm.home), Guests(dm.home)
        self.news: list[str] = []
        """What the last key did. A passphrase stays here until the dialog closes or another key has news."""

    def bindings(self) -> list[Key]:
        table, is_ours = self.table.read(), is_hosting(self.dm)
        return [
            Key("enter", "Codes", self._show_codes),
            Key("h", "Stop hosting" if is_ours else "" if table.host else "Host", self._start_or_stop),
            Key("i", "SSH invitation" if HAS_SSH else "", self._ask_whom),
            Key("r", "Revoke", self._ask_to_revoke),
            Key("o", "Ports", lambda: ask_for_ports(self.dm)),
            Key("a", run=lambda: self.table.change(actions=not self.table.read().actions)),
            Key("d", run=lambda: self.table.change(typed_dice=not self.table.read().typed_dice)),
            Key("p", run=lambda: self.table.put(self.dm.saved_fight())),
            Key("q", run=self.close),
            CLOSE,
        ]

    def body(self, width: int) -> Lines:
        table = self.table.read()
        facts = dict(table_facts(table, self.guests.everyone()))
        if is_hosting(self.dm) and not table.host:
            facts["Hosting"] = "starting…"
        if table.host and is_this_machine(table.host.address):
            facts["Players type" if table.host.port else "Players' page"] += " (from this machine only)"
        switches = {
            "Player actions": ("a", "Let them only watch" if table.actions else "Let them act"),
            "Typed dice": ("d", "Roll for them" if table.typed_dice else "Let them type their own rolls"),
        }
        if table.fight_id != self.dm.journal.fight_id:
            switches["On the table"] = ("p", "Put this fight on the table")
        lines = [line for news in self.news for line in paragraph(news, width, "strong")]
        lines += paragraph("" if table.host else self.dm.notice, width, "warning")
        for label, fact in facts.items():
            hint = key_hints([switches[label]], width) if label in switches else Content()
            lines += paragraph(fit(label, _LABELS, "quiet") + fact.ljust(10) + hint, width, indent=_LABELS)
        return [*lines, *paragraph("" if HAS_SSH else NO_SSH, width, "quiet")]

    def _show_codes(self) -> None:
        resolve_name(f"{_JOINING}:let_players_join")(self.dm)
        self.close()

    def _start_or_stop(self) -> None:
        if is_hosting(self.dm):
            stop_hosting(self.dm)
        else:
            self.dm.open(resolve_name(f"{_JOINING}:WhoMayConnect")(self.dm, lambda: None))

    def _ask_whom(self) -> None:
        if not HAS_SSH:
            raise Refusal(NO_SSH)
        played = [guest.character_in(self.dm.fight) for guest in self.guests.everyone() if guest.has_ssh]
        taken = {guest.name for guest in self.guests.everyone() if guest.has_ssh}
        names = (self._name_for(c) for c in self.dm.fight.characters if c not in played)
        here = host.connected if (host := self.table.read().host) else ()
        uninvited = iter(sorted((name for name in names if name not in taken), key=here.__contains__))
        fields = [
            FormField("name", "Name", next(uninvited, ""), "A character's name plays it. Any other name only watches."),
            FormField("key", "Public key", "", "Paste it, or give its file. Leave it blank for a passphrase."),
            FormField("dm", "As a DM", "no", "A DM gets this whole screen, secrets and all.", YES_OR_NO),
        ]
        self.dm.open(Form("Invite over SSH", fields, self._invite))

    def _name_for(self, character: Combatant) -> str:
        """The name of whoever plays a character by a link, so that they stay one guest; or else its id."""
        guests = (guest for guest in self.guests.everyone() if guest.character_in(self.dm.fight) == character)
        return (next(guests, None) or self.guests.called(character.id) or Guest(character.id)).name

    def _invite(self, form: Form) -> None:
        name, key, is_dm = form.values["name"], form.values["key"], form.values["dm"] == "yes"
        news = [f"{name} is invited, and {part(Guest(name, is_dm), self.dm.fight)}."]
        if key:
            invite_by_key(self.dm.home, name, key, is_dm)
        else:
            news.append(f"Passphrase, shown only now: {self.guests.invite(name, is_dm=is_dm)}")
        self.news = news
        if host := self.table.read().host:
            self.news.append(f"They type: {line_to_type(host, name)}")

    def _ask_to_revoke(self) -> None:
        def revoke(name: str) -> None:
            self.news = [f"{self.guests.revoke(name).name} is no longer invited."]

        if not (guests := self.guests.everyone()):
            raise Refusal("Nobody is invited.")
        question = Question("Take back an invitation", "Name", revoke, "If they are connected, that ends too.")
        self.dm.open(question.offering(guest.name for guest in guests))
