"""The battle line from above: the foes at the top, the party facing them, and whoever has come from behind."""

from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len
from textual.content import Content

from engine.fight.state import PARTY
from engine.views.board import BattleLine, Board, CombatantRow
from engine.views.sentences import in_runs
from tui.scene import Scene, names_on
from tui.styled_text import clickable, fit, paragraph
from tui.widgets.combatants import bar_of, marked
from tui.widgets.pane import Pane

_WIDEST_CELL, _NARROWEST_CELL = 14, 4
_Ranks = list[tuple[str, ...]]


class BattlePicture(Pane):
    """The pane that shows the battle line in a large terminal. In a small one the picture goes under the party."""

    BORDER_TITLE = "Battle line"

    def show(self, scene: Scene) -> None:
        self.show_lines(partial(self._lines, scene))

    def _lines(self, scene: Scene, width: int) -> list[Content]:
        lines = picture(scene, width, self.room.height, in_detail=True)
        return [*[Content()] * ((self.room.height - len(lines)) // 2), *lines]


def rows_wanted(board: Board) -> int:
    """How many rows the picture would like.

    They are for all the party's ranks, each other line's first rank and a word on its rest, and the gaps.
    """
    shown = (len(_ranks(line)) if line.side == PARTY else min(2, len(_ranks(line))) for line in board.lines)
    return sum(shown) + len(board.lines) - 1 if board.lines else 0


def picture(scene: Scene, width: int, height: int, in_detail: bool = False) -> list[Content]:
    """The lines of the picture: as many ranks as fit, and the rest of a battle line in a few words if those do.

    `in_detail` adds health and targets if they fit.
    """
    lines = sorted((line for line in scene.board.lines if _ranks(line)), key=_place)
    depths = {line: min(height, len(_ranks(line))) for line in lines}
    for has_bars in (True, False) if in_detail else (False,):
        for most in range(max(depths.values(), default=0), 0, -1):
            for party_most in (height, most):
                shown = {line: min(depths[line], party_most if line.side == PARTY else most) for line in lines}
                if len(drawn := _drawn(scene, shown, width, has_bars)) <= height:
                    return drawn
    return _drawn(scene, dict.fromkeys(lines, 1), width, False, with_rest=False) if lines else []


def _ranks(line: BattleLine) -> _Ranks:
    """The ranks of a line to draw. An empty rank is left out, since it may be kept for someone hidden."""
    return [rank for rank in line.ranks if rank]


def _place(line: BattleLine) -> int:
    """A line's place in the picture.

    From the top come those of the party who have got behind the foes, the foes, the party, and the foes behind it.
    """
    if line.side == PARTY:
        return 0 if line.behind else 2
    return 3 if line.behind else 1


def _drawn(
    scene: Scene, depths: dict[BattleLine, int], width: int, has_bars: bool, with_rest: bool = True
) -> list[Content]:
    board, drawn, above = scene.board, list[Content](), None
    rows = {row.id: row for row in board.rows}
    abreast = max(len(rank) for line in depths for rank in line.ranks)
    cell = max(_NARROWEST_CELL, min(_WIDEST_CELL, width // abreast))
    for line, depth in depths.items():
        if above:
            drawn.append(_gap(board, above, line, width))
        ranks, above = _ranks(line), line
        if depth == len(ranks) - 1 and with_rest and not has_bars:
            depth += 1
        blocks = [_rank([rows[who] for who in rank], scene, cell, has_bars) for rank in ranks[:depth]]
        if with_rest and (rest := [who for rank in ranks[depth:] for who in rank]):
            named = f"+ {in_runs(rest, ' ')}"
            blocks.append(paragraph(named if len(named) <= width else f"+ {len(rest)} more", width, "quiet"))
        drawn += [_centered(row, width) for block in (blocks[::-1] if _place(line) < 2 else blocks) for row in block]
    return drawn


def _gap(board: Board, above: BattleLine, below: BattleLine, width: int) -> Content:
    words = f"{board.distance} feet" if board.distance else "melee"
    if above.behind or below.behind:
        words = "from behind"
    elif below.side != PARTY:
        words = below.side
    is_apart = bool(board.distance) and not (above.behind or below.behind)
    label = Content.styled(f" {words} ", "quiet")
    rule = Content.styled(("·" if is_apart else "─") * ((width - label.cell_length) // 2), "rule")
    return rule + label + rule


def _rank(rows: Sequence[CombatantRow], scene: Scene, cell: int, has_bars: bool) -> list[Content]:
    """Each one's name, and with bars its health and then its target."""
    columns, whole = [], dict(names_on(scene.board))

    def called(who: str) -> str:
        """A character's whole name, if the cell has room for that and a mark."""
        return whole[who] if who in whole and cell_len(whole[who]) <= cell - 2 else who

    for row in rows:
        name = marked(called(row.id), row, "current" if row.id == scene.board.current else "")
        name = name if row.id == scene.board.current else name[1:]
        column = [name.stylize("selected" if row.id == scene.selected else "")]
        if has_bars:
            column.append(bar_of(row, min(6, cell - 1)))
        if has_bars and any(other.target for other in rows):
            column.append(Content.styled(f"→{called(row.target)}" if row.target else "", "quiet"))
        columns.append([clickable(fit(_centered(text, cell - 1), cell - 1), "who", row.id) for text in column])
    return [Content(" ").join(cells) for cells in zip(*columns, strict=True)]


def _centered(text: Content, width: int) -> Content:
    return text.pad_left(max(0, width - text.cell_length) // 2)
