"""Making a module's rooms into saved fights, and making them again when the module or its corrections change."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec.structs import asdict, replace

from engine.commands.decide import decide
from engine.commands.party_edition import REPEATABLE
from engine.fight.general_events import DOUBT
from engine.fight.journal import Command, Entry, Journal
from engine.lookup import normalized
from engine.party.tie import has_begun
from engine.records import Record
from engine.refusal import MAX_NAME, Refusal
from engine.rules import WANDERING, Rules
from saves.adventures import load_party
from saves.fight_file import Room
from saves.fights import Fights, Listing, new_journal
from saves.modules.contents.encounters import text_notes
from saves.modules.corrections import KeyedRoom, digest_of, rooms_of
from saves.modules.kept import KeptModule, keep_module, kept_module
from saves.modules.reading import stocked, stocking
from saves.saved_fight import SavedFight

Fate = Literal["made", "updated", "unchanged", "begun", "edited", "unreadable", "no fight", "not in the file"]

# Saved digests have these settings. Any other counts only where it is not at its default, so new ones change none.
_ALWAYS_IN_A_DIGEST = (
    *("edition", "weapon_table", "damage", "undead_classes", "silver_and_magic_full", "silver_harms_spirits"),
    *("bane_vs_noncorporeal", "cramped_two_handers", "armor_piercing", "hit_points", "wound_penalties", "initiative"),
    *("space", "weapon_vs_armor", "coma", "abreast", "stray_missiles", "weapon_space"),
)


class ImportedArea(Record):
    """What became of one area. `journal` is its fight's, if it has one."""

    name: str
    fate: Fate
    journal: Journal | None = None
    doubts: tuple[str, ...] = ()


def import_adventure(fights: Fights, module: KeptModule) -> Iterator[ImportedArea]:
    """Keep a module, and save a fight for each area that has monsters, one at a time.

    A fight that has begun is never written. One that the DM has changed keeps those changes, and so is not made again.
    A party brings its own rules to a room, but for the settings that the module has as `chosen`.
    """
    with fights.home.locked():
        was = kept_module(fights.home, module.name)
        if was and was.corrections != module.corrections:
            raise Refusal(f"{module.name} was corrected while its file was being read. Import it again.")
        keep_module(fights.home, replace(module, party=module.party or was.party) if was else module)
    rooms, listings = rooms_of(module), fights.listings()
    earlier = fights_of(module, rooms, listings)
    damaged = {one.name for one in listings if one.problem}
    for room in rooms:
        name, doubts = room.area.name, room.encounter.doubts
        with fights.home.locked():
            if room.id in earlier:
                imported = _again(fights, fights.open(earlier[room.id].name), module, room)
            elif damaged & {name, f"{name} ({module.name})"}:
                imported = ImportedArea(name, "unreadable")
            elif room.encounter.adds:
                saved = make_fight(fights, module, room)
                imported = ImportedArea(saved.name, "made", saved.journal, doubts)
            else:
                imported = ImportedArea(name, "no fight", doubts=doubts)
        yield imported
    gone = (one for one in _own(module, listings) if one not in earlier.values() and not one.is_empty_room)
    yield from (ImportedArea(one.name, "not in the file") for one in gone)


def fights_of(module: KeptModule, rooms: Sequence[KeyedRoom], listings: Sequence[Listing]) -> dict[str, Listing]:
    """The fight that each room has already, by its id: one with that id, or failing that its name or its number."""
    tests: tuple[Callable[[KeyedRoom, Room], object], ...] = (
        lambda room, was: was.area == room.id,
        lambda room, was: was.name == room.area.name,
        lambda room, was: not was.area and room.encounter.adds and was.number and was.number == room.area.number,
    )
    pairs: dict[str, Listing] = {}
    left = _own(module, listings)
    for is_same in tests:
        for room in (room for room in rooms if room.id not in pairs):
            if same := [
                (abs(one.room.place - room.place), at) for at, one in enumerate(left) if is_same(room, one.room)
            ]:
                pairs[room.id] = left.pop(min(same)[1])
    return pairs


def make_fight(fights: Fights, module: KeptModule, room: KeyedRoom) -> SavedFight:
    """Make the fight of a room that has none. Hold the lock."""
    header = _header(module, room)
    saved = fights.vacant(_free_name(fights, header))
    journal = _prepared(saved, new_journal(_rules(module, room), chosen=_chosen(module, room)), room, module.party)
    saved.room = replace(header, entries=len(journal.entries))
    saved.save(journal)
    return saved


def save_corrected(fights: Fights, before: KeptModule, after: KeptModule) -> None:
    """Keep a corrected module, and bring the fights of the rooms that differ into line with it. Hold the lock.

    Raises:
        Refusal: If one of those fights has begun, or has changes that would be lost. Nothing is then written.
    """
    old, new = ({room.id: room for room in rooms_of(module)} for module in (before, after))
    listings = fights_of(before, list(old.values()), fights.listings())
    writes: list[Callable[[], object]] = []
    for key in (*old, *(key for key in new if key not in old)):
        was, room = old.get(key), new.get(key)
        if was != room:
            saved = fights.open(listings[key].name) if key in listings else None
            writes.append(_correcting(fights, saved, after, was, room))
    keep_module(fights.home, after)
    for write in writes:
        write()


def is_under_way(journal: Journal) -> bool:
    return has_begun(journal) or any(entry.command.verb == "init" for entry in journal.undone)


def _correcting(
    fights: Fights, saved: SavedFight | None, module: KeptModule, was: KeyedRoom | None, room: KeyedRoom | None
) -> Callable[[], object]:
    """The write that brings a room's fight into line with a correction."""
    is_same = bool(was and room and _header(module, was).digest == _header(module, room).digest)
    if saved is None:
        return lambda: room and room.encounter.adds and not is_same and make_fight(fights, module, room)
    if is_under_way(saved.journal):
        if is_same:
            return lambda: None
        raise Refusal(f"The party has been in {saved.name}, so it stays as it is. Make the change in its fight.")
    if room and is_same:
        return lambda: _touch_up(saved, room)
    changes = _own_changes(saved)
    in_the_way = f"You have changed the fight of {saved.name}, and that would be lost. Make this change there too."
    if any(one.verb not in (REPEATABLE if room else ("set",)) for one in changes):
        raise Refusal(in_the_way)
    if room is None or (was and was.encounter.adds and not (room.encounter.adds or changes)):
        return lambda: fights.delete(saved.name)
    journal = _prepared(saved, _blank(saved, module, room), room, saved.journal.fight.party)
    header = replace(_header(module, room), entries=len(journal.entries))
    if any("who" in command.fields for command in changes) and _has_passed_on_an_id(saved, journal):
        raise Refusal(in_the_way)
    try:
        for command in changes:
            journal = decide(journal, command, library=saved.library)
    except Refusal:
        raise Refusal(in_the_way) from None

    def write() -> None:
        saved.room = header
        saved.save(journal)

    return write


def _has_passed_on_an_id(saved: SavedFight, journal: Journal) -> bool:
    """Whether an id that a fight was prepared with belongs to another kind of creature in this journal."""
    old = saved.journal.before(min(saved.room.entries, len(saved.journal.entries))).combatants
    return any(who in old and old[who].name != one.name for who, one in journal.fight.combatants.items())


def _again(fights: Fights, saved: SavedFight, module: KeptModule, room: KeyedRoom) -> ImportedArea:
    journal, was, header, party = saved.journal, saved.room, _header(module, room), module.party
    doubts, is_empty = room.encounter.doubts, was.is_empty and header.is_empty
    if is_under_way(journal):
        return ImportedArea(saved.name, "no fight" if is_empty else "begun", journal)
    is_edited = len(journal.entries) < was.entries or bool(_own_changes(saved))
    is_same = was.digest == header.digest and (not party or journal.fight.party in ("", party))
    fate: Fate = "updated"
    if is_same:
        _touch_up(saved, room)
        if party and not journal.fight.party and not journal.fight.characters:
            saved.do(load_party(party))
        else:
            fate = "unchanged"
    elif is_edited or (header.is_empty and not (was.is_empty or room.is_corrected)):
        _touch_up(saved, room, with_doubts=False)
        fate = "edited" if is_edited else "not in the file"
    else:
        if saved.name == was.name != header.name:
            is_recased = saved.name.casefold() == header.name.casefold()
            saved = fights.rename(saved.name, header.name if is_recased else _free_name(fights, header))
        journal = _prepared(saved, _blank(saved, module, room), room, party or journal.fight.party)
        saved.room = replace(header, entries=len(journal.entries))
        saved.save(journal)
    return ImportedArea(saved.name, "no fight" if is_empty else fate, saved.journal, doubts)


def _touch_up(saved: SavedFight, room: KeyedRoom, with_doubts: bool = True) -> None:
    """Give a fight its room's place and doubts, and leave all that was rolled in it as it is."""
    old, header = saved.journal, replace(saved.room, place=room.place, level=room.area.level)
    notes = _doubt_notes(room.encounter.doubts)
    if with_doubts and [entry.command for entry in old.entries if _is_a_doubt(entry)] != notes:
        header = replace(header, entries=header.entries - sum(map(_is_a_doubt, old.entries[: header.entries])))
        journal = old.rewritten([one for one in old.entries if not _is_a_doubt(one)], (), old.revision + 1, 0)
        for note in notes:
            journal = decide(journal, note)
    elif header != saved.room:
        journal = old.rewritten(old.entries, old.undone, old.revision + 1, len(old.entries))
    else:
        return
    saved.room = replace(header, area=room.id)
    saved.save(journal)


def _prepared(saved: SavedFight, journal: Journal, room: KeyedRoom, party: str) -> Journal:
    """A blank journal with a room in it. The text comes first, so that none of it is pinned on anyone."""
    for command in [*text_notes(room.area), *([load_party(party)] if party else [])]:
        journal = decide(journal, command, library=saved.library)
    journal, refused = stocked(journal, stocking(room.encounter), saved.library)
    for note in _doubt_notes([*room.encounter.doubts, *refused * (not room.is_accepted)]):
        journal = decide(journal, note)
    return journal


def _rules(module: KeptModule, room: KeyedRoom) -> Rules:
    return replace(module.rules, dungeon_level=room.area.level or module.rules.dungeon_level)


def _chosen(module: KeptModule, room: KeyedRoom) -> tuple[str, ...]:
    """The settings that stand against those that a party brings."""
    return (*module.chosen, "dungeon_level") if room.area.level else module.chosen


def _blank(saved: SavedFight, module: KeptModule, room: KeyedRoom) -> Journal:
    old = saved.journal
    return Journal(_rules(module, room), old.seed, old.fight_id, (), (), old.revision, _chosen(module, room))


def _header(module: KeptModule, room: KeyedRoom) -> Room:
    area, encounter, usual = room.area, room.encounter, asdict(Rules())
    settings = {
        key: value
        for key, value in asdict(module.rules).items()
        if key in _ALWAYS_IN_A_DIGEST or (key not in WANDERING and value != usual[key])
    }
    digest = digest_of(area.name, area.text, [*map(_plainly, encounter.adds)], settings, *encounter.treasure)
    return Room(
        module.name,
        area.number,
        area.name,
        room.place,
        digest,
        area=room.id,
        is_empty=not encounter.adds,
        level=area.level,
    )


def _plainly(add: Command) -> Command:
    """An `add` without a `like` that says nothing, so that the two ways to write it have one digest."""
    plain = {name: add.fields.get(name, "") for name in ("what", "count")}
    return Command("add", plain) if add.fields == plain | {"like": plain["what"]} else add


def _own_changes(saved: SavedFight) -> list[Command]:
    """What the DM has done in a fight since it was prepared, apart from bringing in a party."""
    since = (entry.command for entry in saved.journal.entries[saved.room.entries :] if not _is_a_doubt(entry))
    return [command for command in since if command.fields.get("action") != "load"]


def _doubt_notes(doubts: Sequence[str]) -> list[Command]:
    return [Command("note", {"text": f"{DOUBT}{doubt}"}) for doubt in dict.fromkeys(doubts)]


def _is_a_doubt(entry: Entry) -> bool:
    return entry.command.verb == "note" and entry.command.fields["text"].startswith(DOUBT)


def _own(module: KeptModule, listings: Sequence[Listing]) -> list[Listing]:
    own = (one for one in listings if normalized(one.room.adventure) == normalized(module.name))
    return sorted(own, key=lambda listing: listing.room.place)


def _free_name(fights: Fights, room: Room) -> str:
    if fights.free_name(room.name) == room.name:
        return room.name
    return fights.free_name(f"{room.name} ({room.adventure})"[:MAX_NAME])
