"""Wandering monsters in an adventure, by the DM's keys and from the command line."""

import json

import pytest
from click.testing import CliRunner

from saves import Fights
from saves.adventures import find_adventure
from saves.camp import open_camp
from saves.fight_file import Room
from saves.library import SavedLibrary
from saves.wandering import keep_wandering_table
from tests.tui.driver import Dm
from tui.cli import main

TABLE = "WANDERING MONSTERS\n1-2 5 stirges\n3-4 5 stirges\n\n"
ROOMS = "1. GATE: 2 goblins keep watch.\n\n2. HALL: 3 orcs play dice.\n\n3. Pit: An ogre lives here.\n"
PARTY = "name,class,level,hp,ac\nAnn,fighter,1,20,2\n"


def barrow(*words, status=0):
    result = CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@pytest.fixture
def imported(tmp_path):
    (tmp_path / "party.csv").write_text(PARTY)
    barrow("import", tmp_path / "party.csv", "--party", "Co", "--rules", "bx")

    def run(text=TABLE + ROOMS):
        (tmp_path / "caves.md").write_text(text)
        return barrow("import", tmp_path / "caves.md", "--adventure", "Caves", "--party", "Co", "--rules", "bx")

    return run


def tables():
    return {table.level: table.lines() for table in SavedLibrary(adventure="Caves").wandering_tables()}


def to_play():
    return [room.name for room in find_adventure(Fights(), "Caves").to_play()]


def foes(dm):
    return " ".join(c.id for c in dm.fight.combatants.values() if c.side != "party")


def test_wanderers_before_a_room_leave_it_to_be_played(imported):
    imported()
    dm = Dm("1. Gate").type("w12 roll=3,4,1<enter>")
    assert "5 stirges" in dm.prose
    assert "1 hour of the wait left" in dm.prose
    dm.type("e2<tab><tab>n<enter><enter>:kill S*<enter>E<enter>")
    assert (foes(dm), to_play()[0], SavedLibrary().party("Co")[0].xp) == ("S1 S2", "1. Gate", 26)
    assert "Back to the room" in dm.prose
    dm.type("g")
    assert (dm.controller.saved.name, foes(dm), dm.controller.dialogs) == ("1. Gate", "G1 G2", [])
    dm.type("i<enter>:kill G*<enter>E<enter>g")
    assert (dm.controller.saved.name, dm["Ann"].xp) == ("2. Hall", 36)
    assert "Stirge x2 and Goblin x2" in barrow("recap", "Co")


def test_wanderers_after_a_room_from_the_command_line(imported):
    imported()
    barrow("do", "1. Gate", "init", "kill G*", "end", "wait 2 roll=1")
    assert json.loads(barrow("show", "1. Gate", "--json"))["wandering"]["what"] == "5 stirges"
    assert "tirge" not in barrow("show", "1. Gate", "--json", "--players") + barrow("export", "1. Gate", "--players")
    barrow("do", "1. Gate", "wander begin", "kill S*", "end")
    dm = Dm("1. Gate").type("g")
    assert (dm.controller.saved.name, dm["Ann"].xp, to_play()) == ("2. Hall", 75, ["2. Hall", "3. Pit"])


def test_a_room_that_is_passed_by_after_a_wait_is_there_to_come_back_to(imported):
    imported()
    dm = Dm("1. Gate").type("w1<enter>g")
    assert (dm.controller.saved.name, dm["Ann"].clock.total, len(to_play())) == ("2. Hall", 600, 3)
    dm.type("gg")
    assert (dm.controller.saved.name, foes(dm), dm.fight.ended) == ("1. Gate", "G1 G2", False)


def test_the_settings_and_the_table_go_on_to_the_next_room_and_into_a_corridor(imported):
    imported()
    dm = Dm("1. Gate").type("*2<tab>3 in 6<enter>g")
    assert (dm.controller.saved.name, dm.fight.rules.dungeon_level, dm.fight.rules.wandering) == (
        "2. Hall",
        2,
        "3 in 6",
    )
    dm.type("Gn@")
    assert (dm.controller.saved.is_unnamed, dm.fight.offer.what, dm.fight.rules.dungeon_level) == (True, "5 stirges", 2)
    assert dm.type("xg").controller.saved.name == "2. Hall"


def test_nothing_wanders_into_a_camp(imported):
    camp = open_camp(Fights(), "Co", Fights().create("any").journal.rules)
    camp.do("set wandering=6in6")
    assert camp.do("wait 8 hours").fight.offer is None


def test_the_dms_own_table_outlasts_importing_again_and_the_files_is_updated(imported):
    below = "\n## Wandering monsters, level 2\n\n| d4 | Monster |\n|---|---|\n| 1-4 | 1 {} |\n"
    assert "with 0 doubts" in imported(TABLE + ROOMS + below.format("troll"))
    dm = Dm("1. Gate").type("*<ctrl+t>1-3 2 orcs<enter>4 1 grindlow<enter><enter>")
    assert "No creature is called" in dm.prose
    dm.type("<ctrl+u>4 1 ogre<enter><enter>")
    assert "Kept your own table" in imported(TABLE + ROOMS + below.format("wight"))
    assert tables() == {0: ["1-3 2 orcs", "4 1 ogre"], 2: ["1-4 1 wight"]}
    assert len(to_play()) == 3


def test_a_table_from_the_command_line(imported):
    assert "a roll of 1-2 only shows" in imported("Wandering monsters\n1-2 1d6 grindlows\n\n" + ROOMS)
    assert "for level 2, on 1d3" in barrow("wandering", "caves", "--level", 2, "1-2 1d6 stirges; 3 1 ogre")
    assert "does not say how many" in barrow("wandering", "caves", "--level", 2, "1-4 stirges", status=1)
    assert tables() == {0: ['1-2 "1d6 grindlows"'], 2: ["1-2 1d6 stirges", "3 1 ogre"]}
    assert "has no table" in barrow("wandering", "caves", "--level", 2, "--clear")


def test_wanderers_outside_a_room_that_the_party_ran_from_leave_it_open(imported):
    imported()
    barrow("do", "3. Pit", "init", "damage O1 1", "flee party blows=no chase=no", "wait 2 roll=1", "wander begin")
    barrow("do", "3. Pit", "init", "kill S*", "end")
    assert "3. Pit" in to_play()
    dm = Dm("3. Pit").type("gi<enter>")
    assert (foes(dm), dm["O1"].max_hp - dm["O1"].hp, dm["O1"].can_act, dm["Ann"].xp) == ("O1", 1, True, 65)


def test_a_row_that_is_wrapped_or_colored_does_not_cut_its_table_short(imported):
    imported("Wandering monsters\n1 1 ogre and\ntwo orcs\n\x1b[1m2 3 rats (AC 7;\x1b[0m\nHD 1; D 1-3)\n\n" + ROOMS)
    assert tables() == {0: ["1 1 ogre and two orcs", "2 3 rats (AC 7; HD 1; D 1-3)"]}


def test_the_settings_go_with_the_party_on_the_command_line(imported):
    imported()
    barrow("do", "1. Gate", "set dungeon_level=3 wandering=off", "end")
    barrow("do", "2. Hall", "wait")
    rules = Fights().open("2. Hall").journal.fight.rules
    assert (rules.dungeon_level, rules.wandering) == (3, "off")


def test_an_adventure_whose_rooms_have_no_monsters_takes_a_table(imported):
    imported("1. GATE: It stands open.\n\n2. HALL: Dust lies thick.\n\n3. PIT: It is ten feet deep.\n")
    assert not find_adventure(Fights(), "Caves").rooms
    barrow("wandering", "caves", "1-2 1d6 stirges")
    assert tables() == {0: ["1-2 1d6 stirges"]}


def test_the_odds_form_gives_the_adventures_own_chance_as_the_usual():
    keep_wandering_table("Mine", ["check 2 in 8 every 4 turns", "1-2 1 ogre"], "bx")
    Fights().create("shaft", room=Room(near="Mine"), commands=["add pc Wat fighter 1 hp=5"])
    dm = Dm("shaft").type("*<down>")
    assert "The usual here is 2 in 8." in dm.prose
    assert "The usual here is 4." in dm.type("<down>").prose
