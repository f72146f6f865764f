"""The DM's screen: its actions, and what the panes show."""

from contextlib import suppress
from functools import partial
from itertools import chain

from textual.content import Content

from engine.lookup import choose
from engine.refusal import Refusal
from engine.views.export import moment
from saves.hosting_state import HostingState, SavedHostingState
from saves.saved_fight import SavedFight
from tui.bar import Bar
from tui.dm.actions import ACTIONS
from tui.dm.bar import dm_bar
from tui.dm.controller import DmController
from tui.dm.keymap import rebound
from tui.frame import WIDE
from tui.scene import Scene, distance
from tui.styled_text import dotted, fit
from tui.theme import THEMES

_NARROW = 80


class DmScreen(DmController):
    """The DM's whole screen: its actions, and what the panes show.

    It opens on the named fight, or on the start screen. If it `follows_table`, it opens each that is hosted.
    """

    def __init__(self, fight: str | None = None, follows_table: bool = False) -> None:
        super().__init__()
        self.actions = {action.name: action for action in rebound(chain(*ACTIONS.values()), self.settings)}
        self._saved_table, self._table = SavedHostingState(self.home), HostingState()
        self._follows_table, self._followed = follows_table, ""
        self._may_resume = not follows_table
        try:
            if name := self.settings.theme:
                self.theme = choose(name, THEMES, "theme")
        except Refusal as refusal:
            self.settings.note_mistake(refusal)
        if fight is None:
            self.actions["fights"].run(self)
        else:
            self.open_fight(self.fights.open(fight))
        monsters = self.library.written_monsters(self.fight.rules.edition)
        own = self.own_spells()
        written = (*own.mistakes.values(), *own.item_mistakes.values(), *monsters.mistakes.values())
        if mistakes := [*self.settings.mistakes, *written]:
            self.tell(" ".join(mistakes), "warning")
        self._read_table()

    def refresh(self) -> None:
        if self.dialogs:
            self.dialogs[-1].refresh()
        self._read_table()
        super().refresh()
        # Nothing refreshes the screen until its first frame is drawn, so a launch never waits for this.
        if self._may_resume and self.saved:
            self._may_resume = False
            if self._table.resume_at and not (self._table.host or self.host):
                from tui.dm.own_host import resume_hosting

                resume_hosting(self, self._table)

    def open_fight(self, saved: SavedFight) -> None:
        super().open_fight(saved)
        if self._may_resume and self._table.resume_at:
            self.wake()

    def drawn_from(self) -> object:
        """What the screen is drawn from; None while a dialog is open, as that may show any file."""
        return None if self.dialogs else (self.journal, self._table, self.notice)

    def on_paste(self, text: str) -> None:
        from tui.dm.dialogs.importing import import_dragged
        from tui.dm.dialogs.pasting import StatLineReview

        if not import_dragged(self, text):
            self.open(StatLineReview(self, text))

    def on_click(self, what: str, which: str) -> None:
        if what == "who" and which in self.fight.combatants:
            self.notice = ""
            if self.moved and self.selected == which:
                self.run(self.actions["menu"])
            self.select(which)
        elif what == "entry":
            from tui.dm.dialogs.log_browser import LogBrowser

            self.open(LogBrowser(self, int(which)))

    def bar(self) -> Bar:
        return dm_bar(self, self._is_in_camp)

    @property
    def _is_in_camp(self) -> bool:
        return bool(self.saved and self.saved.camp and self.fight.ended)

    def scene(self, is_wide: bool) -> Scene | None:
        if self.saved is None:
            return None
        fight, board, width = self.fight, self.board(), WIDE if is_wide else _NARROW
        news = dotted(self._who_is_connected(), self.forecaster.status() if self.forecaster else "")
        moments = dotted(moment(board).capitalize(), distance(board), fight.party)
        name = fit(self.saved.name, max(20, width - len(f"  {dotted('.', moments, news, 'saved')} "))).plain.rstrip()
        heading = Content.assemble((f" {name}", "strong"), " · ", moments)
        space = "in the open" if fight.rules.space == "open" else ""
        rules = fight.rules.described_in(width - heading.cell_length - len(f"  {dotted(space, news, 'saved')} ·  "))
        scene = Scene(
            board,
            partial(self.chronicle.backwards, self.journal),
            heading,
            dotted(news, rules, space, "saved"),
            self.selected,
            self.notice_lines,
            self._advice(),
        )
        if is_wide:
            from tui.dm.cards import cards, roster

            chosen = (self.dialogs and self.dialogs[-1].looks_at()) or self.selected
            scene.cards, scene.roster = cards(self.journal, chosen), partial(roster, fight)
        if self._is_in_camp:
            from tui.dm.dialogs.camp import in_camp

            return in_camp(self, scene)
        return scene

    def _read_table(self) -> None:
        before, self._table = self._table.host, HostingState()
        with suppress(Refusal):
            self._table = table = self._saved_table.read()
            if table.host and table.host.trouble not in ("", before and before.trouble):
                self.tell(table.host.trouble, "warning")
            if self._follows_table and table.fight_id not in (self._followed, self.journal.fight_id):
                self.open_fight(self._saved_table.open_fight(table))
            self._followed = table.fight_id

    def _who_is_connected(self) -> str:
        if not self._table.host:
            return ""
        if self._table.fight_id != self.journal.fight_id:
            return "hosting another fight"
        return f"{len(set(self._table.host.connected))} at the table"

    def _advice(self) -> dict[str, str]:
        """What the empty panes say. A dialog has the keys, so behind one they offer none."""
        if self.dialogs:
            return {"order": "", "party": "Nobody yet.", "foes": "None yet."}
        key = {name: self.key_for(name) for name in ("initiative", "character", "load_party", "add", "bestiary")}
        is_won = self.fight.round and not any(foe.status == "up" for foe in self.fight.foes)
        return {
            "order": "" if self.fight.ended or is_won else f"Press {key['initiative']} for initiative.",
            "party": f"Press {key['character']} for a new character, or {key['load_party']} for a saved party.",
            "foes": f"Press {key['add']} and type 8 skel, or {key['bestiary']} for the bestiary, or paste stat lines.",
        }
