"""A widget that shows a panel, and repaints only the lines that have changed."""

from collections.abc import Callable
from itertools import zip_longest

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.desk import Panel
from tui.ink import Ink, plain


class Pane(Widget):
    ALLOW_SELECT = False

    def __init__(self, name: str, paint: Callable[[Ink, int], Strip], clicked: Callable[[str], None]) -> None:
        super().__init__(id=name)
        self.panel: Panel | None = None
        self._paint, self._clicked = paint, clicked
        self.auto_links = False
        self.display = False

    def show(self, panel: Panel | None) -> None:
        old, self.panel = self.panel, panel
        if (panel is None) != (old is None):
            self.display = panel is not None
        if panel is None:
            return
        if old is None or old.title != panel.title:
            self.border_title = Content(self._paint(plain(panel.title), cell_len(panel.title)).text)
        self.set_class(panel.lit, "lit")
        if old is None or old[:4] != panel[:4]:
            self.styles.offset = (panel.x, panel.y)
            self.styles.width, self.styles.height = panel.width, panel.height
            self.refresh()
        elif changed := [y for y, (was, now) in enumerate(zip_longest(old.lines, panel.lines)) if was != now]:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        return self._paint(self._line(y), self.size.width)

    def on_click(self, event: events.Click) -> None:
        if (place := event.get_content_offset(self)) is None:
            return
        edge = 0
        for span in self._line(place.y):
            edge += cell_len(span.text)
            if place.x < edge:
                self._clicked(span.click)
                return

    def _line(self, y: int) -> Ink:
        return self.panel.lines[y] if self.panel and y < len(self.panel.lines) else ()
