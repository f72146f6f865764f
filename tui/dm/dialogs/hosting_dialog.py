"""The DM's side of playing over SSH: hosting, invitations, and what the players may do."""

from textual.content import Content

from engine.refusal import Refusal, whole_number
from saves.guests import Guest, Guests
from saves.hosting_state import DEFAULT_PORT, DEFAULT_WEB_PORT, EVERY_NETWORK, THIS_MACHINE, SavedHostingState
from tui.dialogs.dialog import CLOSE, Dialog, Key
from tui.dialogs.form import Form
from tui.dialogs.form_field import YES_OR_NO, FormField
from tui.dialogs.question import Question
from tui.dm.controller import DmController
from tui.hosting.host_process import HostProcess, invite_by_key
from tui.hosting.wording import line_to_type, part, table_facts
from tui.styled_text import Lines, fit, key_hints, paragraph

_LABELS = 16
_ADVICE = "Invite each player, then host. They join from their own terminals."
_REACH = {"this machine only": THIS_MACHINE, "other machines too": EVERY_NETWORK}


class HostingDialog(Dialog):
    def __init__(self, dm: DmController) -> None:
        super().__init__("The table: players over SSH")
        self.dm = dm
        self.table, self.guests = SavedHostingState(dm.home), Guests(dm.home)
        self.news: list[str] = []
        """What the last key did. A passphrase stays here until the dialog closes or another key has news."""

    def bindings(self) -> list[Key]:
        table, is_ours = self.table.read(), self.dm.host and self.dm.host.running
        return [
            Key("h", "Stop hosting" if is_ours else "" if table.host else "Host", self._start_or_stop),
            Key("i", "Invite", self._ask_whom),
            Key("r", "Revoke", self._ask_to_revoke),
            Key("a", run=lambda: self.table.change(actions=not self.table.read().actions)),
            Key("d", run=lambda: self.table.change(typed_dice=not self.table.read().typed_dice)),
            Key("p", run=lambda: self.table.put(self.dm.saved_fight())),
            Key("q", run=self.close),
            CLOSE,
        ]

    def body(self, width: int) -> Lines:
        table = self.table.read()
        facts = dict(table_facts(table, self.guests.everyone()))
        if self.dm.host and self.dm.host.running and not table.host:
            facts["Hosting"] = "starting…"
        if table.host and table.host.address == THIS_MACHINE:
            facts["Players type"] += " (from this machine only)"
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
        return [*lines, *paragraph("" if table.host else _ADVICE, width, "quiet")]

    def _ask_where(self) -> None:
        def start(form: Form) -> None:
            port = whole_number(form.values["port"], "The port", 0, 65535)
            self.dm.host = HostProcess(
                self.dm.saved_fight(), _REACH[form.values["reach"]], port, DEFAULT_WEB_PORT, self._ended
            )

        fields = [
            FormField("reach", "Open to", next(iter(_REACH)), "Only those whom you invite get in.", tuple(_REACH)),
            FormField("port", "Port", str(DEFAULT_PORT), "0 takes any free port."),
        ]
        self.dm.open(Form(f"Host {self.dm.saved_fight().name}", fields, start))

    def _ended(self, trouble: str) -> None:
        if trouble:
            self.dm.tell(trouble, "warning")
        self.dm.wake()

    def _start_or_stop(self) -> None:
        if self.dm.host and self.dm.host.running:
            self.dm.host.stop()
        elif self.table.read().host:
            raise Refusal("Another Barrow is hosting. Stop it where it was started.")
        else:
            self._ask_where()

    def _ask_whom(self) -> None:
        played = [guest.character_in(self.dm.fight) for guest in self.guests.everyone()]
        uninvited = (c.id for c in self.dm.fight.characters if c not in played and not self.guests.called(c.id))
        fields = [
            FormField("name", "Name", next(uninvited, ""), "A character's name plays it. Any other name only watches."),
            FormField("key", "Public key", "", "Paste it, or give its file. Leave it blank for a passphrase."),
            FormField("dm", "As a DM", "no", "A DM gets this whole screen, secrets and all.", YES_OR_NO),
        ]
        self.dm.open(Form("Invite", fields, self._invite))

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
