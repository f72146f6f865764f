"""A saving throw that has been asked for is never dropped without a word."""

import pytest

from engine.commands.permissions import Sender
from engine.refusal import OpenRefusal
from engine.views.player_view import player_view
from saves import Fights
from tests.tui.driver import Dm

PARTY = ("rules bx", "add pc Ann cleric 3 hp=20 weapons=mace spells=bless", "add pc Bo fighter 1", "party save Co")
BITTEN = (*PARTY, "add giant centipede", "init 1 6", "attack G1 Ann hit", "done G1")
OWED = "Ann has yet to save vs poison."


def dm_after(*commands):
    Fights().create("pit", commands=[*BITTEN, *commands])
    return Dm("pit")


@pytest.mark.parametrize(("played", "keys"), [([], "E"), (["end"], "g"), (["end"], "G<enter>"), (["end"], "Gn")])
def test_the_fight_is_not_ended_or_left_before_it(played, keys):
    dm = dm_after("kill G1", *played).type(keys)
    assert f"{OWED} First press s to roll, or x to skip." in dm.prose
    assert (dm.controller.saved.name, dm.fight.ended) == ("pit", bool(played))


@pytest.mark.parametrize("answer", ["s20<enter>", "x"])
def test_play_goes_on_once_it_is_rolled_or_skipped(answer):
    dm = dm_after("kill G1").type(f"{answer}E<enter>g")
    assert (dm.controller.saved.name != "pit", "yet to save" in dm.prose) == (True, False)


def test_the_dm_who_opens_another_fight_is_told_of_it():
    assert f"In pit, {OWED}" in dm_after("kill G1", "end").type("op").prose


@pytest.mark.parametrize("command", ["attack Ann G1", "cast Ann bless at Bo", "turn Ann"])
def test_a_player_makes_it_before_acting(command):
    saved, ann = Fights().create("pit", commands=BITTEN), Sender(player="Ann", typed_dice=True)
    barred = {action.name: action.why_not for action in player_view(saved.journal.fight, ann).actions}
    assert barred["attack"] == "Make your saving throw first."
    with pytest.raises(OpenRefusal, match="Make your saving throw first"):
        saved.do(command, ann)
    saved.do("answer 20")
    assert saved.do(command, ann).entries[-1].by == "Ann"
