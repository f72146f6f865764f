"""What a controller gives the widgets to show of a fight."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace
from textual.content import Content

from engine.creatures.combatant import Combatant
from engine.fight.state import PARTY
from engine.records import Record
from engine.views.board import Board, CombatantRow
from engine.views.log import Passage
from engine.views.whole_names import WholeNames, whole_names, with_whole_names


class Card(Record):
    """What a wide terminal shows of one combatant, or of the room.

    Attributes:
        role: Why it is shown, such as "acting" or "target".
        who: The id of the combatant's row on the board, which gives the card its health and its color.
        facts: Labelled facts, as engine/views/details.py gives them. The card arranges them by their labels.
        text: Paragraphs to show after the facts.
    """

    title: str
    role: str = ""
    who: str = ""
    facts: tuple[tuple[str, str], ...] = ()
    text: str = ""


class Scene(Struct):
    """What a controller gives the widgets to show of a fight.

    Attributes:
        passages: Gives the log, from the newest back.
        notices: Gives the lines that stand under the log, for a width: what is asked for, and any notice.
        advice: What the "order", "party" and "foes" panes say while they are empty.
        sheet: A card that takes the place of the foes, for a party by itself.
        cards: At most two, on a wide terminal: the actor's, and then the target's.
        roster: Gives a card for each line of a table of everyone, on a large terminal.
        scoreboard: A headline and its tone, for a scoreboard in the place of a card wherever there is room to spare.
    """

    board: Board
    passages: Callable[[], Iterator[Passage]]
    heading: Content
    status: str
    selected: str | None
    notices: Callable[[int], list[Content]]
    advice: dict[str, str]
    sheet: Card | None = None
    cards: list[Card] = []
    roster: Callable[[], list[Card]] = list
    scoreboard: tuple[str, str] | None = None


def distance(board: Board) -> str:
    return f"{board.distance} feet" if board.distance and not board.ended else ""


def full_name(one: Combatant | CombatantRow) -> str:
    """A name, after the id unless that is one of its words."""
    return one.name if one.id in one.name.split() else f"{one.id} {one.name}"


def names_on(board: Board) -> WholeNames:
    return whole_names(((row.id, row.name) for row in board.rows if row.is_character), (row.name for row in board.rows))


def worded(text: str, board: Board) -> str:
    """Some of Barrow's own words, with characters' whole names in place of their ids."""
    return with_whole_names(text, names_on(board))


def party_and_foes(board: Board) -> tuple[tuple[CombatantRow, ...], tuple[CombatantRow, ...]]:
    """The party in the order of their number keys, and everyone else side by side, with their targets' whole names.

    Characters come before the party's dogs and prisoners, whenever they joined.
    """
    names = dict(names_on(board))
    rows = [replace(row, target=names[row.target]) if row.target in names else row for row in board.rows]
    places = {side: at for at, side in enumerate(dict.fromkeys(row.side for row in board.rows))}
    others = sorted((row for row in rows if row.side != PARTY), key=lambda row: places[row.side])
    party = sorted((row for row in rows if row.side == PARTY), key=lambda row: not row.is_character)
    return tuple(party), tuple(others)
