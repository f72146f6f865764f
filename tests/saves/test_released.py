"""Real saves of each released format. Every later version has to open them, whole."""

import json
import shutil
from pathlib import Path

import pytest

from engine import as_json
from engine.plain_text.markdown import as_markdown
from engine.views.audience import THE_PLAYERS
from saves import Fights
from saves.guests import Guests, cookie_for
from saves.home import Home, files_in
from saves.hosting_state import SavedHostingState
from saves.library import SavedLibrary
from saves.modules.review import Review, creature_words

RELEASED = Path(__file__).parent / "released"


def character(c):
    return {
        "hp": [c.hp, c.max_hp],
        "status": c.status,
        "xp": c.xp,
        "aged": c.aged,
        "levels": [[held.name, held.level] for held in c.sheet.classes],
        "drained": len(c.lost_levels),
        "weapons": [weapon.name for weapon in c.sheet.weapons],
    }


def monster(sheet):
    routine = [[attack.name, attack.damage] for attack in sheet.attacks]
    return {"ac": sheet.ac, "hd": sheet.hd, "undead": sheet.undead, "attacks": routine, "powers": len(sheet.powers)}


def fight(journal):
    return {
        "dm": as_json(journal.fight),
        "players": as_json(journal.fight, THE_PLAYERS),
        "dice": [[entry.id, *(die.shown for die in entry.dice)] for entry in journal.entries],
        "undone": [entry.id for entry in journal.undone],
    }


def adventure(fights, name):
    rooms, tables = Review(fights, name).rooms, SavedLibrary(fights.home, name).wandering_tables()
    return {
        "texts": {room.area.name: room.area.text for room in rooms},
        "contents": [[*map(creature_words, room.encounter.adds), *room.encounter.treasure] for room in rooms],
        "wandering": [[*map(str, table.rows), table.checks.words] for table in tables],
    }


def contents(home):
    """What a DM would find there. expected.json is this, as it was at the release."""
    fights, library = Fights(home), SavedLibrary(home)
    return {
        "fights": {name: fight(fights.open(name).journal) for name in sorted(one.name for one in fights.listings())},
        "parties": {name: {c.name: character(c) for c in library.party(name)} for name in library.party_names()},
        "monsters": {sheet.name: monster(sheet) for sheet in library.monsters()},
        "weapons": {w.name: [w.kind, w.material, w.plus, w.enchantment] for w in library.weapons()},
        "adventures": {path.stem: adventure(fights, path.stem) for path in files_in(home.adventures)},
    }


def cut_to(found, expected):
    """Without the fields that have been added since."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {key: cut_to(found[key], expected[key]) for key in expected if key in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(cut_to, found, expected))
    return found


@pytest.fixture(params=sorted(folder.name for folder in RELEASED.glob("format-?")))
def old(request, home):
    shutil.copytree(RELEASED / request.param, home)
    return Home()


def test_they_hold_what_they_did(old):
    expected = json.loads((old.root / "expected.json").read_bytes())
    for held in expected["fights"].values() if "adventures" not in expected else ():  # Formats 1 and 2.
        for asked in held["players"]["prompts"]:
            del asked["text"]  # It named what the save was against, which is now secret.
        for one in held["dm"]["combatants"]:
            if "ac" in one and "charging" in one["conditions"]:
                one["ac"] += 1  # It left conditions out, and is now the number in force.
    assert cut_to(contents(old), expected) == expected


def test_each_fight_can_be_read_undone_redone_and_played_on(old):
    expected = json.loads((old.root / "expected.json").read_bytes())
    fights = [Fights().open(name) for name in expected["fights"]]
    assert len(Fights().listings()) == len(fights) >= 3
    for saved in (saved for saved in fights if not saved.camp):
        before, count = saved.journal.fight, len(saved.journal.entries)
        assert ("Round 1" in as_markdown(saved.name, saved.journal)) >= bool(before.round)
        for _ in range(count):
            saved.do("undo")
        assert not saved.journal.fight.combatants
        for _ in range(count):
            saved.do("redo")
        assert Fights().open(saved.name).journal.fight == before
        after = saved.do("add orc").fight
        assert after.combatants.keys() > (saved.before.fight if saved.caught_up else before).combatants.keys()
    assert cut_to(contents(old)["parties"], expected["parties"]) == expected["parties"]


def test_invitations_and_the_table_still_hold(old):
    brannoc, gary = map(Guests().called, ("Brannoc", "Gary"))
    assert brannoc.knows("jm27-aqns-wqk3-y335")
    assert (gary.is_dm, gary.keys[0].split()[0]) == (True, "ssh-ed25519")
    table = SavedHostingState().read()
    assert (SavedHostingState().open_fight(table).name, table.typed_dice) == ("Crypt of Venn", True)


@pytest.mark.parametrize("old", ["format-3"], indirect=True)
def test_links_and_the_way_of_hosting_still_hold(old):
    assert Guests().called("Ode").owns(cookie_for("4q3nk36ps4sh5vejayx66pxznq"))
    table = SavedHostingState().read()
    assert (table.web_port, table.resume_at) == (38713, "127.0.0.1")
