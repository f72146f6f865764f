"""The dialogs for wandering monsters: the encounter on offer, how often they come, and the adventure's table."""

from contextlib import suppress
from functools import partial

from engine.creatures.wandering_table import MAX_ROWS, table_for, usual_checks
from engine.fight.journal import Command
from engine.refusal import NoChange, Refusal
from engine.views.between_fights import clock_text, length_text
from engine.views.wandering_text import offer_facts
from saves.library import SavedLibrary
from saves.wandering import keep_wandering_table
from tui.dialogs.dialog import Key
from tui.dialogs.form import Form
from tui.dialogs.form_field import FormField
from tui.dialogs.page import Page
from tui.dm.controller import DmController
from tui.styled_text import Lines, paragraph


def encounter(dm: DmController) -> Page:
    """The page for what is coming. If nothing is, it is rolled now."""
    if not dm.fight.offer:
        dm.do("wander")
    return OfferPage(dm)


class OfferPage(Page):
    """The encounter on offer, and the DM's answers to it."""

    def __init__(self, dm: DmController) -> None:
        super().__init__("Something comes", self._lines)
        self.dm = dm

    def _lines(self, width: int) -> Lines:
        fight = self.dm.fight
        if not (offer := fight.offer):
            return paragraph("Nothing is coming now.", width)
        facts = offer_facts(fight, offer)
        if left := fight.wait_left:
            facts.append(
                ("The clock", f"{clock_text(fight)}, with {length_text(left.rounds, fight)} of the {left.kind} left")
            )
        rows = (row for label, text in facts for row in paragraph(f"{label}: {text}.", width))
        return [*paragraph(f"{offer.what[0].upper()}{offer.what[1:]}.", width, "strong"), *rows]

    def bindings(self) -> list[Key]:
        decline, again = partial(self._answer, "decline"), partial(self.dm.do, "wander again")
        if not (self.dm.fight.offer and self.dm.fight.offer.groups):
            return [Key("enter x", "Go on", decline), Key("r", "Roll again", again), Key("escape", "Later")]
        return [
            Key("enter", "Begin the fight", partial(self._answer, "begin")),
            Key("x", "Decline", decline),
            Key("r", "Roll again", again),
            Key("e", "Change", lambda: self.dm.open(_overruling(self.dm))),
            Key("escape", "Later"),
        ]

    def _answer(self, action: str) -> None:
        self.dm.do(Command("wander", {"action": action}))
        self.close()


def _overruling(dm: DmController) -> Form:
    if not (offer := dm.fight.offer):
        raise Refusal("Nothing is coming now.")
    first, *others = offer.groups
    fields = [
        FormField("number", "How many", str(first.count), f"Of the first kind, the {first.name}." if others else ""),
        FormField("what", "Or instead", about="Other creatures, as 2d4 goblins and 1 ogre."),
        FormField("surprise", "Surprised", offer.surprised, choices=("nobody", "party", "foes", "both")),
        FormField("distance", "Feet apart", str(offer.feet)),
        FormField(
            "reaction", "Reaction", offer.reaction, f"Your own {dm.fight.rules.book.reaction_die}, or any words."
        ),
    ]

    def overrule(form: Form) -> None:
        if changes := {name: text for name, text in form.changes.items() if text}:
            dm.do(Command("wander", changes))

    return Form(f"Change {offer.what}", fields, overrule)


class OddsForm(Form):
    """The dungeon level, and how often and how likely wandering monsters are. It leads on to the DM's own table."""

    def __init__(self, dm: DmController) -> None:
        self.dm, words = dm, dm.fight.rules.words()
        usual = usual_checks(SavedLibrary(dm.home, dm.saved_fight().room.within).wandering_tables(), dm.fight.rules)
        fields = [
            FormField("dungeon_level", "Dungeon level", words["dungeon_level"], "It picks the table."),
            FormField(
                "wandering",
                "Chance",
                words["wandering"],
                f"The usual here is {usual.chance}. Type another, as 2 in 6 or 15%, or off.",
            ),
            FormField(
                "wandering_turns", "Turns between checks", words["wandering_turns"], f"The usual here is {usual.turns}."
            ),
        ]
        super().__init__("Wandering monsters", fields, self._apply)

    def bindings(self) -> list[Key]:
        return [*super().bindings(), Key("ctrl+t", "Your own table", self._on_to_table)]

    def _apply(self, form: Form) -> None:
        if self.changes:
            with suppress(NoChange):
                self.dm.do(Command("set", self.changes))

    def _on_to_table(self) -> None:
        self.submit()
        self.close()
        self.dm.open(TableForm(self.dm))


class TableForm(Form):
    """The adventure's own table, a row to a field. There is always a blank row at the end."""

    def __init__(self, dm: DmController) -> None:
        self.dm, self.adventure = dm, dm.saved_fight().room.within
        self.level = dm.fight.rules.dungeon_level
        self._tables = SavedLibrary(dm.home, self.adventure).wandering_tables()
        self._all, self._one = "every level", f"level {self.level} alone"
        in_force = table_for(self._tables, self.level)
        scope = self._one if in_force and in_force.level else self._all
        about = "A level's own table is used before the one for every level."
        title = f"Wandering monsters of {self.adventure}" if self.adventure else "Your own wandering monsters"
        super().__init__(title, [FormField("level", "For", scope, about, (self._all, self._one))], self._keep)
        self._load()
        self.focus = 1

    @property
    def _chosen_level(self) -> int:
        return self.level if self.fields[0].value == self._one else 0

    def _load(self) -> None:
        table = next((one for one in self._tables if one.level == self._chosen_level), None)
        self._set_rows(table.lines() if table else [])

    def _set_rows(self, lines: list[str]) -> None:
        self.fields[1:] = [self._row(at, line) for at, line in enumerate([*lines, ""], 1)]

    def _row(self, at: int, text: str = "") -> FormField:
        about = "Rolls, number, creature: 1-2 1d6 stirges. Enter on a blank row keeps the table."
        return FormField(str(at), "Row", text, about)

    @property
    def enter_goes_on(self) -> bool:
        return bool(self.focus and self.field.value)

    def bindings(self) -> list[Key]:
        enter, *others = super().bindings()
        return [enter if self.enter_goes_on else Key("enter", "Keep the table"), *others]

    def on_key(self, key: str) -> None:
        level = self._chosen_level
        super().on_key(key)
        is_typed_in = any(field.value != field.original for field in self.fields[1:])
        if level != self._chosen_level and not is_typed_in:
            self._load()
        self._add_blank_row()

    def paste(self, text: str) -> None:
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        if len(lines) < 2:
            super().paste(text)
        else:
            kept = [field for field in self.fields[1:] if field.value]
            self.fields[1:] = kept
            for line in lines[: MAX_ROWS + 3]:
                self.fields.append(self._row(len(self.fields)))
                self.fields[-1].enter_text(line)
            for at, field in enumerate(self.fields[1:], 1):
                field.key = str(at)
            self.focus = len(self.fields) - 1
        self._add_blank_row()

    def _add_blank_row(self) -> None:
        if self.fields[-1].value:
            self.fields.append(self._row(len(self.fields)))

    def _keep(self, form: Form) -> None:
        lines, edition = [field.value for field in self.fields[1:]], self.dm.fight.rules.edition
        table = keep_wandering_table(self.adventure, lines, edition, self._chosen_level, self.dm.home)
        self.dm.tell(f"{table.title} is kept, and is rolled on {table.dice}." if table else "That table is now empty.")
