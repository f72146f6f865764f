"""All of a DM's fights: listing, making, opening, renaming, copying, deleting and recovering them."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from engine.fight.journal import Command, Journal
from engine.lookup import listed
from engine.party.tie import untied
from engine.records import Record
from engine.refusal import MAX_NAME, Refusal, quoted
from engine.rules import Rules
from saves.disk import explained, move_file
from saves.fight_file import Progress, Room
from saves.home import Home, checked_name, file_for, file_name, files_in, name_for
from saves.index import Card, index_of
from saves.parties import SavedParty
from saves.saved_fight import SavedFight, new_id
from saves.storage import DamagedFile


class Listing(Record):
    """One fight in the list. `problem` says why it cannot be opened, and is otherwise empty."""

    name: str
    changed: float
    progress: Progress = Progress()
    problem: str = ""
    room: Room = Room()
    camp: str = ""

    @property
    def is_empty_room(self) -> bool:
        """Whether it is a module's room with no monsters, which lists of fights leave out."""
        return self.room.is_empty and not self.progress.foes

    @property
    def gist(self) -> str:
        """The fight in a few words, such as "round 2, 7 against 12, advanced"."""
        now = self.progress
        moment = now.moment
        if now.ended:
            moment = "left open" if now.left_open else "ended"
        return "cannot be opened" if self.problem else f"{moment}, {now.party} against {now.foes}, {now.rules}"


def new_seed() -> int:
    return int.from_bytes(os.urandom(6))


def new_journal(rules: Rules | None, seed: int | None = None, chosen: Iterable[str] = ()) -> Journal:
    seed = new_seed() if seed is None else seed
    return Journal(rules, seed, new_id(), chosen_settings=tuple(chosen))


class Fights:
    def __init__(self, home: Home | None = None) -> None:
        self.home = home or Home()

    def listings(self) -> list[Listing]:
        """Every fight, the newest first, except that preparing one does not push down the one that is being played."""
        cards = index_of(self.home).cards()
        found = [self._listing(path, cards.get(path.name)) for path in files_in(self.home.fights)]
        found.sort(key=lambda listing: -listing.changed)
        fought = (listing for listing in found if not listing.camp)
        played = next((listing for listing in fought if listing.progress.round or listing.progress.ended), None)
        return sorted(found, key=lambda listing: listing.progress.is_done or listing is not played)

    def create(
        self,
        name: str,
        rules: Rules | None = None,
        seed: int | None = None,
        commands: Iterable[Command | str] = (),
        room: Room | None = None,
        chosen: Iterable[str] = (),
        is_unnamed: bool = False,
    ) -> SavedFight:
        """Make a fight, with these commands already run. Never overwrites one.

        A party that comes in brings its own rules, but for the settings named in `chosen`.
        """
        from engine.commands.decide import decide

        journal = new_journal(rules, seed, chosen)
        with self.home.locked():
            saved = self.vacant(name)
            saved.room, saved.is_unnamed = room or saved.room, is_unnamed
            for command in commands:
                journal = decide(journal, command, library=saved.library)
            saved.save(journal)
            saved.report_to_party()
        return saved

    def open(self, name: str) -> SavedFight:
        """Open a fight by name, and write nothing. The fight's `warning` says what the DM should know."""
        saved = SavedFight(self.home, self._existing(name))
        saved.refresh()
        saved.look_over()
        return saved

    def rename(self, name: str, new_name: str, is_unnamed: bool = False) -> SavedFight:
        with self.home.locked():
            old = self.open(name)
            new = self.vacant(new_name, apart_from=old.path)
            # The write comes first, as it is what may fail. Until the file has moved, it goes by its file's name.
            old.save_under(new.name, is_unnamed)
            with explained(f"{name} cannot be renamed"):
                if file_for(self.home.fights, new.name) != old.path:
                    new.file.retire_backups()
                move_file(old.path, new.path)
            with suppress(OSError):
                old.file.backups.move_to(new.file.backups)
            new.refresh()
            new.look_over()
        return new

    def copy(self, name: str, new_name: str) -> SavedFight:
        """Copy a fight under a new name. The copy is a fight of its own, with no tie to a saved party."""
        with self.home.locked():
            journal = untied(self.open(name).journal, new_id())
            new = self.vacant(new_name)
            new.save(journal)
            new.look_over()
        return new

    def delete(self, name: str) -> Path:
        """Move a fight to the folder of deleted ones, and say where it is. Its party keeps its result."""
        with self.home.locked(), explained(f"{name} cannot be deleted"):
            saved = SavedFight(self.home, self._existing(name))
            with suppress(Refusal):  # If it cannot be read, its backup has what it lacks.
                saved.refresh()
                saved.report_to_party()
            self.home.deleted.mkdir(exist_ok=True)
            stem = f"{saved.path.stem} {time.strftime('%Y-%m-%d')}"
            places = (self.home.deleted / f"{stem} {number}.json" for number in count(1))
            place = next(place for place in places if not place.exists())
            saved.file.set_aside_backups()
            move_file(saved.path, place)
            with suppress(OSError):
                saved.file.backups.clear()
        return place

    def recover(self, name: str) -> SavedFight:
        """Make a new fight of the last good copy of one whose file is damaged, missing or older. That file stays."""
        with self.home.locked():
            lost = SavedFight(self.home, self._file_or_backup(name))
            try:
                lost.refresh()
            except Refusal:
                found = lost.file.last_good_backup(kept_too=True)
            else:
                if not (found := lost.lost_play()):
                    raise Refusal(f"{lost.name} is sound, so there is nothing to recover.")
            if found is None:
                raise Refusal(f"There is no copy of {quoted(name)} to recover.")
            backup = SavedFight(self.home, found.path)
            backup.refresh()
            new = self.vacant(self.free_name(f"{lost.name[: MAX_NAME - 20]} recovered"))
            new.save_as_it_is(backup)
            new.report_to_party()
        return new

    def recover_party(self, name: str) -> Path:
        """Put a party's last good copy back, with whatever fights have had for it since. Says which copy it was."""
        with self.home.locked():
            return SavedParty(self.home, checked_name(name, "party")).recover().path

    def free_name(self, wanted: str) -> str:
        """A name that no fight has: this one, with a number after it if it is taken."""
        names = (f"{wanted[: MAX_NAME - 6]} {number}" if number > 1 else wanted[:MAX_NAME] for number in count(1))
        return next(name for name in names if not file_for(self.home.fights, name).exists())

    def _listing(self, path: Path, card: Card | None) -> Listing:
        if card:
            header = card.header
            return Listing(name_for(path, header.name), card.changed, header.progress, "", header.room, header.camp)
        saved, changed = SavedFight(self.home, path), 0.0
        try:
            with explained(f"{path} cannot be read"):
                changed = path.stat().st_mtime
            progress = saved.header().progress
        except Refusal as refusal:
            return Listing(saved.name, changed, problem=str(refusal))
        return Listing(saved.name, changed, progress, room=saved.room, camp=saved.camp)

    def _file_or_backup(self, name: str) -> Path:
        """Where a fight's file is or, going by its backup, was."""
        tidy = checked_name(name, "fight")
        names = {path.name for path in files_in(self.home.fights)}
        for path in (self.home.fights / file_name(name), file_for(self.home.fights, tidy)):
            if path.name in names:
                return path
        return self.home.fights / file_for(self.home.backups / self.home.fights.name, tidy).name

    def _existing(self, name: str) -> Path:
        path = self._file_or_backup(name)
        if os.path.lexists(path):
            return path
        lost = SavedFight(self.home, path).file
        if lost.last_good_backup():
            raise DamagedFile(f"No fight is called {quoted(name)}: {path} is missing. {lost.remedy}", has_copy=True)
        names = [name_for(path) for path in files_in(self.home.fights)]
        known = f" There is {listed(names, 'and', most=8)}." if names else ""
        raise Refusal(f"No fight is called {quoted(name)}.{known} To make one: barrow new NAME")

    def vacant(self, name: str, apart_from: Path | None = None) -> SavedFight:
        """A fight with no file yet. Hold the lock until it is saved."""
        name = checked_name(name, "fight")
        path = file_for(self.home.fights, name)
        if path != apart_from and os.path.lexists(path):
            raise Refusal(f"There is a fight called {quoted(name)} already. Choose another name.")
        saved = SavedFight(self.home, self.home.fights / file_name(name))
        saved.name = name
        return saved
