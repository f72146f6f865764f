"""The party's purses and belongings: spending, giving, wearing, identifying, and handing out what is found."""

from collections.abc import Callable

from msgspec.structs import replace
from textual.content import Content

from engine.creatures.belongings import Thing, belongings, in_use
from engine.creatures.purse import purse_text
from engine.fight import events as ev
from engine.fight.journal import Command
from engine.procedures.treasure import LEFT, carrier_of, found_thing, takers_for
from engine.refusal import Refusal
from engine.treasure.things import armor_named
from engine.views.belongings_text import thing_text
from engine.views.between_fights import found_text
from tui.controller import NUMBER_KEYS
from tui.dialogs.dialog import Dialog, Key
from tui.dialogs.form import Form
from tui.dialogs.form_field import FormField
from tui.dialogs.picker import Picker
from tui.dm.controller import DmController
from tui.styled_text import Lines, fit, paragraph, widest

# Whose it is, and the thing, or None for the purse.
_Row = tuple[str, Thing | None]


class Belongings(Picker[_Row]):
    """Each member's purse and things. It stays open, so that a whole hoard can be sorted out.

    If it was opened to identify things, Enter `identifies` and gives nothing away.
    """

    fills_screen = False

    def __init__(self, dm: DmController, identifies: bool = False) -> None:
        super().__init__("Purses and belongings")
        self.dm, self._identifies = dm, identifies
        self._list()
        if not self.items:
            raise Refusal("Nobody is in the party yet.")
        rows = list(enumerate(self.items))
        unknown = [at for at, (_, thing) in rows if thing and thing.looks and identifies]
        self.cursor = next(iter(unknown or [at for at, (who, _) in rows if who == dm.selected]), 0)

    def _list(self) -> None:
        owners = [one for one in self.dm.fight.members if one.sheet.is_played]
        self.items = [(one.id, thing) for one in owners for thing in (None, *belongings(one.sheet))]
        self.cursor = max(0, min(self.cursor, len(self.items) - 1))

    def body(self, width: int) -> Lines:
        self._list()
        return super().body(width)

    def row(self, item: _Row, width: int) -> Content:
        who, thing = item
        column = widest(map(self.dm.worded, {who for who, _ in self.items}), width // 3) + 2
        one = self.dm.fight.combatants[who]
        if thing is None:
            name = fit(self.dm.worded(who), column, "party")
            return fit(Content.assemble(name, purse_text(one, self.dm.fight.rules.edition)), width)
        notes = ["worn"] * bool(armor_named(thing.name) and thing.name in in_use(one.sheet))
        notes += [f'seen as "{thing.looks}"'] * bool(thing.looks)
        return fit(Content.assemble(" " * column, thing_text(thing), ("  " + ", ".join(notes), "quiet")), width)

    def bindings(self) -> list[Key]:
        self._list()
        who, thing = self.chosen
        is_spare = thing and armor_named(thing.name) and thing.name not in in_use(self.dm.fight.combatants[who].sheet)
        identify = "Identify" if thing and thing.looks else ""
        return [
            Key("enter i" if self._identifies else "i", identify, lambda: self._do("identify")),
            Key("g" if self._identifies else "enter", "Give", self._give),
            Key("s", "Part with" if thing else "Spend", self._spend),
            Key("w", "Wear" if is_spare else "", lambda: self._do("wear")),
            Key("u", "Undo", lambda: self.dm.do(Command("undo"))),
            Key("escape", "Close", self.close),
        ]

    def _do(self, verb: str) -> None:
        who, thing = self.chosen
        if thing is None:
            raise Refusal("That is the purse. Move down to a thing first.")
        self.dm.do(Command(verb, {"who": who, "what": thing.looks or thing.name}))

    def _give(self) -> None:
        who, thing = self.chosen
        others = [one.id for one in self.dm.fight.characters if one.id != who and one.status != "dead"]
        if not others:
            raise Refusal("Nobody else is in the party.")
        fields = [FormField("to", "To", others[0], choices=others), *_how_much(thing)]

        def give(form: Form) -> None:
            self.dm.do(Command("give", {"who": who, "to": form.values["to"], "what": _what(thing, form)}))

        self.dm.open(Form(f"{who} gives {thing.name if thing else 'money'}", fields, give))

    def _spend(self) -> None:
        who, thing = self.chosen
        if thing is None:
            self.dm.open(spending(self.dm, who))
            return
        fields = [FormField("count", "How many", str(thing.count if thing.is_charges else 1), "Sold, lost or left.")]

        def part(form: Form) -> None:
            self.dm.do(Command("spend", {"who": who, "what": _what(thing, form)}))

        self.dm.open(Form(f"{who} parts with {thing.name}", fields, part))


def _how_much(thing: Thing | None) -> list[FormField]:
    if thing is None:
        return [FormField("count", "How much", about="As 50, or 12 gp 5 sp.")]
    usual = thing.count if thing.is_charges or thing.place == "ammo" else 1
    return [FormField("count", "Charges" if thing.is_charges else "How many", str(usual))] * (thing.count > 1)


def _what(thing: Thing | None, form: Form) -> str:
    count = form.values.get("count", "1")
    return f"{count} {thing.looks or thing.name}" if thing else count


def to_identify(dm: DmController) -> Belongings:
    return Belongings(dm, identifies=True)


def spending(dm: DmController, who: str = "") -> Form:
    payers = [one.id for one in dm.fight.characters]
    if not payers:
        raise Refusal("Nobody is in the party yet.")
    living = [one.id for one in dm.fight.characters if one.status != "dead"]
    who = who or next((one for one in living if one == dm.selected), "party" if dm.selected in payers else payers[0])
    fields = [
        FormField("amount", "How much", about="As 50, or 12 gp 5 sp."),
        FormField("reason", "On", about="What it is for, if the log is to say."),
        FormField("who", "Who pays", who, "The party pays in equal shares.", (*payers, "party")),
    ]

    def pay(form: Form) -> None:
        amount, reason, payer = form.values.values()
        if not amount:
            raise Refusal("Say how much, as in 50 gp.")
        dm.do(Command("spend", {"who": payer, "what": f"{amount} on {reason}" if reason else amount}))

    return Form("Spend", fields, pay)


class _WhoTakesWhat(Form):
    """A taker for each thing. A party member's number gives it to them and moves on, as it does for targets."""

    def __init__(self, dm: DmController, fields: list[FormField], filled: Callable[[Form], object]) -> None:
        super().__init__("Who takes what", fields, filled)
        self.party = dm.party_numbers()

    def on_key(self, key: str) -> None:
        if key not in NUMBER_KEYS:
            super().on_key(key)
        elif self.party.get(key) in self.field.choices:
            self.field.set(self.party[key])
            super().on_key("down")

    def notes(self, width: int) -> Lines:
        return paragraph("A character's number gives it to them.", width, "quiet")


class HandOut(_WhoTakesWhat):
    """Who takes each thing that lies in the room. Whatever has a worth is shared."""

    def __init__(self, dm: DmController) -> None:
        fight = dm.fight
        takers = (*(one.id for one in fight.characters if one.status != "dead"), LEFT)
        whole = [(find, found_thing(fight, find, dm.library)) for find in fight.in_room if not find.worth]
        things = [
            replace(find, count=find.count // takers_for(thing))
            for find, thing in whole
            for _ in range(takers_for(thing))
        ]
        usual = (carrier_of(fight, found_thing(fight, find, dm.library)).id for find in things)
        fields = [
            FormField(str(at), found_text(fight, find), who, choices=takers)
            for at, (find, who) in enumerate(zip(things, usual, strict=True))
        ]
        super().__init__(dm, fields, lambda _: dm.do(Command("loot", {"to": ",".join(self.values.values())})))
        self.money = ", ".join(found_text(fight, find) for find in fight.in_room if find.worth)

    def notes(self, width: int) -> Lines:
        shared = paragraph(f"To be shared: {self.money}.", width, "quiet") if self.money else []
        return [*shared, *super().notes(width)]


def last_finds(dm: DmController) -> list[ev.Found]:
    """The things that the last entry handed to the party."""
    events = dm.journal.events_of(dm.journal.entries[-1]) if dm.journal.entries else ()
    return [event for event in events if isinstance(event, ev.Found) and event.thing]


def handing_on(dm: DmController) -> Dialog:
    """The form that says who has each thing that the last entry handed over, and passes on any that is changed."""
    whole = [(event.to, event.thing) for event in last_finds(dm) if event.thing]
    found = [
        (who, replace(thing, count=thing.count // takers_for(thing)))
        for who, thing in whole
        for _ in range(takers_for(thing))
    ]
    takers = [one.id for one in dm.fight.characters if one.status != "dead"]
    fields = [FormField(str(at), thing_text(thing), who, choices=takers) for at, (who, thing) in enumerate(found)]

    def give(form: Form) -> None:
        for at, to in form.changes.items():
            who, thing = found[int(at)]
            dm.do(Command("give", {"who": who, "to": to, "what": f"{thing.count} {thing.looks or thing.name}"}))

    return _WhoTakesWhat(dm, fields, give)
