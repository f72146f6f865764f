"""What a wide terminal has room for: a card on one combatant or the room, and everyone's numbers in a table."""

from collections.abc import Sequence
from functools import lru_cache, partial

from textual.content import Content

from engine.fight.general_events import DOUBT
from engine.views.board import Board, CombatantRow
from tui.scene import Card
from tui.sheet_lines import sheet_lines
from tui.sheet_parts import save_numbers
from tui.styled_text import clickable, dotted, fit, paragraph, widest
from tui.widgets.combatants import bar_of, side_tone
from tui.widgets.pane import Pane


class CardPane(Pane):
    _shown: tuple[Card, CombatantRow | None] | None = None

    def show(self, card: Card, board: Board) -> None:
        row = next((row for row in board.rows if row.id == card.who), None)
        if self._shown == (card, row):
            return
        if not self._shown or self._shown[0].title != card.title:
            self.viewport.top = 0
        self._shown = card, row
        self.set_title(dotted(card.title, card.role))
        for tone in ("party", "foe"):
            self.set_class(bool(row and side_tone(row.side) == tone), tone)
        self.show_lines(lambda width: _card_lines(card, row, width, self.room.height))

    def show_scoreboard(self, headline: str, tone: str, party: tuple[CombatantRow, ...]) -> None:
        from tui.widgets.scoreboard import scoreboard_lines

        self._shown, has_blocks = None, not getattr(self.app, "ascii_only", False)
        self.set_title("")
        self.show_lines(lambda width: scoreboard_lines(headline, tone, party, width, self.room.height, has_blocks))


@lru_cache(maxsize=64)
def _card_lines(card: Card, row: CombatantRow | None, width: int, height: int) -> list[Content]:
    bar = bar_of(row, 8) if row and row.status in ("up", "down") else None
    lines = sheet_lines(card.facts, width, bar, height)
    for text in filter(None, card.text.split("\n")):
        lines += [*[Content()] * bool(lines), *paragraph(text, width, "ask" if text.startswith(DOUBT) else "")]
    return lines


class RosterPane(Pane):
    """The pane with a line for each character and each kind of foe: its THAC0, saves and attacks."""

    BORDER_TITLE = "Everyone's numbers"
    _shown: object = None

    def show(self, cards: Sequence[Card], board: Board) -> None:
        sides = {row.id: row.side for row in board.rows}
        lines = tuple((card, sides[card.who]) for card in cards)
        if lines != self._shown:
            self._shown, self.pinned = lines, (1, 0)
            self.show_lines(partial(_roster_lines, lines))


@lru_cache(maxsize=2)
def _roster_lines(cards: tuple[tuple[Card, str], ...], width: int) -> list[Content]:
    if not cards:
        return []
    names, first = widest((card.title for card, _ in cards), 24) + 2, cards[0][0].facts
    to_hit = "THAC0" if "THAC0" in dict(first) else "Attack bonus"
    headings = [to_hit, *(kind for kind, _ in save_numbers(first))]
    lines = [Content.styled(" " * names + "  ".join([*headings, "attacks"]), "quiet")]
    for card, side in cards:
        facts = dict(card.facts)
        numbers = [facts[to_hit], *(number for _, number in save_numbers(card.facts))]
        cells = "".join(f"{number.rjust(len(heading))}  " for number, heading in zip(numbers, headings, strict=True))
        attacks = dotted(facts.get("Attacks", ""), facts.get("Bonuses", ""))
        line = fit(card.title, names, side_tone(side)) + cells
        lines += [clickable(row, "who", card.who) for row in paragraph(line + attacks, width, indent=line.cell_length)]
    return lines
