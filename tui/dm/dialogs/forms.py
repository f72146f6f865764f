"""The forms that edit a combatant and end a fight, and a sheet's fields for any form."""

import re
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress

from engine.creatures.ascending import NO_ARMOR, armor_class_words, converted, read_armor_class
from engine.creatures.casters import is_caster
from engine.creatures.fields import FIELDS, field_words, with_fields
from engine.creatures.purse import purse_text
from engine.creatures.sheet import Sheet
from engine.fight.journal import Command
from engine.fight.state import PARTY
from engine.procedures.experience import fate
from engine.procedures.prisoners import could_be_taken
from engine.procedures.subduing import SUBDUED
from engine.refusal import Refusal
from engine.rules import Rules
from tui.dialogs.form import Form
from tui.dialogs.form_field import YES_OR_NO, FormField
from tui.dm.controller import DmController
from tui.dm.dialogs.next_fight import Ending
from tui.styled_text import Lines

_TAKE = "take "
GOLD = "As 50, or 12 gp 5 sp."
_EXAMPLES = {
    "class": "As fighter 5, fighter/magic-user 2/2, or barbarian 3 like fighter.",
    "weapons": "With commas, the usual one first: long sword +1, silver dagger, short bow.",
    "race": "As dwarf, wood elf or half-orc. Its bonuses count by themselves.",
    "ac": "The final number, as 4, 15 or 4 [15]. Blank is worked out.",
}
_EXAMPLES |= {
    "hd": "As 2, 3+1 or 1/2.",
    "attacks": "Each with its damage, as claw 1d3, claw 1d3, bite 1d6.",
    "morale": "From 2 to 12, as B/X has it. 0 is the usual.",
    "wears": "As chain mail, or plate +1.",
    "spells": "Those memorized, as sleep, magic missile x2. With none listed, spells are not counted.",
}
_LABELS = {"attacks": "Attacks", "morale": "Morale", "wears": "Armor", "shield": "Shield", "spells": "Spells"}
_USUAL = ("name", "class", "ac", "hd", "weapons", "attacks")
ROLES = {"pc": "player character", "henchman": "henchman", "npc": "non-player character"}


def described_field(name: str, about: str, text: str, choices: Iterable[str] = ()) -> FormField:
    """A form's field, labelled from a description. `about` is a label, and after a comma or a colon some advice."""
    label, *advice = re.split("[,:] ", about, maxsplit=1)
    words = {choice: ROLES.get(choice, choice) for choice in choices}
    return FormField(name, _LABELS.get(name, label), text, _EXAMPLES.get(name, f"{about}." if advice else ""), words)


def sheet_fields(words: Mapping[str, str], usual: Container[str] = _USUAL) -> list[FormField]:
    """A field for each of a sheet's words. All but the `usual` ones go under More."""
    fields = [described_field(name, FIELDS[name].about, text, FIELDS[name].choices) for name, text in words.items()]
    for field in fields:
        field.is_rare = field.key not in usual
    return fields


def fits_edition(name: str, sheet: Sheet, rules: Rules) -> bool:
    """Whether a field means anything under these rules. One that has been filled in always does."""
    book = rules.book
    if name in ("proficient", "specialized"):
        return book.proficiencies or bool(FIELDS[name].show(sheet))
    return name != "race" or not book.race_classes or bool(sheet.race)


def shown_words(sheet: Sheet, rules: Rules) -> dict[str, str]:
    """A sheet's fields to edit, with its armor class the way that the rules show it."""
    words = field_words(sheet)
    if rules.ascending_ac and words["ac"]:
        number = converted(sheet.ac, rules.edition)
        words["ac"] = str(number) if number > NO_ARMOR else f"[{number}]"
    return words


def with_form_changes(dm: DmController, sheet: Sheet, changes: dict[str, str]) -> tuple[Sheet, str]:
    """A sheet that is in no fight, with what was typed in a form; and how its armor class was read, if that is news."""
    rules, how = dm.fight.rules, ""
    if changes.get("ac"):
        read = read_armor_class(changes["ac"], rules.edition, rules.ascending_ac)
        changes, how = changes | {"ac": armor_class_words(read.ac)}, read.how
    return with_fields(sheet, changes, dm.library.weapons()), how


def combatant_form(dm: DmController) -> Form:
    one = dm.combatant
    rules = dm.fight.rules
    words = {name: text for name, text in shown_words(one.sheet, rules).items() if fits_edition(name, one.sheet, rules)}
    if one.sheet.is_played:
        words.pop("xp", None)
    gear = ["wears", "shield", "items"] if one.sheet.is_character else []
    usual = [name for name in (*_USUAL, *gear, *(["spells"] if is_caster(one.sheet) else [])) if name in words]
    name, *others = sheet_fields({name: words[name] for name in usual} | words, usual)
    vitals = [FormField("hp", "Hit points", str(one.hp)), FormField("max_hp", "When unhurt", str(one.max_hp))]
    placing = [
        FormField("side", "Side", one.side, "party, foes, or a name for a third side."),
        FormField("hidden", "Hidden from the players", YES_OR_NO[one.hidden], choices=YES_OR_NO),
        FormField("alias", "Seen as", one.alias, "What the players take it for, as robed figure."),
        FormField("rank", "Rank", str(one.rank or ""), "1 is the front. A blank takes the first rank with room."),
        FormField("from", "Comes from", "behind" if one.behind else "front", choices=("front", "behind")),
    ]
    if one.sheet.is_played:
        placing.append(FormField("xp", "Experience points", str(one.xp)))
        placing.append(FormField("gold", "Gold", purse_text(one, dm.fight.rules.edition), GOLD))

    for field in placing:
        field.is_rare = True

    def edit(form: Form) -> None:
        if form.changes:
            dm.do(Command("edit", {"who": one.id, **form.changes}))

    return Form(f"Edit {one.name if one.sheet.is_played else one.id}", [name, *vitals, *placing, *others], edit)


class EndForm(Form):
    def __init__(self, dm: DmController) -> None:
        dm.check_saves_are_made()
        fates = {"turned": "the turned", "fled": "those who fled", "standing": "those still standing"}
        met = {fate(c) for c in dm.fight.everyone if c.side != PARTY}
        fields = [
            FormField(name, f"XP for {who}", "no", choices=YES_OR_NO) for name, who in fates.items() if name in met
        ]
        taken = [
            FormField(_TAKE + c.id, f"Take {c.id} prisoner", YES_OR_NO[c.has(SUBDUED)], choices=YES_OR_NO)
            for c in could_be_taken(dm.fight)
        ]
        super().__init__("End the fight", [*taken, *fields, FormField("bonus", "Further XP")], self._end)
        self.dm = dm

    def notes(self, width: int) -> Lines:
        with suppress(Refusal):
            return self.dm.preview(self._command(), width)
        return []

    def _command(self) -> Command:
        taken = (
            key.removeprefix(_TAKE) for key, text in self.values.items() if key.startswith(_TAKE) and text == "yes"
        )
        fields = self.changes | {"take": ",".join(taken)}
        return Command("end", {name: text for name, text in fields.items() if text and not name.startswith(_TAKE)})

    def _end(self, form: Form) -> None:
        self.dm.do(self._command())
        self.dm.open(Ending(self.dm))
