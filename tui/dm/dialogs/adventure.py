"""The page that forecasts every room of an adventure."""

import time

from rich.cells import cell_len
from textual.content import Content

from engine.forecast.estimate import Forecast
from engine.forecast.left_out import NO_SPELL_LIST, in_words
from engine.forecast.text import LEFT_OUT
from engine.lookup import listed
from saves.adventures import Adventure
from saves.fights import Listing
from tui.adventure_forecaster import AdventureForecaster
from tui.dialogs.dialog import Key
from tui.dialogs.split_picker import SplitPicker
from tui.dm.controller import DmController
from tui.dm.dialogs.listing_text import room_text, who_fights
from tui.dm.dialogs.next_fight import with_party_in
from tui.room_bars import ADVICE, HEADING, danger, left_out_of, room_bar
from tui.styled_text import fit, paragraph

_REDRAW_SECONDS = 0.25
_LEAST_FOR_OMISSIONS = 14


class AdventureForecast(SplitPicker[Listing]):
    """The page that forecasts every room of an adventure.

    Workers fill in the bars while the page is open. With no `party`, each room has its own.
    """

    detail_rows = 5
    widest_list = 104
    least_width = 150

    def __init__(self, dm: DmController, adventure: Adventure) -> None:
        super().__init__(adventure.name, adventure.rooms)
        self.dm, self.adventure = dm, adventure
        self._drawn = 0.0
        self.parties = dm.library.party_names()
        has_none = self.parties and not any(room.progress.party for room in adventure.rooms)
        self._start((dm.fight.party or self.parties[0]) if has_none else "")

    @property
    def found(self) -> dict[str, Forecast | str]:
        return self.forecaster.found

    def bindings(self) -> list[Key]:
        other = Key("p", "Other party" if len(self.parties) > 1 else "", self._next_party)
        return [Key("enter", "Open"), Key("w", "Worst room", self._to_worst), other, Key("escape", "Back")]

    def submit(self) -> None:
        self.dm.open_fight(with_party_in(self.dm, self.chosen.name, self.party))

    def heading(self, width: int) -> list[Content]:
        whose = fit(f"  {self.party or self.adventure.gist}", self._names(self.list_width(width) - 2) + 3, "quiet")
        return [whose + Content.styled(HEADING, "quiet").highlight_regex("[█▒]", style="harm")]

    def row(self, item: Listing, width: int) -> Content:
        found = self.found.get(item.name)
        bar = Content.styled(room_bar(item, found), "" if isinstance(found, Forecast) else "quiet")
        bar = bar.highlight_regex("[█▒]+", style="harm").highlight_regex("·+", style="rule")
        line = fit(item.name, self._names(width), "quiet" if item.progress.is_done else "") + " " + bar
        if omitted := ", ".join(dict.fromkeys(one.what for one in left_out_of(found, of_party=False))):
            line += fit(f" ! {omitted}", width - line.cell_length, "ask")
        return line

    def detail(self, item: Listing, width: int) -> list[Content]:
        found, about, omitted = self.found.get(item.name), "", ""
        if isinstance(found, Forecast):
            worst = sorted((pair for pair in found.risks.items() if pair[1]), key=lambda pair: -pair[1])[:3]
            risks = listed((f"{who} {risk:.0%}" for who, risk in worst), "and") or "nobody"
            about = f"{found.runs} runs, about {found.mean_rounds:.0f} rounds. Most at risk: {risks}."
            omitted = f"{LEFT_OUT}: {in_words(found.left_out)}." if found.left_out else ""
            if casters := [one.who for one in left_out_of(found, of_party=False) if one.what == NO_SPELL_LIST]:
                omitted += (
                    f" Barrow cannot judge a caster who has no spells yet. In the room, select {casters[0]} and press "
                    f"{self.dm.key_for('memorize')} to give some."
                )
        elif found:
            about = found
        title = Content.assemble((item.name, "strong"), f": {who_fights(item, most=12)}.")
        lines = [*paragraph(title, width), *paragraph(about, width), *paragraph(omitted, width, "ask")]
        lines += paragraph(ADVICE, width, "quiet")
        return [*lines, *room_text(self.dm.fights, item, width)] if self.is_split else lines

    def _names(self, width: int) -> int:
        longest = max(
            cell_len(name) for name in (f"{self.party or self.adventure.gist} ", *(r.name for r in self.items))
        )
        return min(40, longest, width - len(HEADING) - 1 - _LEAST_FOR_OMISSIONS)

    def _to_worst(self) -> None:
        self.cursor = max(range(len(self.items)), key=lambda at: danger(self.found.get(self.items[at].name)))

    def _next_party(self) -> None:
        choices = ["", *self.parties]
        self.forecaster.stop()
        self._start(choices[(choices.index(self.party) + 1) % len(choices)] if self.party in choices else "")

    def _start(self, party: str) -> None:
        self.party = party
        self.forecaster = AdventureForecaster(self.dm.home, self.adventure, party, progressed=self._progressed)

    def _progressed(self, is_last: bool) -> bool:
        """Redraws now and then, and says whether the page is still open. The forecaster's threads call it."""
        if self.closed or self.dm.closed:
            return False
        if is_last or time.monotonic() > self._drawn + _REDRAW_SECONDS:
            self._drawn = time.monotonic()
            self.dm.wake()
        return True
