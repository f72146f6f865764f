"""A fight in its file. Every command is: lock, reload, decide, write."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Raw

from engine.commands.permissions import DM, Sender
from engine.fight.journal import Command, Entry, Journal
from engine.fight.open_room import is_left_open
from engine.fight.state import PARTY
from engine.party.results import between_fights
from engine.party.settings import settings_to_adopt
from engine.party.tie import has_begun, untied
from engine.party.update import check_supplies
from engine.refusal import Refusal
from engine.views.foes_text import foe_kinds
from saves.fight_file import Header, Progress, Report, Room, header_of
from saves.formats import REPLAY_ERRORS, Tables
from saves.home import Home, is_named, name_for
from saves.index import index_of
from saves.library import SavedLibrary
from saves.party_link import PartyLink
from saves.sittings import Sitting, played_on
from saves.storage import Backup, SaveFile

# The commands that take a fight as it is, even if its party has moved on, and those that take an ended one so.
_AS_IT_IS = ("undo", "redo", "fix", "strike", "party", "roll")
_AS_IT_ENDED = ("end", "note")


class SavedFight:
    """An open fight. It holds no lock between commands, so any number of processes may have it open."""

    def __init__(self, home: Home, path: Path) -> None:
        self.home = home
        self.library = SavedLibrary(home)
        self.name = name_for(path)
        self.room = Room()
        self.camp = ""
        """The party whose camp this is, if it is one. See `saves.camp`."""
        self.is_unnamed = False
        """Its name is Barrow's choice and not the DM's. See `saves.naming`."""
        self.sittings: tuple[Sitting, ...] = ()
        self.journal = self.before = Journal()
        """The fight as it is, and as the last command found it."""
        self.caught_up: Journal | None = None
        """The fight just before the last command brought it up to date with its party, if it did."""
        self.news: list[str] = []
        """What the last command did beyond its own entry, such as what the party gave back."""
        self.warning = ""
        """What the DM should look into: a file that is missing or older, or a party that has moved on. A line each."""
        self.file = SaveFile(home, path, "fight")
        self.file.remedy = f'For its last good copy: barrow recover "{self.name}"'
        self._built_from: Tables = {}
        self._link = PartyLink(self.library)
        self._has_saved_index = False

    @property
    def path(self) -> Path:
        return self.file.path

    def shown_name(self, is_player: bool) -> str:
        """The fight's name, for the DM or for a player.

        A room's title is the module's, and may give away what is in it, so the players get the adventure's name.
        A name that Barrow took from the foes would do the same.
        """
        if is_player and self.is_unnamed:
            return self.room.near or self.journal.fight.party or "The fight"
        return self.room.adventure if is_player and self.room.adventure else self.name

    def do(self, command: Command | str, sender: Sender = DM) -> Journal:
        """Carry out a command, and return once it is on the disk. After a refusal the file is as it was.

        A fight that has not begun, or has ended, is first brought up to date with its party, in an entry of its own.
        """
        from engine.commands.decide import decide
        from engine.commands.registry import parse_command

        with self.home.locked():
            journal = self.to_write_on()
            self.library.adventure, self.library.is_for_a_camp = self.room.within, bool(self.camp)
            if isinstance(command, str):
                command = parse_command(command, journal.fight if sender.player is None else None)
            before = self._up_to_date(journal, _verb(command))
            try:
                after = decide(before, command, sender, self.library)
                if before is not journal and journal.fight.ended:
                    check_supplies(journal.fight, before.fight, after.entries[-1].events)
            except Refusal as refusal:
                if before is journal or sender.player is not None:
                    raise
                raise type(refusal)(f"{refusal} {self._link.changes(journal)}".rstrip()) from None
            if self.camp and not (after.fight.ended or after.fight.round):
                raise Refusal("That would take back the making of this camp, which has to stay.")
            self._commit(journal, before, after)
        return self.journal

    def prepare_to_play(self) -> None:
        """Get ready to play, as the app does on opening a fight: one that has not begun, or was left open, is brought
        up to date with its party. One with something to redo is not, since a new entry would lose that."""
        if not (self.journal.fight.party or self._link.reports or self._original()):
            return
        with self.home.locked():
            journal = self.to_write_on()
            after = journal if journal.undone else self._up_to_date(journal)
            if after is not journal or journal.fight_id != self.journal.fight_id:
                self._commit(journal, after, after)
            else:
                self.report_to_party()

    def look_over(self) -> None:
        """Set `warning` to what the DM should know now. It writes nothing."""
        self.warning = "\n".join(filter(None, (self._file_warning(), self._party_warning())))

    def header(self) -> Header:
        """Read the header alone."""
        if not self.file.load() and not self.path.exists():
            self._follow_file()
        header = header_of(self.file)
        self.name = name_for(self.path, header.name)
        self.room, self.camp, self.is_unnamed = header.room, header.camp, header.is_unnamed
        self.sittings = header.sittings or (Sitting(header.revision, int(self.path.stat().st_mtime)),)
        return header

    def refresh(self) -> bool:
        """Take in what other processes have done, and say whether there was anything."""
        if self._built_from and self.file.load() is self._built_from:
            return False
        header, old = self.header(), self.journal
        log = list(self.file.tables["log"].values())
        chosen = header.chosen_settings
        opening = header.fight_id, header.seed, header.rules, chosen
        if opening == (old.fight_id, old.seed, old.rules, old.chosen_settings):
            shared = _shared(list(self._built_from.get("log", {}).values()), log)
        else:
            shared, old = 0, Journal(header.rules, header.seed, header.fight_id, chosen_settings=chosen)
        entries = (*old.entries[:shared], *self.file.decode(log[shared:], Entry))
        try:
            self.journal = old.rewritten(entries, self.file.records("undone", Entry), header.revision, shared)
        except REPLAY_ERRORS:
            raise self.file.damaged("is damaged (its log does not add up)") from None
        self._link.reports = self.file.records("reports", Report)
        self._built_from = self.file.tables
        return True

    def save(self, journal: Journal) -> None:
        """Make the file hold this journal. Hold the lock, and call `report_to_party` afterwards."""
        self._write(journal, self._link.reports_after(self.journal, journal))

    def save_under(self, name: str, is_unnamed: bool = False) -> None:
        """Store another name in the file. Hold the lock."""
        journal = self.to_write_on()
        self.name, self.is_unnamed = name, is_unnamed
        self.save(journal)

    def save_as_it_is(self, other: "SavedFight") -> None:
        """Make the file hold another's fight, and all that it has told its party. Hold the lock."""
        self.room, self.camp, self.sittings = other.room, other.camp, other.sittings
        self.is_unnamed = other.is_unnamed
        self._write(other.journal, other._link.reports)

    def report_to_party(self) -> None:
        """Give each party whatever it lacks of this fight's results, and set `warning`. It is safe to repeat."""
        if (self.journal.fight.party or self._link.reports) and not self._original():
            with self.home.locked():
                trouble = self._link.deliver(self.journal)
        else:
            trouble = self._party_warning()
        self.warning = "\n".join(filter(None, (self._file_warning(), trouble)))

    def is_tied(self) -> bool:
        """Whether what happens here goes to a saved party."""
        return bool(self.journal.fight.party) and not (self._original() or self._link.is_cut_off(self.journal))

    def to_write_on(self) -> Journal:
        """The journal that a new entry goes on. Hold the lock."""
        self.refresh()
        if self._original():
            return untied(self.journal, new_id())
        journal = self.journal
        # Entry ids and dice come from the revision, so it never goes back.
        lost = (one.version for one in self.file.lost_backups() if one.version.identity == journal.fight_id)
        if (revision := max((version.revision for version in lost), default=0)) > journal.revision:
            return journal.rewritten(journal.entries, journal.undone, revision, len(journal.entries))
        return journal

    def _follow_file(self) -> None:
        """Find the file again if Barrow has renamed it after its foes. Refuse if it has gone otherwise."""
        for name, card in index_of(self.home).cards().items() if self.is_unnamed else ():
            if card.header.fight_id == self.journal.fight_id and card.header.is_unnamed:
                self.file = SaveFile(self.home, self.home.fights / name, "fight")
                self.file.remedy = f'For its last good copy: barrow recover "{card.header.name}"'
                self.file.load()
                return
        raise Refusal(f"{self.name} is no longer in {self.path.parent}. It has been renamed or deleted.")

    def _up_to_date(self, journal: Journal, verb: str = "") -> Journal:
        """The journal with its party's changes taken in, where that is due.

        A fight that has not begun takes its party as it stands, and so does an ended one that is played on, or a
        room that was left open when it is opened.
        """
        if not journal.fight.party or verb in _AS_IT_IS:
            return journal
        with suppress(Refusal):  # It is up to date already, or `warning` will say what is wrong.
            is_played_on = journal.fight.ended and verb not in _AS_IT_ENDED and (verb or is_left_open(journal.fight))
            if not has_begun(journal) or (is_played_on and self._is_behind(journal) and self.is_tied()):
                from engine.commands.decide import decide

                return decide(journal, "party load", library=self.library)
        return journal

    def _is_behind(self, journal: Journal) -> bool:
        """Whether the party's members or its rules have changed since this fight last had them."""
        fight = journal.fight
        return bool(self._link.changes(journal) or settings_to_adopt(fight, self.library.party_settings(fight.party)))

    def _commit(self, found: Journal, before: Journal, after: Journal) -> None:
        """Save a command's journal, and report to the party. `before` is `found`, brought up to date."""
        original = self._original()
        self._follow_renames(found, after)
        self.save(after)
        self.before, self.caught_up, self.news = before, None if before is found else found, []
        if original:
            self.news.append(f"This was a copy of {original}. It is now a fight of its own, tied to no party.")
        self.report_to_party()
        self.news += self._link.news(before, after)

    def _follow_renames(self, before: Journal, after: Journal) -> None:
        """Tie each guest to its character's permanent id, before the name that it was invited by is gone."""
        names = {c.key: c.name for c in before.fight.characters}
        if renamed := [c.key for c in after.fight.characters if names.get(c.key, c.name) != c.name]:
            from saves.guests import Guests

            with suppress(Refusal):  # Invitations that cannot be read stop no rename.
                Guests(self.home).tie(before.fight, renamed)

    def _original(self) -> str:
        """The fight that this file is a copy of, if something other than Barrow has copied it."""
        if not self._built_from or is_named(self.path, header_of(self.file).name):
            return ""
        index = index_of(self.home)
        cards = index.cards()
        original = index.original_of(self.path.name, cards) if self.path.name in cards else ""
        return original and name_for(Path(original), cards[original].header.name)

    def _file_warning(self) -> str:
        recover = f'barrow recover "{self.name}"'
        if self.file.newer_backup():
            return f"{self.path} is older than its backup. For the newer one: {recover}"
        if self.file.lost_backups():
            return (
                f"{self.path} lacks some play that its backup has, as when two machines have each played on. "
                f"That is kept. To have it as a fight of its own: {recover}"
            )
        if kept := self.file.take_kept():
            return f"{self.path} lacked some play that its backup had, which is kept as {kept}. For that: {recover}"
        return ""

    def _party_warning(self) -> str:
        if self.journal.fight.party and (original := self._original()):
            return f"This is a copy of {original}, so nothing in it goes to {self.journal.fight.party}."
        return self._link.warning(self.journal)

    def lost_play(self) -> Backup | None:
        """A backup with play that this file lacks, whether or not it has been set aside yet."""
        kept = filter(None, map(self.file.backup_at, self.file.backups.kept()))
        return self.file.newer_backup() or next(iter(self.file.lost_backups()), None) or next(kept, None)

    def _write(self, journal: Journal, reports: list[Report]) -> None:
        fight = journal.fight
        party = sum(c.side == PARTY for c in fight.combatants.values())
        foes = len(fight.combatants) - party
        rules = fight.rules
        standing = (rules.name, fight.round, fight.ended, party, foes, rules.description, is_left_open(fight))
        is_spare = self.is_unnamed and not (foes or journal.undone) and _has_only_its_party(journal)
        progress = Progress(*standing, fight.party, tuple(foe_kinds(fight)), fight.had_surprise, is_spare)
        self.sittings = played_on(self.sittings, journal.revision)
        identity = (self.name, journal.fight_id, journal.seed, journal.rules)
        header = Header(
            *identity,
            journal.revision,
            progress,
            self.room,
            self.camp,
            self.sittings,
            journal.chosen_settings,
            self.is_unnamed,
        )
        logged, undone = _shared(self.journal.entries, journal.entries), _shared(self.journal.undone, journal.undone)
        self.file.store(
            {"log": logged, "undone": undone},
            fight=[header],
            log=journal.entries[logged:],
            undone=journal.undone[undone:],
            **({"reports": reports} if reports != self._link.reports else {}),
        )
        self.journal, self._built_from, self._link.reports = journal, self.file.tables, reports
        index = index_of(self.home)
        index.note(self.file)
        if not self._has_saved_index:
            index.save(self.path)
            self._has_saved_index = True


def new_id() -> str:
    return os.urandom(8).hex()


def _verb(command: Command) -> str:
    from engine.commands.registry import verbs_meant

    return next((spoken.name for spoken in verbs_meant(command.verb)), command.verb)


def _shared(old: Sequence[Entry | Raw], new: Sequence[Entry | Raw]) -> int:
    """How many items two logs have in common from the start."""
    most = min(len(old), len(new))
    return most if old[:most] == new[:most] else next(at for at in range(most) if old[at] != new[at])


def _has_only_its_party(journal: Journal) -> bool:
    """Whether all that has been done in a fight is to enter or load a party, which has been saved since."""
    fight, verbs = journal.fight, (entry.command.verb for entry in reversed(journal.entries))
    if next(verbs, "party") != "party" or not all(verb in ("party", "add", "edit", "remove") for verb in verbs):
        return False
    saved = list(map(between_fights, fight.enlisted)) if fight.party else []
    return all(between_fights(one) in saved for one in fight.members)
