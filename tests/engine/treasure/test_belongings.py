"""Spending, giving and wearing, and what the players know of a magic item."""

import pytest

from engine.commands.permissions import Sender
from engine.creatures.belongings import counts
from engine.fight import events as ev
from engine.views.audience import THE_PLAYERS
from engine.views.export import as_json
from engine.views.player_view import player_view
from tests.engine.table import Table

ANN = 'add pc Ann fighter 3 hp=20 wears=chain weapons="long sword, long bow" ammo="20 arrows" gold=100'
BOB = 'add pc Bob fighter 2 hp=12 ac=6 weapons="mace, short bow" gold="10 gp 5 sp"'


def table(*script):
    return Table(ANN, BOB, *script, rules="basic")


def shown(t, key):
    return [one[key] for one in as_json(t.fight)["combatants"][:2]]


def sheet(t, who):
    return dict(player_view(t.fight, Sender(who)).sheet)


@pytest.mark.parametrize(
    ("line", "purses"),
    [
        ("spend Ann 50 gp", [(50, 0), (10, 50)]),
        ("spend Ann 3 sp on ale", [(99, 70), (10, 50)]),
        ("spend party 50 gp for a cure", [(60, 50), (0, 0)]),
        ("give Ann Bob 4 gp 5 sp", [(95, 50), (15, 0)]),
        ("give Bob 10 to Ann", [(110, 0), (0, 50)]),
        ("edit Ann gold=1,200", [(1200, 0), (10, 50)]),
    ],
)
def test_money_is_exact_and_can_be_undone(line, purses):
    t = table(line).resume()
    assert list(zip(shown(t, "gold"), shown(t, "copper"), strict=True)) == purses
    assert shown(t.do("undo"), "gold") == [100, 10]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("spend Bob 11 gp", "Bob has 10 gp 5 sp, and cannot pay 11 gp."),
        ("give Bob Ann 11 gp", "Bob has 10 gp 5 sp, and cannot give 11 gp."),
        ("spend party 200", "They have 110 gp 5 sp"),
        ("spend Ann -5 gp", "no amount"),
        ("give Ann Ann 5 gp", "has it already"),
        ("give Ann Bob 21 arrows", "has 20"),
        ("give Ann Bob lantern", "has no thing called"),
        ("give Ann Bob long", "long sword or long bow?"),
        ("edit Ann gold=lots", "no sum of gold"),
        ("identify Ann", "left to identify"),
    ],
)
def test_what_cannot_be_done_is_said(line, why):
    assert why in table().refusal(line)


def test_a_second_sword_is_kept_and_each_can_be_given():
    t = table("treasure long sword +1, long sword +1; end; wield Ann long sword +1")
    assert counts(t["Ann"].sheet)["long sword +1"] == 2
    t.do("give Ann Bob sword +1")
    assert [[w.name for w in t[who].sheet.weapons].count("long sword +1") for who in ("Ann", "Bob")] == [1, 1]
    t.do("give Ann Bob sword +1")
    assert [counts(t[who].sheet)["long sword +1"] for who in ("Ann", "Bob")] == [0, 2]


def test_armor_is_worn_if_it_is_better_and_the_old_goes_back_on():
    t = table("treasure plate +1, shield, leather; end")
    assert (shown(t, "ac"), shown(t, "spares")[0]) == ([1, 6], {"chain mail": 1, "leather": 1})
    assert shown(t.do("give Ann Bob plate"), "ac") == [4, 2]
    assert shown(t.do("give Bob Ann plate; wear Ann leather").resume(), "ac") == [6, 6]


def test_a_magic_user_only_carries_armor():
    t = Table("add pc Zed magic-user 1; treasure plate +1 to=Zed")
    assert (t["Zed"].sheet.wears, counts(t["Zed"].sheet)["plate mail +1"]) == ("", 1)


def test_each_find_goes_to_its_own_taker():
    t = table("treasure 2 wands of cold (10 charges each), ring of protection +1, 3 arrows +1, rope")
    t.do("loot to=Ann,Bob,Bob,Ann,nobody")
    assert shown(t, "items") == [{"wand of cold": 10}, {"wand of cold": 10, "ring of protection +1": 1}]
    assert (shown(t, "ammo")[0], shown(t, "ac")) == ({"arrow": 20, "arrow +1": 3}, [5, 5])
    assert [find.what for find in t.fight.in_room] == ["rope"]
    assert shown(t.do("give Bob Ann wand; give Bob Ann ring"), "ac") == [4, 6]
    assert shown(t, "items")[0]["wand of cold"] == 20


def test_arrows_do_not_start_a_count_for_an_archer_who_keeps_none():
    t = table("give Ann Bob 5 arrows")
    assert shown(t, "ammo") == [{"arrow": 15}, {}]
    assert shown(t.do("give Bob Ann all arrows"), "ammo") == [{"arrow": 20}, {}]


def test_a_correction_doubles_nothing_and_says_what_it_puts_in_doubt():
    t = table("end; treasure 100 gp, potion of healing")
    found = t.entry.id
    t.do(f"give Ann Bob potion; spend Bob 60 gp; strike {found}")
    assert shown(t, "items") == [{}, {}]
    assert "did not have the potion of healing" in t.told()
    assert "did not have that much money" in t.told()


def test_the_players_sheet_has_looks_and_no_plus_until_the_dm_identifies():
    t = table("treasure long sword +2, plate +1, ring of protection +1, wand of fear (12 charges), 3 arrows +1; end")
    seen = sheet(t, "Ann")
    assert (seen["Carries"], seen["Wears"]) == ("long sword, long bow, fine long sword", "plate mail")
    assert (seen["Items"], seen["Ammo"]) == ("plain ring, wand", "20 arrows, 3 fine arrows")
    assert "AC 3" in seen["Is"]
    assert not any(plus in str(seen) for plus in ("+1", "+2"))
    assert sheet(t.do("identify Ann wand"), "Ann")["Items"] == "plain ring, wand of fear x12"
    assert t.told(THE_PLAYERS) == "Ann's wand is identified: wand of fear."
    assert "AC 1" in sheet(t.do("identify party"), "Ann")["Is"]


def test_a_typed_armor_class_does_not_give_a_ring_away():
    t = table("treasure ring of protection +1 to=Bob")
    assert shown(t, "ac")[1] == 5
    assert "AC 6" in sheet(t, "Bob")["Is"]


@pytest.mark.parametrize(("looks", "name"), [("fine long sword", "long sword +2"), ("fine arrow", "arrow +1")])
def test_a_player_attacks_with_a_weapon_by_its_looks(looks, name):
    t = table("treasure long sword +2, 1 arrow +1; loot; add ogre hp=99; init 6 1")
    assert looks in [weapon.name for weapon in player_view(t.fight, Sender("Ann")).named("attack").weapons]
    assert t.refusal(f'attack Ann O1 with="{name}"', by="Ann").startswith("You carry no such weapon")
    assert t.do(f'attack Ann O1 with="{looks}"', by="Ann").events(ev.Attacked)[0].weapon == name
    assert "+" not in t.told(THE_PLAYERS)
    assert name not in str(player_view(t.fight, Sender("Ann")))


def test_a_found_potion_stays_apart_from_a_known_one_of_its_kind():
    t = table('edit Ann items="potion of healing"; treasure potion of healing, potion of poison; end; damage Ann 15')
    options = player_view(t.fight, Sender("Ann")).named("cast").options
    assert [(o.name, o.why_not) for o in options] == [("potion of healing", ""), ("potion", ""), ("fine potion", "")]
    assert t.do("use Ann potion", by="Ann").told(THE_PLAYERS).startswith("Ann uses potion. Ann regains")
    assert sheet(t, "Ann")["Items"] == "potion of healing, fine potion"
    assert t.do("give Ann Bob poison").told(THE_PLAYERS) == "Ann gives Bob fine potion."
    assert (sheet(t, "Bob")["Items"], shown(t, "unidentified")[0]) == ("fine potion", {})


def test_a_foes_magic_is_unidentified_when_it_is_taken():
    t = table('add npc Vex fighter 3 weapons="spear +2"; kill Vex; give Vex Bob spear')
    assert sheet(t, "Bob")["Carries"] == "mace, short bow, spear"


def test_a_change_of_plus_identifies_nothing():
    t = table('treasure spear +2 to=Bob; edit Bob weapons="spear +1"')
    assert sheet(t, "Bob")["Carries"] == "spear"


@pytest.mark.parametrize(
    ("script", "seen"),
    [
        ('use Bob potion; edit Bob items="potion of healing"', "potion of healing"),
        ('edit Bob items="potion of healing x3, wand of fear x9"', "potion of healing x2, potion, wand"),
    ],
)
def test_what_the_dm_adds_to_a_sheet_is_known_unless_it_is_charges(script, seen):
    t = table("treasure potion of healing, wand of fear (2 charges) to=Bob", script)
    assert sheet(t, "Bob")["Items"] == seen


def test_the_dm_is_told_how_a_find_looks_and_what_it_does_to_armor_class():
    told = table("treasure ring of protection +1 to=Bob").told()
    assert " ".join(told.split()) == 'Treasure for Bob: ring of protection +1. Players see "plain ring". (Bob: AC 5)'


@pytest.mark.parametrize("wand", ["wand of cold (9 charges)", "wand of magic detection (2 charges)"])
def test_any_unidentified_wand_is_offered_alike_and_at_a_foe(wand):
    t = table(f"treasure {wand} to=Ann; add orc; init 6 1")
    (option,) = player_view(t.fight, Sender("Ann")).named("cast").options
    assert (option.name, option.left, option.targets, option.dice) == ("wand", None, ("O1",), "")


@pytest.mark.parametrize(("given", "in_hand"), [("dagger", "dagger +1"), ("dagger +1", "")])
def test_only_giving_away_the_weapon_in_hand_changes_it(given, in_hand):
    t = table('edit Ann weapons="mace, dagger, dagger +1"; wield Ann "dagger +1"', f"give Ann Bob {given}")
    assert t["Ann"].weapon == in_hand


@pytest.mark.parametrize(("ascending", "shown"), [("off", "AC 3"), ("on", "AC 17")])
def test_new_armor_is_told_the_way_that_armor_class_is_shown(ascending, shown):
    assert f"(Ann: {shown})" in Table(ANN, "treasure plate mail to=Ann", rules=f"ascending_ac={ascending}").told()
