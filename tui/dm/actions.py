"""All that a key or the palette can do. The help and the reference in docs/ are made from this list."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.fight.journal import Command
from engine.refusal import Refusal
from tui.dialogs.dialog import Dialog
from tui.dm import asking, forms, reports
from tui.dm.adding import AddDialog
from tui.dm.attack import AttackDialog
from tui.dm.bestiary import Armory, Bestiary
from tui.dm.command_line import CommandLine
from tui.dm.desk import DmDesk
from tui.dm.log_browser import LogBrowser
from tui.dm.start import StartScreen
from tui.dm.table import table_dialog
from tui.dm.volley import Targets, attack_together

Run = Callable[[DmDesk], object]


@dataclass(frozen=True)
class Action:
    """`name` is what the settings file calls it. One with no key is in the palette only."""

    name: str
    key: str
    title: str
    run: Run


def _opens(make: Callable[[DmDesk], Dialog]) -> Run:
    return lambda desk: desk.open(make(desk))


def _gives(verb: str) -> Run:
    return lambda desk: desk.do(Command(verb))


def _on_selected(verb: str) -> Run:
    return lambda desk: desk.do(Command(verb, {"who": desk.one.id}))


def _asks(verb: str, title: str, label: str, advice: str = "") -> Run:
    return lambda desk: asking.ask_for_one(desk, verb, title, label, advice)


def _next(desk: DmDesk) -> None:
    if desk.fight.current:
        desk.do(Command("next"))
    else:
        asking.ask_dice(desk, "init")


def _conceal(desk: DmDesk) -> None:
    _on_selected("reveal" if desk.one.hidden else "hide")(desk)


def _flee(desk: DmDesk) -> None:
    _on_selected("return" if desk.one.status == "fled" else "flee")(desk)


def _bind(desk: DmDesk) -> None:
    bleeding = [c.id for c in desk.fight.combatants.values() if c.bleeding]
    if not bleeding:
        raise Refusal("Nobody is bleeding.")
    desk.do(Command("bind", {"who": desk.one.id if desk.one.id in bleeding else bleeding[0]}))


def _forecast(desk: DmDesk) -> None:
    from tui.dm.forecast import ForecastPage

    desk.open(ForecastPage(desk))


_CONDITION = "A name, then any rounds: asleep 3. Your own: cursed hit=-2. For others, their id first: G* prone."

ACTIONS: dict[str, tuple[Action, ...]] = {
    "The round": (
        Action("initiative", "i", "Initiative", lambda desk: asking.ask_dice(desk, "init")),
        Action("next", "n", "Next turn", _next),
        Action("done", "space", "Tick one off", _on_selected("done")),
        Action("surprise", "S", "Surprise", lambda desk: asking.ask_dice(desk, "surprise")),
        Action("declare", "D", "Declare a spell", _asks("declare", "Declare", "What")),
        Action("undo", "u", "Undo", _gives("undo")),
        Action("redo", "U", "Redo", _gives("redo")),
        Action("log", "l", "Log, to correct", _opens(LogBrowser)),
        Action("note", "N", "Note", asking.ask_note),
    ),
    "Fighting": (
        Action("attack", "a", "Attack", _opens(AttackDialog)),
        Action("volley", "A", "All monsters attack", attack_together),
        Action("targets", "T", "Monsters' targets", _opens(Targets)),
        Action("damage", "d", "Damage", lambda desk: asking.ask_amount(desk, "damage")),
        Action("heal", "h", "Heal", lambda desk: asking.ask_amount(desk, "heal")),
        Action("save", "s", "Save, or answer", asking.ask_save),
        Action("skip", "x", "Skip a prompt", _gives("skip")),
        Action("turn", "t", "Turn undead", asking.ask_turning),
        Action("morale", "m", "Check morale", _asks("morale", "Morale", "Roll")),
        Action("condition", "c", "Condition", _asks("condition", "Condition", "Name", _CONDITION)),
        Action("clear", "C", "Clear a condition", _asks("clear", "Clear", "Name")),
        Action("bind", "b", "Bind wounds", _bind),
    ),
    "Combatants": (
        Action("add", "+", "Add monsters", _opens(AddDialog)),
        Action("character", "p", "New character", forms.new_character),
        Action("bestiary", "B", "Bestiary", _opens(Bestiary)),
        Action("weapons", "W", "Weapons", _opens(Armory)),
        Action("details", "enter", "Details", _opens(reports.details_page)),
        Action("edit", "e", "Edit", forms.edit_combatant),
        Action("hide", "H", "Hide or reveal", _conceal),
        Action("unmask", "K", "Unmask", _on_selected("unmask")),
        Action("flee", "f", "Flee or return", _flee),
        Action("remove", "X", "Remove", _on_selected("remove")),
    ),
    "The fight": (
        Action("matchups", "M", "Who can hurt what", _opens(reports.matchups_page)),
        Action("forecast", "F", "Forecast", _forecast),
        Action("rules", "r", "Rules and space", _opens(forms.RulesForm)),
        Action("end", "E", "End it; share XP", forms.end_fight),
        Action("summary", "", "Summary so far", _opens(reports.summary_page)),
        Action("load_party", "P", "Load a saved party", lambda desk: asking.ask_party(desk, "load")),
        Action("save_party", "", "Save this party", lambda desk: asking.ask_party(desk, "save")),
        Action("table", "O", "Host over SSH", _opens(table_dialog)),
        Action("fights", "o", "Other fights", _opens(StartScreen)),
        Action("command", ":", "Command line", _opens(CommandLine)),
    ),
}
