"""Where modules, treasure, parties and the screen meet in a campaign."""

import pytest

from benchmarks.pdf_writer import in_two_columns, pdf_bytes
from engine.creatures.belongings import counts
from saves import Fights
from saves.hosting_state import SavedHostingState
from saves.importing.party import read_party
from saves.modules.review import Review
from tests.tui.driver import Dm
from tests.tui.test_adventures import barrow, bring, files  # noqa: F401
from tui.dm.dialogs.review_text import creature_lines

PARTY = ("add pc Ann fighter 1", "add pc Pip thief 1")
MODULE = """\
Wandering monsters

1 5 stirges
2 A cold wind
3 2 orcs
4 1 ogre

1. GATE: 4 kobolds play dice.

2. SHRINE: An evil priest (AC 4, Cleric 4, hp 16, #AT 1, D 1-6) prays here.
"""


def dm_after(*commands):
    Fights().create("room", commands=[*PARTY, *commands])
    return Dm("room")


def potions(dm):
    return [counts(dm[who].sheet).get("potion of healing", 0) for who in ("Ann", "Pip")]


@pytest.mark.parametrize("keys", ["$<enter>12<enter>", "E<enter>$<enter>12<enter>"])
def test_two_potions_go_to_two_people(keys):
    dm = dm_after("treasure 2 potions of healing").type(keys)
    assert (potions(dm), dm.fight.in_room) == ([1, 1], ())


def test_one_of_three_potions_can_be_left():
    dm = dm_after("treasure 3 potions of healing", "loot to=Pip,nobody,Pip")
    assert (potions(dm), [find.count for find in dm.fight.in_room]) == ([0, 2], [1])


def test_the_review_keeps_doubts_about_wandering_tables_and_shows_a_villains_class(bring):  # noqa: F811
    bring(MODULE)
    review = Review(Fights(), "Keep")
    assert sum("a roll of 2" in doubt for doubt in review.module.doubts) == 1
    assert "cleric 4" in creature_lines(review, review.rooms[1].encounter.adds[0], 0, 60, False)[1].plain


def test_a_party_is_read_from_a_pdf(tmp_path):
    lines = ["Ann, fighter 3, AC 4, hp 20", "Pip, thief 2, AC 7, hp 8"]
    (path := tmp_path / "party.pdf").write_bytes(pdf_bytes(in_two_columns(lines, "")))
    assert [(one.name, one.hp) for one in read_party(path, ()).characters] == [("Ann", 20), ("Pip", 8)]


def test_the_forecast_explains_itself_only_when_asked():
    dm = dm_after("add 2 orcs").type("F")
    assert "Everyone uses the best weapon" not in dm.prose
    assert "Everyone uses the best weapon" in dm.type("h").prose
    dm.type("<escape>")


def test_a_creature_of_the_other_edition_gives_the_xp_of_the_one_in_play():
    dm = dm_after("rules bx", "add 2 war dogs", "init", "damage W* 99", "end")
    assert dm["Ann"].xp + dm["Pip"].xp == 2 * 25


def test_the_log_names_settings_and_last_blows_as_the_rest_of_the_screen_does():
    log = dm_after("rules bx", "add 2 orcs", "init 3 3", "attack Ann O1 hit deals=20").prose
    assert "Game: B/X." in log
    assert "gets a last blow" in log


def test_the_bar_says_that_foes_out_of_reach_are_hidden():
    assert "the foes are hidden" in dm_after("add 2 ghouls hidden=yes", "init 6 1").prose


@pytest.mark.parametrize(("played", "shown"), [(["init", "end"], "next"), (["init"], "first")])
def test_the_table_follows_the_party_once_its_fight_is_over(played, shown):
    table, first = SavedHostingState(), Fights().create("first", commands=[*PARTY, "party save Co", "add orc"])
    first.report_to_party()
    for command in played:
        first.do(command)
    table.put(first)
    Fights().create("next", commands=["party load Co", "add orc"])
    dm = Dm("next")
    assert table.read().fight == "first"
    dm.type("i61<enter>")
    assert table.read().fight == shown


def test_the_bar_does_not_promise_that_an_attack_shows_a_hidden_foe():
    dm = dm_after("add ghoul hidden=yes", "init 1 6")
    assert "G1 is hidden from the players A Keep still H Come out a Attack unseen" in dm.prose
    assert dm.type("a1<space>1,1,1<enter>")["G1"].hidden
    assert "the foes are hidden until you reveal them" in dm.prose


def test_a_room_offers_exploring_until_its_foes_are_met(bring):  # noqa: F811
    bring(MODULE, "--party", "Company")
    dm = Dm("1. Gate")
    assert "w Explore" in dm.prose
    assert "w Explore" not in dm.type("v").prose


@pytest.mark.parametrize(
    ("played", "is_offered"),
    [
        (["wander what=orc", "wander decline"], True),
        (["wander begin what=orc", "kill O1", "end", "wander back"], True),
        (["wander begin what=orc surprise=nobody"], False),
        (["surprise 6 6", *["note Wet"] * 20], False),
        (["surprise 6 6", "init", "kill K1", "end", "add orc"], True),
        (["surprise 6 6", "init", "kill K1", "end", "add orc", "surprise 6 6"], False),
    ],
)
def test_surprise_is_offered_once_for_each_encounter(played, is_offered):
    assert ("S Surprise" in dm_after("add kobold", *played).prose) == is_offered


def test_a_new_character_is_listed_and_numbered_before_the_prisoners():
    dm = dm_after("add goblin", "init", "condition G1 surrendered", "end take=G1", "add pc Wat fighter 1")
    assert ("3 Wat" in dm.prose, "4 G1" in dm.prose) == (True, True)
    assert (dm.controller.party_numbers()["3"], dm.type("3").controller.selected) == ("Wat", "Wat")


def test_enter_identifies_where_the_dm_has_chosen_to_identify():
    dm = dm_after("treasure ring of protection +1", "loot to=Pip")
    assert dm["Pip"].sheet.unidentified
    assert not dm.type("<ctrl+p>identify<enter><enter>")["Pip"].sheet.unidentified
    assert "Pip gives ring of protection +1" in dm.type("g").prose


@pytest.mark.parametrize(("fallen", "is_offered"), [("Pip", True), ("Ann,Pip", False), ("O1", False)])
def test_a_retreat_is_offered_between_rounds_too(fallen, is_offered):
    assert ("- Retreat" in dm_after("add 2 orcs", "init", f"kill {fallen}", "done all").prose) == is_offered
