"""A player's view as HTML, in named parts that are sent only when they change."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby, islice

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from msgspec.structs import replace

from engine.fight.state import PARTY
from engine.records import Record
from engine.views.board import Board, Stage, Turn
from engine.views.export import moment
from engine.views.log import Passage
from engine.views.player_actions import PlayerAction
from engine.views.player_view import PlayerView
from engine.views.rows import dotted
from engine.views.sentences import in_runs
from tui.player.table import MOST_PASSAGES
from tui.scene import distance, names_on, party_and_foes, worded
from tui.sheet_parts import sheet_parts
from tui.web.assets import VERSION
from tui.web.forms import form_for, kinds_of, member_name, needs_form

_MOST_IN_THE_DOCK = 4
_MOST_RUNS = 5
_TEMPLATES = Environment(
    loader=PackageLoader("tui.web"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
_TEMPLATES.filters["member_name"] = member_name


class Button(Record):
    """An action's button. It opens the action's form if there is one, and otherwise takes the action."""

    name: str
    title: str
    hint: str
    has_form: bool
    why_not: str


def whole_page(name: str, other_names: Sequence[str], parts: Mapping[str, str]) -> str:
    return _TEMPLATES.get_template("page.html").render(name=name, others=other_names, parts=parts, version=VERSION)


def parts_of(
    view: PlayerView, has_fight: bool, passages: Iterator[Passage], length: int, form: str, chosen: Mapping[str, str]
) -> dict[str, str]:
    """The HTML of each part of the page. The log has the latest `length` passages, and `form` is the open one."""
    board, is_player = view.board, bool(view.label)
    party, foes = party_and_foes(board)
    names, current = dict(names_on(board)), board.current or ""
    title, *details = (worded(words, board) for words in (view.moment.title, *view.moment.details))
    if not has_fight:
        title, details = "Waiting", ["No fight is on the table"]
    where = dotted(moment(board).capitalize(), distance(board)) if has_fight else ""
    own = next((row for row in party if row.id == view.label), None)
    offered = [_button(action, board) for name in view.moment.offered if (action := view.named(name))]
    calls = zlib.crc32(repr(sorted(map(repr, view.calls()))).encode())
    return {
        "now": _macro("now", view.moment.kind, view.moment.is_own, title, tuple(details), where, own, calls),
        "order": _macro("order", tuple(_in_brief(stage, names) for stage in board.stages)),
        "foes": _macro("foes", kinds_of(foes), foes, current, is_player and view.may_act),
        "party": _macro("party", party, current, view.label),
        "log": _log(tuple(islice(passages, length + 1)), length),
        "sheet": _macro("sheet", own and own.name, sheet_parts(view.sheet)),
        "dock": _macro("dock", _docked(offered), view.moment.is_own, is_player, view.may_act),
        "form": _form(view, form, chosen),
    }


def _in_brief(stage: Stage, names: Mapping[str, str]) -> Stage:
    """A stage with the party by name, and foes in runs, or by their number where the runs would be many."""
    if stage.side == PARTY:
        return replace(stage, turns=tuple((names.get(who, who), turn) for who, turn in stage.turns))
    turns: list[tuple[str, Turn]] = []
    for turn, alike in groupby(stage.turns, key=lambda one: one[1]):
        labels = [names.get(who, who) for who, _ in alike]
        runs = in_runs(labels)
        turns.append((runs if runs.count(",") < _MOST_RUNS else f"{len(labels)} foes", turn))
    return replace(stage, turns=tuple(turns))


def _button(action: PlayerAction, board: Board) -> Button:
    hint, why_not = worded(action.hint or action.about, board), worded(action.why_not, board)
    return Button(action.name, action.title, hint, needs_form(action), why_not)


def _docked(offered: Sequence[Button]) -> tuple[Button, ...]:
    """The buttons that are always in reach. Passing and casting are among them whenever they are offered."""
    if len(offered) <= _MOST_IN_THE_DOCK:
        return tuple(offered)
    kept = sorted(offered, key=lambda button: button.name not in ("done", "cast"))[:_MOST_IN_THE_DOCK]
    return tuple(button for button in offered if button in kept)


def _form(view: PlayerView, name: str, chosen: Mapping[str, str]) -> str:
    if name == "more":
        buttons = sorted((_button(action, view.board) for action in view.actions), key=lambda one: bool(one.why_not))
        return _macro("menu", tuple(buttons))
    return name and _macro("form", form_for(view, name, chosen))


@lru_cache(maxsize=64)
def _log(passages: tuple[Passage, ...], length: int) -> str:
    """The log, newest first.

    An entry is keyed by its words and those of the entry before it, so that a screen reader hears only the new ones.
    """
    entries = [_macro("passage", passage) for passage in passages]
    keys = (zlib.crc32("".join(entries[at : at + 2]).encode()) for at in range(length))
    has_more = length < len(entries) <= MOST_PASSAGES
    return _macro("log", tuple(zip(keys, entries, strict=False)), has_more)


@lru_cache(maxsize=4096)
def _macro(name: str, *arguments: object) -> Markup:
    """The HTML that one of the templates' macros makes. Most parts are the same for many guests, and for a while."""
    template = _TEMPLATES.get_template("actions.html" if name in ("dock", "menu", "form") else "fight.html")
    return Markup(getattr(template.module, name)(*arguments))
