"""All that a key or the palette can do. The help and the reference in docs/ are made from this list."""

from collections.abc import Callable
from pkgutil import resolve_name

from engine.fight.journal import Command
from engine.fight.open_room import left_behind
from engine.refusal import Refusal
from saves.settings import write_settings
from tui.controller import KeyAction
from tui.dm.controller import DmController
from tui.theme import THEMES

Run = Callable[[DmController], object]


def _opens(path: str) -> Run:
    """A function that opens a dialog.

    `path` names what makes the dialog, which is imported on first use, so that launching does not wait for it.
    """
    return lambda dm: dm.open(resolve_name(f"tui.dm.dialogs.{path}")(dm))


def _runs(path: str, *arguments: str) -> Run:
    """A function that calls the one at `path`, which acts by itself and is imported as in `_opens`."""
    return lambda dm: resolve_name(f"tui.dm.dialogs.{path}")(dm, *arguments)


def _gives(verb: str) -> Run:
    return lambda dm: dm.do(Command(verb))


def _on_selected(verb: str) -> Run:
    return lambda dm: dm.do(Command(verb, {"who": dm.combatant.id}))


def _asks(verb: str, title: str, label: str, advice: str = "") -> Run:
    return _runs("prompts.ask_for_one", verb, title, label, advice)


def _hide(dm: DmController) -> None:
    _on_selected("reveal" if dm.combatant.hidden else "hide")(dm)


def _flee(dm: DmController) -> None:
    if left_behind(dm.fight) and dm.fight.ended:
        dm.do(Command("return", {"who": "party"}))
    else:
        _on_selected("return" if dm.combatant.status == "fled" else "flee")(dm)


def _bind(dm: DmController) -> None:
    """Bind the selected one, or else whoever is nearest death. A friend whom the DM has moved to does the binding."""
    bleeding = [c for c in dm.fight.combatants.values() if c.bleeding]
    if not bleeding:
        raise Refusal("Nobody is bleeding.")
    selected = dm.combatant
    patient = selected if selected.bleeding else min(bleeding, key=lambda c: (not c.sheet.is_played, c.hp))
    is_chosen = dm.moved and selected.can_act and selected.side == patient.side
    dm.do(Command("bind", {"who": patient.id, "by": selected.id} if is_chosen else {"who": patient.id}))


def _next_theme(dm: DmController) -> None:
    names = list(THEMES)
    dm.theme = names[(names.index(dm.theme or names[0]) + 1) % len(names)]
    write_settings(dm.home, {"theme": dm.theme})
    dm.tell(f"The theme is now {dm.theme}, and it will stay.")


_CONDITION = "A name, then any rounds: asleep 3. Your own: cursed hit=-2. For others, their id first: G* prone."

ACTIONS: dict[str, tuple[KeyAction[DmController], ...]] = {
    "Run a round": (
        KeyAction("initiative", "i", "Initiative", _runs("rolls.ask_initiative")),
        KeyAction("attack", "a", "Attack", _opens("attack:DmAttack")),
        KeyAction("cast", "z", "Cast, use, breathe", _opens("cast:DmCast")),
        KeyAction("volley", "A", "The monsters' turn", _runs("volley.take_turn")),
        KeyAction("next", "n", "Next turn", _runs("turns.next_turn")),
        KeyAction("done", "space", "Mark as done", _runs("turns.tick_off")),
        KeyAction("save", "s", "Save, or answer", _runs("prompts.ask_save")),
        KeyAction("skip", "x", "Skip a roll", _runs("rolls.skip_prompt")),
        KeyAction("declare", "D", "Declare a spell", _runs("rolls.ask_declaration")),
        KeyAction("parry", ")", "Parry", _on_selected("parry")),
        KeyAction("grapple", "(", "Grapple, break free", _opens("holding:grapple")),
        KeyAction("capture", "[", "Take prisoner", _on_selected("capture")),
        KeyAction("release", "]", "Release, let go", _on_selected("release")),
        KeyAction("targets", "T", "Monsters' targets", _opens("volley:Targets")),
    ),
    "Wounds and morale": (
        KeyAction("damage", "d", "Damage", _runs("prompts.ask_amount", "damage")),
        KeyAction("heal", "h", "Heal", _runs("prompts.ask_amount", "heal")),
        KeyAction("bind", "b", "Bind wounds", _bind),
        KeyAction("condition", "c", "Condition", _asks("condition", "Condition", "Name", _CONDITION)),
        KeyAction("clear", "C", "Clear a condition", _asks("clear", "Clear", "Name")),
        KeyAction("turn", "t", "Turn undead", _runs("rolls.ask_turning")),
        KeyAction("morale", "m", "Check morale", _runs("rolls.ask_morale")),
        KeyAction("flee", "f", "Flee or return", _flee),
        KeyAction("retreat", "-", "The party retreats", _runs("retreat.sound_retreat")),
    ),
    "Meet and move": (
        KeyAction("move", ".", "Move", _opens("menus:move_menu")),
        KeyAction("surprise", "S", "Surprise", _runs("rolls.ask_surprise")),
        KeyAction("distance", "=", "Distance", _runs("positions.ask_distance")),
        KeyAction("reaction", "R", "Reaction", _runs("positions.ask_reaction")),
        KeyAction("close", ">", "Close in", _runs("positions.move_side", "close")),
        KeyAction("charge", "!", "Charge", _runs("positions.move_side", "charge")),
        KeyAction("withdraw", "<", "Withdraw", _runs("positions.move_side", "withdraw")),
        KeyAction("swap", "Y", "Change places", _runs("positions.ask_swap")),
        KeyAction("step", "y", "Stay back, step up", _runs("positions.step_or_stay")),
        KeyAction("abreast", "|", "How many abreast", _runs("positions.ask_abreast")),
        KeyAction("marching_order", "#", "Marching order", _opens("camp:marching_order_form")),
    ),
    "Fix a mistake": (
        KeyAction("undo", "u", "Undo", _gives("undo")),
        KeyAction("redo", "U", "Redo", _gives("redo")),
        KeyAction("log", "l", "Log, to correct", _opens("log_browser:LogBrowser")),
        KeyAction("edit", "e", "Edit", _opens("forms:combatant_form")),
        KeyAction("remove", "X", "Remove", _on_selected("remove")),
    ),
    "Set up a fight": (
        KeyAction("add", "+", "Add monsters", _opens("adding:AddDialog")),
        KeyAction("bestiary", "B", "Bestiary", _opens("bestiary:Bestiary")),
        KeyAction("weapons", "W", "Weapons", _opens("bestiary:Armory")),
        KeyAction("character", "p", "Enter or edit the party", _opens("party_grid:PartyGrid")),
        KeyAction("load_party", "P", "Load a saved party", _runs("prompts.ask_party", "load")),
        KeyAction("import", "", "Import a file", _opens("importing:ImportChooser")),
        KeyAction("memorize", "Z", "Memorize spells", _opens("whose:who_memorizes")),
        KeyAction("hide", "H", "Hide or reveal", _hide),
        KeyAction("show_foes", "v", "Show the foes now", _gives("reveal")),
        KeyAction("unmask", "K", "Unmask", _on_selected("unmask")),
        KeyAction("rules", "r", "Game and house rules", _opens("rules_form:RulesForm")),
    ),
    "Look things up": (
        KeyAction("menu", "enter", "What can be done", _opens("combatant_menu:combatant_menu")),
        KeyAction("details", ";", "Sheet", _opens("reports:details_page")),
        KeyAction("matchups", "M", "Who can hurt what", _opens("reports:matchups_page")),
        KeyAction("forecast", "F", "Forecast", _opens("forecast:ForecastPage")),
        KeyAction("notes", "I", "Room text, notes", _opens("reports:notes_page")),
        KeyAction("note", "N", "Note", _runs("prompts.ask_note")),
        KeyAction("summary", "", "Summary so far", _opens("reports:summary_page")),
        KeyAction("recap", "", "Recap", _opens("documents:recap_page")),
        KeyAction("export", "", "Export the log", _opens("documents:log_page")),
    ),
    "Finish and go on": (
        KeyAction("end", "E", "End it; share XP", _opens("forms:EndForm")),
        KeyAction("treasure", "$", "Treasure", _opens("between_fights:treasure")),
        KeyAction("give", "&", "Give, spend, wear", _opens("belongings:Belongings")),
        KeyAction("spend", "", "Spend gold", _opens("belongings:spending")),
        KeyAction("identify", "", "Identify an item", _opens("belongings:to_identify")),
        KeyAction("level", "^", "Gain a level", _opens("whose:who_gains_a_level")),
        KeyAction("go_on", "g", "Next room or fight", _runs("next_fight.go_on")),
        KeyAction("next_fight", "G", "Choose next fight", _opens("next_fight:NextFight")),
        KeyAction("open_party", "", "The party alone", _runs("start.open_party")),
        KeyAction("save_party", "V", "Save this party", _runs("prompts.ask_party", "save")),
    ),
    "Time and the dungeon": (
        KeyAction("camp", ",", "Camp", _opens("menus:camp_menu")),
        KeyAction("wait", "w", "Pass time", _opens("between_fights:wait")),
        KeyAction("wander", "@", "Wandering monster", _opens("wandering:encounter")),
        KeyAction("wandering_odds", "*", "Dungeon level, odds", _opens("wandering:OddsForm")),
        KeyAction("wandering_table", "", "Wandering table", _opens("wandering:TableForm")),
        KeyAction("light", "~", "Light a torch", _gives("light")),
        KeyAction("roll", "%", "Roll dice", _opens("between_fights:roll")),
        KeyAction("rest", "L", "Rest", _runs("prompts.ask_rest")),
    ),
    "Barrow": (
        KeyAction("table", "O", "Let players join", _runs("joining.let_players_join")),
        KeyAction("fights", "o", "Other fights", _opens("start:StartScreen")),
        KeyAction("recover", "", "Recover lost play", _runs("recovering.recover_fight")),
        KeyAction("files", "", "Where files are", _opens("recovering:places_page")),
        KeyAction("command", ":", "Command line", _opens("command_line:CommandLine")),
        KeyAction("main_menu", "/", "Menu", _opens("menus:main_menu")),
        KeyAction("help", "?", "Help", _opens("help:Help")),
        KeyAction("palette", "ctrl+p", "Find by name", _opens("palette:Palette")),
        KeyAction("theme", "", "Next theme", _next_theme),
        KeyAction("quit", "q", "Quit", DmController.close),
    ),
}
