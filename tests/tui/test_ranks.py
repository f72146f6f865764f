"""Ranks and distance on the DM's screen and the players'."""

import pytest

from engine.fight.events import Attacked
from engine.refusal import Refusal
from saves import Fights
from saves.examples import examples
from saves.hosting_state import SavedHostingState
from tests.tui.driver import Dm, corridor, crypt, key_names, screen_text
from tui.player.screen import PlayerScreen

MET = ("distance 0", "init 5 2")
RUN = (*MET, "edit G1-G3 hp=30", "flee G1-G3")


def dm_after(*commands, size=(80, 24)):
    corridor(*commands)
    return Dm("corridor", size)


def player_after(name, keys, *commands):
    table = SavedHostingState()
    table.put(corridor(*commands))
    table.change(actions=True, typed_dice=True)
    player = PlayerScreen(name)
    for key in key_names(keys):
        player.press(key)
    return player


def blows():
    return [event for event in Fights().open("corridor").journal.entries[-1].events if isinstance(event, Attacked)]


def front(fight):
    return fight.formation.lines["party", False][0]


@pytest.mark.parametrize("name", ["crypt", "warren", "tomb", "corridor"])
def test_each_example_has_ranks_and_spells(name):
    fight = examples()[name].copy_to(Fights(), seed=1).journal.fight
    assert len(fight.formation.lines["party", False]) > 1
    assert any(c.sheet.spells for c in fight.characters)


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (160, 50)])
def test_the_lines_face_each_other_across_the_distance(size):
    lines = dm_after(size=size).text.splitlines()
    gap = next(at for at, line in enumerate(lines) if "· 60 feet ·" in line and at)
    assert "G1 G2 G3" in " ".join(" ".join(lines[gap - 2 : gap]).split())
    assert "Aldric Borin Mara" in " ".join(lines[gap + 1].split())


@pytest.mark.parametrize("size", [(60, 16), (80, 24), (132, 24)])
def test_a_horde_ten_abreast_on_three_sides_can_be_drawn(size):
    horde = ("set abreast=10", "add 200 orc", "add 3 gnoll side=raiders", "add 4 wolf from=behind")
    assert "Aldric" in dm_after(*horde, size=size).text


def test_who_is_on_whom_shows_to_all():
    player = player_after("Zed", "", "distance 0", "init 2 5", "act")
    assert "→Borin" in Dm("corridor").text
    assert "→Bo" in screen_text(player)


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
def test_a_hidden_creature_changes_nothing_that_the_players_see(size):
    before = screen_text(player_after("Zed", "", *MET), size)
    Fights().open("corridor").do("add ogre hidden rank=1")
    Fights().open("corridor").do("add troll hidden from=behind")
    assert screen_text(PlayerScreen("Zed"), size) == before


def test_one_key_closes_and_one_key_attacks_and_nobody_keeps_the_turn():
    dm = dm_after("add ogre hidden", "init 2 5").type("A")
    assert (dm.fight.distance, dm.fight.current, dm.controller.dialogs) == (0, "Aldric", [])
    assert "out of turn" not in dm.text
    dm.type(":done party<enter>i25<enter>A")
    assert {blow.target for blow in blows()} == {"Aldric", "Borin", "Mara"}
    assert dm.fight.current == "Aldric"


def test_targets_cannot_be_set_while_nobody_is_in_reach():
    assert "No monster can reach anyone yet." in dm_after().type("T").text


def test_distance_and_reaction_take_a_key_each():
    dm = dm_after()
    assert dm.type("=90<enter>").fight.distance == 90
    assert 50 <= dm.type("=<enter>").fight.distance <= 100
    assert "Reaction to Mara, 50" in dm.type("R50<enter>").text


def test_the_acting_side_closes_charges_and_withdraws():
    assert dm_after("distance 200", "init 5 2").type(">").fight.distance == 140
    assert Dm("corridor").type("u").type("<").fight.distance == 230
    assert "Aldric" in Dm("corridor").type("u=60<enter>!").fight.chargers


def test_places_change_by_a_number_or_a_name():
    dm = dm_after(*MET)
    assert front(dm.type("3Y4<enter>").fight) == ("Aldric", "Borin", "Wat")
    assert front(dm.type("1Ypip<enter>").fight) == ("Pip", "Borin", "Wat")
    assert front(dm.type("Y2 3<enter>").fight) == ("Pip", "Mara", "Wat")


def test_a_step_is_declined_with_one_key():
    dm = dm_after(*MET, "kill Borin")
    assert front(dm.fight) == ("Aldric", "Lirael", "Mara")
    assert front(dm.type("y").fight) == ("Aldric", "Wat", "Mara")
    assert "Lirael" in front(dm.type("5y").fight)


def test_ranks_are_set_by_a_key_that_the_refusal_names():
    crypt()
    dm = Dm("crypt")
    assert "Press | to say how many" in dm.type("y").prose
    assert dm.type("|2<enter>").fight.rules.abreast == 2


def test_the_edit_form_has_rank_and_direction():
    dm = dm_after().type("7e")
    keys = [field.key for field in dm.controller.dialogs[-1].fields]
    dm.type("<tab>" * keys.index("rank") + "1<tab>b<enter>")
    assert (dm["Pip"].rank, dm["Pip"].behind) == (1, True)


def test_the_second_rank_gets_the_weapon_that_reaches():
    dm = dm_after(*MET, "wield Lirael long sword")
    dm.type("5a<enter>")
    assert [blow.weapon for blow in blows()] == ["long bow"]
    dm.type("4a<enter>")
    assert [(blow.weapon, blow.target in ("G1", "G2", "G3", "G4")) for blow in blows()] == [("spear", True)]


def test_the_weapon_follows_the_target_until_one_is_chosen():
    dm = dm_after(*MET, "swap Pip Mara")
    weapons = [dm.type(keys).controller.dialogs[-1].weapon for keys in ("7a", "w1", "<up>")]
    assert weapons == ["short sword", "sling stone", "short sword"]


def test_with_nobody_in_reach_the_dm_has_to_name_the_target():
    dm = dm_after("init 5 2", "target Aldric G1").type("a<enter>")
    assert dm.text.count("Nobody is in reach") == 1
    dm.type("g2<enter>")
    assert [blow.target for blow in blows()] == ["G2"]


@pytest.mark.parametrize("keys", ["s15 4<enter>", "a15 4<enter>"])
def test_the_dm_enters_a_free_attack(keys):
    dm = dm_after(*RUN).type(keys)
    assert [(blow.who, blow.target, blow.outcome.roll) for blow in blows()] == [("Aldric", "G1", 15)]
    assert "Aldric" not in [prompt.who for prompt in dm.fight.prompts]


@pytest.mark.parametrize("keys", ["s15 4<enter>", "a15 4<enter>"])
def test_a_player_makes_a_free_attack(keys):
    player_after("Borin", keys, *RUN)
    assert [(blow.who, blow.target, blow.outcome.roll) for blow in blows()] == [("Borin", "G2", 15)]


def test_a_player_in_the_second_rank_gets_her_bow():
    player_after("Lirael", "a<enter>", *MET, "wield Lirael long sword")
    assert [blow.weapon for blow in blows()] == ["long bow"]


def test_a_player_is_told_who_is_out_of_reach():
    assert "G9 Goblin · out of reach" in screen_text(player_after("Aldric", "ag9", *MET))


def test_a_player_declines_a_step():
    player_after("Lirael", "y", *MET, "kill Borin")
    assert "Lirael" not in front(Fights().open("corridor").journal.fight)


def test_a_target_named_in_the_monsters_turn_is_not_bound_by_reach():
    corridor("distance 0", "init 1 6", "act aim=g1:zed")
    assert [blow.target for blow in blows() if blow.who == "G1"] == ["Zed"]


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("act aim=G1", "after a colon"),
        ("act aim=G1:G1", "cannot attack itself"),
        ("act aim=G1:Nobody", "Nobody here is called"),
        ("attack Lirael G1 15,15 6,6", "G1 falls before the last of those dice"),
        ("attack Lirael W1 2,2,2", "dice for 3 attacks, and this is 2"),
    ],
)
def test_targets_and_dice_that_do_not_fit_are_refused(command, why):
    with pytest.raises(Refusal, match=why):
        corridor("init 1 6", command)
