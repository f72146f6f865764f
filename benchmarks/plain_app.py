"""The baseline for keys and dialogs: a tracker built the obvious way, which saves nothing."""

from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.coordinate import Coordinate
from textual.screen import ModalScreen
from textual.widgets import DataTable, Input, Static


class Dialog(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss")]

    def compose(self) -> ComposeResult:
        with Vertical():
            for number in range(8):
                field = Input(placeholder=f"Field {number}")
                field.cursor_blink = False
                yield field


class Plain(App[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("n", "change"), ("a", "dialog")]
    CSS = "Static { width: 16; height: 100%; border: round; } DataTable { width: 1fr; height: 100%; border: round; }"
    changes = 0

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Static("Order")
            yield DataTable[str]()
            yield Static("Ready")

    def on_mount(self) -> None:
        table = self.query_one(DataTable)
        table.add_columns("Id", "Name", "HP", "AC", "State")
        table.add_rows((f"S{number}", "Skeleton", "5/5", "7", "up") for number in range(20))

    def action_change(self) -> None:
        self.changes += 1
        self.query_one(DataTable).update_cell_at(Coordinate(self.changes % 19, 2), f"{self.changes % 5}/5")

    def action_dialog(self) -> None:
        self.push_screen(Dialog())


Plain().run()
