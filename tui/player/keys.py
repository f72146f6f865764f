"""The keys of the players' screen, and the dialog that each of the engine's actions opens."""

from functools import partial
from itertools import islice

from msgspec.structs import replace
from textual.content import Content

from engine.commands.permissions import WATCHING
from engine.refusal import OpenRefusal
from engine.views.player_actions import AttackAction, CastAction, PlayerAction
from tui.controller import KeyAction
from tui.dialogs.menu import Menu, MenuItem
from tui.dialogs.page import Page
from tui.log_table import entry_rows
from tui.player.attack import PlayerAttack
from tui.player.cast import PlayerCast
from tui.player.controller import PlayerController
from tui.player.plain import PlainDialog
from tui.player.table import MOST_PASSAGES
from tui.scene import full_name
from tui.sheet_lines import ROOMY, sheet_lines
from tui.styled_text import labelled, paragraph

_SELECTING = "Arrows or a click select a combatant. A selected foe is your target."
_WATCHING = "You are watching. The screen follows the fight by itself."

# Each key takes the first of its actions that the player has just now.
_ACTING = (
    ("a", ("free_attack", "attack"), "Attack", "Attack a foe. Type its label, or use left and right."),
    ("z", ("cast",), "Cast", "Cast a spell or use an item. Type its name, then its targets."),
    ("t", ("turn",), "Turn undead", "Turn undead, if you are a cleric or a paladin."),
    ("f", ("throw",), "Throw a flask", "Throw a flask of oil or holy water."),
    ("p", ("parry",), "Parry", "Parry: give up your turn to be harder to hit."),
    ("g", ("escape", "release", "grapple"), "Grapple", "Grapple a foe or, in a grapple, break free or let go."),
    ("n", ("done",), "Pass", "Pass, which ends your turn. A spell that you declared goes off."),
    ("s", ("save", "free_attack", "aim"), "Save", "Make the saving throw or the free attack that is asked of you."),
    ("D", ("declare",), "Declare", "Declare a spell or a deed, before initiative or on your turn."),
    ("y", ("step",), "Change rank", "Fall back out of the front rank, or step up to it."),
    ("r", ("roll",), "Roll dice", "Roll any dice, for everyone to see."),
)
_IF_ABSENT = {
    "t": "You cannot turn undead.",
    "f": "You have no flask to throw.",
    "p": "Nobody can parry in a grapple.",
    "s": "No saving throw is asked of you.",
    "y": "You are in no rank.",
}
KEY_OF = {name: key for key, names, _, _ in reversed(_ACTING) for name in names}
"""The key of each of the engine's actions that has one."""


def begin(player: PlayerController, action: PlayerAction) -> None:
    """Open an action's dialog or, if it has nothing to fill in, take it.

    A dialog opens even if its action cannot be taken yet, so that what is typed ahead is never taken for keys.
    """
    if isinstance(action, AttackAction):
        player.open(PlayerAttack(player, action))
    elif isinstance(action, CastAction):
        player.open(PlayerCast(player, action))
    elif action.fields:
        player.open(PlainDialog(player, action))
    else:
        player.take(action, {})


def _press(key: str, names: tuple[str, ...], player: PlayerController) -> None:
    action = next(filter(None, (player.view.named(name, player.selected) for name in names)), None)
    if action is None:
        raise OpenRefusal(_IF_ABSENT[key] if player.view.label else WATCHING)
    begin(player, action)


def _open_menu(player: PlayerController) -> None:
    """Open the menu of what the player can do to the selected combatant, or else of all that they can do."""
    view = player.view
    row = next((row for row in view.board.rows if row.id == player.selected != view.label), None)
    if not (row and (aimed := view.actions_on(row.id))):
        _open_own_menu(player)
        return
    others = MenuItem("Everything else…", partial(_open_own_menu, player), about="All that you can do.")
    player.open(Menu(full_name(row), {"": [*(_item(player, action) for action in aimed), others]}))


def _open_own_menu(player: PlayerController) -> None:
    view = player.view
    looking = (one for one in _keys_for(player) if one in _LOOKING and one.name != "menu")
    actions = (view.named(action.name, player.selected) or action for action in view.actions)
    # The dice of an attack, after the colon, have no room in two columns.
    items = {one.name: replace(_item(player, one), hint=one.hint.partition(":")[0]) for one in actions}
    others = [items.pop(name) for name in ("declare", "step", "roll") if name in items]
    others += (MenuItem(one.title, partial(one.run, player), one.key, one.about) for one in looking)
    player.open(Menu(view.label or "Watching", {"Fight": items.values(), "Other" if items else "": others}))


def _item(player: PlayerController, action: PlayerAction) -> MenuItem:
    run = partial(begin, player, action)
    return MenuItem(action.title, run, KEY_OF.get(action.name, ""), action.about, action.hint, action.why_not)


def _read_log(player: PlayerController) -> None:
    def text(width: int) -> list[Content]:
        passages = reversed(list(islice(player.passages(), MOST_PASSAGES)))
        return [row for passage in passages for row in entry_rows(passage.lines, width)]

    page = Page("Log", text, fills_screen=True)
    page.viewport.top = 10**6
    player.open(page)


def _read_sheet(player: PlayerController) -> None:
    if not player.view.label:
        raise OpenRefusal(WATCHING)
    player.open(
        Page(player.view.label, lambda width: sheet_lines(player.view.sheet, width, None, ROOMY), is_short=True)
    )


def _help(player: PlayerController) -> None:
    keys = [(player.key_for(one.name), one.about) for one in _keys_for(player)]
    lead = _SELECTING if player.view.label else _WATCHING

    def text(width: int) -> list[Content]:
        return [*paragraph(lead, width), Content(), *labelled(keys, width, "key")]

    player.open(Page("Help", text, is_short=True))


def _keys_for(player: PlayerController) -> list[KeyAction[PlayerController]]:
    return list(KEYS.values()) if player.view.label else [one for one in _LOOKING if one.name != "sheet"]


_LOOKING: list[KeyAction[PlayerController]] = [
    KeyAction("menu", "enter", "More", _open_menu, "Open a menu of what you can do. So does a right click."),
    KeyAction("sheet", "v", "Sheet", _read_sheet, "Read your own character sheet."),
    KeyAction("log", "l", "Log", _read_log, "Read back through the log."),
    KeyAction("help", "?", "Help", _help, "List these keys."),
    KeyAction("quit", "q", "Leave", PlayerController.close, "Leave the table."),
]
KEYS = {
    **{key: KeyAction(key, key, title, partial(_press, key, names), about) for key, names, title, about in _ACTING},
    **{one.name: one for one in _LOOKING},
}
