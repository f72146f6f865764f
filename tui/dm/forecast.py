"""The forecast page. It can be left running while the DM plays on."""

from engine.forecast import LEFT_OUT, TACTICS, forecast_lines, under_rules
from engine.rules import PRESETS, Rules
from tui.dialogs.page import Page
from tui.dm.desk import DmDesk
from tui.forecaster import RUNS, Forecaster
from tui.ink import Ink, paragraph, plain


class ForecastPage(Page):
    def __init__(self, desk: DmDesk) -> None:
        super().__init__("Forecast", self._text, is_page=True)
        self.desk = desk
        rules = desk.fight.rules
        switch = "off" if rules.undead_classes else "on"
        self.others: dict[str, Rules | None] = {"": None}
        self.others[f"undead classes {switch}"] = rules.changed({"undead_classes": switch})
        self.others |= {
            name: other.changed({"space": rules.space}) for name, other in PRESETS.items() if name != rules.name
        }
        last = desk.tasks.get("forecast")
        if isinstance(last, Forecaster) and (last.running or (last.runs == RUNS and last.fights[0] == desk.fight)):
            self.forecaster = last
        else:
            self._start("")

    def hints(self) -> list[tuple[str, str]]:
        going = (
            [("enter", "Play on meanwhile"), ("escape", "Cancel")] if self.forecaster.running else [("escape", "Close")]
        )
        return [("c", "Compare rules"), ("r", "Run again"), *going]

    def press(self, key: str) -> None:
        if key == "escape":
            self.forecaster.stop()
        super().press(key)

    def on_key(self, key: str) -> None:
        if key in ("c", "r"):
            names = list(self.others)
            self._start(names[(names.index(self._compared) + (key == "c")) % len(names)])
        else:
            super().on_key(key)

    @property
    def _compared(self) -> str:
        beside = next((fight.rules for fight in self.forecaster.fights[1:]), None)
        return next((name for name, rules in self.others.items() if rules == beside), "")

    def _start(self, compared: str) -> None:
        fight, other = self.desk.fight, self.others[compared]
        started = Forecaster([fight, *([under_rules(fight, other)] if other else [])], lambda: self.desk.wake())
        if "forecast" in self.desk.tasks:
            self.desk.tasks["forecast"].stop()
        self.desk.tasks["forecast"] = self.forecaster = started

    def _text(self, width: int) -> list[Ink]:
        job = self.forecaster
        titles = (job.fights[0].rules.name, self._compared or job.fights[-1].rules.name)
        columns = list(zip(titles, job.results, strict=False))
        state = f"Playing it out: {job.runs:,} of {RUNS:,}." if job.running else "It stopped early." * (job.runs < RUNS)
        state += " The fight has moved on since this began." * (job.fights[0] != self.desk.fight)
        bars = [plain(line) for line in forecast_lines(columns, min(width, 110))] if columns else []
        return [*bars, plain(state.strip(), "note"), *paragraph(f"{TACTICS} {LEFT_OUT}", width, "quiet")]
