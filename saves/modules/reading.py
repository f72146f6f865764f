"""Reading a module's file with the DM's joins and splits, and checking that what was read can be put in a fight."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from engine.commands.decide import decide
from engine.creatures.sheet import Sheet
from engine.editions import EditionName
from engine.fight.journal import Command, Journal
from engine.lookup import choose
from engine.refusal import Refusal, printable, quoted
from engine.rules import Rules
from saves.adventures import adventure_called
from saves.fights import Fights
from saves.home import checked_name
from saves.library import SavedLibrary
from saves.modules.contents.encounters import read_contents
from saves.modules.corrections import joined_and_split, with_ids
from saves.modules.files.document import read_document
from saves.modules.kept import KeptModule, kept_module
from saves.modules.rooms.key import find_key
from saves.modules.stages import Encounter, Key, Module, Progress, WanderingList
from saves.modules.unkeyed import unkeyed_encounters, with_unkeyed


def read_module_file(
    fights: Fights,
    file: Path,
    name: str,
    rules: Rules,
    party: str = "",
    chosen: tuple[str, ...] = (),
    progress: Progress | None = None,
) -> tuple[KeptModule, tuple[WanderingList, ...]]:
    """The module in a file, and its tables of wandering monsters. It writes nothing.

    Under a name that is in use, it has that adventure's corrections.
    """
    library, name = SavedLibrary(fights.home), checked_name(name, "adventure")
    if party:
        if not (parties := library.party_names()):
            raise Refusal("No party has been saved yet. To make one: barrow import FILE --party NAME")
        party = choose(party, parties, "party")
    name = known.name if (known := adventure_called(fights, name)) else name
    old = kept_module(fights.home, name)
    key = find_key(read_document(file, progress))
    own = library.monsters(rules.edition)
    areas = with_ids(with_unkeyed(key, rules.edition, own), old.areas if old else {})
    module = KeptModule(name, rules, chosen, party, areas, key.outside, {}, (), old.corrections if old else ())
    cut = joined_and_split(areas, module.corrections)
    found = _read_areas(replace(key, areas=tuple(cut.values())), rules.edition, own, progress)
    read = {room: _checked(one, rules, library) for room, one in zip(cut, found.encounters, strict=True)}
    return replace(module, read=read, doubts=found.doubts), found.wandering


def read_again(module: KeptModule, library: SavedLibrary, progress: Progress | None = None) -> KeptModule:
    """A module with the rooms read again that its joins and splits have changed.

    The whole text is gone through, as a room's creatures may have their numbers anywhere in it.
    """
    cut, edition = joined_and_split(module.areas, module.corrections), module.rules.edition
    found = _read_areas(Key(tuple(cut.values()), module.outside), edition, library.monsters(edition), progress)
    read = {
        room: old if (old := module.read.get(room)) and old.area == one.area else _checked(one, module.rules, library)
        for room, one in zip(cut, found.encounters, strict=True)
    }
    return replace(module, read=read)


def _read_areas(key: Key, edition: EditionName, own: Sequence[Sheet], progress: Progress | None) -> Module:
    module = read_contents(replace(key, areas=tuple(one for one in key.areas if one.is_keyed)), edition, own, progress)
    rooms, unkeyed = iter(module.encounters), unkeyed_encounters(key.areas, edition, own)
    return replace(module, encounters=tuple(next(rooms) if one.is_keyed else unkeyed[one] for one in key.areas))


def stocking(encounter: Encounter) -> list[Command]:
    """The commands that put a room's creatures and treasure in its fight."""
    return [*encounter.adds, *(Command("treasure", {"what": hoard, "found": "no"}) for hoard in encounter.treasure)]


def stocked(journal: Journal, commands: Iterable[Command], library: SavedLibrary) -> tuple[Journal, list[str]]:
    """A journal with these commands carried out, and a doubt for each that is refused."""
    doubts = []
    for command in commands:
        try:
            journal = decide(journal, command, library=library)
        except Refusal as refusal:
            what = command.fields["what"]
            failed = (
                f"{what} could not be added" if command.verb == "add" else f"The treasure {quoted(what)} was not read"
            )
            doubts.append(printable(f"{failed}. {refusal}"))
    return journal, doubts


def _checked(encounter: Encounter, rules: Rules, library: SavedLibrary) -> Encounter:
    doubts = stocked(Journal(rules), stocking(encounter), library)[1]
    return replace(encounter, doubts=(*encounter.doubts, *doubts))
