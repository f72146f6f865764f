"""What the DM's dialogs work on: the open fight, who is selected, and a way to give commands."""

from itertools import islice
from typing import TYPE_CHECKING

from textual.content import Content

from engine.commands.permissions import Seen, Sender
from engine.creatures.combatant import Combatant
from engine.fight import events as ev
from engine.fight.journal import Command, Journal
from engine.fight.order import moved_on
from engine.fight.state import PARTY, Fight, Prompt
from engine.magic.spells import OwnSpells
from engine.party.tie import has_begun
from engine.plain_text.chronicle import Chronicle
from engine.refusal import Refusal
from engine.views.board import Board, board
from engine.views.event_steps import stepped_up
from engine.views.prompts import prompt_in_hand, saves_owed
from saves import Fights
from saves.home import Home
from saves.hosting_state import SavedHostingState
from saves.library import SavedLibrary
from saves.naming import named_for_foes
from saves.party_link import NOW_HAS, TO_UPDATE
from saves.saved_fight import SavedFight
from saves.settings import read_settings
from tui.controller import LOCK_PATIENCE, NUMBER_KEYS, Controller
from tui.dm.keys_for_commands import with_keys
from tui.log_table import entry_rows, gist
from tui.scene import party_and_foes
from tui.styled_text import key_name

if TYPE_CHECKING:
    from tui.forecaster import Forecaster
    from tui.hosting.host_process import HostProcess


class DmController(Controller):
    def __init__(self) -> None:
        self.fights = Fights(Home(patience=LOCK_PATIENCE))
        super().__init__(self.fights.home)
        self.library = SavedLibrary(self.home)
        self.settings = read_settings(self.home)
        self.saved: SavedFight | None = None
        self.chronicle = Chronicle()
        self.history: list[str] = []
        """The lines typed after `:`, the newest last."""
        self.forecaster: Forecaster | None = None
        self.host: HostProcess | None = None
        self.moved = False
        """The DM chose the selection; it did not just follow the turn."""
        self.noted_passes: list[int] = []
        """The ids of the entries of which the DM was told that they had passed the turn."""
        self._turn: tuple[int, str | None] | None = None
        self._warned = ""
        self._board: tuple[Fight, Board] | None = None
        self._no_journal = Journal(self.settings.rules)

    @property
    def journal(self) -> Journal:
        return self.saved.journal if self.saved else self._no_journal

    @property
    def fight(self) -> Fight:
        return self.journal.fight

    @property
    def just_stepped_up(self) -> Combatant | None:
        """A character whom the last entry brought to the front, unless the DM has since moved the selection."""
        journal = self.journal
        if self.moved or not (self.fight.rules.abreast and journal.entries):
            return None
        events = journal.events_of(journal.entries[-1])
        # The bar asks at every key, so nothing is replayed unless the entry was about someone who has left the line.
        out_of_line = {c.id for c in self.fight.characters if not self.fight.formation.rank_of(c)}
        if out_of_line.isdisjoint(map(ev.subject_of, events)):
            return None
        before = journal.before(len(journal.entries) - 1)
        return next((c for c in stepped_up(before, self.fight, events) if c.sheet.is_played), None)

    @property
    def prompt(self) -> Prompt | None:
        """The prompt that the next answer is for: the selected one's if the DM has moved there, or else the first."""
        return prompt_in_hand(self.fight, self.selected if self.moved else None)

    @property
    def combatant(self) -> Combatant:
        """The selected combatant."""
        if self.selected not in self.fight.combatants:
            raise Refusal("Nobody is here yet. Add someone first.")
        return self.fight.combatants[self.selected]

    @property
    def aimed_at(self) -> str:
        """The opponent whom the DM has selected on someone's turn, and who is therefore the target; or else empty."""
        fight = self.fight
        acting, chosen = (fight.combatants.get(who or "") for who in (moved_on(fight).current, self.selected))
        if not (self.moved and acting and chosen) or chosen.side == acting.side:
            return ""
        return "" if any(p.kind == "attack" and p.who == chosen.id for p in fight.prompts) else chosen.id

    @property
    def actor(self) -> Combatant:
        """Who acts at the next key: the selected combatant or, if that is the target, whoever has the turn."""
        return self.fight.combatants[moved_on(self.fight).current or ""] if self.aimed_at else self.combatant

    def own_spells(self) -> OwnSpells:
        return self.library.spells(self.fight.rules.edition)

    def party_numbers(self) -> dict[str, str]:
        """The ids that the number keys stand for."""
        party, _ = party_and_foes(self.board())
        return dict(zip(NUMBER_KEYS, (row.id for row in party), strict=False))

    def default_target(self, is_healing: bool) -> str:
        """Who an amount is for if no id is typed: whom the DM moved to, or else the last target, if that is alive.
        Healing goes to the party, so it falls back on whoever has the turn."""
        if self.moved and self.selected:
            return self.selected
        likely = (self._last_target(), self.selected or "") if is_healing else (self._last_target(),)
        living = (one for one in map(self.fight.combatants.get, likely) if one and one.status != "dead")
        return next((one.id for one in living if one.side == PARTY or not is_healing), "")

    def _last_target(self) -> str:
        for entry in islice(reversed(self.journal.entries), 200):
            for event in reversed(self.journal.events_of(entry)):
                if isinstance(event, ev.Attacked) or (isinstance(event, ev.Harmed) and entry.command.verb == "damage"):
                    return event.target if isinstance(event, ev.Attacked) else event.who
        return ""

    def open_fight(self, saved: SavedFight) -> None:
        """Make this the open fight."""
        left = self.saved if self.saved and self.saved.name != saved.name else None
        owed = [f"In {left.name}, {words}."] if left and (words := saves_owed(left.journal.fight)) else []
        self.saved, self.chronicle, self.dialogs = saved, Chronicle(), []
        self.selected, self.moved, self._turn = None, False, None
        self._warned = ""
        try:
            saved.prepare_to_play()
        except Refusal as refusal:
            saved.warning = f"{refusal}\n{saved.warning}".strip()
        self._follow_turn()
        self._tell_of_files(saved, [*saved.news, *owed], self.library.warning())

    def check_saves_are_made(self) -> None:
        """Refuse to end or leave a fight while a saving throw is owed, since the party does not take that along."""
        if owed := saves_owed(self.fight):
            raise Refusal(f"{owed}. First press {self.key_for('save')} to roll, or {self.key_for('skip')} to skip.")

    def saved_fight(self) -> SavedFight:
        if self.saved is None:
            raise Refusal("Open a fight first.")
        return self.saved

    def board(self) -> Board:
        if self._board is None or self._board[0] is not self.fight:
            self._board = self.fight, board(self.fight)
        return self._board[1]

    def worded(self, text: str) -> str:
        return super().worded(with_keys(text, self.key_for))

    def select(self, who: str | None) -> None:
        self.selected, self.moved = who or self.fight.current or self.selected, bool(who)

    def do(self, command: Command | str, passes_turn: bool = True) -> None:
        """Give a command, against the fight as the DM last saw it. A turn that it uses up passes, unless told not."""
        saved = self.saved_fight()
        try:
            after = saved.do(command, Sender(seen=Seen.of(self.journal), passes_turn=passes_turn))
        finally:
            self._follow_turn()
        before, routine = saved.before, f"{after.fight.party} {NOW_HAS}"
        news = [line for line in saved.news if not line.startswith(routine)]
        if len(after.entries) < len(before.entries):
            undone = self.chronicle.passage(before, len(before.entries) - 1)
            news = [f"Undone: {gist(undone.lines)}", *news]
        elif after.entries[-1].command.verb in ("attack", "act"):
            self.select(None)
        if (before.fight.ended or not has_begun(before)) and has_begun(after) and not after.fight.ended:
            SavedHostingState(self.home).follow_party(saved)
        if not after.fight.queue:
            self._warned = ""
        self._tell_of_files(saved, news)
        self.saved = named_for_foes(self.fights, saved)

    def preview(self, command: Command | str, width: int) -> list[Content]:
        """What a command would log, as far as its typed dice go. It raises what the command would."""
        from engine.commands.registry import parse_command
        from engine.views.preview import preview_command

        command = parse_command(command, self.fight) if isinstance(command, str) else command
        lines = preview_command(self.fight, command, self.library)
        return entry_rows(lines, width, (self.dialogs[-1].note_rows or None) if self.dialogs else None)

    def refresh(self) -> None:
        if self.saved and self.saved.refresh():
            self._follow_turn(unless_moved=True)
        if self.saved:
            self.saved.look_over()
            if self.saved.warning:
                self._tell_of_files(self.saved, [])

    def shut_down(self) -> None:
        for task in (self.forecaster, self.host):
            if task:
                task.stop()

    def _tell_of_files(self, saved: SavedFight, news: list[str], library_warning: str = "") -> None:
        """Show any news and warnings about the saved files.

        While a round is under way, a warning is given once and not after every key.
        """
        warning = "" if saved.warning == self._warned else saved.warning
        self._warned = saved.warning
        if key := self.actions["load_party"].key:
            warning = warning.replace(TO_UPDATE, f"{key_name(key)} brings this fight up to date.")
        recover = f"choose Recover lost play, under {self.key_for('palette')}."
        warning = warning.replace(f'barrow recover "{saved.name}"', recover)
        if notice := "\n".join(filter(None, (warning, library_warning, *news))):
            self.tell(notice, "warning" if warning or library_warning else "note")

    def _follow_turn(self, unless_moved: bool = False) -> None:
        """Select whoever's turn has just come.

        Someone else's action never takes the selection from where the DM has put it.
        """
        fight = self.fight
        turn, self._turn = self._turn, (fight.round, fight.current)
        if turn != self._turn and fight.current and not (unless_moved and self.moved):
            self.selected, self.moved = fight.current, False
        if self.selected not in fight.combatants:
            first = next((c.id for c in (*fight.characters, *fight.combatants.values())), None)
            self.selected, self.moved = fight.current or first, False
