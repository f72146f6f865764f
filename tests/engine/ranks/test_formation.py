"""Who stands where."""

import pytest

from engine.views.audience import THE_PLAYERS
from engine.views.board import board
from tests.engine.table import PARTY, Table


def ranks(table, side="party"):
    return [" ".join(rank) for rank in table.fight.formation.lines[side, False]]


@pytest.fixture
def corridor():
    return Table("set abreast=3", PARTY, "add 7 goblin hp=4; init 6 1")


def test_each_side_fills_its_ranks_in_order(corridor):
    assert ranks(corridor) == ["Brannoc Ode Ilvane", "Pike Maud Wat", "Dunn"]
    assert ranks(corridor, "foes") == ["G1 G2 G3", "G4 G5 G6", "G7"]


def test_a_given_rank_is_kept():
    table = Table("set abreast=3", PARTY, "edit Maud rank=3; edit Dunn rank=1")
    assert ranks(table) == ["Dunn Brannoc Ode", "Ilvane Pike Wat", "Maud"]


@pytest.mark.parametrize("fate", ["kill G2", "flee G2", "condition G2 asleep", "condition G2 turned", "remove G2"])
def test_the_one_behind_steps_into_the_gap(corridor, fate):
    corridor.do(fate)
    assert ranks(corridor, "foes")[0] == "G1 G5 G3"
    assert "G5 steps up" in corridor.told()
    assert ranks(corridor.do("undo"), "foes")[0] == "G1 G2 G3"


def test_a_character_can_decline_to_step_up(corridor):
    assert ranks(corridor.do("kill Ode"))[0] == "Brannoc Dunn Ilvane"
    assert "Dunn" not in ranks(corridor.do("stay Dunn"))[0]
    assert len(ranks(corridor)[0].split()) == 3


def test_two_change_places(corridor):
    assert ranks(corridor.do("swap Ode Dunn")) == ["Brannoc Dunn Ilvane", "Pike Maud Wat", "Ode"]


def test_a_correction_puts_the_right_one_in_the_gap(corridor):
    corridor.do("damage G1 9")
    entry = corridor.entry.id
    corridor.do(f"next; fix {entry} who=G3")
    assert ranks(corridor, "foes")[0] == "G1 G2 G6"


def test_the_hidden_leave_no_gap_for_the_players_to_see():
    seen = [
        board(Table("set abreast=2", PARTY, "add goblin", more, "add 2 orc").fight, THE_PLAYERS).lines
        for more in ("add wight hidden", "")
    ]
    assert seen[0] == seen[1]


def test_a_two_handed_sword_crowds_out_a_neighbor_only_under_the_setting(corridor):
    assert ranks(corridor.do("set weapon_space=on"))[0] == "Brannoc Ode"
    assert len(ranks(corridor.do("set weapon_space=off"))[0].split()) == 3


def test_a_rank_is_a_target(corridor):
    corridor.do('cast Maud "burning hands" at rank1')
    assert corridor.hp("G1 G2 G3 G4") == [1, 1, 1, 4]


def test_a_side_that_runs_leaves_its_sleepers(corridor):
    corridor.do("condition G1 asleep; flee foes")
    assert (corridor["G1"].status, corridor["G2"].status) == ("up", "fled")


def test_a_rank_is_no_target_where_there_are_none():
    assert "set abreast=3" in Table(PARTY, "add 3 orc").refusal("damage rank1-2 5")
