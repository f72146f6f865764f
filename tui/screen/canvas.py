"""The one widget. It repaints only the cells that have changed.

With a widget for each pane, Textual lays the screen out again whenever a dialog opens, and sends all of it.
"""

from collections.abc import Callable
from itertools import takewhile, zip_longest

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.ink import Ink
from tui.screen.look import Look


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, look: Look, clicked: Callable[[str], None]) -> None:
        super().__init__()
        self.look, self._clicked = look, clicked
        self.lines: list[Ink] = []
        self._painted: list[Strip] = []
        self.auto_links = False

    def show(self, lines: list[Ink], look: Look) -> None:
        if look is not self.look or len(lines) != len(self.lines):
            self.look, self.lines, self._painted = look, lines, [Strip(look.paint(line)) for line in lines]
            self.refresh()
            return
        regions, scrolled = [], dict(zip(self.lines, self._painted, strict=True))
        for y in (y for y, line in enumerate(lines) if line != self.lines[y]):
            strip = scrolled.get(lines[y]) or Strip(look.paint(lines[y]))
            old, new, self._painted[y] = list(self._painted[y]), list(strip), strip
            start, from_end = _alike(old, new), _alike(old[::-1], new[::-1])
            if old != new:
                regions.append(Region(start, y, max(strip.cell_length - from_end - start, 1), 1))
        self.lines = lines
        if regions:
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        """The canvas has no border, padding or background for Textual to add. Its filters serve NO_COLOR."""
        width = self.size.width
        strips = [self._painted[y] if y < len(self._painted) else Strip([]) for y in crop.line_range]
        for line_filter in self.get_line_filters():
            strips = [strip.apply_filter(line_filter, self.styles.background) for strip in strips]
        return [strip.adjust_cell_length(width).crop(crop.x, crop.right) for strip in strips]

    def on_click(self, event: events.Click) -> None:
        edge = 0
        for span in self.lines[event.y] if event.y < len(self.lines) else ():
            edge += cell_len(span.text)
            if event.x < edge:
                self._clicked(span.click)
                return


def _alike(old: list[Segment], new: list[Segment]) -> int:
    """How many cells two lines share from their start, counting whole segments."""
    shared = takewhile(lambda pair: pair[0] == pair[1], zip_longest(old, new))
    return sum(segment.cell_length for segment, _ in shared)
