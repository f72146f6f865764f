import pytest

from engine.commands.permissions import Sender
from engine.views.player_view import player_view
from tests.engine.table import Table


def carrying(items):
    return Table(f'add pc Ann cleric 3 hp=20 weapons=mace items="{items}"; add zombie hp=50')


@pytest.mark.parametrize("items", ["holy water x2", "2 vials of holy water", "holy water flask (2)"])
def test_flasks_are_counted_by_either_command(items):
    table = carrying(items).do('attack Ann Z1 19 3 with="holy water"')
    assert "1 left" in table.told()
    table.do('use Ann "holy water" at Z1 touch=19 roll=3')
    assert (table["Z1"].hp, table["Ann"].sheet.items[0].count) == (42, 0)
    for third in ('attack Ann Z1 19 3 with="holy water"', 'use Ann "holy water" at Z1'):
        assert "anyway" in table.refusal(third)
    assert table.do('attack Ann Z1 19 3 with="holy water" anyway')["Z1"].hp == 38


def test_a_miss_breaks_the_flask_and_its_splash_costs_no_other():
    table = carrying("3 flasks of oil").do("attack Ann Z1 1 with=oil; splash Z1 oil")
    assert table["Ann"].sheet.items[0].count == 2


def test_flasks_that_were_never_listed_are_not_counted():
    table = carrying("oil of slipperiness").do("attack Ann Z1 1 with=oil;" * 3)
    assert table["Ann"].sheet.items[0].count == 1


def test_a_player_throws_only_what_they_carry():
    table = carrying("holy water").do("init party=6 foes=1")
    view = player_view(table.fight, Sender("Ann"))
    assert [(one.name, one.left) for one in view.named("attack").weapons] == [("mace", None), ("holy water", 1)]
    assert "holy water" not in [option.name for option in view.named("cast").options]
    assert "carry no such" in table.refusal("attack Ann Z1 with=oil", by="Ann")
    table.do('use Ann "holy water" at Z1', by="Ann")
    assert table["Ann"].sheet.items[0].count == 0
    table.finish_round()
    table.do("init party=6 foes=1")
    assert "no holy water left" in table.refusal('attack Ann Z1 with="holy water"', by="Ann")
    assert "Only the DM" in table.refusal('attack Ann Z1 with="holy water" anyway', by="Ann")
