"""Putting a frame's panels together as whole lines of the screen."""

from tui.desk import Frame, Panel
from tui.ink import Ink, Span, fit, fitted, width_of


def screen_lines(frame: Frame, width: int, height: int) -> list[Ink]:
    """Panels come left to right, so one that starts at the left edge covers what came before it."""
    rows: list[Ink] = [()] * height
    for panel in frame.values():
        for y, line in zip(range(panel.y, height), _drawn(panel), strict=False):
            rows[y] = (*rows[y], *line) if panel.x else line
    return [row or fitted((), width) for row in rows]


def _drawn(panel: Panel) -> list[Ink]:
    lines = [*panel.lines, *[()] * (panel.height - len(panel.lines))]
    if not panel.title:
        return [fitted(line, panel.width) for line in lines[: panel.height]]
    tone, inner = "lit" if panel.lit else "rule", panel.width - 2
    title = Span(f" {fit(panel.title, inner - 4).rstrip()} ", "key" if panel.lit else "strong")
    left, right = Span("│" + " " * panel.margin, tone), Span(" " * panel.margin + "│", tone)
    return [
        (Span("╭─", tone), title, Span("─" * (inner - 1 - width_of([title])) + "╮", tone)),
        *((left, *fitted(line, inner - 2 * panel.margin), right) for line in lines[: panel.height - 2]),
        (Span(f"╰{'─' * inner}╯", tone),),
    ]
