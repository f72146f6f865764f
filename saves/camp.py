"""A saved party by itself. Its camp is an ended fight with no foes, so every change goes to the party at once."""

from collections.abc import Sequence
from contextlib import suppress

from engine.commands.decide import decide
from engine.commands.importing import with_empty_camp, with_import
from engine.creatures.combatant import Combatant
from engine.fight.events import Imported
from engine.fight.journal import Command
from engine.party.importing import import_into
from engine.refusal import MAX_NAME, NoChange
from engine.rules import Rules
from saves.adventures import load_party
from saves.fights import Fights, new_journal
from saves.home import checked_name
from saves.library import SavedLibrary
from saves.party_link import stale_warning
from saves.saved_fight import SavedFight

OPENING_ENTRIES = 2  # The party is loaded, and the fight ended.


def open_camp(fights: Fights, party: str, rules: Rules) -> SavedFight:
    """The party's camp, up to date. `rules` give way to the party's own."""
    with fights.home.locked():
        saved = _camp(fights, party, rules)
        if saved.journal.entries:
            with suppress(NoChange):
                saved.do("party load")
        else:
            saved.library.is_for_a_camp = True
            saved.save(decide(decide(saved.journal, load_party(party), library=saved.library), Command("end")))
            saved.report_to_party()
    return saved


def import_party(
    fights: Fights,
    party: str,
    rows: Sequence[Combatant],
    file_name: str,
    rules: Rules,
    overwrite: bool = False,
    gives_rules: bool = False,
) -> tuple[Imported, SavedFight]:
    """Make a party of a file's characters, or take them into one, as an entry in its camp.

    Returns what the import did, and the camp. If it changed nothing, nothing is written. With `gives_rules`, a party
    that has no rules yet gets these.
    """
    with fights.home.locked():
        kept = SavedLibrary(fights.home).saved_party(checked_name(party, "party"))
        kept.found()
        ledger = kept.read()
        saved = _camp(fights, ledger.name, rules)
        is_new = not saved.journal.entries
        journal = with_empty_camp(saved.journal, ledger.name, gives_rules) if is_new else saved.to_write_on()
        outcome = import_into(ledger.roster.everyone, rows, f"{journal.fight_id}/{journal.revision + 1}", overwrite)
        event, after = with_import(journal, ledger.roster, outcome, file_name, saved.library)
        if event.newcomers or event.changes:
            saved.save(after)
            saved.report_to_party()
        # The import went by the party itself, so it is no matter that the camp has fallen behind.
        saved.warning = saved.warning.replace(stale_warning(ledger.name), "").strip()
        if backup := kept.file.take_kept():
            saved.warning = f"An earlier {ledger.name} is kept as {backup}.\n{saved.warning}".strip()
    return event, saved


def _camp(fights: Fights, party: str, rules: Rules) -> SavedFight:
    """The camp that the party has or, if it has none, one with no file and an empty log."""
    rules = SavedLibrary(fights.home).party_rules(party, rules)
    for saved in (fights.open(listing.name) for listing in fights.listings() if listing.camp == party):
        if (
            saved.journal.fight.party == party
            and saved.journal.fight.rules.edition == rules.edition
            and saved.is_tied()
        ):
            return saved
    saved = fights.vacant(fights.free_name(f"{party[: MAX_NAME - 20]} in camp"))
    saved.camp, saved.journal = party, new_journal(rules)
    return saved
