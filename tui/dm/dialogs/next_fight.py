"""From one fight to the next, with the same party."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from textual.content import Content

from engine.creatures.levels import levels_earned
from engine.fight.events import RulesChanged
from engine.fight.journal import Command
from engine.fight.open_room import room_waits
from engine.fight.room_aside import is_between_encounters
from engine.lookup import listed
from engine.party.settings import differing, settings_changed_here
from engine.party.tie import has_begun
from engine.refusal import NoChange, Refusal
from engine.rules import WANDERING
from saves.adventures import adventures, load_party
from saves.fight_file import Room
from saves.fights import Listing
from saves.hosting_state import SavedHostingState
from saves.naming import unnamed_fight
from saves.saved_fight import SavedFight
from tui.dialogs.dialog import Key
from tui.dialogs.page import Page
from tui.dialogs.split_picker import SplitPicker
from tui.dm.controller import DmController
from tui.dm.dialogs.listing_text import listing_facts, room_text, standing, who_fights
from tui.dm.dialogs.reports import summary_page
from tui.dm.party_saving import save_new_party
from tui.log_table import entry_rows
from tui.styled_text import Lines, dotted, fit, labelled, paragraph, widest


def with_party_in(dm: DmController, name: str, party: str) -> SavedFight:
    """A saved fight. If it has no characters yet, the party goes in."""
    saved = dm.fights.open(name)
    if party and not (saved.journal.fight.party or saved.journal.fight.characters):
        saved.do(load_party(party))
    return saved


def go_to(dm: DmController, name: str, party: str) -> None:
    """Open a fight with the party in it, from the fight that is open or from the start screen."""
    if dm.saved and party == dm.fight.party:
        _with_party(dm, partial(_enter, dm, name))
    else:
        dm.open_fight(with_party_in(dm, name, party))


def _enter(dm: DmController, name: str, party: str) -> None:
    """Open a fight with the party in it.

    The party keeps its ranks in a fight that has not begun and has no width of its own.
    """
    saved, abreast = with_party_in(dm, name, party), dm.fight.rules.abreast
    if abreast and not (saved.journal.fight.rules.abreast or has_begun(saved.journal)):
        saved.do(f"set abreast={abreast}")
    here, there = dm.fight.rules.words(), saved.journal.fight.rules.words()
    if saved.room.level not in (0, dm.saved_fight().room.level):
        here["dungeon_level"] = str(saved.room.level)
    if changes := {name: here[name] for name in WANDERING if here[name] != there[name]}:
        with suppress(NoChange):  # The party may bring these settings itself.
            saved.do(Command("set", changes))
    if room_waits(saved.journal.fight) and saved.journal.fight.ended:
        saved.do("wander back")
    if party and not has_begun(saved.journal) and (changes := _settings_to_take_along(dm, saved)):
        saved.do(Command("set", changes))
    _move_to(dm, saved)


def _settings_to_take_along(dm: DmController, saved: SavedFight) -> dict[str, str]:
    """What the party plays by now and a fight lacks, but for what the DM has chosen for that fight.

    The rules that an adventure was imported with count only until the party is in it.
    """
    saved.prepare_to_play()
    fight, settings = saved.journal.fight, dm.library.party_settings(dm.fight.party) | settings_changed_here(dm.fight)
    if fight.party != dm.fight.party:
        return {}
    chosen = fight.chosen_settings
    if saved.room.adventure and saved.room.adventure == dm.saved_fight().room.within:
        events = (event for entry in saved.journal.entries for event in saved.journal.events_of(entry))
        chosen = tuple(name for e in events if isinstance(e, RulesChanged) and e.chosen for name in e.settings)
    return differing(fight.rules, settings, (*chosen, *WANDERING))


def _move_to(dm: DmController, saved: SavedFight) -> None:
    """Open another fight. Players who see the open fight come along."""
    table, leaving = SavedHostingState(dm.home), dm.saved
    dm.open_fight(saved)
    if leaving and table.read().fight_id == leaving.journal.fight_id:
        table.put(saved)


def rooms_ahead(dm: DmController) -> list[Listing]:
    """What is left of the open fight's adventure, the next room first."""
    saved = dm.saved_fight()
    if not saved.room.within:
        return []
    own = (one for one in adventures(dm.fights.listings()) if one.name == saved.room.within)
    return [room for adventure in own for room in adventure.to_play(saved.room.after or saved.name)]


def go_on(dm: DmController) -> None:
    """Go on to the adventure's next room or, with none, to a new fight.

    After wandering monsters, that is the room that they kept the party from. In a room with no monsters and with no
    fight left, the DM chooses a room.
    """
    if dm.fight.ended and room_waits(dm.fight):
        dm.do("wander back")
        dm.dialogs.clear()
    elif rooms := rooms_ahead(dm):
        _with_party(dm, partial(_enter, dm, rooms[0].name))
    elif dm.saved_fight().room.is_empty:
        _open_any_room(dm)
    elif dm.fight.characters and not (dm.fight.foes or dm.fight.round or dm.fight.ended):
        _ask_for_foes(dm)  # This is a new fight already, and another would leave it empty on the list.
    else:
        new_fight(dm)


def _open_any_room(dm: DmController, typed: str = "") -> None:
    from tui.dm.dialogs.any_room import AnyRoom

    dm.open(AnyRoom(dm, dm.saved_fight().room.within, typed))


def new_fight(dm: DmController) -> None:
    def create(party: str) -> None:
        commands = [load_party(party)] if party else []
        chosen = settings_changed_here(dm.fight)
        _move_to(dm, unnamed_fight(dm.fights, dm.fight.rules, commands, _corridor(dm), chosen))
        if party and not dm.saved_fight().room.within:  # Between an adventure's rooms, the party may only be exploring.
            _ask_for_foes(dm)

    _with_party(dm, create)


def _ask_for_foes(dm: DmController) -> None:
    from tui.dm.dialogs.new_fight import set_up  # Its forms import this module.

    set_up(dm)


def _corridor(dm: DmController) -> Room:
    """The place of a new fight that follows the open one: between the same adventure's rooms, if it is in one."""
    saved = dm.saved_fight()
    if not saved.room.adventure:
        return saved.room
    rooms = next(one.all_rooms for one in adventures(dm.fights.listings()) if one.name == saved.room.adventure)
    at = [room.name for room in rooms].index(saved.name)
    is_played = dm.fight.ended and not room_waits(dm.fight)
    return Room(near=saved.room.adventure, after=rooms[at if is_played else at - 1].name)


def _with_party(dm: DmController, go: Callable[[str], object]) -> None:
    """Call `go` with the party's name, once its characters are saved as one.

    Characters travel only as a saved party, and their wounds only from a fight that has ended.
    """
    dm.check_saves_are_made()
    fight, shared = dm.fight, 0
    if _has_explored(dm):
        dm.do("end")
        shared = sum(dm.fight.awards.values())
    elif fight.characters and has_begun(dm.journal) and not fight.ended:
        if not is_between_encounters(fight):
            raise Refusal("End this fight first, so that its wounds and XP go with the party.")
        dm.do("wander past")
    if fight.characters and not fight.party:
        save_new_party(dm)
    go(dm.fight.party)
    if shared and not dm.notice:
        dm.tell(f"What the party found has been shared out, with {shared:,} XP.")


def _has_explored(dm: DmController) -> bool:
    """Whether the party has spent time or found something in a room with no monsters, and has yet to be given that."""
    fight, is_empty = dm.fight, dm.saved is not None and dm.saved.room.is_empty
    if not (is_empty and fight.characters) or fight.ended or fight.round or fight.foes or fight.aside:
        return False
    since = dm.journal.entries[dm.saved_fight().room.entries :]
    return any(entry.command.verb not in ("party", "set", "note") for entry in since)


class Ending(Page):
    """How the fight went, and the ways on from it."""

    def __init__(self, dm: DmController) -> None:
        self._summary, self._summed = summary_page(dm), dm.journal
        super().__init__(self._summary.title, self._lines)
        self.dm, self.rooms = dm, rooms_ahead(dm)

    def _lines(self, width: int) -> Lines:
        """The lines of the page.

        The page covers the log, so it keeps up with any treasure or level that is entered from it.
        """
        journal, news = self.dm.journal, []
        if journal is not self._summed:
            self._summary, self._summed = summary_page(self.dm), journal
        if journal.entries and journal.entries[-1].command.verb == "level":
            passage = self.dm.chronicle.passage(journal, len(journal.entries) - 1)
            news += entry_rows(passage.lines[:1], width)
        if shares := [f"{c.id} {c.gold:,} gp" for c in self.dm.fight.characters if c.gold]:
            news += paragraph(f"Gold in hand: {', '.join(shares)}.", width)
        if risen := self._due_a_level():
            have = "has" if len(risen) == 1 else "have"
            news += paragraph(f"{listed(risen, 'and')} {have} earned a level.", width, "ask")
        return [*self._summary.text(width), *[Content()] * bool(news), *news]

    def _due_a_level(self) -> list[str]:
        return [c.id for c in self.dm.fight.characters if levels_earned(c, self.dm.fight.rules.edition)]

    def bindings(self) -> list[Key]:
        onward = f"On to {fit(self.rooms[0].name, 24).plain.rstrip()}" if self.rooms else "Next fight"
        onward = "Back to the room" if room_waits(self.dm.fight) else onward
        labels = {"go_on": onward, "next_fight": "Another room" if self.rooms else "", "treasure": "Treasure"}
        if self._due_a_level():
            labels["level"] = "Level"
        labels["camp"] = "Camp"
        actions = ((self.dm.actions[name], label) for name, label in labels.items())
        keys = [Key(action.key, label, partial(self.dm.run, action)) for action, label in actions if action.key]
        return [*keys, Key("n", "New fight" * bool(self.rooms), lambda: new_fight(self.dm)), *super().bindings()]


def _is_waiting(listing: Listing) -> bool:
    """Whether a fight is prepared and not begun, or was left open."""
    now = listing.progress
    return not (listing.problem or listing.camp or listing.is_empty_room or now.is_spare) and (
        now.left_open or not (now.round or now.ended)
    )


class NextFight(SplitPicker[Listing | None]):
    """The adventure's rooms that are left, a new fight (None), and the other prepared or open fights."""

    is_short = True
    detail_rows = 5

    def __init__(self, dm: DmController) -> None:
        rooms, here = rooms_ahead(dm), dm.saved_fight().name
        waiting = filter(_is_waiting, dm.fights.listings())
        others = sorted(waiting, key=lambda one: (one.room.adventure, one.room.place))
        super().__init__("Next fight", [*rooms, None, *(o for o in others if o not in rooms and o.name != here)])
        self.dm = dm

    def bindings(self) -> list[Key]:
        keys = [Key("enter", "Go there", self._go), Key("n", "New", lambda: new_fight(self.dm))]
        if self.dm.saved_fight().room.within:
            keys.append(Key("r", "Any room (or type its number)", lambda: _open_any_room(self.dm)))
            keys += (Key(digit, run=partial(_open_any_room, self.dm, digit)) for digit in "0123456789")
        return [*keys, Key("escape", "Back")]

    def row(self, item: Listing | None, width: int) -> Content:
        if item is None:
            return Content(f"A new fight with {self.dm.fight.party or 'this party'}")
        elsewhere = item.room.adventure * (item.room.adventure != self.dm.saved_fight().room.within)
        about = dotted(standing(item) * item.progress.left_open, elsewhere, who_fights(item, most=1))
        names = widest((one.name for one in self.items if one), width // 2)
        return Content.assemble(fit(item.name, names), (f"  {about}", "quiet"))

    def detail(self, item: Listing | None, width: int) -> list[Content]:
        if item is None:
            return paragraph("They go on with their wounds, spells and XP. The fight is named after its foes.", width)
        lines = [*paragraph(item.name, width, "strong"), *labelled(listing_facts(item), width)]
        return [*lines, *room_text(self.dm.fights, item, width)]

    def _go(self) -> None:
        if item := self.chosen:
            _with_party(self.dm, partial(_enter, self.dm, item.name))
        else:
            new_fight(self.dm)
