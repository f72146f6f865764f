"""Forms for characters, monsters and rules."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from engine.creatures.fields import FIELDS, field_words
from engine.creatures.sheet import Sheet
from engine.fight.journal import Command
from engine.refusal import Refusal
from engine.rules import ABOUT, CHOICES, PRESETS
from tui.dialogs.form import YES_OR_NO, Blank, Form
from tui.dm.desk import DmDesk
from tui.dm.reports import summary_page
from tui.ink import Ink

_EXAMPLES = {
    "class": "As fighter 5, or fighter/magic-user 2/2.",
    "weapons": "With commas, the usual one first: long sword +1, silver dagger, short bow.",
    "race": "An elf is safe from a ghoul's touch.",
}


def blank_for(name: str, about: str, text: str, choices: Iterable[str] = ()) -> Blank:
    """`about` is a label, and after a comma or a colon some advice."""
    label, *advice = re.split("[,:] ", about, maxsplit=1)
    return Blank(name, label, text, _EXAMPLES.get(name) or f"{about}." * bool(advice), tuple(choices))


def sheet_blanks(words: Mapping[str, str]) -> list[Blank]:
    return [blank_for(name, FIELDS[name].about, text, FIELDS[name].choices) for name, text in words.items()]


def new_character(desk: DmDesk) -> None:
    usual = field_words(Sheet("", role="pc"))
    blanks = sheet_blanks({name: usual[name] for name in ("name", "class", "ac", "weapons", "str", "dex", "race")})
    blanks.insert(3, Blank("hp", "Hit points", about="A number, or 14/17 if wounded. Blank is rolled."))
    blanks += [*sheet_blanks({"shield": "no"}), Blank("role", "Role", "pc", choices=("pc", "henchman"))]

    def add(form: Form) -> None:
        fields = {name: text for name, text in form.changes.items() if text}
        if "name" not in fields:
            raise Refusal("A character needs a name.")
        desk.do(Command("add", {"what": fields.pop("name"), "role": "pc", **fields}))

    desk.open(Form("New character", blanks, add))


def edit_combatant(desk: DmDesk) -> None:
    one = desk.one
    name, *others = sheet_blanks(field_words(one.sheet))
    vitals = [Blank("hp", "Hit points", str(one.hp)), Blank("max_hp", "Maximum", str(one.max_hp))]
    placing = [
        Blank("side", "Side", one.side),
        Blank("hidden", "Hidden from the players", YES_OR_NO[one.hidden], choices=YES_OR_NO),
        Blank("alias", "Seen as", one.alias, "What the players take it for, as robed figure."),
        *[Blank("xp", "Experience points", str(one.xp))] * one.sheet.is_character,
    ]

    def edit(form: Form) -> None:
        if form.changes:
            desk.do(Command("edit", {"who": one.id, **form.changes}))

    desk.open(Form(f"Edit {one.id}", [name, *vitals, *others[:6], *placing, *others[6:]], edit))


class RulesForm(Form):
    """Choosing a preset fills in the settings under it."""

    def __init__(self, desk: DmDesk) -> None:
        rules = desk.fight.rules
        blanks = [Blank("preset", "Preset", rules.name, "Sets all of the others but the space.", tuple(PRESETS))]
        for name, word in sorted(rules.words().items(), key=lambda pair: pair[0] != "space"):
            blanks.append(Blank(name, name.replace("_", " ").capitalize(), word, f"{ABOUT[name]}.", CHOICES[name]))
        super().__init__("Rules of this fight", blanks, lambda form: self._apply(desk))
        self._preset = rules.name

    def lines(self, width: int, height: int) -> list[Ink]:
        self._follow_preset()
        return super().lines(width, height)

    def press(self, key: str) -> None:
        self._follow_preset()
        super().press(key)

    def _follow_preset(self) -> None:
        if self.values["preset"] != self._preset:
            self._preset = self.values["preset"]
            for blank in self.blanks[2:]:
                blank.field.set(PRESETS[self._preset].words()[blank.name])

    def _apply(self, desk: DmDesk) -> None:
        if changes := {name: word for name, word in self.changes.items() if name != "preset"}:
            desk.do(Command("set", changes))


def end_fight(desk: DmDesk) -> None:
    fates = {"turned": "the turned", "fled": "those who fled", "standing": "those still standing"}
    blanks = [Blank(name, f"XP for {who}", "no", choices=YES_OR_NO) for name, who in fates.items()]

    def command(form: Form) -> Command:
        return Command("end", {name: text for name, text in form.changes.items() if text})

    def preview(form: Form, width: int) -> list[Ink]:
        with suppress(Refusal):
            return desk.foresee(command(form), width)
        return []

    def end(form: Form) -> None:
        desk.do(command(form))
        desk.open(summary_page(desk))

    desk.open(Form("End the fight", [*blanks, Blank("bonus", "Further XP, as for treasure")], end, preview))
